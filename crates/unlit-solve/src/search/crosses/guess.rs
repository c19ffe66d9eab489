//! From the rows' totals to whole guesses, and from those to solutions.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::super::lines::{Findings, Leaf};
use super::mend::Mending;
use super::programme::RowProgramme;
use super::totals::Guess;
use super::tuning;
use unlit_core::Limit;
use unlit_core::control::{Pace, Work};

/// The search counts costs in halves, so that rows and columns can share the charge for a hold.
pub(super) const HALVES: u64 = 2;

/// Finds the cheapest way to one solved board, for each choice of the rows' totals that it is given.
pub(super) struct Guesser<'a> {
    pub mending: Mending<'a>,
    /// A cost that no solution with these rows is below. The search of lines comes to the same rows many times.
    /// This only saves work that would find nothing, so it makes no result depend on the threads.
    floors: Mutex<FxHashMap<Vec<u8>, u64>>,
}

impl<'a> Guesser<'a> {
    pub fn new(mending: Mending<'a>) -> Self {
        Self { mending, floors: Mutex::default() }
    }

    /// Offers the cheapest solution with the leaf's rows, or records the doubt.
    pub fn settle(&self, leaf: &Leaf, findings: &mut Findings, pace: &mut Pace) -> Result<(), Limit> {
        let programme = RowProgramme::work(&self.mending);
        let is_worth_it = findings.is_exhaustive || programme <= self.mending.mend_work();
        if programme <= tuning::LONGEST_PROGRAMME && is_worth_it {
            return self.settle_exactly(leaf, findings, pace);
        }
        let most = if findings.is_exhaustive { tuning::MOST_GUESSES } else { tuning::HASTY_GUESSES };
        let doubt = self.try_columns(leaf, most, Work::UNLIMITED, findings, pace)?;
        findings.doubt = findings.doubt.min(doubt);
        Ok(())
    }

    /// By guesses, and by the programme once they have taken as long as it does.
    fn settle_exactly(&self, leaf: &Leaf, findings: &mut Findings, pace: &mut Pace) -> Result<(), Limit> {
        let (mending, rows) = (&self.mending, &leaf.rows[..self.mending.sides[0]]);
        let floors = || self.floors.lock().expect("no holder panics");
        if floors().get(rows).is_some_and(|&floor| floor >= findings.ceiling) {
            return Ok(());
        }
        let doubt =
            self.try_columns(leaf, tuning::MOST_GUESSES, RowProgramme::work(mending), findings, pace)?;
        let mut floor = findings.ceiling;
        if doubt < findings.ceiling {
            let programme = RowProgramme::run(mending, rows, pace)?;
            floor = HALVES * programme.least_cost();
            findings.offer(floor, || programme.cheapest());
        }
        floors().insert(rows.to_vec(), floor);
        Ok(())
    }

    /// Mends choices of the columns' totals that may stay below the ceiling, cheap changes first: at `most` so many,
    /// and within the `budget`. Returns the least that a solution which it may have missed can cost.
    fn try_columns(
        &self,
        leaf: &Leaf,
        most: usize,
        mut budget: Work,
        findings: &mut Findings,
        pace: &mut Pace,
    ) -> Result<u64, Limit> {
        let mending = &self.mending;
        let all = mending.sum(leaf.rows);
        let mut guess = Guess::best(mending, leaf);
        let mut doubt = u64::MAX;
        for _ in 0..most {
            pace.spend(tuning::GUESS)?;
            budget -= tuning::GUESS;
            if guess.cost < findings.ceiling && mending.sum(&guess.totals[mending.sides[0]..]) == all {
                let bound = HALVES * mending.bound(&guess.totals, pace)?;
                budget -= mending.bound_work();
                if bound < findings.ceiling {
                    budget -= mending.mend_work();
                    if budget < Work::ZERO {
                        break;
                    }
                    doubt = doubt.min(self.try_totals(&guess.totals, bound, findings, pace)?);
                }
            }
            if !guess.advance(findings.ceiling) {
                return Ok(doubt);
            }
            if budget < Work::ZERO {
                break;
            }
        }
        Ok(doubt.min(leaf.cost + guess.least_regret_ahead()))
    }

    /// Offers solutions with these totals, of which none is below `bound`. Returns that bound or a higher one.
    fn try_totals(
        &self,
        totals: &[u8],
        bound: u64,
        findings: &mut Findings,
        pace: &mut Pace,
    ) -> Result<u64, Limit> {
        let tries = if findings.is_exhaustive { tuning::MENDING_TRIES } else { 1 };
        for seed in 0..tries {
            if bound < findings.ceiling {
                let (cost, word) = self.mending.mend(totals, seed, pace)?;
                findings.offer(HALVES * cost, || word);
            }
        }
        if bound < findings.ceiling
            && findings.is_exhaustive
            && let Some((cost, word)) = self.mending.mend_exactly(totals, pace)?
        {
            findings.offer(HALVES * cost, || word);
            return Ok(HALVES * cost);
        }
        Ok(bound)
    }
}
