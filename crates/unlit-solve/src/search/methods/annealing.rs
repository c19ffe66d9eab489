//! Simulated annealing: good answers with holds where the wiring is tangled. It proves nothing.
//!
//! A move changes the count of one button, and holds put the rest right. Moves are tried in turn, and one is made
//! with a chance that falls as its cost rises and as the temperature falls. What each move would cost is kept up to
//! date, so the many that are refused take one comparison each.
//!
//! No temperatures suit all costs and wirings. So the temperature is steered: it is whatever makes the share of
//! uphill moves fall steadily, from where the answer wanders freely to where it is frozen.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::search::instance::Instance;
use crate::search::links::Link;
use crate::search::method::{Method, Search, Task, Turn};
use crate::search::network::Network;
use crate::search::problem::Question;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

// All of these are estimates.

/// Trying one move, and changing what one move costs.
const TRIAL_WORK: Work = Work::nanos(1.5);
const UPDATE_WORK: Work = Work::nanos(2.5);
/// A run that could not make each button's moves so many times is not worth starting.
const FEWEST_MOVES: usize = 4;
/// The uphill moves for each button in a pass over all, at the start and at the end.
const FIRST_UPHILL: f64 = 0.01;
const LAST_UPHILL: f64 = 0.0007;
/// The temperature that the steering starts from, in holds.
const FIRST_TEMPERATURE: f32 = 0.4;
/// The temperature is steered so many times in a run, each time by this factor.
const STAGES: usize = 256;
const STEERING: f32 = 1.03;
/// The last stages only go downhill.
const FROZEN_STAGES: usize = 2;
/// How many random thresholds are drawn for a run. Each pass reads them from a random place.
const THRESHOLDS: usize = 1 << 12;

#[derive(Default)]
pub(in crate::search) struct Annealing {
    /// It seeds the next one.
    runs: u64,
}

impl Method<'_> for Annealing {
    /// Without holds, nearly every move would leave the board unsolved.
    fn first_round(&self, search: &Search) -> Option<Work> {
        search.listing_round.filter(|_| !matches!(search.problem.question, Question::CheapestPresses))
    }

    /// Regions do better on grids.
    fn shares(&self, search: &Search) -> RangeInclusive<f64> {
        if search.problem.has_pattern() { 1.0 / 16.0..=1.0 / 4.0 } else { 1.0 / 2.0..=2.0 }
    }

    fn advance(&mut self, search: &mut Search, work: Work) -> Result<Turn, Limit> {
        let (control, is_last) = (search.control, search.is_last_round()?);
        let network = &search.listing()?.network;
        if work < least_work(network) {
            return Ok(if is_last { Turn::Done } else { Turn::Waiting });
        }
        let each_count = Bytes::of::<(i64, f32)>(network.buttons());
        control.afford(each_count.times(network.states.into()))?;
        control.begin("annealing");
        self.runs += 1;
        search.for_each_instance(|Task { listing, instance, .. }| {
            anneal(&listing.network, instance, work, self.runs, control).map(drop)
        })?;
        Ok(Turn::again_if(!is_last))
    }
}

/// Enough for a pass in each stage, and for a few moves of each button.
fn least_work(network: &Network) -> Work {
    let updates: f64 = (0..network.cells()).map(|cell| (network.buttons_of[cell].len() as f64).powi(2)).sum();
    let each_count = TRIAL_WORK.times(STAGES * network.buttons()) + UPDATE_WORK.times(FEWEST_MOVES) * updates;
    each_count.times(usize::from(network.states) - 1)
}

/// One run of about `work`, which returns the least cost that it met. What it has found is offered even if a limit ends it.
pub(super) fn anneal(
    network: &Network,
    instance: &mut Instance,
    work: Work,
    seed: u64,
    control: &Control,
) -> Result<u64, Limit> {
    let mut walk = Walk::new(network, instance, seed);
    let mut temperature = network.costs.hold as f32 * FIRST_TEMPERATURE;
    let finished = (0..STAGES).try_for_each(|stage| {
        control.check()?;
        let wanted = FIRST_UPHILL * (LAST_UPHILL / FIRST_UPHILL).powf(stage as f64 / STAGES as f64);
        let is_frozen = stage + FROZEN_STAGES >= STAGES;
        let uphill = walk.wander(
            if is_frozen { temperature / 8.0 } else { temperature },
            work / STAGES as f64,
            control,
        )?;
        temperature = if uphill > wanted { temperature / STEERING } else { temperature * STEERING };
        Ok(())
    });
    instance.offer(network, walk.best_presses);
    finished.map(|()| walk.best_cost as u64)
}

struct Walk<'a> {
    network: &'a Network,
    presses: Vec<u8>,
    holds: Vec<u8>,
    cost: i64,
    /// For each button, what 1, 2 and so on more presses would add to the cost.
    changes: Vec<i64>,
    best_presses: Vec<u8>,
    best_cost: i64,
    /// A move is made if it costs less than the temperature times one of these.
    thresholds: Vec<f32>,
    rng: Rng,
}

impl<'a> Walk<'a> {
    /// Starts from the best answer.
    fn new(network: &'a Network, instance: &Instance, seed: u64) -> Self {
        let (presses, cost, mut rng) =
            (instance.best.word.clone(), instance.best.cost as i64, Rng::with_seed(seed));
        let holds: Vec<_> = instance.holds(network).collect();
        let mut changes = Vec::new();
        for (button, &count) in presses.iter().enumerate() {
            for more in 1..network.states {
                let held = |link: &Link| {
                    let held = holds[link.to as usize];
                    i64::from(holds_after(held, link.amount, more, network.states)) - i64::from(held)
                };
                let held: i64 = network.cells_of[button].iter().map(held).sum();
                let change = price_change(network, button, count, more) + held * network.costs.hold as i64;
                // A button that reaches nothing may be locked, so it is left alone even if it costs nothing.
                changes.push(if network.cells_of[button].is_empty() { i64::MAX } else { change });
            }
        }
        let logistic = |chance: f32| ((1.0 - chance) / (chance + f32::EPSILON)).ln();
        let thresholds = (0..changes.len() + THRESHOLDS).map(|_| logistic(rng.f32())).collect();
        Self {
            network,
            best_presses: presses.clone(),
            presses,
            holds,
            cost,
            changes,
            best_cost: cost,
            thresholds,
            rng,
        }
    }

    /// Passes over all moves for about `work`, and returns how many went uphill for each button and pass.
    fn wander(&mut self, temperature: f32, work: Work, control: &Control) -> Result<f64, Limit> {
        let (states, moves) = (self.network.states, self.changes.len());
        let (mut spent, mut passes, mut uphill, mut pace) = (Work::ZERO, 0, 0, control.pace());
        while spent < work {
            let first = self.rng.u32(..THRESHOLDS as u32) as usize;
            let mut at = 0;
            loop {
                let mut trials = self.changes[at..].iter().zip(&self.thresholds[first + at..]);
                let Some(refused) =
                    trials.position(|(&change, threshold)| (change as f32) < temperature * threshold)
                else {
                    break;
                };
                at += refused;
                uphill += usize::from(self.changes[at] > 0);
                // With a constant number of states, the compiler drops the divisions.
                let updates = if states == 2 { self.make(at, 2) } else { self.make(at, states) };
                spent += UPDATE_WORK.times(updates);
                pace.spend(UPDATE_WORK.times(updates))?;
                at += 1;
            }
            if self.cost < self.best_cost {
                self.best_cost = self.cost;
                self.best_presses.clone_from(&self.presses);
            }
            spent += TRIAL_WORK.times(moves + 1);
            pace.spend(TRIAL_WORK.times(moves + 1))?;
            passes += 1;
        }
        Ok(uphill as f64 / (f64::from(passes) * self.presses.len() as f64))
    }

    /// Makes a move, and returns how many costs it had to change.
    #[inline(always)]
    fn make(&mut self, number: usize, states: u8) -> usize {
        let (network, each) = (self.network, usize::from(states) - 1);
        let (button, more) = (number / each, (number % each + 1) as u8);
        self.cost += self.changes[number];
        let old_count = self.presses[button];
        self.presses[button] = ((u16::from(old_count) + u16::from(more)) % u16::from(states)) as u8;
        for (change, more) in self.changes[button * each..][..each].iter_mut().zip(1..states) {
            *change += price_change(network, button, self.presses[button], more)
                - price_change(network, button, old_count, more);
        }
        // Adding to a cell saves as many holds, unless that takes it past its goal, which costs a whole turn of them.
        let whole_turn = network.costs.hold as i64 * i64::from(states);
        let mut updates = 8;
        for &Link { to: cell, amount } in &network.cells_of[button] {
            let old = self.holds[cell as usize];
            let new = holds_after(old, amount, more, states);
            self.holds[cell as usize] = new;
            let others = &network.buttons_of[cell as usize];
            updates += others.len() * each;
            for other in others {
                let mut added = 0;
                for change in &mut self.changes[other.to as usize * each..][..each] {
                    added += u16::from(other.amount);
                    added -= if added >= states.into() { u16::from(states) } else { 0 };
                    *change +=
                        whole_turn * (i64::from(u16::from(new) < added) - i64::from(u16::from(old) < added));
                }
            }
        }
        updates
    }
}

/// The holds that a cell needs after so many more presses of a button that adds `amount` to it.
#[inline(always)]
fn holds_after(holds: u8, amount: u8, more: u8, states: u8) -> u8 {
    ((u16::from(holds) + u16::from(more) * u16::from(states - amount)) % u16::from(states)) as u8
}

#[inline(always)]
fn price_change(network: &Network, button: usize, count: u8, more: u8) -> i64 {
    let room = network.states - more;
    let new_count = if count >= room { count - room } else { count + more };
    network.price(button, new_count) as i64 - network.price(button, count) as i64
}
