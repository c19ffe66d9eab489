//! The best assignments of one class.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use super::super::transform::{Sink, Transform};
use super::super::tuning::{self, LOG_BITS_PER_MEMBER};
use super::filter::Filter;
use unlit_core::control::Control;
use unlit_core::{Limit, parallel};

/// Every assignment whose gain reaches `cut`, best first.
pub(super) struct Shortlist {
    pub assignments: Vec<u64>,
    pub tiers: Vec<Tier>,
    pub cut: i64,
    /// The sum of the class's weights: the gain of assignment 0.
    pub start_gain: i64,
    pub rank: u32,
    /// Filter `i` holds the first `2^i` assignments.
    filters: Vec<OnceLock<Filter>>,
}

/// The assignments with one gain.
pub(super) struct Tier {
    pub gain: i64,
    pub all: Range<usize>,
    /// One of each set of mirror images.
    pub unmirrored: Range<usize>,
}

/// The cut of a list that holds every assignment; low enough that no sum of gains makes up for it.
const NO_CUT: i64 = i64::MIN / 8;

impl Shortlist {
    pub fn new(
        transform: &Transform,
        capacity: usize,
        is_image: &(dyn Fn(u64) -> bool + Sync),
        advance: &dyn Fn(f64) -> Result<(), Limit>,
        control: &Control,
    ) -> Result<Self, Limit> {
        let gathered =
            Mutex::new(Gathered { entries: Vec::new(), cut: first_cut(transform, capacity), capacity });
        transform.scan(&gathered, advance, control)?;
        let mut gathered = gathered.into_inner().expect("no holder panics");
        gathered.trim();
        control.check()?;
        let Gathered { entries, cut, .. } = gathered;
        let mut by_gain = BTreeMap::<_, Vec<_>>::new();
        let mut pace = control.pace();
        for (gain, assignment) in entries {
            pace.spend(tuning::LOOK_UP)?;
            by_gain.entry(gain).or_default().push(assignment);
        }
        let sort = |(): &mut (), (gain, mut tier): (_, Vec<u64>)| {
            tier.sort_unstable();
            let (images, unmirrored): (Vec<_>, Vec<_>) = tier.into_iter().partition(|&a| is_image(a));
            control.check().map(|()| (gain, unmirrored, images))
        };
        let (mut assignments, mut tiers) = (Vec::new(), Vec::new());
        for (Reverse(gain), unmirrored, images) in parallel::try_map(by_gain, || (), sort)? {
            let first = assignments.len();
            let middle = first + unmirrored.len();
            assignments.extend(unmirrored.into_iter().chain(images));
            tiers.push(Tier { gain, all: first..assignments.len(), unmirrored: first..middle });
        }
        Ok(Self {
            filters: (0..=assignments.len().next_power_of_two().ilog2()).map(|_| OnceLock::new()).collect(),
            assignments,
            tiers,
            cut,
            start_gain: transform.start_gain(),
            rank: transform.rank,
        })
    }

    /// No assignment, listed or not, has a greater gain.
    pub fn top(&self) -> i64 {
        self.tiers.first().map_or(self.cut - 1, |tier| tier.gain)
    }

    /// A filter that passes every assignment whose gain reaches `gain`, unless the list is too short to tell.
    pub fn filter(&self, gain: i64) -> Option<&Filter> {
        let reaching =
            self.tiers.iter().take_while(|tier| tier.gain >= gain).last().map_or(0, |tier| tier.all.end);
        let log = reaching.next_power_of_two().ilog2();
        let build = || Filter::new(&self.assignments[..self.assignments.len().min(1 << log)], log);
        // A filter that passes much saves nothing.
        (gain >= self.cut && log + LOG_BITS_PER_MEMBER < self.rank)
            .then(|| self.filters[log as usize].get_or_init(build))
    }
}

/// The gain that `capacity` assignments would reach if gains were normally distributed.
fn first_cut(transform: &Transform, capacity: usize) -> i64 {
    let share = capacity as f64 / f64::from(transform.rank).exp2();
    if share > tuning::UNCUT_SHARE {
        return NO_CUT;
    }
    let deviation = transform.columns.iter().map(|column| (column.weight as f64).powi(2)).sum::<f64>().sqrt();
    // The normal tail beyond `x` is about `exp(-x²/2) / (x √(2π))`. Solve that roughly, and correct it once.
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
            self.entries.retain(|&(Reverse(other), _)| other > gain);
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
