//! A beam search: it decides a button a turn, and follows only the states that could beat a known cost.
//!
//! A state's *outlook* is its cost so far plus the [relaxation](super::relaxation)'s bound on the rest. If an
//! answer of cost 50 is known, a state that has cost 20 and needs at least 30 more is dropped, and nothing is
//! lost. Where the others are too many, only those with the best outlook go on. Whatever is dropped then costs at
//! least its outlook: if the best to go had 48, no solution costs less than 48 unless the beam finds it. So a
//! beam gives a bound as well as an answer, and a proof if it drops nothing that matters.
//!
//! Outlooks are costs times the relaxation's scale.

use fearless_simd::dispatch;

use super::elimination::EliminationOrder;
use super::kernel::Saturating;
use super::layer::{Layer, Merger, Node, Rank};
use super::relaxation::{Relaxation, Stop};
use super::strip::{Prices, Transition};
use super::table::CostTable;
use crate::search::instance::Instance;
use crate::search::network::Network;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control};

/// The bits that a strip with so many states takes in a key.
pub(super) fn key_bits(size: usize) -> u32 {
    size.next_power_of_two().ilog2()
}

/// How many turns' presses fit a node.
pub(super) fn turns_per_record(states: u8) -> usize {
    u32::MAX.ilog(states.into()) as usize
}

/// How many states a beam keeps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BeamSize {
    /// About this many after each turn.
    pub width: usize,
    /// About this many in each shard.
    pub shard_nodes: usize,
}

pub(super) struct BeamSearch<'a, C> {
    network: &'a Network,
    order: &'a EliminationOrder,
    relaxation: &'a Relaxation,
    size: BeamSize,
    tables: Vec<Vec<CostTable<C>>>,
    /// The bit at which each strip's state starts in a key, and the one at which the last ends.
    field_starts: Vec<u32>,
}

impl<'a, C: Saturating> BeamSearch<'a, C> {
    /// The states of all strips must fit a key together.
    pub fn new(
        network: &'a Network,
        order: &'a EliminationOrder,
        relaxation: &'a Relaxation,
        size: BeamSize,
        control: &Control,
    ) -> Result<Self, Limit> {
        let table_bytes: Bytes = relaxation.strips.iter().map(|strip| Bytes::of::<C>(strip.entries())).sum();
        control.leave_time_to_free(table_bytes + Bytes::of::<Node>(size.width).times(network.states.into()));
        let mut field_starts = vec![0];
        for strip in &relaxation.strips {
            field_starts.push(field_starts[field_starts.len() - 1] + key_bits(strip.size));
        }
        Ok(Self { network, order, relaxation, size, tables: relaxation.tables(control)?, field_starts })
    }

    /// Looks for presses that cost less than `cutoff`.
    pub fn run(&self, instance: &mut Instance, cutoff: u64, control: &Control) -> Result<(), Limit> {
        let Self { network, relaxation, .. } = self;
        let scale = relaxation.units.scale;
        let first_outlook = self.first_outlook(&instance.gap);
        instance.raise_scaled(network, first_outlook, scale);
        if instance.best.bound >= cutoff {
            return Ok(());
        }

        // Every solution reaches the cutoff, or passes through a state that is cut, or is followed to the end.
        let mut bound = (cutoff * scale) as i64;
        let mut layer = Layer::new(first_outlook, self.size.shard_nodes);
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
            if let Some(best_cut) = layer.cut_to(self.size.width) {
                bound = bound.min(best_cut);
            }
            if layer.len() == 0 {
                break;
            }
        }
        if let Some(end) = layer.best() {
            bound = bound.min(end.outlook);
            instance.offer(network, self.presses(layer.retrace(end)));
        }
        instance.raise_scaled(network, bound, scale);
        Ok(())
    }

    /// The outlook before any button is decided.
    pub fn first_outlook(&self, gap: &[u8]) -> i64 {
        let strips_sum = self.tables.iter().map(|tables| tables[0].get(0)).sum();
        self.relaxation.scaled_bound(self.network, gap, strips_sum)
    }

    pub fn expansion(&self, turn: usize, cutoff: u64) -> Expansion<'_, C> {
        let Network { states, costs, .. } = self.network;
        let units = self.relaxation.units;
        let scaled = |cost: u64| (cost * units.scale) as i64;
        let hold = scaled(costs.hold);
        let table_unit = units.typical as i64;
        let fields: Vec<_> = self.relaxation.stops[turn].iter().map(|&stop| self.field(stop)).collect();
        let fixed_change = |times| {
            let in_strip = |field: &Field<C>| {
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

    fn field(&self, Stop { strip, at }: Stop) -> Field<'_, C> {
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

/// How one turn leads from a node to its children.
pub(super) struct Expansion<'a, C> {
    fields: Vec<Field<'a, C>>,
    /// What each number of presses adds to the outlook of any state.
    fixed_changes: Vec<i64>,
    hold: i64,
    /// The worth of a 1 in a table.
    table_unit: i64,
    /// The worth of one press in a node's trail.
    trail_digit: u32,
    /// The worst that could still beat the cutoff.
    worst_outlook: i64,
}

/// What one turn does to one strip's part of the key.
struct Field<'a, C> {
    transition: &'a Transition,
    shift: u32,
    mask: usize,
    before: &'a CostTable<C>,
    after: &'a CostTable<C>,
}

impl<C: Saturating> Expansion<'_, C> {
    #[inline(always)]
    fn expand(&self, nodes: &[Node], cut: Rank, merger: &mut Merger) {
        for node in nodes {
            if node.rank() > cut {
                continue;
            }
            for times in 0..self.fixed_changes.len() as u8 {
                if let Some((key, outlook)) = self.child(node.key, node.outlook, times) {
                    let mut child = Node { key, outlook, ..*node };
                    child.trail.latest += u32::from(times) * self.trail_digit;
                    merger.add(child);
                }
            }
        }
    }

    /// The key and the outlook after so many presses, unless that outlook cannot beat the cutoff.
    #[inline(always)]
    pub fn child(&self, mut key: u128, mut outlook: i64, times: u8) -> Option<(u128, i64)> {
        outlook += self.fixed_changes[usize::from(times)];
        for Field { transition, shift, mask, before, after } in &self.fields {
            let state = (key >> shift) as usize & mask;
            let arrival = transition.apply(state, times);
            key ^= ((state ^ arrival.state) as u128) << shift;
            let bound_change = after.entries[arrival.state].into() - before.entries[state].into();
            outlook += self.hold * i64::from(arrival.holds) + self.table_unit * bound_change;
        }
        (outlook <= self.worst_outlook).then_some((key, outlook))
    }
}
