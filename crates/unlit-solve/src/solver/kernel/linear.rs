//! Equal costs and few quiet patterns: one solution is a linear function of the board, so a few table
//! entries add up to it, and the cheapest is the lightest of its sums with the quiet patterns.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::toggle::Toggle;

/// Beyond this, the transform that the general search uses is faster than trying every sum.
const MAX_NULLITY: usize = 10;

pub(super) struct Linear {
    /// What each value of each byte of a board adds to its answer.
    tables: Box<[[u64; 256]; 8]>,
    is_narrow: bool,
    /// Every quiet pattern but the empty one.
    quiet: Vec<u64>,
}

impl Linear {
    pub fn new(cells: usize, moves: usize, goal: u64, toggles: &[Toggle]) -> Option<Self> {
        let mut basis = Basis::default();
        let dependent = toggles.iter().filter_map(|toggle| basis.insert(toggle.cells, toggle.bit));
        let quiet: Vec<_> = dependent.filter(|&pattern| pattern != 0).collect();
        if quiet.len() > MAX_NULLITY {
            return None;
        }
        // Imaginary holds complete the basis. They take the bits above the moves, so an answer that needs
        // one says by itself that there is no solution.
        let mut spare_bits = moves..64;
        for cell in 0..cells {
            if basis.reduce(1 << cell, 0).0 != 0 {
                basis.insert(1 << cell, 1 << spare_bits.next()?);
            }
        }
        let answer = |gap| basis.reduce(gap, 0).1;
        let units: Vec<_> = (0..cells).map(|cell| answer(1 << cell)).collect();
        let mut tables = Box::new([[0; 256]; 8]);
        for (table, units) in tables.iter_mut().zip(units.chunks(8)) {
            table[..1 << units.len()].copy_from_slice(&span(units));
        }
        let offset = answer(goal);
        tables[0].iter_mut().for_each(|entry| *entry ^= offset);
        Some(Self { tables, is_narrow: cells <= 32, quiet: span(&quiet).split_off(1) })
    }

    pub fn solve_all(&self, simd: Level, words: &mut [u64]) {
        if self.is_narrow {
            self.map::<4>(words)
        } else {
            self.map::<8>(words)
        }
        dispatch!(simd, simd => lighten_all(simd, words, &self.quiet));
    }

    fn map<const BYTES: usize>(&self, words: &mut [u64]) {
        for word in words {
            let bytes = word.to_le_bytes();
            *word = (0..BYTES).fold(0, |sum, at| sum ^ self.tables[at][usize::from(bytes[at])]);
        }
    }
}

/// Sets of cells in echelon form, each with the moves that toggle it.
#[derive(Default)]
struct Basis(Vec<(u64, u64)>);

impl Basis {
    /// Clears what it can of `cells`, and adds the moves that do so to `moves`.
    fn reduce(&self, cells: u64, moves: u64) -> (u64, u64) {
        self.0.iter().fold((cells, moves), |(cells, moves), &(row, row_moves)| {
            if cells ^ row < cells { (cells ^ row, moves ^ row_moves) } else { (cells, moves) }
        })
    }

    /// Adds a row. If the others already span it, returns instead the moves that then change nothing.
    fn insert(&mut self, cells: u64, moves: u64) -> Option<u64> {
        let (cells, moves) = self.reduce(cells, moves);
        self.0.extend((cells != 0).then_some((cells, moves)));
        (cells == 0).then_some(moves)
    }
}

/// Entry `i` is the sum of the words that the bits of `i` select.
fn span(words: &[u64]) -> Vec<u64> {
    let mut sums = vec![0; 1 << words.len()];
    for index in 1..sums.len() {
        sums[index] = sums[index & (index - 1)] ^ words[index.trailing_zeros() as usize];
    }
    sums
}

#[inline(always)]
fn lighten_all<S: Simd>(simd: S, answers: &mut [u64], quiet: &[u64]) {
    let mut vectors = answers.chunks_exact_mut(S::u64s::LEN);
    for lanes in &mut vectors {
        lightest(simd, S::u64s::from_slice(simd, lanes), quiet).store_slice(lanes);
    }
    for answer in vectors.into_remainder() {
        *answer = lightest(simd, S::u64s::splat(simd, *answer), quiet).as_slice()[0];
    }
}

/// In each lane, the first of the lightest sums of the answer and a quiet pattern.
#[inline(always)]
fn lightest<S: Simd>(simd: S, answers: S::u64s, quiet: &[u64]) -> S::u64s {
    let (mut best, mut least) = (answers, answers.count_ones());
    for &pattern in quiet {
        let other = answers ^ S::u64s::splat(simd, pattern);
        let weight = other.count_ones();
        let is_lighter = weight.simd_lt(least);
        (best, least) = (is_lighter.select(other, best), is_lighter.select(weight, least));
    }
    best
}
