//! Polynomials and linear systems modulo small numbers. Nothing here knows what a puzzle is.

mod clmul;
pub(crate) mod fibonacci;
mod poly;

pub(crate) use poly::{Poly, Ring};
