//! Results as plain data. [`Record`] is the one statement of an answer's shape: the output `json`, the answers that
//! `check` reads, Python's `Answer` and its pickles, and the TypeScript types all follow from it.

/// Declares a record whose keys are left out where they have no value.
macro_rules! record {
    ($(#[$about:meta])* pub struct $name:ident $(<$life:lifetime>)? {
        $($(#[$note:meta])* pub $key:ident: $value:ty,)*
    }) => {
        #[derive(Debug, Default, serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
        $(#[$about])*
        pub struct $name $(<$life>)? {
            $($(#[$note])* #[serde(skip_serializing_if = "Option::is_none")] pub $key: $value,)*
        }
    };
}

mod answer;
mod claim;
mod list;
mod moves;
mod restore;
mod results;
#[cfg(test)]
mod typescript;

pub use self::answer::{Record, Status, Tie};
pub use self::claim::Claim;
pub use self::list::List;
pub use self::moves::{JsonRun, Moves, parse_moves};
pub use self::results::{Hint, Level, PackLevel, Position, Verdict};
