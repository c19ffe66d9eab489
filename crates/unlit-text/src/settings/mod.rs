//! From options and rules files to [`Rules`](unlit_core::Rules).
//!
//! [`table`] defines each option once. The flags, a rules file or a level each give a [`Layer`] of values, and
//! the layers are applied in turn to a [`Draft`], so that a later one replaces parts of an earlier one.

pub(crate) mod beside;
mod buttons;
mod cells;
mod draft;
mod drawn;
mod graph;
mod keys;
mod layer;
mod lists;
mod locks;
#[cfg(test)]
mod mechanism_tests;
mod options;
mod patterns;
mod rules_file;
#[cfg(test)]
mod schema;
mod setting;
mod stored;
mod table;
#[cfg(test)]
mod tests;
mod tiles;
mod typed;
pub(crate) mod wiring;
pub mod words;

pub(crate) use draft::Draft;
pub use graph::Graph;
pub use layer::Layer;
pub use options::{HAS_BUTTONS, Options, default_shape, has_own_buttons, option_values};
pub use setting::{Setting, Topic};
pub use stored::migrate;
pub use table::SETTINGS;
