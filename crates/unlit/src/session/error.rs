//! Why a job of a session failed.

use std::fmt::Display;

use unlit_core::Limit;
use unlit_solve::{analyze, generate};
use unlit_text::format::{Diagnostic, Fix, Kind, ReadError};

/// Why a job failed, by who is to blame.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input or the options. The diagnostic's kind says which.
    #[error(transparent)]
    Refused(#[from] ReadError),
    /// The work ended without a result, though there may be one.
    #[error("{reason}")]
    GaveUp { reason: String, limit: Option<Limit> },
    /// An answer failed the solver's own check.
    #[error(transparent)]
    Bug(unlit_core::Error),
}

impl Error {
    /// A mistake in a board or an answer that came from no text.
    pub fn in_input(why: impl Display) -> Self {
        Self::Refused(Diagnostic::new(Kind::Mistake, why).into())
    }

    /// The message, with each option as `spell` writes it.
    pub fn worded(&self, spell: impl Fn(&Fix) -> String) -> String {
        match self {
            Self::Refused(ReadError::Refused(diagnostic)) => diagnostic.worded(spell),
            _ => self.to_string(),
        }
    }
}

/// An entry fits its rules, so whatever the solver still refuses is the fault of the options.
impl From<unlit_core::Error> for Error {
    fn from(error: unlit_core::Error) -> Self {
        match error {
            unlit_core::Error::Internal { .. } => Self::Bug(error),
            _ => Self::Refused(error.into()),
        }
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::GaveUp { reason: limit.to_string(), limit: Some(limit) }
    }
}

impl From<generate::Error> for Error {
    fn from(error: generate::Error) -> Self {
        match error {
            generate::Error::Rules(error) => error.into(),
            generate::Error::GaveUp { reason, limit, .. } => Self::GaveUp { reason, limit },
            _ => ReadError::options(error).into(),
        }
    }
}

impl From<analyze::Error> for Error {
    fn from(error: analyze::Error) -> Self {
        match error {
            analyze::Error::Rules(error) => error.into(),
            analyze::Error::Limit(limit) => limit.into(),
            _ => ReadError::options(error).into(),
        }
    }
}
