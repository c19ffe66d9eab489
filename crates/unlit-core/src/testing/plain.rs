//! Solvers that know no algebra, and take the buttons from the tests' own [definition](super::definition).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::definition::{self, PlainMove};
use crate::{Board, Ends, Goal, Order, Rules};

/// The par of a small board, by Dijkstra's search over the positions that play can reach. A position is the cells'
/// states, whose turn it is, and where a walk stands.
pub fn plain_par(rules: &Rules, board: &Board) -> Option<u64> {
    let (moves, turns) = (moves(rules, board), if rules.order() == Order::Alternate { 2 } else { 1 });
    let (sizes, walk) = (definition::states(rules, board.shape()), definition::steps(rules, board.shape()));
    let mut queue = BinaryHeap::from([Reverse((0, (board.states().collect::<Vec<_>>(), 0, None::<usize>)))]);
    let mut seen = HashSet::new();
    while let Some(Reverse((cost, position))) = queue.pop() {
        let (states, turn, stand) = &position;
        if *rules.goal() != Goal::Fewest && holds_to_goal(rules, &sizes, states) == 0 {
            return Some(cost);
        }
        if !seen.insert(position.clone()) {
            continue;
        }
        for (button, step) in &moves {
            let is_legal = button.is_none_or(|button| {
                let is_in_order = match rules.order() {
                    Order::Any => true,
                    Order::LitOnly => states[button] != 0,
                    Order::Alternate => (states[button] != 0) == (*turn == 0),
                };
                is_in_order
                    && match (&walk, stand) {
                        (Some(walk), Some(from)) => walk[*from][button],
                        _ => rules.start().is_empty() || rules.start().contains(&(button + 1)),
                    }
            });
            if let Some(states) = after(rules, &sizes, states, step).filter(|_| is_legal) {
                let next = (states, (turn + 1) % turns, button.filter(|_| walk.is_some()).or(*stand));
                if !seen.contains(&next) {
                    queue.push(Reverse((cost + u64::from(step.cost), next)));
                }
            }
        }
    }
    let lights_left = seen.iter().map(|(states, ..)| holds_to_goal(rules, &sizes, states)).min();
    lights_left.filter(|_| *rules.goal() == Goal::Fewest)
}

/// The par of a modular board with holds and few buttons, however many cells it has: tries every count of every
/// button, and holds whatever that leaves wrong.
pub fn par_by_every_press(rules: &Rules, board: &Board) -> u64 {
    fn least(rules: &Rules, sizes: &[u32], states: Vec<u32>, presses: &[PlainMove]) -> u64 {
        let Some((press, others)) = presses.split_first() else {
            return u64::from(rules.hold_cost().unwrap()) * holds_to_goal(rules, sizes, &states);
        };
        let boards = std::iter::successors(Some(states), |states| after(rules, sizes, states, press));
        let moves = |times: u32| if rules.both_ways() { times.min(rules.states() - times) } else { times };
        let cost = |(times, states)| {
            u64::from(press.cost) * u64::from(moves(times)) + least(rules, sizes, states, others)
        };
        (0..rules.states()).zip(boards).map(cost).min().unwrap()
    }
    let presses: Vec<_> = definition::presses(rules, board.shape()).into_iter().flatten().collect();
    least(rules, &definition::states(rules, board.shape()), board.states().collect(), &presses)
}

/// The presses and reverses, each with its button, and the holds.
fn moves(rules: &Rules, board: &Board) -> Vec<(Option<usize>, PlainMove)> {
    let (presses, cells) = (definition::presses(rules, board.shape()), board.shape().cells());
    let mut moves: Vec<_> =
        (0..).zip(presses).filter_map(|(button, press)| Some((Some(button), press?))).collect();
    if rules.both_ways() {
        let reverse = |(button, PlainMove { cost, amounts }): (_, PlainMove)| {
            (button, PlainMove { cost, amounts: amounts.iter().map(|amount| -amount).collect() })
        };
        moves.extend(moves.clone().into_iter().map(reverse));
    }
    if let Some(cost) = rules.hold_cost() {
        let hold =
            |held| PlainMove { cost, amounts: (0..cells).map(|cell| i64::from(cell == held)).collect() };
        moves.extend((0..cells).map(|held| (None, hold(held))));
    }
    moves
}

/// The states after a move, unless an end stops it.
fn after(rules: &Rules, sizes: &[u32], states: &[u32], step: &PlainMove) -> Option<Vec<u32>> {
    let add = |cell: usize| {
        let (sum, size) = (i64::from(states[cell]) + step.amounts[cell], i64::from(sizes[cell]));
        match rules.ends() {
            Ends::Wrap => Some(sum.rem_euclid(size) as u32),
            Ends::Stop => (0 <= sum && sum < size).then_some(sum as u32),
            Ends::Clamp => Some(sum.max(0).min(size - 1) as u32),
        }
    };
    (0..states.len()).map(add).collect()
}

/// The fewest holds that take these states to a goal, if cells come round. The goal `fewest` counts as `off`.
fn holds_to_goal(rules: &Rules, sizes: &[u32], states: &[u32]) -> u64 {
    let holds = |cell: usize, wanted: u32| u64::from((sizes[cell] + wanted - states[cell]) % sizes[cell]);
    let all_to = |wanted| (0..states.len()).map(|cell| holds(cell, wanted)).sum();
    match rules.goal() {
        Goal::Off | Goal::Fewest => all_to(0),
        Goal::On => all_to(1),
        Goal::All(state) => all_to(*state),
        Goal::Same => (0..*sizes.iter().min().unwrap()).map(all_to).min().unwrap(),
        Goal::Drawn(goal) => goal.states().enumerate().filter_map(|(cell, to)| Some(holds(cell, to?))).sum(),
    }
}
