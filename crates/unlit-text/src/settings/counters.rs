//! What the options say when the cells are counters, which [`Rules`] alone cannot hold.

use crate::notation::{Format, Note, ReadError};
use unlit_core::Rules;

/// Options with `counters` set.
#[derive(Clone, Debug)]
pub struct CounterOptions {
    /// The rules without their goal. They are not yet validated.
    pub rules: Rules,
    /// The goal as it was typed.
    pub goal: Option<String>,
    pub format: Option<Format>,
    pub notes: Vec<Note>,
}

/// The error for a job that needs rules with states.
pub(super) fn refusal() -> ReadError {
    let why =
        "counters can only be solved, checked and shown: this needs cells with a fixed number of states";
    ReadError::options(why.to_owned())
}
