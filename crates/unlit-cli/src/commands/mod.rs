//! A file for each command: its arguments, and a `run`.

pub mod analyze;
pub mod audit;
pub mod check;
pub mod completions;
pub mod export;
pub mod games;
pub mod generate;
pub mod man;
mod marked;
pub mod show;
pub mod solve;
