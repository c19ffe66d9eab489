//! The route of a board under an order rule.

use super::{Plan, codes, presses};
use crate::control::Control;
use crate::packed::Digits;
use crate::reduce::Reduced;
use crate::search::{Code, Solutions, cheapest_order};
use crate::{Board, Limit, Obstacle, Outcome, Solution};

/// How many of the cheapest free solutions guide the search, and how much work may go into listing them.
const LISTED: usize = 256;
const MAX_LISTING: f64 = 2e9;
/// Every step of the search reads all that is listed, so large boards list fewer.
const MAX_LISTED_CELLS: usize = 1 << 20;

/// How many repairs are tried, and the memory for trying each.
const REPAIR_TRIALS: usize = 2000;
const TRIAL_MEMORY: u64 = 8 << 20;

enum Attempt {
    Solved(Solution),
    /// Algebra finds no solution.
    Blocked {
        witness: Digits,
        repair: Digits,
    },
    /// No free solution can be played.
    Unplayable,
}

pub(super) fn solve(plan: &Plan, board: &Board, control: &Control) -> Result<Outcome, Limit> {
    let free = match attempt(plan, board, control)? {
        Attempt::Solved(solution) => return Ok(solution.into()),
        Attempt::Blocked { witness, repair } => Some(presses::obstacle(plan, witness, repair, control)),
        Attempt::Unplayable => None,
    };
    Ok(Outcome::Unsolvable(playable_repair(plan, board, free, control)))
}

fn attempt(plan: &Plan, board: &Board, control: &Control) -> Result<Attempt, Limit> {
    let (puzzle, reduction) = (&plan.puzzle, plan.reduction(control)?);
    let presses = match reduction.solve(puzzle.gap(board.clone()), control)? {
        Reduced::Solvable(presses) => presses,
        Reduced::Unsolvable { witness, repair } => return Ok(Attempt::Blocked { witness, repair }),
    };
    let count: f64 = reduction.quiet_orders().into_iter().map(f64::from).product();
    let solutions = if count * puzzle.cells() as f64 <= MAX_LISTING {
        let most = LISTED.min(MAX_LISTED_CELLS.div_ceil(puzzle.cells()));
        let quiet = reduction.quiet_patterns(control)?;
        let mut listed = Code::list(codes::presses(puzzle), quiet, presses, most + 1, control)?;
        let others = listed.drain(most.min(listed.len())..).next().map(|next| puzzle.cost_of(&next));
        Solutions { listed, others }
    } else {
        let best = presses::cheapest(plan, presses, 0, control.patience(), control, &|_, _| {})?;
        Solutions { listed: vec![best.word], others: Some(best.bound) }
    };
    Ok(cheapest_order(puzzle, board, &solutions, control)?.map_or(Attempt::Unplayable, Attempt::Solved))
}

/// Tries the repair that ignores order, then all holds from the fewest up. Holding every cell to its goal
/// always works, and is the last resort.
fn playable_repair(plan: &Plan, board: &Board, free: Option<Obstacle>, control: &Control) -> Obstacle {
    let (cells, states) = (plan.puzzle.cells(), plan.puzzle.states());
    let trial = control
        .within(control.limits.with_any_solution().with_memory(TRIAL_MEMORY.min(control.limits.memory)));
    let is_playable = |holds: &Digits| {
        let mut mended = board.clone();
        holds.nonzero().for_each(|(cell, times)| mended.digits_mut().add(cell, times, states));
        attempt(plan, &mended, &trial).map(|attempt| matches!(attempt, Attempt::Solved(_)))
    };
    // No repair has fewer holds than this.
    let mut bound = free.as_ref().filter(|free| free.repair_optimal).map_or(1, |free| free.repair.sum());
    let (witness, free) = free.map_or((None, None), |free| (free.witness, Some(free.repair)));
    let playable = free.filter(|repair| is_playable(repair) == Ok(true));
    let mut repair = playable.unwrap_or_else(|| plan.puzzle.gap(board.clone()));

    let mut holds = vec![0; bound as usize];
    let mut undecided = 0;
    for _ in 0..if control.limits.any_repair { 0 } else { REPAIR_TRIALS } {
        if holds.len() as u64 >= repair.sum() || undecided > 8 || control.check().is_err() {
            break;
        }
        let mut candidate = Digits::zeros(cells);
        holds.iter().for_each(|&cell| candidate.add(cell, 1, states));
        match is_playable(&candidate) {
            Ok(true) => repair = candidate,
            Ok(false) => {}
            Err(_) => undecided += 1,
        }
        next_multiset(&mut holds, cells);
        if undecided == 0 {
            bound = (holds.len() as u64).min(repair.sum());
        }
    }
    Obstacle { witness, repair_optimal: repair.sum() == bound, repair }
}

/// Steps through the ascending lists of numbers below `limit`, shorter lists first.
fn next_multiset(list: &mut Vec<usize>, limit: usize) {
    match list.iter().rposition(|&number| number + 1 < limit) {
        Some(at) => {
            let number = list[at] + 1;
            list[at..].fill(number);
        }
        None => *list = vec![0; list.len() + 1],
    }
}
