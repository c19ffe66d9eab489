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

pub use crate::notation::{Entry, Format, Place, ReadError, Style};
pub use crate::read::{AnswerReader, Claim, Reader};
pub use crate::settings::Options;
pub use crate::write::{
    AnswerWriter, BoardWriter, Figure, Output, PendingAnswer, Sheet, WriteError, Written,
};
