//! What the methods for one component of a code work on.

use crate::search::Best;
use unlit_core::control::Control;
use unlit_core::packed::Digits;

pub(super) struct Job<'a> {
    pub best: &'a mut Best,
    /// The costs of any two words of the coset differ by a multiple of this.
    pub period: u64,
    pub control: &'a Control<'a>,
    /// Hears each new cost and bound.
    pub report: &'a dyn Fn(u64, u64),
}

impl Job<'_> {
    /// Keeps a word if it is strictly lighter, so that the first of equals stays.
    pub fn offer(&mut self, cost: u64, word: Digits) {
        if cost < self.best.cost {
            self.best.offer(cost, || word);
            (self.report)(self.best.cost, self.best.bound);
        }
    }

    /// Records that no word costs less than `bound`, and so none less than the next cost that a word can have.
    pub fn raise_bound(&mut self, bound: u64) {
        self.best.raise_bound(bound + self.best.cost.saturating_sub(bound) % self.period);
        (self.report)(self.best.cost, self.best.bound);
    }

    /// Records that every word lighter than `ceiling` has been considered. So the lightest of all is either the
    /// best one in hand, or costs at least the ceiling.
    pub fn searched_below(&mut self, ceiling: u64) {
        self.raise_bound(ceiling.min(self.best.cost));
    }

    /// Records that every word has been considered.
    pub fn searched_all(&mut self) {
        self.searched_below(u64::MAX);
    }
}
