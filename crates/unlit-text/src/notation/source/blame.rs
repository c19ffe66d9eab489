//! Places in the input that errors can name later.

use std::fmt::Display;
use std::io::Read;

use super::buffer::{CurrentLine, MARGIN, Source};
use crate::notation::error::count_characters;
use crate::notation::layout::Passage;
use crate::notation::{Place, ReadError};

/// A position that can still be blamed after it is consumed, and is cheaper to take than a [`Place`].
#[derive(Clone, Debug, Default)]
pub struct Mark {
    pub line: u64,
    dropped: u64,
    bytes: Vec<u8>,
    at: usize,
}

impl Mark {
    pub fn error(&self, message: impl Display) -> ReadError {
        Place::new(self.line, self.dropped, &self.bytes, self.at).error(message)
    }
}

impl<R: Read + ?Sized> Source<R> {
    /// An empty passage that starts here.
    pub(crate) fn passage(&self) -> Passage {
        let CurrentLine { dropped, bytes, at } = self.current_line();
        Passage::starting_at(self.line, dropped + count_characters(&bytes[..at]))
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
