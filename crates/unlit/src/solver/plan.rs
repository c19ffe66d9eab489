//! The route of a board through the methods, for one puzzle.

use std::fmt;
use std::sync::OnceLock;

use super::Kernel;
use crate::control::Control;
use crate::model::{Presses, Puzzle};
use crate::packed::Digits;
use crate::reduce::{Reduced, Reduction};
use crate::{Board, Limit, Obstacle, Outcome, Solution};

/// A puzzle, with whatever has been worked out about it so far.
pub(crate) struct Plan {
    pub puzzle: Puzzle,
    kernel: OnceLock<Option<Kernel>>,
    reduction: OnceLock<Reduction>,
}

impl Plan {
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, kernel: OnceLock::new(), reduction: OnceLock::new() }
    }

    pub fn kernel(&self) -> Option<&Kernel> {
        self.kernel.get_or_init(|| Kernel::new(&self.puzzle)).as_ref()
    }

    pub fn reduction(&self, control: &Control) -> Result<&Reduction, Limit> {
        kept(&self.reduction, || Reduction::new(&self.puzzle, control))
    }

    pub fn solve(&self, board: Board, control: &Control) -> Result<Outcome, Limit> {
        if let Some(solution) = self.kernel().and_then(|kernel| kernel.solve(control.simd(), &board)) {
            control.begin("tables for small boards");
            return Ok(solution.into());
        }
        Ok(match self.reduction(control)?.solve(self.puzzle.gap(board), control)? {
            Reduced::Solvable(presses) => Outcome::from(Solution {
                cost: self.puzzle.cost_of(&presses),
                lower_bound: 0,
                presses: Presses::Counts(presses),
                holds: Digits::default(),
            }),
            Reduced::Unsolvable { witness, repair } => {
                Outcome::Unsolvable(Obstacle { witness: Some(witness), repair, repair_optimal: false })
            }
        })
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("shape", &self.puzzle.shape).finish_non_exhaustive()
    }
}

/// The value in `slot`, made now if it is missing. Work that a limit cut short is not kept.
fn kept<T>(slot: &OnceLock<T>, make: impl FnOnce() -> Result<T, Limit>) -> Result<&T, Limit> {
    match slot.get() {
        Some(value) => Ok(value),
        None => make().map(|value| slot.get_or_init(|| value)),
    }
}
