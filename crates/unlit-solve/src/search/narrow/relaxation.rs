//! A lower bound on the cost of finishing from any state, by Lagrangian relaxation: the sum over strips, each
//! solved alone.
//!
//! A button that reaches several strips is pressed in each as that strip likes, at a share of its cost. A true
//! solution is one of those choices, so the sum is a true bound. It is too low where two strips disagree.
//!
//! To make them agree, neighbouring strips [overlap](super::cut), and at each turn there is a *window* between them:
//! the number of presses, and the digits of the open cells that both have. Each pattern in a window has a price, which
//! one strip pays and the other earns. A true solution shows both the same pattern, so any prices cancel and the
//! bound stays true. Without overlap a window is just the presses.
//!
//! Say that a button of cost 1 saves the left strip 0.9 and the right one nothing. At half shares the left presses
//! it and the right does not, so the bound is 0.4 too low. If the left pays 0.4 more for a press and the right earns
//! that, nothing is lost. [`pricing`](super::pricing) finds such prices.

use super::cut::{Cut, Stop};
use super::elimination::EliminationOrder;
use super::kernel::Saturating;
use super::priced::{EdgeCosts, Tiles};
use super::strip::{Prices, Strip};
use super::table::CostTable;
use super::tuning::{FINEST_SCALE, THREADED_STRIP_STATES};
use crate::search::network::Network;
use unlit_core::control::{Bytes, Control};
use unlit_core::{Limit, parallel};

/// How tables count: a typical move is `scale` of their units, so that its cost can be split finely.
#[derive(Clone, Copy)]
pub(super) struct TableUnits {
    /// The cost of a typical move.
    pub typical: u64,
    /// It is even, so that half of a hold is a whole number in a beam.
    pub scale: u64,
}

impl TableUnits {
    fn new(network: &Network) -> Self {
        let typical = network.costs.typical();
        // Nothing is lost to rounding if half a grain is a whole number of units.
        let halves = 2 * typical / network.costs.grain;
        Self {
            typical,
            scale: if halves <= FINEST_SCALE { FINEST_SCALE / halves * halves } else { FINEST_SCALE },
        }
    }

    /// Rounding down keeps bounds true.
    fn of(self, cost: u64) -> i64 {
        (cost * self.scale / self.typical) as i64
    }
}

/// Strips, with the costs of their moves shared out and prices on their windows.
pub(super) struct Relaxation {
    pub units: TableUnits,
    pub strips: Vec<Strip>,
    /// For each turn, where its button reaches the strips. There is a window between each stop and the next.
    pub stops: Vec<Vec<Stop>>,
    /// Strips count holds in so many parts.
    pub hold_parts: u64,
    /// For each window, the price of each pattern in table units. It is empty unless they are tuned.
    pub prices: Vec<Vec<i16>>,
    /// What a press costs at each transition of each strip, and a part of a hold, in table units.
    shares: Vec<Vec<i64>>,
    hold: i64,
}

impl Relaxation {
    /// Cuts the strips, and tunes their prices with so many sweeps.
    pub fn new(
        network: &Network,
        order: &EliminationOrder,
        gap: &[u8],
        cut: Cut,
        sweeps: usize,
        control: &Control,
    ) -> Result<Self, Limit> {
        let (units, hold_parts) = (TableUnits::new(network), u64::from(cut.hold_parts()));
        let (strips, stops) = cut.strips(network, order, gap, control)?;
        let mut shares: Vec<_> = strips.iter().map(|strip| vec![0; strip.transitions.len()]).collect();
        let mut prices = Vec::new();
        let mut pace = control.pace();
        for (stops, &button) in stops.iter().zip(&order.buttons) {
            pace.spend(network.work_of(button))?;
            // Each strip pays for what the button reaches there. The last pays all that is left.
            let transition = |stop: &Stop| &strips[stop.strip].transitions[stop.at];
            let mut cost_left = units.of(network.costs.presses[button]);
            let mut reach_left: i64 = stops.iter().map(|stop| transition(stop).reach()).sum();
            for stop in stops {
                let (reach, window) = (transition(stop).reach(), &transition(stop).windows[1]);
                shares[stop.strip][stop.at] = cost_left * reach / reach_left.max(1);
                cost_left -= shares[stop.strip][stop.at];
                reach_left -= reach;
                if let Some(window) = window.as_ref().filter(|_| sweeps > 0) {
                    let patterns = usize::from(network.states).pow(1 + window.strides.len() as u32);
                    prices.push(control.filled(0, patterns)?);
                }
            }
        }
        let hold = units.of(network.costs.hold) / hold_parts as i64;
        let mut relaxation = Self { units, strips, stops, hold_parts, prices, shares, hold };
        if !relaxation.prices.is_empty() {
            super::pricing::tune(&mut relaxation, sweeps, control)?;
        }
        Ok(relaxation)
    }

    fn prices_at(&self, Stop { strip, at }: Stop) -> Prices {
        Prices { press: self.shares[strip][at], hold: self.hold }
    }

    pub fn table_bytes(&self) -> Bytes {
        self.strips.iter().map(|strip| Bytes::of::<u16>(strip.entries())).sum()
    }

    /// For each strip, the table before each transition and the one after the last.
    pub fn tables(&self, control: &Control) -> Result<Vec<Vec<CostTable<u16>>>, Limit> {
        self.for_each_strip(self.strips.iter().enumerate(), |(number, strip)| {
            let mut tables = vec![CostTable::zeros(strip.size, control)?];
            for (at, transition) in strip.transitions.iter().enumerate().rev() {
                let (after, stop) = (&tables[tables.len() - 1], Stop { strip: number, at });
                let mut table = CostTable::default();
                if transition.has_window() && !self.prices.is_empty() {
                    let (costs, floor) = self.edge_costs(stop);
                    table = CostTable::before_priced(
                        after,
                        &Tiles::new(transition, strip.size),
                        &costs,
                        floor,
                        control,
                    )?;
                } else {
                    table.fill(after, transition, self.prices_at(stop), control)?;
                }
                tables.push(table);
            }
            tables.reverse();
            Ok(tables)
        })
    }

    /// The costs of a transition's parts as unsigned numbers, and what was taken off them for that.
    pub fn edge_costs(&self, stop: Stop) -> (EdgeCosts, i64) {
        let (transition, prices) = (&self.strips[stop.strip].transitions[stop.at], self.prices_at(stop));
        let (presses, mut floor) = transition.fixed_costs_above_least(prices);
        // The strip before a window pays its prices, and the one after it earns them.
        let windows = [(0, -1), (1, 1)].map(|(side, sign): (usize, i16)| {
            let Some(window) = &transition.windows[side] else { return Vec::new() };
            let costs = self.prices[window.number].iter().map(|price| sign * price);
            let least = costs.clone().min().unwrap_or(0);
            floor += i64::from(least);
            costs.map(|cost| cost.abs_diff(least)).collect()
        });
        (
            EdgeCosts {
                presses: presses.map(u16::capped).collect(),
                hold: u16::capped(prices.hold),
                windows,
            },
            floor,
        )
    }

    /// On all threads, unless the strips are too small to repay waking them.
    pub fn for_each_strip<T: Send, R: Send>(
        &self,
        items: impl Iterator<Item = T>,
        work: impl Fn(T) -> Result<R, Limit> + Sync,
    ) -> Result<Vec<R>, Limit> {
        if self.strips.iter().all(|strip| strip.size < THREADED_STRIP_STATES) {
            return items.map(work).collect();
        }
        parallel::try_map(items, || (), |(), item| work(item))
    }
}
