//! The grammar that wirings and graphs share: lists of words, each perhaps with a name.
//!
//! All of these are the same two lists:
//!
//! ```text
//! left: 1, 2; right: 2, 3        {"left": [1, 2], "right": [2, 3]}        left -> 1 2
//!                                                                         right -> 2 3
//! ```
//!
//! Each word keeps the [`Gap`] before it, since what a space or a comma parts depends on what is being listed.

mod lexer;
mod parser;
mod text;

pub(super) use lexer::{Gap, Subject, Word, is_comment, loosest, split};
pub(super) use parser::{List, read};
pub(super) use text::{Cursor, Fault, Parsed, Text, expected, fault, is_digits, unescape};
