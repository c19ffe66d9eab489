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
pub use range::{parse_range, parse_sizes};
pub use rules::{InputArgs, RuleArgs, set_from_file};
pub use search::{Origin, Search, explain};
