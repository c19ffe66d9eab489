//! The cheapest solution where single cells may be held.
//!
//! [`start`] gives a first answer. [`search`] then runs a [`round`] at a time with growing effort, on the whole
//! board or on its [`regions`]. A round decides the buttons in a narrow [`order`]: either by the exact
//! [`programme`], or by a [`sweep`] whose [`estimate`] comes from that programme on narrower [`strip`]s.

mod coset;
mod estimate;
mod layer;
mod order;
mod problem;
mod programme;
mod regions;
mod round;
mod search;
mod start;
mod strip;
mod sweep;
mod table;
#[cfg(test)]
mod tests;

use search::Search;
use start::Moves;

use crate::Solution;
use crate::control::Control;
use crate::model::Puzzle;
use crate::packed::Digits;
use crate::reduce::Reduction;

/// From this size on, a descent takes long enough that a quick reduction should come first.
const MANY_CELLS: usize = 1 << 20;

/// The best solution and bound that the limits allow, for rules with holds.
pub(crate) fn cheapest(puzzle: &Puzzle, gap: &Digits, control: &Control) -> Solution {
    let (mut moves, mut bound) = Moves::by_holding(puzzle, gap);
    control.publish(Some(moves.cost), bound);
    if moves.cost > bound {
        let is_quick = puzzle.cells() >= MANY_CELLS && Reduction::is_quick(puzzle);
        let by_algebra = is_quick.then(|| Moves::by_algebra(puzzle, gap, control).ok()).flatten();
        // A limit only ends a method early: what it found by then is valid.
        let _ = moves.descend(puzzle, control);
        moves = moves.or_cheaper(by_algebra);
        control.publish(Some(moves.cost), bound);
    }
    if moves.cost > bound && !control.limits.any {
        if let Ok(Some(mut search)) = Search::new(puzzle, gap, control) {
            let _ = search.run(&moves, bound);
            (moves, bound) = (moves.or_cheaper(Some(search.moves())), search.bound());
        } else if control.check().is_ok() && !Reduction::is_quick(puzzle) {
            moves = moves.or_cheaper(Moves::by_algebra(puzzle, gap, control).ok());
        }
        control.publish(Some(moves.cost), bound);
    }
    moves.into_solution(bound)
}
