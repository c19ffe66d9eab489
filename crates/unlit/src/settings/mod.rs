//! From options and rules files to [`Rules`](crate::Rules).

mod drawn;
mod options;
mod parts;
mod rules_file;
#[cfg(test)]
mod tests;
pub(crate) mod wiring;

pub use options::Options;
