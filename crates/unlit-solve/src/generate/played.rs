//! Random boards for puzzles that have no one modulus, made by playing moves backwards from the goal.
//!
//! Nothing here need respect every rule, since the solver has the last word on each board.

use super::Dice;
use crate::search::boards::Mechanism;
use unlit_core::Ends;
use unlit_core::model::Change;

/// A scramble ends after so many steps, whatever they cost.
const MOST_STEPS: usize = 4096;

/// A solved board, with any states where the goal leaves a choice.
fn goal(mechanism: &Mechanism, dice: &mut Dice) -> Vec<u32> {
    if mechanism.is_goal_same {
        return vec![dice.below(u64::from(mechanism.highest_common_state()) + 1) as u32; mechanism.cells()];
    }
    let cells = mechanism.goal.iter().zip(&mechanism.sizes);
    cells.map(|(goal, &size)| goal.unwrap_or_else(|| dice.below(size.into()) as u32)).collect()
}

/// Any board that may be solvable, each as likely as the next. Where cells come round, those are the boards that
/// moves in free order solve.
pub(crate) fn any_board(mechanism: &Mechanism, dice: &mut Dice) -> Vec<u32> {
    if mechanism.ends != Ends::Wrap {
        return mechanism.sizes.iter().map(|&size| dice.below(size.into()) as u32).collect();
    }
    let mut board = goal(mechanism, dice);
    for step in &mechanism.steps {
        let times = dice.below(u64::MAX);
        for change in &step.changes {
            let times = times % u64::from(mechanism.sizes[change.cell]);
            board[change.cell] = mechanism.after(&board, change, times).expect("cells come round");
        }
    }
    board
}

/// The goal, with random moves undone that cost about `par`. In a walk, they follow each other.
pub(super) fn scramble(mechanism: &Mechanism, par: u64, dice: &mut Dice) -> Vec<u32> {
    let (mut turn, mut left, mut runs) = (mechanism.first_turn, par, Vec::new());
    while let exits @ [_, ..] = &mechanism.exits[turn.place as usize][..]
        && left > 0
        && runs.len() < MOST_STEPS
    {
        let step = exits[dice.index(exits.len())] as usize;
        let times = stride(mechanism, step, left / exits.len() as u64, dice);
        left = left.saturating_sub(times * u64::from(mechanism.steps[step].cost));
        turn = mechanism.turn_after(turn, step);
        runs.push((step, times));
    }
    let mut board = goal(mechanism, dice);
    runs.into_iter()
        .rev()
        .for_each(|(step, times)| shift(mechanism, &mut board, step, -(times as i64), dice));
    board
}

/// A board that is some moves before or after this one, which cost no more than `distance` if they are several.
pub(super) fn neighbour(mechanism: &Mechanism, board: &[u32], distance: u64, dice: &mut Dice) -> Vec<u32> {
    let mut board = board.to_vec();
    if !mechanism.steps.is_empty() {
        let step = dice.index(mechanism.steps.len());
        let times = stride(mechanism, step, distance, dice) as i64 * [-1, 1][dice.index(2)];
        shift(mechanism, &mut board, step, times, dice);
    }
    board
}

/// How often to make a step in a row, for at most about this cost.
fn stride(mechanism: &Mechanism, step: usize, cost: u64, dice: &mut Dice) -> u64 {
    let highest = mechanism.sizes.iter().max().map_or(1, |&size| size - 1);
    let most = if mechanism.has_walk() { 1 } else { cost / u64::from(mechanism.steps[step].cost.max(1)) };
    let is_repeated = mechanism.ends == Ends::Wrap && most > 255;
    1 + dice.below(most.clamp(1, if is_repeated { u32::MAX } else { highest }.into()))
}

/// Makes a step so many times, or takes it back, unless an end is in the way. A clamped cell at its end may have come
/// from several states.
fn shift(mechanism: &Mechanism, board: &mut [u32], step: usize, times: i64, dice: &mut Dice) {
    let mut state = |change: &Change| match mechanism.ends {
        Ends::Clamp if times < 0 => {
            let earlier = mechanism.before(board[change.cell], change);
            (!earlier.is_empty()).then(|| earlier.start + dice.index(earlier.len()) as u32)
        }
        ends => ends.add(board[change.cell], times * i64::from(change.amount), mechanism.sizes[change.cell]),
    };
    let changes = &mechanism.steps[step].changes;
    if let Some(states) = changes.iter().map(&mut state).collect::<Option<Vec<_>>>() {
        changes.iter().zip(states).for_each(|(change, state)| board[change.cell] = state);
    }
}
