//! What ends a command early, and how the user is told.

use std::fmt::Display;
use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use unlit::batch::BatchError;
use unlit::format::{Fix, Place, ReadError, WriteError};
use unlit::{Limit, session};

use unlit_core::words::plain;

use crate::console::{self, interrupt};
use crate::status::Status;

#[derive(Debug)]
pub enum Failure {
    /// Whatever reads the output has had enough, as `head` does. That is no error.
    ClosedPipe,
    /// Ctrl-C, which needs no message.
    Interrupted,
    Error {
        status: Status,
        message: String,
        place: Option<Box<Place>>,
        fixes: Vec<Fix>,
    },
}

impl Failure {
    /// For a loop to call between jobs.
    pub fn if_interrupted() -> Result<(), Self> {
        if interrupt::is_requested() { Err(Self::Interrupted) } else { Ok(()) }
    }

    /// Bad input or usage.
    pub fn new(message: impl Display) -> Self {
        Self::Error { status: Status::BadInput, message: message.to_string(), place: None, fixes: Vec::new() }
    }

    /// A limit that rules out the whole job.
    pub fn limited(message: impl Display) -> Self {
        Self::Error { status: Status::Limited, message: message.to_string(), place: None, fixes: Vec::new() }
    }

    /// An error in the input called `name`.
    pub fn reading(name: &str, error: ReadError) -> Self {
        match error {
            ReadError::Io(_) if interrupt::is_requested() => Self::Interrupted,
            ReadError::Io(cause) => Self::new(format!("cannot read {name}: {cause}")),
            _ if error.place().is_some() => Self::from(error).within(name),
            _ => error.into(),
        }
    }

    /// Says in which file or flag the fault is.
    pub fn within(mut self, source: &str) -> Self {
        if let Self::Error { message, place, .. } = &mut self {
            *message = format!("{}{} {message}", plain(source), if place.is_some() { ',' } else { ':' });
        }
        self
    }

    /// What ended the batch over the input called `name`.
    pub fn of_batch(name: &str, error: BatchError) -> Self {
        match error {
            BatchError::Boards(error) | BatchError::Answers(error) => Self::reading(name, error),
            BatchError::Puzzle(error) => error.into(),
            BatchError::Write(error) => error.into(),
            BatchError::Cancelled if interrupt::is_requested() => Self::Interrupted,
            // The hook has one other reason to stop. If that is worse than a closed pipe, the last flush tells.
            BatchError::Cancelled => Self::ClosedPipe,
        }
    }

    /// For `or_else`, where work that a closed pipe cuts short keeps the status that it had reached.
    pub fn unless_closed(self) -> Result<(), Self> {
        if matches!(self, Self::ClosedPipe) { Ok(()) } else { Err(self) }
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> Status {
        let (status, message, place, fixes) = match self {
            Self::ClosedPipe => return Status::Success,
            Self::Interrupted => return Status::Interrupted,
            Self::Error { status, message, place, fixes } => (status, message, place, fixes),
        };
        let line = place.as_ref().map(|place| {
            let width = place.text[place.offset..].chars().next().map_or(0, char::len_utf8);
            let mark = AnnotationKind::Primary.span(place.offset..place.offset + width);
            Snippet::source(&place.text).line_start(place.line as usize).annotation(mark)
        });
        let helps =
            fixes.iter().map(|fix| Level::HELP.message(format!("for {}, give {}", fix.meaning, flag(fix))));
        let report = Group::with_title(Level::ERROR.primary_title(&message)).elements(line).elements(helps);
        console::tell(Renderer::styled().render(&[report]));
        status
    }
}

/// An option as a flag, ready for a shell.
pub fn flag(Fix { option, value, .. }: &Fix) -> String {
    let is_safe = |character: char| character.is_alphanumeric() || "+,./_-".contains(character);
    let Some(value) = value.as_deref().filter(|&value| value != "true") else { return format!("--{option}") };
    let gap = if value.starts_with('-') { '=' } else { ' ' };
    match value.chars().all(is_safe) {
        true => format!("--{option}{gap}{value}"),
        false => format!("--{option}{gap}'{}'", value.replace('\'', r"'\''")),
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        let ReadError::Refused(refusal) = error else { return Self::new(error) };
        let message = match &refusal.place {
            Some(place) => format!("{place}: {}", refusal.message),
            None => refusal.message,
        };
        Self::Error {
            status: Status::BadInput,
            message,
            place: refusal.place.map(Box::new),
            fixes: refusal.fixes,
        }
    }
}

impl From<session::Error> for Failure {
    fn from(error: session::Error) -> Self {
        use session::Error::{Bug, GaveUp, Refused};
        match error {
            Refused(error) => error.into(),
            GaveUp { limit: Some(Limit::Cancelled), .. } => Self::Interrupted,
            GaveUp { reason, limit: Some(Limit::Memory { needed: u64::MAX }) } => Self::limited(reason),
            GaveUp { reason, limit: Some(Limit::Memory { .. }) } => {
                Self::limited(reason + "; see --memory-limit")
            }
            GaveUp { reason, .. } => Self::limited(reason + "; see --time-limit"),
            Bug(error) => error.into(),
        }
    }
}

/// Errors of reading are given a file's name where they arise, so a bare one is from the output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write the output: {error}")),
        }
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Io(error) => error.into(),
            error => Self::new(error),
        }
    }
}

impl From<unlit::Error> for Failure {
    fn from(error: unlit::Error) -> Self {
        Self::new(error)
    }
}
