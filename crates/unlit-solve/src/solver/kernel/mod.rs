//! Small two-state puzzles with free order, where a board is one word and so is its answer.
//!
//! Bit `i` of a board is cell `i`. An answer has a bit for each button, then one for each hold if the rules
//! allow them; any higher bit says that there is no solution. A lone board is a batch of one, so ties fall
//! the same way however boards are grouped.

mod dials;
mod linear;
mod lookup;
#[cfg(test)]
mod tests;
mod toggle;

use fearless_simd::Level;

pub use self::dials::{DialAnswers, DialKernel};
use self::linear::Linear;
use self::lookup::Lookup;
use self::toggle::{toggles, word};
use unlit_core::model::{Class, Play, Presses, Pricing, Puzzle};
use unlit_core::packed::{Bits, Digits};
use unlit_core::{Board, Move, Solution};

/// Answers small boards, many at a time.
pub struct Kernel {
    method: Method,
    buttons: usize,
    holds: usize,
    /// The bits of an answer that say there is no solution.
    failure: u64,
    /// Each cost that a move can have, with the bits of the moves that have it.
    prices: Vec<(u64, u64)>,
}

enum Method {
    Linear(Linear),
    Lookup(Lookup),
}

impl Kernel {
    /// How many boards to give it at once: few enough that they stay in the first cache.
    pub const BLOCK: usize = 256;

    /// The kernel for a puzzle, if it is small enough to have one.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let (cells, buttons) = (puzzle.cells(), puzzle.buttons());
        let holds = match puzzle.class {
            Class { play: Play::Presses, pricing: Pricing::OneWay, reach: _, locks: _, target: _ } => 0,
            Class { play: Play::Holds(_), pricing: Pricing::OneWay, reach: _, locks: _, target: _ } => cells,
            _ => return None,
        };
        if puzzle.states() != 2 || cells > 64 || buttons + holds > 64 {
            return None;
        }
        let (toggles, moves) = (toggles(puzzle), buttons + holds);
        let goal = word((0..cells).filter(|&cell| puzzle.wanted(cell) == Some(1)));
        let mut prices: Vec<(u64, u64)> = Vec::new();
        for toggle in toggles.iter().filter(|toggle| toggle.bit != 0) {
            match prices.iter_mut().find(|(cost, _)| *cost == toggle.cost) {
                Some((_, bits)) => *bits |= toggle.bit,
                None => prices.push((toggle.cost, toggle.bit)),
            }
        }
        let linear = (prices.len() <= 1).then(|| Linear::new(cells, moves, goal, &toggles));
        let method = match linear.flatten() {
            Some(linear) => Method::Linear(linear),
            None => Method::Lookup(Lookup::new(cells, holds, moves, goal, &toggles)?),
        };
        Some(Self { method, buttons, holds, failure: !word(0..moves), prices })
    }

    /// Replaces each board with its answer.
    pub fn solve_all(&self, simd: Level, words: &mut [u64]) {
        match &self.method {
            Method::Linear(linear) => linear.solve_all(simd, words),
            Method::Lookup(lookup) => lookup.solve_all(simd, words),
        }
    }

    /// The cheapest solution of one board, if it has any.
    pub fn solve(&self, simd: Level, board: &Board) -> Option<Solution> {
        let mut words = [board.digits().to_bits().words()[0]];
        self.solve_all(simd, &mut words);
        let [answer] = words;
        let digits = |word, len| Digits::from(Bits::from_words(vec![word], len));
        let cost = self.cost(answer)?;
        let presses = Presses::Counts(digits(answer, self.buttons));
        Some(Solution::new(cost, cost, presses, digits(self.holds_in(answer), self.holds)))
    }

    /// What an answer costs, or `None` if it says that there is no solution.
    #[inline(always)]
    pub fn cost(&self, answer: u64) -> Option<u64> {
        let mut total = 0;
        for &(cost, bits) in &self.prices {
            total += cost * u64::from((answer & bits).count_ones());
        }
        (answer & self.failure == 0).then_some(total)
    }

    /// The cost of making every move.
    pub fn highest_cost(&self) -> u64 {
        self.cost(!self.failure).unwrap_or_default()
    }

    /// The move that each bit of an answer stands for.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        (1..=self.buttons).map(Move::Press).chain((1..=self.holds).map(Move::Hold))
    }

    /// The cells that a solution holds.
    #[inline(always)]
    pub fn holds_in(&self, answer: u64) -> u64 {
        answer.unbounded_shr(self.buttons as u32)
    }
}
