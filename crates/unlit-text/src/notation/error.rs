//! Choosing by name.

pub use unlit_core::words::{counted, printable, quote};

use crate::ReadError;
pub(crate) use crate::diagnostic::{CONTEXT, count_characters};

/// The choice with this name, or an error that lists them all.
pub(crate) fn choose<T: Clone>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T, ReadError> {
    let choice = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(name.trim()));
    choice.map(|choice| choice.1.clone()).ok_or_else(|| {
        ReadError::options(format!("{what} must be one of {}, not {}", names(choices), quote(name)))
    })
}

pub(crate) fn names<T>(choices: &[(&str, T)]) -> String {
    choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ")
}
