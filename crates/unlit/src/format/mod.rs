//! Boards, rules and answers as text.
//!
//! | | Read by | Written by |
//! | --- | --- | --- |
//! | Boards | [`Reader`], or `parse` for one | [`BoardWriter`] |
//! | Rules | [`Options`], [`Rules::from_json`](crate::Rules::from_json) | [`Rules::to_json`](crate::Rules::to_json) |
//! | Answers | [`AnswerReader`] | [`AnswerWriter`]; a [`Figure`] draws one, and a [`Sheet`] sets figures out as SVG |
//!
//! ```
//! use unlit::format::{Options, Reader};
//!
//! let mut options = Options::default();
//! options.set("wrap", "both")?;
//! let entry = Reader::new("Level 1\nXX-\nX--\n".as_bytes(), &options)?.next().unwrap()?;
//! assert_eq!(entry.name.as_deref(), Some("Level 1"));
//! assert_eq!(entry.board.to_string(), "110/100");
//! assert_eq!(entry.rules.wrap(), unlit::Wrap::Both);
//! # Ok::<(), unlit::format::ReadError>(())
//! ```

mod aoc;
mod claims;
mod drawn;
mod ecu;
pub(crate) mod error;
mod flip;
mod grid;
mod json;
mod kind;
mod line;
mod options;
pub(crate) mod pbm;
mod reader;
mod restore;
mod rows;
mod rules_file;
mod settings;
pub(crate) mod source;
mod stamp;
mod symbols;
#[cfg(test)]
mod tests;
mod tokens;
mod topcoder;
mod utf16;
mod wiring;
mod writer;

#[doc(hidden)]
pub use crate::batch::{Express, Tally};
pub(crate) use crate::write::plain;
pub use crate::write::{AnswerWriter, Figure, Output, PendingAnswer, Sheet, Written};
#[doc(hidden)]
pub use crate::write::{Histogram, reason, repair, summary};
pub use claims::{AnswerReader, Claim};
pub use error::{Place, ReadError};
pub use kind::Format;
pub use options::Options;
pub use reader::{Entry, Reader};
pub use symbols::Style;
pub use writer::{BoardWriter, WriteError};

/// The most bytes that a reader holds at once: a line, or a JSON value that is read whole.
const MAX_LINE: usize = 64 << 20;

/// The most places, holes included, on a board that is not a full rectangle. Each takes 12 bytes.
const MAX_IRREGULAR: usize = 16_000_000;

/// The most buttons that can be listed one by one.
const MAX_BUTTONS: usize = 1_000_000;

/// The most pairs of a button and a cell in a wiring, and the most edges in a graph.
const MAX_LINKS: usize = 10_000_000;

/// The deepest nesting of JSON.
const MAX_DEPTH: usize = 64;
