//! Counts ties on a trellis whose state is the syndrome that is still lacking.
//!
//! Most states lead nowhere. To drop them early, it first finds the cost of every syndrome that is within half
//! of par from zero. Any other costs more than that, so the search meets that ball in the middle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::super::syndromes::{Syndrome, Syndromes};
use super::super::tuning;
use super::super::walk::{Choice, count_within};
use super::Count;
use crate::search::ties::{State, Tally, Trellis};
use unlit_core::Limit;
use unlit_core::control::{Control, Work};

pub(super) fn work(Count { component, par, .. }: &Count) -> Work {
    let space = &component.space;
    let choice = |at| Choice { price: space.cost(at), radix: space.modulus, is_two_way: false };
    let choices: Vec<_> = (0..space.len).map(choice).collect();
    // Both the ball and the trellis go on only from the states that are less than half way.
    let states = count_within(&choices, par.saturating_sub(1) / 2).min(component.checks_size.words);
    tuning::TIE_EDGE.times(space.len * usize::from(space.modulus)) * states
}

pub(super) fn count(count: &Count) -> Result<Tally, Limit> {
    let Count { component, par, control, .. } = *count;
    let (space, checks, group) =
        (&component.space, component.checks(control)?, component.syndromes(control)?);
    let ball = ball(group, par / 2, control)?;
    let mut trellis = Trellis::new(State { key: group.of(checks, &count.word), cost: 0 });
    for at in 0..space.len {
        let undo = group.negate(group.effect(checks, at));
        let multiples = std::iter::successors(Some(0), |&sum| Some(group.add(sum, undo)));
        let multiples: Vec<_> = multiples.take(space.modulus.into()).collect();
        let child = |state: State, digit: u8| {
            let key = group.add(state.key, multiples[usize::from(digit)]);
            let cost = state.cost as u64 + space.price(at, digit);
            let rest = ball.get(&key).copied().unwrap_or(par / 2 + 1);
            (cost + rest <= par).then_some(State { key, cost: cost as i64 })
        };
        trellis.advance(component.coordinate(at), space.modulus, child, control)?;
    }
    trellis.tally(0, count.listed, control)
}

/// The least cost of each syndrome that costs at most `radius`, by Dijkstra's algorithm.
fn ball(group: &Syndromes, radius: u64, control: &Control) -> Result<FxHashMap<Syndrome, u64>, Limit> {
    let mut costs = FxHashMap::from_iter([(0, 0)]);
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut pace = control.pace();
    while let Some(Reverse((cost, syndrome))) = queue.pop() {
        if cost > costs[&syndrome] {
            continue;
        }
        control.afford(tuning::TIE_BALL_ENTRY.times(costs.len()))?;
        for generator in group.generators.iter().take_while(|next| cost + next.choice.price <= radius) {
            pace.spend(tuning::TIE_EDGE)?;
            let (next, cost) = (group.add(syndrome, generator.effect), cost + generator.choice.price);
            let known = costs.entry(next).or_insert(u64::MAX);
            if cost < *known {
                *known = cost;
                queue.push(Reverse((cost, next)));
            }
        }
    }
    Ok(costs)
}
