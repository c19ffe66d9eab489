//! The dynamic programme over every state of a strip, with the presses and not only their cost.
//!
//! Tables are made backwards but read forwards, and there may be room for only a few. So one is kept for a
//! whole leg of steps, which is crossed by trying everything, and those that do not fit are made again from
//! checkpoints on Griewank's binomial schedule.

use super::order::Order;
use super::problem::{Attempt, Problem};
use super::strip::{Step, Strip};
use super::table::{Entry, Table};
use crate::Limit;
use crate::control::Control;

/// The last table, one checkpoint, and one to work in.
pub(super) const FEWEST_TABLES: usize = 3;

/// Is told what fraction of the work is done.
pub(super) type Tick<'a> = &'a (dyn Fn(f64) -> Result<(), Limit> + Sync);

pub(super) struct Programme<'a, E> {
    strip: &'a Strip,
    hold: i64,
    checkpoints: usize,
    spare: Vec<Table<E>>,
}

impl<'a, E: Entry> Programme<'a, E> {
    /// It holds at most `tables` tables at once.
    pub fn new(strip: &'a Strip, hold: i64, tables: usize) -> Self {
        Self { strip, hold, checkpoints: tables.max(FEWEST_TABLES) - 2, spare: Vec::new() }
    }

    /// The least cost, given a press's cost at each step, and how often each step presses to reach it. If
    /// entries were capped, the cost is a lower bound.
    pub fn solve(&mut self, costs: &[i64], tick: Tick, control: &Control) -> Result<(i64, Vec<u8>), Limit> {
        let Strip { steps, size, .. } = self.strip;
        let leg = steps.first().map_or(1, |step| leg(*size as f64, step.states));
        let work = steps.len() as f64 * passes(steps.len().div_ceil(leg), self.checkpoints) as f64;
        // Each checkpoint is the table before the step with its number.
        let mut kept = vec![(steps.len().next_multiple_of(leg), Table::zeros(*size))];
        let (mut state, mut least, mut presses, mut done) = (0, None, Vec::new(), 0.0);
        for start in (0..steps.len()).step_by(leg) {
            while let Some((from, after)) = kept.last().filter(|(from, _)| *from > start + leg) {
                let to = from - leg * hop((from - start) / leg - 1, self.checkpoints + 1 - kept.len());
                let [mut table, mut next] = [(); 2].map(|()| self.spare.pop().unwrap_or_default());
                for (count, at) in (to..steps.len().min(*from)).rev().enumerate() {
                    let after = if count == 0 { after } else { &table };
                    next.fill(after, &steps[at], (costs[at], self.hold), control)?;
                    std::mem::swap(&mut table, &mut next);
                    done += 1.0;
                    tick(done / work)?;
                }
                self.spare.push(next);
                kept.push((to, table));
            }
            let Some((end, after)) = kept.pop() else { break };
            let steps = &steps[start..end.min(steps.len())];
            let prices = steps
                .iter()
                .zip(&costs[start..])
                .flat_map(|(step, &press)| (0..step.states).map(move |times| (step, times, press)));
            let prices: Vec<_> =
                prices.map(|(step, times, press)| step.price(times, press, self.hold)).collect();
            let (cost, mut choices) = self.cross(steps, &prices, state, &after);
            least.get_or_insert(cost);
            for step in steps {
                let times = (choices % u32::from(step.states)) as u8;
                choices /= u32::from(step.states);
                state = step.apply(state, times).0;
                presses.push(times);
            }
            self.spare.extend((!kept.is_empty()).then_some(after));
        }
        Ok((least.unwrap_or(0), presses))
    }

    /// The least cost from `state` through `steps` to the end, and its presses as the digits of a number.
    fn cross(&self, steps: &[Step], prices: &[i64], state: usize, after: &Table<E>) -> (i64, u32) {
        let [step, rest @ ..] = steps else { return (after.get(state), 0) };
        let (here, later) = prices.split_at(step.states.into());
        let press = |(times, price): (u8, &i64)| {
            let (next, holds) = step.apply(state, times);
            let (cost, choices) = self.cross(rest, later, next, after);
            (cost + price + self.hold * i64::from(holds), choices * u32::from(step.states) + u32::from(times))
        };
        (0..step.states).zip(here).map(press).min().unwrap_or_default()
    }
}

/// The steps in a leg: so few that trying every way across is quick beside making their tables.
pub(super) fn leg(size: f64, states: u8) -> usize {
    ((size / 256.0) as u32).clamp(states.into(), 1 << 18).ilog(states.into()) as usize
}

/// How many legs can be reversed with so many checkpoints, if none is made more than `passes` times.
fn reach(checkpoints: usize, passes: usize) -> usize {
    let (few, many) = (checkpoints.min(passes) as u64, checkpoints.max(passes) as u64);
    let binomial = (1..=few).try_fold(1u64, |product, i| Some(product.checked_mul(many + i)? / i));
    binomial.and_then(|count| usize::try_from(count - 1).ok()).unwrap_or(usize::MAX)
}

/// The most times that one table is made.
pub(super) fn passes(legs: usize, checkpoints: usize) -> usize {
    (1..legs).find(|&passes| reach(checkpoints, passes) >= legs - 1).unwrap_or(1)
}

/// How many of `legs` legs to go back before leaving the next checkpoint.
fn hop(legs: usize, checkpoints: usize) -> usize {
    legs.saturating_sub(reach(checkpoints - 1, passes(legs + 1, checkpoints))).max(1)
}

/// A hold's cost in grains. One that is dearer than all presses together ranks solutions as any such does.
fn hold_in_grains(problem: &Problem) -> u64 {
    let all_presses = problem.costs.iter().sum::<u64>() * u64::from(problem.states - 1);
    (problem.hold / problem.grain).min(all_presses / problem.grain + 1)
}

/// The bytes in an entry that is never capped.
///
/// Holds on the open cells turn any state into any other, which limits how far entries differ. Holds on the
/// cells that close limit how far the least entry rises, in this step and in the one after.
pub(super) fn entry_bytes(problem: &Problem, order: &Order) -> Option<usize> {
    let cells = order.width + 2 * order.closings;
    let most = hold_in_grains(problem) * u64::from(problem.states - 1) * u64::from(cells);
    [1, 2, 4].into_iter().find(|bytes| most >> (8 * bytes) == 0)
}

/// Proves the cheapest presses with one strip that has every cell.
pub(super) fn prove(
    (problem, order): (&Problem, &Order),
    attempt: &mut Attempt,
    tables: usize,
    tick: Tick,
    control: &Control,
) -> Result<(), Limit> {
    let strip = &Strip::cut(problem, order, &attempt.gap, 1, control)?[0];
    let hold = hold_in_grains(problem) as i64;
    let costs: Vec<_> =
        order.buttons.iter().map(|&button| (problem.costs[button] / problem.grain) as i64).collect();
    let bytes = entry_bytes(problem, order);
    control.leave_time_to_free(tables as u64 * strip.size as u64 * bytes.unwrap_or(4) as u64);
    let (_, presses) = match bytes {
        Some(1) => Programme::<u8>::new(strip, hold, tables).solve(&costs, tick, control),
        Some(2) => Programme::<u16>::new(strip, hold, tables).solve(&costs, tick, control),
        _ => Programme::<u32>::new(strip, hold, tables).solve(&costs, tick, control),
    }?;
    attempt.offer(problem, order.by_button(problem, &presses));
    attempt.bound = attempt.cost;
    Ok(())
}
