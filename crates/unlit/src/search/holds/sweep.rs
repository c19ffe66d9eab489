//! A search that decides a button a turn, and follows only the states that could beat a known cost.
//!
//! Where those are too many it keeps the most promising, as a beam. Whatever it drops costs at least its
//! outlook, so a sweep gives a bound as well as an answer, and a proof if it drops nothing that matters.

use fearless_simd::dispatch;

use super::estimate::Estimate;
use super::layer::{Layer, Merger, Node};
use super::order::Order;
use super::problem::{Attempt, Problem};
use super::strip::Step;
use super::table::{Entry, Table};
use crate::Limit;
use crate::control::Control;

/// The bits that a strip with so many states takes in a key.
pub(super) fn key_bits(size: usize) -> u32 {
    size.next_power_of_two().ilog2()
}

/// The most open cells that a key could hold.
pub(super) fn widest(states: u8) -> u32 {
    u128::MAX.ilog(states.into())
}

/// How many turns' presses fit a node.
pub(super) fn turns_per_record(states: u8) -> usize {
    u32::MAX.ilog(states.into()) as usize
}

/// Looks for presses that cost less than `cutoff`, keeping about `width` states at a time.
pub(super) fn sweep<E: Entry>(
    (problem, order): (&Problem, &Order),
    estimate: &Estimate,
    attempt: &mut Attempt,
    (cutoff, width): (u64, usize),
    control: &Control,
) -> Result<(), Limit> {
    let (states, scale) = (problem.states, estimate.units.scale);
    let entries = estimate.strips.iter().map(|strip| strip.size as u64 * strip.steps.len() as u64);
    let node_bytes = width as u64 * u64::from(states) * size_of::<Node>() as u64;
    control.leave_time_to_free(entries.sum::<u64>() * size_of::<E>() as u64 + node_bytes);
    let tables = estimate.tables::<E>(control)?;
    let start = estimate.bound(problem, &attempt.gap, tables.iter().map(|tables| tables[0].get(0)).sum());
    attempt.raise(problem, start, scale);
    if attempt.bound >= cutoff {
        return Ok(());
    }
    let mut fields = vec![0];
    estimate.strips.iter().for_each(|strip| fields.push(fields[fields.len() - 1] + key_bits(strip.size)));
    let part = |&(strip, at): &(usize, usize)| Part {
        step: &estimate.strips[strip].steps[at],
        // Only an empty field can start at the end of the key.
        shift: fields[strip] % u128::BITS,
        mask: (1 << (fields[strip + 1] - fields[strip])) - 1,
        before: &tables[strip][at],
        after: &tables[strip][at + 1],
    };
    let unused = |steps: &Vec<(usize, usize)>| {
        let all = u128::MAX.unbounded_shr(128 - fields[fields.len() - 1]);
        steps.iter().fold(all, |bits, step| bits & !part(step).bits_used())
    };
    let (mut layer, mut bound) = (Layer::new(start), (cutoff * scale) as i64);
    let per_record = turns_per_record(states);
    for (turn, (steps, &button)) in estimate.turns.iter().zip(&order.buttons).enumerate() {
        if turn > 0 && turn % per_record == 0 {
            layer.record(control)?;
        }
        let parts: Vec<_> = steps.iter().map(part).collect();
        let (press, hold) = ((problem.costs[button] * scale) as i64, (problem.hold * scale) as i64);
        let typical = estimate.units.typical as i64;
        let price = |times| {
            let each = |part: &Part<E>| part.step.price(times, 0, hold) + typical * part.rebase();
            press * i64::from(times) + parts.iter().map(each).sum::<i64>()
        };
        let this = Turn {
            prices: (0..states).map(price).collect(),
            parts,
            hold,
            typical,
            digit: u32::from(states).pow((turn % per_record) as u32),
            limit: ((cutoff - problem.grain) * scale) as i64,
        };
        let expand = |nodes: &[Node], cut, merger: &mut Merger| {
            dispatch!(control.simd(), _ => this.expand(nodes, cut, merger));
        };
        layer.advance(states.into(), estimate.turns[turn..].iter().map(unused), expand, control)?;
        bound = layer.narrow(width).map_or(bound, |dropped| bound.min(dropped));
        if layer.len() == 0 {
            break;
        }
    }
    if let Some(records) = layer.best() {
        let states = u32::from(states);
        let digits =
            |record: u32| (0..per_record as u32).map(move |at| (record / states.pow(at) % states) as u8);
        attempt.offer(
            problem,
            order.by_button(problem, &records.into_iter().flat_map(digits).collect::<Vec<_>>()),
        );
    }
    attempt.raise(problem, bound.min((attempt.cost * scale) as i64), scale);
    Ok(())
}

/// One button's work. Costs are times the estimate's scale.
struct Turn<'a, E> {
    parts: Vec<Part<'a, E>>,
    /// What each number of presses adds to the outlook of any state.
    prices: Vec<i64>,
    hold: i64,
    /// The worth of a 1 in a table.
    typical: i64,
    /// The worth of one press in a node's `presses`.
    digit: u32,
    /// The worst outlook that could still beat the cutoff.
    limit: i64,
}

impl<E: Entry> Turn<'_, E> {
    #[inline(always)]
    fn expand(&self, nodes: &[Node], cut: (i64, u64), merger: &mut Merger) {
        for node in nodes {
            if node.rank() > cut {
                continue;
            }
            for (times, price) in self.prices.iter().enumerate() {
                let (mut key, mut outlook) = (node.key, node.outlook + price);
                for Part { step, shift, mask, before, after } in &self.parts {
                    let state = (key >> shift) as usize & mask;
                    let (next, holds) = step.apply(state, times as u8);
                    key ^= ((state ^ next) as u128) << shift;
                    let change = after.entries[next].into() - before.entries[state].into();
                    outlook += self.hold * i64::from(holds) + self.typical * change;
                }
                if outlook <= self.limit {
                    merger.add(Node {
                        key,
                        outlook,
                        presses: node.presses + times as u32 * self.digit,
                        ..*node
                    });
                }
            }
        }
    }
}

/// One button's work on one strip's field of the key.
struct Part<'a, E> {
    step: &'a Step,
    shift: u32,
    mask: usize,
    before: &'a Table<E>,
    after: &'a Table<E>,
}

impl<E> Part<'_, E> {
    fn bits_used(&self) -> u128 {
        ((self.step.bits_used() & self.mask) as u128) << self.shift
    }

    fn rebase(&self) -> i64 {
        self.after.offset - self.before.offset
    }
}
