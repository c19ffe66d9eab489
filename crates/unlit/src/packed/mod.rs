//! Compact vectors of small numbers: the storage behind boards, presses and witnesses.

mod affine;
mod bits;
mod digits;
mod runs;
mod window;

pub(crate) use affine::Affine;
pub(crate) use bits::{Bits, ones};
pub(crate) use digits::Digits;
pub(crate) use runs::{low_bits, word_at};
pub(crate) use window::load_window;
