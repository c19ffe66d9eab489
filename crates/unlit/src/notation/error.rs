//! Why text could not be read, and where.

use std::{fmt, io};

/// How many characters of a line are shown on each side of a mistake.
pub(crate) const CONTEXT: usize = 40;

/// Why boards, answers or rule options could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input itself failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text has a mistake.
    #[error("{place}: {message}")]
    #[non_exhaustive]
    Text {
        /// Where it is.
        place: Box<Place>,
        /// What was expected there.
        message: String,
    },
    /// An option has a bad value, or the options make no sense together.
    #[error("{0}")]
    Options(String),
}

impl ReadError {
    /// Where in the text the mistake is, if it is in the text.
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Text { place, .. } => Some(place),
            _ => None,
        }
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> String {
        match self {
            Self::Text { message, .. } => message.clone(),
            _ => self.to_string(),
        }
    }

    /// Blames the value of an option, which needs a line number only if it has several.
    pub(crate) fn in_option(self, name: &str) -> Self {
        Self::Options(match self.place() {
            Some(place) if place.line > 1 => format!("in the {name}, at {place}: {}", self.message()),
            Some(place) => format!("in the {name}, at character {}: {}", place.column, self.message()),
            None => format!("in the {name}: {self}"),
        })
    }
}

impl From<crate::Error> for ReadError {
    fn from(error: crate::Error) -> Self {
        Self::Options(error.to_string())
    }
}

/// A place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The character in that line, from 1.
    pub column: u64,
    /// The line around the column, safe to print on a terminal.
    pub text: String,
    /// The byte of `text` at which the column starts.
    pub offset: usize,
}

impl Place {
    /// The place of byte `at` of a line, whose first `dropped` characters are no longer at hand.
    pub(crate) fn new(line: u64, dropped: u64, bytes: &[u8], at: usize) -> Self {
        let (before, after) = bytes.split_at(at.min(bytes.len()));
        let column = dropped + count_characters(before) + 1;
        let before = String::from_utf8_lossy(&before[before.len().saturating_sub(4 * CONTEXT + 4)..]);
        let after = String::from_utf8_lossy(&after[..after.len().min(4 * CONTEXT + 4)]);
        let after = after.split(['\r', '\n']).next().unwrap_or_default();

        let mut text = String::from(if column > CONTEXT as u64 + 1 { "…" } else { "" });
        text.extend(before.chars().skip(before.chars().count().saturating_sub(CONTEXT)).map(printable));
        let offset = text.len();
        text.extend(after.chars().take(CONTEXT).map(printable));
        text.extend(after.chars().nth(CONTEXT).map(|_| '…'));
        Self { line, column, text, offset }
    }

    pub(crate) fn error(self, message: impl fmt::Display) -> ReadError {
        ReadError::Text {
            place: Box::new(self),
            message: message.to_string().chars().map(printable).collect(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

pub(crate) fn count_characters(utf8: &[u8]) -> u64 {
    utf8.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u64
}

/// Replaces the characters that would command a terminal or reorder its text.
pub(crate) fn printable(character: char) -> char {
    match character {
        '\t' => ' ',
        '\u{61C}' | '\u{200E}' | '\u{200F}' => char::REPLACEMENT_CHARACTER,
        '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// A user's text, clipped and escaped for a message.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(CONTEXT) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// `1 board`, `2 boards`.
pub(crate) fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// The choice with this name, or an error that lists them all.
pub(crate) fn choose<T: Clone>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T, ReadError> {
    let choice = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name.trim()));
    choice.map(|choice| choice.1.clone()).ok_or_else(|| {
        ReadError::Options(format!("{what} must be one of {}, not {}", names(choices), quote(name)))
    })
}

pub(crate) fn names<T>(choices: &[(&str, T)]) -> String {
    choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ")
}
