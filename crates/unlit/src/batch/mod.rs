//! Many boards at once: read, solved and written.

mod express;

pub use express::{Express, Tally};
