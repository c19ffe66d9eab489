//! What a search has found so far, and why it may stop.

use super::programme::Programme;
use super::whole::{Overflow, Whole};
use unlit_core::Limit;
use unlit_core::control::{Control, Pace, Work};

/// The work on one `i64` of a table.
const ENTRY: Work = Work::nanos(2.0);

/// Why a search ended before it was complete.
#[derive(Debug)]
pub(super) enum Stop {
    Overflow,
    Limit(Limit),
    /// Any solution will do and there is one, or the work that was allowed is done.
    Enough,
}

impl From<Overflow> for Stop {
    fn from(_: Overflow) -> Self {
        Self::Overflow
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// How often each column is taken, and what that costs.
pub(super) struct Best {
    pub counts: Vec<u64>,
    pub cost: u64,
}

/// The work on one programme. What it has found outlasts an overflow.
pub(super) struct Job<'a> {
    pub programme: &'a Programme,
    pub control: &'a Control<'a>,
    pace: Pace<'a>,
    work_left: Work,
    pub best: Option<Best>,
    /// No solution costs less than this.
    pub bound: u64,
}

impl<'a> Job<'a> {
    pub fn new(programme: &'a Programme, work: Work, control: &'a Control<'a>) -> Self {
        Self { programme, control, pace: control.pace(), work_left: work, best: None, bound: 0 }
    }

    /// Counts the work on so many entries of about this size.
    #[inline]
    pub fn spend(&mut self, entries: usize, typical: &impl Whole) -> Result<(), Stop> {
        let work = ENTRY.times(entries * typical.bulk());
        self.work_left -= work;
        self.pace.spend(work)?;
        if self.work_left < Work::ZERO { Err(Stop::Enough) } else { Ok(()) }
    }

    /// Keeps a solution, given as columns with their counts, if it is the cheapest so far. Only a free helper's count
    /// can outgrow 64 bits. A cost that does is beyond what an answer can hold.
    pub fn offer<N: Whole>(&mut self, taken: impl Iterator<Item = (usize, N)>) -> Result<(), Stop> {
        let (mut counts, mut cost) = (vec![0; self.programme.columns.len()], 0u128);
        for (column, times) in taken {
            counts[column] = times.to_u64().unwrap_or(u64::MAX);
            cost += u128::from(counts[column]) * u128::from(self.programme.columns[column].cost);
        }
        let cost = u64::try_from(cost).ok().filter(|&cost| cost < 1 << 62).ok_or(Limit::BEYOND_ANY_MEMORY)?;
        if self.best.as_ref().is_none_or(|best| cost < best.cost) {
            self.best = Some(Best { counts, cost });
            self.publish();
        }
        Ok(())
    }

    pub fn raise_bound(&mut self, bound: &impl Whole) {
        self.bound = self.bound.max(bound.to_u64().unwrap_or(0));
        self.publish();
    }

    fn publish(&self) {
        if self.programme.is_playable {
            self.control.publish(self.best.as_ref().map(|best| best.cost), self.bound);
        }
    }
}
