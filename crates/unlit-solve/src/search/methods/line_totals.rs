//! The search of [crosses], which goes on alone for as long as it can do anything.

use crate::search::best::Best;
use crate::search::crosses;
use crate::search::method::{Method, Search, Turn};
use unlit_core::Limit;
use unlit_core::control::Work;

pub(in crate::search) struct LineTotals;

impl Method<'_> for LineTotals {
    fn first_round(&self, search: &Search) -> Option<Work> {
        search.problem.holds()?;
        (!search.control.limits.any && crosses::applies(search.problem.puzzle)).then_some(Work::ZERO)
    }

    fn advance(&mut self, search: &mut Search, _: Work) -> Result<Turn, Limit> {
        let problem = search.problem;
        let Some(holds) = problem.holds() else { return Ok(Turn::Done) };
        let mut best =
            Best { word: search.best.word.word(), cost: search.best.cost, bound: search.best.bound };
        let finished =
            crosses::improve(problem.puzzle, holds.hold_cost, holds.gap, &mut best, search.control);
        search.offer(best.cost, best.bound, || problem.moves_of(best.word));
        finished.map(|()| Turn::Done)
    }
}
