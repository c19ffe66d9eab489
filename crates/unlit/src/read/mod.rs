//! From text to boards, and to the answers that are claimed for them.

mod ahead;
pub(crate) mod aoc;
pub(crate) mod claims;
mod context;
mod detect;
mod ecu;
mod flip;
mod grid;
mod json;
mod misgivings;
pub(crate) mod pack;
mod parser;
mod pbm;
mod piece;
mod reader;
mod restore;
#[cfg(test)]
mod tests;
mod topcoder;
mod whole;

pub(crate) use ahead::Stride;
pub use claims::{AnswerReader, Claim, parse_moves};
pub use reader::Reader;
pub use restore::restore_answer;
