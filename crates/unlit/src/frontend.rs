//! The middle layer: all that Unlit's own command, page and Python module need beyond the public API.
//!
//! It is hidden from the documentation and may change in any release, which is why the front ends depend on the
//! library's exact version. No other item of the library is hidden.

pub use crate::batch::{
    Arriving, Attempt, Batch, BatchError, Check, Event, Item, Job, Listener, Remark, Solve, Tally, Total,
};
pub use crate::pack::job::Auditing;
pub use unlit_core::control::system::{available_memory, has_address_limit};
pub use unlit_core::model::ratio;
pub use unlit_solve::solver::Solvers;
pub use unlit_text::notation::{Note, Spelling, StateNames, decode, entry_names, named_entry};
pub use unlit_text::read::parse_moves;
pub use unlit_text::record::Record;
pub use unlit_text::settings::{
    SETTINGS, Setting, Topic, has_counters, option_notes, rules_for, shaped_rules, spelt_options, state_names,
};
pub use unlit_text::write::{
    Caption, Histogram, OUTPUTS, Printer, Room, board_line, default_output, json_line, named_figure,
    named_writer, write_entry,
};

/// Judging and writing answers where the cells are counters.
pub mod counters {
    pub use crate::counters::judge::{Claim, claims, ruling};
    pub use crate::counters::kit::{Blueprint, Kit};
    pub use crate::counters::write::{write_answer, write_grid};
}
