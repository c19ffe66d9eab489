//! Small puzzles with more than two states and few solutions, where a board is a few vectors of bytes.
//!
//! A board is a *row*: a byte for what each cell is off by, and then a byte for how often each button has been
//! pressed. The cells are cleared in reading order. For each cell and each amount that it can be off by, a table
//! has the row of some presses that clear it and leave the earlier cells alone. So one solution takes a lookup
//! and an addition for each cell, and a cell that stays wrong shows that there is none.
//!
//! The other solutions are that one plus each quiet pattern. A second table has, for each button and count, what
//! the button costs in each of them, a pattern to a lane. Adding an entry for each button prices them all.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};

use crate::model::{Class, Play, Presses, Pricing, Puzzle};
use crate::packed::Digits;
use crate::{Board, Solution};

/// The bytes in a vector.
const LANES: usize = 64;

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
pub(crate) struct DialKernel {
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
pub(crate) struct DialAnswers<'a> {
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
        self.solve_all(simd, &Vec::from_iter(board.states()), answers);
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

/// For each button and count, what the button costs once each of these patterns is added, in units.
fn prices(puzzle: &Puzzle, group: &[Vec<u8>], unit: u64) -> Vec<[u8; LANES]> {
    let (states, mut prices) = (puzzle.states(), Vec::new());
    for button in 0..puzzle.buttons() {
        let by_count: Vec<_> =
            (0..states).chain(0..states).map(|count| (puzzle.price(button, count) / unit) as u8).collect();
        // Spare lanes repeat earlier ones, so they never come first.
        let added: [u8; LANES] = std::array::from_fn(|lane| group[lane % group.len()][button]);
        prices.extend((0..states).map(|count| added.map(|more| by_count[usize::from(count + more)])));
    }
    prices
}

/// A row for each press, and for each freedom of the goal, which changes cells without a press.
fn rows_of_moves(puzzle: &Puzzle, stride: usize) -> Vec<Vec<u8>> {
    let (cells, mut rows) = (puzzle.cells(), Vec::new());
    for (button, effects) in puzzle.all_effects().into_iter().enumerate() {
        let mut row = vec![0; stride];
        effects.iter().for_each(|effect| row[effect.cell] = effect.amount);
        row[cells + button] = 1;
        rows.extend((!puzzle.is_locked(button)).then_some(row));
    }
    for free in (0..cells).filter(|&cell| puzzle.wanted(cell).is_none()) {
        rows.push((0..stride).map(|at| u8::from(at == free)).collect());
    }
    rows.extend(puzzle.is_goal_same().then(|| (0..stride).map(|at| u8::from(at < cells)).collect()));
    rows
}

/// Returns the row that clears each amount from a cell, one after another. `rows` generate all that leaves the
/// earlier cells alone, and afterwards all that leaves this cell alone too.
fn take_clearings(rows: &mut Vec<Vec<u8>>, cell: usize, states: u8, stride: usize) -> Vec<u8> {
    // Euclid's algorithm on whole rows leaves the pivot as the only one that changes the cell.
    let mut pivot = vec![0; stride];
    for row in rows.iter_mut() {
        while row[cell] != 0 {
            let quotient = pivot[cell] / row[cell];
            add_times(&mut pivot, row, states - quotient, states);
            std::mem::swap(&mut pivot, row);
        }
    }
    let (mut clearings, mut multiple) = (vec![0; usize::from(states) * stride], pivot.clone());
    while multiple[cell] != 0 {
        clearings[usize::from(states - multiple[cell]) * stride..][..stride].copy_from_slice(&multiple);
        add_times(&mut multiple, &pivot, 1, states);
    }
    // The first multiple of the pivot that leaves the cell alone may still change others.
    rows.push(multiple);
    rows.retain(|row| row.iter().any(|&digit| digit != 0));
    clearings
}

/// Every sum of the generators, the empty one first, unless there are more than `most`.
fn span<'a>(
    generators: impl Iterator<Item = &'a [u8]>,
    len: usize,
    states: u8,
    most: usize,
) -> Option<Vec<Vec<u8>>> {
    let mut sums = vec![vec![0; len]];
    for generator in generators {
        // Each multiple of the generator that is new brings a shifted copy of all the earlier sums.
        let (earlier, mut multiple) = (sums.len(), generator.to_vec());
        while !sums[..earlier].contains(&multiple) {
            if sums.len() + earlier > most {
                return None;
            }
            let copy = sums.len();
            sums.extend_from_within(..earlier);
            sums[copy..].iter_mut().for_each(|sum| add_times(sum, &multiple, 1, states));
            add_times(&mut multiple, generator, 1, states);
        }
    }
    (sums.len() <= most).then_some(sums)
}

fn add_times(row: &mut [u8], other: &[u8], times: u8, states: u8) {
    for (digit, &other) in row.iter_mut().zip(other) {
        *digit = ((u16::from(*digit) + u16::from(times) * u16::from(other)) % u16::from(states)) as u8;
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::reduce::Reduction;
    use crate::solver::presses::PressRoute;
    use crate::testing::{control, plain_par, random_board, random_rules_of_any_kind, replayed_cost};
    use crate::testing::{scrambled_board, simd_levels};
    use crate::{Game, Order, Rules};

    /// The costs and the presses of a batch, which must be the same at every SIMD level and for boards alone.
    fn costs(rules: &Rules, kernel: &DialKernel, boards: &[Board]) -> Vec<Option<u64>> {
        let states: Vec<_> = boards.iter().flat_map(Board::states).collect();
        let alone: Vec<_> = boards.iter().map(|board| kernel.solve(Level::fallback(), board)).collect();
        for simd in simd_levels() {
            let (mut costs, mut presses) = (vec![0; boards.len()], vec![9; boards.len() * kernel.buttons]);
            let reverses = &mut presses.clone();
            kernel.solve_all(
                simd,
                &states,
                DialAnswers { costs: &mut costs, presses: &mut presses, reverses },
            );
            for ((solution, cost), presses) in alone.iter().zip(costs).zip(presses.chunks(kernel.buttons)) {
                assert_eq!(cost, solution.as_ref().map_or(u64::MAX, Solution::cost), "{rules:?}");
                let expected = solution.iter().flat_map(Solution::presses);
                assert!(Digits::from(presses.to_vec()).numbers().eq(expected), "{rules:?}");
            }
        }
        let replayed =
            |(board, solution): (_, Option<Solution>)| replayed_cost(rules, board, &solution?.into());
        boards.iter().zip(alone).map(replayed).collect()
    }

    #[test]
    fn small_boards_get_the_par_of_the_plain_search() {
        let (rng, mut compared) = (&mut Rng::with_seed(1), 0);
        for _ in 0..400 {
            let rules = random_rules_of_any_kind(rng, 1 << 9).without_holds().with_order(Order::Any);
            let rules = rules.with_both_ways(rng.bool());
            let Some(kernel) = DialKernel::new(&Puzzle::new(&rules, rules.shape().unwrap()).unwrap()) else {
                continue;
            };
            let boards = [random_board(rng, &rules), scrambled_board(rng, &rules)];
            let pars: Vec<_> = boards.iter().map(|board| plain_par(&rules, board)).collect();
            assert_eq!(costs(&rules, &kernel, &boards), pars, "{rules:?}");
            compared += 1;
        }
        assert!(compared > 200, "only {compared} rules had a kernel");
    }

    #[test]
    fn larger_boards_get_the_par_of_the_general_search() {
        let rng = &mut Rng::with_seed(2);
        let game = |name: &str| name.parse::<Game>().unwrap().rules();
        for rules in [
            game("2000"),
            game("arrow-expert"),
            Rules::grid(4, 4).with_states(4),
            Rules::grid(9, 9).with_states(3),
        ] {
            let puzzle = Puzzle::new(&rules, rules.shape().unwrap()).unwrap();
            let (kernel, route) = (DialKernel::new(&puzzle).unwrap(), PressRoute::new(puzzle.clone().into()));
            let orders = Reduction::new(&puzzle, &control()).unwrap().quiet_orders();
            assert_eq!(kernel.quiet.len(), orders.into_iter().map(usize::from).product::<usize>());
            let draw =
                |at| if at % 4 == 0 { random_board(rng, &rules) } else { scrambled_board(rng, &rules) };
            let boards: Vec<_> = (0..BLOCK + 3).map(draw).collect();
            let par = |board: &Board| {
                route.solve(puzzle.gap(board.clone()), &control()).unwrap().solution().map(Solution::cost)
            };
            assert_eq!(costs(&rules, &kernel, &boards), Vec::from_iter(boards.iter().map(par)), "{rules:?}");
        }
    }
}
