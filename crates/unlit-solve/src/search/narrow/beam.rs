//! A beam search: it decides a button a turn, and follows only the states that could beat a known cost.
//!
//! A state's *outlook* is its cost so far plus the [relaxation](super::relaxation)'s bound on the rest. If an
//! answer of cost 50 is known, a state that has cost 20 and needs at least 30 more is dropped, and nothing is
//! lost. Where the others are too many, only those with the best outlook go on. Whatever is dropped then costs at
//! least its outlook: if the best to go had 48, no solution costs less than 48 unless the beam finds it. So a
//! beam gives a bound as well as an answer, and a proof if it drops nothing that matters.
//!
//! Outlooks are costs times the relaxation's scale. The prices on windows are in the tables, but not in the cost so far,
//! where they cancel.

use fearless_simd::dispatch;

use super::cut::Stop;
use super::elimination::EliminationOrder;
use super::expansion::{Expansion, Field};
use super::layer::{Layer, Merger, Node};
use super::relaxation::Relaxation;
use super::strip::Prices;
use super::table::CostTable;
use super::tuning::{
    ANSWER_SHARE, BOUND_SHARE, CHILD_WORK, CROWDING, HEADROOM, HOPELESS_GAP, LEAST_GROWTH, MOST_GROWTH,
    PROOF_CREDIT,
};
use crate::search::instance::Instance;
use crate::search::network::Network;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

/// The bits that a strip with so many states takes in a key.
pub(super) fn key_bits(size: usize) -> u32 {
    size.next_power_of_two().ilog2()
}

/// How many turns' presses fit a node.
pub(super) fn turns_per_record(states: u8) -> usize {
    u32::MAX.ilog(states.into()) as usize
}

/// What the beams on one set of strips may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BeamPlan {
    pub work: Work,
    /// The most nodes that memory allows after a turn.
    pub widest: usize,
    /// About this many nodes are in each shard.
    pub shard_nodes: usize,
}

pub(super) struct BeamSearch<'a> {
    network: &'a Network,
    order: &'a EliminationOrder,
    relaxation: &'a Relaxation,
    tables: Vec<Vec<CostTable<u16>>>,
    /// The bit at which each strip's state starts in a key, and the one at which the last ends.
    field_starts: Vec<u32>,
}

impl<'a> BeamSearch<'a> {
    /// Makes the tables of the strips.
    pub fn new(
        network: &'a Network,
        order: &'a EliminationOrder,
        relaxation: &'a Relaxation,
        control: &Control,
    ) -> Result<Self, Limit> {
        control.leave_time_to_free(relaxation.table_bytes());
        let mut field_starts = vec![0];
        for strip in &relaxation.strips {
            field_starts.push(field_starts[field_starts.len() - 1] + key_bits(strip.size));
        }
        Ok(Self { network, order, relaxation, tables: relaxation.tables(control)?, field_starts })
    }

    /// Spends about `plan.work`, or a few times that if it should end in a proof, on presses that cost less than
    /// `cutoff`. The states of all strips must fit a key together.
    ///
    /// A narrow beam finds good answers. But the states in doubt are crowded into the early turns, where the bound on
    /// the rest is weakest, so one width for all turns is a poor way to raise the bound. That is left to beams that
    /// are as wide as they need, each with a slightly higher ceiling than the last.
    pub fn run(
        &self,
        plan: BeamPlan,
        instance: &mut Instance,
        cutoff: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        let (network, turns) = (self.network, self.order.turns() + 1);
        let node_work = CHILD_WORK.times(network.states.into());
        let sweep = |instance: &mut Instance, ceiling, work: Work, is_even: bool| {
            let nodes = (work / node_work) as usize;
            let width = |spent: usize| {
                if is_even { nodes / turns } else { nodes.saturating_sub(spent) / turns.div_ceil(CROWDING) }
            };
            let width = |spent| width(spent).clamp(1, plan.widest);
            Ok::<_, Limit>(
                node_work.times(1 + self.sweep(&width, plan.shard_nodes, instance, ceiling, control)?),
            )
        };
        let mut step = self.relaxation.units.typical;
        if cutoff - instance.best.bound > HOPELESS_GAP * step {
            return sweep(instance, cutoff, plan.work, true).map(drop);
        }
        let mut left = plan.work * BOUND_SHARE - sweep(instance, cutoff, plan.work * ANSWER_SHARE, true)?;
        let (mut last, mut growth, mut beams) = (None::<Work>, MOST_GROWTH, 0);
        loop {
            let cutoff = cutoff.min(instance.best.cost);
            let ceiling = cutoff.min((instance.best.bound + step).next_multiple_of(network.costs.grain));
            let expected = last.map_or(Work::ZERO, |last| last * growth);
            let to_prove = expected * growth.powf((cutoff - ceiling) as f64 / step as f64);
            let has_credit = last.is_some() && to_prove <= plan.work * PROOF_CREDIT;
            if instance.best.bound >= cutoff || expected > left && !has_credit {
                return Ok(());
            }
            // Once their growth is known and a proof is in sight, the beams on the way to it would only add to its work.
            let (ceiling, expected) =
                if has_credit && beams >= 2 { (cutoff, to_prove) } else { (ceiling, expected) };
            let spent =
                sweep(instance, ceiling, left.max(expected).max(plan.work * ANSWER_SHARE) * HEADROOM, false)?;
            if instance.best.bound < ceiling.min(instance.best.cost) {
                return Ok(());
            }
            growth = last.map_or(growth, |last| (spent / last).min(MOST_GROWTH));
            if growth < LEAST_GROWTH {
                (step, growth) = (2 * step, (growth * growth).max(1.0));
            }
            (left, last, beams) = (left - spent, Some(spent), beams + 1);
        }
    }

    /// One beam that looks for presses below `cutoff`, and returns how many nodes it kept in all. `width` says how many
    /// it may keep after a turn, given how many it has kept so far.
    pub fn sweep(
        &self,
        width: &dyn Fn(usize) -> usize,
        shard_nodes: usize,
        instance: &mut Instance,
        cutoff: u64,
        control: &Control,
    ) -> Result<usize, Limit> {
        let Self { network, relaxation, .. } = self;
        let scale = relaxation.units.scale;
        let first_outlook = self.first_outlook(&instance.gap);
        let node_bytes = Bytes::of::<Node>(width(0)).times(network.states.into());
        control.leave_time_to_free(relaxation.table_bytes() + node_bytes);

        // Every solution reaches the cutoff, or passes through a state that is cut, or is followed to the end.
        let mut bound = (cutoff * scale) as i64;
        let mut layer = Layer::new(first_outlook, shard_nodes);
        let mut nodes = 0;
        for turn in 0..self.order.turns() {
            if turn > 0 && turn % turns_per_record(network.states) == 0 {
                layer.record(control)?;
            }
            let expansion = self.expansion(turn, cutoff);
            let expand = |nodes: &[Node], cut, merger: &mut Merger| {
                dispatch!(control.simd(), _ => expansion.expand(nodes, cut, merger));
            };
            let unused = relaxation.stops[turn..].iter().map(|stops| self.unused_bits(stops));
            layer.advance(network.states.into(), unused, expand, control)?;
            let width = width(nodes);
            if let Some(best_cut) = layer.cut_to(width) {
                bound = bound.min(best_cut);
            }
            nodes += layer.len().min(width);
            if layer.len() == 0 {
                break;
            }
        }
        if let Some(end) = layer.best() {
            bound = bound.min(end.outlook);
            instance.offer(network, self.presses(layer.retrace(end)));
        }
        instance.raise_scaled(network, bound, scale);
        Ok(nodes)
    }

    /// The outlook before any button is decided.
    pub fn first_outlook(&self, gap: &[u8]) -> i64 {
        let (units, strips_sum) = (self.relaxation.units, self.tables.iter().map(|tables| tables[0].get(0)));
        units.typical as i64 * strips_sum.sum::<i64>()
            + (self.network.unavoidable_cost(gap) * units.scale) as i64
    }

    pub fn expansion(&self, turn: usize, cutoff: u64) -> Expansion<'_> {
        let Network { states, costs, .. } = self.network;
        let units = self.relaxation.units;
        let scaled = |cost: u64| (cost * units.scale) as i64;
        let hold = scaled(costs.hold) / self.relaxation.hold_parts as i64;
        let table_unit = units.typical as i64;
        let fields: Vec<_> = self.relaxation.stops[turn].iter().map(|&stop| self.field(stop)).collect();
        let fixed_change = |times| {
            let in_strip = |field: &Field| {
                let lone_holds = field.transition.fixed_cost(times, Prices { press: 0, hold });
                lone_holds + table_unit * (field.after.offset - field.before.offset)
            };
            scaled(self.network.price(self.order.buttons[turn], times))
                + fields.iter().map(in_strip).sum::<i64>()
        };
        Expansion {
            fixed_changes: (0..*states).map(fixed_change).collect(),
            fields,
            hold,
            table_unit,
            trail_digit: u32::from(*states).pow((turn % turns_per_record(*states)) as u32),
            worst_outlook: scaled(cutoff - costs.grain),
        }
    }

    fn field(&self, Stop { strip, at }: Stop) -> Field<'_> {
        Field {
            transition: &self.relaxation.strips[strip].transitions[at],
            // Only an empty field can start at the end of the key.
            shift: self.field_starts[strip] % u128::BITS,
            mask: (1 << (self.field_starts[strip + 1] - self.field_starts[strip])) - 1,
            before: &self.tables[strip][at],
            after: &self.tables[strip][at + 1],
        }
    }

    /// The bits of the key that a turn with these stops neither reads nor changes.
    fn unused_bits(&self, stops: &[Stop]) -> u128 {
        let key_len = self.field_starts[self.field_starts.len() - 1];
        let mut unused = u128::MAX.unbounded_shr(u128::BITS - key_len);
        for field in stops.iter().map(|&stop| self.field(stop)) {
            unused &= !(((field.transition.bits_used() & field.mask) as u128) << field.shift);
        }
        unused
    }

    /// How often each button is pressed, from the numbers whose digits say so turn by turn.
    fn presses(&self, records: Vec<u32>) -> Vec<u8> {
        let states = u32::from(self.network.states);
        let turns = turns_per_record(self.network.states) as u32;
        let digits = |record: u32| (0..turns).map(move |at| (record / states.pow(at) % states) as u8);
        self.order.by_button(self.network, records.into_iter().flat_map(digits))
    }
}
