//! The best use of a budget on strips: the cut with the best bound that most of it covers, and the widest beam that
//! the rest does.

use super::beam::{BeamPlan, BeamSearch, key_bits, turns_per_record};
use super::budget::Budget;
use super::cut::Cut;
use super::elimination::EliminationOrder;
use super::layer::{Node, Trail};
use super::relaxation::Relaxation;
use super::table::{priced_bytes, priced_work, table_work};
use super::tuning::{
    CHILD_WORK, FEWEST_SWEEPS, LOSS_PER_REACH, MOST_OVERLAP, MOST_SWEEPS, NO_BEAM_LOSS, SHARD_NODES,
    STRIPS_SHARE, TINY_STRIP_STATES, TURN_BYTES, UNTUNED_LOSS,
};
use crate::search::instance::Instance;
use crate::search::network::Network;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

/// Nodes, and the states of a strip, are numbered in 32 bits.
const MOST_NODES: f64 = 1e9;
const MOST_STRIP_STATES: usize = 1 << 30;

/// Strips to bound the cost, and a beam guided by them if their states fit its keys.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strips {
    pub cut: Cut,
    /// How often the prices are tuned.
    pub sweeps: usize,
    pub beam: Option<BeamPlan>,
}

impl Strips {
    /// The plan whose bound should be best, unless the budget is too small for any.
    pub fn plan(
        network: &Network,
        order: &EliminationOrder,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
        let budget = Budget { memory: budget.memory - TURN_BYTES.times(order.turns()), ..budget };
        let kinds = (0..=MOST_OVERLAP).rev().map(|overlap| (overlap, true)).chain([(0, false)]);
        let mut best: Option<Self> = None;
        for (overlap, is_tuned) in kinds {
            // The fewest strips that the budget covers are the best of their kind.
            for count in 1..=order.lane_count.min(order.width.max(1) as usize) {
                let cut = Cut { count, overlap };
                let within = |widths: &[u32]| {
                    let strips = Self::within(network, order, cut, is_tuned, widths, budget)?;
                    best.is_none_or(|best| strips.loss(order) < best.loss(order)).then_some(strips)
                };
                // An even split is the best that can be hoped for, and takes no time to judge.
                let even_width = (order.width as usize * cut.lanes(order) / order.lane_count / count) as u32;
                if !cut.is_valid(order) || strip_size(network.states, even_width).is_none() {
                    continue;
                }
                control.check()?;
                if within(&vec![even_width; count]).is_some()
                    && let Some(strips) = within(&cut.widths(network, order, control)?)
                {
                    best = Some(strips);
                    break;
                }
            }
        }
        Ok(best)
    }

    /// A guess at how far the bound falls short, in seams without overlap.
    fn loss(self, order: &EliminationOrder) -> f64 {
        let each_seam = LOSS_PER_REACH.powf(self.cut.overlap as f64 / order.reach);
        let for_prices = if self.sweeps == 0 { UNTUNED_LOSS } else { 1.0 };
        let for_beam = if self.beam.is_none() { NO_BEAM_LOSS } else { 1.0 };
        self.cut.seams(order) as f64 * each_seam * for_prices * for_beam
    }

    /// What the budget allows with strips of these widths.
    fn within(
        network: &Network,
        order: &EliminationOrder,
        cut: Cut,
        is_tuned: bool,
        widths: &[u32],
        budget: Budget,
    ) -> Option<Self> {
        let states = network.states;
        let sizes: Vec<_> = widths.iter().map(|&width| strip_size(states, width)).collect::<Option<_>>()?;
        // A strip has a table for each button in its lanes, and for those along its edges.
        let turns = order.turns().max(1) as f64;
        let lanes = cut.lanes(order) as f64 / cut.count as f64;
        let tables = (turns * (lanes + order.reach) / order.lane_count as f64).min(turns);
        let entries = tables * sizes.iter().sum::<usize>() as f64;

        let allowed = Budget { work: budget.work * STRIPS_SHARE, memory: budget.memory * 0.5 };
        let (sweeps, work) = if is_tuned {
            let patterns = |size: usize| (size as f64).powf(cut.overlap as f64 / lanes);
            // The tables of the tuning are gone before those of the bound are made.
            let bytes = sizes.iter().map(|&size| priced_bytes(size as f64, patterns(size), states) * tables);
            if cut.count == 1 || bytes.sum::<Bytes>() > budget.memory * STRIPS_SHARE {
                return None;
            }
            let sweep: Work =
                sizes.iter().map(|&size| priced_work(size as f64, patterns(size), states) * tables).sum();
            // Filling the tables at the start and at the end takes about one more.
            let sweeps = (allowed.work / sweep - 1.0).min(MOST_SWEEPS).floor();
            (sweeps >= FEWEST_SWEEPS).then_some((sweeps as usize, sweep * (sweeps + 1.0)))?
        } else {
            let pass: Work =
                sizes.iter().map(|&size| table_work(size as f64, states, Bytes(2)) * tables).sum();
            let are_tiny = sizes.iter().all(|&size| size <= TINY_STRIP_STATES);
            (pass <= if are_tiny { budget.work } else { allowed.work * 0.5 }).then_some((0, pass))?
        };
        let memory = Bytes::of::<u16>(1) * entries;
        if memory > allowed.memory {
            return None;
        }
        if sizes.iter().map(|&size| key_bits(size)).sum::<u32>() > u128::BITS {
            return Some(Self { cut, sweeps, beam: None });
        }
        let widest = widest_beam(states, turns, budget.memory - memory);
        let work = (budget.work - work.min(allowed.work)).min(budget.work * 0.5);
        let is_useful = widest > 0 && work >= CHILD_WORK.times(states.into()) * turns;
        is_useful.then_some(Self {
            cut,
            sweeps,
            beam: Some(BeamPlan { work, widest, shard_nodes: SHARD_NODES }),
        })
    }

    /// Raises the bound, and looks for presses that cost less than `cutoff`.
    pub fn run(
        self,
        network: &Network,
        order: &EliminationOrder,
        instance: &mut Instance,
        cutoff: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        let relaxation = Relaxation::new(network, order, &instance.gap, self.cut, self.sweeps, control)?;
        let search = BeamSearch::new(network, order, &relaxation, control)?;
        let first_outlook = search.first_outlook(&instance.gap);
        instance.raise_scaled(network, first_outlook, relaxation.units.scale);
        match self.beam {
            Some(plan) if instance.best.bound < cutoff => search.run(plan, instance, cutoff, control),
            _ => Ok(()),
        }
    }
}

fn strip_size(states: u8, width: u32) -> Option<usize> {
    usize::from(states).checked_pow(width).filter(|&size| size < MOST_STRIP_STATES)
}

/// The most nodes that a beam over so many turns can keep.
fn widest_beam(states: u8, turns: f64, memory: Bytes) -> usize {
    let children = f64::from(states);
    // A child takes a node and two places in a hash table, in vectors that are half as large again as they need.
    let child_bytes = (Bytes::of::<Node>(1) + Bytes::of::<u32>(2)) * 1.5;
    let records = turns / turns_per_record(states) as f64;
    let by_memory = memory / (child_bytes * children + Bytes::of::<Trail>(1) * records);
    by_memory.min(MOST_NODES / children) as usize
}
