//! The dynamic programme over every state of a strip. It gives the presses, and not only their cost.
//!
//! After the last turn nothing is left to pay, so that table is all zeros. Each earlier table follows from the
//! next, and the first one's entry for the empty state is the least cost. The presses are then read off
//! forwards: at each turn, take the choice that is cheapest together with the table after it.
//!
//! So tables are made backwards but read forwards, and there may be room for only a few. One is therefore kept
//! for a whole *leg* of turns, which is crossed by trying everything, and those that do not fit are made again
//! from [`checkpoints`]. A 14x14 board has 196 tables of 256 MiB, but only 11 legs.

use std::ops::Range;

use super::budget::Budget;
use super::checkpoints;
use super::cut::Cut;
use super::elimination::EliminationOrder;
use super::kernel::Saturating;
use super::strip::{MOST_DIGIT_STATES, Prices, Strip, Transition};
use super::table::{CostTable, table_work};
use super::tuning::{
    HOPELESS_GAP, LONG_BOARD_CREDIT, LONG_BOARD_TURNS, MOST_CROSSINGS, STATES_PER_CROSSING, TURN_BYTES,
};
use crate::search::instance::Instance;
use crate::search::network::Network;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

/// The last table, one checkpoint, and one to work in.
const FEWEST_TABLES: usize = 3;

/// Is told what fraction of the work is done.
pub(crate) type Tick<'a> = &'a (dyn Fn(f64) -> Result<(), Limit> + Sync);

/// The programme on one strip.
struct Programme<'a, C> {
    strip: &'a Strip,
    hold: i64,
    checkpoints: usize,
    spare: Vec<CostTable<C>>,
}

/// The cheapest way through a strip.
struct Path {
    /// A lower bound if entries were capped, and otherwise exact.
    pub cost: i64,
    /// How often the button of each transition is pressed.
    pub presses: Vec<u8>,
}

/// The table before the transition numbered `at`.
struct Checkpoint<C> {
    at: usize,
    table: CostTable<C>,
}

impl<'a, C: Saturating> Programme<'a, C> {
    /// It holds at most `tables` tables at once.
    pub fn new(strip: &'a Strip, hold: i64, tables: usize) -> Self {
        Self { strip, hold, checkpoints: tables.max(FEWEST_TABLES) - 2, spare: Vec::new() }
    }

    /// The cheapest path, given what a press costs at each transition.
    pub fn solve(&mut self, costs: &[i64], tick: Tick, control: &Control) -> Result<Path, Limit> {
        let Strip { transitions, size } = self.strip;
        let leg = transitions.first().map_or(1, |first| leg_turns(*size as f64, first.states));
        let legs = transitions.len().div_ceil(leg);
        let all_tables = transitions.len() * checkpoints::passes(legs, self.checkpoints);
        let mut tables_made = 0;
        let mut count_table = || {
            tables_made += 1;
            tick(tables_made as f64 / all_tables as f64)
        };

        let mut kept = vec![Checkpoint { at: legs * leg, table: CostTable::zeros(*size, control)? }];
        let mut path = Path { cost: 0, presses: Vec::new() };
        let mut state = 0;
        for start in (0..transitions.len()).step_by(leg) {
            while let Some(nearest) = kept.last().filter(|nearest| nearest.at > start + leg) {
                let legs_between = (nearest.at - start) / leg - 1;
                let hop = checkpoints::hop(legs_between, self.checkpoints + 1 - kept.len());
                let earlier = self.go_back(nearest, hop * leg, costs, &mut count_table, control)?;
                kept.push(earlier);
            }
            let end = kept.pop().expect("the last leg ends at the last checkpoint");
            let turns = start..end.at.min(transitions.len());
            let crossing = Leg::new(&transitions[turns.clone()], &costs[turns], self.hold, &end.table);
            let cost = crossing.cross(&mut state, &mut path.presses);
            if start == 0 {
                path.cost = cost;
            }
            if !kept.is_empty() {
                self.spare.push(end.table);
            }
        }
        Ok(path)
    }

    /// Makes the checkpoint that lies so many turns before another.
    fn go_back(
        &mut self,
        from: &Checkpoint<C>,
        turns: usize,
        costs: &[i64],
        count_table: &mut impl FnMut() -> Result<(), Limit>,
        control: &Control,
    ) -> Result<Checkpoint<C>, Limit> {
        let transitions = &self.strip.transitions;
        let (start, end) = (from.at - turns, from.at.min(transitions.len()));
        let mut table = self.spare.pop().unwrap_or_default();
        let mut next = self.spare.pop().unwrap_or_default();
        for at in (start..end).rev() {
            let after = if at + 1 == end { &from.table } else { &table };
            next.fill(after, &transitions[at], Prices { press: costs[at], hold: self.hold }, control)?;
            std::mem::swap(&mut table, &mut next);
            count_table()?;
        }
        self.spare.push(next);
        Ok(Checkpoint { at: start, table })
    }
}

/// A few transitions, and the table after the last of them.
struct Leg<'a, C> {
    transitions: &'a [Transition],
    /// For each transition, the fixed cost of each number of presses.
    fixed_costs: Vec<i64>,
    hold: i64,
    after: &'a CostTable<C>,
}

impl<'a, C: Saturating> Leg<'a, C> {
    fn new(transitions: &'a [Transition], costs: &[i64], hold: i64, after: &'a CostTable<C>) -> Self {
        let mut fixed_costs = Vec::new();
        for (transition, &press) in transitions.iter().zip(costs) {
            let prices = Prices { press, hold };
            fixed_costs.extend((0..transition.states).map(|times| transition.fixed_cost(times, prices)));
        }
        Self { transitions, fixed_costs, hold, after }
    }

    /// Moves `state` across the leg in the best way, and returns the least cost of finishing from where it was.
    fn cross(&self, state: &mut usize, presses: &mut Vec<u8>) -> i64 {
        let (cost, mut choices) = self.best_from(0, *state);
        for transition in self.transitions {
            let times = (choices % u32::from(transition.states)) as u8;
            choices /= u32::from(transition.states);
            *state = transition.apply(*state, times).state;
            presses.push(times);
        }
        cost
    }

    /// The least cost of finishing from a state before transition `at`, and its presses as the digits of a number.
    fn best_from(&self, at: usize, state: usize) -> (i64, u32) {
        let Some(transition) = self.transitions.get(at) else { return (self.after.get(state), 0) };
        let fixed_costs = &self.fixed_costs[at * usize::from(transition.states)..];
        let press = |(times, fixed_cost): (u8, &i64)| {
            let arrival = transition.apply(state, times);
            let (later_cost, later_choices) = self.best_from(at + 1, arrival.state);
            let cost = fixed_cost + self.hold * i64::from(arrival.holds) + later_cost;
            (cost, later_choices * u32::from(transition.states) + u32::from(times))
        };
        (0..transition.states).zip(fixed_costs).map(press).min().unwrap_or_default()
    }
}

/// The turns in a leg: so few that trying every way across is quick beside making their tables.
fn leg_turns(size: f64, states: u8) -> usize {
    let crossings = ((size / STATES_PER_CROSSING) as u32).clamp(states.into(), MOST_CROSSINGS);
    crossings.ilog(states.into()) as usize
}

/// The programme on one strip that has every cell, which settles the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WholeProgramme {
    /// How many it may hold at once.
    pub tables: usize,
    /// The size of an entry.
    pub entry: Bytes,
    pub work: Work,
}

impl WholeProgramme {
    /// `None` unless it fits in `memory`. Answers that cost `cutoff` or more are of no interest.
    pub fn plan(network: &Network, order: &EliminationOrder, cutoff: u64, memory: Bytes) -> Option<Self> {
        let size = usize::from(network.states).checked_pow(order.width)?;
        if network.states > 2 && size as u64 > MOST_DIGIT_STATES {
            return None;
        }
        let entry = entry_bytes(network, order, cutoff)?;
        let legs = order.turns().div_ceil(leg_turns(size as f64, network.states));
        let memory = memory - TURN_BYTES.times(order.turns());
        let tables = ((memory / entry.times(size)) as usize).min(legs + FEWEST_TABLES);
        let passes = checkpoints::passes(legs, tables.checked_sub(FEWEST_TABLES)? + 1);
        let work = table_work(size as f64, network.states, entry).times(passes).times(order.turns());
        Some(Self { tables, entry, work })
    }

    /// The plan for a par that is known to lie in `open`, if the budget covers it.
    pub fn within(
        network: &Network,
        order: &EliminationOrder,
        open: Range<u64>,
        budget: Budget,
    ) -> Option<Self> {
        let is_long = order.turns() as f64 > LONG_BOARD_TURNS * f64::from(order.width);
        let is_far = open.end - open.start > HOPELESS_GAP * network.costs.typical();
        let allowance = if is_long && is_far { budget.work * LONG_BOARD_CREDIT } else { budget.work };
        Self::plan(network, order, open.end, budget.memory).filter(|programme| programme.work <= allowance)
    }

    pub fn run(
        self,
        network: &Network,
        order: &EliminationOrder,
        instance: &mut Instance,
        tick: Tick,
        control: &Control,
    ) -> Result<(), Limit> {
        let (strips, _) = Cut::WHOLE.strips(network, order, &instance.gap, control)?;
        let strip = &strips[0];
        let grain = network.costs.grain;
        let in_grains = |&button: &usize| (network.costs.presses[button] / grain) as i64;
        let costs: Vec<_> = order.buttons.iter().map(in_grains).collect();
        let hold = hold_in_grains(network);
        control.leave_time_to_free(self.entry.times(strip.size).times(self.tables));
        let path = match self.entry {
            Bytes(1) => Programme::<u8>::new(strip, hold as i64, self.tables).solve(&costs, tick, control),
            Bytes(2) => Programme::<u16>::new(strip, hold as i64, self.tables).solve(&costs, tick, control),
            _ => Programme::<u32>::new(strip, hold as i64, self.tables).solve(&costs, tick, control),
        }?;
        instance.offer(network, order.by_button(network, path.presses));
        // If the hold's price was lowered, the presses still cost less than it, so this counts the holds.
        let (holds, rest) = (path.cost as u64 / hold, path.cost as u64 % hold);
        let least = holds * network.costs.hold + rest * grain + network.unavoidable_cost(&instance.gap);
        instance.raise(network, least);
        Ok(())
    }
}

/// A hold's cost in grains. One that is dearer than all presses together ranks solutions as any such does.
fn hold_in_grains(network: &Network) -> u64 {
    let costs = &network.costs;
    let all_presses = costs.presses.iter().sum::<u64>() * u64::from(network.states - 1);
    (costs.hold / costs.grain).min(all_presses / costs.grain + 1)
}

/// The size of an entry with which capping loses nothing, for either of two reasons.
///
/// Holds on the open cells turn any state into any other, which limits how far entries differ, and holds on the
/// cells that close limit how far the least entry rises, in this turn and in the one after. Or else an entry can
/// hold the cutoff, so that only ways of no interest are capped.
fn entry_bytes(network: &Network, order: &EliminationOrder, cutoff: u64) -> Option<Bytes> {
    let holds = u64::from(network.states - 1) * u64::from(order.width + 2 * order.closings);
    let most = hold_in_grains(network).saturating_mul(holds).min(cutoff / network.costs.grain);
    [1, 2, 4].into_iter().find(|bytes| most >> (8 * bytes) == 0).map(Bytes)
}
