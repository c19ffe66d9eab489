//! The boards that an order rule leaves solvable, where they are few enough to list.
//!
//! They can be a vanishing share of all boards. With three states and `alternate`, a solution must end on a lit
//! button and nothing can come before that, so only the boards one press from the goal are solvable. No search from
//! another board would ever show that, but playing backwards from the goal soon lists them all.

use rustc_hash::FxHashSet;

use unlit_core::control::Control;
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::{Limit, Order};

/// The most positions to list, and the most cells in all of them. Giving up then costs a few milliseconds.
/// Seeded boards depend on these, so they never change.
const MAX_POSITIONS: usize = 1 << 14;
const MAX_CELLS: usize = 1 << 24;

/// Every solvable board, nearest to the goal first, unless play reaches too many positions. A position
/// is a board and whose turn it is.
pub(crate) fn play_backwards(puzzle: &Puzzle, control: &Control) -> Result<Option<Vec<Digits>>, Limit> {
    let (states, turns) = (puzzle.states(), if puzzle.order() == Order::Alternate { 2 } else { 1 });
    let most = MAX_POSITIONS.min(MAX_CELLS / puzzle.cells());
    let Some(goals) = (most > puzzle.cells()).then(|| goals(puzzle, most)).flatten() else { return Ok(None) };
    let mut positions: Vec<_> =
        (0..turns).flat_map(|turn| goals.iter().map(move |goal| (goal.clone(), turn))).collect();
    let mut seen: FxHashSet<_> = positions.iter().cloned().collect();
    let presses: Vec<_> = puzzle
        .all_effects()
        .into_iter()
        .enumerate()
        .filter(|&(button, _)| !puzzle.is_locked(button))
        .collect();
    let mut next = 0;
    while let Some((board, turn)) = positions.get(next).cloned() {
        control.check()?;
        let turn = (turn + 1) % turns;
        for (button, effects) in &presses {
            let own = effects.iter().find(|effect| effect.cell == *button).map_or(0, |effect| effect.amount);
            let was_lit = board.get(*button) != own;
            if puzzle.order().allows(was_lit, turn) {
                let mut before = board.clone();
                effects.iter().for_each(|effect| effect.undo(&mut before, 1, states));
                if seen.insert((before.clone(), turn)) {
                    positions.push((before, turn));
                }
            }
            if positions.len() > most {
                return Ok(None);
            }
        }
        next += 1;
    }
    Ok(Some(
        positions
            .into_iter()
            .filter(|&(_, turn)| turn == puzzle.first_turn)
            .map(|(board, _)| board)
            .collect(),
    ))
}

/// The boards that count as solved, unless there are more than `most`.
fn goals(puzzle: &Puzzle, most: usize) -> Option<Vec<Digits>> {
    let states = 0..puzzle.states();
    if puzzle.is_goal_same() {
        return Some(states.map(|state| Digits::filled(state, puzzle.cells())).collect());
    }
    let mut goals = vec![puzzle.goal_states()];
    for free in (0..puzzle.cells()).filter(|&cell| puzzle.wanted(cell).is_none()) {
        if goals.len() * states.len() > most {
            return None;
        }
        let with_state = |goal: &Digits, state| {
            let mut goal = goal.clone();
            goal.set(free, state);
            goal
        };
        goals = goals.iter().flat_map(|goal| states.clone().map(|state| with_state(goal, state))).collect();
    }
    Some(goals)
}
