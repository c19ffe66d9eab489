//! One transition of a strip with prices on its windows, over a whole table.
//!
//! An *edge* is a state and a number of presses. Its weight combines the presses, the holds, and the price in each of
//! two windows. As in the [`kernel`](super::kernel), the states are cut into blocks that share their high digits. Part
//! of the weight is common to a block. The rest depends on only a few high digits, so it is written out as one *row*
//! for each value of those few, and the work on a block is arithmetic on whole rows, which compiles to vectors.
//!
//! The same code finds the cheapest way on in whole numbers, and sums over all ways in floating point.

use fearless_simd::{Level, Simd, dispatch};

use super::shuffle::BlockShuffle;
use super::strip::Transition;
use super::tuning::{MOST_BLOCK_STATES, ROW_ENTRIES_PER_BLOCK};
use super::weight::Weight;

/// What the parts of an edge weigh.
pub(super) struct Weights<W> {
    /// By the number of presses.
    pub presses: Vec<W>,
    /// By the number of holds, up to [`Transition::most_holds`].
    pub holds: Vec<W>,
    /// For each side, by the number of presses and then the window's digits. A side without a window is all free.
    pub windows: [Vec<W>; 2],
}

/// A transition, laid out in blocks.
pub(super) struct Blocks<'a> {
    transition: &'a Transition,
    len: usize,
    /// One for each number of presses.
    moves: Vec<BlockMove>,
    windows: [WindowPlaces; 2],
    rows: usize,
    row_of_block: Vec<u32>,
}

/// What one number of presses does to the places in any block.
struct BlockMove {
    shuffle: Option<BlockShuffle>,
    first_target: usize,
    /// The holds that each needs beyond the fewest.
    holds: Vec<u32>,
}

/// How to find the pattern in a window, as a number.
struct WindowPlaces {
    patterns: usize,
    /// If it has a low digit, the number is a part from the row plus a part from the place. Otherwise both are empty.
    of_row: Vec<u32>,
    of_place: Vec<u32>,
    /// The number for each block, if it has no low digit.
    of_block: Vec<u32>,
}

/// The edges from one block under one number of presses.
struct Edges<'a, W> {
    /// The first state of the block that they lead to.
    next: usize,
    shuffle: Option<&'a BlockShuffle>,
    /// Where their row starts among all rows. Their weights are that row and `common`.
    row: usize,
    common: W,
}

impl<'a> Blocks<'a> {
    /// The blocks of a table with `size` states.
    pub fn new(transition: &'a Transition, size: usize) -> Self {
        let states = usize::from(transition.states);
        let windows =
            transition.windows.each_ref().map(|window| window.as_ref().map_or(&[][..], |it| &it.strides));
        let powers = std::iter::successors(Some(1), |stride| Some(stride * states));
        let strides: Vec<_> = powers.take_while(|&stride| stride < size).collect();
        let has_low_digit = |window: &[usize], len: usize| window.iter().any(|&stride| stride < len);
        let row_digits = |len: usize| {
            let split = windows.into_iter().filter(move |window| has_low_digit(window, len));
            split.flatten().copied().filter(move |&stride| stride >= len)
        };
        // Short blocks have more overhead, and long ones more to write out.
        let work = |&len: &usize| {
            states.pow(row_digits(len).count() as u32) * len + ROW_ENTRIES_PER_BLOCK * size / len
        };
        let lens = strides.iter().map(|stride| stride * states).filter(|&len| len <= MOST_BLOCK_STATES);
        let len = lens.min_by_key(work).unwrap_or(1);
        let block_move = |times| {
            let arrivals: Vec<_> = (0..len).map(|place| transition.apply(place, times)).collect();
            let start = arrivals[0].state / len * len;
            let targets = arrivals.iter().map(|arrival| (arrival.state - start) as u16).collect();
            let fewest = arrivals.iter().map(|arrival| arrival.holds).min().unwrap_or(0);
            BlockMove {
                shuffle: BlockShuffle::new(targets, transition.states),
                first_target: arrivals[0].state - start,
                holds: arrivals.iter().map(|arrival| arrival.holds - fewest).collect(),
            }
        };
        let (low, high) = strides.split_at(strides.partition_point(|&stride| stride < len));
        let row_digits: Vec<_> = row_digits(len).collect();
        let places = |window: &[usize]| {
            let patterns = states.pow(window.len() as u32);
            let numbers = |all: &[usize]| numbers(all, window, states);
            match has_low_digit(window, len) {
                true => WindowPlaces {
                    patterns,
                    of_row: numbers(&row_digits),
                    of_place: numbers(low),
                    of_block: Vec::new(),
                },
                false => WindowPlaces {
                    patterns,
                    of_row: Vec::new(),
                    of_place: Vec::new(),
                    of_block: numbers(high),
                },
            }
        };
        Self {
            transition,
            len,
            moves: (0..transition.states).map(block_move).collect(),
            windows: windows.map(places),
            rows: states.pow(row_digits.len() as u32),
            row_of_block: numbers(high, &row_digits, states),
        }
    }

    /// Sets each entry of `before` to the weight of all the ways on from its state.
    pub fn pull<W: Weight>(&self, level: Level, weights: &Weights<W>, after: &[W], before: &mut [W]) {
        let (rows, mut buffer) = (self.rows(weights), vec![W::FREE; self.len]);
        dispatch!(level, simd => for (block, entries) in before.chunks_exact_mut(self.len).enumerate() {
            for times in 0..self.transition.states {
                let edges = self.edges(block, times, weights);
                let ways = entries.iter_mut().zip(&rows[edges.row..]).zip(edges.gather(simd, after, &mut buffer));
                for ((entry, &weight), &later) in ways {
                    let way = weight.and(edges.common).and(later);
                    *entry = if times == 0 { way } else { entry.or(way) };
                }
            }
        });
    }

    /// Sets each entry of `after` to the likelihood of all the ways to its state.
    pub fn push(&self, level: Level, weights: &Weights<f32>, before: &[f32], after: &mut [f32]) {
        let (rows, mut flows) = (self.rows(weights), vec![0.0; self.len]);
        after.fill(0.0);
        dispatch!(level, simd => for (block, entries) in before.chunks_exact(self.len).enumerate() {
            for times in 0..self.transition.states {
                let edges = self.edges(block, times, weights);
                let (next, ways) = (&mut after[edges.next..][..self.len], rows[edges.row..].iter().zip(entries));
                if let Some(shuffle) = edges.shuffle {
                    for (flow, (&weight, &earlier)) in flows.iter_mut().zip(ways) {
                        *flow = weight.and(edges.common).and(earlier);
                    }
                    shuffle.scatter(simd, &flows, next);
                } else {
                    for (entry, (&weight, &earlier)) in next.iter_mut().zip(ways) {
                        *entry += weight.and(edges.common).and(earlier);
                    }
                }
            }
        });
    }

    /// For each window, the likelihood of the ways through the strip that show each pattern in it.
    pub fn marginals(
        &self,
        level: Level,
        weights: &Weights<f32>,
        before: &[f32],
        after: &[f32],
    ) -> [Vec<f32>; 2] {
        let rows = self.rows(weights);
        let [mut buffer, mut likelihoods, mut row_sums] =
            [self.len, self.len, rows.len()].map(|len| vec![0.0; len]);
        let mut marginals =
            self.windows.each_ref().map(|window| vec![0.0; self.moves.len() * window.patterns]);
        let is_by_block =
            |side: usize| self.transition.windows[side].is_some() && self.windows[side].of_row.is_empty();
        let sides_by_block: Vec<_> = (0..2).filter(|&side| is_by_block(side)).collect();
        dispatch!(level, simd => for (block, entries) in before.chunks_exact(self.len).enumerate() {
            for times in 0..self.transition.states {
                let edges = self.edges(block, times, weights);
                let ways = rows[edges.row..].iter().zip(edges.gather(simd, after, &mut buffer)).zip(entries);
                let sums = row_sums[edges.row..].iter_mut().zip(&mut likelihoods);
                for ((sum, likelihood), ((&weight, &later), &earlier)) in sums.zip(ways) {
                    *likelihood = weight.and(edges.common).and(later) * earlier;
                    *sum += *likelihood;
                }
                for &side in &sides_by_block {
                    let window = &self.windows[side];
                    marginals[side][usize::from(times) * window.patterns + window.of_block[block] as usize] += sum(&likelihoods);
                }
            }
        });
        for (window, marginals) in self.windows.iter().zip(&mut marginals) {
            for (start, sums) in window.row_starts(self.moves.len()).zip(row_sums.chunks_exact(self.len)) {
                for (&place, sum) in window.of_place.iter().zip(sums) {
                    marginals[start + place as usize] += sum;
                }
            }
        }
        marginals
    }

    /// All rows, for each number of presses.
    fn rows<W: Weight>(&self, weights: &Weights<W>) -> Vec<W> {
        let mut rows = Vec::with_capacity(self.moves.len() * self.rows * self.len);
        for BlockMove { holds, .. } in &self.moves {
            let start = rows.len();
            rows.extend(holds.iter().map(|&holds| weights.holds[holds as usize]));
            (1..self.rows).for_each(|_| rows.extend_from_within(start..start + self.len));
        }
        for (window, table) in self.windows.iter().zip(&weights.windows) {
            for (start, row) in window.row_starts(self.moves.len()).zip(rows.chunks_exact_mut(self.len)) {
                for (weight, &place) in row.iter_mut().zip(&window.of_place) {
                    *weight = weight.and(table[start + place as usize]);
                }
            }
        }
        rows
    }

    #[inline(always)]
    fn edges<W: Weight>(&self, block: usize, times: u8, weights: &Weights<W>) -> Edges<'_, W> {
        let arrival = self.transition.apply(block * self.len, times);
        let (times, block_move) = (usize::from(times), &self.moves[usize::from(times)]);
        let mut common =
            weights.presses[times].and(weights.holds[(arrival.holds - block_move.holds[0]) as usize]);
        for (window, table) in self.windows.iter().zip(&weights.windows) {
            if let Some(&pattern) = window.of_block.get(block) {
                common = common.and(table[times * window.patterns + pattern as usize]);
            }
        }
        Edges {
            next: arrival.state - block_move.first_target,
            shuffle: block_move.shuffle.as_ref(),
            row: (times * self.rows + self.row_of_block[block] as usize) * self.len,
            common,
        }
    }
}

impl<W: Weight> Edges<'_, W> {
    /// The entries of `after` that the edges lead to.
    #[inline(always)]
    fn gather<'b>(&self, simd: impl Simd, after: &'b [W], buffer: &'b mut [W]) -> &'b [W] {
        let next = &after[self.next..][..buffer.len()];
        let Some(shuffle) = self.shuffle else { return next };
        W::gather(simd, shuffle, next, buffer);
        buffer
    }
}

impl WindowPlaces {
    /// Where in a table of the window each row starts, for each number of presses.
    fn row_starts(&self, states: usize) -> impl Iterator<Item = usize> {
        (0..states)
            .flat_map(move |times| self.of_row.iter().map(move |&row| times * self.patterns + row as usize))
    }
}

/// For every value of the digits `all`, the number that those among `picked` make in its order.
fn numbers(all: &[usize], picked: &[usize], states: usize) -> Vec<u32> {
    let mut numbers = vec![0; states.pow(all.len() as u32)];
    let mut known = 1;
    for stride in all {
        let worth =
            picked.iter().position(|own| own == stride).map_or(0, |digit| states.pow(digit as u32)) as u32;
        let (first, others) = numbers.split_at_mut(known);
        for (digit, copy) in (1..states as u32).zip(others.chunks_exact_mut(known)) {
            copy.iter_mut().zip(&*first).for_each(|(number, first)| *number = first + digit * worth);
        }
        known *= states;
    }
    numbers
}

/// Adds in a fixed order that suits vectors, so that every SIMD level rounds alike.
#[inline(always)]
fn sum(terms: &[f32]) -> f32 {
    let ((vectors, rest), mut sums) = (terms.as_chunks::<8>(), [0.0; 8]);
    for vector in vectors {
        for lane in 0..8 {
            sums[lane] += vector[lane];
        }
    }
    sums.iter().chain(rest).sum()
}
