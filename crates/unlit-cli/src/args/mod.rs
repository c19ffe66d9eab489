//! Groups of options that several commands share.

mod limits;
mod rules;

pub use limits::{LimitArgs, Search, explain};
pub use rules::{InputArgs, RuleArgs};
