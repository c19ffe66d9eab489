//! A board as a model for other solvers, and the rules as a matrix.
//!
//! ```
//! # mod unlit { pub use {unlit_core::*, unlit_text::{export, format}}; }
//! use unlit::Rules;
//!
//! let mut model = Vec::new();
//! unlit::export::lp(&mut model, &Rules::default(), &"X-".parse()?)?;
//! assert!(String::from_utf8(model)?.contains(" cell1: p1 + p2 - 2 k1 = 1\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod lp;
mod matrix;
mod problem;
mod wcnf;

pub use lp::lp;
pub use matrix::{Matrix, matrix};
pub use wcnf::wcnf;
