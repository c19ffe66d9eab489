//! What every way to reduce a puzzle provides.

use std::panic::{RefUnwindSafe, UnwindSafe};

use unlit_core::Limit;
use unlit_core::control::Control;
use unlit_core::packed::Digits;

/// What algebra says about one board.
pub enum Reduced {
    /// How often to press each button.
    Solvable(Digits),
    /// A weight for each cell, and holds after which there is a solution (few, but not proven fewest).
    Unsolvable { witness: Digits, repair: Digits },
}

/// A way to reduce some puzzles. [`Reduction`](super::Reduction) says what each function promises.
pub(super) trait Method: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn solve(&self, gap: Digits, control: &Control) -> Result<Reduced, Limit>;
    fn quiet_orders(&self) -> Vec<u8>;
    fn quiet_patterns(&self, control: &Control) -> Result<Vec<Digits>, Limit>;
    fn witness_orders(&self) -> Vec<u8>;
    fn witnesses(&self, control: &Control) -> Result<Vec<Digits>, Limit>;
}
