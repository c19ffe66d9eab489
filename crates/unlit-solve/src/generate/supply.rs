//! How many boards a request can be given. This decides when to stop, and never which boards come out.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::playable::Playable;
use super::pool::Pool;
use super::refusal::Pars;
use super::source;
use super::walk::Walk;
use super::{Error, Request};
use crate::analyze::{Analysis, Share};
use crate::census::{self, Census, QuietList};
use crate::solver::Plan;
use unlit_core::control::Control;
use unlit_core::packed::Digits;
use unlit_core::{Limit, Order};

/// About how long it takes to list and solve a board, for each 25 cells.
const LISTING: Duration = Duration::from_micros(10);

/// What is proven about the boards that a request allows.
#[derive(Clone, Copy, Default)]
pub(super) struct Supply {
    /// Their number, with `u64::MAX` for at least so many.
    pub boards: Option<u64>,
    /// No board has a higher par.
    pub ceiling: Option<u64>,
}

pub(super) struct Survey<'a> {
    pub plan: &'a Arc<Plan>,
    pub request: &'a Request,
    pub pool: &'a Pool,
    pub playable: Option<&'a Playable>,
    pub quiet: Option<&'a QuietList>,
    /// About how long counting may take.
    pub budget: Duration,
    pub control: &'a Control<'a>,
}

/// The number of boards at each par up to some point, and whether that is all of them.
struct Counts {
    boards: BTreeMap<u64, u64>,
    is_complete: bool,
}

impl Survey<'_> {
    /// The supply, or the reason why no board has the par that is asked for.
    pub fn run(&self) -> Result<Supply, Error> {
        if self.request.unsolvable {
            return Ok(Supply { boards: self.unsolvable_boards()?, ceiling: None });
        }
        let Some(pars) = &self.request.par else {
            let boards = match (self.plan.puzzle.order(), self.playable) {
                (_, Some(playable)) => Some(playable.boards.len() as u64),
                (Order::Any, None) if self.plan.puzzle.is_modular() => {
                    Some(self.pool.len(self.plan, self.control)?)
                }
                _ => self.counts(None)?.map(|counts| counts.within(&(0..=u64::MAX))),
            };
            return Ok(Supply { boards, ceiling: None });
        };
        let ceiling = census::ceiling(self.plan, self.control)?;
        // Listing the boards near the goal can add nothing to a ceiling that already refuses the request.
        let is_in_reach = ceiling.is_none_or(|ceiling| ceiling >= *pars.start());
        let counts = match self.counts(is_in_reach.then_some(*pars.end())) {
            Err(Error::GaveUp { limit: Some(Limit::Time | Limit::Memory { .. }), .. }) => None,
            counts => counts?,
        };
        let complete = counts.as_ref().filter(|counts| counts.is_complete);
        let ceiling = complete.map_or(ceiling, |counts| counts.boards.keys().last().copied());
        let none = |why: String| {
            let kind = if self.request.symmetry.is_some() { "symmetric board" } else { "board" };
            Err(Error::Impossible { reason: format!("no {kind} has {}{why}", Pars(pars)) })
        };
        let Some(counts) = counts else {
            return match ceiling.filter(|ceiling| ceiling < pars.start()) {
                Some(ceiling) => none(format!(": the worst case is at most {ceiling}")),
                None => Ok(Supply { boards: None, ceiling }),
            };
        };
        let (below, above) =
            (counts.boards.range(..pars.start()).last(), counts.boards.range(pars.end()..).next());
        match (counts.within(pars), below, above) {
            (boards @ 1.., ..) => Ok(Supply { boards: Some(boards), ceiling }),
            (_, Some((below, _)), Some((above, _))) => none(format!(": the nearest are {below} and {above}")),
            (_, Some((worst, _)), None) if counts.is_complete => none(format!(": the worst case is {worst}")),
            (_, Some((below, _)), None) => none(format!(": the nearest below is {below}")),
            (_, None, Some((least, _))) => none(format!(": the least is {least}")),
            (_, None, None) => none(String::new()),
        }
    }

    fn unsolvable_boards(&self) -> Result<Option<u64>, Error> {
        let puzzle = &self.plan.puzzle;
        let all = (0..puzzle.cells())
            .try_fold(1u64, |all, cell| all.checked_mul(puzzle.rules.states_of(cell).into()));
        let analysis = Analysis::new(Arc::clone(self.plan), self.control)?;
        Ok(analysis.share().map(|share| match share {
            Share::Counted { solvable, boards } => boards - solvable,
            Share::OneIn(one_in) => match (all, one_in.to_u64()) {
                (_, Some(1)) => 0,
                (Some(all), Some(one_in)) => all - all / one_in,
                _ => u64::MAX,
            },
        }))
    }

    /// Counts all the boards of the pool, or failing that, those with a par up to `most`.
    fn counts(&self, most: Option<u64>) -> Result<Option<Counts>, Error> {
        let puzzle = &self.plan.puzzle;
        let room = (self.budget.as_nanos() / LISTING.as_nanos()) as usize / puzzle.cells().div_ceil(25);
        if let Some(playable) = self.playable.filter(|playable| playable.boards.len() <= room) {
            return self.solve_each(playable.boards.iter().cloned(), true).map(Some);
        }
        match self.pool.symmetric() {
            Some(boards) if boards.len() <= room as u64 => {
                let numbered = |mut index: u64| {
                    boards.build(|choices| {
                        let choice = index % u64::from(choices);
                        index /= u64::from(choices);
                        choice as u8
                    })
                };
                return self.solve_each((0..boards.len()).map(numbered), true).map(Some);
            }
            Some(_) => {}
            None => {
                if let Some(census) = Census::take(self.plan, self.quiet, self.budget, self.control)? {
                    let counts =
                        census.counts.into_iter().map(|(par, n)| (par, n.try_into().unwrap_or(u64::MAX)));
                    return Ok(Some(Counts { boards: counts.collect(), is_complete: true }));
                }
            }
        }
        let Some(most) = most.filter(|_| puzzle.is_modular()) else { return Ok(None) };
        let near = Walk::new(puzzle, None, self.control)?.within(most, room, self.control)?;
        let solve_each = |boards: Vec<_>| {
            let mut counts =
                self.solve_each(boards.into_iter().filter(|board| self.pool.admits(board)), false)?;
            counts.boards.retain(|&par, _| par <= most);
            Ok(counts)
        };
        near.map(solve_each).transpose()
    }

    fn solve_each(&self, boards: impl Iterator<Item = Digits>, is_complete: bool) -> Result<Counts, Error> {
        let mut counts = Counts { boards: BTreeMap::new(), is_complete };
        for board in boards {
            if let Some(par) = source::par(self.plan, &board.into(), self.control)? {
                *counts.boards.entry(par).or_default() += 1;
            }
        }
        Ok(counts)
    }
}

impl Counts {
    fn within(&self, pars: &RangeInclusive<u64>) -> u64 {
        self.boards.range(pars.clone()).fold(0, |sum, (_, &boards)| sum.saturating_add(boards))
    }
}
