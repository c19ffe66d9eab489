//! Finds the par of every board, by Dijkstra's search back from the goals.

use std::collections::BTreeMap;

use super::Census;
use crate::control::Control;
use crate::model::{Effect, MAX_COST, Puzzle};
use crate::sort::Sort;
use crate::{Board, Goal, Limit, Order};

/// About how many nanoseconds it takes to undo a move on a two-state board, and on a cell of any other.
const UNDO: f64 = 3.0;

/// A board is a number, with a digit for each cell.
struct Numbering {
    states: u32,
    places: Vec<u32>,
}

struct Step {
    cost: u32,
    effects: Vec<Effect>,
    /// The effects as a board.
    number: u32,
}

/// The census, if it fits in `budget` nanoseconds.
pub(super) fn count(puzzle: &Puzzle, budget: f64, control: &Control) -> Result<Option<Census>, Limit> {
    let (states, order) = (u32::from(puzzle.states()), puzzle.rules.order);
    let Some(boards) = states.checked_pow(puzzle.cells() as u32).filter(|&boards| boards < 1 << 30) else {
        return Ok(None);
    };
    let numbering = Numbering { states, places: (0..puzzle.cells()).map(|i| states.pow(i as u32)).collect() };
    let step = |(cost, effects): (u32, Vec<Effect>)| {
        let number = effects.iter().map(|at| numbering.places[at.cell] * u32::from(at.amount)).sum();
        Step { cost, effects, number }
    };
    let steps: Vec<_> = puzzle.all_moves().into_iter().map(step).collect();
    let turns = if order == Order::Alternate { 2 } else { 1 };
    let positions = boards as usize * turns;
    let undos: usize = steps.iter().map(|step| if states == 2 { 1 } else { step.effects.len() }).sum();
    if positions as f64 * (undos + 1) as f64 * UNDO > budget {
        return Ok(None);
    }
    control.afford(16 * positions as u64)?;
    control.begin("visiting every board");

    // A position is `board * turns + turn`, and a board's par is that of its turn 0.
    let mut pars = vec![u32::MAX; positions];
    let goals = numbering.goals(puzzle).into_iter();
    let goals: Vec<_> =
        goals.flat_map(|goal| (0..turns as u32).map(move |t| goal * turns as u32 + t)).collect();
    goals.iter().for_each(|&goal| pars[goal as usize] = 0);
    let mut queue = BTreeMap::from([(0, goals)]);
    let (mut counts, mut hardest, mut visited) = (BTreeMap::new(), 0, 0usize);
    while let Some((par, mut bucket)) = queue.pop_first() {
        if par >= u32::MAX - MAX_COST {
            return Ok(None);
        }
        // Boards in order have their neighbours nearly in order, which the cache likes.
        bucket.arrange();
        for position in bucket {
            if pars[position as usize] < par {
                continue;
            }
            if visited.is_multiple_of(1024) {
                control.advance(visited as f64 / positions as f64)?;
            }
            visited += 1;
            let (board, turn) = (position / turns as u32, position as usize % turns);
            if turn == 0 {
                *counts.entry(par).or_insert(0u32) += 1;
                hardest = board;
            }
            let turn = (turn + 1) % turns;
            for (button, step) in steps.iter().enumerate() {
                let before = numbering.undo(board, step);
                let position = before as usize * turns + turn;
                let is_legal =
                    order == Order::Any || order.allows(numbering.state(before, button) != 0, turn);
                if is_legal && par + step.cost < pars[position] {
                    pars[position] = par + step.cost;
                    queue.entry(par + step.cost).or_default().push(position as u32);
                }
            }
        }
    }
    let states = (0..puzzle.cells()).map(|cell| numbering.state(hardest, cell) as u8);
    Ok(Some(Census {
        counts: counts.into_iter().map(|(par, boards)| (par.into(), boards.into())).collect(),
        hardest: Board::new(puzzle.shape.clone(), states).expect("a state for each cell"),
    }))
}

impl Numbering {
    fn state(&self, board: u32, cell: usize) -> u32 {
        if self.states == 2 { board >> cell & 1 } else { board / self.places[cell] % self.states }
    }

    fn undo(&self, board: u32, step: &Step) -> u32 {
        if self.states == 2 {
            return board ^ step.number;
        }
        let borrowers = step.effects.iter().filter(|at| self.state(board, at.cell) < at.amount.into());
        board + borrowers.map(|at| self.states * self.places[at.cell]).sum::<u32>() - step.number
    }

    fn goals(&self, puzzle: &Puzzle) -> Vec<u32> {
        if puzzle.rules.goal == Goal::Same {
            return (0..self.states).map(|state| state * self.places.iter().sum::<u32>()).collect();
        }
        self.places.iter().enumerate().fold(vec![0], |goals, (cell, place)| {
            let states =
                puzzle.wanted(cell).map_or(0..self.states, |state| state.into()..u32::from(state) + 1);
            states.flat_map(|state| goals.iter().map(move |goal| goal + state * place)).collect()
        })
    }
}
