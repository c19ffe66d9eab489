//! The solver: keeps the work that depends on the rules alone, and answers boards.

mod cache;
pub(crate) mod codes;
mod counts;
mod fewest;
mod forms;
mod guard;
mod holds;
mod kernel;
#[cfg(test)]
mod limit_tests;
mod many;
#[cfg(test)]
mod mechanism_tests;
mod mechanisms;
mod ordered;
mod plan;
mod presses;
mod scaled;
#[cfg(test)]
mod schedule_tests;
mod slips;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tie_tests;
pub(crate) mod ties;

use std::sync::{Arc, Mutex, PoisonError};

pub use cache::Solvers;
pub use kernel::{DialAnswers, DialKernel, Kernel};
pub use many::Answers;
pub use plan::Plan;

use unlit_core::control::Control;
use unlit_core::model::Puzzle;
use unlit_core::verify::Replay;
use unlit_core::{Answer, Board, Error, Limits, Order, Rules, Shape};

/// How many shapes' plans are kept, for rules that fix no shape.
const KEPT_PLANS: usize = 8;

/// Solves boards under one set of rules.
///
/// Work that depends on the rules alone is done for the first board that needs it and kept, so reuse a
/// solver. It can be shared between threads.
#[derive(Debug)]
pub struct Solver {
    rules: Rules,
    /// The most recently made plan is last.
    plans: Mutex<Vec<Arc<Plan>>>,
}

impl Solver {
    /// A solver for these rules, if they make sense.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        rules.validate()?;
        Ok(Self { rules: rules.clone(), plans: Mutex::default() })
    }

    /// The rules that it solves by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The cheapest solution, or why there is none, however long the proof takes.
    pub fn solve(&self, board: &Board) -> Result<Answer, Error> {
        self.solve_within(board.clone(), &Limits::default())
    }

    /// The best answer within `limits`. It takes the board so that a huge one can be solved in place.
    pub fn solve_within(&self, board: Board, limits: &Limits) -> Result<Answer, Error> {
        let plan = self.plan(board.shape())?;
        plan.puzzle.admit(&board)?;
        plan.solve(board, &Control::new(limits))
    }

    /// The best way to finish a game that is being played by these rules. Unlike solving its board, it
    /// respects whose turn it is under [`Order::Alternate`], and where a walk stands.
    pub fn solve_rest(&self, game: &Replay, limits: &Limits) -> Result<Answer, Error> {
        self.plan_for(game)?.solve(game.board().clone(), &Control::new(limits))
    }

    /// The plan for the rest of a game.
    #[doc(hidden)]
    pub fn plan_for(&self, game: &Replay) -> Result<Arc<Plan>, Error> {
        let first_turn = if self.rules.order() == Order::Alternate { game.presses % 2 } else { 0 };
        let last_press = game.last_press.filter(|_| self.rules.has_walk());
        let plan = self.plan(game.board().shape())?;
        plan.puzzle.admit(game.board())?;
        if (first_turn, last_press) == (0, None) {
            return Ok(plan);
        }
        let mut puzzle = Puzzle::clone(&plan.puzzle);
        (puzzle.first_turn, puzzle.last_press) = (first_turn, last_press);
        Ok(Arc::new(Plan::new(puzzle)))
    }

    /// The plan for the shape that the rules demand.
    pub(crate) fn own_plan(&self) -> Result<Arc<Plan>, Error> {
        self.plan(self.rules.shape().ok_or(Error::NoShape)?)
    }

    #[doc(hidden)]
    pub fn plan(&self, shape: &Shape) -> Result<Arc<Plan>, Error> {
        let mut plans = self.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(plan) = plans.iter().find(|plan| plan.puzzle.shape == *shape) {
            return Ok(Arc::clone(plan));
        }
        let plan = Arc::new(Plan::new(Puzzle::new(&self.rules, shape)?));
        if plans.len() == KEPT_PLANS {
            plans.remove(0);
        }
        plans.push(Arc::clone(&plan));
        Ok(plan)
    }
}
