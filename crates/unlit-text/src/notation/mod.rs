//! What settings, reading and writing share: text and places in it, errors, symbols, rows and the formats' names.

mod entry;
pub mod error;
mod given;
pub(crate) mod interpret;
mod kind;
pub mod layout;
pub mod line;
mod names;
mod numbers;
pub(crate) mod raster;
pub(crate) mod rows;
pub mod source;
pub(crate) mod symbols;
pub(crate) mod tokens;
pub(crate) mod version;

pub use crate::{Place, ReadError};
pub use entry::{Entry, OwnKeys};
pub(crate) use given::Given;
pub use kind::Format;
pub use names::StateNames;
pub use numbers::{Numbers, numbers};
pub use source::decode;
pub use symbols::Style;

/// The most bytes that a reader holds at once: a line, or a JSON value that is read whole.
pub(crate) const MAX_LINE: usize = 64 << 20;

/// The most places, holes included, on a board that is not a full rectangle. Each takes 12 bytes.
pub(crate) const MAX_IRREGULAR: usize = 16_000_000;

/// The most buttons that can be listed one by one.
pub(crate) const MAX_BUTTONS: usize = 1_000_000;

/// The most pairs of a button and a cell in a wiring, and the most edges in a graph.
pub const MAX_LINKS: usize = 10_000_000;

/// The deepest nesting of JSON.
pub(crate) const MAX_DEPTH: usize = 64;

/// The most bytes in a rules file, which is parsed whole, into as much as twelve times its size.
pub(crate) const MAX_RULES_FILE: usize = 32 << 20;

/// The most bytes that are read from the file of a graph.
pub(crate) const MAX_GRAPH_FILE: usize = 256 << 20;
