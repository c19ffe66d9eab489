//! Groups of options that several commands share.

mod boards;
mod limits;
mod pictures;
mod range;
mod rules;
mod search;

pub use boards::{BoardArgs, Writes};
pub use limits::LimitArgs;
pub use pictures::{PictureArgs, Pictured};
pub use range::parse_range;
pub use rules::{InputArgs, RuleArgs};
pub use search::{Origin, Search, explain};
