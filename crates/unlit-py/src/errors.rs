//! The library's errors and notes as Python's exceptions and warnings, with their messages unchanged.

use std::fmt::Display;

use pyo3::import_exception;
use pyo3::prelude::*;
use serde_json::Value;
use unlit::format::{Diagnostic, Fix, Kind, ReadError};
use unlit::session::Error;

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

/// The exception for whoever is to blame.
pub fn raised(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.worded(keyword);
    match error {
        Error::Refused(ReadError::Refused(why)) if why.kind == Kind::Options && why.place.is_none() => {
            bad_rules(message)
        }
        Error::Refused(_) => bad_input(message),
        Error::GaveUp { .. } => over_limit(message),
        Error::Bug(_) => InternalError::new_err(message),
    }
}

/// The same where no board is in sight, so that even a mistake in a file's text is one in the rules.
pub fn raised_for_rules(error: ReadError) -> PyErr {
    bad_rules(Error::from(error).worded(keyword))
}

/// An option as a keyword: `on="#"`.
fn keyword(fix: &Fix) -> String {
    let name = if fix.option == "from" { "from_".to_owned() } else { fix.option.replace('-', "_") };
    match fix.literal() {
        None => format!("{name}="),
        Some(Value::Bool(is_on)) => format!("{name}={}", if is_on { "True" } else { "False" }),
        Some(value) => format!("{name}={value}"),
    }
}

pub fn warn(py: Python, notes: &[Diagnostic]) -> PyResult<()> {
    for note in notes {
        py.import("unlit._errors")?.call_method1("warn", (note.worded(keyword),))?;
    }
    Ok(())
}
