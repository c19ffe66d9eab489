//! A file for each command: its arguments, and a `run`.

pub mod check;
pub mod completions;
pub mod games;
pub mod man;
pub mod solve;
