//! The schedule: which methods there are, and when each runs.
//!
//! No method suits every puzzle, and it is hard to tell in advance which will win. So they take turns, in rounds
//! that double in length, and all improve one best answer and one bound until those meet. A method joins only once
//! the rounds are long enough to repay its setup, so a board that is easy for one never pays for the others.
//!
//! A round's length is an estimate of work, never a reading of the clock, so a proven answer is always the same one.

use super::best::Best;
use super::method::{Method, Search, Turn};
use super::methods::*;
use super::problem::{Moves, Problem};
use unlit_core::control::Work;

/// So short that a board with few solutions notices no rounds.
const FIRST_ROUND: Work = Work::micros(20.0);
/// About four months. It only keeps the arithmetic finite.
const LONGEST_ROUND: Work = Work::seconds(1e7);

/// Improves on `start` until it is proven, a limit is met, no method can do more, or a round would be longer than
/// `patience`. If any answer will do, there are only first answers. `report` hears each new cost and bound.
pub(crate) fn run<'a>(
    problem: Problem<'a>,
    start: Best<Moves>,
    patience: Work,
    report: &'a dyn Fn(u64, u64),
) -> Best<Moves> {
    let methods: &mut [&mut dyn Method] = &mut [
        &mut LineTotals,              // With holds, where a press changes its row and column: a proof.
        &mut Algebra,                 // With holds: an answer that has few of them.
        &mut Descent,                 // With holds: a first answer.
        &mut CodeSearch::default(),   // Few solutions, few checks, or a light answer: a proof.
        &mut Programme,               // Narrow boards: a proof.
        &mut RegionSearch::default(), // Large boards: a better answer, and a bound.
        &mut StripSearch,             // Boards of middling width: a bound, an answer, and often a proof.
    ];
    let mut search = Search::new(problem, start, report);
    let mut waiting: Vec<_> =
        methods.iter_mut().filter_map(|method| Some((method.first_round(&search)?, method))).collect();
    let is_hasty = problem.control.limits.any && problem.holds().is_some();
    let patience = if is_hasty { FIRST_ROUND } else { patience };
    let mut work = FIRST_ROUND;
    while !waiting.is_empty() && work <= patience && search.is_open() {
        // A limit only ends a method early. What it had found by then is valid, so its error is dropped.
        waiting.retain_mut(|(first_round, method)| {
            let sits_out = work < first_round.min(LONGEST_ROUND) || !search.is_open();
            sits_out || method.advance(&mut search, work) == Ok(Turn::Again)
        });
        work = (work * 2.0).min(LONGEST_ROUND);
    }
    search.best
}
