//! The gains of all `2^rank` words at once, by a Walsh-Hadamard transform in cache-sized blocks.
//!
//! The gain is the transform of the [columns'](super::columns) weights. Write each weight at the index that its
//! mask gives. Then for each bit, replace every two entries `a, b` that differ in that bit by `a + b, a - b`. The
//! weights `0, -1, 1, 1` become `-1, 1, 2, 0`, and then `1, 1, -3, 1`: the gains of the four words.
//!
//! Fixing the high bits of `z` only changes the signs of weights, so each value of them is a small transform of
//! its own.

mod blocks;

use std::cmp::Reverse;
use std::sync::Mutex;

use blocks::Blocks;
pub(super) use blocks::Sink;
use fearless_simd::dispatch;

use super::columns::{Column, add_rows, columns};
use super::echelon::Row;
use super::space::Space;
use super::tuning::{self, BLOCK_BITS};
use unlit_core::control::{Control, Work};
use unlit_core::packed::Digits;
use unlit_core::{Limit, parallel};

/// A `z` and the count of blocks must fit a `u64`.
pub(super) const MAX_RANK: usize = 60;

pub(super) struct Transform {
    pub columns: Vec<Column<u64>>,
    pub rank: u32,
}

/// The greatest gains so far, greatest first, and of equals those at the least `z`.
struct Greatest {
    count: usize,
    /// No lower gain is wanted.
    floor: i64,
    found: Mutex<Vec<(Reverse<i64>, u64)>>,
}

impl Greatest {
    fn floor_of(&self, found: &[(Reverse<i64>, u64)]) -> i64 {
        found.get(self.count - 1).map_or(self.floor, |&(Reverse(gain), _)| gain)
    }
}

impl Sink for Greatest {
    fn floor(&self) -> i64 {
        self.floor_of(&self.found.lock().expect("no holder panics"))
    }

    fn take(&self, z: u64, gain: i64) -> i64 {
        let mut found = self.found.lock().expect("no holder panics");
        let place = found.partition_point(|&other| other < (Reverse(gain), z));
        found.insert(place, (Reverse(gain), z));
        found.truncate(self.count);
        // There may be countless ties, and none in a block beyond the last that is kept can displace it.
        let block = |z: u64| z >> BLOCK_BITS.end();
        let is_beyond = found.get(self.count - 1).is_some_and(|&(_, last)| block(last) < block(z));
        self.floor_of(&found) + i64::from(is_beyond)
    }
}

impl Transform {
    pub fn work(rank: usize, coordinates: usize, total_cost: u64) -> Work {
        let words = (rank.max(*BLOCK_BITS.start() as usize) as f64).exp2();
        let each = if total_cost <= i16::MAX as u64 { tuning::NARROW_GAIN } else { tuning::WIDE_GAIN };
        let blocks = (words / f64::from(*BLOCK_BITS.end()).exp2()).max(1.0);
        let scatter = tuning::SCATTER * words.min(coordinates as f64) * blocks;
        tuning::TRANSFORM_SETUP + tuning::COLUMN.times(coordinates) + scatter + each * words
    }

    /// The gains of the words that `rows` can make of `word`. There may be at most [`MAX_RANK`] rows.
    pub fn of(space: &Space, rows: &[Row], word: &Digits, control: &Control) -> Result<Self, Limit> {
        let narrowed = |Column { mask, weight }| Column { mask: mask as u64, weight };
        let columns = columns(space, rows, word, |_| true, control)?.into_iter().map(narrowed).collect();
        Ok(Self { columns, rank: rows.len() as u32 })
    }

    /// The gain where `z` is 0.
    pub fn start_gain(&self) -> i64 {
        self.columns.iter().map(|column| column.weight).sum()
    }

    /// The lightest word that `rows` can make of `word`; if a limit is met, the lightest so far.
    pub fn lightest(
        space: &Space,
        rows: &[Row],
        word: Digits,
        control: &Control,
    ) -> (Digits, Result<(), Limit>) {
        let (mut words, finished) = Self::list(space, rows, &word, 1, control);
        (words.pop().unwrap_or(word), finished)
    }

    /// So many of the lightest, lightest first. A list of one has nothing heavier than `word`.
    pub fn list(
        space: &Space,
        rows: &[Row],
        word: &Digits,
        count: usize,
        control: &Control,
    ) -> (Vec<Digits>, Result<(), Limit>) {
        let transform = match Self::of(space, rows, word, control) {
            Ok(transform) => transform,
            Err(limit) => return (Vec::new(), Err(limit)),
        };
        let floor = if count == 1 { transform.start_gain() } else { i64::MIN };
        let greatest = Greatest { count, floor, found: Mutex::default() };
        let finished = transform.scan(&greatest, &|done| control.advance(done), control);
        let word_at = |(_, z): (_, u64)| {
            let mut word = word.clone();
            add_rows(space, &mut word, rows, z.into());
            word
        };
        (greatest.found.into_inner().expect("no holder panics").into_iter().map(word_at).collect(), finished)
    }

    /// Feeds `sink`, telling `advance` the fraction done if the scan is long.
    pub fn scan(
        &self,
        sink: &dyn Sink,
        advance: &dyn Fn(f64) -> Result<(), Limit>,
        control: &Control,
    ) -> Result<(), Limit> {
        let bits = self.rank.clamp(*BLOCK_BITS.start(), *BLOCK_BITS.end());
        let blocks = 1u64 << self.rank.saturating_sub(bits);
        let reach: i64 = self.columns.iter().map(|column| column.weight.abs()).sum();
        let crowding = (self.columns.len() / tuning::COLUMNS_PER_TASK).max(1) as u64;
        let per_task = (tuning::BLOCKS_PER_TASK / crowding).max(1);
        let run_task = |(): &mut (), first: u64| {
            let highs = first..blocks.min(first + per_task);
            let task = Blocks { columns: &self.columns, rank: self.rank, bits, highs, reach, sink };
            dispatch!(control.simd(), simd => task.run(simd));
            if blocks > 1 { control.check() } else { Ok(()) }
        };
        let mut done = 0;
        while done < blocks {
            if done > 0 {
                advance(done as f64 / blocks as f64)?;
            }
            let end = blocks.min(done + per_task * tuning::TASKS_PER_REPORT);
            parallel::try_map((done..end).step_by(per_task as usize), || (), run_task)?;
            done = end;
        }
        Ok(())
    }
}
