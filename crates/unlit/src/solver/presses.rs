//! The route of a board with presses alone, in any order: one solution by algebra, and then the cheapest.

use super::{Plan, codes};
use crate::control::{Control, kept};
use crate::model::Presses;
use crate::packed::Digits;
use crate::reduce::Reduced;
use crate::search::Best;
use crate::{Answer, Goal, Limit, Obstacle, Solution};

pub(super) fn solve(plan: &Plan, gap: Digits, control: &Control) -> Result<Answer, Limit> {
    let bound = counting_bound(plan, &gap, control)?;
    Ok(match plan.reduction(control)?.solve(gap, control)? {
        Reduced::Solvable(presses) => {
            let report = |cost, bound| control.publish(Some(cost), bound);
            let Best { word, cost, bound } = cheapest(plan, presses, bound, f64::INFINITY, control, &report)?;
            let (presses, holds) = (Presses::Counts(word), Digits::default());
            Solution { cost, lower_bound: bound, presses, holds }.into()
        }
        Reduced::Unsolvable { witness, repair } => {
            Answer::Unsolvable(obstacle(plan, witness, repair, control))
        }
    })
}

/// Searches from one solution, with order set aside. See [`lightest`](crate::search::Code::lightest).
pub(super) fn cheapest(
    plan: &Plan,
    presses: Digits,
    bound: u64,
    patience: f64,
    control: &Control,
    report: &dyn Fn(u64, u64),
) -> Result<Best, Limit> {
    let (reduction, cost) = (plan.reduction(control)?, plan.puzzle.cost_of(&presses));
    let bound = if reduction.quiet_orders().is_empty() { cost } else { bound };
    let start = Best { word: presses, cost, bound };
    if start.is_proven() || control.limits.any {
        return Ok(start);
    }
    report(cost, bound);
    Ok(match kept(&plan.solutions, || codes::of_presses(&plan.puzzle, reduction, control)) {
        Ok(code) => code.lightest(start, patience, control, report),
        Err(_) => start,
    })
}

/// Makes a repair as small as it can be made in a moment.
pub(super) fn obstacle(plan: &Plan, witness: Digits, repair: Digits, control: &Control) -> Obstacle {
    let mut best = Best { cost: repair.sum(), bound: 1, word: repair };
    if !best.is_proven()
        && !control.limits.any_repair
        && let Ok(code) =
            kept(&plan.repairs, || codes::of_repairs(&plan.puzzle, plan.reduction(control)?, control))
    {
        best = code.lightest(best, control.patience(), control, &|_, _| {});
    }
    Obstacle { witness: Some(witness), repair_optimal: best.is_proven(), repair: best.word }
}

/// Every wrong cell needs a press that reaches it. A lone solution needs no bound, and saves the count.
fn counting_bound(plan: &Plan, gap: &Digits, control: &Control) -> Result<u64, Limit> {
    let puzzle = &plan.puzzle;
    if puzzle.rules.goal == Goal::Same || plan.reduction(control)?.quiet_orders().is_empty() {
        return Ok(0);
    }
    let presses = gap.to_bits().count_ones().div_ceil(puzzle.most_effects().max(1) as u64);
    Ok(presses * u64::from(puzzle.least_press_cost()))
}
