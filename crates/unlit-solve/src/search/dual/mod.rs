//! A bound for any wiring, from the dual of the linear programme that relaxes each equation on its own.
//!
//! A *move* is a button or a cell's hold. Each cell is a *check*: its moves must add up to its gap. The cost of each
//! move is shared among its checks, and every check then makes its own moves as it likes. A true solution is one of
//! those choices, so the sum over the checks is a bound, whatever the [`shares`] are.
//!
//! Say that two lit cells are reached by one button of cost 1, and each by a few more. If that button's cost is
//! shared equally, and the other buttons put theirs on the lit cells, each of the two pays a half at least.
//!
//! On a light scramble the checks come to agree on every move, which gives the answer along with its proof. Where
//! they settle on fractions of moves instead, [`cuts`] rule some of those out.

mod checks;
mod cuts;
mod shares;
#[cfg(test)]
mod tests;
mod tuning;

use fastrand::Rng;

pub(super) use checks::Check;
use checks::Checks;
use shares::Shares;
use tuning::{CUT_TEMPERATURE, FIRST_TEMPERATURE, LAST_TEMPERATURE, SWEEPS_PER_BOUND, SWEEPS_PER_CUTTING};

use super::instance::Instance;
use super::network::Network;
use unlit_core::Limit;
use unlit_core::control::{Control, Work};

/// The work of one sweep over the cells and these cuts.
pub(super) fn sweep_work(network: &Network, cuts: &[Check]) -> Work {
    shares::link_work(network.states).times(checks::links(network, cuts) + 1)
}

/// Tunes shares for about so many sweeps, or until the bound reaches `cutoff`. Returns the best bound that they gave.
pub(super) fn improve(
    network: &Network,
    instance: &mut Instance,
    cuts: &mut Vec<Check>,
    cutoff: u64,
    sweeps: usize,
    control: &Control,
) -> Result<u64, Limit> {
    let mut shares = Shares::new(Checks::new(network, cuts, &instance.gap, control)?, control)?;
    let (mut best, mut rng) = (0, Rng::with_seed(sweeps as u64));
    // Half of the sweeps go to the cuttings, and a quarter each to the cooling before and after them.
    let cuttings = sweeps / 2 / SWEEPS_PER_CUTTING;
    let cooling = (sweeps - cuttings * SWEEPS_PER_CUTTING) / 2;
    for stage in 0..cuttings + 2 {
        let (first, last, sweeps) = match stage {
            0 => (FIRST_TEMPERATURE, CUT_TEMPERATURE, cooling),
            _ if stage <= cuttings => (CUT_TEMPERATURE, CUT_TEMPERATURE, SWEEPS_PER_CUTTING),
            _ => (CUT_TEMPERATURE, LAST_TEMPERATURE, cooling),
        };
        if (1..=cuttings).contains(&stage) {
            let work = sweep_work(network, cuts).times(sweeps);
            let is_kept = cuts::renew(cuts, &shares, work, &mut rng, control)?;
            shares.move_to(Checks::new(network, cuts, &instance.gap, control)?, &is_kept, control)?;
        }
        for number in 1..=sweeps {
            shares.sweep(first * (last / first).powf(number as f32 / sweeps as f32), control)?;
            if (sweeps - number).is_multiple_of(SWEEPS_PER_BOUND.max(sweeps / SWEEPS_PER_BOUND)) {
                best = best.max(shares.bound(control)?);
                instance.raise(network, best);
                let presses = (0..network.buttons()).map(|button| shares.favourite(button));
                instance.offer(network, presses.collect());
                if instance.best.bound >= instance.best.cost.min(cutoff) {
                    return Ok(best);
                }
            }
        }
    }
    Ok(best)
}
