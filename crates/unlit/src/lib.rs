//! Proven cheapest solutions to Lights Out and every toggle puzzle like it.

mod algebra;
pub mod analyze;
mod census;
mod control;
pub mod format;
pub mod generate;
pub mod judge;
mod model;
mod packed;
mod parallel;
mod reduce;
mod search;
mod solver;
mod sort;
mod symmetry;
#[cfg(test)]
mod testing;
pub mod topcoder;
pub mod verify;

pub use control::{Limits, Progress};
pub use model::{
    Board, Button, Error, Game, Goal, Limit, Move, Obstacle, Order, Outcome, Pattern, Picture, Rules, Shape,
    Solution, Wrap,
};
pub use solver::{Outcomes, Solver, Status};
