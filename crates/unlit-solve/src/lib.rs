//! The algebra and the searches, and the levels and facts that they give. Nothing here reads or writes text.
//!
//! This crate is a part of `unlit`, which is the one to depend on. What `unlit` does not export may change in any
//! release.

#![allow(missing_docs, reason = "much of what is public here serves only Unlit's other crates")]

mod algebra;
pub mod analyze;
mod census;
pub mod generate;
mod reduce;
mod search;
pub mod second_opinion;
pub mod solver;
mod symmetry;

pub use solver::{Answers, Solver};
