//! Tabu search for presses whose cheapest equivalent has a given cost.
//!
//! The state is one solution of a board, and the cost of each of its other solutions. A step changes one
//! press so as to shrink the squared shortfalls of the solutions that are too cheap. That slope leads to the
//! rarest boards, where par alone would be flat. No choice depends on the order of the quiet patterns.

use fearless_simd::dispatch;

use super::Dice;
use crate::census::QuietList;
use unlit_core::Limit;
use unlit_core::control::Control;
use unlit_core::model::Pricing;
use unlit_core::packed::Digits;

/// The most buttons that a step tries.
const WINDOW: usize = 128;

pub(crate) struct Climb<'a> {
    quiet: &'a QuietList,
    control: &'a Control<'a>,
    presses: Vec<u8>,
    /// The cost of the presses plus each quiet pattern, in units, and the least of those.
    costs: Vec<i32>,
    least: i32,
    /// The buttons in the order of trial, each with the step from which it may change again.
    trials: Vec<(usize, u64)>,
    steps: u64,
    /// The most that a step can change a cost.
    reach: i32,
    /// The patterns that a step could leave at or below the target, with how far below it they are.
    close: Vec<(usize, i32)>,
}

impl<'a> Climb<'a> {
    /// Starts from random presses that cost `par`, or a little less.
    pub fn new(
        quiet: &'a QuietList,
        par: u64,
        dice: &mut Dice,
        control: &'a Control<'a>,
    ) -> Result<Self, Limit> {
        let presses = random_presses(quiet, par, dice, control)?;
        let mut costs = vec![0; quiet.len];
        dispatch!(control.simd(), _ => {
            for (button, &times) in presses.iter().enumerate() {
                add_button(&mut costs, quiet, button, times, 1);
            }
        });
        let least = costs.iter().copied().fold(i32::MAX, i32::min);
        let reach = quiet.costs.iter().max().map_or(0, |&cost| cost as i32 * i32::from(quiet.states - 1));
        Ok(Self {
            quiet,
            control,
            presses,
            costs,
            least,
            trials: Vec::new(),
            steps: 0,
            reach,
            close: Vec::new(),
        })
    }

    pub fn par(&self) -> u64 {
        self.least as u64 * u64::from(self.quiet.unit)
    }

    pub fn presses(&self) -> Digits {
        self.presses.iter().copied().collect()
    }

    /// Takes a step towards `par`, and returns about how many nanoseconds that takes.
    pub fn step(&mut self, par: u64, dice: &mut Dice) -> Result<u64, Limit> {
        let Self { quiet, control, presses, costs, trials, close, .. } = self;
        if trials.is_empty() {
            trials.extend((0..presses.len()).map(|button| (button, 0)));
            dice.shuffle(trials, control)?;
        }
        let target = (par / u64::from(quiet.unit)).min(1 << 30) as i32;
        close.clear();
        let shortfalls = costs.iter().map(|cost| target - cost).enumerate();
        close.extend(shortfalls.filter(|&(_, shortfall)| shortfall >= -self.reach));

        let (buttons, states) = (trials.len(), quiet.states);
        let (start, window) = (dice.index(buttons.max(1)), buttons.min(WINDOW));
        let mut best = (u64::MAX, None);
        for trial in (start..buttons).chain(0..start).take(window).filter(|&at| trials[at].1 <= self.steps) {
            let button = trials[trial].0;
            for turn in [1, states - 1].into_iter().take(usize::from(states) - 1) {
                let times = QuietList::add(presses[button], turn, states);
                let energy = energy(quiet, close, button, presses[button], times);
                if energy < best.0 {
                    best = (energy, Some((trial, times)));
                }
            }
        }
        self.steps += 1;
        if let Some((trial, times)) = best.1 {
            let (button, free_from) = &mut trials[trial];
            *free_from = self.steps + 1 + dice.below(2 + window as u64 / 4);
            let before = std::mem::replace(&mut presses[*button], times);
            self.least = dispatch!(control.simd(), _ => {
                add_button(costs, quiet, *button, before, -1);
                add_button(costs, quiet, *button, times, 1);
                costs.iter().copied().fold(i32::MAX, i32::min)
            });
        }
        Ok((100 + 2 * costs.len() + window * (4 + 3 * close.len())) as u64)
    }
}

/// A count for each button. Where buttons go both ways, each is turned at most half way round, and either way.
fn random_presses(quiet: &QuietList, par: u64, dice: &mut Dice, control: &Control) -> Result<Vec<u8>, Limit> {
    let (states, budget) = (quiet.states, par / u64::from(quiet.unit));
    Ok(match quiet.pricing {
        Pricing::OneWay => dice.spend(&quiet.costs, states, budget, control)?,
        Pricing::TwoWay => {
            let turns = dice.spend(&quiet.costs, states / 2 + 1, budget, control)?;
            turns.into_iter().map(|turn| [turn, (states - turn) % states][dice.index(2)]).collect()
        }
    })
}

/// Adds or takes away a button's share of each solution's cost.
#[inline(always)]
fn add_button(costs: &mut [i32], quiet: &QuietList, button: usize, times: u8, sign: i32) {
    let price = sign * quiet.costs[button] as i32;
    for (cost, &shift) in costs.iter_mut().zip(quiet.column(button)) {
        *cost += price * i32::from(quiet.moves(times, shift));
    }
}

/// How far from the target a change of one button's count would leave the board: 0 exactly at it.
fn energy(quiet: &QuietList, close: &[(usize, i32)], button: usize, before: u8, after: u8) -> u64 {
    let (column, price) = (quiet.column(button), quiet.costs[button] as i32);
    let (mut sum, mut overshoots) = (0u64, true);
    for &(pattern, shortfall) in close {
        let count = |times| i32::from(quiet.moves(times, column[pattern]));
        let shortfall = shortfall + price * (count(before) - count(after));
        sum = sum.saturating_add((shortfall.max(0) as u64).pow(2));
        overshoots &= shortfall < 0;
    }
    sum + u64::from(overshoots)
}
