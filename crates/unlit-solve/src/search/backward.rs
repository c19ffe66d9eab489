//! Finds the par of every board, by Dijkstra's search back from the goals.
//!
//! The goals have par 0. Taking a move back from a board of par `p` gives a board of par at most `p` plus the
//! move's cost, provided that the order rule allows the move there. On a row of two lights with a button each,
//! `00` has par 0, `01` and `10` are one move back from it, and `11` is one move back from those.

use std::collections::BTreeMap;

use unlit_core::control::{Control, Work};
use unlit_core::model::{Effect, MAX_COST, Puzzle};
use unlit_core::{Limit, Order};

/// Taking a move back on a two-state board, or on one cell of any other. An estimate.
const UNDO_WORK: Work = Work::nanos(3.0);
/// So many positions take well under a millisecond.
const POSITIONS_PER_CHECK: usize = 1024;

/// A board is a number, with a digit for each cell.
pub(crate) struct Numbering {
    pub boards: u32,
    states: u32,
    /// The value of a 1 in each cell.
    places: Vec<u32>,
}

/// A *position* is a board and whose turn it is, as the number `board * turns + turn`.
pub(crate) struct Backward<'a> {
    puzzle: &'a Puzzle,
    numbering: &'a Numbering,
    moves: Vec<NumberedMove>,
    /// 2 under [`Order::Alternate`], and otherwise 1.
    turns: u32,
}

struct NumberedMove {
    /// The cell whose state an order rule looks at.
    cell: usize,
    cost: u32,
    effects: Vec<Effect>,
    /// The effects as a board.
    number: u32,
}

impl<'a> Backward<'a> {
    /// `moves` has the cost and the effects of each, with the presses first.
    pub fn new(puzzle: &'a Puzzle, numbering: &'a Numbering, moves: Vec<(u32, Vec<Effect>)>) -> Self {
        let numbered = |(cell, (cost, effects)): (usize, (u32, Vec<Effect>))| {
            let number = effects.iter().map(|at| numbering.places[at.cell] * u32::from(at.amount)).sum();
            NumberedMove { cell, cost, effects, number }
        };
        // A locked button changes nothing, but must not serve to pass a turn either.
        let is_locked = |at| at < puzzle.buttons() && puzzle.is_locked(at);
        let moves = moves.into_iter().enumerate().filter(|&(at, _)| !is_locked(at)).map(numbered).collect();
        Self { puzzle, numbering, moves, turns: if puzzle.order() == Order::Alternate { 2 } else { 1 } }
    }

    pub fn positions(&self) -> usize {
        self.numbering.boards as usize * self.turns as usize
    }

    pub fn work(&self) -> Work {
        let undos = |each: &NumberedMove| if self.numbering.states == 2 { 1 } else { each.effects.len() };
        UNDO_WORK.times(self.moves.iter().map(undos).sum::<usize>() + 1).times(self.positions())
    }

    /// Shows `visit` each solvable board and its par, from the least par up. Says whether it got through them
    /// all, which it does unless a par outgrows 32 bits.
    pub fn run(&self, control: &Control, mut visit: impl FnMut(u32, u32)) -> Result<bool, Limit> {
        let &Self { puzzle, numbering, turns, .. } = self;
        let rule = puzzle.order();
        let mut pars = control.filled(u32::MAX, self.positions())?;
        let goals = numbering.goals(puzzle).into_iter();
        let goals: Vec<_> = goals.flat_map(|goal| goal * turns..(goal + 1) * turns).collect();
        for &goal in &goals {
            pars[goal as usize] = 0;
        }
        let mut buckets = BTreeMap::from([(0, goals)]);
        let mut visited = 0usize;
        while let Some((par, mut bucket)) = buckets.pop_first() {
            if par >= u32::MAX - MAX_COST {
                return Ok(false);
            }
            // Ascending boards have nearly ascending neighbours, which the cache likes.
            bucket.sort_unstable();
            for position in bucket {
                let was_reached_sooner = pars[position as usize] < par;
                if was_reached_sooner {
                    continue;
                }
                if visited.is_multiple_of(POSITIONS_PER_CHECK) {
                    control.advance(visited as f64 / pars.len() as f64)?;
                }
                visited += 1;
                let (board, turn) = (position / turns, position % turns);
                if turn as usize == puzzle.first_turn {
                    visit(board, par);
                }
                let turn_before = (turn + 1) % turns;
                for last_move in &self.moves {
                    let board_before = numbering.undo(board, last_move);
                    let is_legal = rule == Order::Any
                        || rule
                            .allows(numbering.state(board_before, last_move.cell) != 0, turn_before as usize);
                    let before = board_before * turns + turn_before;
                    let par_before = par + last_move.cost;
                    if is_legal && par_before < pars[before as usize] {
                        pars[before as usize] = par_before;
                        buckets.entry(par_before).or_default().push(before);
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

    /// Subtracts digit by digit. A digit that would go below 0 wraps round, and borrows nothing from the next.
    fn undo(&self, board: u32, last_move: &NumberedMove) -> u32 {
        if self.states == 2 {
            return board ^ last_move.number;
        }
        let wrapping = last_move.effects.iter().filter(|at| self.state(board, at.cell) < at.amount.into());
        board + wrapping.map(|at| self.states * self.places[at.cell]).sum::<u32>() - last_move.number
    }

    /// Every board that counts as solved.
    fn goals(&self, puzzle: &Puzzle) -> Vec<u32> {
        if puzzle.is_goal_same() {
            let all_ones: u32 = self.places.iter().sum();
            return (0..self.states).map(|state| state * all_ones).collect();
        }
        let mut goals = vec![0];
        for (cell, place) in self.places.iter().enumerate() {
            let states = match puzzle.wanted(cell).map(u32::from) {
                Some(state) => state..state + 1,
                None => 0..self.states,
            };
            goals = states.flat_map(|state| goals.iter().map(move |goal| goal + state * place)).collect();
        }
        goals
    }
}
