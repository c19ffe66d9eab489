//! Answers in a player's words.

use crate::model::Presses;
use crate::notation::error::printable;
use crate::packed::Digits;
use crate::{Answer, Board, Goal, Obstacle, Order, Rules, Solution};

/// A repair of more lights than this is counted and not listed.
const MOST_LISTED: usize = 12;

/// An answer in one sentence, such as `6 presses, proven fewest.`
///
/// Not part of the API: it serves Unlit's own front ends.
#[doc(hidden)]
pub fn summary(answer: &Answer) -> String {
    match answer {
        Answer::Optimal(solution) | Answer::Feasible(solution) => solved(solution),
        Answer::Unsolvable(_) => "No solution.".to_owned(),
        Answer::Unknown(limit) => format!("No answer: {limit}."),
    }
}

fn solved(solution: &Solution) -> String {
    let presses = match &solution.presses {
        Presses::Counts(counts) => counts.sum(),
        Presses::Sequence(buttons) => buttons.len() as u64,
    };
    let (holds, cost, bound) = (solution.holds.sum(), solution.cost(), solution.lower_bound());
    let (pressing, holding) = (count(presses, "press", "presses"), count(holds, "hold", "holds"));
    let (moves, best) = match (presses, holds) {
        (0, 0) => return "Already solved.".to_owned(),
        (_, 0) if cost == presses => (pressing, "fewest"),
        (_, 0) => (format!("{pressing}, cost {cost}"), "cheapest"),
        (0, _) => (format!("{holding}, cost {cost}"), "cheapest"),
        _ => (format!("{pressing} and {holding}, cost {cost}"), "cheapest"),
    };
    match bound {
        _ if bound == cost => format!("{moves}, proven {best}."),
        0 => format!("{moves}, not proven {best}."),
        _ => format!("{moves}, not proven {best}: par is at least {bound}."),
    }
}

/// Why `board` has no solution. It speaks of the lights that a [`Figure`](super::Figure) marks: those whose
/// weight in the witness is not 0.
///
/// Not part of the API: it serves Unlit's own front ends.
#[doc(hidden)]
pub fn reason(rules: &Rules, board: &Board, obstacle: &Obstacle) -> String {
    let Some(witness) = &obstacle.witness else {
        let rule = match rules.order() {
            Order::Alternate => "goes lit, dark, lit, and so on",
            Order::LitOnly | Order::Any => "uses lit buttons only",
        };
        return format!("Presses in any order could solve it, but no sequence that {rule} does.");
    };
    let factor = common_factor(witness, rules.states());
    let states = u64::from(rules.states() / factor);
    let wanted = |cell: usize| match rules.goal() {
        Goal::Off | Goal::Same | Goal::Fewest => 0,
        Goal::On => 1,
        Goal::Drawn(drawing) => drawing.states.get(cell).copied().flatten().unwrap_or(0),
    };
    let (mut now, mut goal, mut marked, mut heaviest) = (0, 0, 0u64, 0);
    for (cell, weight) in witness.nonzero().take_while(|&(cell, _)| cell < board.shape().cells()) {
        let weight = weight / factor;
        now = (now + u64::from(weight) * u64::from(board.digits().get(cell))) % states;
        goal = (goal + u64::from(weight) * u64::from(wanted(cell))) % states;
        (marked, heaviest) = (marked + 1, heaviest.max(weight));
    }
    match marked {
        1 if factor == 1 && heaviest == 1 => {
            "No press changes the marked light, and the goal needs it changed.".to_owned()
        }
        _ if rules.states() == 2 => parity_reason(rules.goal(), now == 1),
        _ => {
            let weights = if heaviest > 1 { ", each times the number beside it, if any" } else { "" };
            format!(
                "Add up the states of the marked lights{weights}. No press changes the remainder of that \
                 sum after dividing by {states}. The remainder is {now}, and the goal needs {goal}."
            )
        }
    }
}

/// The greatest factor that the weights share with the number of states. Dividing all by it keeps the
/// argument and shortens it: weights of 3 among six states say only that a sum stays odd or even.
pub(super) fn common_factor(weights: &Digits, states: u8) -> u8 {
    let divides_all = |factor| weights.nonzero().all(|(_, weight)| weight.is_multiple_of(factor));
    (2..states).rfind(|&factor| states.is_multiple_of(factor) && divides_all(factor)).unwrap_or(1)
}

fn parity_reason(goal: &Goal, is_odd: bool) -> String {
    let rest = match goal {
        Goal::Off | Goal::Fewest => "an odd number of them are on",
        Goal::On => "an odd number of them are off",
        Goal::Same => "an odd number of them are on, and an odd number off",
        Goal::Drawn(_) if is_odd => "an odd number of them are on, where the goal has an even number",
        Goal::Drawn(_) => "an even number of them are on, where the goal has an odd number",
    };
    format!("Every press changes an even number of the marked lights, and {rest}.")
}

/// How to make an unsolvable board solvable, such as `Smallest repair: change light 1 by itself.`
///
/// Not part of the API: it serves Unlit's own front ends.
#[doc(hidden)]
pub fn repair(rules: &Rules, obstacle: &Obstacle) -> String {
    let title =
        if obstacle.is_repair_optimal() { "Smallest repair" } else { "A repair, not proven smallest" };
    format!("{title}: {}.", changes(&obstacle.repair, rules.states()))
}

fn changes(holds: &Digits, states: u8) -> String {
    let cells: Vec<_> = holds.nonzero().take(MOST_LISTED + 1).collect();
    if cells.len() > MOST_LISTED {
        return format!("{} changes, each to one light by itself", holds.sum());
    }
    if states > 2 {
        let steps = cells.iter().map(|(cell, amount)| format!("{amount} to light {}", cell + 1));
        return format!("add {}", in_a_list(steps));
    }
    let numbers = in_a_list(cells.iter().map(|(cell, _)| (cell + 1).to_string()));
    match cells.len() {
        1 => format!("change light {numbers} by itself"),
        _ => format!("change lights {numbers} by themselves"),
    }
}

/// `a, b and c`.
pub(super) fn in_a_list(items: impl Iterator<Item = String>) -> String {
    match items.collect::<Vec<_>>().as_slice() {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        one => one.concat(),
    }
}

fn count(number: u64, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// A user's text without the characters that would command a terminal, or that XML forbids.
pub(crate) fn plain(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}").chars().map(printable).collect()
}
