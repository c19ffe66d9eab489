//! Boards, rules and answers as text. Nothing here solves a puzzle.
//!
//! This crate is a part of `unlit`, which is the one to depend on. What `unlit` does not export may change in any
//! release.

#![allow(missing_docs, reason = "much of what is public here serves only Unlit's other crates")]

mod diagnostic;
pub mod export;
pub mod format;
pub mod notation;
pub mod read;
pub mod record;
pub mod settings;
pub mod write;

pub use diagnostic::{Diagnostic, Fix, Kind, Place, ReadError};
