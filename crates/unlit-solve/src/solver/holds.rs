//! The route of a board where cells may be held.
//!
//! Holding every wrong cell solves any board, and whatever is pressed, holds put the rest right in exactly one
//! way. So there is always an answer. On the row `0110111`, with holds at 2, five holds cost 10; pressing button 6
//! and holding cells 2 and 3 costs 5.

use std::sync::OnceLock;

use super::codes;
use super::presses::PressRoute;
use crate::reduce::Reduced;
use crate::search::{Code, Moves, Problem, Purpose, Question, WithHolds, schedule};
use unlit_core::control::{Control, kept};
use unlit_core::packed::Digits;
use unlit_core::{Answer, Limit, Solution};

/// Puzzles of at most this many boards are left to the code of presses and holds, which has a table for them.
pub(super) const FEW_BOARDS: f64 = (1 << 20) as f64;

/// The most cells times buttons squared for which the buttons are checked for being lines. That takes about a
/// second, and allows a square of side 400.
const MOST_FOR_LINES: f64 = 1e11;

pub(super) struct HoldRoute {
    pub presses: PressRoute,
    hold_cost: u32,
    /// The presses and holds that together change nothing.
    moves: OnceLock<Code>,
}

impl HoldRoute {
    pub fn new(presses: PressRoute, hold_cost: u32) -> Self {
        Self { presses, hold_cost, moves: OnceLock::new() }
    }

    pub fn solve(&self, gap: Digits, control: &Control) -> Result<Answer, Limit> {
        let puzzle = &self.presses.puzzle;
        let has_few_boards = f64::from(puzzle.states()).powf(puzzle.cells() as f64) <= FEW_BOARDS;
        if !has_few_boards && self.needs_no_hold(&gap, control) {
            return self.presses.solve(gap, control);
        }
        let is_code_enough = has_few_boards || !control.limits.any && self.has_lines(control);
        Ok(self.search(&gap, is_code_enough, control).into())
    }

    /// The best solution and bound that the limits allow.
    pub fn search(&self, gap: &Digits, is_code_enough: bool, control: &Control) -> Solution {
        let (puzzle, hold_cost) = (&*self.presses.puzzle, self.hold_cost.into());
        let reduction = &|| self.presses.reduction(control);
        let problem = Problem {
            puzzle,
            question: Question::CheapestMoves(WithHolds { gap, hold_cost, reduction, is_code_enough }),
            code: &|| self.code(control),
            code_rows: puzzle.buttons().min(puzzle.cells()),
            control,
        };
        let start = Moves::by_holding(puzzle, gap, hold_cost);
        schedule::run(problem, start, Purpose::MOVES).into()
    }

    fn code(&self, control: &Control) -> Result<&Code, Limit> {
        kept(&self.moves, || codes::of_moves(&self.presses.puzzle, control))
    }

    /// Whether the buttons are rows and columns in effect, whatever the rules call them.
    fn has_lines(&self, control: &Control) -> bool {
        let puzzle = &self.presses.puzzle;
        codes::has_few_buttons(puzzle)
            && (puzzle.buttons() as f64).powi(2) * puzzle.cells() as f64 <= MOST_FOR_LINES
            && self.code(control).and_then(|code| code.is_grid(control)) == Ok(true)
    }

    /// Whether presses alone solve the board for no more than one hold costs. Only dear holds are worth asking
    /// about.
    fn needs_no_hold(&self, gap: &Digits, control: &Control) -> bool {
        let puzzle = &self.presses.puzzle;
        let solve = || self.presses.reduction(control)?.solve(gap.clone(), control);
        self.hold_cost as usize >= puzzle.buttons()
            && matches!(solve(), Ok(Reduced::Solvable(presses)) if puzzle.cost_of(&presses) <= self.hold_cost.into())
    }
}
