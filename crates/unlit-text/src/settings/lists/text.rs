//! The text of a wiring or a graph, and places in it.

use std::fmt::Display;

use crate::notation::ReadError;
use crate::notation::line::{Line, offset_in};

/// A whole text, of which any slice can be blamed.
#[derive(Clone, Copy)]
pub(in crate::settings) struct Text<'a>(pub &'a str);

impl<'a> Text<'a> {
    pub fn lines(self) -> impl Iterator<Item = &'a str> {
        self.0.split(self.line_end())
    }

    fn line_end(self) -> char {
        if self.0.contains('\n') { '\n' } else { '\r' }
    }

    fn offset(self, part: &str) -> usize {
        offset_in(self.0, part)
    }

    /// The text from the start of `first` to the end of `last`.
    pub fn span(self, first: &str, last: &str) -> &'a str {
        &self.0[self.offset(first)..self.offset(last) + last.len()]
    }

    /// All that follows `part`.
    pub fn after(self, part: &str) -> &'a str {
        &self.0[self.offset(part) + part.len()..]
    }

    /// The line on which `part` starts.
    pub fn line_of(self, part: &str) -> Line<'a> {
        let (end, before) = (self.line_end(), &self.0[..self.offset(part)]);
        let start = before.rfind(end).map_or(0, |at| at + 1);
        let number = before.matches(end).count() as u64 + 1;
        Line::new(number, self.0[start..].split(end).next().unwrap_or_default())
    }

    pub fn error(self, part: &str, message: impl Display) -> ReadError {
        self.line_of(part).error(part, message)
    }
}
