//! Brouwer and Zimmermann's lower bound, which rises for as long as it is given.
//!
//! Take information sets that share no coordinate, and [walk](super::walk) each up to a budget. A word that was
//! never seen is over budget on every one of them. With 128 buttons in two sets of 64, walks of up to 7 presses
//! and of up to 6 leave only words with at least 8 + 7. So a solution of 15 is proven after about 2^30 words of
//! the 2^64.
//!
//! The last set may have to borrow some pivots from earlier ones. Those are not priced again, but walked in full.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::echelon::Echelon;
use super::job::Job;
use super::space::Space;
use super::tuning;
use super::walk::{Choice, Walk, count_within};
use unlit_core::Limit;
use unlit_core::control::Work;
use unlit_core::packed::Bits;

#[derive(Default)]
pub(super) struct DisjointSets {
    sets: Vec<InformationSet>,
    /// The coordinates that some set prices.
    taken: Bits,
    /// Known once no further set is worth adding.
    estimates: Option<Estimates>,
    /// Work that was granted and is not yet used.
    credit: Work,
}

/// Only the pivots are kept: a basis for each of many sets would outgrow the memory.
struct InformationSet {
    pivots: Vec<usize>,
    priced: FxHashSet<usize>,
    choices: Vec<Choice>,
    stage: Stage,
}

/// How far a set has been walked.
#[derive(Clone, Copy)]
struct Stage {
    /// What a word not yet seen costs on the set, at least.
    unseen: u64,
    next_budget: u64,
    next_words: f64,
    /// Those of the next words that are two rows short of the budget or more, which no screen passes over.
    next_forks: f64,
}

/// What planning needs to know about the code.
struct Estimates {
    space: Space,
    rank: usize,
}

impl DisjointSets {
    /// Works for about `effort`, always on the set that is cheapest to take further.
    pub fn advance(
        &mut self,
        space: &Space,
        code: &Echelon,
        effort: Work,
        job: &mut Job,
    ) -> Result<(), Limit> {
        let setup = Echelon::work(space, code.rows.len());
        self.credit += effort;
        while !job.best.is_proven() && self.credit >= setup {
            if let Some(estimates) = &self.estimates {
                let next = cheapest(self.sets.iter().map(|set| set.stage));
                let set = &mut self.sets[next];
                let work = estimates.walk_work(set.stage, job.best.cost);
                if work > self.credit {
                    break;
                }
                self.credit -= work;
                let basis = Echelon::new(space, code.words(), set.pivots.iter().copied(), job.control)?;
                set.walk(space, basis, job)?;
            } else {
                self.credit -= setup;
                self.add_set(space, code, job)?;
            }
            job.searched_below(total_unseen(self.sets.iter().map(|set| set.stage)));
        }
        Ok(())
    }

    /// The work of raising the bound to within a `period` of `cost`, unless that is unknown or passes `within`.
    pub fn work_left(&self, cost: u64, period: u64, within: Work) -> Option<Work> {
        let estimates = self.estimates.as_ref()?;
        let mut stages: Vec<_> = self.sets.iter().map(|set| set.stage).collect();
        let mut work = Work::ZERO;
        for _ in 0..tuning::MOST_WALKS_FORESEEN {
            if total_unseen(stages.iter().copied()).saturating_add(period) > cost {
                return Some(work);
            }
            let next = cheapest(stages.iter().copied());
            work += estimates.walk_work(stages[next], cost);
            if work > within {
                break;
            }
            // A walk of some budget leaves unseen only what costs about one more of the cheapest digit.
            let choices = &self.sets[next].choices;
            let unseen =
                least_price(choices).map_or(u64::MAX, |least| (stages[next].next_budget / least + 1) * least);
            stages[next] = stages[next].after_walk(unseen, choices);
        }
        None
    }

    fn add_set(&mut self, space: &Space, code: &Echelon, job: &mut Job) -> Result<(), Limit> {
        if self.sets.is_empty() {
            self.taken = Bits::zeros(space.len);
        }
        // Neighbouring coordinates tend to depend on each other, so they are taken in a scattered order.
        let candidates = || space.shuffled(self.sets.len() as u64, |at| !self.taken.get(at));
        // A set with many cheap coordinates has too many words within the price of a dear one, so the dear go first.
        let dear_from = space.dear_from();
        let dear = dear_from.into_iter().flat_map(|cost| {
            let taken = &self.taken;
            candidates().filter(move |&at| !taken.get(at) && space.cost(at) >= cost)
        });
        let basis = Echelon::new(space, code.words(), dear.chain(candidates()), job.control)?;
        let pivots: Vec<_> = basis.rows.iter().map(|row| row.pivot).collect();
        let priced: FxHashSet<_> = pivots.iter().copied().filter(|&pivot| !self.taken.get(pivot)).collect();
        for &pivot in &pivots {
            self.taken.set(pivot, true);
        }
        let choices = Walk::choices(space, &basis, |pivot| priced.contains(&pivot));
        let stage = Stage::new(0, 0, &choices);

        // Unpriced pivots are walked in full, so sets are worth adding only while they have few.
        let setup = Echelon::work(space, pivots.len());
        let is_quick = space.step_work() * stage.next_words <= setup * tuning::FIRST_WALK_PER_SETUP;
        if !is_quick || choices.iter().all(|choice| choice.price == 0) {
            self.estimates = Some(Estimates { space: space.clone(), rank: code.rows.len() });
        }
        let mut set = InformationSet { pivots, priced, choices, stage };
        if is_quick {
            set.walk(space, basis, job)?;
        }
        self.sets.push(set);
        Ok(())
    }
}

impl InformationSet {
    fn walk(&mut self, space: &Space, mut basis: Echelon, job: &mut Job) -> Result<(), Limit> {
        let is_priced = |pivot| self.priced.contains(&pivot);
        // Rows that are zero at each other's pivots may come in any order. With the unpriced ones first and the
        // cheapest last, the walk can tell soonest that a branch has reached its end.
        if basis.rows.iter().all(|row| row.lead == 1) {
            basis.rows.sort_by_key(|row| (is_priced(row.pivot), Reverse(space.cost(row.pivot))));
        }
        let mut walk = Walk::new(space, &basis, is_priced, self.stage.next_budget);
        if Walk::suits_screen(space, basis.rows.len(), self.stage.next_words, job.best.cost) {
            walk = walk.screened();
        }
        self.stage = self.stage.after_walk(walk.improve(job)?, &self.choices);
        Ok(())
    }
}

impl Stage {
    fn new(unseen: u64, next_budget: u64, choices: &[Choice]) -> Self {
        let two_rows = 2 * least_price(choices).unwrap_or(0);
        let [next_words, next_forks] =
            [next_budget, next_budget.saturating_sub(two_rows)].map(|budget| count_within(choices, budget));
        Self { unseen, next_budget, next_words, next_forks }
    }

    fn after_walk(self, unseen: u64, choices: &[Choice]) -> Self {
        // Where prices vary, the least step up would gain too little for a whole new walk.
        let next_budget = unseen.max(self.next_budget + self.next_budget / tuning::BUDGET_GROWTH_DIVISOR);
        Self::new(unseen, next_budget, choices)
    }
}

impl Estimates {
    fn walk_work(&self, stage: Stage, ceiling: u64) -> Work {
        let Self { space, rank } = self;
        let walk = match Walk::suits_screen(space, *rank, stage.next_words, ceiling) {
            true => tuning::SCREENED_WORD * stage.next_words + tuning::SCREENED_FORK * stage.next_forks,
            false => space.step_work() * stage.next_words,
        };
        Echelon::work(space, *rank) + walk
    }
}

fn least_price(choices: &[Choice]) -> Option<u64> {
    choices.iter().map(|choice| choice.price).filter(|&price| price > 0).min()
}

fn cheapest(stages: impl Iterator<Item = Stage>) -> usize {
    let least = stages.enumerate().min_by(|(_, a), (_, b)| a.next_words.total_cmp(&b.next_words));
    least.expect("there is a set").0
}

fn total_unseen(stages: impl Iterator<Item = Stage>) -> u64 {
    stages.fold(0, |sum, stage| sum.saturating_add(stage.unseen))
}
