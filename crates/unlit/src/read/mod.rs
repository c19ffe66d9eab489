//! From text to boards, and to the answers that are claimed for them.

mod aoc;
mod claims;
mod context;
mod detect;
mod ecu;
mod flip;
mod grid;
mod json;
mod pbm;
mod reader;
mod restore;
#[cfg(test)]
mod tests;
mod topcoder;

pub use claims::{AnswerReader, Claim};
pub use reader::Reader;
