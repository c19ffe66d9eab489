//! Finds the par of every board, by Dijkstra's search back from the goals.

use std::collections::BTreeMap;

use crate::control::Control;
use crate::model::{Effect, MAX_COST, Puzzle};
use crate::{Goal, Limit, Order};

/// About how many nanoseconds it takes to undo a move on a two-state board, and on a cell of any other.
const UNDO: f64 = 3.0;

/// A board is a number, with a digit for each cell.
pub(crate) struct Numbering {
    pub boards: u32,
    states: u32,
    places: Vec<u32>,
}

/// A position is `board * turns + turn`.
pub(crate) struct Backward<'a> {
    puzzle: &'a Puzzle,
    numbering: &'a Numbering,
    steps: Vec<Step>,
    turns: usize,
}

struct Step {
    cost: u32,
    effects: Vec<Effect>,
    /// The effects as a board.
    number: u32,
}

impl<'a> Backward<'a> {
    /// `moves` has the cost and the effects of each, with the presses first.
    pub fn new(puzzle: &'a Puzzle, numbering: &'a Numbering, moves: Vec<(u32, Vec<Effect>)>) -> Self {
        let step = |(cost, effects): (u32, Vec<Effect>)| {
            let number = effects.iter().map(|at| numbering.places[at.cell] * u32::from(at.amount)).sum();
            Step { cost, effects, number }
        };
        let turns = if puzzle.rules.order == Order::Alternate { 2 } else { 1 };
        Self { puzzle, numbering, steps: moves.into_iter().map(step).collect(), turns }
    }

    pub fn positions(&self) -> usize {
        self.numbering.boards as usize * self.turns
    }

    /// About how many nanoseconds the search takes.
    pub fn work(&self) -> f64 {
        let undos = |step: &Step| if self.numbering.states == 2 { 1 } else { step.effects.len() };
        self.positions() as f64 * (self.steps.iter().map(undos).sum::<usize>() + 1) as f64 * UNDO
    }

    /// Shows `visit` each solvable board and its par, from the least par up. Says whether it got through them
    /// all, which it does unless a par outgrows 32 bits.
    pub fn run(&self, control: &Control, mut visit: impl FnMut(u32, u32)) -> Result<bool, Limit> {
        let &Self { puzzle, numbering, ref steps, turns } = self;
        let (order, positions) = (puzzle.rules.order, self.positions());
        let mut pars = vec![u32::MAX; positions];
        let goals = numbering.goals(puzzle).into_iter();
        let goals: Vec<_> =
            goals.flat_map(|goal| (0..turns as u32).map(move |t| goal * turns as u32 + t)).collect();
        goals.iter().for_each(|&goal| pars[goal as usize] = 0);
        let mut queue = BTreeMap::from([(0, goals)]);
        let mut visited = 0usize;
        while let Some((par, mut bucket)) = queue.pop_first() {
            if par >= u32::MAX - MAX_COST {
                return Ok(false);
            }
            // Boards in order have their neighbours nearly in order, which the cache likes.
            bucket.sort_unstable();
            for position in bucket {
                if pars[position as usize] < par {
                    continue;
                }
                if visited.is_multiple_of(1024) {
                    control.advance(visited as f64 / positions as f64)?;
                }
                visited += 1;
                let (board, turn) = (position / turns as u32, position as usize % turns);
                if turn == puzzle.first_turn {
                    visit(board, par);
                }
                let turn = (turn + 1) % turns;
                for (button, step) in steps.iter().enumerate() {
                    let before = numbering.undo(board, step);
                    let position = before as usize * turns + turn;
                    let is_legal = order == Order::Any
                        || order.allows(numbering.state(before, button) != 0, turn)
                            && !puzzle.is_locked(button);
                    if is_legal && par + step.cost < pars[position] {
                        pars[position] = par + step.cost;
                        queue.entry(par + step.cost).or_default().push(position as u32);
                    }
                }
            }
        }
        Ok(true)
    }
}

impl Numbering {
    /// The numbering, if the puzzle has at most `most` boards.
    pub fn new(puzzle: &Puzzle, most: u32) -> Option<Self> {
        let (states, cells) = (u32::from(puzzle.states()), puzzle.cells() as u32);
        let boards = states.checked_pow(cells).filter(|&boards| boards <= most)?;
        Some(Self { boards, states, places: (0..cells).map(|cell| states.pow(cell)).collect() })
    }

    /// The state of each cell of a board.
    pub fn states(&self, board: u32) -> impl Iterator<Item = u8> {
        (0..self.places.len()).map(move |cell| self.state(board, cell) as u8)
    }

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
