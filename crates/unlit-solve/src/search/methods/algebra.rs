//! The answer by algebra: the reduction's presses, after its repair if there must be one.
//!
//! It is good if holds are dear, or if none was used to make the board.

use crate::reduce::{Reduced, Reduction};
use crate::search::method::{Method, Search, Turn};
use crate::search::problem::Moves;
use unlit_core::Limit;
use unlit_core::control::Work;
use unlit_core::packed::Digits;

// All of these are estimates.

/// From this size on, a descent takes long enough that a quick reduction should come first.
const MANY_CELLS: usize = 1 << 20;
/// The work of a reduction for each link: this for each button along a side of the board, and never less than
/// the second, which keeps it from boards that a few rounds prove.
const SIDE_WORK: Work = Work::nanos(1.0);
const LEAST_WORK: Work = Work::micros(5.0);
/// The reduction runs once it takes no more than so many of the present round.
const ROUNDS: f64 = 16.0;

pub(in crate::search) struct Algebra;

impl Method<'_> for Algebra {
    fn first_round(&self, search: &Search) -> Option<Work> {
        let puzzle = search.problem.puzzle;
        search.problem.holds()?;
        if puzzle.cells() >= MANY_CELLS && Reduction::is_quick(puzzle) {
            return Some(Work::ZERO);
        }
        let each_link = SIDE_WORK.times(puzzle.buttons().isqrt()).max(LEAST_WORK);
        Some(each_link.times(puzzle.buttons()).times(puzzle.most_effects()) / ROUNDS)
    }

    fn advance(&mut self, search: &mut Search, _: Work) -> Result<Turn, Limit> {
        let Some(rules) = search.problem.holds() else { return Ok(Turn::Done) };
        let (puzzle, control) = (search.problem.puzzle, search.control);
        control.begin("algebra");
        let (reduction, states) = ((rules.reduction)()?, puzzle.states());
        let mut holds = Digits::zeros(puzzle.cells());
        let presses = loop {
            let mut left = rules.gap.clone();
            for (cell, times) in holds.nonzero() {
                left.add(cell, states - times, states);
            }
            match reduction.solve(left, control)? {
                Reduced::Solvable(presses) => break presses,
                Reduced::Unsolvable { repair, .. } => holds = repair,
            }
        };
        search
            .offer(puzzle.cost_of(&presses) + rules.hold_cost * holds.sum(), 0, || Moves { presses, holds });
        Ok(Turn::Done)
    }
}
