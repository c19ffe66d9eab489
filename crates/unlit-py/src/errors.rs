//! The library's errors and notes as Python's exceptions and warnings, with their messages unchanged.

use std::fmt::Display;

use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(unlit._errors, InputError);
import_exception!(unlit._errors, InternalError);
import_exception!(unlit._errors, LimitError);
import_exception!(unlit._errors, RulesError);

pub fn bad_input(error: impl Display) -> PyErr {
    InputError::new_err(error.to_string())
}

pub fn bad_rules(error: impl Display) -> PyErr {
    RulesError::new_err(error.to_string())
}

pub fn over_limit(error: impl Display) -> PyErr {
    LimitError::new_err(error.to_string())
}

/// An error of the solver's. Unless it is plainly another's fault, `blame` says whose it is.
pub fn unsolved(error: unlit::Error, blame: fn(unlit::Error) -> PyErr) -> PyErr {
    match error {
        unlit::Error::Internal { .. } => InternalError::new_err(error.to_string()),
        unlit::Error::TiesWith { .. } => bad_rules(error),
        _ => blame(error),
    }
}

/// A place is left out where the text was made from Python's lists, since the user never saw it.
pub fn unreadable(error: unlit::format::ReadError, is_typed: bool) -> PyErr {
    match error.diagnostic().map(|diagnostic| diagnostic.kind) {
        Some(unlit::format::Kind::Options) => bad_rules(error),
        _ if is_typed => bad_input(error),
        _ => bad_input(error.message()),
    }
}

pub fn warn(py: Python, notes: impl IntoIterator<Item = impl Display>) -> PyResult<()> {
    for note in notes {
        py.import("unlit._errors")?.call_method1("warn", (note.to_string(),))?;
    }
    Ok(())
}
