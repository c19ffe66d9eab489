//! Few cells: the answer to every board, worked out once.
//!
//! An entry holds a cost above an answer. No move is worth making twice, so taking the moves one at a time
//! adds each bit at most once, and adding and comparing whole entries does both halves at once.

use super::Toggle;

/// A table of this many cells takes half a megabyte and well under a millisecond.
const MAX_CELLS: usize = 16;

/// Above every real entry, and safe to add one to.
const UNSOLVABLE: u64 = 1 << 63;

pub(super) struct Lookup {
    /// Indexed by the cells that differ from the goal.
    entries: Vec<u64>,
    goal: u64,
    answer_bits: u64,
}

impl Lookup {
    pub fn new(cells: usize, moves: usize, goal: u64, toggles: &[Toggle]) -> Option<Self> {
        let total_cost: u64 = toggles.iter().map(|toggle| toggle.cost).sum();
        if cells > MAX_CELLS || moves >= total_cost.leading_zeros() as usize {
            return None;
        }
        let mut entries = vec![0];
        for toggle in toggles.iter().filter(|toggle| toggle.cells != 0) {
            // The table grows only as far as the toggles so far can reach.
            entries.resize(entries.len().max(2 << toggle.cells.ilog2()), UNSOLVABLE);
            relax(&mut entries, toggle.cells as usize, toggle.cost << moves | toggle.bit);
        }
        entries.resize(1 << cells, UNSOLVABLE);
        Some(Self { entries, goal, answer_bits: UNSOLVABLE | ((1 << moves) - 1) })
    }

    pub fn solve_all(&self, words: &mut [u64]) {
        for word in words {
            *word = self.entries[(*word ^ self.goal) as usize] & self.answer_bits;
        }
    }
}

/// Offers each entry its partner across `cells`, plus `step`.
fn relax(entries: &mut [u64], cells: usize, step: u64) {
    let top = 1 << cells.ilog2();
    for block in entries.chunks_exact_mut(2 * top) {
        let (low, high) = block.split_at_mut(top);
        for (index, a) in low.iter_mut().enumerate() {
            let b = &mut high[index ^ cells ^ top];
            (*a, *b) = ((*a).min(*b + step), (*b).min(*a + step));
        }
    }
}
