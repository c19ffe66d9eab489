//! The text that a reader has buffered, lent to callers who can get through it faster.
//!
//! A caller takes only what is clean: whole boards that need no note and change nothing in how later ones are
//! read. It then moves the reader past them. All that is odd or wrong is left for the reader itself to find.

use std::ops::Add;

use super::reader::Parser;
use crate::notation::source::Source;
use crate::notation::{Entry, Format};

/// What follows the last board that a reader yielded, as far as it has arrived.
pub struct Ahead<'a> {
    /// UTF-8, from the end of that board: after its closing bracket, or else after the end of its last line.
    pub text: &'a [u8],
    /// The most boards that may still come, since a count may have announced them.
    pub owed: u64,
    pub(super) line: u64,
    pub(super) parser: &'a Parser,
}

/// How far some boards reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stride {
    pub bytes: usize,
    /// The line breaks among those bytes.
    pub lines: u64,
    pub boards: u64,
}

/// Text that seems to hold whole boards, and can be read on any thread.
pub struct Chunk<'a> {
    text: &'a [u8],
    line: u64,
    lines: u64,
    parser: &'a Parser,
}

impl<'a> Ahead<'a> {
    /// Cuts the text into chunks of about `size` bytes, leaving out an end that may be incomplete.
    pub fn chunks(&self, size: usize) -> impl Iterator<Item = Chunk<'a>> + use<'a> {
        let (mut line, parser) = (self.line, self.parser);
        let mut rest = if parser.is_resumable() { self.text } else { &[] };
        std::iter::from_fn(move || {
            let text;
            (text, rest) = rest.split_at(cut(parser.format, rest, size)?);
            let lines = memchr::memchr_iter(b'\n', text).count() as u64;
            let chunk = Chunk { text, line, lines, parser };
            line += lines;
            Some(chunk)
        })
    }
}

impl Chunk<'_> {
    /// Gives `take` each board as the reader would yield it. If the chunk turns out not to be clean, or `take`
    /// declines, the result is `None`, and the boards of all later chunks must be thrown away too.
    pub fn read<T>(&self, mut take: impl FnMut(Entry) -> Option<T>) -> Option<(Stride, Vec<T>)> {
        let (mut source, mut parser) = (Source::resume(self.text, self.line), self.parser.clone());
        let mut taken = Vec::new();
        while let Some(entry) = parser.read(&mut source).ok()? {
            if !parser.is_like(self.parser) {
                return None;
            }
            taken.push(take(entry)?);
        }
        let is_clean = parser.is_like(self.parser) && source.line == self.line + self.lines;
        let stride = Stride { bytes: self.text.len(), lines: self.lines, boards: taken.len() as u64 };
        is_clean.then_some((stride, taken))
    }
}

impl Add for Stride {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        Self {
            bytes: self.bytes + next.bytes,
            lines: self.lines + next.lines,
            boards: self.boards + next.boards,
        }
    }
}

/// The last likely end of a board in the first `size` bytes, or else the first one after them. A wrong guess
/// does no harm, as the chunk then ends in an error.
fn cut(format: Format, text: &[u8], size: usize) -> Option<usize> {
    let end_at = |at: usize| board_end(format, &text[..at], &text[at + 1..]);
    let (head, tail) = text.split_at(size.min(text.len()));
    let later = memchr::memchr_iter(b'\n', tail).map(|at| head.len() + at);
    memchr::memrchr_iter(b'\n', head).chain(later).find_map(end_at)
}

/// Where a board ends, if one does at the line break between `before` and `after`.
fn board_end(format: Format, before: &[u8], after: &[u8]) -> Option<usize> {
    let line = before.strip_suffix(b"\r").unwrap_or(before);
    let last_line = &line[memchr::memrchr(b'\n', line).map_or(0, |at| at + 1)..];
    let is_above_blank = after.starts_with(b"\n") || after.starts_with(b"\r\n");
    let next_line = Some(before.len() + 1);
    match format {
        _ if last_line.is_empty() => None,
        Format::Grid if last_line.contains(&b'/') => next_line,
        Format::Ecu | Format::Grid if is_above_blank => next_line,
        Format::Flip | Format::Aoc => next_line,
        Format::Json | Format::TopCoder if matches!(last_line, [b'[' | b'{', .., b']' | b'}']) => {
            Some(line.len())
        }
        _ => None,
    }
}
