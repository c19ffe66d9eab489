//! The route of a board where cells may be held.

use std::sync::OnceLock;

use super::codes;
use super::presses::PressRoute;
use crate::control::{Control, Work, kept};
use crate::model::Presses;
use crate::packed::Digits;
use crate::reduce::Reduced;
use crate::search::{self, Best, Code};
use crate::{Answer, Limit, Solution};

/// Puzzles of at most this many boards are searched as one code of presses and holds.
pub(super) const FEW_BOARDS: f64 = (1 << 20) as f64;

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
        } else {
            Ok(search::holds::cheapest(puzzle, &gap, control).into())
        }
    }

    fn as_one_code(&self, gap: Digits, control: &Control) -> Solution {
        let (puzzle, buttons) = (&self.presses.puzzle, self.presses.puzzle.buttons());
        let word = std::iter::repeat_n(0, buttons).chain(gap.iter()).collect();
        let mut best = Best { word, cost: gap.sum() * u64::from(self.hold_cost), bound: 0 };
        if let Ok(code) = kept(&self.moves, || codes::of_moves(puzzle, control)) {
            best = code
                .lightest(best, Work::UNLIMITED, control, &|cost, bound| control.publish(Some(cost), bound));
        }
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
