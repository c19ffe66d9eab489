//! The boards that a request draws from: all that moves can solve, order aside, or the symmetric ones.

use num_bigint::BigUint;

use super::symmetric::Symmetric;
use super::{Dice, Error, Request, Symmetry};
use crate::solver::Plan;
use crate::symmetry::Motion;
use unlit_core::control::Control;
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::{Goal, Limit};

pub(super) enum Pool {
    All,
    Symmetric(Symmetric),
}

impl Pool {
    pub fn new(plan: &Plan, request: &Request, control: &Control) -> Result<Self, Error> {
        let shape = &plan.puzzle.shape;
        let (motion, fault) = match request.symmetry {
            None => return Ok(Self::All),
            Some(_) if !plan.puzzle.is_modular() => {
                let what = "end stops, walks, or cells that differ or have over 255 states";
                return Err(unlit_core::Error::Unsupported { job: "a symmetry", what }.into());
            }
            Some(Symmetry::Mirror) => (Motion::mirror(shape), "is not its own mirror image"),
            Some(Symmetry::Rotate) => (Motion::rotation(shape), "changes when it is turned"),
        };
        let Some(motion) = motion else {
            return Err(Error::Impossible {
                reason: format!("no board has that symmetry: the shape {fault}"),
            });
        };
        let none = || Error::Impossible { reason: "no symmetric board is solvable".to_owned() };
        Symmetric::new(plan, motion, control)?.map(Self::Symmetric).ok_or_else(none)
    }

    /// Any board of the pool, each as likely as the next.
    pub fn draw(&self, puzzle: &Puzzle, dice: &mut Dice) -> Digits {
        match self {
            Self::All => solvable(puzzle, dice),
            Self::Symmetric(boards) => boards.build(|choices| dice.digit(choices)),
        }
    }

    pub fn symmetric(&self) -> Option<&Symmetric> {
        match self {
            Self::All => None,
            Self::Symmetric(boards) => Some(boards),
        }
    }

    /// Whether a solvable board is in the pool.
    pub fn admits(&self, states: &Digits) -> bool {
        self.symmetric().is_none_or(|boards| boards.motion.states(states) == *states)
    }

    /// The number of boards, or `u64::MAX` if there are at least so many.
    pub fn len(&self, plan: &Plan, control: &Control) -> Result<u64, Limit> {
        if let Self::Symmetric(boards) = self {
            return Ok(boards.len());
        }
        let puzzle = &plan.puzzle;
        let orders = match puzzle.hold_cost() {
            Some(_) => Vec::new(),
            None => plan.reduction(control)?.witness_orders(),
        };
        // No witness rules out more than one cell's worth of boards.
        if puzzle.cells() >= orders.len() + 64 {
            return Ok(u64::MAX);
        }
        let all = BigUint::from(puzzle.states()).pow(puzzle.cells() as u32);
        Ok(u64::try_from(all / orders.into_iter().product::<BigUint>()).unwrap_or(u64::MAX))
    }
}

/// Every solvable board has equally many solutions, so uniform presses give a uniform board.
pub(crate) fn solvable(puzzle: &Puzzle, dice: &mut Dice) -> Digits {
    if puzzle.hold_cost().is_some() {
        return dice.digits(puzzle.cells(), puzzle.states());
    }
    let presses = dice.digits(puzzle.buttons(), puzzle.states());
    solved_by(puzzle, &presses, dice)
}

/// Any of the boards that these presses solve: there are several where the goal leaves a choice.
pub(super) fn solved_by(puzzle: &Puzzle, presses: &Digits, dice: &mut Dice) -> Digits {
    let (mut board, states) = (puzzle.board_solved_by(presses).into_digits(), puzzle.states());
    match puzzle.rules.goal {
        Goal::Same => {
            let shift = dice.digit(states);
            (0..board.len()).for_each(|cell| board.add(cell, shift, states));
        }
        Goal::Drawn(_) => {
            let free = (0..puzzle.cells()).filter(|&cell| puzzle.wanted(cell).is_none());
            free.for_each(|cell| board.set(cell, dice.digit(states)));
        }
        Goal::Off | Goal::On | Goal::All(_) | Goal::Fewest => {}
    }
    board
}
