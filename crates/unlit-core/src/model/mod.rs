//! What a puzzle and its answer are. Nothing here knows how to solve one.
//!
//! Public items number cells and buttons from 1, as users do; private ones index them from 0.

mod answer;
mod board;
mod button;
mod cells;
mod class;
mod count;
mod drawn;
mod error;
mod games;
mod goal;
mod limit;
mod moves;
mod pattern;
mod puzzle;
mod reach;
mod rules;
mod rules_file;
mod shape;
mod ties;
mod tiles;
mod together;
mod validate;

pub use answer::{Answer, Obstacle, Presses, Solution, Status};
pub use board::Board;
pub use button::Button;
pub use cells::{Ends, States};
pub use class::{Class, Locks, Play, Pricing, Reach, Target};
pub use count::{Count, ratio};
pub use error::Error;
pub use games::Game;
pub use goal::{Goal, GoalDrawing};
pub use limit::Limit;
pub use moves::{Move, Run};
pub use pattern::{Amounts, Pattern, Wrap};
pub use puzzle::{Change, Effect, Puzzle};
pub use rules::{Controls, Order, Rules};
pub use rules_file::RulesFile;
pub use shape::Shape;
pub use ties::Ties;
pub use tiles::{Tile, Tiles};

/// Cells and buttons are indexed in 32 bits, with one value to spare.
pub const MAX_CELLS: usize = 4_000_000_000;

/// With this cap, 254 presses and 254 holds on each of [`MAX_CELLS`] cells still cost less than 2^63.
pub const MAX_COST: u32 = 1_000_000;

/// The highest value of a counter, the most states that any other cell has, and the largest amount either way.
pub const MAX_COUNT: u32 = 1_000_000_000;
