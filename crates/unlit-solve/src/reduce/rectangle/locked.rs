//! The plus on a two-state rectangle with some buttons locked.
//!
//! Solve the board as if no button were locked. The other solutions differ from that one by quiet patterns, so
//! what remains is a small system, with an equation for each locked button: which patterns take back its press?

use super::Rectangle;
use crate::algebra::{self, Conflict, Entry, Sparse, System};
use crate::reduce::linear::locked_buttons;
use crate::reduce::method::{Method, Reduced};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control};
use unlit_core::model::Puzzle;
use unlit_core::packed::{Bits, Digits};

pub(in crate::reduce) struct LockedRectangle {
    puzzle: Puzzle,
    unlocked: Rectangle,
    /// The quiet patterns with no button locked.
    patterns: Vec<Bits>,
    /// The indices of the locked buttons.
    locked: Vec<usize>,
    /// An equation for each of those buttons, and an unknown for each of those patterns.
    system: Box<dyn System>,
}

impl LockedRectangle {
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Self, Limit> {
        let unlocked = Rectangle::new(puzzle, control)?;
        let patterns: Vec<_> = unlocked.quiet_patterns(control)?.into_iter().map(Digits::into_bits).collect();
        let locked = locked_buttons(puzzle);
        let [rows, columns] = [locked.len() as u64, patterns.len() as u64];
        control.afford(Bytes(Sparse::working_bytes(rows + columns, rows * columns)))?;
        let mut matrix = Sparse::new(patterns.len());
        for &button in &locked {
            matrix.push((0..patterns.len()).map(|at| Entry::new(at, patterns[at].get(button).into())));
        }
        let system = algebra::factor(&matrix, 2, control)?;
        Ok(Self { puzzle: puzzle.clone(), unlocked, patterns, locked, system })
    }

    /// Adds the quiet patterns that are `chosen`.
    fn with_patterns(&self, mut presses: Bits, chosen: Vec<u8>) -> Digits {
        for (pattern, _) in self.patterns.iter().zip(chosen).filter(|&(_, times)| times == 1) {
            presses ^= pattern;
        }
        presses.into()
    }

    /// Spreads a digit for each locked button over the board.
    fn spread(&self, digits: Vec<u8>) -> Digits {
        let mut board = Digits::zeros(self.puzzle.cells());
        self.locked.iter().zip(digits).for_each(|(&button, digit)| board.set(button, digit));
        board
    }

    /// A generator of the cokernel is a set of locked buttons of which every quiet pattern presses an even
    /// number. So as a board it is solvable, and since the matrix is symmetric, its solution is a set of cells
    /// of which just those buttons change an odd number.
    fn witness(&self, index: usize, control: &Control) -> Result<Digits, Limit> {
        self.solve_unlocked(self.spread(self.system.cokernel(index)), control)
    }

    /// The presses, with no button locked, for a gap that is known to have some.
    fn solve_unlocked(&self, gap: Digits, control: &Control) -> Result<Digits, Limit> {
        match self.unlocked.solve(gap, control)? {
            Reduced::Solvable(presses) => Ok(presses),
            Reduced::Unsolvable { .. } => unreachable!("no witness objects to this gap"),
        }
    }

    fn take_back(&self, presses: &Digits) -> Result<Vec<u8>, Conflict> {
        self.system.solve(self.locked.iter().map(|&button| presses.get(button)).collect())
    }
}

impl Method for LockedRectangle {
    /// Where a locked press cannot be taken back, the repair makes it by holds.
    fn solve(&self, gap: Digits, control: &Control) -> Result<Reduced, Limit> {
        self.unlocked.afford(self.patterns.len() + 4, control)?;
        match self.unlocked.solve(gap.clone(), control)? {
            Reduced::Solvable(presses) => match self.take_back(&presses) {
                Ok(chosen) => Ok(Reduced::Solvable(self.with_patterns(presses.into_bits(), chosen))),
                Err(Conflict { index, excess }) => {
                    let mut repair = Digits::zeros(gap.len());
                    self.puzzle.press_all(&mut repair, &self.spread(excess));
                    Ok(Reduced::Unsolvable { witness: self.witness(index, control)?, repair })
                }
            },
            Reduced::Unsolvable { witness, mut repair } => {
                let mut rest = gap.into_bits();
                rest ^= &repair.to_bits();
                if let Err(conflict) = self.take_back(&self.solve_unlocked(rest.into(), control)?) {
                    self.puzzle.press_all(&mut repair, &self.spread(conflict.excess));
                }
                Ok(Reduced::Unsolvable { witness, repair })
            }
        }
    }

    fn quiet_orders(&self) -> Vec<u8> {
        self.system.kernel_orders()
    }

    fn quiet_patterns(&self, control: &Control) -> Result<Vec<Digits>, Limit> {
        let count = self.quiet_orders().len();
        self.unlocked.afford(self.patterns.len() + count, control)?;
        let pattern = |index| {
            control.check()?;
            Ok(self.with_patterns(Bits::zeros(self.puzzle.cells()), self.system.kernel(index)))
        };
        (0..count).map(pattern).collect()
    }

    fn witness_orders(&self) -> Vec<u8> {
        [self.unlocked.witness_orders(), self.system.cokernel_orders()].concat()
    }

    fn witnesses(&self, control: &Control) -> Result<Vec<Digits>, Limit> {
        self.unlocked.afford(self.patterns.len() + self.witness_orders().len(), control)?;
        let mut witnesses = self.unlocked.witnesses(control)?;
        for index in 0..self.system.cokernel_orders().len() {
            control.check()?;
            witnesses.push(self.witness(index, control)?);
        }
        Ok(witnesses)
    }
}
