//! Counts boards by par where presses cost nothing.
//!
//! Par is then what the smallest repair costs, which is the same for all boards that presses turn into each other.
//! So only those classes are visited: for flipping rows and columns of a 5x5 board, 2^16 instead of 2^25.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::counts::Census;
use crate::solver::{Plan, codes};
use unlit_core::Limit;
use unlit_core::control::{Control, Work};
use unlit_core::model::Play;

/// Beyond these no table would be built, so the puzzle is not even posed as a code.
const MOST_LOG_CLASSES: u32 = 40;
const MOST_CELLS: usize = 1 << 16;

/// The census, if presses are free and it should take at most `budget`.
pub(super) fn count(plan: &Plan, budget: Work, control: &Control) -> Result<Option<Census>, Limit> {
    let puzzle = &plan.puzzle;
    let is_free = puzzle.class.play == Play::Fewest || puzzle.costs_of_unlocked().all(|cost| cost == 0);
    let Some(hold_cost) = puzzle.hold_cost().filter(|_| is_free && puzzle.is_modular()) else {
        return Ok(None);
    };
    let reduction = plan.reduction(control)?;
    let log_classes: u32 = reduction.witness_orders().iter().map(|order| order.ilog2()).sum();
    if log_classes > MOST_LOG_CLASSES || puzzle.cells() > MOST_CELLS {
        return Ok(None);
    }
    control.begin("visiting every class of boards");
    let Some(cosets) = codes::of_repairs(puzzle, reduction, control)?.coset_costs(budget, control)? else {
        return Ok(None);
    };

    let states = puzzle.states();
    let class_size =
        BigUint::from(states).pow(puzzle.cells() as u32) / cosets.counts.values().sum::<BigUint>();
    let mut counts = BTreeMap::<u64, BigUint>::new();
    for (holds, classes) in cosets.counts {
        *counts.entry(holds * u64::from(hold_cost)).or_default() += classes * &class_size;
    }
    let mut hardest = puzzle.goal_states();
    for (cell, holds) in cosets.heaviest.nonzero() {
        hardest.add(cell, states - holds, states);
    }
    Ok(Some(Census { counts: counts.into_iter().collect(), hardest: puzzle.board(hardest) }))
}
