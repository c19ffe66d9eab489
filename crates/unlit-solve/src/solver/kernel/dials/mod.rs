//! Small puzzles with more than two states and few solutions, where a board is a few vectors of bytes.
//!
//! A board is a *row*: a byte for what each cell is off by, and then a byte for how often each button has been
//! pressed. The cells are cleared in reading order. For each cell and each amount that it can be off by, a table
//! has the row of some presses that clear it and leave the earlier cells alone. So one solution takes a lookup
//! and an addition for each cell, and a cell that stays wrong shows that there is none.
//!
//! The other solutions are that one plus each quiet pattern. A second table has, for each button and count, what
//! the button costs in each of them, a pattern to a lane. Adding an entry for each button prices them all.

mod tables;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};

use self::tables::{LANES, prices, rows_of_moves, span, take_clearings};
use unlit_core::model::{Class, Play, Presses, Pricing, Puzzle};
use unlit_core::packed::Digits;
use unlit_core::{Board, Solution};

/// The sum of two states must fit in a byte.
const MAX_STATES: u8 = 128;

/// The most cells and buttons together, and the most vectors in either table, which keep the tables within the
/// second cache and their making within about a millisecond.
const MAX_ROW: usize = 4 * LANES;
const MAX_TABLE: usize = 1 << 14;

/// How many boards are cleared side by side. Each lookup waits for the last addition to its board, and so many
/// others fill the wait.
const BLOCK: usize = 32;

/// Answers small boards with more than two states, many at a time.
pub struct DialKernel {
    cells: usize,
    buttons: usize,
    states: u8,
    is_two_way: bool,
    /// The length of a row, in whole vectors.
    stride: usize,
    /// The row that turns a board's states into what they are off by.
    from_goal: Vec<u8>,
    /// A row for each cell and amount. It is empty of changes where nothing clears that amount.
    clearings: Vec<u8>,
    /// Every quiet pattern, the empty one first.
    quiet: Vec<Vec<u8>>,
    /// For each group of patterns that fills a vector, each button and each count, the costs in multiples of `unit`.
    prices: Vec<[u8; LANES]>,
    unit: u64,
}

/// Room for the answers to some boards: an entry or a row for each.
pub struct DialAnswers<'a> {
    /// `u64::MAX` where there is no solution.
    pub costs: &'a mut [u64],
    /// How often each button is pressed; all 0 where there is no solution.
    pub presses: &'a mut [u8],
    /// Likewise backwards. It may be empty unless the buttons go both ways.
    pub reverses: &'a mut [u8],
}

/// The cheapest of a board's solutions: its cost in units, and the quiet pattern that leads to it.
#[derive(Clone, Copy)]
struct Cheapest {
    cost: u8,
    pattern: usize,
}

/// The search for that: in each lane, the least cost so far and the first group that had it.
struct Race<'a, S: Simd> {
    board: usize,
    counts: &'a [u8],
    least: u8x64<S>,
    group: u8x64<S>,
}

impl DialKernel {
    /// The kernel for a puzzle, if it is small enough to have one.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let Class { play: Play::Presses, pricing, reach: _, locks: _, target: _ } = puzzle.class else {
            return None;
        };
        let (cells, buttons, states) = (puzzle.cells(), puzzle.buttons(), puzzle.states());
        if !(3..=MAX_STATES).contains(&states) || buttons == 0 || cells.saturating_add(buttons) > MAX_ROW {
            return None;
        }
        let stride = (cells + buttons).next_multiple_of(LANES);
        let unit =
            u64::from((0..buttons).map(|button| puzzle.press_cost(button)).fold(0, num_integer::gcd).max(1));
        let dearest: u64 = (0..buttons)
            .map(|button| (0..states).map(|count| puzzle.price(button, count)).max().unwrap_or(0))
            .sum();
        if cells * usize::from(states) * stride / LANES > MAX_TABLE || dearest / unit > u8::MAX.into() {
            return None;
        }
        let mut rows = rows_of_moves(puzzle, stride);
        let clearings = (0..cells).flat_map(|cell| take_clearings(&mut rows, cell, states, stride)).collect();
        // The rows that remain change no cell.
        let most = (MAX_TABLE / (buttons * usize::from(states))).min(u8::MAX.into()) * LANES;
        let quiet = span(rows.iter().map(|row| &row[cells..][..buttons]), buttons, states, most)?;

        let prices = quiet.chunks(LANES).flat_map(|group| prices(puzzle, group, unit)).collect();
        let mut from_goal: Vec<_> =
            puzzle.goal_states().iter().map(|state| (states - state) % states).collect();
        from_goal.resize(stride, 0);
        let is_two_way = pricing == Pricing::TwoWay;
        Some(Self { cells, buttons, states, is_two_way, stride, from_goal, clearings, quiet, prices, unit })
    }

    /// Answers boards whose states, all below their number, come one board after another.
    pub fn solve_all(&self, simd: Level, states: &[u8], mut answers: DialAnswers) {
        let mut rows = vec![0; BLOCK.min(answers.costs.len()) * self.stride];
        for (first, block) in (0..).step_by(BLOCK).zip(states.chunks(BLOCK * self.cells)) {
            let rows = &mut rows[..block.len() / self.cells * self.stride];
            dispatch!(simd, simd => {
                self.clear(simd, block, rows);
                let cheapest = self.cheapest(simd, rows);
                for ((board, row), cheapest) in (first..).zip(rows.chunks_exact(self.stride)).zip(cheapest) {
                    self.record(row, cheapest, board, &mut answers);
                }
            });
        }
    }

    /// The cheapest solution of one board, if it has any.
    pub fn solve(&self, simd: Level, board: &Board) -> Option<Solution> {
        let (mut costs, mut presses) = ([0], vec![0; self.buttons]);
        let mut reverses = vec![0; if self.is_two_way { self.buttons } else { 0 }];
        let answers = DialAnswers { costs: &mut costs, presses: &mut presses, reverses: &mut reverses };
        self.solve_all(simd, &Vec::from_iter(board.digits().iter()), answers);
        let [cost] = costs;
        let solution = Solution::new(cost, cost, Presses::Counts(presses.into()), Digits::default());
        (cost != u64::MAX).then(|| Solution { reverses: reverses.into(), ..solution })
    }

    /// Makes a row for each board, and clears what can be cleared.
    #[inline(always)]
    fn clear<S: Simd>(&self, simd: S, boards: &[u8], rows: &mut [u8]) {
        rows.fill(0);
        for (board, row) in boards.chunks_exact(self.cells).zip(rows.chunks_exact_mut(self.stride)) {
            row[..self.cells].copy_from_slice(board);
        }
        for row in rows.chunks_exact_mut(self.stride) {
            self.add(simd, row, &self.from_goal);
        }
        for (cell, clearings) in
            self.clearings.chunks_exact(usize::from(self.states) * self.stride).enumerate()
        {
            for row in rows.chunks_exact_mut(self.stride) {
                self.add(simd, row, &clearings[usize::from(row[cell]) * self.stride..]);
            }
        }
    }

    /// Adds modulo the number of states. Taking that from a sum which is below it wraps round to a larger byte,
    /// so the lesser of the two is the remainder.
    #[inline(always)]
    fn add<S: Simd>(&self, simd: S, row: &mut [u8], other: &[u8]) {
        for (to, from) in row.chunks_exact_mut(LANES).zip(other.chunks_exact(LANES)) {
            let sum = u8x64::from_slice(simd, to) + u8x64::from_slice(simd, from);
            sum.min(sum - u8x64::splat(simd, self.states)).store_slice(to);
        }
    }

    /// For each row that was cleared, the least cost of its counts plus a quiet pattern, and such a pattern.
    /// All boards use one group's prices before the next are fetched, so that those stay in the first cache.
    #[inline(always)]
    fn cheapest<S: Simd>(&self, simd: S, rows: &[u8]) -> [Option<Cheapest>; BLOCK] {
        let states = usize::from(self.states);
        let mut races: Vec<_> = Vec::with_capacity(BLOCK);
        for (board, row) in rows.chunks_exact(self.stride).enumerate() {
            let (wrong, counts) = row[..self.cells + self.buttons].split_at(self.cells);
            if wrong.iter().fold(0, |any, &amount| any | amount) == 0 {
                races.push(Race {
                    board,
                    counts,
                    least: u8x64::splat(simd, u8::MAX),
                    group: u8x64::splat(simd, 0),
                });
            }
        }
        for (group, prices) in (0..=u8::MAX).zip(self.prices.chunks_exact(self.buttons * states)) {
            for race in &mut races {
                let mut costs = u8x64::splat(simd, 0);
                for (first, &count) in (0..).step_by(states).zip(race.counts) {
                    costs += u8x64::from_slice(simd, &prices[first + usize::from(count)]);
                }
                race.group = costs.simd_lt(race.least).select(u8x64::splat(simd, group), race.group);
                race.least = costs.min(race.least);
            }
        }
        let mut cheapest = [None; BLOCK];
        for Race { board, least, group, .. } in races {
            let cost = least.as_slice().iter().copied().fold(u8::MAX, u8::min);
            let lane = least.simd_eq(cost).to_bitmask().trailing_zeros() as usize;
            cheapest[board] =
                Some(Cheapest { cost, pattern: usize::from(group.as_slice()[lane]) * LANES + lane });
        }
        cheapest
    }

    #[inline(always)]
    fn record(&self, row: &[u8], cheapest: Option<Cheapest>, board: usize, answers: &mut DialAnswers) {
        let presses = &mut answers.presses[board * self.buttons..][..self.buttons];
        if let Some(Cheapest { cost, pattern }) = cheapest {
            answers.costs[board] = u64::from(cost) * self.unit;
            let counts = &row[self.cells..];
            for ((press, &count), &more) in presses.iter_mut().zip(counts).zip(&self.quiet[pattern]) {
                *press = (count + more).min((count + more).wrapping_sub(self.states));
            }
        } else {
            answers.costs[board] = u64::MAX;
            presses.fill(0);
        }
        if self.is_two_way {
            for (press, reverse) in presses.iter_mut().zip(&mut answers.reverses[board * self.buttons..]) {
                let back = self.states - *press;
                (*press, *reverse) = if back < *press { (0, back) } else { (*press, 0) };
            }
        }
    }
}
