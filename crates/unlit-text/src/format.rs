//! Boards, rules and answers as text.
//!
//! | | Read by | Written by |
//! | --- | --- | --- |
//! | Boards | [`Reader`], or `parse` for one | [`BoardWriter`] |
//! | Rules | [`Options`], [`Rules::from_json`](unlit_core::Rules::from_json) | [`Rules::to_json`](unlit_core::Rules::to_json) |
//! | Answers | [`AnswerReader`] | [`AnswerWriter`]; a [`Figure`] draws one, and a [`Sheet`] sets figures out as SVG |
//!
//! ```
//! # mod unlit { pub use {unlit_core::*, unlit_text::{export, format}}; }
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
//!
//! ```
//! # mod unlit { pub use {unlit_core::*, unlit_text::format}; }
//! use unlit::Rules;
//!
//! let rules = Rules::from_json(r#"{"version": 1, "size": "4x4", "hold-cost": 2}"#)?;
//! assert_eq!(rules, Rules::grid(4, 4).with_hold_cost(2));
//! assert_eq!(Rules::from_json(&rules.to_json())?, rules);
//! # Ok::<(), unlit::format::ReadError>(())
//! ```

pub use crate::notation::{Entry, Format, Style};
pub use crate::read::{AnswerReader, Reader};
pub use crate::record::Claim;
pub use crate::settings::Options;
pub use crate::write::{
    AnswerWriter, BoardWriter, Figure, Output, PendingAnswer, Sheet, WriteError, Written,
};
pub use crate::{Diagnostic, Fix, Kind, Place, ReadError};
