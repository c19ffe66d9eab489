//! Elimination on full matrices, in place: one kernel for bits and one for bytes.

mod binary;
mod modular;

pub(super) use binary::BitStrip;
pub(super) use modular::ByteStrip;

use super::modulus::Modulus;
use super::{Entry, System};
use crate::Limit;
use crate::control::Control;

/// As many neighbouring entries of a row as fill a cache line.
pub(super) trait Strip: Copy {
    const WIDTH: usize;
    const ZERO: Self;
    /// About how many entries the kernel updates in a processor cycle.
    const SPEED: u64;

    /// Sets an entry that was 0 to a value that is not.
    fn set(&mut self, lane: usize, value: u8);

    /// This plus a multiple of `strips[term.column]` for each term.
    fn plus(self, terms: &[Entry], strips: &[Self], modulus: Modulus) -> Self;

    /// Factors the matrix whose first `WIDTH` columns are `strips[0]`, row by row, and so on.
    fn factor(
        strips: Vec<Vec<Self>>,
        size: [usize; 2],
        modulus: Modulus,
        control: &Control,
    ) -> Result<Box<dyn System>, Limit>;
}

/// The share of an elimination's work that is done once this share of the columns is.
fn work_done(columns: usize, of: usize) -> f64 {
    1.0 - (1.0 - columns as f64 / of as f64).powi(3)
}
