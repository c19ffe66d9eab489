//! The cheapest solution where single cells may be held.
//!
//! Holding every wrong cell solves any board, and whatever is pressed, holds put the rest right in exactly one
//! way. So there is always an answer, and the search is over presses alone. On the row `0110111`, with holds at
//! 2, five holds cost 10; pressing button 6 and holding cells 2 and 3 costs 5.
//!
//! [`first`] gives an answer at once. Then rounds of growing length go to the [narrow](super::narrow) methods,
//! and where the wiring is too tangled for those or holds are dear, to a search of all moves as one [`coset`].

mod coset;
mod first;
#[cfg(test)]
mod tests;
mod tuning;

use std::sync::OnceLock;

use coset::MoveCode;
use first::{Moves, hold_cost};
use tuning::{
    ALGEBRA_LEAST_WORK, ALGEBRA_ROUNDS, ALGEBRA_SIDE_WORK, DEAR_HOLD, FIRST_ROUND, LEAST_CODE_ROUND,
    MANY_CELLS, MOST_CODE_MOVES, ROUND_GROWTH,
};

use super::narrow::{NarrowSearch, Network, Objective};
use crate::reduce::Reduction;
use unlit_core::control::{Control, Work, kept};
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::{Limit, Solution};

/// The best solution and bound that the limits allow, for rules with holds.
///
/// A limit only ends a method early. What the method had found by then is valid, so its error is dropped.
pub(crate) fn cheapest(puzzle: &Puzzle, gap: &Digits, control: &Control) -> Solution {
    let report = |cost, bound| control.publish(Some(cost), bound);
    let (mut moves, mut bound) = Moves::by_holding(puzzle, gap);
    report(moves.cost, bound);
    if moves.cost > bound {
        let is_quick = puzzle.cells() >= MANY_CELLS && Reduction::is_quick(puzzle);
        let by_algebra = is_quick.then(|| Moves::by_algebra(puzzle, gap, control).ok()).flatten();
        let _ = moves.descend(puzzle, control);
        moves = moves.or_cheaper(by_algebra);
        report(moves.cost, bound);
    }
    if moves.cost > bound && !control.limits.any {
        let objective = Objective::Moves { hold_cost: hold_cost(puzzle) };
        if let Ok(mut search) = NarrowSearch::new(puzzle, gap, objective, control, &report) {
            search.offer(&moves.presses, bound);
            let _ = run_rounds(&mut search, puzzle, gap, control);
            moves = moves.or_cheaper(Some(Moves::from_search(&search)));
            bound = search.bound();
        } else if control.check().is_ok() && !Reduction::is_quick(puzzle) {
            moves = moves.or_cheaper(Moves::by_algebra(puzzle, gap, control).ok());
        }
        report(moves.cost, bound);
    }
    moves.into_solution(bound)
}

/// Runs ever longer rounds, until there is a proof or memory allows no better round.
fn run_rounds(
    search: &mut NarrowSearch,
    puzzle: &Puzzle,
    gap: &Digits,
    control: &Control,
) -> Result<(), Limit> {
    let algebra_from = algebra_work(search.network()) / ALGEBRA_ROUNDS;
    let code_from = first_code_round(search);
    let code = OnceLock::new();
    let mut has_tried_algebra = false;
    let mut work = FIRST_ROUND;
    while search.is_open() {
        control.check()?;
        let is_last = search.is_last_round(work);
        // Algebra's answer is good if holds are dear, or if none was used to make the board.
        if !has_tried_algebra && (work > algebra_from || is_last) {
            has_tried_algebra = true;
            if let Ok(moves) = Moves::by_algebra(puzzle, gap, control) {
                search.offer(&moves.presses, 0);
            }
        }
        search.round(work)?;
        if work >= code_from {
            search.for_each_open(|network, incumbent, _| {
                if let Ok(code) = kept(&code, || MoveCode::new(network, control)) {
                    code.improve(network, incumbent, work, control);
                }
                control.check()
            })?;
        }
        if is_last {
            control.give_up(Limit::Memory { needed: (control.memory() * ROUND_GROWTH).0 });
            break;
        }
        work = work * ROUND_GROWTH;
    }
    Ok(())
}

fn algebra_work(network: &Network) -> Work {
    let each_link = ALGEBRA_SIDE_WORK.times(network.buttons().isqrt()).max(ALGEBRA_LEAST_WORK);
    each_link.times(network.links())
}

/// The first round in which the code takes part. It never does unless most cells are open at once, or holds are so
/// dear that a good answer has only a few.
fn first_code_round(search: &NarrowSearch) -> Work {
    let network = search.network();
    let is_tangled = search.width().is_none_or(|width| 2 * width as usize > network.cells());
    let are_holds_dear = network.costs.presses.iter().all(|&press| network.costs.hold >= DEAR_HOLD * press);
    if !(is_tangled || are_holds_dear) || network.buttons() + network.cells() > MOST_CODE_MOVES {
        Work::UNLIMITED
    } else if search.fits_beam() {
        LEAST_CODE_ROUND
    } else {
        Work::ZERO
    }
}
