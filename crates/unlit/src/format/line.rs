//! A line of text, whose slices can be blamed.

use std::borrow::Cow;
use std::fmt::Display;

use super::{Place, ReadError};

/// Starts the lines around a Markdown code block. In every format, they count as blank.
pub(super) const FENCE: &str = "```";

/// A line without its ending.
pub(super) struct Line<'a> {
    pub number: u64,
    pub text: Cow<'a, str>,
}

impl<'a> Line<'a> {
    pub fn new(number: u64, text: &'a str) -> Self {
        Self { number, text: text.into() }
    }

    /// The line without indentation, trailing blanks and a spreadsheet's trailing empty cells.
    #[inline]
    pub fn content(&self) -> &str {
        self.text.trim_end_matches(|c| is_blank(c) || c == ',' || c == ';').trim_start_matches(is_blank)
    }

    #[inline]
    pub fn is_blank(&self) -> bool {
        let content = self.content();
        content.is_empty() || content.starts_with(FENCE)
    }

    /// The offset of `part`, which is a slice of this line.
    pub fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub fn place(&self, part: &str) -> Place {
        Place::new(self.number, 0, self.text.as_bytes(), self.offset(part))
    }

    pub fn error(&self, part: &str, message: impl Display) -> ReadError {
        self.place(part).error(message)
    }
}

/// White space, the byte-order marks left by joining files, and the end mark of DOS.
#[inline]
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{1A}')
}
