//! What a user is told about their input: the cause, the place, and the options that would settle it.
//!
//! A message never spells an option, since the command, Python and the page each write them in their own way. The
//! options are in the [fixes](Fix).

use std::{fmt, io};

use unlit_core::words::{plain, printable};

use crate::settings::SETTINGS;

/// How many characters of a line are shown on each side of a mistake.
pub(crate) const CONTEXT: usize = 40;

/// Why boards, answers or options could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input itself failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text or the options are refused.
    #[error("{0}")]
    Refused(Box<Diagnostic>),
}

/// A refusal or a note.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What sort of thing it says.
    pub kind: Kind,
    /// Where in the text, if it is about a text.
    pub place: Option<Place>,
    /// The cause. It is safe to print on a terminal.
    pub message: String,
    /// The options that would settle it. Text with two readings has a fix for each.
    pub fixes: Vec<Fix>,
}

/// What sort of thing a [`Diagnostic`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The input has a mistake.
    Mistake,
    /// The input could mean more than one puzzle.
    TwoReadings,
    /// An option has a bad value, or the options make no sense together.
    Options,
    /// Nothing is wrong, but the user may want to know.
    Note,
}

/// An option that settles a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What the user then gets, as words that follow "for": `a board of 5x5`.
    pub meaning: String,
    /// The option's long name, as [`Options::set`](crate::format::Options::set) takes it.
    pub option: &'static str,
    /// Its value, which is `true` for a switch, or `None` where only the user can know it.
    pub value: Option<String>,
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

impl Diagnostic {
    /// A diagnostic with no place and no fixes.
    pub fn new(kind: Kind, message: impl fmt::Display) -> Self {
        Self { kind, place: None, message: plain(&message.to_string()), fixes: Vec::new() }
    }

    /// Gives it a place.
    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Adds that setting `option` to `value` gives `meaning`.
    #[must_use]
    pub fn with_fix(
        self,
        meaning: impl fmt::Display,
        option: &'static str,
        value: impl fmt::Display,
    ) -> Self {
        self.with(meaning, option, Some(plain(&value.to_string())))
    }

    /// Adds that `option`, with a value that only the user knows, gives `meaning`.
    #[must_use]
    pub fn with_open_fix(self, meaning: impl fmt::Display, option: &'static str) -> Self {
        self.with(meaning, option, None)
    }

    fn with(mut self, meaning: impl fmt::Display, option: &'static str, value: Option<String>) -> Self {
        self.fixes.push(Fix { meaning: plain(&meaning.to_string()), option, value });
        self
    }

    /// The place, the message and the fixes on one line, with each option as `spell` writes it.
    pub fn worded(&self, spell: impl Fn(&Fix) -> String) -> String {
        let place = self.place.as_ref().map(|place| format!("{place}: ")).unwrap_or_default();
        let fixes = self.fixes.iter().map(|fix| format!("; for {}, give {}", fix.meaning, spell(fix)));
        format!("{place}{}{}", self.message, fixes.collect::<String>())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Fix::to_string))
    }
}

impl Fix {
    /// The value as a program would give it: `true`, a number or a string.
    pub fn literal(&self) -> Option<serde_json::Value> {
        let (text, setting) = (self.value.as_deref()?, SETTINGS.iter().find(|it| it.name == self.option));
        let is_bare = setting.is_some_and(|setting| setting.is_switch() || setting.is_number());
        Some(text.parse().ok().filter(|_| is_bare).unwrap_or_else(|| text.into()))
    }
}

/// `size=5x5`, as in a link.
impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.option, self.value.as_deref().unwrap_or_default())
    }
}

impl ReadError {
    /// The refusal, unless the input itself failed.
    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        match self {
            Self::Io(_) => None,
            Self::Refused(diagnostic) => Some(diagnostic),
        }
    }

    /// Where in the text the mistake is, if it is in the text.
    pub fn place(&self) -> Option<&Place> {
        self.diagnostic()?.place.as_ref()
    }

    /// What is wrong, without the place and the fixes.
    pub fn message(&self) -> String {
        self.diagnostic().map_or_else(|| self.to_string(), |diagnostic| diagnostic.message.clone())
    }

    /// A refusal of the options.
    #[doc(hidden)]
    pub fn options(message: impl fmt::Display) -> Self {
        Diagnostic::new(Kind::Options, message).into()
    }

    /// Blames the input for what the options cannot do with it.
    #[doc(hidden)]
    pub fn of_input(mut self) -> Self {
        if let Self::Refused(diagnostic) = &mut self
            && diagnostic.kind == Kind::Options
        {
            diagnostic.kind = Kind::Mistake;
        }
        self
    }

    /// The refusal of a value that came from no text.
    pub(crate) fn without_place(mut self) -> Self {
        if let Self::Refused(diagnostic) = &mut self {
            diagnostic.place = None;
        }
        self
    }

    /// Blames the value of an option, which needs a line number only if it has several.
    #[doc(hidden)]
    pub fn in_option(self, name: &str) -> Self {
        let Self::Refused(mut diagnostic) = self else { return self };
        let at = match diagnostic.place.take() {
            Some(place) if place.line > 1 => format!(", at {place}"),
            Some(place) => format!(", at character {}", place.column),
            None => String::new(),
        };
        diagnostic.message = format!("in the {name}{at}: {}", diagnostic.message);
        if diagnostic.kind == Kind::Mistake {
            diagnostic.kind = Kind::Options;
        }
        Self::Refused(diagnostic)
    }
}

impl From<Diagnostic> for ReadError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(Box::new(diagnostic))
    }
}

impl From<unlit_core::Error> for ReadError {
    fn from(error: unlit_core::Error) -> Self {
        Self::options(error)
    }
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

    /// A mistake at this place.
    pub(crate) fn error(self, message: impl fmt::Display) -> ReadError {
        Diagnostic::new(Kind::Mistake, message).at(self).into()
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
