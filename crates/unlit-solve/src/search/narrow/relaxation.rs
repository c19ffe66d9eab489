//! A lower bound on the cost of finishing from any state, by Lagrangian relaxation: the sum over strips, each
//! solved alone.
//!
//! A button that reaches several strips is pressed in each as that strip likes, at a share of its cost. A true
//! solution is one of those choices, so any shares that add up to the cost give a true bound, even negative ones.
//!
//! Say that a button of cost 1 lies on a seam, and saves the left strip 0.9 and the right one nothing. At half
//! shares the left presses it and the right does not, so the bound is 0.4 too low. If the left pays 0.9, nothing
//! is lost. Subgradient ascent finds such shares: a strip that presses a button more than the others takes on
//! more of its cost.

use super::elimination::EliminationOrder;
use super::kernel::Saturating;
use super::programme::{Path, Programme};
use super::strip::{Prices, Strip};
use super::table::CostTable;
use super::tuning::{
    BYTE_SCALE, COST_SAMPLES, DEAREST_BYTE_HOLD, FIRST_STRIDE, LAST_STRIDE, MOMENTUM, THREADED_STRIP_ENTRIES,
    WIDE_SCALE,
};
use crate::search::network::Network;
use unlit_core::control::{Bytes, Control};
use unlit_core::{Limit, parallel};

/// How tables count: a typical move is `scale` of their units, so that its cost can be split finely.
#[derive(Clone, Copy)]
pub(super) struct TableUnits {
    /// The cost of a typical move.
    pub typical: u64,
    pub scale: u64,
    /// The size of an entry that holds the costs that matter.
    pub entry: Bytes,
}

impl TableUnits {
    pub fn new(network: &Network) -> Self {
        let costs = &network.costs;
        let sample = costs.presses.iter().step_by(network.buttons() / COST_SAMPLES + 1);
        let mut sample: Vec<_> = sample.copied().filter(|&cost| cost > 0).collect();
        sample.sort_unstable();
        let typical = sample.get(sample.len() / 2).map_or(costs.hold, |&median| median.min(costs.hold));
        let fits_byte = network.states == 2 && costs.hold <= DEAREST_BYTE_HOLD * typical;
        let (entry, finest) = if fits_byte { (Bytes(1), BYTE_SCALE) } else { (Bytes(2), WIDE_SCALE) };
        // Nothing is lost to rounding if a grain is a whole number of units.
        let grains = typical / costs.grain;
        let scale = if grains <= finest { finest / grains * grains } else { finest };
        Self { typical, scale, entry }
    }

    /// Rounding down keeps bounds true.
    fn of(self, cost: u64) -> i64 {
        (cost * self.scale / self.typical) as i64
    }
}

/// Names one transition of one strip.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub strip: usize,
    pub at: usize,
}

/// A value for each transition of each strip.
type ByStop<T> = Vec<Vec<T>>;

/// Strips, with the costs of their buttons shared out.
pub(super) struct Relaxation {
    pub units: TableUnits,
    pub strips: Vec<Strip>,
    /// For each turn, where its button reaches the strips.
    pub stops: Vec<Vec<Stop>>,
    /// What the button of each turn costs, and a hold, in table units.
    whole_costs: Vec<i64>,
    hold: i64,
    /// What a press costs in each strip.
    costs: ByStop<i64>,
}

/// One strip's part of one button's cost.
#[derive(Clone, Copy, Default)]
struct Share {
    cost: f32,
    trend: f32,
}

impl Relaxation {
    /// Shares each button's cost by how many cells it reaches in each strip.
    pub fn new(
        network: &Network,
        order: &EliminationOrder,
        strips: Vec<Strip>,
        control: &Control,
    ) -> Result<Self, Limit> {
        let units = TableUnits::new(network);
        let mut stops = vec![Vec::new(); order.turns()];
        for (strip, Strip { transitions, .. }) in strips.iter().enumerate() {
            control.check()?;
            for (at, transition) in transitions.iter().enumerate() {
                stops[transition.turn].push(Stop { strip, at });
            }
        }
        let whole_costs =
            order.buttons.iter().map(|&button| units.of(network.costs.presses[button])).collect();
        let hold = units.of(network.costs.hold);
        let mut relaxation = Self { units, strips, stops, whole_costs, hold, costs: Vec::new() };
        relaxation.costs = relaxation.rounded(&relaxation.shares_by_reach());
        Ok(relaxation)
    }

    /// Moves the shares so many times and keeps the best. Returns their sum over the strips, if it tried any.
    pub fn tune<C: Saturating>(&mut self, tunings: usize, control: &Control) -> Result<Option<i64>, Limit> {
        let with_every_table = |strip| Programme::<C>::new(strip, self.hold, strip.transitions.len() + 2);
        let mut programmes: Vec<_> = self.strips.iter().map(with_every_table).collect();
        let mut shares = self.shares_by_reach();
        let mut best_sum = None;
        for tuning in 0..tunings {
            let costs = self.rounded(&shares);
            let paths = self.for_each_strip(programmes.iter_mut().zip(&costs), |(programme, costs)| {
                programme.solve(costs, &|_| Ok(()), control)
            })?;
            let sum = Some(paths.iter().map(|path| path.cost).sum());
            if sum > best_sum {
                best_sum = sum;
                self.costs = costs;
            }
            let slowing = 1.0 + (FIRST_STRIDE / LAST_STRIDE - 1.0) * tuning as f32 / tunings as f32;
            self.ascend(&mut shares, &paths, self.units.scale as f32 * FIRST_STRIDE / slowing);
        }
        Ok(best_sum)
    }

    /// For each strip, the table before each transition and the one after the last.
    pub fn tables<C: Saturating>(&self, control: &Control) -> Result<ByStop<CostTable<C>>, Limit> {
        self.for_each_strip(self.strips.iter().zip(&self.costs), |(strip, costs)| {
            let mut tables = vec![CostTable::zeros(strip.size, control)?];
            for (transition, &press) in strip.transitions.iter().zip(costs).rev() {
                let mut table = CostTable::default();
                table.fill(
                    &tables[tables.len() - 1],
                    transition,
                    Prices { press, hold: self.hold },
                    control,
                )?;
                tables.push(table);
            }
            tables.reverse();
            Ok(tables)
        })
    }

    /// The bound on a whole solution that this sum over the strips gives, times the scale.
    pub fn scaled_bound(&self, network: &Network, gap: &[u8], sum: i64) -> i64 {
        self.units.typical as i64 * sum + (network.unavoidable_cost(gap) * self.units.scale) as i64
    }

    fn shares_by_reach(&self) -> ByStop<Share> {
        let reach = |stop: &Stop| self.strips[stop.strip].transitions[stop.at].reach() as f32;
        let mut shares = self.at_every_stop(Share::default());
        for (stops, &whole) in self.stops.iter().zip(&self.whole_costs) {
            let each_cell = whole as f32 / stops.iter().map(reach).sum::<f32>();
            for stop in stops {
                shares[stop.strip][stop.at].cost = each_cell * reach(stop);
            }
        }
        shares
    }

    /// Charges each strip more for the buttons that it pressed more than its neighbours did.
    fn ascend(&self, shares: &mut ByStop<Share>, paths: &[Path], stride: f32) {
        let moves = |&Stop { strip, at }: &Stop| {
            f32::from(self.strips[strip].transitions[at].moves_for(paths[strip].presses[at]))
        };
        for stops in self.stops.iter().filter(|stops| stops.len() > 1) {
            let mean = stops.iter().map(moves).sum::<f32>() / stops.len() as f32;
            for stop in stops {
                let share = &mut shares[stop.strip][stop.at];
                share.trend = MOMENTUM * share.trend + moves(stop) - mean;
                share.cost += stride * share.trend;
            }
        }
    }

    /// Whole numbers near the shares. A button's first strip pays what is left, so they add up to its cost.
    fn rounded(&self, shares: &ByStop<Share>) -> ByStop<i64> {
        let mut costs = self.at_every_stop(0);
        for (stops, &whole) in self.stops.iter().zip(&self.whole_costs) {
            let (first, others) = stops.split_first().expect("a button with a turn reaches a cell");
            let mut left = whole;
            for &Stop { strip, at } in others {
                costs[strip][at] = shares[strip][at].cost.round() as i64;
                left -= costs[strip][at];
            }
            costs[first.strip][first.at] = left;
        }
        costs
    }

    fn at_every_stop<T: Clone>(&self, value: T) -> ByStop<T> {
        self.strips.iter().map(|strip| vec![value.clone(); strip.transitions.len()]).collect()
    }

    /// On all threads, unless the strips are too small to repay waking them.
    fn for_each_strip<T: Send, R: Send>(
        &self,
        items: impl Iterator<Item = T>,
        work: impl Fn(T) -> Result<R, Limit> + Sync,
    ) -> Result<Vec<R>, Limit> {
        if self.strips.iter().all(|strip| strip.entries() < THREADED_STRIP_ENTRIES) {
            return items.map(work).collect();
        }
        parallel::try_map(items, || (), |(), item| work(item))
    }
}
