//! The middle layer: all that Unlit's own command, page and Python module need beyond the public API.
//!
//! It is hidden from the documentation and may change in any release, which is why the front ends depend on the
//! library's exact version. No other item of the library is hidden.

pub use crate::batch::{
    Arriving, Attempt, Batch, BatchError, Check, Event, Item, Job, Listener, Remark, Solve, Tally, Total,
    is_final,
};
pub use crate::control::system::{available_memory, has_address_limit};
pub use crate::model::ratio;
pub use crate::notation::{Note, Notes, Spelling, StateNames, decode, entry_names, named_entry};
pub use crate::pack::job::Auditing;
pub use crate::read::{parse_moves, restore_answer, take_notes};
pub use crate::settings::{
    SETTINGS, Setting, Topic, default_shape, has_counters, option_notes, option_values, rules_for,
    shaped_rules, spelt_options, state_names,
};
pub use crate::solver::Solvers;
pub use crate::write::{
    Caption, Histogram, OUTPUTS, Printer, Room, board_line, default_output, json_line, named_figure,
    named_writer, reason, remedy, suspicion, write_entry,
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
