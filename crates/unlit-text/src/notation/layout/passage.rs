//! A stretch of the input that is parsed whole.

use std::borrow::Cow;
use std::cell::Cell;

use super::Fault;
use crate::ReadError;
use crate::diagnostic::count_characters;
use crate::notation::line::offset_in;
use crate::notation::source::Mark;

/// Some text, whose slices can be given their places in the input.
pub(crate) struct Passage<'a> {
    pub text: Cow<'a, str>,
    start: Position,
    /// The last position that was asked for, so that questions in order take linear time in all.
    cursor: Cell<Position>,
}

#[derive(Clone, Copy)]
struct Position {
    offset: usize,
    line: u64,
    /// The characters of the line that come before.
    column: u64,
}

impl<'a> Passage<'a> {
    /// A text that starts in this line, after so many of its characters.
    pub fn at(text: impl Into<Cow<'a, str>>, line: u64, column: u64) -> Self {
        let start = Position { offset: 0, line, column };
        Self { text: text.into(), start, cursor: Cell::new(start) }
    }

    pub fn new(text: &'a str) -> Self {
        Self::at(text, 1, 0)
    }

    /// Another text in the place of `part`.
    pub fn replacing(&self, part: &str, text: String) -> Passage<'static> {
        let Position { line, column, .. } = self.position(part);
        Passage::at(text, line, column)
    }

    /// The place of a slice of the text.
    pub fn mark(&self, part: &str) -> Mark {
        let Position { offset, line, column } = self.position(part);
        Mark::within(self.text.as_bytes(), offset, line, column)
    }

    pub fn error(&self, Fault { at, why }: Fault) -> ReadError {
        self.mark(at).blame(*why)
    }

    fn position(&self, part: &str) -> Position {
        let offset = offset_in(&self.text, part);
        let from = Some(self.cursor.get()).filter(|from| from.offset <= offset).unwrap_or(self.start);
        let between = &self.text.as_bytes()[from.offset..offset];
        let line = from.line + memchr::memchr_iter(b'\n', between).count() as u64;
        let column = match memchr::memrchr(b'\n', between) {
            Some(end) => count_characters(&between[end + 1..]),
            None => from.column + count_characters(between),
        };
        self.cursor.set(Position { offset, line, column });
        self.cursor.get()
    }
}
