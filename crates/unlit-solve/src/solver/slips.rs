//! The cells that could be the only wrong one on a board that has no solution.
//!
//! The smallest repairs count steps, but a cell that was copied wrong is one slip, however far off it is.

use std::time::Duration;

use super::Plan;
use unlit_core::control::Control;
use unlit_core::{Answer, Board, Limits};

/// The most cells in all the boards that are tried.
const MOST_CELLS: usize = 1 << 18;
/// Where order matters, one trial may be a long search, so they share this much time.
const SEARCHING: Duration = Duration::from_secs(1);

impl Plan {
    /// Each cell and amount that would mend the board by itself, if all can be tried in a moment.
    pub fn slips(&self, board: &Board, limits: &Limits) -> Option<Vec<(usize, u32)>> {
        let (rules, cells) = (&self.puzzle.rules, self.puzzle.cells());
        let changes =
            (0..cells).flat_map(|cell| (1..rules.states_of(cell)).map(move |amount| (cell, amount)));
        let trials = Vec::from_iter(changes.take(MOST_CELLS / cells + 1));
        if trials.len() > MOST_CELLS / cells {
            return None;
        }
        let mut limits = Limits::default().with_memory(limits.memory).with_any_solution();
        limits.time = rules.is_ordered().then(|| SEARCHING / trials.len() as u32);
        let mut slips = Vec::new();
        for (cell, amount) in trials {
            let mut mended = board.clone();
            mended.values_mut().set(cell, (board.values().get(cell) + amount) % rules.states_of(cell));
            match self.solve(mended, &Control::new(&limits)).ok()? {
                Answer::Optimal(_) | Answer::Feasible(_) => slips.push((cell + 1, amount)),
                Answer::Unsolvable(_) => {}
                Answer::Unknown(_) => return None,
            }
        }
        Some(slips)
    }
}
