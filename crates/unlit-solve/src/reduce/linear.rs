//! Any puzzle, as a sparse linear system.

use super::method::{Method, Reduced};
use crate::algebra::{self, Conflict, Entry, Sparse, System};
use unlit_core::control::{Bytes, Control};
use unlit_core::model::{Locks, Puzzle};
use unlit_core::packed::Digits;
use unlit_core::{Goal, Limit};

/// How a puzzle is written as a system, and how the system's answers are read back.
pub(super) trait Encoding:
    Sized + Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe
{
    fn new(puzzle: &Puzzle, control: &Control) -> Result<(Self, Sparse), Limit>;

    fn target(&self, gap: &Digits, control: &Control) -> Result<Vec<u8>, Limit>;

    /// The presses that a solution for this gap stands for. No gap means a quiet pattern.
    fn presses(&self, solution: Vec<u8>, gap: Option<&Digits>, control: &Control) -> Result<Digits, Limit>;

    /// The weights on cells that weights on equations stand for.
    fn witness(&self, weights: Vec<u8>, control: &Control) -> Result<Digits, Limit>;

    fn repair(&self, excess: Vec<u8>, gap: &Digits, control: &Control) -> Result<Digits, Limit>;
}

pub(super) struct Linear<E> {
    encoding: E,
    system: Box<dyn System>,
    /// What a quiet pattern and a witness each take.
    pattern_bytes: u64,
    witness_bytes: u64,
}

impl<E: Encoding> Linear<E> {
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Self, Limit> {
        control.begin("elimination");
        let (encoding, matrix) = E::new(puzzle, control)?;
        let system = algebra::factor(&matrix, puzzle.states(), control)?;
        let bytes =
            |len: usize| (size_of::<Digits>() + if puzzle.states() == 2 { len / 8 } else { len }) as u64;
        Ok(Self {
            encoding,
            system,
            pattern_bytes: bytes(puzzle.buttons()),
            witness_bytes: bytes(puzzle.cells()),
        })
    }
}

impl<E: Encoding> Method for Linear<E> {
    fn solve(&self, gap: Digits, control: &Control) -> Result<Reduced, Limit> {
        control.afford(Bytes(self.pattern_bytes + self.witness_bytes))?;
        Ok(match self.system.solve(self.encoding.target(&gap, control)?) {
            Ok(solution) => Reduced::Solvable(self.encoding.presses(solution, Some(&gap), control)?),
            Err(Conflict { index, excess }) => Reduced::Unsolvable {
                witness: self.encoding.witness(self.system.cokernel(index), control)?,
                repair: self.encoding.repair(excess, &gap, control)?,
            },
        })
    }

    fn quiet_orders(&self) -> Vec<u8> {
        self.system.kernel_orders()
    }

    fn quiet_patterns(&self, control: &Control) -> Result<Vec<Digits>, Limit> {
        let pattern = |index| self.encoding.presses(self.system.kernel(index), None, control);
        generate(self.quiet_orders().len(), self.pattern_bytes, pattern, control)
    }

    fn witness_orders(&self) -> Vec<u8> {
        self.system.cokernel_orders()
    }

    fn witnesses(&self, control: &Control) -> Result<Vec<Digits>, Limit> {
        let witness = |index| self.encoding.witness(self.system.cokernel(index), control);
        generate(self.witness_orders().len(), self.witness_bytes, witness, control)
    }
}

fn generate(
    count: usize,
    bytes: u64,
    make: impl Fn(usize) -> Result<Digits, Limit>,
    control: &Control,
) -> Result<Vec<Digits>, Limit> {
    control.afford(Bytes(bytes.saturating_mul(count as u64)))?;
    (0..count).map(|index| control.check().and_then(|()| make(index))).collect()
}

/// The cells that may end in any state.
pub(super) fn free_cells(puzzle: &Puzzle) -> Vec<usize> {
    match &puzzle.rules.goal {
        Goal::Drawn(_) => (0..puzzle.cells()).filter(|&cell| puzzle.wanted(cell).is_none()).collect(),
        _ => Vec::new(),
    }
}

/// The indices of the locked buttons, ascending.
pub(super) fn locked_buttons(puzzle: &Puzzle) -> Vec<usize> {
    match puzzle.class.locks {
        Locks::None => Vec::new(),
        Locks::Overhanging | Locks::Named => {
            (0..puzzle.buttons()).filter(|&button| puzzle.is_locked(button)).collect()
        }
    }
}

/// An equation for each cell and an unknown for each button that is not locked. Each freedom of the goal is one more button,
/// which changes one free cell or, for `same`, every cell.
pub(super) struct ByCell {
    buttons: usize,
    /// Ascending.
    locked: Vec<usize>,
}

impl Encoding for ByCell {
    fn new(puzzle: &Puzzle, control: &Control) -> Result<(Self, Sparse), Limit> {
        let (cells, buttons, mut effects) = (puzzle.cells(), puzzle.buttons(), Vec::new());
        // Wiring and graphs are in memory already, but a pattern can stand for far more than fits.
        let reach = puzzle.rules.pattern().map_or(0, |_| puzzle.most_effects().min(cells));
        control.afford(Bytes(Sparse::working_bytes(
            cells as u64 + buttons as u64,
            reach as u64 * buttons as u64,
        )))?;
        let (mut columns, mut next_check) = (Sparse::new(cells), 0);
        let locked = locked_buttons(puzzle);
        for button in (0..buttons).filter(|button| locked.binary_search(button).is_err()) {
            puzzle.unlocked_effects(button, &mut effects);
            columns.push(effects.iter().map(|effect| Entry::new(effect.cell, effect.amount)));
            if columns.entries() + button >= next_check {
                next_check += 1 << 16;
                control.check()?;
            }
        }
        free_cells(puzzle).into_iter().for_each(|cell| columns.push([Entry::new(cell, 1)]));
        if puzzle.is_goal_same() {
            columns.push((0..cells).map(|cell| Entry::new(cell, 1)));
        }
        Ok((Self { buttons, locked }, columns.transpose()))
    }

    fn target(&self, gap: &Digits, _: &Control) -> Result<Vec<u8>, Limit> {
        Ok(gap.iter().collect())
    }

    fn presses(&self, solution: Vec<u8>, _: Option<&Digits>, _: &Control) -> Result<Digits, Limit> {
        let (mut counts, mut locked) = (solution.into_iter(), self.locked.iter().peekable());
        let count = |button| if locked.next_if_eq(&&button).is_some() { Some(0) } else { counts.next() };
        Ok((0..self.buttons).map_while(count).collect())
    }

    fn witness(&self, weights: Vec<u8>, _: &Control) -> Result<Digits, Limit> {
        Ok(weights.into_iter().collect())
    }

    fn repair(&self, excess: Vec<u8>, _: &Digits, _: &Control) -> Result<Digits, Limit> {
        Ok(excess.into_iter().collect())
    }
}
