//! Polynomials over GF(2), and linear systems modulo numbers up to 255. Nothing here knows what a puzzle is.
//!
//! [`factor`] builds a system from layers, each of which hands a simpler one to the next: [`coprime`] splits
//! the modulus, [`thin`] eliminates where that is cheap, [`peel`] substitutes, and [`dense`] does the rest.

mod coprime;
mod dense;
mod modulus;
mod peel;
mod poly;
mod sparse;
mod thin;

use std::panic::{RefUnwindSafe, UnwindSafe};

pub(crate) use coprime::{factor, prime_powers};
pub(crate) use poly::{Poly, Ring, fibonacci};
pub(crate) use sparse::{Entry, Sparse};

/// A matrix `A`, with a row for each equation and a column for each unknown, factored for many solves.
///
/// Kernel and cokernel each come as independent generators of prime-power order, made one at a time because
/// all of them together can be far larger than the matrix.
pub(crate) trait System: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// An `x` with `A x = target`.
    fn solve(&self, target: Vec<u8>) -> Result<Vec<u8>, Conflict>;

    fn kernel_orders(&self) -> Vec<u8>;

    /// A generator of the `x` with `A x = 0`.
    fn kernel(&self, index: usize) -> Vec<u8>;

    fn cokernel_orders(&self) -> Vec<u8>;

    /// A generator of the `w` with `w A = 0`.
    fn cokernel(&self, index: usize) -> Vec<u8>;
}

/// Why a target is out of reach.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Conflict {
    /// A generator of the cokernel that does not send the target to 0.
    pub index: usize,
    /// Taking this from the target brings it within reach. It has at most one entry for each generator.
    pub excess: Vec<u8>,
}
