//! A stretch of the input that is read whole.

use std::cell::Cell;
use std::fmt::Display;

use crate::notation::line::offset_in;
use crate::notation::{Place, ReadError};

/// The most bytes in a board that is read whole. Plain rows, JSON and bitmaps stream, and may be far larger.
pub const MAX_PASSAGE: usize = 16 << 20;

/// Some lines, whose slices can be blamed.
pub struct Passage {
    text: String,
    first_line: u64,
    /// The characters of the first line that come before the text.
    indent: u64,
    /// The last offset whose line was asked for, and that line. It keeps questions in order linear in all.
    cursor: Cell<(usize, u64)>,
}

impl Passage {
    /// A whole text.
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::starting_at(1, 0) }
    }

    /// No text yet, at this line and after so many of its characters.
    pub fn starting_at(line: u64, indent: u64) -> Self {
        Self { text: String::new(), first_line: line, indent, cursor: Cell::new((0, line)) }
    }

    pub fn push_line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line on which a slice of the text starts.
    pub fn line_of(&self, part: &str) -> u64 {
        let at = self.offset(part);
        let (from, line) =
            Some(self.cursor.get()).filter(|(from, _)| *from <= at).unwrap_or((0, self.first_line));
        let line = line + memchr::memchr_iter(b'\n', &self.text.as_bytes()[from..at]).count() as u64;
        self.cursor.set((at, line));
        line
    }

    pub fn error(&self, part: &str, message: impl Display) -> ReadError {
        let at = self.offset(part);
        let start = self.text[..at].rfind('\n').map_or(0, |end| end + 1);
        let indent = if start == 0 { self.indent } else { 0 };
        Place::new(self.line_of(part), indent, &self.text.as_bytes()[start..], at - start).error(message)
    }

    fn offset(&self, part: &str) -> usize {
        offset_in(&self.text, part)
    }
}
