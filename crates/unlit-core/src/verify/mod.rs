//! Replays solutions and witnesses. It uses the rules alone, and shares no code with the solver.
//!
//! ```
//! # use unlit_core as unlit;
//! use unlit::verify::{Fault, Replay};
//! use unlit::{Board, Move, Rules, Shape};
//!
//! let mut replay = Replay::new(&Rules::default(), Board::all_on(Shape::rectangle(1, 3))?)?;
//! assert_eq!(replay.finish().unwrap_err().to_string(), "light 1 is still on");
//! replay.play(Move::Press(2))?;
//! assert_eq!(replay.finish(), Ok(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod fault;
mod witness;

use std::sync::Arc;

pub use self::fault::Fault;
use crate::model::{Change, Puzzle};
use crate::packed::Digits;
use crate::{Board, Ends, Error, Goal, Move, Order, Rules, Run};

/// A board in play.
#[derive(Clone, Debug)]
pub struct Replay {
    puzzle: Arc<Puzzle>,
    board: Board,
    /// How many presses and reverses were made.
    #[doc(hidden)]
    pub presses: usize,
    /// The index of the button that was pressed last.
    #[doc(hidden)]
    pub last_press: Option<usize>,
    moves: u64,
    cost: u64,
    changes: Vec<Change>,
}

impl Replay {
    /// Starts from `board`, if it fits the rules.
    pub fn new(rules: &Rules, board: Board) -> Result<Self, Error> {
        Ok(Self::of(Arc::new(Puzzle::for_board(rules, &board)?), board))
    }

    /// Starts from a board that the puzzle admits.
    #[doc(hidden)]
    pub fn of(puzzle: Arc<Puzzle>, board: Board) -> Self {
        let (presses, last_press) = (puzzle.first_turn, puzzle.last_press);
        Self { puzzle, board, presses, last_press, moves: 0, cost: 0, changes: Vec::new() }
    }

    /// The board as it stands. A counter that has outgrown 32 bits stays at `u32::MAX`.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cost of the moves so far.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Whether a button is locked: by number, as a tile, or because its pattern does not fit.
    pub fn is_locked(&self, button: usize) -> bool {
        (1..=self.puzzle.buttons()).contains(&button) && self.puzzle.is_locked(button - 1)
    }

    /// Makes a [`Move`], or a [`Run`] of them. An illegal one changes nothing.
    pub fn play(&mut self, run: impl Into<Run>) -> Result<(), Fault> {
        let run = run.into();
        if run.times == 0 {
            return Ok(());
        }
        let cost = self.price(run.step)?;
        match run.step {
            Move::Hold(cell) => self.changes = vec![Change { cell: cell - 1, amount: 1 }],
            Move::Press(button) | Move::Reverse(button) => {
                self.puzzle.changes(button - 1, &mut self.changes);
                if let Move::Reverse(_) = run.step {
                    self.changes.iter_mut().for_each(|change| change.amount = -change.amount);
                }
                self.check_walk(button, run.times)?;
                self.check_order(button, run.times)?;
            }
        }
        self.check_ends(run)?;
        for &change in &self.changes {
            let state = self.after(change, run.times).expect("the ends were checked");
            self.board.values_mut().set(change.cell, state);
        }
        self.record(run, cost);
        Ok(())
    }

    /// Makes moves or runs in turn, up to the first illegal one. On a large board, this is much faster than
    /// [playing](Self::play) each.
    pub fn play_all(&mut self, runs: impl IntoIterator<Item = impl Into<Run>>) -> Result<(), Fault> {
        let mut runs = runs.into_iter().map(Into::into).filter(|run: &Run| run.times > 0);
        if !self.puzzle.is_modular() || self.puzzle.rules.is_ordered() {
            return runs.try_for_each(|run| self.play(run));
        }
        let (mut counts, states) = (Digits::zeros(self.puzzle.buttons()), self.puzzle.states());
        let played = runs.try_for_each(|run| {
            self.record(run, self.price(run.step)?);
            let times = if run.times == 1 { 1 } else { (run.times % u64::from(states)) as u8 };
            match run.step {
                Move::Press(button) => counts.add(button - 1, times, states),
                Move::Reverse(button) => counts.add(button - 1, states - times, states),
                Move::Hold(cell) => self.board.digits_mut().add(cell - 1, times, states),
            }
            Ok(())
        });
        self.puzzle.press_all(self.board.digits_mut(), &counts);
        played
    }

    /// The cost of a move, if the rules have it at all.
    #[inline]
    fn price(&self, step: Move) -> Result<u32, Fault> {
        let puzzle = &self.puzzle;
        match step {
            Move::Hold(cell) => {
                let cost = puzzle.rules.hold_cost.ok_or(Fault::HoldsForbidden)?;
                (1..=puzzle.cells()).contains(&cell).then_some(cost).ok_or(Fault::NoSuchCell { cell })
            }
            Move::Reverse(_) if !puzzle.rules.both_ways => Err(Fault::ReversesForbidden),
            Move::Press(button) | Move::Reverse(button) if !(1..=puzzle.buttons()).contains(&button) => {
                Err(Fault::NoSuchButton { button })
            }
            Move::Press(button) | Move::Reverse(button) if puzzle.is_locked(button - 1) => {
                Err(Fault::Locked { button })
            }
            Move::Press(button) | Move::Reverse(button) => Ok(puzzle.press_cost(button - 1)),
        }
    }

    #[inline]
    fn record(&mut self, Run { step, times }: Run, cost: u32) {
        self.cost = self.cost.saturating_add(times.saturating_mul(cost.into()));
        self.moves = self.moves.saturating_add(times);
        if let Move::Press(button) | Move::Reverse(button) = step {
            // Wrapping keeps whose turn it is.
            self.presses = self.presses.wrapping_add(times as usize);
            self.last_press = Some(button - 1);
        }
    }

    /// The state of a cell once a change is made so many times, unless an end stops that.
    fn after(&self, Change { cell, amount }: Change, times: u64) -> Option<u32> {
        let (rules, state) = (&self.puzzle.rules, self.board.values().get(cell));
        let (ends, states) = (rules.ends, rules.states_of(cell));
        // So many times take any cell past its end, and their product with an amount fits.
        let enough = times.min(u32::MAX.into()) as i64;
        match ends {
            _ if rules.has_counters() => {
                Some(u32::try_from(i64::from(state) + enough * i64::from(amount)).unwrap_or(u32::MAX))
            }
            Ends::Wrap => ends.add(state, (times % u64::from(states)) as i64 * i64::from(amount), states),
            Ends::Stop | Ends::Clamp => ends.add(state, enough * i64::from(amount), states),
        }
    }

    fn check_walk(&self, button: usize, times: u64) -> Result<(), Fault> {
        let off_walk =
            |made: usize, from| Fault::OffWalk { turn: self.presses.wrapping_add(made + 1), button, from };
        if self.puzzle.next_steps(self.last_press).is_some_and(|steps| !steps.contains(&(button - 1))) {
            return Err(off_walk(0, self.last_press.map(|last| last + 1)));
        }
        if times > 1 && self.puzzle.rules.has_walk() { Err(off_walk(1, Some(button))) } else { Ok(()) }
    }

    /// A button's own cell repeats itself within twice its number of states, and so does whose turn it is.
    fn check_order(&self, button: usize, times: u64) -> Result<(), Fault> {
        let (rules, cell) = (&self.puzzle.rules, button - 1);
        if rules.order == Order::Any {
            return Ok(());
        }
        let own = self.changes.iter().find(|change| change.cell == cell).map_or(0, |change| change.amount);
        for made in 0..times.min(2 * u64::from(rules.states_of(cell))) {
            let Some(state) = self.after(Change { cell, amount: own }, made) else { break };
            let presses = self.presses.wrapping_add(made as usize);
            if !rules.order.allows(state != 0, presses) {
                return Err(Fault::OutOfOrder { turn: presses.wrapping_add(1), button, lit: state != 0 });
            }
        }
        Ok(())
    }

    fn check_ends(&self, Run { step, times }: Run) -> Result<(), Fault> {
        let room = |&Change { cell, amount }: &Change| {
            let (state, states) = (self.board.values().get(cell), self.puzzle.rules.states_of(cell));
            (if amount > 0 { states - 1 - state } else { state } / amount.unsigned_abs(), cell, amount > 0)
        };
        let stopped = self.changes.iter().filter(|&&change| self.after(change, times).is_none());
        stopped.map(room).min().map_or(Ok(()), |(made, cell, is_last)| {
            Err(Fault::PastEnd {
                turn: self.moves.saturating_add(u64::from(made) + 1),
                step,
                cell: cell + 1,
                is_last,
            })
        })
    }

    /// The cost as par counts it, and whether there is nothing more to do.
    #[doc(hidden)]
    pub fn score(&self) -> (u64, bool) {
        match self.finish() {
            Ok(lit) if self.puzzle.rules.goal == Goal::Fewest => (lit, lit == 0),
            finish => (self.cost, finish.is_ok()),
        }
    }

    /// The cost of the moves, if they have reached the goal. Under [`Goal::Fewest`] any board will do, and
    /// the cost is the number of lights that are on.
    pub fn finish(&self) -> Result<u64, Fault> {
        let rules = &self.puzzle.rules;
        if rules.goal == Goal::Fewest {
            return Ok(self.board.digits().sum());
        }
        let (same, first) = (rules.goal == Goal::Same, self.board.values().get(0));
        for (cell, state) in (1..).zip(self.board.states()) {
            match rules.goal.state_of(cell - 1) {
                _ if same && state != first => return Err(Fault::NotSame { cell }),
                Some(wanted) if !same && state != wanted => {
                    return Err(match rules.states() {
                        2 => Fault::WrongLight { cell, lit: state == 1 },
                        _ if rules.has_counters() => Fault::WrongCounter { cell, value: state, wanted },
                        _ => Fault::WrongState { cell, state, wanted },
                    });
                }
                _ => {}
            }
        }
        Ok(self.cost)
    }
}
