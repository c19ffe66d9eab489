//! Reads pictures that the tests paint or capture themselves.

mod options;
mod painter;
#[cfg(target_os = "linux")]
mod real;
mod refusals;
mod shares;
mod tally;
