//! What a puzzle and an answer are, the limits on work, and the replay of moves. Nothing here solves or reads.
//!
//! This crate is a part of `unlit`, which is the one to depend on. What `unlit` does not export may change in any
//! release.

#![allow(missing_docs, reason = "much of what is public here serves only Unlit's other crates")]

pub mod control;
pub mod equations;
pub mod model;
pub mod packed;
pub mod parallel;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod verify;
pub mod words;

pub use control::{Limits, Progress};
pub use model::{
    Amounts, Answer, Board, Button, Ends, Error, Game, Goal, GoalDrawing, Limit, Move, Obstacle, Order,
    Pattern, Rules, Run, Shape, Solution, Status, Ties, Tile, Tiles, Wrap,
};
