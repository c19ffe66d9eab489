//! From text to boards, and to the answers that are claimed for them.
//!
//! An input is read as its author meant, or it is refused. The named formats each have a small parser. All other
//! text goes through four stages, none of which returns to an earlier one:
//!
//! 1. [`split`] cuts it into blocks, each with the heading above it.
//! 2. [`layout`](crate::notation::layout) parses a block into a grid of tokens, and [`json`] finds those of an object.
//! 3. [`interpret`](crate::notation::interpret) makes the tokens cells. These two stages give a [`piece`].
//! 4. [`fit`] joins, divides and folds pieces into boards, as the rules and the text's own sizes demand.
//!
//! [`quick`] does the second and third stage in one pass for plain rows, which may be of any size.

mod ahead;
mod aoc;
mod claims;
mod context;
mod detect;
mod ecu;
mod fit;
mod flip;
mod json;
mod lists;
mod pbm;
mod piece;
mod pieces;
mod press_grid;
mod quick;
mod reader;
mod roles;
mod split;
#[cfg(test)]
mod tests;
pub(crate) mod whole_rows;

pub use ahead::{Chunk, Stride};
pub use claims::{AnswerForm, AnswerReader};
pub use json::pack;
pub use reader::Reader;
pub use split::plain_names::PlainNames;
