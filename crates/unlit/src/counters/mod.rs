//! Puzzles whose cells count up and never wrap, such as part two of Advent of Code 2025, day 10.
//!
//! A [`Machine`] has the buttons and costs of some [`Rules`](unlit_core::Rules), and a start and a goal of up to a
//! billion for each cell. Its [`Answer`] says how often to press each button.
//!
//! ```
//! use unlit::counters::Machine;
//! use unlit::{Button, Rules};
//!
//! let rules = Rules::default().with_wiring([Button::new([1]), Button::new([1, 2]), Button::new([2])]);
//! let machine = Machine::new(&rules, [0, 0], [Some(260), Some(12)])?;
//! assert_eq!(machine.solve()?.to_string(), "260 1*248 2*12");
//! # Ok::<(), unlit::Error>(())
//! ```

mod answer;
#[doc(hidden)]
pub mod judge;
#[doc(hidden)]
pub mod kit;
mod machine;
mod numbers;
mod reader;
mod search;
mod solve;
#[cfg(test)]
mod tests;
#[doc(hidden)]
pub mod write;

pub use answer::{Answer, Solution};
pub use machine::Machine;
pub use reader::Reader;
