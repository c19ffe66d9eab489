//! Unlit for its web page: a [`Puzzle`] to show, edit and play, and an [`Engine`] that searches in a worker.
//!
//! Cells and buttons count from 1. A move is a number: `7` presses button 7, and `-7` holds cell 7.
//! Every failure is thrown as an `Error` whose message is for the player.

mod edit;
mod engine;
mod js;
mod layout;
mod paste;
mod play;
mod puzzle;

pub use engine::Engine;
pub use paste::Pasted;
pub use puzzle::Puzzle;
