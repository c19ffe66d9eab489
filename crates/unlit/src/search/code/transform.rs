//! The gains of all `2^rank` words at once, by a Walsh-Hadamard transform in cache-sized blocks.
//!
//! The gain is the transform of the columns' weights (see [`columns`](super::columns)). Fixing the high bits
//! of `z` only changes the signs of weights, so each value of them is a small transform of its own.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::dispatch;

use super::blocks::Blocks;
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
                    let task = Blocks {
                        transform: self,
                        bits,
                        highs: first..blocks.min(first + per_task),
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
