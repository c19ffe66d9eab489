//! Boards that must be seen whole before any cell is sure: matrices, tables, and boards of unusual symbols.
//!
//! Nothing is consumed unless a board is found, so a caller can try this and then go on in its own way.

mod bracketed;
mod candidate;
mod fallback;
mod found;

pub(super) use bracketed::matrix;
pub(super) use candidate::{Candidate, Evidence};
pub(super) use fallback::strict_or_whole;
pub(super) use found::Found;
