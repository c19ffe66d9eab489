//! From one solution to the cheapest, with a bound that says how much is proven.

pub(crate) mod boards;
mod code;
pub(crate) mod crosses;
pub(crate) mod dials;
pub(crate) mod holds;
pub(crate) mod integer;
mod lines;
mod narrow;
mod sequence;
mod ties;

pub(crate) use code::{Best, Code, Coordinates, CosetSearch};
pub(crate) use narrow::ties as narrow_ties;
pub(crate) use narrow::{NarrowSearch, Objective};
pub(crate) use sequence::{FreeSolutions, cheapest_sequence};
pub(crate) use ties::{Tally, Word};
