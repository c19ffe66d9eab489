//! What a search has found so far, and why it may stop.

use super::whole::{Overflow, Whole};
use crate::counters::{Machine, Solution};
use unlit_core::Limit;
use unlit_core::control::{Control, Pace, Work};

/// The work on one `i64` of a table.
const ENTRY: Work = Work::nanos(2.0);

/// Why a search ended before it was complete.
#[derive(Debug)]
pub(super) enum Stop {
    Overflow,
    Limit(Limit),
    /// Any solution will do, and there is one.
    Satisfied,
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

/// The work on one machine. What it has found outlasts an overflow.
pub(super) struct Job<'a> {
    pub machine: &'a Machine,
    pub control: &'a Control<'a>,
    pub pace: Pace<'a>,
    /// How many buttons could be in a solution.
    pub useful: usize,
    pub best: Option<Solution>,
    /// No solution costs less than this.
    pub bound: u64,
}

impl Job<'_> {
    /// Counts the work on so many entries of about this size.
    #[inline]
    pub fn spend(&mut self, entries: usize, typical: &impl Whole) -> Result<(), Limit> {
        self.pace.spend(ENTRY.times(entries * typical.bulk()))
    }

    /// Keeps a solution, given as buttons with their presses, if it is the cheapest so far.
    pub fn offer<N: Whole>(&mut self, pressed: impl Iterator<Item = (usize, N)>) {
        let mut presses = vec![0; self.machine.buttons.len()];
        for (button, times) in pressed {
            presses[button] = times.to_u32().expect("no button is pressed more often than a cell lacks");
        }
        let cost = self.machine.cost_of(&presses);
        if self.best.as_ref().is_none_or(|best| cost < best.cost) {
            self.best = Some(Solution { cost, lower_bound: 0, presses, limit: None });
            self.publish();
        }
    }

    pub fn raise_bound(&mut self, bound: &impl Whole) {
        self.bound = self.bound.max(bound.to_u64().unwrap_or(0));
        self.publish();
    }

    fn publish(&self) {
        self.control.publish(self.best.as_ref().map(|best| best.cost), self.bound);
    }
}
