//! Compact vectors of small numbers: the storage behind boards, presses and witnesses.

mod bits;
mod digits;

pub(crate) use bits::{Bits, ones};
pub(crate) use digits::Digits;
