//! Places in the input that errors can name later.

use std::fmt::Display;
use std::io::Read;

use super::buffer::{Buffer, CurrentLine, MARGIN};
use crate::notation::error::count_characters;
use crate::notation::layout::Passage;
use crate::{Diagnostic, Kind, Place, ReadError};

/// A position that can still be blamed after it is consumed, and is cheaper to take than a [`Place`].
#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub line: u64,
    dropped: u64,
    bytes: Vec<u8>,
    at: usize,
}

impl Mark {
    /// The mark at an offset in a text, which is in this line after so many of its characters.
    pub(crate) fn within(text: &[u8], offset: usize, line: u64, column: u64) -> Self {
        let before = &text[offset.saturating_sub(MARGIN)..offset];
        let before = memchr::memrchr(b'\n', before).map_or(before, |end| &before[end + 1..]);
        let bytes = text[offset - before.len()..text.len().min(offset + MARGIN)].to_vec();
        Self { line, dropped: column.saturating_sub(count_characters(before)), bytes, at: before.len() }
    }

    pub fn error(&self, message: impl Display) -> ReadError {
        self.blame(Diagnostic::new(Kind::Mistake, message))
    }

    /// Gives a refusal this place.
    pub fn blame(&self, why: Diagnostic) -> ReadError {
        self.place(why).into()
    }

    /// Gives this place to a refusal of the options that a board has caused.
    pub fn claim(&self, error: ReadError) -> ReadError {
        match error {
            ReadError::Refused(why) => self.blame(*why),
            error => error,
        }
    }

    pub fn place(&self, why: Diagnostic) -> Diagnostic {
        why.at(Place::new(self.line, self.dropped, &self.bytes, self.at))
    }
}

impl<R: Read + ?Sized> Buffer<R> {
    /// An empty passage that starts here.
    pub(crate) fn passage(&mut self) -> Passage<'static> {
        self.drop_line_start();
        let CurrentLine { dropped, bytes, at } = self.current_line();
        Passage::at(String::new(), self.line, dropped + count_characters(&bytes[..at]))
    }

    /// The mark of the next byte.
    pub(crate) fn here(&mut self) -> Mark {
        let mut mark = Mark::default();
        self.mark(&mut mark);
        mark
    }

    pub fn mark(&mut self, mark: &mut Mark) {
        self.drop_line_start();
        let CurrentLine { dropped, bytes, at } = self.current_line();
        (mark.line, mark.dropped, mark.at) = (self.line, dropped, at);
        mark.bytes.clear();
        mark.bytes.extend(&bytes[..bytes.len().min(at + MARGIN)]);
    }

    /// Blames the next byte for not being what was expected.
    pub(crate) fn expected(&self, what: &str) -> ReadError {
        let next = String::from_utf8_lossy(&self.buffered()[..self.buffered().len().min(4)]);
        match next.chars().next() {
            Some(found) => self.error(0, format!("expected {what}, found {found:?}")),
            None => self.error(0, format!("expected {what}, but the input ends here")),
        }
    }
}
