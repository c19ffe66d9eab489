//! A bound for any wiring, from the dual of the linear programme that relaxes each cell on its own.
//!
//! Each button's cost is shared among its cells: a cell pays something for each number of presses, and the shares of
//! each number add up to its price. Every cell then presses its own buttons as it likes, and holds make up the rest.
//! A true solution is one of those choices, so the sum over the cells is a bound, whatever the shares are.
//!
//! Say that two lit cells are reached by one button of cost 1, and each by a few more. If that button's cost is
//! shared equally, and the other buttons put theirs on the lit cells, each of the two pays a half at least.
//!
//! The shares are tuned a button at a time, so that all its cells come to think alike about it. They use a smoothed
//! minimum, which is sharpened as the sweeps go on, since the true one leaves the tuning stuck at corners. On a light
//! scramble the cells end up agreeing on every button, which gives the answer along with its proof.
//!
//! Tuning is in floating point. The bound is summed in whole numbers, from shares that add up exactly.

use crate::search::instance::Instance;
use crate::search::method::{Method, Search, Task, Turn};
use crate::search::network::{Link, Network};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

// All of these are estimates.

/// The part of a round that it takes, where a pattern says what the buttons do and where they are listed.
const PATTERN_SHARE: f64 = 1.0 / 8.0;
const LIST_SHARE: f64 = 1.0;
/// One link in one sweep: a fixed part, and a part for each pair of states.
const LINK_WORK: Work = Work::nanos(10.0);
const PAIR_WORK: Work = Work::nanos(2.5);
/// Fewer sweeps achieve nothing, and more add nothing.
const FEWEST_SWEEPS: usize = 16;
const MOST_SWEEPS: usize = 2048;
/// If so many sweeps leave the bound below that of another method, more will not catch up.
const FAIR_TRIAL: usize = 128;
const SWEEPS_PER_BOUND: usize = 16;
/// How far apart two costs must be for the smoothed minimum to ignore the higher, in typical moves.
const FIRST_SMOOTHING: f32 = 0.8;
const LAST_SMOOTHING: f32 = 0.01;
/// Tuning takes no move to cost more typical ones than this, which keeps its sums precise.
const DEAREST: f32 = 1000.0;

/// The bound counts in this many parts of a unit of cost.
const SCALE: i128 = 1 << 20;

pub(in crate::search) struct DualBound;

impl Method<'_> for DualBound {
    fn least_share(&self, _: &Search) -> f64 {
        1.0 / 8.0
    }

    fn advance(&mut self, search: &mut Search, work: Work) -> Result<Turn, Limit> {
        let control = search.control;
        let network = &search.listing()?.network;
        let share = work * if network.is_listed() { LIST_SHARE } else { PATTERN_SHARE };
        let sweeps = ((share / link_work(network).times(network.links() + 1)) as usize).min(MOST_SWEEPS);
        if sweeps < FEWEST_SWEEPS {
            return Ok(Turn::Waiting);
        }
        control.afford(Shares::bytes(network))?;
        control.begin("sharing each button's cost among its cells");
        let mut keeps_up = false;
        search.for_each_instance(|Task { listing, instance, cutoff }| {
            let known = instance.best.bound;
            keeps_up |= improve(&listing.network, instance, cutoff, sweeps, control)? >= known;
            Ok(())
        })?;
        Ok(Turn::again_if(sweeps < MOST_SWEEPS && (keeps_up || sweeps < FAIR_TRIAL)))
    }
}

fn link_work(network: &Network) -> Work {
    LINK_WORK + PAIR_WORK.times(usize::from(network.states).pow(2))
}

/// Tunes shares for so many sweeps, or until the bound reaches `cutoff`. Returns the best bound that they gave.
pub(super) fn improve(
    network: &Network,
    instance: &mut Instance,
    cutoff: u64,
    sweeps: usize,
    control: &Control,
) -> Result<u64, Limit> {
    let mut shares = Shares::new(network, control)?;
    let mut best = 0;
    // The sweep before the first only works out what each cell's other buttons can do.
    for number in 0..=sweeps {
        control.check()?;
        let smoothing =
            FIRST_SMOOTHING * (LAST_SMOOTHING / FIRST_SMOOTHING).powf(number as f32 / sweeps as f32);
        let sweep = Sweep { is_forward: number % 2 == 1, is_tuning: number > 0, smoothing };
        // With a constant number of states, the compiler unrolls the loops over them.
        match network.states {
            2 => shares.sweep(sweep, 2, &instance.gap, control),
            3 => shares.sweep(sweep, 3, &instance.gap, control),
            states => shares.sweep(sweep, states.into(), &instance.gap, control),
        }?;
        if number > 0 && (sweeps - number).is_multiple_of(SWEEPS_PER_BOUND) {
            best = best.max(shares.bound(&instance.gap, control)?);
            instance.raise(network, best);
            instance.offer(network, shares.presses.clone());
            if instance.best.bound >= instance.best.cost.min(cutoff) {
                break;
            }
        }
    }
    Ok(best)
}

#[derive(Clone, Copy)]
struct Sweep {
    is_forward: bool,
    is_tuning: bool,
    smoothing: f32,
}

impl Sweep {
    /// Dips below the minimum where the two are close, and so has no corner.
    #[inline(always)]
    fn smooth_min(self, a: f32, b: f32) -> f32 {
        let (closeness, least) = (self.smoothing - (a - b).abs(), if a < b { a } else { b });
        let closeness = if closeness > 0.0 { closeness } else { 0.0 };
        least - closeness * closeness * (0.25 / self.smoothing)
    }
}

/// Each list has a number for each state, in typical moves. Links are in the order of their buttons.
struct Shares<'a> {
    network: &'a Network,
    typical: f32,
    /// For each link, what its cell pays for each number of presses.
    shares: Vec<f32>,
    /// For each link, what it costs its cell to get each sum from the buttons that the sweep has yet to visit.
    ahead: Vec<f32>,
    /// For each cell, the same for the buttons that the sweep has visited. Holds come before the first button.
    behind: Vec<f32>,
    /// The count that each button's cells like best together.
    presses: Vec<u8>,
}

impl<'a> Shares<'a> {
    fn bytes(network: &Network) -> Bytes {
        let each_state =
            Bytes::of::<f32>(3 * network.links() + network.cells()) + Bytes::of::<i128>(network.cells());
        each_state.times(network.states.into())
    }

    /// Equal shares.
    fn new(network: &'a Network, control: &Control) -> Result<Self, Limit> {
        let (states, typical) = (usize::from(network.states), network.costs.typical() as f32);
        let mut shares = control.reserve(states * network.links())?;
        for button in 0..network.buttons() {
            let cells = network.cells_of[button].len();
            let share = |times| (network.price(button, times) as f32 / typical).min(DEAREST) / cells as f32;
            shares.extend((0..cells).flat_map(|_| 0..network.states).map(share));
        }
        let (ahead, behind) =
            (control.filled(0.0, shares.len())?, control.filled(0.0, states * network.cells())?);
        Ok(Self { network, typical, shares, ahead, behind, presses: vec![0; network.buttons()] })
    }

    /// Visits each button, and leaves in `ahead` what a sweep the other way needs.
    #[inline(always)]
    fn sweep(&mut self, sweep: Sweep, states: usize, gap: &[u8], control: &Control) -> Result<(), Limit> {
        let Self { network, typical, shares, ahead, behind, presses } = self;
        let in_moves = |cost: u64| (cost as f32 / *typical).min(DEAREST);
        let hold = if sweep.is_forward { in_moves(network.costs.hold) } else { 4.0 * DEAREST };
        for sums in behind.chunks_exact_mut(states) {
            (0..states).for_each(|holds| sums[holds] = hold * holds as f32);
        }
        // The smoothed least of `costs[times] + sums[sum - amount * times]`.
        let least = |costs: &[f32], amount: usize, sums: &[f32], sum: usize| {
            let (mut least, mut rest) = (costs[0] + sums[sum], sum);
            for cost in &costs[1..states] {
                rest = if rest >= amount { rest - amount } else { rest + states - amount };
                least = sweep.smooth_min(least, cost + sums[rest]);
            }
            least
        };
        let (mut opinions, mut total, mut pace) = (Vec::new(), vec![0.0; states], control.pace());
        let mut start = if sweep.is_forward { 0 } else { shares.len() };
        for step in 0..network.buttons() {
            let button = if sweep.is_forward { step } else { network.buttons() - 1 - step };
            let links = &network.cells_of[button];
            pace.spend(link_work(network).times(links.len()))?;
            let len = links.len() * states;
            let own = if sweep.is_forward { start..start + len } else { start - len..start };
            start = if sweep.is_forward { own.end } else { own.start };
            let (shares, ahead) = (&mut shares[own.clone()], &mut ahead[own]);

            if sweep.is_tuning {
                // A cell's opinion of a count is what the rest of its choice then costs, beyond what it does for 0.
                opinions.clear();
                (0..states).for_each(|times| total[times] = in_moves(network.price(button, times as u8)));
                for (&Link { to, amount }, ahead) in links.iter().zip(ahead.chunks_exact(states)) {
                    let (behind, gap) =
                        (&behind[to as usize * states..][..states], usize::from(gap[to as usize]));
                    let unpressed = least(behind, 1, ahead, gap);
                    opinions.push(0.0);
                    for (times, total) in total.iter_mut().enumerate().take(states).skip(1) {
                        let left = (gap + times * (states - usize::from(amount))) % states;
                        let opinion = least(behind, 1, ahead, left) - unpressed;
                        opinions.push(opinion);
                        *total += opinion;
                    }
                }
                presses[button] =
                    (0..states).min_by(|&a, &b| total[a].total_cmp(&total[b])).unwrap_or(0) as u8;
                // With its share, each cell then holds an equal part of the total.
                let part = (links.len() as f32).recip();
                for (shares, opinions) in shares.chunks_exact_mut(states).zip(opinions.chunks_exact(states)) {
                    (0..states).for_each(|times| shares[times] = total[times] * part - opinions[times]);
                }
            }
            for ((link, shares), stored) in
                links.iter().zip(shares.chunks_exact(states)).zip(ahead.chunks_exact_mut(states))
            {
                let behind = &mut behind[link.to as usize * states..][..states];
                stored.copy_from_slice(behind);
                let floor = least(shares, link.amount.into(), stored, 0);
                behind[0] = 0.0;
                (1..states)
                    .for_each(|sum| behind[sum] = least(shares, link.amount.into(), stored, sum) - floor);
            }
        }
        Ok(())
    }

    /// What the cells pay at least with the shares rounded. A button's last cell pays what the others leave.
    fn bound(&self, gap: &[u8], control: &Control) -> Result<u64, Limit> {
        let (network, states) = (self.network, usize::from(self.network.states));
        let by_holds = (0..states as i128).map(|holds| holds * i128::from(network.costs.hold) * SCALE);
        let mut sums = control.reserve(states * network.cells())?;
        sums.extend(by_holds.cycle().take(states * network.cells()));
        let [mut unpaid, mut paid, mut before] = [(); 3].map(|()| vec![0i128; states]);
        let (mut shares, mut pace) = (self.shares.chunks_exact(states), control.pace());
        for button in 0..network.buttons() {
            let links = &network.cells_of[button];
            pace.spend(link_work(network).times(links.len()))?;
            (0..states)
                .for_each(|times| unpaid[times] = i128::from(network.price(button, times as u8)) * SCALE);
            for ((number, link), shares) in (1..).zip(links).zip(&mut shares) {
                for times in 0..states {
                    let rounded = (shares[times] * self.typical * SCALE as f32) as i64;
                    paid[times] = if number == links.len() { unpaid[times] } else { rounded.into() };
                    unpaid[times] -= paid[times];
                }
                let sums = &mut sums[link.to as usize * states..][..states];
                before.copy_from_slice(sums);
                sums.fill(i128::MAX);
                for (times, paid) in paid.iter().enumerate() {
                    let added = times * usize::from(link.amount) % states;
                    for (sum, before) in (added..states).chain(0..added).zip(&before) {
                        sums[sum] = sums[sum].min(before + paid);
                    }
                }
            }
        }
        let sum: i128 = sums.chunks_exact(states).zip(gap).map(|(sums, &gap)| sums[usize::from(gap)]).sum();
        Ok((sum.max(0) as u128).div_ceil(SCALE as u128) as u64)
    }
}
