//! The state of a search: the best word so far and the bound so far.

use super::walk::Seen;
use crate::Limit;
use crate::control::Control;
use crate::packed::Digits;

/// The lightest word found, and a cost that no word is below.
pub(crate) struct Best {
    pub word: Digits,
    pub cost: u64,
    pub bound: u64,
}

impl Best {
    pub fn is_proven(&self) -> bool {
        self.bound == self.cost
    }
}

/// What every method works on.
pub(super) struct Job<'a> {
    pub best: &'a mut Best,
    pub control: &'a Control<'a>,
    /// Hears each new cost and bound.
    pub report: &'a dyn Fn(u64, u64),
}

impl Job<'_> {
    /// Keeps a word if it is strictly lighter, so that the first of equals stays.
    pub fn offer(&mut self, cost: u64, word: Digits) {
        if cost < self.best.cost {
            debug_assert!(cost >= self.best.bound);
            (self.best.cost, self.best.word) = (cost, word);
            (self.report)(self.best.cost, self.best.bound);
        }
    }

    /// Records that every word lighter than `bound` has been offered.
    pub fn prove(&mut self, bound: u64) {
        self.best.bound = self.best.bound.max(bound.min(self.best.cost));
        (self.report)(self.best.cost, self.best.bound);
    }

    /// Takes what a walk found, even one that was cut short, and returns its [`Seen::unseen`].
    pub fn absorb(&mut self, seen: Seen) -> Result<u64, Limit> {
        seen.lightest.into_iter().for_each(|(cost, word)| self.offer(cost, word));
        seen.stopped.map_or(Ok(seen.unseen), Err)
    }
}
