//! From text to boards, and to the answers that are claimed for them.

mod ahead;
pub mod aoc;
pub mod claims;
mod context;
mod detect;
mod ecu;
mod flip;
mod grid;
mod json;
mod misgivings;
pub mod pack;
mod parser;
mod pbm;
mod piece;
mod reader;
#[cfg(test)]
mod tests;
mod topcoder;
mod whole;

pub use ahead::Stride;
pub use claims::AnswerReader;
pub use reader::Reader;
