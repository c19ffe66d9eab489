//! Solvers that know no algebra, and take the buttons from the tests' own [definition](super::definition).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::definition::{self, PlainMove};
use crate::{Board, Goal, Order, Rules};

/// The par of a small board, by Dijkstra's search over the positions that play can reach.
pub fn plain_par(rules: &Rules, board: &Board) -> Option<u64> {
    let (moves, turns) = (moves(rules, board), if rules.order() == Order::Alternate { 2 } else { 1 });
    let mut queue = BinaryHeap::from([Reverse((0, board.states().collect::<Vec<_>>(), 0))]);
    let mut seen = HashSet::new();
    while let Some(Reverse((cost, states, turn))) = queue.pop() {
        if *rules.goal() != Goal::Fewest && holds_to_goal(rules, &states) == 0 {
            return Some(cost);
        }
        if !seen.insert((states.clone(), turn)) {
            continue;
        }
        for (button, step) in moves.iter().enumerate() {
            let is_legal = match rules.order() {
                Order::Any => true,
                Order::LitOnly => states[button] != 0,
                Order::Alternate => (states[button] != 0) == (turn == 0),
            };
            if let Some(step) = step.as_ref().filter(|_| is_legal) {
                let next = (after(rules, &states, step), (turn + 1) % turns);
                if !seen.contains(&next) {
                    queue.push(Reverse((cost + u64::from(step.cost), next.0, next.1)));
                }
            }
        }
    }
    let lights_left = seen.iter().map(|(states, _)| holds_to_goal(rules, states)).min();
    lights_left.filter(|_| *rules.goal() == Goal::Fewest)
}

/// The par of a board with holds and few buttons, however many cells it has: tries every count of every button,
/// and holds whatever that leaves wrong.
pub fn par_by_every_press(rules: &Rules, board: &Board) -> u64 {
    fn least(rules: &Rules, states: Vec<u8>, presses: &[PlainMove]) -> u64 {
        let Some((press, others)) = presses.split_first() else {
            return u64::from(rules.hold_cost().unwrap()) * holds_to_goal(rules, &states);
        };
        let boards = std::iter::successors(Some(states), |states| Some(after(rules, states, press)));
        let moves = |times: u8| if rules.both_ways() { times.min(rules.states() - times) } else { times };
        let cost =
            |(times, states)| u64::from(press.cost) * u64::from(moves(times)) + least(rules, states, others);
        (0..rules.states()).zip(boards).map(cost).min().unwrap()
    }
    let presses: Vec<_> = definition::presses(rules, board.shape()).into_iter().flatten().collect();
    least(rules, board.states().collect(), &presses)
}

/// The presses by button, and then the reverses and holds.
fn moves(rules: &Rules, board: &Board) -> Vec<Option<PlainMove>> {
    let (mut moves, cells) = (definition::presses(rules, board.shape()), board.shape().cells());
    if rules.both_ways() {
        let backwards = |amount: &u8| (rules.states() - amount) % rules.states();
        let reverse = |press: &PlainMove| PlainMove {
            amounts: press.amounts.iter().map(backwards).collect(),
            ..*press
        };
        moves.extend(moves.clone().iter().map(|press| press.as_ref().map(reverse)));
    }
    if let Some(cost) = rules.hold_cost() {
        let hold =
            |held| PlainMove { cost, amounts: (0..cells).map(|cell| u8::from(cell == held)).collect() };
        moves.extend((0..cells).map(hold).map(Some));
    }
    moves
}

fn after(rules: &Rules, states: &[u8], step: &PlainMove) -> Vec<u8> {
    let add = |(&state, &amount)| ((u16::from(state) + u16::from(amount)) % u16::from(rules.states())) as u8;
    states.iter().zip(&step.amounts).map(add).collect()
}

/// The fewest holds that take these states to a goal. The goal `fewest` counts as `off`.
fn holds_to_goal(rules: &Rules, states: &[u8]) -> u64 {
    let modulus = u64::from(rules.states());
    let holds = |state: u8, wanted: u8| (modulus + u64::from(wanted) - u64::from(state)) % modulus;
    let all_to = |wanted| states.iter().map(|&state| holds(state, wanted)).sum();
    match rules.goal() {
        Goal::Off | Goal::Fewest => all_to(0),
        Goal::On => all_to(1),
        Goal::Same => (0..rules.states()).map(all_to).min().unwrap(),
        Goal::Drawn(goal) => {
            states.iter().zip(goal.states()).filter_map(|(&at, to)| Some(holds(at, to?))).sum()
        }
    }
}
