//! The boards that have come up, so that none comes up twice.

use rustc_hash::FxHashSet;

use super::pool::Pool;
use crate::symmetry::{Motion, images};
use unlit_core::packed::Values;

pub(super) struct Seen {
    /// The motions under which boards count as the same.
    motions: Vec<Motion>,
    /// The least image of each board.
    boards: FxHashSet<Values>,
    covered: u64,
}

impl Seen {
    pub fn new(motions: Vec<Motion>) -> Self {
        Self { motions, boards: FxHashSet::default(), covered: 0 }
    }

    /// Adds a board of the pool, and says whether it is new.
    pub fn insert(&mut self, board: &Values, pool: &Pool) -> bool {
        let mut images = images(board, &self.motions);
        let covers = images
            .iter()
            .filter(|&image| pool.symmetric().is_none_or(|boards| boards.motion.values(image) == *image))
            .count();
        let is_new = self.boards.insert(images.swap_remove(0));
        if is_new {
            self.covered += covers as u64;
        }
        is_new
    }

    pub fn len(&self) -> usize {
        self.boards.len()
    }

    /// How many boards of the pool these stand for.
    pub fn covered(&self) -> u64 {
        self.covered
    }

    /// Whether one board may stand for several.
    pub fn has_motions(&self) -> bool {
        !self.motions.is_empty()
    }
}
