//! Brouwer and Zimmermann's lower bound, which rises for as long as it is given.
//!
//! Take information sets that share no priced coordinate. Once each has been walked up to a budget, a word
//! that was never seen is over budget on every one of them, so it costs more than the budgets together.

use super::best::Job;
use super::echelon::Echelon;
use super::space::Space;
use super::walk::{Choice, Walk, count_within};
use crate::Limit;
use crate::packed::Bits;

#[derive(Default)]
pub(super) struct Bound {
    sets: Vec<Set>,
    /// The coordinates that some set prices.
    taken: Bits,
    is_exhausted: bool,
    /// Nanoseconds granted and not yet used.
    credit: f64,
}

/// Only the pivots are kept: a basis for each of many sets would outgrow the memory.
struct Set {
    pivots: Vec<usize>,
    choices: Vec<Choice>,
    /// What a word not yet seen costs here, at least.
    unseen: u64,
    next_budget: u64,
    next_work: f64,
}

impl Bound {
    /// Works for about `effort` nanoseconds, always on the set that is cheapest to take further.
    pub fn advance(
        &mut self,
        space: &Space,
        code: &Echelon,
        effort: f64,
        job: &mut Job,
    ) -> Result<(), Limit> {
        let setup = Echelon::work(space, code.rows.len());
        self.credit += effort;
        while !job.best.is_proven() && self.credit >= setup {
            let cheapest = self.sets.iter_mut().min_by(|a, b| a.next_work.total_cmp(&b.next_work));
            match cheapest.filter(|_| self.is_exhausted) {
                None => self.add_set(space, code, job)?,
                Some(set) if set.next_work + setup > self.credit => break,
                Some(set) => {
                    self.credit -= set.next_work;
                    let order = set.pivots.iter().copied();
                    set.walk(space, &Echelon::new(space, code.words(), order, job.control)?, job)?;
                }
            }
            self.credit -= setup;
            job.prove(self.sets.iter().fold(0, |sum, set| set.unseen.saturating_add(sum)));
        }
        Ok(())
    }

    fn add_set(&mut self, space: &Space, code: &Echelon, job: &mut Job) -> Result<(), Limit> {
        if self.sets.is_empty() {
            self.taken = Bits::zeros(space.len);
        }
        // Neighbouring coordinates tend to depend on each other, so they are taken in a scattered order.
        let order = space.shuffled(self.sets.len() as u64, |at| !self.taken.get(at));
        let basis = Echelon::new(space, code.words(), order, job.control)?;
        let choices = Walk::new(space, &basis, |pivot| !self.taken.get(pivot), 0).choices().to_vec();
        let pivots: Vec<_> = basis.rows.iter().map(|row| row.pivot).collect();
        pivots.iter().for_each(|&pivot| self.taken.set(pivot, true));
        // Unpriced pivots are walked in full, so sets are worth adding only while they have few.
        let next_work = count_within(&choices, 0) * space.step_work();
        let is_quick = next_work <= 16.0 * Echelon::work(space, pivots.len());
        self.is_exhausted = !is_quick || choices.iter().all(|choice| choice.price == 0);
        let mut set = Set { pivots, choices, unseen: 0, next_budget: 0, next_work };
        if is_quick {
            set.walk(space, &basis, job)?;
        }
        self.sets.push(set);
        Ok(())
    }
}

impl Set {
    fn walk(&mut self, space: &Space, basis: &Echelon, job: &mut Job) -> Result<(), Limit> {
        let priced = self.pivots.iter().zip(&self.choices).filter(|(_, choice)| choice.price > 0);
        let priced: rustc_hash::FxHashSet<_> = priced.map(|(&pivot, _)| pivot).collect();
        let walk = Walk::new(space, basis, |pivot| priced.contains(&pivot), self.next_budget);
        self.unseen = job.absorb(walk.run(&job.best.word, 1, job.best.cost, job.control))?;
        // Where prices vary, the least step up would gain too little for a whole new walk.
        self.next_budget = self.unseen.max(self.next_budget + self.next_budget / 8);
        self.next_work = count_within(&self.choices, self.next_budget) * space.step_work();
        Ok(())
    }
}
