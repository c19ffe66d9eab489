//! The schedule: which methods there are, and when each runs.
//!
//! No method suits every puzzle, and it is hard to tell in advance which will win. So they take turns, in rounds
//! that double in length, and all improve one best answer and one bound until those meet. A method joins only once
//! the rounds are long enough to repay its setup, so a board that is easy for one never pays for the others. One
//! that gains nothing gets a smaller part of the next round.
//!
//! A round's length is an estimate of work, never a reading of the clock, so a proven answer is always the same one.

use super::best::Best;
use super::method::{Method, Purpose, Search, Turn};
use super::methods::*;
use super::problem::{Moves, Problem};
use unlit_core::control::Work;

/// So short that a board with few solutions notices no rounds.
const FIRST_ROUND: Work = Work::micros(20.0);
/// About four months. It only keeps the arithmetic finite.
const LONGEST_ROUND: Work = Work::seconds(1e7);

/// Improves on `start` until it is proven, a limit is met or no method can do more. If any answer will do, there are
/// only first answers.
pub(crate) fn run<'a>(problem: Problem<'a>, start: Best<Moves>, purpose: Purpose<'a>) -> Best<Moves> {
    #[rustfmt::skip]
    let methods: &mut [&mut dyn Method] = &mut [
        &mut LineTotals,               // Holds, where a press changes its row and column: a proof
        &mut Algebra,                  // Holds: an answer that has few of them
        &mut Descent,                  // Holds: a first answer
        &mut DualBound::default(),     // Any wiring: a bound, which proves light scrambles
        &mut CodeSearch::default(),    // Few solutions, few checks or a light answer: a proof
        &mut Programme,                // Narrow boards: a proof
        &mut TreeProgramme::default(), // Trees and sparse graphs: a proof
        &mut Annealing::default(),     // Tangled wiring: a better answer
        &mut RegionSearch::default(),  // Large boards: a better answer, and a bound
        &mut StripSearch,              // Boards of middling width: a bound and an answer, which often meet
    ];
    let mut search = Search::new(problem, start, purpose);
    let mut entries: Vec<_> = methods.iter_mut().filter_map(|method| Entry::new(*method, &search)).collect();
    let patience = match purpose {
        _ if problem.control.limits.any && problem.holds().is_some() => FIRST_ROUND,
        Purpose::Answer(_) => Work::UNLIMITED,
        Purpose::Aside(patience) => patience,
    };
    search.round = FIRST_ROUND;
    while !entries.is_empty() && search.round <= patience && search.is_open() {
        entries.retain_mut(|entry| {
            search.hand_over();
            entry.take_turn(&mut search) != Turn::Done
        });
        search.round = (search.round * 2.0).min(LONGEST_ROUND);
    }
    search.best
}

/// A method that is still in the schedule.
struct Entry<'a, 'm> {
    method: &'m mut dyn Method<'a>,
    first_round: Work,
    /// Its part of a round, which halves after a turn that gained nothing.
    share: f64,
}

impl<'a, 'm> Entry<'a, 'm> {
    fn new(method: &'m mut dyn Method<'a>, search: &Search<'a>) -> Option<Self> {
        let first_round = method.first_round(search)?.min(LONGEST_ROUND);
        Some(Self { first_round, share: *method.shares(search).end(), method })
    }

    fn take_turn(&mut self, search: &mut Search<'a>) -> Turn {
        if search.round < self.first_round || !search.is_open() {
            return Turn::Waiting;
        }
        let before = (search.best.cost, search.best.bound);
        // A limit only ends a method early. What it had found by then is valid, so its error is dropped.
        let turn = self.method.advance(search, search.round * self.share).unwrap_or(Turn::Done);
        let (least, most) = self.method.shares(search).into_inner();
        if (search.best.cost, search.best.bound) != before {
            self.share = most;
        } else if turn == Turn::Again {
            self.share = (self.share / 2.0).max(least);
        }
        turn
    }
}
