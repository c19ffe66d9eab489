//! A line of text, whose slices can be blamed.

use std::borrow::Cow;
use std::fmt::Display;

use super::{Place, ReadError};

/// Starts the lines around a Markdown code block.
pub(crate) const FENCE: &str = "```";

const ERROR_VALUES: [&str; 8] =
    ["#NAME?", "#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"];

/// A line without its ending.
pub struct Line<'a> {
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
        content.is_empty() || is_fence(content)
    }

    /// The error for a line in which a spreadsheet has saved its error value in place of a cell.
    pub fn damage(&self) -> Option<ReadError> {
        let value_at = |(at, _)| {
            let rest: &str = &self.text[at..];
            ERROR_VALUES.iter().find(|&value| rest.starts_with(value)).map(|value| &rest[..value.len()])
        };
        let value = self.text.match_indices('#').find_map(value_at)?;
        Some(self.error(value, format!("{value} is a spreadsheet's error value; format the cells as text")))
    }

    /// The offset of `part`, which is a slice of this line.
    pub fn offset(&self, part: &str) -> usize {
        offset_in(&self.text, part)
    }

    pub fn place(&self, part: &str) -> Place {
        Place::new(self.number, 0, self.text.as_bytes(), self.offset(part))
    }

    pub fn error(&self, part: &str, message: impl Display) -> ReadError {
        self.place(part).error(message)
    }
}

/// Where in `text` its slice `part` starts. Tests and fuzzing catch a slice of anything else; a user is shown the end.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    debug_assert!(offset <= text.len(), "{part:?} is no slice of {text:?}");
    offset.min(text.len())
}

/// White space, the byte-order marks left by joining files, and the end mark of DOS.
#[inline]
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{1A}')
}

/// Whether a trimmed line is a fence and perhaps a language, and so counts as blank. In a chat, the first row may
/// touch the fence.
#[inline]
pub(crate) fn is_fence(content: &str) -> bool {
    content.starts_with(FENCE) && {
        let rest = content.trim_matches(|character| character == '`' || is_blank(character));
        rest.len() < 2 || rest.contains(|letter: char| letter.is_alphabetic() && !matches!(letter, 'X' | 'x'))
    }
}
