//! The route of a board where cells may be held.

use std::sync::OnceLock;

use super::codes;
use super::presses::PressRoute;
use crate::reduce::Reduced;
use crate::search::{self, Best, Code, crosses};
use unlit_core::control::{Control, Work, kept};
use unlit_core::model::Presses;
use unlit_core::packed::Digits;
use unlit_core::{Answer, Limit, Solution};

/// Puzzles of at most this many boards are searched as one code of presses and holds.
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
        if f64::from(puzzle.states()).powf(puzzle.cells() as f64) <= FEW_BOARDS {
            Ok(self.as_one_code(gap, control).into())
        } else if self.needs_no_hold(&gap, control) {
            self.presses.solve(gap, control)
        } else if !control.limits.any && self.has_lines(control) {
            Ok(self.as_one_code(gap, control).into())
        } else if !control.limits.any && crosses::applies(puzzle) {
            Ok(self.by_totals(&gap, control).into())
        } else {
            Ok(search::holds::cheapest(puzzle, &gap, control).into())
        }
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

    fn as_one_code(&self, gap: Digits, control: &Control) -> Solution {
        let mut best = self.by_holding(&gap);
        if let Ok(code) = self.code(control) {
            best = code
                .lightest(best, Work::UNLIMITED, control, &|cost, bound| control.publish(Some(cost), bound));
        }
        self.solution(&best)
    }

    /// Where a press changes its row and column. The general search takes over if that leaves a gap.
    fn by_totals(&self, gap: &Digits, control: &Control) -> Solution {
        let puzzle = &self.presses.puzzle;
        let mut best = self.by_holding(gap);
        // A limit only ends the method early, and what it had found is valid.
        let _ = crosses::improve(puzzle, self.hold_cost, gap, &mut best, control);
        let own = self.solution(&best);
        if best.is_proven() || control.check().is_err() {
            return own;
        }
        let general = search::holds::cheapest(puzzle, gap, control);
        let lower_bound = own.lower_bound.max(general.lower_bound);
        Solution { lower_bound, ..if general.cost < own.cost { general } else { own } }
    }

    /// The word of presses and then holds that holds every wrong cell.
    fn by_holding(&self, gap: &Digits) -> Best {
        let word = std::iter::repeat_n(0, self.presses.puzzle.buttons()).chain(gap.iter()).collect();
        Best { word, cost: gap.sum() * u64::from(self.hold_cost), bound: 0 }
    }

    fn solution(&self, best: &Best) -> Solution {
        let buttons = self.presses.puzzle.buttons();
        let presses = Presses::Counts(best.word.iter().take(buttons).collect());
        Solution::new(best.cost, best.bound, presses, best.word.iter().skip(buttons).collect())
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
