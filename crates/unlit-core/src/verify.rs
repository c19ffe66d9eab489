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

use std::sync::Arc;

use crate::model::{Effect, Puzzle};
use crate::packed::Digits;
use crate::{Board, Error, Goal, Move, Order, Rules};

/// The first thing wrong with an answer. The message says what.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The button that is pressed does not exist.
    #[error("there is no button {button}")]
    NoSuchButton { button: usize },
    /// The cell that is held does not exist.
    #[error("there is no light {cell} to hold")]
    NoSuchCell { cell: usize },
    /// A cell is held, but the rules have no holds.
    #[error("these rules have no holds")]
    HoldsForbidden,
    /// The button that is pressed is locked, by number or because its pattern does not fit.
    #[error("button {button} is locked")]
    Locked { button: usize },
    /// A button is pressed backwards, but the rules' buttons go one way.
    #[error("these rules have no reverses")]
    ReversesForbidden,
    /// The order rule forbids this press. Turns count from 1.
    #[error("press {turn} breaks the order rule: button {button} is {}", if *lit { "lit" } else { "dark" })]
    OutOfOrder { turn: usize, button: usize, lit: bool },
    /// With two states, a cell does not end as the goal wants.
    #[error("light {cell} is still {}", if *lit { "on" } else { "off" })]
    WrongLight { cell: usize, lit: bool },
    /// With more states, a cell does not end as the goal wants.
    #[error("light {cell} ends in state {state}, not {wanted}")]
    WrongState { cell: usize, state: u8, wanted: u8 },
    /// A [counter](crate::counters) does not end at its goal.
    #[error("counter {cell} ends at {value}, not {wanted}")]
    WrongCounter { cell: usize, value: u128, wanted: u32 },
    /// With [`Goal::Same`], a cell ends unlike the first.
    #[error("light {cell} ends unlike light 1")]
    NotSame { cell: usize },
    /// The weights are not one for each cell.
    #[error("the witness has {weights} weights for {cells} lights")]
    WitnessLength { weights: usize, cells: usize },
    /// This move changes the weighted sum.
    #[error("move {step} changes the witness's sum")]
    WitnessMoved { step: Move },
    /// The boards that count as solved do not all have one weighted sum.
    #[error("the goal allows boards with different witness sums")]
    WitnessAmbiguous,
    /// The weighted sum does not tell the board from the goal.
    #[error("board and goal have the same witness sum")]
    WitnessAgrees,
}

/// A board in play.
#[derive(Clone, Debug)]
pub struct Replay {
    puzzle: Arc<Puzzle>,
    board: Board,
    pub presses: usize,
    cost: u64,
    effects: Vec<Effect>,
}

impl Replay {
    /// Starts from `board`, if it fits the rules.
    pub fn new(rules: &Rules, board: Board) -> Result<Self, Error> {
        Ok(Self::of(Arc::new(Puzzle::for_board(rules, &board)?), board))
    }

    /// Starts from a board that the puzzle admits.
    pub fn of(puzzle: Arc<Puzzle>, board: Board) -> Self {
        Self { presses: puzzle.first_turn, puzzle, board, cost: 0, effects: Vec::new() }
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cost of the moves so far.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Whether a button is locked, by number or because its pattern does not fit.
    pub fn is_locked(&self, button: usize) -> bool {
        (1..=self.puzzle.buttons()).contains(&button) && self.puzzle.is_locked(button - 1)
    }

    /// Makes a move. An illegal one changes nothing.
    pub fn play(&mut self, step: Move) -> Result<(), Fault> {
        if let Some((button, times)) = self.begin(step)? {
            let Self { puzzle, board, effects, .. } = self;
            let states = puzzle.states();
            puzzle.effects(button, effects);
            effects.iter().for_each(|effect| effect.undo(board.digits_mut(), states - times, states));
        }
        Ok(())
    }

    /// Makes moves in turn, up to the first illegal one. On a large board, this is much faster than
    /// [playing](Self::play) each.
    pub fn play_all(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<(), Fault> {
        let mut moves = moves.into_iter();
        if self.puzzle.order() != Order::Any {
            return moves.try_for_each(|step| self.play(step));
        }
        let mut counts = Digits::zeros(self.puzzle.buttons());
        let played = moves.try_for_each(|step| {
            if let Some((button, times)) = self.begin(step)? {
                counts.add(button, times, self.puzzle.states());
            }
            Ok(())
        });
        self.puzzle.press_all(self.board.digits_mut(), &counts);
        played
    }

    /// Checks a move and pays for it. A hold is made at once. For a press or a reverse, the caller is left to
    /// advance the button with this index so many times.
    fn begin(&mut self, step: Move) -> Result<Option<(usize, u8)>, Fault> {
        let Rules { states, hold_cost, both_ways, .. } = self.puzzle.rules;
        let (cost, turn) = match step {
            Move::Press(button) => (self.take_turn(button)?, Some((button - 1, 1))),
            Move::Reverse(_) if !both_ways => return Err(Fault::ReversesForbidden),
            Move::Reverse(button) => (self.take_turn(button)?, Some((button - 1, states - 1))),
            Move::Hold(cell) => {
                let cost = hold_cost.ok_or(Fault::HoldsForbidden)?;
                if !(1..=self.puzzle.cells()).contains(&cell) {
                    return Err(Fault::NoSuchCell { cell });
                }
                self.board.digits_mut().add(cell - 1, 1, states);
                (cost, None)
            }
        };
        self.cost = self.cost.saturating_add(cost.into());
        Ok(turn)
    }

    /// Counts a press of this button and returns its cost, if it may be pressed now.
    fn take_turn(&mut self, button: usize) -> Result<u32, Fault> {
        let (puzzle, cells) = (&self.puzzle, self.board.digits());
        if !(1..=puzzle.buttons()).contains(&button) {
            return Err(Fault::NoSuchButton { button });
        }
        if puzzle.is_locked(button - 1) {
            return Err(Fault::Locked { button });
        }
        let lit = button <= cells.len() && cells.get(button - 1) != 0;
        if !puzzle.order().allows(lit, self.presses) {
            return Err(Fault::OutOfOrder { turn: self.presses + 1, button, lit });
        }
        self.presses += 1;
        Ok(puzzle.press_cost(button - 1))
    }

    /// The cost of the moves, if they have reached the goal. Under [`Goal::Fewest`] any board will do, and
    /// the cost is the number of lights that are on.
    pub fn finish(&self) -> Result<u64, Fault> {
        if self.puzzle.rules.goal == Goal::Fewest {
            return Ok(self.board.digits().sum());
        }
        let (same, first) = (self.puzzle.rules.goal == Goal::Same, self.board.digits().get(0));
        for (cell, state) in (1..).zip(self.board.states()) {
            match self.puzzle.wanted(cell - 1) {
                _ if same && state != first => return Err(Fault::NotSame { cell }),
                Some(wanted) if !same && state != wanted => {
                    return Err(match self.puzzle.states() {
                        2 => Fault::WrongLight { cell, lit: state == 1 },
                        _ => Fault::WrongState { cell, state, wanted },
                    });
                }
                _ => {}
            }
        }
        Ok(self.cost)
    }

    /// Checks that these weights prove that the board, as it stands, cannot be solved.
    pub fn check_witness(&self, weights: impl IntoIterator<Item = u8>) -> Result<(), Fault> {
        let states = self.puzzle.states();
        self.check_weights(&weights.into_iter().map(|weight| weight % states).collect())
    }

    /// Checks a witness whose weights are below the number of states.
    pub fn check_weights(&self, weights: &Digits) -> Result<(), Fault> {
        let puzzle = &self.puzzle;
        let (cells, states) = (puzzle.cells(), u64::from(puzzle.states()));
        if weights.len() != cells {
            return Err(Fault::WitnessLength { weights: weights.len(), cells });
        }
        if let Some(button) = puzzle.first_to_change(weights) {
            return Err(Fault::WitnessMoved { step: Move::Press(button + 1) });
        }
        if let Some((cell, _)) = puzzle.rules.hold_cost.and_then(|_| weights.nonzero().next()) {
            return Err(Fault::WitnessMoved { step: Move::Hold(cell + 1) });
        }
        let is_ambiguous = match puzzle.rules.goal {
            Goal::Off | Goal::On => false,
            Goal::Same => !weights.sum().is_multiple_of(states),
            Goal::Drawn(_) => weights.nonzero().any(|(cell, _)| puzzle.wanted(cell).is_none()),
            Goal::Fewest => weights.sum() > 0,
        };
        if is_ambiguous {
            return Err(Fault::WitnessAmbiguous);
        }
        let (mut board, mut goal) = (0, 0);
        for (cell, weight) in weights.nonzero() {
            board += u64::from(weight) * u64::from(self.board.digits().get(cell));
            goal += u64::from(weight) * u64::from(puzzle.wanted(cell).unwrap_or(0));
        }
        if board % states == goal % states { Err(Fault::WitnessAgrees) } else { Ok(()) }
    }
}
