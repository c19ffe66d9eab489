//! What a puzzle and its answer are. Nothing here knows how to solve one.
//!
//! Public items number cells and buttons from 1, as users do; private ones index them from 0.

mod board;
mod button;
mod error;
mod games;
mod goal;
mod outcome;
mod pattern;
mod puzzle;
mod rules;
mod shape;

pub use board::Board;
pub use button::Button;
pub use error::Error;
pub use games::Game;
pub use goal::{Drawing, Goal};
pub(crate) use outcome::Presses;
pub use outcome::{Limit, Move, Obstacle, Outcome, Solution, Status};
pub use pattern::{Pattern, Wrap};
pub(crate) use puzzle::{Effect, Puzzle};
pub(crate) use rules::Controls;
pub use rules::{Order, Rules};
pub use shape::Shape;

/// Cells and buttons are indexed in 32 bits, with one value to spare.
pub(crate) const MAX_CELLS: usize = 4_000_000_000;

/// With this cap, 254 presses and 254 holds on each of [`MAX_CELLS`] cells still cost less than 2^63.
pub(crate) const MAX_COST: u32 = 1_000_000;
