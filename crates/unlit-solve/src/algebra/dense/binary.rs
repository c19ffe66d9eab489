//! Elimination over GF(2), 64 columns at a time, by the method of the Four Russians.
//!
//! A panel is one word of every row. Its pivot rows are mixed until each has one pivot column to itself.
//! The panel word of a row below then names the pivot rows that clear it, and stays as the record of that.

use std::ops::{BitXor, Range};

use fearless_simd::dispatch;

use super::{Strip, work_done};
use crate::algebra::modulus::Modulus;
use crate::algebra::{Conflict, Entry, System};
use unlit_core::Limit;
use unlit_core::control::Control;
use unlit_core::packed::ones;

const WORDS: usize = 8;

/// Tables repay their making only on this many rows.
const ROWS_FOR_TABLES: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::algebra) struct BitStrip([u64; WORDS]);

impl BitXor for BitStrip {
    type Output = Self;

    #[inline(always)]
    fn bitxor(mut self, other: Self) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word ^= other;
        }
        self
    }
}

impl Strip for BitStrip {
    const WIDTH: usize = 64 * WORDS;
    const ZERO: Self = Self([0; WORDS]);
    const SPEED: u64 = 1500;

    fn set(&mut self, lane: usize, _: u8) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    #[inline(always)]
    fn plus(mut self, terms: &[Entry], strips: &[Self], _: Modulus) -> Self {
        for term in terms {
            self = self ^ strips[term.column()];
        }
        self
    }

    fn factor(
        strips: Vec<Vec<Self>>,
        [rows, columns]: [usize; 2],
        _: Modulus,
        control: &Control,
    ) -> Result<Box<dyn System>, Limit> {
        let mut matrix =
            Binary { strips, columns, origins: (0..rows).collect(), panels: Vec::new(), rank: 0 };
        let mut tables = Vec::new();
        for word in 0..columns.div_ceil(64) {
            let (panel, mix) = matrix.find_pivots(word);
            if panel.pivots != 0 {
                matrix.clear_below(&panel, &mix, &mut tables, control)?;
                matrix.panels.push((panel, mix));
            }
            control.advance(work_done(matrix.rank, rows.min(columns)))?;
        }
        Ok(Box::new(matrix))
    }
}

struct Binary {
    strips: Vec<Vec<BitStrip>>,
    columns: usize,
    /// The equation that each row began as.
    origins: Vec<usize>,
    /// Those with a pivot.
    panels: Vec<(Panel, Mix)>,
    rank: usize,
}

struct Panel {
    word: usize,
    /// The bits that are pivot columns.
    pivots: u64,
    /// The pivot rows, in order of their bits.
    rows: Range<usize>,
}

/// For each pivot bit, the set of the panel's rows, as they were found, whose sum became its pivot row.
type Mix = [u64; 64];

/// The sums of every subset of eight pivot rows.
type RowSums = [BitStrip; 256];

impl Binary {
    fn rows(&self) -> usize {
        self.origins.len()
    }

    fn word(&self, row: usize, word: usize) -> u64 {
        self.strips[word / WORDS][row].0[word % WORDS]
    }

    /// Brings up rows that span the panel, and leaves their panel words in reduced echelon form.
    fn find_pivots(&mut self, word: usize) -> (Panel, Mix) {
        let (first, width) = (self.rank, (self.columns - 64 * word).min(64));
        let (mut basis, mut mix, mut pivots) = ([0u64; 64], [0u64; 64], 0);
        for row in first..self.rows() {
            let (mut rest, mut parts) = (self.word(row, word), 1 << (self.rank - first));
            ones(rest & pivots).for_each(|bit| (rest, parts) = (rest ^ basis[bit], parts ^ mix[bit]));
            let Some(pivot) = ones(rest).next() else { continue };
            for (basis, mix) in basis.iter_mut().zip(&mut mix) {
                let has_pivot = (*basis >> pivot & 1).wrapping_neg();
                (*basis, *mix) = (*basis ^ rest & has_pivot, *mix ^ parts & has_pivot);
            }
            (basis[pivot], mix[pivot], pivots) = (rest, parts, pivots | 1 << pivot);
            self.strips.iter_mut().for_each(|strip| strip.swap(row, self.rank));
            self.origins.swap(row, self.rank);
            self.rank += 1;
            if self.rank - first == width {
                break;
            }
        }
        for (row, bit) in (first..).zip(ones(pivots)) {
            self.strips[word / WORDS][row].0[word % WORDS] = basis[bit];
        }
        (Panel { word, pivots, rows: first..self.rank }, mix)
    }

    /// Carries the panel's row operations through the words to its right.
    fn clear_below(
        &mut self,
        panel: &Panel,
        mix: &Mix,
        tables: &mut Vec<RowSums>,
        control: &Control,
    ) -> Result<(), Limit> {
        let picks: Vec<_> =
            (self.rank..self.rows()).map(|row| self.word(row, panel.word) & panel.pivots).collect();
        if picks.len() >= ROWS_FOR_TABLES {
            tables.resize(8, [BitStrip::ZERO; 256]);
        }
        for (index, strip) in self.strips.iter_mut().enumerate().skip((panel.word + 1) / WORDS) {
            let finished = (panel.word + 1).saturating_sub(index * WORDS);
            let (pivot_rows, below) = strip[panel.rows.start..].split_at_mut(panel.rows.len());
            if pivot_rows.iter().all(|row| row.0 == [0; WORDS]) {
                continue;
            }
            control.check()?;
            dispatch!(control.simd(), _ => {
                let mixed = mix_rows(pivot_rows, finished, panel.pivots, mix);
                add_picks(below, &picks, &mixed, tables);
            });
        }
        Ok(())
    }

    /// Completes `x`, given by words, so that each pivot row of `panels` sums to the bit that `x` now has in
    /// its pivot column.
    fn substitute(&self, panels: &[(Panel, Mix)], mut x: Vec<u64>) -> Vec<u8> {
        for (panel, _) in panels.iter().rev() {
            for (row, bit) in panel.rows.clone().zip(ones(panel.pivots)) {
                let sum = (panel.word..x.len()).fold(0, |sum, word| sum ^ self.word(row, word) & x[word]);
                x[panel.word] = x[panel.word] & !(1 << bit) | u64::from(parity(sum)) << bit;
            }
        }
        (0..self.columns).map(|column| (x[column / 64] >> (column % 64)) as u8 & 1).collect()
    }

    fn by_equation(&self, by_row: Vec<u8>) -> Vec<u8> {
        let mut values = vec![0; self.rows()];
        self.origins.iter().zip(by_row).for_each(|(&origin, value)| values[origin] = value);
        values
    }
}

/// Mixes the pivot rows past their `finished` words, and returns that part of each by its bit.
#[inline(always)]
fn mix_rows(rows: &mut [BitStrip], finished: usize, pivots: u64, mix: &Mix) -> [BitStrip; 64] {
    let mut mixed = [BitStrip::ZERO; 64];
    for bit in ones(pivots) {
        mixed[bit] = sum_of(rows, mix[bit]);
    }
    for (row, bit) in rows.iter_mut().zip(ones(pivots)) {
        mixed[bit].0[..finished].copy_from_slice(&row.0[..finished]);
        *row = mixed[bit];
        mixed[bit].0[..finished].fill(0);
    }
    mixed
}

/// Adds to each row the pivot rows that its word of `picks` names.
#[inline(always)]
fn add_picks(rows: &mut [BitStrip], picks: &[u64], pivot_rows: &[BitStrip; 64], tables: &mut [RowSums]) {
    let Some(tables) = tables.first_chunk_mut::<8>().filter(|_| rows.len() >= ROWS_FOR_TABLES) else {
        for (row, &pick) in rows.iter_mut().zip(picks) {
            *row = *row ^ sum_of(pivot_rows, pick);
        }
        return;
    };
    for (table, pivot_rows) in tables.iter_mut().zip(pivot_rows.chunks_exact(8)) {
        for (bit, &pivot_row) in pivot_rows.iter().enumerate() {
            let (without, with) = table.split_at_mut(1 << bit);
            for (with, &without) in with.iter_mut().zip(&*without) {
                *with = without ^ pivot_row;
            }
        }
    }
    for (row, &pick) in rows.iter_mut().zip(picks) {
        let mut sum = *row;
        for (table, byte) in tables.iter().zip(pick.to_le_bytes()) {
            sum = sum ^ table[usize::from(byte)];
        }
        *row = sum;
    }
}

#[inline(always)]
fn sum_of(rows: &[BitStrip], set: u64) -> BitStrip {
    let mut sum = BitStrip::ZERO;
    for row in ones(set) {
        sum = sum ^ rows[row];
    }
    sum
}

fn parity(word: u64) -> u8 {
    (word.count_ones() % 2) as u8
}

impl System for Binary {
    fn solve(&self, target: Vec<u8>) -> Result<Vec<u8>, Conflict> {
        let mut target: Vec<_> = self.origins.iter().map(|&origin| target[origin]).collect();
        let mut x = vec![0; self.columns.div_ceil(64)];
        for (panel, mix) in &self.panels {
            let found = target[panel.rows.clone()].iter().rfold(0, |bits, &bit| bits << 1 | u64::from(bit));
            let mixed =
                ones(panel.pivots).fold(0, |bits, bit| bits | u64::from(parity(mix[bit] & found)) << bit);
            (panel.rows.end..self.rows())
                .for_each(|row| target[row] ^= parity(self.word(row, panel.word) & mixed));
            x[panel.word] = mixed;
        }
        target[..self.rank].fill(0);
        match target[self.rank..].iter().position(|&bit| bit != 0) {
            Some(index) => Err(Conflict { index, excess: self.by_equation(target) }),
            None => Ok(self.substitute(&self.panels, x)),
        }
    }

    fn kernel_orders(&self) -> Vec<u8> {
        vec![2; self.columns - self.rank]
    }

    fn kernel(&self, index: usize) -> Vec<u8> {
        let mut free = vec![u64::MAX; self.columns.div_ceil(64)];
        self.panels.iter().for_each(|(panel, _)| free[panel.word] = !panel.pivots);
        let mut free =
            free.into_iter().enumerate().flat_map(|(word, bits)| ones(bits).map(move |bit| (word, bit)));
        let (word, bit) = free.nth(index).expect("a free column for each generator");
        let mut x = vec![0; self.columns.div_ceil(64)];
        x[word] = 1 << bit;
        self.substitute(&self.panels[..self.panels.partition_point(|(panel, _)| panel.word <= word)], x)
    }

    fn cokernel_orders(&self) -> Vec<u8> {
        vec![2; self.rows() - self.rank]
    }

    /// Traces back which rows were added to one that ended as zero.
    fn cokernel(&self, index: usize) -> Vec<u8> {
        let mut rows = vec![self.rank + index];
        for (panel, mix) in self.panels.iter().rev() {
            let picks = rows.iter().fold(0, |picks, &row| picks ^ self.word(row, panel.word));
            let parts = ones(picks & panel.pivots).fold(0, |parts, bit| parts ^ mix[bit]);
            rows.extend(ones(parts).map(|part| panel.rows.start + part));
        }
        let mut weights = vec![0; self.rows()];
        rows.into_iter().for_each(|row| weights[self.origins[row]] = 1);
        weights
    }
}
