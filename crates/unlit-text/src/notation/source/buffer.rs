//! The bytes that are read but not yet consumed.

use std::fmt::Display;
use std::io::{ErrorKind, Read};

use super::decode::{Decoded, decoded};
use crate::notation::error::{CONTEXT, count_characters};
use crate::notation::{MAX_LINE, Place, ReadError};

const READ_SIZE: usize = 64 << 10;

/// The bytes kept on each side of a position, so that an error can show them.
pub(super) const MARGIN: usize = 4 * CONTEXT + 4;

/// Parsers take any source by this type, so that each is compiled once.
pub type Input<'a> = Buffer<dyn Read + 'a>;

/// The text of an input.
pub type Source<R> = Buffer<Decoded<R>>;

/// Offsets count from the first byte that is not consumed. No more is read than a question needs, so that a
/// board on a slow pipe is answered as soon as it is complete.
pub struct Buffer<R: ?Sized> {
    /// The number of the line that the next byte is in.
    pub line: u64,
    buffer: Vec<u8>,
    /// The current line starts at `line_start`, less its first `dropped` characters, and `start..end` is unread.
    line_start: usize,
    dropped: u64,
    start: usize,
    end: usize,
    is_over: bool,
    input: R,
}

/// Bytes that start in the current line.
pub(super) struct CurrentLine<'a> {
    /// The characters of the line that come before the bytes.
    pub dropped: u64,
    pub bytes: &'a [u8],
    /// The offset of the first byte that is not consumed.
    pub at: usize,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self::resume(input, 1)
    }

    /// A source for text that goes on from an earlier board, in this line.
    pub fn resume(input: R, line: u64) -> Self {
        let (buffer, line_start, dropped, start, end, is_over) = Default::default();
        Self { line, buffer, line_start, dropped, start, end, is_over, input: decoded(input) }
    }
}

impl<R: Read + ?Sized> Buffer<R> {
    /// The bytes that are read but not consumed. Text is UTF-8 here, whatever it was in the input.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether the end of the input has been met, and all before it is consumed.
    pub(crate) fn is_drained(&self) -> bool {
        self.is_over && self.buffered().is_empty()
    }

    /// Consumes bytes within a line.
    #[inline]
    pub fn consume(&mut self, bytes: usize) {
        debug_assert!(bytes <= self.end - self.start);
        self.start += bytes;
    }

    /// Consumes bytes up to the start of a line.
    #[inline]
    pub fn consume_lines(&mut self, bytes: usize, lines: u64) {
        self.consume(bytes);
        (self.line, self.line_start, self.dropped) = (self.line + lines, self.start, 0);
    }

    /// Lets each read bring about this many bytes.
    pub fn reserve(&mut self, bytes: usize) {
        self.buffer.resize(self.buffer.len().max(bytes), 0);
    }

    /// Reads once more, which may block, and says whether anything came.
    pub fn fill(&mut self) -> Result<bool, ReadError> {
        let had = self.buffered().len();
        if had > MAX_LINE {
            return Err(self.error(
                0,
                format!("a line, a value or a run of blank lines may be at most {} MiB long", MAX_LINE >> 20),
            ));
        }
        while !self.is_over && self.buffered().len() == had {
            self.make_room();
            let count = match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                count => count?,
            };
            self.is_over = count == 0;
            self.end += count;
        }
        Ok(self.buffered().len() > had)
    }

    #[inline]
    pub(crate) fn byte_at(&mut self, at: usize) -> Result<Option<u8>, ReadError> {
        while at >= self.end - self.start && self.fill()? {}
        Ok(self.buffered().get(at).copied())
    }

    pub(crate) fn has_at(&mut self, at: usize, text: impl AsRef<[u8]>) -> Result<bool, ReadError> {
        for (at, &byte) in (at..).zip(text.as_ref()) {
            if self.byte_at(at)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The offset of the first byte from `at` that is not of this kind, or of the end.
    #[inline]
    pub(crate) fn run_from(
        &mut self,
        mut at: usize,
        is_kind: impl Fn(u8) -> bool,
    ) -> Result<usize, ReadError> {
        while self.byte_at(at)?.is_some_and(&is_kind) {
            at += 1;
        }
        Ok(at)
    }

    /// The offset of the first of two bytes from `at`, or of the end.
    #[inline]
    pub(crate) fn find(&mut self, mut at: usize, [one, other]: [u8; 2]) -> Result<usize, ReadError> {
        while self.byte_at(at)?.is_some() {
            match memchr::memchr2(one, other, &self.buffered()[at..]) {
                Some(distance) => return Ok(at + distance),
                None => at = self.buffered().len(),
            }
        }
        Ok(self.buffered().len())
    }

    /// The current line as far as it is at hand, with what is buffered after it.
    pub(super) fn current_line(&self) -> CurrentLine<'_> {
        CurrentLine {
            dropped: self.dropped,
            bytes: &self.buffer[self.line_start..self.end],
            at: self.start - self.line_start,
        }
    }

    /// Consumes bytes that may hold line breaks.
    pub(crate) fn consume_text(&mut self, bytes: usize) {
        let text = &self.buffered()[..bytes];
        let whole_lines = memchr::memrchr(b'\n', text).map_or(0, |last| last + 1);
        if whole_lines > 0 {
            self.consume_lines(whole_lines, memchr::memchr_iter(b'\n', text).count() as u64);
        }
        self.consume(bytes - whole_lines);
    }

    /// Blames the byte at an offset in the current line.
    pub fn error(&self, at: usize, message: impl Display) -> ReadError {
        let line = self.current_line();
        Place::new(self.line, line.dropped, line.bytes, line.at + at).error(message)
    }

    fn make_room(&mut self) {
        self.drop_line_start();
        let shift = self.line_start;
        if shift > 0 {
            self.buffer.copy_within(shift..self.end, 0);
            (self.line_start, self.start, self.end) = (0, self.start - shift, self.end - shift);
        }
        self.buffer.resize(self.buffer.len().max(self.end + READ_SIZE), 0);
    }

    pub(super) fn drop_line_start(&mut self) {
        let kept = self.line_start.max(self.start.saturating_sub(MARGIN));
        self.dropped += count_characters(&self.buffer[self.line_start..kept]);
        self.line_start = kept;
    }
}
