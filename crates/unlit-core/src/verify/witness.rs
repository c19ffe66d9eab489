//! Checks that a weighted sum of the states proves a board unsolvable.

use super::{Fault, Replay};
use crate::packed::Digits;
use crate::{Ends, Goal, Move};

impl Replay {
    /// Checks that these weights prove that the board, as it stands, cannot be solved.
    pub fn check_witness(&self, weights: impl IntoIterator<Item = u8>) -> Result<(), Fault> {
        let modulus = self.modulus()?;
        self.check_weights(&weights.into_iter().map(|weight| weight % modulus).collect())
    }

    /// Checks a witness whose weights are below the modulus.
    #[doc(hidden)]
    pub fn check_weights(&self, weights: &Digits) -> Result<(), Fault> {
        let (rules, cells, modulus) = (&self.puzzle.rules, self.puzzle.cells(), u64::from(self.modulus()?));
        if weights.len() != cells {
            return Err(Fault::WitnessLength { weights: weights.len(), cells });
        }
        self.check_moves_keep(weights, modulus)?;
        let is_ambiguous = match rules.goal {
            Goal::Off | Goal::On | Goal::All(_) => false,
            Goal::Same => !weights.sum().is_multiple_of(modulus),
            Goal::Drawn(_) => weights.nonzero().any(|(cell, _)| rules.goal.state_of(cell).is_none()),
            Goal::Fewest => weights.sum() > 0,
        };
        if is_ambiguous {
            return Err(Fault::WitnessAmbiguous);
        }
        let (mut board, mut goal) = (0, 0);
        for (cell, weight) in weights.nonzero() {
            board += u64::from(weight) * u64::from(self.board.values().get(cell));
            goal += u64::from(weight) * u64::from(rules.goal.state_of(cell).unwrap_or(0));
        }
        if board % modulus == goal % modulus { Err(Fault::WitnessAgrees) } else { Ok(()) }
    }

    fn modulus(&self) -> Result<u8, Fault> {
        let rules = &self.puzzle.rules;
        rules.modulus().filter(|_| rules.ends != Ends::Clamp).ok_or(Fault::WitnessForbidden)
    }

    fn check_moves_keep(&self, weights: &Digits, modulus: u64) -> Result<(), Fault> {
        let (puzzle, mut changes) = (&self.puzzle, Vec::new());
        let changes_sum = |&button: &usize| {
            puzzle.changes(button, &mut changes);
            let terms = changes.iter().map(|at| i128::from(weights.get(at.cell)) * i128::from(at.amount));
            !puzzle.is_locked(button) && terms.sum::<i128>() % i128::from(modulus) != 0
        };
        let button = match puzzle.is_modular() {
            true => puzzle.first_to_change(weights),
            false => (0..puzzle.buttons()).find(changes_sum),
        };
        if let Some(button) = button {
            return Err(Fault::WitnessMoved { step: Move::Press(button + 1) });
        }
        if let Some((cell, _)) = puzzle.rules.hold_cost.and_then(|_| weights.nonzero().next()) {
            return Err(Fault::WitnessMoved { step: Move::Hold(cell + 1) });
        }
        // A cell that comes round loses its number of states, which with cells that are alike is the modulus.
        if puzzle.rules.ends == Ends::Wrap && !puzzle.rules.are_cells_alike() {
            let loss = |cell, weight| u64::from(weight) * u64::from(puzzle.rules.states_of(cell));
            let wrapping =
                weights.nonzero().find(|&(cell, weight)| !loss(cell, weight).is_multiple_of(modulus));
            return wrapping.map_or(Ok(()), |(cell, _)| Err(Fault::WitnessWraps { cell: cell + 1 }));
        }
        Ok(())
    }
}
