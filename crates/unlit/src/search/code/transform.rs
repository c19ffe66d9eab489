//! The gains of all `2^rank` words at once, by a Walsh-Hadamard transform in cache-sized blocks.
//!
//! The gain is the transform of the columns' weights (see [`columns`](super::columns)). Fixing the high bits
//! of `z` only changes the signs of weights, so each value of them is a small transform of its own.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{dispatch, prelude::*};

use super::columns::{Column, add_rows, columns};
use super::echelon::Row;
use super::space::Space;
use crate::control::Control;
use crate::packed::Digits;
use crate::{Limit, parallel};

pub(super) const MAX_RANK: usize = 60;

/// A block has eight vectors at least. At most, an eighth of it fits the first-level cache.
const BLOCK_BITS: Range<u32> = 8..16;
const BLOCKS_PER_TASK: u64 = 64;
const TASKS_PER_BATCH: u64 = 256;

pub(super) struct Transform {
    pub columns: Vec<Column<u64>>,
    pub rank: u32,
}

/// Receives the values of `z` whose gain reaches a floor, in no fixed order.
pub(super) trait Sink: Sync {
    fn floor(&self) -> i64;
    /// Returns the floor from now on.
    fn take(&self, z: u64, gain: i64) -> i64;
}

/// The greatest gain, at the least `z`.
impl Sink for Mutex<(i64, Reverse<u64>)> {
    fn floor(&self) -> i64 {
        self.lock().expect("no holder panics").0
    }

    fn take(&self, z: u64, gain: i64) -> i64 {
        let mut best = self.lock().expect("no holder panics");
        *best = (gain, Reverse(z)).max(*best);
        best.0
    }
}

impl Transform {
    /// Roughly the nanoseconds that it takes.
    pub fn work(rank: usize, coordinates: usize, total_cost: u64) -> f64 {
        let words = (rank.max(BLOCK_BITS.start as usize) as f64).exp2();
        let each = if total_cost <= i16::MAX as u64 { 0.15 } else { 0.4 };
        let scatter = words.min(coordinates as f64) * (words / f64::from(BLOCK_BITS.end).exp2()).max(1.0);
        1e3 + words * each + scatter + 30.0 * coordinates as f64
    }

    /// The lightest word that `rows` can make of `word`; if a limit is met, the lightest so far.
    pub fn lightest(
        space: &Space,
        rows: &[Row],
        mut word: Digits,
        control: &Control,
    ) -> (Digits, Result<(), Limit>) {
        let columns = match columns(space, rows, &word, |_| true, control) {
            Ok(columns) => {
                columns.into_iter().map(|Column { mask, weight }| Column { mask: mask as u64, weight })
            }
            Err(limit) => return (word, Err(limit)),
        };
        let transform = Self { columns: columns.collect(), rank: rows.len() as u32 };
        let best = Mutex::new((transform.columns.iter().map(|column| column.weight).sum(), Reverse(0)));
        let finished = transform.scan(&best, &|done| control.advance(done), control);
        let (_, Reverse(z)) = best.into_inner().expect("no holder panics");
        add_rows(space, &mut word, rows, z.into());
        (word, finished)
    }

    /// Feeds `sink`, telling `advance` the fraction done if the scan is long.
    pub fn scan(
        &self,
        sink: &dyn Sink,
        advance: &dyn Fn(f64) -> Result<(), Limit>,
        control: &Control,
    ) -> Result<(), Limit> {
        let bits = self.rank.clamp(BLOCK_BITS.start, BLOCK_BITS.end);
        let blocks = 1u64 << self.rank.saturating_sub(bits);
        // No sum on the way to a gain can pass this.
        let reach: i64 = self.columns.iter().map(|column| column.weight.abs()).sum();
        let per_task = (BLOCKS_PER_TASK >> (self.columns.len() >> 13).checked_ilog2().unwrap_or(0)).max(1);
        let per_batch = per_task * TASKS_PER_BATCH;
        for batch in (0..blocks).step_by(per_batch as usize) {
            if batch > 0 {
                advance(batch as f64 / blocks as f64)?;
            }
            let tasks = (batch..blocks.min(batch + per_batch)).step_by(per_task as usize);
            parallel::try_map(
                tasks,
                || (),
                |(), first| {
                    let task = Task {
                        transform: self,
                        bits,
                        blocks: first..blocks.min(first + per_task),
                        reach,
                        sink,
                    };
                    dispatch!(control.simd(), simd => task.run(simd));
                    if blocks > 1 { control.check() } else { Ok(()) }
                },
            )?;
        }
        Ok(())
    }
}

struct Task<'a> {
    transform: &'a Transform,
    bits: u32,
    blocks: Range<u64>,
    reach: i64,
    sink: &'a dyn Sink,
}

trait Lane: Copy + Into<i64> + TryFrom<i64> + Default {
    #[inline(always)]
    fn of(value: i64) -> Self {
        Self::try_from(value).unwrap_or_default()
    }
}

impl<T: Copy + Into<i64> + TryFrom<i64> + Default> Lane for T {}

impl Task<'_> {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S) {
        if self.reach < i16::MAX.into() {
            self.run_in::<S, S::i16s>(simd);
        } else if self.reach < i32::MAX.into() {
            self.run_in::<S, S::i32s>(simd);
        } else {
            self.run_in::<S, S::i64s>(simd);
        }
    }

    /// The low bits of `z` pick a lane, the next ones a vector, and the rest a block.
    #[inline(always)]
    fn run_in<S: Simd, V: SimdInt<S, Element: Lane>>(&self, simd: S) {
        // A column enters already transformed across the lanes: as a row of a Hadamard matrix, or minus one.
        let sign = |bits: usize| Lane::of(1 - 2 * i64::from(bits.count_ones() % 2));
        let waves: Vec<V> =
            (0..2 * V::LEN).map(|row| V::from_fn(simd, |lane| sign(row & (lane | V::LEN)))).collect();
        let zero = V::splat(simd, Lane::of(0));
        let mut block = vec![zero; (1 << self.bits) / V::LEN];
        let (vectors, eighth) = (block.len(), block.len() / 8);
        let to_lanes = |floor: i64| V::splat(simd, Lane::of(floor.clamp(-self.reach, self.reach + 1)));
        for high in self.blocks.clone() {
            for &Column { mask, weight } in &self.transform.columns {
                let is_negated = (mask >> self.bits & high).count_ones() as usize % 2;
                let wave = waves[mask as usize % V::LEN + is_negated * V::LEN];
                block[(mask as usize / V::LEN) & (vectors - 1)] += wave * <V::Element as Lane>::of(weight);
            }
            for part in block.chunks_exact_mut(eighth) {
                transform(part);
            }
            // The last three stages are only looked at, and the block is cleared behind them.
            let mut floor = to_lanes(self.sink.floor());
            let mut parts = split::<V, 8>(&mut block, eighth);
            for at in 0..eighth {
                let mut gains = [zero; 8];
                for (gain, part) in gains.iter_mut().zip(&mut parts) {
                    *gain = std::mem::replace(&mut part[at], zero);
                }
                butterflies(&mut gains);
                let mut peak = gains[0];
                for &gain in &gains[1..] {
                    peak = peak.max(gain);
                }
                if peak.simd_ge(floor).any_true() {
                    for (part, gain) in gains.into_iter().enumerate() {
                        for lane in crate::packed::ones(gain.simd_ge(floor).to_bitmask()) {
                            let z = high << self.bits | ((part * eighth + at) * V::LEN + lane) as u64;
                            if z >> self.transform.rank == 0 {
                                floor = to_lanes(self.sink.take(z, gain[lane].into()));
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The whole transform across vectors, three stages a pass.
#[inline(always)]
fn transform<S: Simd, V: SimdInt<S>>(vectors: &mut [V]) {
    let mut stride = 1;
    if vectors.len() >= 8 {
        for eight in vectors.as_chunks_mut::<8>().0 {
            butterflies(eight);
        }
        stride = 8;
    }
    while 8 * stride <= vectors.len() {
        pass::<S, V, 8>(vectors, stride);
        stride *= 8;
    }
    while stride < vectors.len() {
        pass::<S, V, 2>(vectors, stride);
        stride *= 2;
    }
}

#[inline(always)]
fn pass<S: Simd, V: SimdInt<S>, const RADIX: usize>(vectors: &mut [V], stride: usize) {
    for group in vectors.chunks_exact_mut(RADIX * stride) {
        let mut parts = split::<V, RADIX>(group, stride);
        for at in 0..stride {
            let mut values = [parts[0][at]; RADIX];
            for (value, part) in values.iter_mut().zip(&parts) {
                *value = part[at];
            }
            butterflies(&mut values);
            for (value, part) in values.into_iter().zip(&mut parts) {
                part[at] = value;
            }
        }
    }
}

#[inline(always)]
fn split<V, const PARTS: usize>(vectors: &mut [V], len: usize) -> [&mut [V]; PARTS] {
    let mut parts = vectors.chunks_exact_mut(len);
    std::array::from_fn(|_| &mut parts.next().expect("there are enough vectors")[..len])
}

#[inline(always)]
fn butterflies<S: Simd, V: SimdInt<S>, const RADIX: usize>(values: &mut [V; RADIX]) {
    for stage in 0..RADIX.ilog2() {
        for low in 0..RADIX {
            let high = low | 1 << stage;
            if high != low {
                (values[low], values[high]) = (values[low] + values[high], values[low] - values[high]);
            }
        }
    }
}
