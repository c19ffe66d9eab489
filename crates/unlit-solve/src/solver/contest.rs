//! Lets the search of a code and the narrow methods take turns at one question, until either has a proof.
//!
//! The search of a code takes time exponential in its dimension, and the narrow methods in the board's width. King
//! on 5x200 has 204 quiet patterns but a width of 12; plus on 79x79 has 64, and a width of 158. Each side is set up
//! only once the rounds are long enough to repay that, so a board that is easy for one never pays for the other.

use std::cell::Cell;

use crate::search::{Best, Code, CosetSearch, NarrowSearch, Objective};
use unlit_core::Limit;
use unlit_core::control::{Control, Work};
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;

// These steer the turns, and cannot make an answer wrong. All are estimates.

/// So short that a board with few solutions notices no rounds.
const FIRST_ROUND: Work = Work::micros(20.0);
const ROUND_GROWTH: f64 = 2.0;
/// It only keeps the arithmetic finite.
const LONGEST_ROUND: Work = Work::seconds(1e7);
/// A side joins in once its setup takes no more than this many of the present round.
const SETUP_ROUNDS: f64 = 8.0;
/// While the narrow methods have hope, a proof by the code may take this many of the present round.
const PROOF_ROUNDS: f64 = 16.0;
/// The setup of the narrow methods: a fixed part, which keeps them out of batches of easy boards, and a part for
/// each effect of each button.
const NARROW_SETUP: Work = Work::millis(1.0);
const NARROW_LINK_SETUP: Work = Work::nanos(100.0);
/// The setup of a code, for each pair of its rows and each bit of a row.
const CODE_BIT_SETUP: Work = Work::nanos(0.001);

#[derive(Clone, Copy)]
pub(super) enum Question {
    /// Which solution is cheapest? A word is how often each button is pressed.
    CheapestPresses,
    /// Which repair is smallest? A word is how often each cell is held.
    SmallestRepair,
}

pub(super) struct Contest<'a> {
    pub puzzle: &'a Puzzle,
    pub question: Question,
    /// How many rows describe the code: its quiet patterns, or its witnesses.
    pub rows: usize,
    pub code: &'a dyn Fn() -> Result<&'a Code, Limit>,
    pub control: &'a Control<'a>,
}

enum Side<S> {
    Waiting,
    Playing(S),
    Retired,
}

impl<'a> Contest<'a> {
    /// Improves on `start` until it is proven, a limit is met, or a round would take more than `patience`.
    /// `report` hears each new cost and bound.
    pub fn run(&self, start: Best, patience: Work, report: &dyn Fn(u64, u64)) -> Best {
        let standing = Cell::new((start.cost, start.bound));
        let report = |cost: u64, bound: u64| {
            let (known_cost, known_bound) = standing.get();
            standing.set((cost.min(known_cost), bound.max(known_bound)));
            report(cost.min(known_cost), bound.max(known_bound));
        };
        let mut best = start;
        let mut by_code = Side::Waiting;
        let mut by_narrow = Side::<NarrowSearch>::Waiting;
        let mut work = FIRST_ROUND;
        while work <= patience && !matches!((&by_code, &by_narrow), (Side::Retired, Side::Retired)) {
            let longest_proof = match &by_narrow {
                Side::Playing(search) => (work * PROOF_ROUNDS).min(search.programme_work()),
                Side::Waiting | Side::Retired => Work::UNLIMITED,
            };
            self.code_turn(&mut by_code, &mut best, work, longest_proof, &report);
            if !best.is_proven() {
                self.narrow_turn(&mut by_narrow, &mut best, work, &report);
            }
            if best.is_proven() || self.control.check().is_err() {
                break;
            }
            work = (work * ROUND_GROWTH).min(LONGEST_ROUND);
        }
        best
    }

    fn code_turn(
        &self,
        side: &mut Side<CosetSearch<'a>>,
        best: &mut Best,
        work: Work,
        longest_proof: Work,
        report: &dyn Fn(u64, u64),
    ) {
        if matches!(side, Side::Waiting) && self.code_setup(best.word.len()) <= work * SETUP_ROUNDS {
            let start = Best { word: best.word.clone(), ..*best };
            *side = (self.code)().map_or(Side::Retired, |code| Side::Playing(code.search(start)));
        }
        let Side::Playing(search) = side else { return };
        let finished = search.round(work, longest_proof, self.control, report);
        if search.cost() < best.cost {
            best.word = search.best().word;
            best.cost = search.cost();
        }
        best.bound = best.bound.max(search.bound());
        if finished.is_err() {
            *side = Side::Retired;
        }
    }

    fn narrow_turn<'b>(
        &self,
        side: &mut Side<NarrowSearch<'b>>,
        best: &mut Best,
        work: Work,
        report: &'b dyn Fn(u64, u64),
    ) where
        'a: 'b,
    {
        if matches!(side, Side::Waiting) && self.narrow_setup() <= work * SETUP_ROUNDS {
            let search = self.narrow_search(best, report).ok();
            *side = search.filter(|search| self.has_hope(search, best)).map_or(Side::Retired, Side::Playing);
        }
        let Side::Playing(search) = side else { return };
        if let Question::CheapestPresses = self.question {
            search.offer(&best.word, best.bound);
        }
        let is_last = search.is_last_round(work);
        let finished = search.round(work);
        if search.cost() < best.cost {
            best.cost = search.cost();
            best.word = match self.question {
                Question::CheapestPresses => search.best().presses.iter().copied().collect(),
                Question::SmallestRepair => search.best().holds(search.network()).collect(),
            };
        }
        best.bound = best.bound.max(search.bound());
        if is_last || finished.is_err() {
            *side = Side::Retired;
        }
    }

    fn narrow_search<'b>(&self, best: &Best, report: &'b dyn Fn(u64, u64)) -> Result<NarrowSearch<'b>, Limit>
    where
        'a: 'b,
    {
        let Self { puzzle, control, .. } = *self;
        match self.question {
            // The board has gone into the reduction, but its gap is whatever a solution adds.
            Question::CheapestPresses => {
                let mut gap = Digits::zeros(puzzle.cells());
                puzzle.press_all(&mut gap, &best.word);
                let binding = |(cell, gap)| if puzzle.wanted(cell).is_some() { gap } else { 0 };
                let gap = gap.iter().enumerate().map(binding).collect();
                NarrowSearch::new(puzzle, &gap, Objective::Presses { known_cost: best.cost }, control, report)
            }
            // Two repairs of one board differ by what presses can do, so any repair can stand for the board.
            Question::SmallestRepair => {
                NarrowSearch::new(puzzle, &best.word, Objective::Holds, control, report)
            }
        }
    }

    /// Whether the width is small beside the dimensions of the code and of its dual. Plus on a full rectangle never
    /// passes, as chasing shows that its nullity is at most half of its width.
    fn has_hope(&self, search: &NarrowSearch, best: &Best) -> bool {
        let dimension = self.rows.min(best.word.len().saturating_sub(self.rows));
        search.width().is_some_and(|width| (width as usize) < 2 * dimension)
    }

    fn code_setup(&self, len: usize) -> Work {
        let bits = if self.puzzle.states() == 2 { 1 } else { u8::BITS as usize };
        CODE_BIT_SETUP.times(self.rows).times(self.rows).times(len).times(bits)
    }

    fn narrow_setup(&self) -> Work {
        NARROW_SETUP + NARROW_LINK_SETUP.times(self.puzzle.buttons()).times(self.puzzle.most_effects())
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use crate::Solver;
    use unlit_core::testing::{random_board, replayed_cost, scrambled_board};
    use unlit_core::{Answer, Board, Goal, GoalDrawing, Pattern, Rules, Shape};

    fn proven_cost(rules: &Rules, board: &Board) -> u64 {
        let answer = Solver::new(rules).unwrap().solve(board).unwrap();
        assert!(matches!(answer, Answer::Optimal(_)), "{board} under {rules:?}");
        replayed_cost(rules, board, &answer).unwrap()
    }

    /// The same rules with holds take another route, on which no code is searched.
    #[test]
    fn long_boards_with_countless_solutions_cost_what_they_do_with_dear_holds() {
        let rng = &mut Rng::with_seed(1);
        let mut with_free_cells = |rows, columns| {
            let states = (0..rows * columns).map(|_| (rng.u8(..4) > 0).then_some(0));
            let goal = GoalDrawing::new(Shape::rectangle(rows, columns), states);
            Rules::grid(rows, columns).with_goal(Goal::Drawn(goal))
        };
        let cases = [
            with_free_cells(80, 4),
            with_free_cells(3, 60).with_states(3).with_both_ways(true),
            Rules::grid(2, 80).with_pattern(Pattern::King).with_states(3).with_goal(Goal::Same),
        ];
        for rules in cases {
            let board = scrambled_board(rng, &rules);
            let dear = rules.clone().with_hold_cost(100);
            assert_eq!(proven_cost(&rules, &board), proven_cost(&dear, &board));
        }
    }

    #[test]
    fn the_fewest_lights_on_a_long_board_are_the_holds_that_free_presses_leave() {
        let rules = Rules::grid(4, 60).with_locked((1..=240).step_by(3));
        let board = random_board(&mut Rng::with_seed(2), &rules);
        let by_holds = proven_cost(&rules.clone().with_press_cost(0).with_hold_cost(1), &board);
        assert_eq!(proven_cost(&rules.with_goal(Goal::Fewest), &board), by_holds);
    }
}
