//! From one solution to the cheapest, with a bound that says how much is proven.
//!
//! Start at the [`schedule`], which gives each of the [`methods`] its turns at a [`Problem`]. The other folders
//! hold the machinery of the larger methods, and the searches for order rules and for ties. Puzzles that have no one
//! modulus go to [`dials`] and [`integer`] if order is free, and otherwise to [`boards`].

mod best;
pub(crate) mod boards;
mod code;
mod crosses;
pub(crate) mod dials;
mod dual;
mod instance;
pub(crate) mod integer;
mod lines;
mod links;
mod listing;
mod method;
mod methods;
mod narrow;
mod network;
mod problem;
#[cfg(test)]
pub(crate) mod samples;
pub(crate) mod schedule;
mod sequence;
mod ties;
mod tree;

pub(crate) use best::Best;
pub(crate) use code::{Code, Coordinates};
pub(crate) use method::Purpose;
pub(crate) use narrow::ties as narrow_ties;
pub(crate) use problem::{Moves, Problem, Question, WithHolds};
pub(crate) use sequence::{FreeSolutions, cheapest_sequence, play_backwards};
pub(crate) use ties::{Tally, Word};
