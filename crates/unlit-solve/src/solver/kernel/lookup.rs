//! Few cells: the answer to every board, worked out once.
//!
//! An entry holds a cost above an answer. No move is worth making twice, so taking the moves one at a time
//! adds each bit at most once, and adding and comparing whole entries does both halves at once.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, dispatch};

use super::toggle::Toggle;

/// A table of this many cells takes half a megabyte and about a millisecond.
const MAX_CELLS: usize = 16;

/// Above every real entry, and safe to add one to.
const UNSOLVABLE: u64 = 1 << 63;

pub(super) struct Lookup {
    cells: usize,
    /// The cells of each toggle, and what it adds to an entry. The holds, if any, come first.
    steps: Vec<(u64, u64)>,
    holds: usize,
    goal: u64,
    answer_bits: u64,
    /// Indexed by the cells that differ from the goal.
    table: OnceLock<Vec<u64>>,
    has_answered: AtomicBool,
}

impl Lookup {
    pub fn new(cells: usize, holds: usize, moves: usize, goal: u64, toggles: &[Toggle]) -> Option<Self> {
        let total_cost: u64 = toggles.iter().map(|toggle| toggle.cost).sum();
        if cells > MAX_CELLS || moves >= total_cost.leading_zeros() as usize {
            return None;
        }
        let useful = toggles.iter().filter(|toggle| toggle.cells != 0);
        let steps = useful.map(|toggle| (toggle.cells, toggle.cost << moves | toggle.bit)).collect();
        let (answer_bits, (table, has_answered)) = (UNSOLVABLE | ((1 << moves) - 1), Default::default());
        Some(Self { cells, steps, holds, goal, answer_bits, table, has_answered })
    }

    pub fn solve_all(&self, simd: Level, words: &mut [u64]) {
        // The first board may be the only one, and a walk costs a tenth of what the table does.
        if let (None, [word], 1..) = (self.table.get(), &mut *words, self.holds)
            && self.steps.len() - self.holds <= self.cells
            && !self.has_answered.swap(true, Ordering::Relaxed)
        {
            *word = dispatch!(simd, _ => self.walk(*word ^ self.goal)) & self.answer_bits;
            return;
        }
        let table = self.table.get_or_init(|| self.tabulate());
        for word in words {
            *word = table[(*word ^ self.goal) as usize] & self.answer_bits;
        }
    }

    fn tabulate(&self) -> Vec<u64> {
        let mut entries = Vec::with_capacity(1 << self.cells);
        entries.push(0);
        for &(cells, step) in &self.steps {
            // The table grows only as far as the toggles so far can reach.
            entries.resize(entries.len().max(2 << cells.ilog2()), UNSOLVABLE);
            relax(&mut entries, cells as usize, step);
        }
        entries.resize(1 << self.cells, UNSOLVABLE);
        entries
    }

    /// One entry of the table: tries every set of the other toggles, and holds whatever it leaves wrong.
    #[inline(always)]
    fn walk(&self, mut wrong: u64) -> u64 {
        let (first_hold, mut others) = (self.steps[0].1, self.steps[self.holds..].to_vec());
        let (cost, bit) = (first_hold & !self.answer_bits, first_hold & self.answer_bits);
        let holding = |wrong: u64| cost * u64::from(wrong.count_ones()) + bit * wrong;
        let (mut least, mut sum) = (holding(wrong), 0u64);
        for turn in 1..1u32 << others.len() {
            let (cells, step) = &mut others[turn.trailing_zeros() as usize];
            // A toggle's next turn takes it back.
            (wrong, sum, *step) = (wrong ^ *cells, sum.wrapping_add(*step), step.wrapping_neg());
            least = least.min(sum + holding(wrong));
        }
        least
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
