//! The two forms of a puzzle that has no one modulus, or in which order matters.

use std::sync::{Arc, OnceLock};

use super::scaled::Scaled;
use crate::search::boards::Mechanism;
use unlit_core::control::{Control, kept};
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::{Limit, Obstacle};

/// Each is made when a board first needs it.
pub(super) struct Forms {
    pub puzzle: Arc<Puzzle>,
    mechanism: OnceLock<Mechanism>,
    scaled: OnceLock<Option<Scaled>>,
}

impl Forms {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        Self { puzzle, mechanism: OnceLock::new(), scaled: OnceLock::new() }
    }

    pub fn mechanism(&self, control: &Control) -> Result<&Mechanism, Limit> {
        kept(&self.mechanism, || Mechanism::new(&self.puzzle, control))
    }

    pub fn scaled(&self, mechanism: &Mechanism) -> Option<&Scaled> {
        self.scaled.get_or_init(|| Scaled::new(&self.puzzle, mechanism)).as_ref()
    }

    /// Why a board has no solution, with any repair that is known and whether that is a smallest one. It has a witness
    /// if the puzzle can be scaled, unless only the order is to blame.
    pub fn obstacle(
        &self,
        board: &[u32],
        repair: impl FnOnce() -> Result<Option<(Digits, bool)>, Limit>,
        control: &Control,
    ) -> Result<Obstacle, Limit> {
        let mechanism = self.mechanism(control)?;
        let witness = match self.scaled(mechanism) {
            Some(scaled) => scaled.reduce(mechanism, board, control)?.err(),
            None => None,
        };
        Ok(match repair() {
            Ok(Some((repair, is_smallest))) => Obstacle::new(witness, repair, is_smallest),
            Ok(None) | Err(_) => Obstacle { witness, ..Obstacle::bare() },
        })
    }
}
