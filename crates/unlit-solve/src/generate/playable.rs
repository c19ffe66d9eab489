//! The boards that an order rule leaves solvable, where they are too few for a draw from all boards to find.

use rustc_hash::FxHashSet;

use super::Dice;
use super::pool::Pool;
use crate::search::play_backwards;
use crate::solver::Plan;
use unlit_core::Limit;
use unlit_core::control::Control;
use unlit_core::model::{Play, Puzzle};
use unlit_core::packed::Digits;

/// Where fewer than one board in this many is solvable, one is picked from the list, and otherwise drawn from
/// the pool as it would be without a list. Seeded boards depend on it.
const SCARCE: u64 = 1 << 20;

/// The solvable boards of a pool.
pub(super) struct Playable {
    pub boards: Vec<Digits>,
    members: FxHashSet<Digits>,
    is_scarce: bool,
}

impl Playable {
    /// The list, if there is an order rule and the list is short.
    pub fn new(plan: &Plan, pool: &Pool, control: &Control) -> Result<Option<Self>, Limit> {
        let puzzle = &plan.puzzle;
        if puzzle.class.play != Play::Ordered {
            return Ok(None);
        }
        let Some(mut boards) = play_backwards(puzzle, control)? else { return Ok(None) };
        boards.retain(|board| pool.admits(board));
        let is_scarce = pool.len(plan, control)? / SCARCE > boards.len() as u64;
        Ok(Some(Self { members: boards.iter().cloned().collect(), boards, is_scarce }))
    }

    pub fn contains(&self, board: &Digits) -> bool {
        self.members.contains(board)
    }

    /// One try at a solvable board, each as likely as the next.
    pub fn draw(&self, pool: &Pool, puzzle: &Puzzle, dice: &mut Dice) -> Option<Digits> {
        if self.is_scarce && !self.boards.is_empty() {
            return Some(self.boards[dice.index(self.boards.len())].clone());
        }
        Some(pool.draw(puzzle, dice)).filter(|board| self.contains(board))
    }
}
