//! The best assignments of one class.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use super::super::transform::{Sink, Transform};
use crate::Limit;
use crate::control::Control;
use crate::sort::Sort;

/// Every assignment whose gain reaches `cut`, best first.
pub(super) struct List {
    pub assignments: Vec<u64>,
    /// The runs of equal gain in `assignments`.
    pub levels: Vec<(i64, Range<usize>)>,
    pub cut: i64,
    /// The sum of the class's weights: the gain of assignment 0.
    pub start_gain: i64,
    pub rank: u32,
    /// Filter `i` holds the first `2^i` assignments.
    filters: Vec<OnceLock<Filter>>,
}

/// The cut of a list that holds every assignment; low enough that no sum of gains makes up for it.
const NO_CUT: i64 = i64::MIN / 8;

impl List {
    /// While it is gathered and with all its filters.
    pub const BYTES_PER_ENTRY: u64 = 56;

    pub fn new(
        transform: &Transform,
        capacity: usize,
        advance: &dyn Fn(f64) -> Result<(), Limit>,
        control: &Control,
    ) -> Result<Self, Limit> {
        let gathered =
            Mutex::new(Gathered { entries: Vec::new(), cut: first_cut(transform, capacity), capacity });
        transform.scan(&gathered, advance, control)?;
        let mut gathered = gathered.into_inner().expect("no holder panics");
        gathered.trim();
        control.check()?;
        let Gathered { mut entries, cut, .. } = gathered;
        entries.arrange();
        let mut levels: Vec<(i64, Range<usize>)> = Vec::new();
        for run in entries.chunk_by(|a, b| a.0 == b.0) {
            let first = levels.last().map_or(0, |(_, range)| range.end);
            levels.push((run[0].0.0, first..first + run.len()));
        }
        Ok(Self {
            filters: (0..=entries.len().next_power_of_two().ilog2()).map(|_| OnceLock::new()).collect(),
            assignments: entries.into_iter().map(|(_, assignment)| assignment).collect(),
            levels,
            cut,
            start_gain: transform.columns.iter().map(|column| column.weight).sum(),
            rank: transform.rank,
        })
    }

    /// No assignment, listed or not, has a greater gain.
    pub fn top(&self) -> i64 {
        self.levels.first().map_or(self.cut - 1, |&(gain, _)| gain)
    }

    /// A filter that passes every assignment whose gain reaches `gain`, unless the list is too short to tell.
    pub fn filter(&self, gain: i64) -> Option<&Filter> {
        let reaching =
            self.levels.iter().take_while(|level| level.0 >= gain).last().map_or(0, |level| level.1.end);
        let log = reaching.next_power_of_two().ilog2();
        let build = || Filter::new(&self.assignments[..self.assignments.len().min(1 << log)], log);
        // A filter that passes much saves nothing.
        (gain >= self.cut && log + 6 < self.rank).then(|| self.filters[log as usize].get_or_init(build))
    }
}

/// The gain that `capacity` assignments would reach if gains were normally distributed.
fn first_cut(transform: &Transform, capacity: usize) -> i64 {
    let share = capacity as f64 / f64::from(transform.rank).exp2();
    if share > 0.1 {
        return NO_CUT;
    }
    let deviation = transform.columns.iter().map(|column| (column.weight as f64).powi(2)).sum::<f64>().sqrt();
    let rough = -2.0 * share.ln();
    (deviation * (rough - (std::f64::consts::TAU * rough).ln()).sqrt()) as i64
}

struct Gathered {
    entries: Vec<(Reverse<i64>, u64)>,
    cut: i64,
    capacity: usize,
}

impl Gathered {
    /// Raises the cut just enough for the rest to fit, so the final list is the same in any order of arrival.
    fn trim(&mut self) {
        if self.entries.len() > self.capacity {
            let (Reverse(gain), _) = *self.entries.select_nth_unstable(self.capacity).1;
            self.cut = gain + 1;
            self.entries.retain(|entry| entry.0.0 > gain);
        }
    }
}

impl Sink for Mutex<Gathered> {
    fn floor(&self) -> i64 {
        self.lock().expect("no holder panics").cut
    }

    fn take(&self, assignment: u64, gain: i64) -> i64 {
        let mut gathered = self.lock().expect("no holder panics");
        if gain >= gathered.cut {
            gathered.entries.push((Reverse(gain), assignment));
        }
        if gathered.entries.len() >= 2 * gathered.capacity {
            gathered.trim();
        }
        gathered.cut
    }
}

/// A set of assignments that lets about one stranger in a thousand pass. The first bitmap decides most.
pub(super) struct Filter {
    by_low_bits: Vec<u32>,
    by_hash: Vec<u32>,
}

impl Filter {
    fn new(assignments: &[u64], log: u32) -> Self {
        let bitmap = |key: fn(u64) -> u64| {
            let mut bitmap = vec![0u32; 2 << log];
            for key in assignments.iter().map(|&assignment| key(assignment)) {
                bitmap[(key / 32) as usize % (2 << log)] |= 1 << (key % 32);
            }
            bitmap
        };
        Self { by_low_bits: bitmap(|assignment| assignment), by_hash: bitmap(hash) }
    }

    /// Calls `pass` with the index of each of `keys` that the filter passes once `shift` is added.
    #[inline(always)]
    pub fn sift(&self, keys: &[u64], shift: u64, mut pass: impl FnMut(usize)) {
        for (block, keys) in keys.chunks(64).enumerate() {
            // Collecting the first verdicts without a branch keeps many loads in flight.
            let mut maybe = 0;
            for &key in keys.iter().rev() {
                maybe = maybe << 1 | u64::from(has(&self.by_low_bits, key ^ shift));
            }
            for index in crate::packed::ones(maybe) {
                if has(&self.by_hash, hash(keys[index] ^ shift)) == 1 {
                    pass(64 * block + index);
                }
            }
        }
    }
}

#[inline(always)]
fn has(bitmap: &[u32], key: u64) -> u32 {
    bitmap[(key / 32) as usize & (bitmap.len() - 1)] >> (key % 32) & 1
}

#[inline(always)]
fn hash(key: u64) -> u64 {
    key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 30
}
