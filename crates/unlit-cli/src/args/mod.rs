//! Groups of options that several commands share.

mod limits;
mod range;
mod rules;

pub use limits::{LimitArgs, Search, explain};
pub use range::parse_range;
pub use rules::{InputArgs, RuleArgs};
