//! Boards with exactly one cheapest solution.

use super::refusal::Pars;
use super::{Error, Request};
use crate::solver::{Plan, ties};
use unlit_core::control::Control;
use unlit_core::model::{Class, Play, Pricing};
use unlit_core::packed::Values;
use unlit_core::{Answer, Board, Limit, Limits};

/// With more quiet patterns than this, no ceiling is worked out.
const MOST_PATTERNS: usize = 32;

/// The request without the pars that are too high for one cheapest solution, if it asks for that.
pub(super) fn within_reach(plan: &Plan, request: &Request, control: &Control) -> Result<Request, Error> {
    if !request.one_solution {
        return Ok(request.clone());
    }
    ties::admit(&plan.puzzle)?;
    let Some(pars) = &request.par else { return Ok(request.clone()) };
    match ceiling(plan, control)? {
        Some(most) if most < *pars.start() => Err(Error::Impossible {
            reason: format!("no board with one cheapest solution has {}: none is above {most}", Pars(pars)),
        }),
        Some(most) => Ok(request.clone().with_par(*pars.start()..=most.min(*pars.end()))),
        None => Ok(request.clone()),
    }
}

/// Whether no other solution of a solvable board is as cheap as its cheapest. A limit is an error, so that the
/// clock never decides which boards come out.
pub(super) fn has_one_solution(plan: &Plan, board: &Values, limits: &Limits) -> Result<bool, Error> {
    let answer = plan.solve(
        Board::from_values(plan.puzzle.shape.clone(), board.clone())?,
        &Control::new(&limits.with_ties(0)),
    )?;
    if let Answer::Unknown(limit) = answer {
        return Err(limit.into());
    }
    let ties = answer.solution().and_then(|best| best.ties()).expect("the board was made to be solvable");
    match (ties.count().to_u64(), ties.limit()) {
        (Some(1), Some(limit)) => Err(limit.into()),
        (count, _) => Ok(count == Some(1)),
    }
}

/// A par that no board with one cheapest solution exceeds, where the rules give one away.
///
/// With two states, a button that some quiet pattern presses is pressed in half of a board's solutions, which
/// bounds their mean cost. One solution can only be cheaper than all the others by lying well below that mean.
/// On 5x5 the four solutions cost at most 60 together and differ by even amounts, so par is at most 13.
fn ceiling(plan: &Plan, control: &Control) -> Result<Option<u64>, Limit> {
    let puzzle = &plan.puzzle;
    let Class { play: Play::Presses, pricing: Pricing::OneWay, reach: _, locks: _, target: _ } = puzzle.class
    else {
        return Ok(None);
    };
    let reduction = plan.reduction(control)?;
    if puzzle.states() != 2 || !(1..=MOST_PATTERNS).contains(&reduction.quiet_orders().len()) {
        return Ok(None);
    }
    let patterns = reduction.quiet_patterns(control)?;
    let unit = puzzle.costs_of_unlocked().fold(0, num_integer::gcd).max(1);
    let are_even =
        patterns.iter().all(|pattern| (puzzle.cost_of(pattern) / u64::from(unit)).is_multiple_of(2));
    let least_difference = u128::from(unit) * if are_even { 2 } else { 1 };
    let solutions = 1u128 << patterns.len();
    let in_all_solutions = |(button, cost): (usize, u32)| {
        let varies = patterns.iter().any(|pattern| pattern.get(button) != 0);
        u128::from(cost) * if varies { solutions / 2 } else { solutions }
    };
    let total: u128 = puzzle.costs_of_unlocked().enumerate().map(in_all_solutions).sum();
    Ok(Some((total.saturating_sub(least_difference * (solutions - 1)) / solutions) as u64))
}
