//! How many boards have each par.
//!
//! With few quiet patterns, [`groups`] counts by how many buttons of each kind are pressed. With few boards,
//! [`boards`] visits them all, which also suits holds and order rules.

mod boards;
mod groups;
mod quiet;
mod tally;
#[cfg(test)]
mod tests;

use std::time::Duration;

use num_bigint::BigUint;
pub(crate) use quiet::QuietList;

use crate::control::Control;
use crate::solver::Plan;
use crate::{Board, Limit};

/// The solvable boards of a puzzle, by par.
pub(crate) struct Census {
    /// Each par that some board has, ascending, with the number of those boards.
    pub counts: Vec<(u64, BigUint)>,
    /// A board with the last of those pars.
    pub hardest: Board,
}

impl Census {
    /// Counts every board, unless that is estimated to take longer than `budget`. The estimate depends on
    /// the rules alone.
    pub fn take(
        plan: &Plan,
        quiet: Option<&QuietList>,
        budget: Duration,
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
        let nanoseconds = budget.as_nanos() as f64;
        match quiet.map(|quiet| groups::count(&plan.puzzle, quiet, nanoseconds, control)).transpose()? {
            Some(Some(census)) => Ok(Some(census)),
            _ => boards::count(&plan.puzzle, nanoseconds, control),
        }
    }

    pub fn worst_case(&self) -> u64 {
        self.counts.last().map_or(0, |&(par, _)| par)
    }
}

/// A par that no board exceeds. None is known under an order rule.
///
/// A board's cheapest solution costs no more than the mean of its solutions. Over those, each button's
/// count runs evenly through a coset of the multiples of some `step`, at worst the one that ends at the
/// highest count. Holds only help, and one cell's worth of them mends each prime factor of the witnesses.
pub(crate) fn ceiling(plan: &Plan, control: &Control) -> Result<Option<u64>, Limit> {
    let (puzzle, states) = (&plan.puzzle, plan.puzzle.states());
    if puzzle.rules.order != crate::Order::Any {
        return Ok(None);
    }
    let reduction = plan.reduction(control)?;
    let mut steps = vec![states; puzzle.buttons()];
    for pattern in reduction.quiet_patterns(control)? {
        control.check()?;
        pattern.nonzero().for_each(|(button, times)| steps[button] = num_integer::gcd(steps[button], times));
    }
    let most = u64::from(states) - 1;
    let twice_mean = |(button, step)| u64::from(puzzle.press_cost(button)) * (most + u64::from(step) - 1);
    let presses = steps.into_iter().enumerate().map(twice_mean).sum::<u64>() / 2;
    Ok(Some(puzzle.rules.hold_cost.map_or(presses, |cost| {
        let factors: u64 = reduction.witness_orders().into_iter().map(prime_factors).sum();
        let cell = most * u64::from(cost);
        (presses + factors * cell).min(puzzle.cells() as u64 * cell)
    })))
}

/// The exponent of a prime power.
fn prime_factors(power: u8) -> u64 {
    (2..=power).find(|&prime| power.is_multiple_of(prime)).map_or(0, |prime| power.ilog(prime).into())
}
