//! Pars that no board exceeds.

use std::collections::BTreeMap;

use crate::solver::Plan;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::{Class, Play, Pricing, Puzzle};
use unlit_core::packed::Digits;

/// How many sequences of the groups to try, as some leave more of them odd. A judgement.
const SEQUENCES: usize = 8;
/// An estimate.
const MAP_UPDATE: Work = Work::nanos(100.0);

/// The least such par that is quick to prove. None is known under an order rule.
pub(crate) fn ceiling(plan: &Plan, control: &Control) -> Result<Option<u64>, Limit> {
    let puzzle = &plan.puzzle;
    // Reverses only help, so a ceiling for presses holds with them too.
    let Class {
        play: Play::Presses | Play::Holds(_) | Play::Fewest,
        pricing: Pricing::OneWay | Pricing::TwoWay,
        reach: _,
        locks: _,
        target: _,
    } = puzzle.class
    else {
        return Ok(None);
    };
    let reduction = plan.reduction(control)?;
    control.secure(Bytes::of::<u8>(puzzle.buttons()).times(reduction.quiet_orders().len() + 1))?;
    let patterns = reduction.quiet_patterns(control)?;
    let presses = match (puzzle.states(), patterns.len()) {
        (2, ..=64) => by_halving(puzzle, &patterns, control)?,
        _ => by_mean(puzzle, &patterns, control)?,
    };
    // Holds only help, and one cell's worth of them mends each prime factor of the witnesses' orders.
    Ok(Some(puzzle.hold_cost().map_or(presses, |cost| {
        let factors: u64 = reduction.witness_orders().into_iter().map(prime_factors).sum();
        let cell = u64::from(puzzle.states() - 1) * u64::from(cost);
        (presses + factors * cell).min(puzzle.cells() as u64 * cell)
    })))
}

/// Take a group of buttons that every quiet pattern treats alike. Adding a pattern that presses them, or not,
/// leaves at most half of their cost. Go on with the patterns that leave them alone, under which more
/// buttons look alike. Half of an odd cost rounds down, so odd groups go first.
fn by_halving(puzzle: &Puzzle, patterns: &[Digits], control: &Control) -> Result<u64, Limit> {
    let costs = puzzle.costs_of_unlocked();
    let unit = costs.clone().fold(0, num_integer::gcd).max(1);
    // The cost of each group, by the patterns that press it.
    let (mut groups, mut pace) = (BTreeMap::<u64, u64>::new(), control.pace());
    for (button, cost) in costs.enumerate() {
        pace.spend(MAP_UPDATE)?;
        let column = patterns.iter().fold(0, |column, pattern| column << 1 | u64::from(pattern.get(button)));
        *groups.entry(column).or_default() += u64::from(cost / unit);
    }
    let fixed = groups.remove(&0).unwrap_or(0);
    let (mut least, mut rng) = (u64::MAX, fastrand::Rng::with_seed(0));
    for _ in 0..SEQUENCES {
        let (mut groups, mut par) = (groups.clone(), fixed);
        while let Some((&taken, &cost)) = groups.iter().min_by_key(|&(_, cost)| (cost % 2 == 0, rng.u32(..)))
        {
            par += cost / 2;
            groups.remove(&taken);
            for (column, cost) in std::mem::take(&mut groups) {
                pace.spend(MAP_UPDATE)?;
                *groups.entry(column.min(column ^ taken)).or_default() += cost;
            }
        }
        least = least.min(par);
    }
    Ok(least * u64::from(unit))
}

/// A board's cheapest solution costs no more than the mean of its solutions. Over those, each button's count
/// runs evenly through a coset of the multiples of some step, at worst the one with the highest count.
/// A button that goes both ways never needs more than half a turn.
fn by_mean(puzzle: &Puzzle, patterns: &[Digits], control: &Control) -> Result<u64, Limit> {
    let mut steps = vec![puzzle.states(); puzzle.buttons()];
    for pattern in patterns {
        control.check()?;
        pattern.nonzero().for_each(|(button, times)| steps[button] = num_integer::gcd(steps[button], times));
    }
    let most = u64::from(puzzle.states() - 1);
    let twice_mean = |(cost, step): (u32, u8)| {
        let twice_moves = most + u64::from(step) - 1;
        u64::from(cost)
            * if puzzle.class.pricing == Pricing::TwoWay {
                twice_moves.min(2 * most.div_ceil(2))
            } else {
                twice_moves
            }
    };
    Ok(puzzle.costs_of_unlocked().zip(steps).map(twice_mean).sum::<u64>() / 2)
}

/// The exponent of a prime power.
fn prime_factors(power: u8) -> u64 {
    (2..=power).find(|&prime| power.is_multiple_of(prime)).map_or(0, |prime| power.ilog(prime).into())
}
