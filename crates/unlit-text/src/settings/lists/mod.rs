//! The grammar that wirings and graphs share: lists of words, each perhaps with a name.
//!
//! A line break, a semicolon or a bracket ends a list, and commas and spaces part its words. What stands before a
//! mark such as `:` or `->` names the list that follows. So all of these are the same two lists:
//!
//! ```text
//! left: 1, 2; right: 2, 3        {"left": [1, 2], "right": [2, 3]}        left -> 1 2
//!                                                                         right -> 2 3
//! ```

mod lexer;
mod list;
mod parser;
mod text;

pub(super) use list::{Gap, List, Name, Word};
pub(super) use text::Text;
