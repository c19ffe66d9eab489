//! From text to boards, and to the answers that are claimed for them.

#[allow(dead_code)]
mod ahead;
mod aoc;
mod claims;
mod context;
mod detect;
mod ecu;
mod flip;
mod grid;
mod json;
mod parser;
mod pbm;
#[allow(dead_code)]
mod reader;
mod restore;
#[cfg(test)]
mod tests;
mod topcoder;

#[allow(unused_imports)]
pub(crate) use ahead::{Ahead, Chunk, Stride};
pub use claims::{AnswerReader, Claim};
pub use reader::{Reader, take_notes};
