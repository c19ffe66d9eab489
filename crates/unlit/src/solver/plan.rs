//! The route of a board through the methods, for one puzzle.

use std::fmt;
use std::sync::OnceLock;

use super::{Kernel, holds, ordered, presses};
use crate::control::{Control, kept};
use crate::model::Puzzle;
use crate::reduce::Reduction;
use crate::search::{Code, Playable};
use crate::{Answer, Board, Limit, Order};

/// A puzzle, with whatever has been worked out about it so far.
pub(crate) struct Plan {
    pub puzzle: Puzzle,
    kernel: OnceLock<Option<Kernel>>,
    reduction: OnceLock<Reduction>,
    /// What leads from one solution to the others, and from one repair to the others.
    pub(super) solutions: OnceLock<Code>,
    pub(super) repairs: OnceLock<Code>,
    pub(super) playable: OnceLock<Playable>,
}

impl Plan {
    pub fn new(puzzle: Puzzle) -> Self {
        let (kernel, reduction, solutions, repairs, playable) = Default::default();
        Self { puzzle, kernel, reduction, solutions, repairs, playable }
    }

    pub fn kernel(&self) -> Option<&Kernel> {
        self.kernel.get_or_init(|| Kernel::new(&self.puzzle)).as_ref()
    }

    pub fn reduction(&self, control: &Control) -> Result<&Reduction, Limit> {
        kept(&self.reduction, || Reduction::new(&self.puzzle, control))
    }

    pub fn solve(&self, board: Board, control: &Control) -> Result<Answer, Limit> {
        // The kernel gives no reasons, so a small board that is unsolvable goes the long way too.
        if let Some(solution) = self.kernel().and_then(|kernel| kernel.solve(control.simd(), &board)) {
            control.begin("tables for small boards");
            return Ok(solution.into());
        }
        let puzzle = &self.puzzle;
        match (puzzle.rules.order, puzzle.rules.hold_cost) {
            (Order::Any, None) => {
                // Rules that are too large are refused before the gap takes a byte for each cell.
                self.reduction(control)?;
                presses::solve(self, puzzle.gap(board), control)
            }
            (Order::Any, Some(cost)) => holds::solve(self, puzzle.gap(board), cost, control),
            (Order::LitOnly | Order::Alternate, _) => ordered::solve(self, &board, control),
        }
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("shape", &self.puzzle.shape).finish_non_exhaustive()
    }
}
