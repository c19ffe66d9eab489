//! The library's errors as Python's, with their messages unchanged.

use std::fmt::Display;

use pyo3::{PyErr, import_exception};

import_exception!(unlit._errors, InputError);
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

/// A place is left out where the text was made from Python's lists, since the user never saw it.
pub fn unreadable(error: unlit::format::ReadError, is_typed: bool) -> PyErr {
    match error {
        unlit::format::ReadError::Options(why) => bad_rules(why),
        _ if is_typed => bad_input(error),
        _ => bad_input(error.message()),
    }
}
