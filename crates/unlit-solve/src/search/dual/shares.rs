//! What each check pays for each number of each of its moves.
//!
//! The shares are tuned a move at a time, so that all its checks come to think alike about it. They use a smoothed
//! minimum, which is sharpened as the temperature falls, since the true one leaves the tuning stuck at corners.
//!
//! Tuning is in floating point. The bound is summed in whole numbers, from shares that add up exactly.

use super::checks::Checks;
use super::tuning::{DEAREST, LINK_WORK, PAIR_WORK};
use crate::search::links::Link;
use crate::search::network::Network;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

/// The bound counts in this many parts of a unit of cost.
const SCALE: i128 = 1 << 20;

pub(super) fn link_work(states: u8) -> Work {
    LINK_WORK + PAIR_WORK.times(usize::from(states).pow(2))
}

/// The memory of checks with so many links, and of their shares.
pub(super) fn bytes(network: &Network, links: usize) -> Bytes {
    let each_state = Bytes::of::<f32>(3 * links + network.buttons()) + Bytes::of::<i128>(2 * network.cells());
    each_state.times(network.states.into()) + Bytes::of::<Link>(4 * links)
}

/// Each list has a number for each state, in typical moves. Links are in the order of their moves.
pub(super) struct Shares<'a> {
    pub checks: Checks<'a>,
    typical: f32,
    /// For each link, what its check pays for each number of the move.
    shares: Vec<f32>,
    /// For each link, what it costs its check to get each sum from the moves that the sweep has yet to visit.
    ahead: Vec<f32>,
    /// For each move, what each number of it costs any one of its checks, with the best choice of the others.
    beliefs: Vec<f32>,
    /// Whether the last sweep went forwards, if `ahead` is up to date.
    was_forward: Option<bool>,
}

impl<'a> Shares<'a> {
    pub fn new(checks: Checks<'a>, control: &Control) -> Result<Self, Limit> {
        let states = usize::from(checks.network.states);
        Ok(Self {
            typical: checks.network.costs.typical() as f32,
            shares: control.filled(0.0, states * checks.checks_of.total())?,
            ahead: Vec::new(),
            beliefs: control.filled(0.0, states * checks.moves())?,
            was_forward: None,
            checks,
        })
    }

    /// Changes to other checks: those that are kept, with their shares, and then new ones.
    pub fn move_to(&mut self, checks: Checks<'a>, is_kept: &[bool], control: &Control) -> Result<(), Limit> {
        let states = usize::from(checks.network.states);
        let mut shares = control.reserve(states * checks.checks_of.total())?;
        let mut old_shares = self.shares.chunks_exact(states);
        for number in 0..checks.moves() {
            let old = self.checks.checks_of.ends(number).zip(&mut old_shares);
            shares.extend(old.filter(|&(check, _)| is_kept[check]).flat_map(|(_, shares)| shares));
            shares.resize(states * checks.checks_of.span(number).end, 0.0);
        }
        (self.checks, self.shares, self.was_forward) = (checks, shares, None);
        Ok(())
    }

    pub fn beliefs(&self, number: usize) -> &[f32] {
        let states = usize::from(self.checks.network.states);
        &self.beliefs[number * states..][..states]
    }

    /// How often the checks of a move like best to make it.
    pub fn favourite(&self, number: usize) -> u8 {
        let beliefs = (0..=u8::MAX).zip(self.beliefs(number));
        beliefs.min_by(|a, b| a.1.total_cmp(b.1)).map_or(0, |(times, _)| times)
    }

    /// Tunes the shares of every move once.
    pub fn sweep(&mut self, temperature: f32, control: &Control) -> Result<(), Limit> {
        control.check()?;
        // The first sweep only works out what each check's other moves can do.
        let is_tuning = self.was_forward.is_some();
        if !is_tuning {
            self.ahead = control.filled(0.0, self.shares.len())?;
        }
        let sweep = Sweep { is_forward: self.was_forward != Some(true), is_tuning, temperature };
        self.was_forward = Some(sweep.is_forward);
        // With a constant number of states, the compiler unrolls the loops over them.
        match self.checks.network.states {
            2 => self.run(sweep, 2, control),
            3 => self.run(sweep, 3, control),
            states => self.run(sweep, states.into(), control),
        }
    }

    /// Visits each move, and leaves in `ahead` what a sweep the other way needs.
    #[inline(always)]
    fn run(&mut self, sweep: Sweep, states: usize, control: &Control) -> Result<(), Limit> {
        let Self { checks, typical, shares, ahead, beliefs, .. } = self;
        // For each check, what it costs to get each sum from the moves that the sweep has visited.
        let mut behind = control.filled(4.0 * DEAREST, states * checks.gaps.len())?;
        behind.iter_mut().step_by(states).for_each(|nothing| *nothing = 0.0);
        // The smoothed least of `costs[times] + sums[sum - amount * times]`.
        let least = |costs: &[f32], amount: usize, sums: &[f32], sum: usize| {
            let (mut least, mut rest) = (costs[0] + sums[sum], sum);
            for cost in &costs[1..states] {
                rest = if rest >= amount { rest - amount } else { rest + states - amount };
                least = sweep.smooth_min(least, cost + sums[rest]);
            }
            least
        };
        let mut pace = control.pace();
        for step in 0..checks.moves() {
            let number = if sweep.is_forward { step } else { checks.moves() - 1 - step };
            let (links, span) = (&checks.checks_of[number], checks.checks_of.span(number));
            pace.spend(link_work(states as u8).times(links.len()))?;
            let own = states * span.start..states * span.end;
            let (shares, ahead) = (&mut shares[own.clone()], &mut ahead[own]);

            if sweep.is_tuning {
                let beliefs = &mut beliefs[number * states..][..states];
                for (times, belief) in beliefs.iter_mut().enumerate().skip(1) {
                    // A check's opinion of a number is what the rest of its choice then costs, beyond what it does for 0.
                    let mut total = (checks.price(number, times as u8) as f32 / *typical).min(DEAREST);
                    let each_link = shares.chunks_exact_mut(states).zip(ahead.chunks_exact(states));
                    for (&Link { to, amount }, (shares, ahead)) in links.iter().zip(each_link) {
                        let behind = &behind[to as usize * states..][..states];
                        let gap = usize::from(checks.gaps[to as usize]);
                        let left = (gap + times * (states - usize::from(amount))) % states;
                        let opinion = least(behind, 1, ahead, left) - least(behind, 1, ahead, gap);
                        shares[times] = -opinion;
                        total += opinion;
                    }
                    // With its share, each check then holds an equal part of the total.
                    *belief = total / links.len().max(1) as f32;
                    shares.chunks_exact_mut(states).for_each(|shares| shares[times] += *belief);
                }
            }
            let each_link = shares.chunks_exact(states).zip(ahead.chunks_exact_mut(states));
            for (link, (shares, stored)) in links.iter().zip(each_link) {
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

    /// What the checks pay at least with the shares rounded. A move's last check pays what the others leave.
    pub fn bound(&self, control: &Control) -> Result<u64, Limit> {
        let (checks, states) = (&self.checks, usize::from(self.checks.network.states));
        // Shares fit 64 bits, so no sum of them comes near this.
        let mut sums = control.filled(i128::MAX / 2, states * checks.gaps.len())?;
        sums.iter_mut().step_by(states).for_each(|nothing| *nothing = 0);
        let [mut unpaid, mut paid, mut before] = [(); 3].map(|()| vec![0i128; states]);
        let (mut shares, mut pace) = (self.shares.chunks_exact(states), control.pace());
        for number in 0..checks.moves() {
            let links = &checks.checks_of[number];
            pace.spend(link_work(states as u8).times(links.len()))?;
            (0..states)
                .for_each(|times| unpaid[times] = i128::from(checks.price(number, times as u8)) * SCALE);
            for ((place, link), shares) in (1..).zip(links).zip(&mut shares) {
                for times in 0..states {
                    let rounded = (shares[times] * self.typical * SCALE as f32) as i64;
                    paid[times] = if place == links.len() { unpaid[times] } else { rounded.into() };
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
        let of_checks =
            sums.chunks_exact(states).zip(&checks.gaps).map(|(sums, &gap)| sums[usize::from(gap)]);
        Ok((of_checks.sum::<i128>().max(0) as u128).div_ceil(SCALE as u128) as u64)
    }
}

#[derive(Clone, Copy)]
struct Sweep {
    is_forward: bool,
    is_tuning: bool,
    temperature: f32,
}

impl Sweep {
    /// Within a fiftieth of the temperature `t` of `-t * ln(exp(-a / t) + exp(-b / t))`, and far quicker. A cruder
    /// curve depends on the order of a long check's moves, and the tuning then never settles.
    #[inline(always)]
    fn smooth_min(self, a: f32, b: f32) -> f32 {
        let reach = 8.0 * std::f32::consts::LN_2 * self.temperature;
        let (closeness, least) = (1.0 - (a - b).abs() * reach.recip(), if a < b { a } else { b });
        let square = if closeness > 0.0 { closeness * closeness } else { 0.0 };
        least - square * square * (reach / 8.0)
    }
}
