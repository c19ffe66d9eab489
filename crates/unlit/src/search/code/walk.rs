//! Walks the words of a coset whose digits on an information set cost no more than a budget.
//!
//! Without a budget this is exhaustive search. With one it is the step that both decoding and the lower bound
//! repeat on different information sets.

use super::echelon::Echelon;
use super::space::Space;
use crate::control::{Control, Pace};
use crate::packed::Digits;
use crate::{Limit, parallel};

/// Walks shorter than this many nanoseconds stay on one thread.
const PARALLEL_WORK: f64 = 2e6;

/// One digit to choose: up to `radix - 1` steps at `price` each.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub price: u64,
    pub radix: u8,
}

/// About how many ways there are to make `choices` within `budget`; exact for budgets up to 64.
pub(super) fn count_within(choices: &[Choice], budget: u64) -> f64 {
    let unit = budget.div_ceil(64).max(1);
    let mut ways = vec![1.0; (budget / unit) as usize + 1];
    for choice in choices {
        let price = (choice.price.min(budget.saturating_add(unit)) / unit) as usize;
        for left in (0..ways.len()).rev() {
            let spent = (0..usize::from(choice.radix)).map_while(|steps| left.checked_sub(steps * price));
            ways[left] = spent.map(|rest| ways[rest]).sum();
        }
    }
    ways[ways.len() - 1]
}

pub(super) struct Walk<'a> {
    space: &'a Space,
    basis: &'a Echelon,
    choices: Vec<Choice>,
    /// The least price from each row on.
    cheapest_from: Vec<u64>,
    /// The rows at whose pivots other rows may not be zero.
    leaky: Vec<usize>,
    budget: u64,
}

/// What a walk saw.
pub(super) struct Seen {
    /// The lightest words that were under the ceiling, with their costs, lightest and then earliest first.
    pub lightest: Vec<(u64, Digits)>,
    /// Every word that was not seen costs at least this on the priced pivots.
    pub unseen: u64,
    /// Set when a limit ended the walk, in which case `unseen` means nothing.
    pub stopped: Option<Limit>,
    keep: usize,
    ceiling: u64,
}

impl<'a> Walk<'a> {
    /// A walk that counts only the pivots that are `priced` against the budget.
    pub fn new(space: &'a Space, basis: &'a Echelon, priced: impl Fn(usize) -> bool, budget: u64) -> Self {
        let price = |pivot, step| if priced(pivot) { space.cost(pivot) * u64::from(step) } else { 0 };
        let rows = basis.rows.iter();
        let choices: Vec<_> =
            rows.map(|row| Choice { price: price(row.pivot, row.step), radix: row.radix }).collect();
        let mut cheapest_from = vec![u64::MAX; choices.len() + 1];
        for (i, choice) in choices.iter().enumerate().rev() {
            cheapest_from[i] = cheapest_from[i + 1].min(choice.price);
        }
        let leaky = (0..choices.len()).filter(|&i| basis.rows[i].step > 1).collect();
        Self { space, basis, choices, cheapest_from, leaky, budget }
    }

    /// A walk over the whole coset.
    pub fn all(space: &'a Space, basis: &'a Echelon) -> Self {
        Self::new(space, basis, |_| false, 0)
    }

    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// Finds the `keep` lightest words that cost less than `ceiling` in the coset of `word`.
    pub fn run(&self, word: &Digits, keep: usize, ceiling: u64, control: &Control) -> Seen {
        let mut word = word.clone();
        self.basis.reduce(self.space, &mut word);
        let mut seen = Seen { lightest: Vec::new(), unseen: u64::MAX, stopped: None, keep, ceiling };
        let is_long = count_within(&self.choices, self.budget) * self.space.step_work() > PARALLEL_WORK;
        // Fork until there are some hundreds of branches to share out.
        let forks = if is_long { 8u32.div_ceil((self.choices.len() + 2).ilog2()) } else { 0 };
        self.fork(&word, 0, 0, forks, &mut seen, control);
        seen
    }

    fn fork(&self, word: &Digits, from: usize, spent: u64, forks: u32, seen: &mut Seen, control: &Control) {
        seen.offer(self.space.weigh(word), || word.clone());
        if forks == 0 {
            seen.stopped = self.descend(word, from, spent, seen, &mut Vec::new(), &mut control.pace()).err();
            return;
        }
        let mut branches = Vec::new();
        for row in from..self.choices.len() {
            let steps = (1..self.choices[row].radix)
                .map_while(|steps| Some((row, steps, self.pay(spent, row, steps, seen)?)));
            branches.extend(steps);
        }
        let results = parallel::map(branches, |(row, steps, spent)| {
            let mut below = Seen { lightest: Vec::new(), stopped: control.check().err(), ..*seen };
            if below.stopped.is_none() {
                let mut child = word.clone();
                self.step(&mut child, row, steps);
                self.fork(&child, row + 1, spent, forks - 1, &mut below, control);
            }
            below
        });
        results.into_iter().for_each(|below| seen.absorb(below));
    }

    /// Sees every word that differs from `word` at some pivots from row `from` on.
    fn descend(
        &self,
        word: &Digits,
        from: usize,
        spent: u64,
        seen: &mut Seen,
        spare: &mut Vec<Digits>,
        pace: &mut Pace,
    ) -> Result<(), Limit> {
        let mut child = spare.pop().unwrap_or_else(|| word.clone());
        for row in from..self.choices.len() {
            for steps in 1..self.choices[row].radix {
                let Some(spent) = self.pay(spent, row, steps, seen) else { break };
                pace.spend(self.space.step_work())?;
                let deeper = spent.saturating_add(self.cheapest_from[row + 1]);
                if deeper > self.budget {
                    seen.unseen = seen.unseen.min(deeper);
                    // Most words are leaves, and a binary leaf can be weighed without being built.
                    if self.space.modulus == 2
                        && self.space.weigh_sum(word, &self.basis.rows[row].word, &mut child) >= seen.ceiling
                    {
                        continue;
                    }
                }
                if steps == 1 {
                    child.clone_from(word);
                }
                self.step(&mut child, row, 1);
                seen.offer(self.space.weigh(&child), || child.clone());
                if deeper <= self.budget {
                    self.descend(&child, row + 1, spent, seen, spare, pace)?;
                }
            }
        }
        spare.push(child);
        Ok(())
    }

    /// What is spent after `steps` on `row`, if the budget allows them.
    #[inline]
    fn pay(&self, spent: u64, row: usize, steps: u8, seen: &mut Seen) -> Option<u64> {
        let spent = spent + self.choices[row].price * u64::from(steps);
        if spent > self.budget {
            seen.unseen = seen.unseen.min(spent);
        }
        (spent <= self.budget).then_some(spent)
    }

    /// Raises the digit at a row's pivot, and keeps later pivots at their least.
    #[inline]
    fn step(&self, word: &mut Digits, row: usize, steps: u8) {
        self.space.add(word, &self.basis.rows[row].word, steps);
        for &later in self.leaky.iter().filter(|&&later| later > row) {
            self.basis.rows[later].reduce(self.space, word);
        }
    }
}

impl Seen {
    #[inline]
    fn offer(&mut self, cost: u64, word: impl FnOnce() -> Digits) {
        if cost < self.ceiling {
            self.lightest.insert(self.lightest.partition_point(|&(other, _)| other <= cost), (cost, word()));
            self.lightest.truncate(self.keep);
            if self.lightest.len() == self.keep {
                self.ceiling = self.lightest[self.keep - 1].0;
            }
        }
    }

    fn absorb(&mut self, other: Self) {
        self.unseen = self.unseen.min(other.unseen);
        self.stopped = self.stopped.or(other.stopped);
        other.lightest.into_iter().for_each(|(cost, word)| self.offer(cost, || word));
    }
}
