//! Replays solutions and witnesses. It uses the rules alone, and shares no code with the solver.
//!
//! ```
//! use unlit::verify::{Fault, Replay};
//! use unlit::{Board, Move, Rules, Shape};
//!
//! let mut replay = Replay::new(&Rules::default(), Board::all_on(Shape::rectangle(1, 3))?)?;
//! assert_eq!(replay.finish().unwrap_err().to_string(), "light 1 is still on");
//! replay.play(Move::Press(2))?;
//! assert_eq!(replay.finish(), Ok(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::model::{Effect, Puzzle};
use crate::{Board, Error, Goal, Move, Rules};

/// The first thing wrong with an answer. The message says what.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant's line explains its fields")]
pub enum Fault {
    /// The button that is pressed does not exist.
    #[error("there is no button {button}")]
    #[non_exhaustive]
    NoSuchButton { button: usize },
    /// The cell that is held does not exist.
    #[error("there is no light {cell} to hold")]
    #[non_exhaustive]
    NoSuchCell { cell: usize },
    /// A cell is held, but the rules have no holds.
    #[error("these rules have no holds")]
    HoldsForbidden,
    /// The order rule forbids this press. Turns count from 1.
    #[error("press {turn} breaks the order rule: button {button} is {}", if *lit { "lit" } else { "dark" })]
    #[non_exhaustive]
    OutOfOrder { turn: usize, button: usize, lit: bool },
    /// With two states, a cell does not end as the goal wants.
    #[error("light {cell} is still {}", if *lit { "on" } else { "off" })]
    #[non_exhaustive]
    WrongLight { cell: usize, lit: bool },
    /// With more states, a cell does not end as the goal wants.
    #[error("light {cell} ends in state {state}, not {wanted}")]
    #[non_exhaustive]
    WrongState { cell: usize, state: u8, wanted: u8 },
    /// With [`Goal::Same`], a cell ends unlike the first.
    #[error("light {cell} ends unlike light 1")]
    #[non_exhaustive]
    NotSame { cell: usize },
    /// The weights are not one for each cell.
    #[error("the witness has {weights} weights for {cells} lights")]
    #[non_exhaustive]
    WitnessLength { weights: usize, cells: usize },
    /// This move changes the weighted sum.
    #[error("move {step} changes the witness's sum")]
    #[non_exhaustive]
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
    puzzle: Puzzle,
    board: Board,
    pub(crate) presses: usize,
    cost: u64,
    effects: Vec<Effect>,
}

impl Replay {
    /// Starts from `board`, if it fits the rules.
    pub fn new(rules: &Rules, board: Board) -> Result<Self, Error> {
        Ok(Self {
            puzzle: Puzzle::for_board(rules, &board)?,
            board,
            presses: 0,
            cost: 0,
            effects: Vec::new(),
        })
    }

    /// The board as it stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The cost of the moves so far.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Makes a move. An illegal one changes nothing.
    pub fn play(&mut self, step: Move) -> Result<(), Fault> {
        let Self { puzzle, board, effects, .. } = self;
        let (cells, rules) = (board.digits_mut(), &puzzle.rules);
        let cost = match step {
            Move::Press(button) => {
                if !(1..=puzzle.buttons()).contains(&button) {
                    return Err(Fault::NoSuchButton { button });
                }
                let lit = button <= cells.len() && cells.get(button - 1) != 0;
                if !rules.order.allows(lit, self.presses) {
                    return Err(Fault::OutOfOrder { turn: self.presses + 1, button, lit });
                }
                puzzle.effects(button - 1, effects);
                effects.iter().for_each(|effect| cells.add(effect.cell, effect.amount, rules.states));
                self.presses += 1;
                puzzle.press_cost(button - 1)
            }
            Move::Hold(cell) => {
                let cost = rules.hold_cost.ok_or(Fault::HoldsForbidden)?;
                if !(1..=cells.len()).contains(&cell) {
                    return Err(Fault::NoSuchCell { cell });
                }
                cells.add(cell - 1, 1, rules.states);
                cost
            }
        };
        self.cost = self.cost.saturating_add(cost.into());
        Ok(())
    }

    /// The cost of the moves, if they have reached the goal.
    pub fn finish(&self) -> Result<u64, Fault> {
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
        let puzzle = &self.puzzle;
        let (cells, states) = (puzzle.cells(), u64::from(puzzle.states()));
        let weights: crate::packed::Digits = weights.into_iter().collect();
        if weights.len() != cells {
            return Err(Fault::WitnessLength { weights: weights.len(), cells });
        }
        let weigh = |cell: usize, amount: u8| u64::from(weights.get(cell)) * u64::from(amount);
        let mut effects = Vec::new();
        for button in 0..puzzle.buttons() {
            puzzle.effects(button, &mut effects);
            if effects.iter().map(|effect| weigh(effect.cell, effect.amount)).sum::<u64>() % states != 0 {
                return Err(Fault::WitnessMoved { step: Move::Press(button + 1) });
            }
        }
        let mut weighted = (0..cells).filter(|&cell| weigh(cell, 1) % states != 0);
        if let Some(cell) = puzzle.rules.hold_cost.and_then(|_| weighted.next()) {
            return Err(Fault::WitnessMoved { step: Move::Hold(cell + 1) });
        }
        if weighted.any(|cell| puzzle.wanted(cell).is_none())
            || puzzle.rules.goal == Goal::Same && !weights.sum().is_multiple_of(states)
        {
            return Err(Fault::WitnessAmbiguous);
        }
        let board: u64 = self.board.states().enumerate().map(|(cell, state)| weigh(cell, state)).sum();
        let goal: u64 = (0..cells).map(|cell| weigh(cell, puzzle.wanted(cell).unwrap_or(0))).sum();
        if board % states == goal % states { Err(Fault::WitnessAgrees) } else { Ok(()) }
    }
}
