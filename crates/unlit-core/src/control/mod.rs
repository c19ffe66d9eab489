//! Limits on the work for one board, and reports of how it is going.

mod limits;
mod memory;
mod pace;
mod progress;
mod running;
pub mod system;
mod units;

use std::sync::OnceLock;

pub use limits::Limits;
pub use pace::Pace;
pub use progress::Progress;
pub use running::Control;
pub use units::{Bytes, Work};

use crate::Limit;

/// The value in `slot`, made now if it is missing. Work that a limit cut short is not kept.
pub fn kept<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T, Limit>) -> Result<&T, Limit> {
    match slot.get() {
        Some(value) => Ok(value),
        None => make().map(|value| slot.get_or_init(|| value)),
    }
}
