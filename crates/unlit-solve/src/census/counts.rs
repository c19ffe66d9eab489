//! What every way of counting gives.

use num_bigint::BigUint;

use unlit_core::Board;

/// The solvable boards of a puzzle, by par.
pub(crate) struct Census {
    /// Each par that some board has, ascending, with the number of those boards.
    pub counts: Vec<(u64, BigUint)>,
    /// A board with the last of those pars.
    pub hardest: Board,
}

impl Census {
    pub fn worst_case(&self) -> u64 {
        self.counts.last().map_or(0, |&(par, _)| par)
    }
}
