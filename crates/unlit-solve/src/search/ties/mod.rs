//! What the searches for ties have in common.
//!
//! Par is proven first, by the usual methods. Knowing it, a second search keeps everything that could cost as
//! little, where the first kept only what could cost less. `code::ties` does that for a coset and
//! `narrow::ties` for a narrow board. Each gives a [`Tally`], often by way of a [`Trellis`].

mod tally;
mod trellis;

pub(super) use tally::Shortlist;
pub(crate) use tally::{Tally, Word};
pub(super) use trellis::{State, Trellis};
