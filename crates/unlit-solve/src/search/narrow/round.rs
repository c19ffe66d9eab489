//! The best use of a budget on one network: the whole programme if the budget covers it, or else the widest
//! strips that half of the budget covers, and the widest beam that the other half does.

use super::beam::{BeamSearch, BeamSize, key_bits, turns_per_record};
use super::elimination::EliminationOrder;
use super::incumbent::Incumbent;
use super::kernel::Saturating;
use super::layer::{Node, Trail};
use super::network::Network;
use super::programme::{Tick, WholeProgramme};
use super::relaxation::{Relaxation, TableUnits};
use super::strip::Strip;
use super::table::table_work;
use super::tuning::{
    CHILD_WORK, FEWEST_TUNINGS, LONG_BOARD_CREDIT, LONG_BOARD_TURNS, MOST_TUNINGS, SHARD_NODES,
    TINY_STRIP_STATES, TURN_BYTES, WANTED_TUNINGS,
};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

/// Nodes, and the states of a strip, are numbered in 32 bits.
const MOST_NODES: f64 = 1e9;
const MOST_STRIP_STATES: usize = 1 << 30;

/// What a round may spend.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub work: Work,
    pub memory: Bytes,
}

impl Budget {
    /// Whether a beam with more work would be no wider, for want of memory.
    pub fn is_memory_bound(self, network: &Network) -> bool {
        let nodes_in_time = self.work / CHILD_WORK.times(network.buttons() + 1);
        nodes_in_time > self.memory / Bytes::of::<Node>(1)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Round {
    Programme(WholeProgramme),
    Strips(Strips),
}

/// Strips to bound the cost, and a beam guided by them if their states fit its keys.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strips {
    pub count: usize,
    pub tunings: usize,
    pub beam: Option<BeamSize>,
}

impl Round {
    /// `None` if the budget is too small for anything. Answers that cost `cutoff` or more are of no interest.
    pub fn plan(
        network: &Network,
        order: &EliminationOrder,
        cutoff: u64,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
        let budget = Budget { memory: budget.memory - TURN_BYTES.times(order.turns()), ..budget };
        let is_long = order.turns() as f64 > LONG_BOARD_TURNS * f64::from(order.width);
        let allowance = if is_long { budget.work * LONG_BOARD_CREDIT } else { budget.work };
        match WholeProgramme::plan(network, order, cutoff, budget.memory) {
            Some(programme) if programme.work <= allowance => Ok(Some(Self::Programme(programme))),
            _ => Ok(Strips::plan(network, order, budget, control)?.map(Self::Strips)),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Programme(_) => "dynamic programme",
            Self::Strips(Strips { beam: None, .. }) => "bounds from strips",
            Self::Strips(_) => "sweep bounded by strips",
        }
    }

    pub fn run(
        self,
        network: &Network,
        order: &EliminationOrder,
        incumbent: &mut Incumbent,
        cutoff: u64,
        tick: Tick,
        control: &Control,
    ) -> Result<(), Limit> {
        match self {
            Self::Programme(programme) => programme.run(network, order, incumbent, tick, control),
            Self::Strips(strips) => match TableUnits::new(network).entry {
                Bytes(1) => strips.run::<u8>(network, order, incumbent, cutoff, control),
                _ => strips.run::<u16>(network, order, incumbent, cutoff, control),
            },
        }
    }
}

impl Strips {
    /// The fewest strips that leave half of the budget to the beam.
    pub fn plan(
        network: &Network,
        order: &EliminationOrder,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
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

    fn run<C: Saturating>(
        self,
        network: &Network,
        order: &EliminationOrder,
        incumbent: &mut Incumbent,
        cutoff: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        let strips = Strip::cut(network, order, &incumbent.gap, self.count, control)?;
        let mut relaxation = Relaxation::new(network, order, strips, control)?;
        if let Some(sum) = relaxation.tune::<C>(self.tunings, control)? {
            let bound = relaxation.scaled_bound(network, &incumbent.gap, sum);
            incumbent.raise_scaled(network, bound, relaxation.units.scale);
        }
        match self.beam {
            Some(size) if incumbent.bound < cutoff => {
                BeamSearch::<C>::new(network, order, &relaxation, size, control)?
                    .run(incumbent, cutoff, control)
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
