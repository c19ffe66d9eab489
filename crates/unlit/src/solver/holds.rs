//! The route of a board where cells may be held.

use super::{Plan, codes, presses};
use crate::control::{Control, kept};
use crate::model::Presses;
use crate::packed::Digits;
use crate::reduce::Reduced;
use crate::search::{self, Best};
use crate::{Answer, Limit, Solution};

/// Puzzles of at most this many boards are searched as one code of presses and holds.
const FEW_BOARDS: f64 = (1 << 20) as f64;

pub(super) fn solve(plan: &Plan, gap: Digits, hold_cost: u32, control: &Control) -> Result<Answer, Limit> {
    let puzzle = &plan.puzzle;
    if f64::from(puzzle.states()).powf(puzzle.cells() as f64) <= FEW_BOARDS {
        Ok(as_one_code(plan, gap, hold_cost, control).into())
    } else if needs_no_hold(plan, &gap, hold_cost, control) {
        presses::solve(plan, gap, control)
    } else {
        Ok(search::holds::cheapest(puzzle, &gap, control).into())
    }
}

fn as_one_code(plan: &Plan, gap: Digits, hold_cost: u32, control: &Control) -> Solution {
    let (puzzle, buttons) = (&plan.puzzle, plan.puzzle.buttons());
    let word = std::iter::repeat_n(0, buttons).chain(gap.iter()).collect();
    let mut best = Best { word, cost: gap.sum() * u64::from(hold_cost), bound: 0 };
    if let Ok(code) = kept(&plan.solutions, || codes::of_moves(puzzle, control)) {
        best = code.lightest(best, f64::INFINITY, control, &|cost, bound| control.publish(Some(cost), bound));
    }
    let (presses, holds) =
        (best.word.iter().take(buttons).collect(), best.word.iter().skip(buttons).collect());
    Solution { cost: best.cost, lower_bound: best.bound, presses: Presses::Counts(presses), holds }
}

/// Whether presses alone solve the board for no more than one hold costs. Only dear holds are worth asking about.
fn needs_no_hold(plan: &Plan, gap: &Digits, hold_cost: u32, control: &Control) -> bool {
    let solve = || plan.reduction(control)?.solve(gap.clone(), control);
    hold_cost as usize >= plan.puzzle.buttons()
        && matches!(solve(), Ok(Reduced::Solvable(presses)) if plan.puzzle.cost_of(&presses) <= hold_cost.into())
}
