//! Walks the words of a coset whose digits on an information set cost no more than a budget.
//!
//! The pivots of an echelon form are an *information set*: any digits there belong to exactly one word of the
//! coset. The walk starts at the word that is zero on all of them, and adds rows. With the rows `10|11` and
//! `01|10`, it goes from `00|01` to `10|10`, `11|00` and `01|11`. A budget of 1 would leave out `11|00`.
//!
//! Without a budget this is exhaustive search. With one, it is the step that both decoding and the lower bound
//! repeat on different information sets.

mod choice;
mod screen;

pub(super) use choice::{Choice, count_within};
use screen::{Screen, Sketch};

use super::echelon::{Echelon, Row};
use super::job::Job;
use super::space::Space;
use super::tuning;
use unlit_core::control::{Control, Pace, Work};
use unlit_core::packed::Digits;
use unlit_core::{Limit, parallel};

pub(super) struct Walk<'a> {
    space: &'a Space,
    basis: &'a Echelon,
    choices: Vec<Choice>,
    /// The least price from each row on.
    cheapest_from: Vec<u64>,
    /// The rows at whose pivots other rows may not be zero.
    leaky: Vec<usize>,
    budget: u64,
    screen: Option<Screen>,
    step_work: Work,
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

/// A word on the way, from which the walk goes on with the rows from `from` on.
#[derive(Clone, Copy)]
struct Fork<'a> {
    word: &'a Digits,
    sketch: Sketch,
    from: usize,
    spent: u64,
}

impl<'a> Walk<'a> {
    /// A walk that counts only the pivots that are `priced` against the budget.
    pub fn new(space: &'a Space, basis: &'a Echelon, priced: impl Fn(usize) -> bool, budget: u64) -> Self {
        let choices = Self::choices(space, basis, priced);
        let mut cheapest_from = vec![u64::MAX; choices.len() + 1];
        for (row, choice) in choices.iter().enumerate().rev() {
            cheapest_from[row] = cheapest_from[row + 1].min(choice.price);
        }
        let leaky = (0..choices.len()).filter(|&row| basis.rows[row].lead > 1).collect();
        Self {
            space,
            basis,
            choices,
            cheapest_from,
            leaky,
            budget,
            screen: None,
            step_work: space.step_work(),
        }
    }

    /// A walk over the whole coset.
    pub fn all(space: &'a Space, basis: &'a Echelon) -> Self {
        Self::new(space, basis, |_| false, 0)
    }

    /// The same walk, with a [`Screen`] for its last two levels. It needs two states.
    pub fn screened(self) -> Self {
        Self { screen: Some(Screen::new(self.space, self.basis)), ..self }
    }

    /// Whether a screen would rule out most words that cost `ceiling` or more, and so repay its making.
    pub fn suits_screen(space: &Space, rank: usize, words: f64, ceiling: u64) -> bool {
        let sketched = (space.len - rank).min(Sketch::LEN);
        space.modulus == 2
            && words >= tuning::WORDS_PER_SKETCH * (rank * rank) as f64
            && ceiling as f64 <= tuning::SCREENED_DENSITY * sketched as f64
    }

    /// What each row's count costs at its pivot, at least.
    pub fn choices(space: &Space, basis: &Echelon, priced: impl Fn(usize) -> bool) -> Vec<Choice> {
        let choice = |row: &Row| {
            let is_two_way = space.is_two_way(row.pivot);
            // Such a pivot keeps a remainder below its lead, so its last count may be next to zero.
            let is_priced = priced(row.pivot) && !(is_two_way && row.lead > 1);
            let price = if is_priced { space.cost(row.pivot) * u64::from(row.lead) } else { 0 };
            Choice { price, radix: row.radix, is_two_way }
        };
        basis.rows.iter().map(choice).collect()
    }

    /// Offers the lightest word to `job`, even if the walk is cut short, and returns [`Seen::unseen`].
    pub fn improve(&self, job: &mut Job) -> Result<u64, Limit> {
        let seen = self.run(&job.best.word, 1, job.best.cost, job.control);
        for (cost, word) in seen.lightest {
            job.offer(cost, word);
        }
        seen.stopped.map_or(Ok(seen.unseen), Err)
    }

    /// Finds the `keep` lightest words that cost less than `ceiling` in the coset of `word`.
    pub fn run(&self, word: &Digits, keep: usize, ceiling: u64, control: &Control) -> Seen {
        let mut word = word.clone();
        self.basis.reduce(self.space, &mut word);
        let mut seen = Seen { lightest: Vec::new(), unseen: u64::MAX, stopped: None, keep, ceiling };
        let is_long = self.step_work * count_within(&self.choices, self.budget) > tuning::PARALLEL_WALK;
        let shared_levels =
            if is_long { tuning::LOG_WALK_TASKS.div_ceil((self.choices.len() + 2).ilog2()) } else { 0 };
        let sketch = self.screen.as_ref().map(|screen| screen.sketch(&word)).unwrap_or_default();
        self.share_out(Fork { word: &word, sketch, from: 0, spent: 0 }, shared_levels, &mut seen, control);
        seen
    }

    /// Sees the fork's word and all below it, with a task for each branch of the next `levels` levels.
    fn share_out(&self, fork: Fork, levels: u32, seen: &mut Seen, control: &Control) {
        seen.offer(self.space.weigh(fork.word), || fork.word.clone());
        if levels == 0 {
            seen.stopped = self.descend(fork, seen, &mut Vec::new(), &mut control.pace()).err();
            return;
        }
        let mut branches = Vec::new();
        for row in fork.from..self.choices.len() {
            for count in 1..self.choices[row].radix {
                if let Some(spent) = self.pay(fork.spent, row, count, seen) {
                    branches.push((row, count, spent));
                }
            }
        }
        let results = parallel::map(branches, |(row, count, spent)| {
            let mut below = Seen { lightest: Vec::new(), stopped: control.check().err(), ..*seen };
            if below.stopped.is_none() {
                let mut word = fork.word.clone();
                self.add_row(&mut word, row, count);
                let child =
                    Fork { word: &word, sketch: self.with_row(fork.sketch, row), from: row + 1, spent };
                self.share_out(child, levels - 1, &mut below, control);
            }
            below
        });
        for below in results {
            seen.absorb(below);
        }
    }

    /// Sees every word below a fork. `spare` holds words that may be overwritten, to save allocations.
    fn descend(
        &self,
        fork: Fork,
        seen: &mut Seen,
        spare: &mut Vec<Digits>,
        pace: &mut Pace,
    ) -> Result<(), Limit> {
        let mut child = spare.pop().unwrap_or_else(|| fork.word.clone());
        for row in fork.from..self.choices.len() {
            let mut added = 0;
            for count in 1..self.choices[row].radix {
                let spent = match self.pay(fork.spent, row, count, seen) {
                    Some(spent) => spent,
                    None if self.choices[row].is_two_way => continue,
                    None => break,
                };
                pace.spend(self.step_work)?;
                let sketch = self.with_row(fork.sketch, row);
                let is_last = self.ends_here(sketch, row + 1, spent, seen, pace)?;
                // Most words are the last of their branch, and with two states can be weighed without being built.
                if is_last
                    && self.space.modulus == 2
                    && self.space.weigh_sum(fork.word, &self.basis.rows[row].word, &mut child) >= seen.ceiling
                {
                    continue;
                }
                if added == 0 {
                    child.clone_from(fork.word);
                }
                self.add_row(&mut child, row, count - added);
                added = count;
                seen.offer(self.space.weigh(&child), || child.clone());
                if !is_last {
                    self.descend(Fork { word: &child, sketch, from: row + 1, spent }, seen, spare, pace)?;
                }
            }
        }
        spare.push(child);
        Ok(())
    }

    /// Whether the rows from `from` on can be passed over: none is within the budget, or at most two are and the
    /// screen rules those out.
    #[inline]
    fn ends_here(
        &self,
        sketch: Sketch,
        from: usize,
        spent: u64,
        seen: &mut Seen,
        pace: &mut Pace,
    ) -> Result<bool, Limit> {
        let with_rows = |rows: u64| spent.saturating_add(self.cheapest_from[from].saturating_mul(rows));
        if with_rows(1) > self.budget {
            seen.unseen = seen.unseen.min(with_rows(1));
            return Ok(true);
        }
        if let Some(screen) = &self.screen
            && (with_rows(2)..with_rows(3)).contains(&self.budget)
        {
            pace.spend(tuning::SCREENED_WORD.times(screen.words_from(from)))?;
            if screen.all_reach(sketch, from, seen.ceiling.saturating_sub(with_rows(1))) {
                seen.unseen = seen.unseen.min(with_rows(3));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What is spent after `count` times `row`, if the budget allows it.
    #[inline]
    fn pay(&self, spent: u64, row: usize, count: u8, seen: &mut Seen) -> Option<u64> {
        let spent = spent + self.choices[row].cost(count);
        if spent > self.budget {
            seen.unseen = seen.unseen.min(spent);
            return None;
        }
        Some(spent)
    }

    /// Raises the digit at a row's pivot, and keeps later pivots at their least.
    #[inline]
    fn add_row(&self, word: &mut Digits, row: usize, count: u8) {
        self.space.add(word, &self.basis.rows[row].word, count);
        for &later in self.leaky.iter().filter(|&&later| later > row) {
            self.basis.rows[later].reduce(self.space, word);
        }
    }

    #[inline]
    fn with_row(&self, sketch: Sketch, row: usize) -> Sketch {
        self.screen.as_ref().map_or(sketch, |screen| sketch ^ screen.row(row))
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
        for (cost, word) in other.lightest {
            self.offer(cost, || word);
        }
    }
}
