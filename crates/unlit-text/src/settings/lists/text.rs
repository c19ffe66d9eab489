//! The text of a wiring or a graph, a position in it, and the refusal of a part of it.

use std::borrow::Cow;
use std::fmt::Display;

use serde::de::DeserializeOwned;
use unlit_core::words::quote;

use crate::diagnostic::{Diagnostic, Kind, Place, ReadError};
use crate::notation::MAX_DEPTH;
use crate::notation::line::{Line, is_blank, offset_in};

const FENCE: &str = "```";

pub type Parsed<'a, T> = Result<T, Fault<'a>>;

/// A refusal of a slice of the text. [`Text::blame`] finds its line and column.
#[derive(Debug)]
pub struct Fault<'a> {
    at: &'a str,
    pub diagnostic: Box<Diagnostic>,
}

pub fn fault(at: &str, message: impl Display) -> Fault<'_> {
    Fault { at, diagnostic: Diagnostic::new(Kind::Mistake, message).into() }
}

pub fn expected<'a>(what: &str, found: &'a str) -> Fault<'a> {
    let shown = if found.is_empty() { "nothing".to_owned() } else { quote(found) };
    fault(found, format!("expected {what}, found {shown}"))
}

impl Fault<'_> {
    /// The refusal, if it is of a slice of this line.
    pub fn in_line(self, line: &Line) -> ReadError {
        self.diagnostic.at(line.place(self.at)).into()
    }

    pub fn with_two_readings(mut self) -> Self {
        self.diagnostic.kind = Kind::TwoReadings;
        self
    }

    /// Adds that another option, with a value that only the user knows, gives `meaning`.
    pub fn with_open_fix(mut self, meaning: &str, option: &'static str) -> Self {
        *self.diagnostic = self.diagnostic.with_open_fix(meaning, option);
        self
    }
}

/// A whole text, of which any slice can be blamed.
#[derive(Clone, Copy)]
pub struct Text<'a>(pub &'a str);

impl<'a> Text<'a> {
    /// The text without the blanks and the Markdown code fence around it.
    pub fn body(self) -> &'a str {
        let text = self.0.trim_matches(is_blank);
        let Some(inside) = text.strip_prefix(FENCE).and_then(|rest| rest.strip_suffix(FENCE)) else {
            return text;
        };
        // A fence that closes on a line of its own may name a language. In a chat, both touch the text.
        let is_block = inside.ends_with(self.line_end());
        inside.trim_start_matches(|c: char| is_block && c.is_ascii_alphanumeric()).trim_matches(is_blank)
    }

    /// The lines of the body, each trimmed.
    pub fn lines(self) -> impl Iterator<Item = &'a str> + Clone {
        self.body().split(self.line_end()).map(|line| line.trim_matches(is_blank))
    }

    fn line_end(self) -> char {
        if self.0.contains('\n') { '\n' } else { '\r' }
    }

    /// The text from the start of `first` to the end of `last`.
    pub fn span(self, first: &str, last: &str) -> &'a str {
        &self.0[offset_in(self.0, first)..offset_in(self.0, last) + last.len()]
    }

    /// The body as JSON.
    pub fn json<T: DeserializeOwned>(self) -> Parsed<'a, T> {
        let body = self.body();
        serde_json::from_str(body).map_err(|error| {
            let line = body.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(body);
            let mut starts = line.char_indices().map(|(start, _)| start);
            let start = starts.rfind(|&start| start < error.column()).unwrap_or(0);
            let message = error.to_string();
            fault(&line[start..], message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause))
        })
    }

    pub fn place(self, part: &str) -> Place {
        let (end, before) = (self.line_end(), &self.0[..offset_in(self.0, part)]);
        let start = before.rfind(end).map_or(0, |at| at + 1);
        Place::new(
            before.matches(end).count() as u64 + 1,
            0,
            &self.0.as_bytes()[start..],
            before.len() - start,
        )
    }

    pub fn blame(self, fault: Fault) -> ReadError {
        fault.diagnostic.at(self.place(fault.at)).into()
    }
}

/// The text that is still to be read.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(self.0.find(|next| !test(next)).unwrap_or(self.0.len()))
    }

    pub fn take_line(&mut self) -> &'a str {
        self.take_while(|next| !matches!(next, '\n' | '\r'))
    }

    /// Consumes `prefix` if it comes next.
    pub fn eat(&mut self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    /// Consumes the text in the quotes that open here, in which a quote is doubled or follows a backslash.
    pub fn quoted(&mut self) -> Parsed<'a, &'a str> {
        let (bytes, mut at) = (self.0.as_bytes(), 1);
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'\\' => at += 2,
                _ if byte != bytes[0] => at += 1,
                _ if bytes.get(at + 1) == Some(&byte) => at += 2,
                _ => return Ok(&self.take(at + 1)[1..at]),
            }
        }
        Err(fault(self.0, "this quote is never closed"))
    }

    /// The depth inside a bracket that opens here, if that is within the limit.
    pub fn deeper(self, depth: usize) -> Parsed<'a, usize> {
        match depth < MAX_DEPTH {
            true => Ok(depth + 1),
            false => Err(fault(self.0, format!("brackets may be nested at most {MAX_DEPTH} deep"))),
        }
    }

    /// Refuses the word that comes next.
    pub fn expected(mut self, what: &str) -> Fault<'a> {
        expected(what, self.take_while(|next| !is_blank(next)))
    }
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A name without the escapes of JSON or CSV.
pub fn unescape(name: &str) -> Cow<'_, str> {
    if !name.contains(['\\', '"']) {
        return name.into();
    }
    serde_json::from_str(&format!("\"{name}\"")).unwrap_or_else(|_| name.replace("\"\"", "\"")).into()
}
