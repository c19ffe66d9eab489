//! The middle layer: all that Unlit's own command, page and Python module need beyond the public API.
//!
//! It is hidden from the documentation and may change in any release, which is why the front ends depend on the
//! library's exact version. No other item of the library is hidden.

pub use crate::batch::{
    Arriving, Attempt, Batch, BatchError, Check, Event, Item, Job, Listener, Remark, Solve, Tally, Total,
};
pub use crate::control::system::{available_memory, has_address_limit};
pub use crate::model::ratio;
pub use crate::notation::{Note, Spelling, StateNames, decode, entry_names, named_entry};
pub use crate::pack::job::Auditing;
pub use crate::read::{parse_moves, restore_answer};
pub use crate::settings::{
    SETTINGS, Setting, Topic, has_counters, option_notes, rules_for, shaped_rules, spelt_options, state_names,
};
pub use crate::solver::Solvers;
pub use crate::write::{
    Caption, Histogram, OUTPUTS, Printer, Room, board_line, default_output, json_line, named_figure,
    named_writer, write_entry,
};

/// Judging and writing answers where the cells are counters.
pub mod counters {
    pub use crate::counters::judge::{Claim, claims, ruling};
    pub use crate::counters::kit::{Blueprint, Kit};
    pub use crate::counters::write::{write_answer, write_grid};
}

/// Sketches of puzzles, for an interactive front end.
pub mod editor {
    pub use crate::editor::*;
}
