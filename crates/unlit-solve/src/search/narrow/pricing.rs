//! Tunes the prices on the windows between strips, so that the bound of the [relaxation](super::relaxation) is high.
//!
//! The bound is highest when neighbouring strips want the same patterns in their windows. Asking each for its one
//! cheapest way would say little and jump about. So every way through a strip is given the likelihood
//! `exp(-cost / temperature)`, and a pattern that is likelier in one strip than in the other becomes dearer there and
//! cheaper in the other, until they agree. The temperature falls from sweep to sweep, towards the true minimum.
//!
//! All of this is in floating point, and none of it can make a bound wrong, since any prices give a true one.

use fearless_simd::dispatch;

use super::cut::Stop;
use super::priced::{Blocks, Weights};
use super::relaxation::Relaxation;
use super::strip::{Prices, Transition};
use super::tuning::{FIRST_TEMPERATURE, HIGHEST_PRICE, LAST_TEMPERATURE, PRICE_STEP};
use super::weight::{LEAST_LIKELY, Weight};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control};

/// Each table is scaled so that this is its greatest entry. The product of two leaves room for a window's weight.
const MOST_LIKELY: f32 = 1e9;
/// A pattern that has a smaller share than this in both strips keeps its price.
const NEGLIGIBLE: f64 = 1e-22;

/// Sweeps over the board so many times, forwards and backwards in turn.
pub(super) fn tune(relaxation: &mut Relaxation, sweeps: usize, control: &Control) -> Result<(), Limit> {
    let mut walks = Vec::new();
    let mut bytes = Bytes(0);
    for (number, strip) in relaxation.strips.iter().enumerate() {
        bytes = bytes + Bytes::of::<f32>(strip.entries());
        control.leave_time_to_free(bytes);
        let tables = (0..=strip.transitions.len()).map(|_| control.filled(MOST_LIKELY, strip.size));
        let mut tables = tables.collect::<Result<Vec<_>, _>>()?;
        // Every way starts in the empty state.
        tables[0][1..].fill(LEAST_LIKELY);
        walks.push(Walk { strip: number, tables, steps: 0, marginals: None });
    }
    // The sweep before the first only fills the tables.
    for number in 0..=sweeps {
        let progress = number.saturating_sub(1) as f32 / sweeps.saturating_sub(1).max(1) as f32;
        let temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE).powf(progress);
        Sweep { is_forward: number % 2 == 1, is_tuning: number > 0, temperature }
            .run(relaxation, &mut walks, control)?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Sweep {
    is_forward: bool,
    is_tuning: bool,
    /// In typical moves.
    temperature: f32,
}

/// One strip's progress in a sweep.
struct Walk {
    strip: usize,
    /// A table between every two transitions. Those before the walk's place have the likelihood of the ways to
    /// each state, and those after it of the ways on from each state. So each sweep leaves what the next one needs.
    tables: Vec<Vec<f32>>,
    steps: usize,
    /// The likelihoods of the patterns in its two windows, while it waits at a transition for its neighbours.
    marginals: Option<[Vec<f32>; 2]>,
}

impl Sweep {
    /// The strips walk side by side. Each goes on to its next window and waits there, and once all the strips that a
    /// button reaches have come to it, its prices move. Which thread walks which strip makes no difference.
    fn run(self, relaxation: &mut Relaxation, walks: &mut [Walk], control: &Control) -> Result<(), Limit> {
        walks.iter_mut().for_each(|walk| walk.steps = 0);
        let mut are_free = vec![true; walks.len()];
        while are_free.contains(&true) {
            let free = walks.iter_mut().zip(&are_free).filter_map(|(walk, &is_free)| is_free.then_some(walk));
            relaxation.for_each_strip(free, |walk| self.walk_on(walk, relaxation, control))?;
            are_free.fill(false);
            for walk in walks.iter() {
                let waits_at = |walk: &Walk| self.place(walk).filter(|_| !are_free[walk.strip]);
                let Some(at) = waits_at(walk) else { continue };
                let turn = relaxation.strips[walk.strip].transitions[at].turn;
                if relaxation.stops[turn].iter().all(|stop| waits_at(&walks[stop.strip]) == Some(stop.at)) {
                    self.move_prices(relaxation, turn, walks);
                    relaxation.stops[turn].iter().for_each(|stop| are_free[stop.strip] = true);
                }
            }
        }
        Ok(())
    }

    /// The transition that a walk is to cross next.
    fn place(self, walk: &Walk) -> Option<usize> {
        let left = (walk.tables.len() - 1).checked_sub(walk.steps + 1)?;
        Some(if self.is_forward { walk.steps } else { left })
    }

    /// Crosses transitions up to the next one whose prices are to move.
    fn walk_on(self, walk: &mut Walk, relaxation: &Relaxation, control: &Control) -> Result<(), Limit> {
        let (strip, level) = (&relaxation.strips[walk.strip], control.simd());
        while let Some(at) = self.place(walk) {
            control.check()?;
            let transition = &strip.transitions[at];
            let prices = relaxation.prices_at(Stop { strip: walk.strip, at });
            let (blocks, weights) =
                (Blocks::new(transition, strip.size), self.weights(transition, prices, relaxation));
            let is_last = at == if self.is_forward { strip.transitions.len() - 1 } else { 0 };
            let [before, after] = &mut walk.tables[at..=at + 1] else { unreachable!("the range has two") };
            if self.is_tuning && transition.has_window() && walk.marginals.take().is_none() {
                walk.marginals = Some(blocks.marginals(level, &weights, before, after));
                return Ok(());
            }
            // The tables at the two ends never change.
            if !is_last && self.is_forward {
                blocks.push(level, &weights, before, after);
                dispatch!(level, _ => rescale(after));
            } else if !is_last {
                blocks.pull(level, &weights, after, before);
                dispatch!(level, _ => rescale(before));
            }
            walk.steps += 1;
        }
        Ok(())
    }

    fn weights(self, transition: &Transition, prices: Prices, relaxation: &Relaxation) -> Weights<f32> {
        let likelihood = |moves: f32| (-moves / self.temperature).max(LEAST_LIKELY.ln()).exp();
        let of_units = |cost: i64| likelihood(cost as f32 / relaxation.units.scale as f32);
        let (presses, _) = transition.fixed_costs_above_least(prices);
        Weights {
            presses: presses.map(of_units).collect(),
            holds: (0..=transition.most_holds())
                .map(|holds| of_units(prices.hold * i64::from(holds)))
                .collect(),
            windows: [0, 1].map(|side| relaxation.window_prices(transition, side).map(likelihood).collect()),
        }
    }

    /// Moves the prices between each two strips that the button of a turn reaches.
    fn move_prices(self, relaxation: &mut Relaxation, turn: usize, walks: &[Walk]) {
        let Relaxation { stops, strips, prices, .. } = relaxation;
        // A strip between two others is pulled by both.
        let step = self.temperature * PRICE_STEP / stops[turn].len().min(3) as f32;
        for pair in stops[turn].windows(2) {
            let (Some(window), Some([_, first]), Some([second, _])) = (
                &strips[pair[0].strip].transitions[pair[0].at].windows[1],
                &walks[pair[0].strip].marginals,
                &walks[pair[1].strip].marginals,
            ) else {
                unreachable!("both wait at the window between them")
            };
            let [first, second] = [first, second].map(|likelihoods| {
                let total: f64 = likelihoods.iter().copied().map(f64::from).sum();
                likelihoods.iter().map(move |&likelihood| f64::from(likelihood) / total + NEGLIGIBLE)
            });
            for (price, (first, second)) in prices[window.number].iter_mut().zip(first.zip(second)) {
                let change = step * ((first / second) as f32).ln();
                // A likelihood that overflowed says nothing.
                if change.is_finite() {
                    *price = (*price + change).clamp(-HIGHEST_PRICE, HIGHEST_PRICE);
                }
            }
        }
    }
}

#[inline(always)]
fn rescale(table: &mut [f32]) {
    // Positive numbers are in the order of their bits, whose maximum compiles to vectors.
    let mut greatest = 0;
    for entry in &*table {
        greatest = entry.to_bits().max(greatest);
    }
    let factor = MOST_LIKELY / f32::from_bits(greatest);
    for entry in table {
        *entry = entry.and(factor);
    }
}
