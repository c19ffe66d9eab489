//! Compact vectors of small numbers: the storage behind boards, presses and witnesses.

mod affine;
mod bits;
mod digits;
mod runs;
mod values;
mod window;

pub use affine::Affine;
pub use bits::{Bits, ones};
pub use digits::Digits;
pub use runs::{low_bits, word_at};
pub use values::Values;
pub use window::load_window;
