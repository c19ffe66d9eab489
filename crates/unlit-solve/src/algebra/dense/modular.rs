//! Elimination modulo a prime power, on bytes.
//!
//! The matrix becomes `L U` in place, where `U` has ones on its diagonal and `L` has the pivots. Pivots are
//! taken in order of the power of the prime that divides them, so each divides all that is left. Then both
//! its row and its column can be cleared, and the pivots' divisors are the Smith normal form.

use std::ops::Range;

use fearless_simd::dispatch;

use super::{Strip, work_done};
use crate::algebra::modulus::Modulus;
use crate::algebra::{Conflict, Entry, System};
use unlit_core::Limit;
use unlit_core::control::Control;

const WIDTH: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::algebra) struct ByteStrip([u8; WIDTH]);

impl Strip for ByteStrip {
    const WIDTH: usize = WIDTH;
    const ZERO: Self = Self([0; WIDTH]);
    const SPEED: u64 = 10;

    fn set(&mut self, lane: usize, value: u8) {
        self.0[lane] = value;
    }

    #[inline(always)]
    fn plus(mut self, terms: &[Entry], strips: &[Self], modulus: Modulus) -> Self {
        for terms in terms.chunks(modulus.headroom) {
            let mut sums = [0; WIDTH];
            add_multiple(&mut sums, &self.0, 1);
            for term in terms {
                add_multiple(&mut sums, &strips[term.column()].0, term.value);
            }
            narrow(&mut self.0, &sums, modulus);
        }
        self
    }

    fn factor(
        strips: Vec<Vec<Self>>,
        [rows, columns]: [usize; 2],
        modulus: Modulus,
        control: &Control,
    ) -> Result<Box<dyn System>, Limit> {
        let most_pivots = rows.min(columns);
        let row = |origin: usize| Row {
            origin,
            cleared: 0,
            entries: strips.iter().map(|strip| strip[origin].0).collect::<Vec<_>>().into_flattened(),
        };
        let (rows, unknowns) = ((0..rows).map(row).collect(), (0..columns).collect());
        drop(strips);
        let mut matrix = Modular { modulus, rows, unknowns, pivots: Vec::new() };
        let mut divisor = 1;
        while divisor < modulus.value {
            for row in matrix.pivots.len()..matrix.rows.len() {
                dispatch!(control.simd(), _ => matrix.clear(row));
                matrix.try_pivot(row, divisor);
                control.advance(work_done(matrix.pivots.len(), most_pivots))?;
            }
            divisor *= modulus.prime;
        }
        Ok(Box::new(matrix))
    }
}

struct Modular {
    modulus: Modulus,
    /// Pivot rows first.
    rows: Vec<Row>,
    /// The unknown that each column began as.
    unknowns: Vec<usize>,
    pivots: Vec<Pivot>,
}

struct Row {
    /// The equation that it began as.
    origin: usize,
    /// How many pivots have been applied to it.
    cleared: usize,
    /// Padded to whole strips.
    entries: Vec<u8>,
}

/// A power of the prime times a unit, kept as its inverse.
#[derive(Clone, Copy)]
struct Pivot {
    divisor: u8,
    inverse: u8,
    /// Its row, and every pivot row above, is zero from this column on.
    reach: usize,
}

impl Pivot {
    /// Exact for a multiple of the divisor.
    fn divide(self, value: u8, modulus: Modulus) -> u8 {
        modulus.mul(value / self.divisor, self.inverse)
    }
}

impl Modular {
    /// Applies the pivots that a row has not yet met.
    #[inline(always)]
    fn clear(&mut self, row: usize) {
        let (above, rest) = self.rows.split_at_mut(row);
        let (row, rank) = (&mut rest[0], self.pivots.len());
        let mut sums = Sums::new(&row.entries, self.modulus);
        for (column, (pivot_row, pivot)) in above.iter().zip(&self.pivots).enumerate().skip(row.cleared) {
            row.entries[column] = sums.get(column);
            sums.subtract(&pivot_row.entries, row.entries[column], column / WIDTH * WIDTH..pivot.reach);
        }
        narrow(&mut row.entries[rank..], &sums.sums[rank..], self.modulus);
        row.cleared = rank;
    }

    /// Makes a cleared row the next pivot row if it has an entry that is `divisor` times a unit.
    fn try_pivot(&mut self, row: usize, divisor: u8) {
        let (modulus, rank) = (self.modulus, self.pivots.len());
        let rest = &self.rows[row].entries[rank..];
        let Some(offset) = rest.iter().position(|&value| value != 0 && modulus.is_unit(value / divisor))
        else {
            return;
        };
        let last = rank + rest.iter().rposition(|&value| value != 0).unwrap_or(offset);
        let reach = self.pivots.last().map_or(0, |pivot| pivot.reach).max((last + 1).next_multiple_of(WIDTH));
        let pivot = Pivot { divisor, inverse: modulus.inverse(rest[offset] / divisor), reach };
        if offset > 0 {
            self.rows.iter_mut().for_each(|row| row.entries.swap(rank, rank + offset));
            self.unknowns.swap(rank, rank + offset);
            for earlier in self.pivots.iter_mut().rev().take_while(|earlier| earlier.reach > rank) {
                earlier.reach = earlier.reach.max((rank + offset + 1).next_multiple_of(WIDTH));
            }
        }
        self.rows[row].entries[rank..=last]
            .iter_mut()
            .for_each(|value| *value = pivot.divide(*value, modulus));
        self.rows.swap(rank, row);
        self.pivots.push(pivot);
    }

    /// How many pivots are units. Each later row and column has a generator.
    fn units(&self) -> usize {
        self.pivots.partition_point(|pivot| pivot.divisor == 1)
    }

    /// The divisor at this place on the diagonal, which past the pivots is 0, or the modulus itself.
    fn divisor(&self, at: usize) -> u8 {
        self.pivots.get(at).map_or(self.modulus.value, |pivot| pivot.divisor)
    }

    /// A vector whose only entry is the least that the diagonal sends to 0 at this place.
    fn annihilated(&self, at: usize, len: usize) -> Vec<u8> {
        let mut vector = vec![0; len];
        vector[at] = self.modulus.value / self.divisor(at);
        vector
    }

    /// Solves `U x = values`.
    fn substitute(&self, mut values: Vec<u8>) -> Vec<u8> {
        for (at, row) in self.rows[..self.pivots.len()].iter().enumerate().rev() {
            values[at] =
                self.modulus.sub(values[at], dot(&row.entries[at + 1..], &values[at + 1..], self.modulus));
        }
        let mut x = vec![0; values.len()];
        self.unknowns.iter().zip(values).for_each(|(&unknown, value)| x[unknown] = value);
        x
    }
}

impl System for Modular {
    fn solve(&self, target: Vec<u8>) -> Result<Vec<u8>, Conflict> {
        let (mut values, mut excess, mut first) = (Vec::new(), vec![0; target.len()], None);
        for (at, row) in self.rows.iter().enumerate() {
            let rest = self.modulus.sub(target[row.origin], dot(&row.entries, &values, self.modulus));
            values.extend(self.pivots.get(at).map(|pivot| pivot.divide(rest, self.modulus)));
            excess[row.origin] = rest % self.divisor(at);
            first = first.or((excess[row.origin] != 0).then_some(at));
        }
        values.resize(self.unknowns.len(), 0);
        match first {
            Some(at) => Err(Conflict { index: at - self.units(), excess }),
            None => Ok(self.substitute(values)),
        }
    }

    fn kernel_orders(&self) -> Vec<u8> {
        (self.units()..self.unknowns.len()).map(|at| self.divisor(at)).collect()
    }

    fn kernel(&self, index: usize) -> Vec<u8> {
        self.substitute(self.annihilated(self.units() + index, self.unknowns.len()))
    }

    fn cokernel_orders(&self) -> Vec<u8> {
        (self.units()..self.rows.len()).map(|at| self.divisor(at)).collect()
    }

    /// Weighs the pivot rows above one row so that they cancel it in `L`. Dividing by a pivot leaves a choice,
    /// but the choices differ by earlier generators, whose orders are no larger.
    fn cokernel(&self, index: usize) -> Vec<u8> {
        let (last, mut weights) = (self.units() + index, vec![0; self.rows.len()]);
        let Row { origin, entries, .. } = &self.rows[last];
        weights[*origin] = self.modulus.value / self.divisor(last);
        let mut sums = Sums::new(&vec![0; entries.len()], self.modulus);
        sums.subtract(entries, weights[*origin], 0..entries.len());
        for (at, (row, pivot)) in self.rows[..last].iter().zip(&self.pivots).enumerate().rev() {
            weights[row.origin] = pivot.divide(sums.get(at), self.modulus);
            sums.subtract(&row.entries, weights[row.origin], 0..at);
        }
        weights
    }
}

/// A row in 16 bits, reduced only when it could overflow.
struct Sums {
    sums: Vec<u16>,
    modulus: Modulus,
    headroom: usize,
}

impl Sums {
    #[inline(always)]
    fn new(row: &[u8], modulus: Modulus) -> Self {
        Self { sums: row.iter().map(|&value| value.into()).collect(), modulus, headroom: modulus.headroom }
    }

    #[inline(always)]
    fn get(&self, column: usize) -> u8 {
        self.modulus.reduce(self.sums[column]) as u8
    }

    /// Subtracts a multiple of `row` in these columns. They must include all that earlier calls changed and
    /// that will still be read.
    #[inline(always)]
    fn subtract(&mut self, row: &[u8], factor: u8, columns: Range<usize>) {
        if factor == 0 {
            return;
        }
        let (sums, row, modulus) = (&mut self.sums[columns.clone()], &row[columns], self.modulus);
        if self.headroom > 1 {
            self.headroom -= 1;
            return add_multiple(sums, row, modulus.neg(factor));
        }
        self.headroom = modulus.headroom;
        let factor = u16::from(modulus.neg(factor));
        for (sum, &value) in sums.iter_mut().zip(row) {
            *sum = modulus.reduce(*sum + factor * u16::from(value));
        }
    }
}

#[inline(always)]
fn add_multiple(sums: &mut [u16], row: &[u8], factor: u8) {
    for (sum, &value) in sums.iter_mut().zip(row) {
        *sum += u16::from(factor) * u16::from(value);
    }
}

#[inline(always)]
fn narrow(row: &mut [u8], sums: &[u16], modulus: Modulus) {
    for (value, &sum) in row.iter_mut().zip(sums) {
        *value = modulus.reduce(sum) as u8;
    }
}

/// The dot product, as far as the shorter goes. Runs of 2^16 products fit in 32 bits.
fn dot(a: &[u8], b: &[u8], modulus: Modulus) -> u8 {
    let run =
        |(a, b): (&[u8], &[u8])| a.iter().zip(b).map(|(&a, &b)| u32::from(a) * u32::from(b)).sum::<u32>();
    modulus.reduce_wide(a.chunks(1 << 16).zip(b.chunks(1 << 16)).map(run).map(u64::from).sum())
}
