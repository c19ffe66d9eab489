//! The input a line at a time.

use std::borrow::Cow;
use std::io::Read;

use super::buffer::Buffer;
use crate::notation::ReadError;
use crate::notation::line::{FENCE, Line};

/// A line that has been seen but not consumed. It is valid until something is.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub number: u64,
    pub start: usize,
    pub end: usize,
    pub next: usize,
}

impl<R: Read + ?Sized> Buffer<R> {
    /// Consumes white space, and returns the byte after it.
    #[inline]
    pub(crate) fn skip_space(&mut self) -> Result<Option<u8>, ReadError> {
        loop {
            match self.byte_at(0)? {
                Some(b' ' | b'\t' | 0x0B | 0x0C | 0x1A) => self.consume(1),
                Some(b'\n' | b'\r') => self.skip_line()?,
                Some(b'`') if self.has_at(0, FENCE)? => self.skip_line()?,
                Some(0xC2) if self.has_at(0, "\u{A0}")? => self.consume(2),
                Some(0xEF) if self.has_at(0, "\u{FEFF}")? => self.consume(3),
                other => return Ok(other),
            }
        }
    }

    pub(crate) fn skip_line(&mut self) -> Result<(), ReadError> {
        if let Some(span) = self.peek_line()? {
            self.pass(span);
        }
        Ok(())
    }

    #[inline]
    pub fn peek_line(&mut self) -> Result<Option<Span>, ReadError> {
        self.line_from(0, self.line)
    }

    pub(crate) fn line_after(&mut self, span: Span) -> Result<Option<Span>, ReadError> {
        self.line_from(span.next, span.number + 1)
    }

    /// Peeks at the first line that is not blank.
    pub(crate) fn next_text(&mut self) -> Result<Option<Span>, ReadError> {
        let mut next = self.peek_line()?;
        while let Some(span) = next.filter(|&span| self.get(span).is_blank()) {
            next = self.line_after(span)?;
        }
        Ok(next)
    }

    /// Consumes blank lines, and peeks at the one after them.
    pub fn peek_text(&mut self) -> Result<Option<Span>, ReadError> {
        while let Some(span) = self.peek_line()? {
            if !self.get(span).is_blank() {
                return Ok(Some(span));
            }
            self.pass(span);
        }
        Ok(None)
    }

    #[inline]
    pub fn get(&self, span: Span) -> Line<'_> {
        let bytes = &self.buffered()[span.start..span.end];
        let text = str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed);
        Line { number: span.number, text }
    }

    /// Consumes the next line.
    #[inline]
    pub fn pass(&mut self, span: Span) {
        debug_assert_eq!(span.start, 0);
        if span.next == span.end { self.consume(span.next) } else { self.consume_lines(span.next, 1) }
    }

    /// Consumes all up to the end of a line that lies ahead.
    #[inline]
    pub(crate) fn pass_through(&mut self, span: Span) {
        if span.start > 0 {
            self.consume_lines(span.start, span.number - self.line);
        }
        self.pass(Span { start: 0, end: span.end - span.start, next: span.next - span.start, ..span });
    }

    /// A line ends with LF, CR, CRLF, or the CR CR LF that comes of converting a file twice.
    #[inline]
    fn line_from(&mut self, start: usize, number: u64) -> Result<Option<Span>, ReadError> {
        let end = self.find(start, [b'\n', b'\r'])?;
        let next = match self.byte_at(end)? {
            None => end,
            Some(b'\r') if self.has_at(end, "\r\n")? => end + 2,
            Some(b'\r') if self.has_at(end, "\r\r\n")? => end + 3,
            Some(_) => end + 1,
        };
        Ok((next > start).then_some(Span { number, start, end, next }))
    }
}
