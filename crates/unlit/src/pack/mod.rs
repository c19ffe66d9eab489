//! Levels that a game can ship: a [`Pack`] writes them, a [`Reader`](unlit_text::format::Reader) reads them back, and an
//! [`Audit`] says what is wrong with them.

mod audit;
pub(crate) mod job;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use self::writer::on_its_own;
pub use audit::{Audit, Flaw};
pub use writer::Pack;
