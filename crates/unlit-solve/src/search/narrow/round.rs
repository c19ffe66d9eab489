//! The best use of a budget on strips: the widest strips that half of it covers, and the widest beam that the other
//! half does.

use super::beam::{BeamSearch, BeamSize, key_bits, turns_per_record};
use super::budget::Budget;
use super::elimination::EliminationOrder;
use super::kernel::Saturating;
use super::layer::{Node, Trail};
use super::relaxation::{Relaxation, TableUnits};
use super::strip::Strip;
use super::table::table_work;
use super::tuning::{
    CHILD_WORK, FEWEST_TUNINGS, MOST_TUNINGS, SHARD_NODES, TINY_STRIP_STATES, TURN_BYTES, WANTED_TUNINGS,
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
    pub count: usize,
    pub tunings: usize,
    pub beam: Option<BeamSize>,
}

impl Strips {
    /// The fewest strips that leave half of the budget to the beam.
    pub fn plan(
        network: &Network,
        order: &EliminationOrder,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
        let budget = Budget { memory: budget.memory - TURN_BYTES.times(order.turns()), ..budget };
        let entry = TableUnits::new(network).entry;
        let within = |widths: &[u32]| Self::within(network, order, widths, entry, budget);
        for count in 1..=order.lane_count().min(order.width.max(1) as usize) {
            // An even split is the best that can be hoped for, and takes no time to judge.
            let even_width = order.width / count as u32;
            if strip_size(network.states, even_width).is_some()
                && within(&vec![even_width; count]).is_some()
                && let Some(strips) = within(&Strip::widths(network, order, count, control)?)
            {
                return Ok(Some(strips));
            }
        }
        Ok(None)
    }

    /// What the budget allows with strips of these widths and entries of this size.
    fn within(
        network: &Network,
        order: &EliminationOrder,
        widths: &[u32],
        entry: Bytes,
        budget: Budget,
    ) -> Option<Self> {
        let count = widths.len();
        let sizes = widths.iter().map(|&width| strip_size(network.states, width));
        let sizes: Vec<_> = sizes.collect::<Option<_>>()?;
        // A strip has a table for each of its own buttons, and for those along its edges.
        let turns = order.turns().max(1) as f64;
        let along_edges = network.links() as f64 / f64::from(order.width.max(1));
        let tables = (turns / count as f64 + along_edges).min(turns);
        let pass: Work =
            sizes.iter().map(|&size| table_work(size as f64, network.states, entry) * tables).sum();
        let memory: Bytes = sizes.iter().map(|&size| entry.times(size) * tables).sum();

        let half = Budget { work: budget.work / 2.0, memory: budget.memory * 0.5 };
        let passes = half.work / pass;
        let are_tiny = sizes.iter().all(|&size| size <= TINY_STRIP_STATES);
        let has_time = if are_tiny { pass <= budget.work } else { passes >= WANTED_TUNINGS };
        if !has_time || memory > half.memory {
            return None;
        }
        if sizes.iter().map(|&size| key_bits(size)).sum::<u32>() > u128::BITS {
            return Some(Self {
                count,
                tunings: (budget.work / pass).min(MOST_TUNINGS) as usize,
                beam: None,
            });
        }
        // The last pass makes the tables for the beam.
        let is_worth_tuning = count > 1 && passes >= FEWEST_TUNINGS;
        let tunings = if is_worth_tuning { (passes - 1.0).min(MOST_TUNINGS) as usize } else { 0 };
        let width = beam_width(network.states, turns, Budget { memory: budget.memory - memory, ..half });
        (width > 0).then_some(Self {
            count,
            tunings,
            beam: Some(BeamSize { width, shard_nodes: SHARD_NODES }),
        })
    }

    pub fn run(
        self,
        network: &Network,
        order: &EliminationOrder,
        instance: &mut Instance,
        cutoff: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        match TableUnits::new(network).entry {
            Bytes(1) => self.run_with::<u8>(network, order, instance, cutoff, control),
            _ => self.run_with::<u16>(network, order, instance, cutoff, control),
        }
    }

    fn run_with<C: Saturating>(
        self,
        network: &Network,
        order: &EliminationOrder,
        instance: &mut Instance,
        cutoff: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        let strips = Strip::cut(network, order, &instance.gap, self.count, control)?;
        let mut relaxation = Relaxation::new(network, order, strips, control)?;
        if let Some(sum) = relaxation.tune::<C>(self.tunings, control)? {
            let bound = relaxation.scaled_bound(network, &instance.gap, sum);
            instance.raise_scaled(network, bound, relaxation.units.scale);
        }
        match self.beam {
            Some(size) if instance.best.bound < cutoff => {
                BeamSearch::<C>::new(network, order, &relaxation, size, control)?
                    .run(instance, cutoff, control)
            }
            _ => Ok(()),
        }
    }
}

fn strip_size(states: u8, width: u32) -> Option<usize> {
    usize::from(states).checked_pow(width).filter(|&size| size < MOST_STRIP_STATES)
}

/// The most nodes that a beam over so many turns can keep.
fn beam_width(states: u8, turns: f64, budget: Budget) -> usize {
    let children = f64::from(states);
    // A child takes a node and two places in a hash table, in vectors that are half as large again as they need.
    let child_bytes = (Bytes::of::<Node>(1) + Bytes::of::<u32>(2)) * 1.5;
    let records = turns / turns_per_record(states) as f64;
    let by_memory = budget.memory / (child_bytes * children + Bytes::of::<Trail>(1) * records);
    let by_work = budget.work / (CHILD_WORK * children * turns);
    by_work.min(by_memory).min(MOST_NODES / children) as usize
}
