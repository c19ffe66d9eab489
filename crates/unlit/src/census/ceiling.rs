//! Pars that no board exceeds.

use super::QuietList;
use crate::control::Control;
use crate::solver::Plan;
use crate::{Limit, Order};

/// The least such par that is quick to prove. None is known under an order rule.
pub(crate) fn ceiling(
    plan: &Plan,
    quiet: Option<&QuietList>,
    control: &Control,
) -> Result<Option<u64>, Limit> {
    match quiet {
        _ if plan.puzzle.rules.order != Order::Any => Ok(None),
        Some(quiet) if quiet.states == 2 => by_halving(quiet, control).map(Some),
        _ => by_mean(plan, control).map(Some),
    }
}

/// Take quiet patterns one by one, each claiming the buttons that it presses and no earlier one does. Going
/// back from the last, adding a pattern or not leaves at most half of its claim pressed, and spoils no later
/// claim. Half of an odd claim rounds down, so we look for small odd ones.
fn by_halving(quiet: &QuietList, control: &Control) -> Result<u64, Limit> {
    let mut open: Vec<_> = (0..quiet.costs.len()).collect();
    let mut claims = vec![0; quiet.len];
    let count = |claims: &mut [i32], button: usize, sign: i32| {
        let price = sign * quiet.costs[button] as i32;
        claims
            .iter_mut()
            .zip(quiet.column(button))
            .for_each(|(claim, &times)| *claim += price * i32::from(times));
    };
    open.iter().for_each(|&button| count(&mut claims, button, 1));
    let mut par = quiet.costs.iter().map(|&cost| u64::from(cost)).sum::<u64>();
    let rank = |&(_, claim): &(usize, i32)| (claim % 2 == 0, claim);
    while let Some((pattern, claim)) =
        claims.iter().copied().enumerate().filter(|&(_, c)| c > 0).min_by_key(rank)
    {
        control.check()?;
        par -= (claim as u64).div_ceil(2);
        let claimed = open.extract_if(.., |&mut button| quiet.column(button)[pattern] == 1);
        claimed.for_each(|button| count(&mut claims, button, -1));
    }
    Ok(par * u64::from(quiet.unit))
}

/// A board's cheapest solution costs no more than the mean of its solutions. Over those, each button's
/// count runs evenly through a coset of the multiples of some `step`, at worst the one that ends at the
/// highest count. Holds only help, and one cell's worth of them mends each prime factor of the witnesses.
fn by_mean(plan: &Plan, control: &Control) -> Result<u64, Limit> {
    let (puzzle, states) = (&plan.puzzle, plan.puzzle.states());
    let reduction = plan.reduction(control)?;
    control.afford((reduction.quiet_orders().len() as u64 + 1) * puzzle.buttons() as u64)?;
    let mut steps = vec![states; puzzle.buttons()];
    for pattern in reduction.quiet_patterns(control)? {
        control.check()?;
        pattern.nonzero().for_each(|(button, times)| steps[button] = num_integer::gcd(steps[button], times));
    }
    let most = u64::from(states) - 1;
    let twice_mean = |(button, step)| u64::from(puzzle.press_cost(button)) * (most + u64::from(step) - 1);
    let presses = steps.into_iter().enumerate().map(twice_mean).sum::<u64>() / 2;
    Ok(puzzle.rules.hold_cost.map_or(presses, |cost| {
        let factors: u64 = reduction.witness_orders().into_iter().map(prime_factors).sum();
        let cell = most * u64::from(cost);
        (presses + factors * cell).min(puzzle.cells() as u64 * cell)
    }))
}

/// The exponent of a prime power.
fn prime_factors(power: u8) -> u64 {
    (2..=power).find(|&prime| power.is_multiple_of(prime)).map_or(0, |prime| power.ilog(prime).into())
}
