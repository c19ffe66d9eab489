//! The boards that an order rule leaves solvable, where they are few enough to list.
//!
//! They can be a vanishing share of all boards. With three states and `alternate`, a solution must end on a lit
//! button and nothing can come before that, so only the boards one press from the goal are solvable. Drawing
//! boards and asking the solver would never find those, but playing backwards from the goal soon lists them all.

use rustc_hash::FxHashSet;

use super::Dice;
use super::pool::Pool;
use crate::solver::Plan;
use unlit_core::control::Control;
use unlit_core::model::{Play, Puzzle};
use unlit_core::packed::Digits;
use unlit_core::{Limit, Order};

/// The most positions to list, and the most cells in all of them. Giving up then costs a few milliseconds.
/// Seeded boards depend on these and on the next, so they never change.
const MAX_POSITIONS: usize = 1 << 14;
const MAX_CELLS: usize = 1 << 24;

/// Where fewer than one board in this many is solvable, one is picked from the list, and otherwise drawn from
/// the pool as it would be without a list.
const SCARCE: u64 = 1 << 20;

/// The solvable boards of a pool.
pub(super) struct Playable {
    pub boards: Vec<Digits>,
    members: FxHashSet<Digits>,
    is_scarce: bool,
}

impl Playable {
    /// The list, if there is an order rule and the list is short.
    pub fn new(plan: &Plan, pool: &Pool, control: &Control) -> Result<Option<Self>, Limit> {
        let puzzle = &plan.puzzle;
        let most = MAX_POSITIONS.min(MAX_CELLS / puzzle.cells());
        if puzzle.class.play != Play::Ordered || most <= puzzle.cells() {
            return Ok(None);
        }
        let Some(mut boards) = play_backwards(puzzle, most, control)? else { return Ok(None) };
        boards.retain(|board| pool.admits(board));
        let is_scarce = pool.len(plan, control)? / SCARCE > boards.len() as u64;
        Ok(Some(Self { members: boards.iter().cloned().collect(), boards, is_scarce }))
    }

    pub fn contains(&self, board: &Digits) -> bool {
        self.members.contains(board)
    }

    /// One try at a solvable board, each as likely as the next.
    pub fn draw(&self, pool: &Pool, puzzle: &Puzzle, dice: &mut Dice) -> Option<Digits> {
        if self.is_scarce && !self.boards.is_empty() {
            return Some(self.boards[dice.index(self.boards.len())].clone());
        }
        Some(pool.draw(puzzle, dice)).filter(|board| self.contains(board))
    }
}

/// Every solvable board, nearest to the goal first, unless play reaches more than `most` positions. A position
/// is a board and whose turn it is.
fn play_backwards(puzzle: &Puzzle, most: usize, control: &Control) -> Result<Option<Vec<Digits>>, Limit> {
    let (states, turns) = (puzzle.states(), if puzzle.order() == Order::Alternate { 2 } else { 1 });
    let Some(goals) = goals(puzzle, most) else { return Ok(None) };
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
    Ok(Some(positions.into_iter().filter(|&(_, turn)| turn == 0).map(|(board, _)| board).collect()))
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
