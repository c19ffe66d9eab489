//! Rules out the last two levels of a two-state walk at a glance.
//!
//! Nearly all the words of a walk with a budget are in those levels, and nearly all are far too heavy. A word's
//! *sketch* is its bits at a few hundred coordinates that are not pivots, and the ones in the sketch bound its cost
//! from below. The sketches of every row and every two rows stand in one list, so ruling out a word takes one
//! exclusive-or and one count of bits.

use std::ops::BitXor;

use fearless_simd::{Level, dispatch};

use super::super::echelon::Echelon;
use super::super::space::Space;
use unlit_core::packed::{Bits, Digits};

const LIMBS: usize = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Sketch([u64; LIMBS]);

impl BitXor for Sketch {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|limb| self.0[limb] ^ other.0[limb]))
    }
}

impl Sketch {
    /// The most coordinates in a sketch.
    pub const LEN: usize = 64 * LIMBS;

    #[inline(always)]
    fn ones(self) -> u64 {
        self.0.iter().map(|limb| u64::from(limb.count_ones())).sum()
    }

    fn of(word: &Digits, coordinates: &[usize]) -> Self {
        let mut limbs = [0; LIMBS];
        for (bit, &at) in coordinates.iter().enumerate() {
            limbs[bit / 64] |= u64::from(word.get(at)) << (bit % 64);
        }
        Self(limbs)
    }
}

pub(super) struct Screen {
    coordinates: Vec<usize>,
    /// The least that any of those coordinates costs.
    least_cost: u64,
    /// For each row in turn: that row alone, and then with each later one.
    tails: Vec<Sketch>,
    /// The first limb of each tail, which mostly decides alone.
    first_limbs: Vec<u64>,
    /// Where each row's tails start, and where the last end.
    starts: Vec<usize>,
    simd: Level,
}

impl Screen {
    pub fn new(space: &Space, basis: &Echelon) -> Self {
        let mut is_pivot = Bits::zeros(space.len);
        for row in &basis.rows {
            is_pivot.set(row.pivot, true);
        }
        let others = (0..space.len).filter(|&at| !is_pivot.get(at) && space.cost(at) > 0);
        let coordinates: Vec<_> = others.take(Sketch::LEN).collect();
        let rows: Vec<_> = basis.rows.iter().map(|row| Sketch::of(&row.word, &coordinates)).collect();
        let (mut tails, mut starts) = (Vec::new(), vec![0]);
        for (index, &row) in rows.iter().enumerate() {
            tails.push(row);
            tails.extend(rows[index + 1..].iter().map(|&later| row ^ later));
            starts.push(tails.len());
        }
        Self {
            least_cost: coordinates.iter().map(|&at| space.cost(at)).min().unwrap_or(1),
            first_limbs: tails.iter().map(|tail| tail.0[0]).collect(),
            coordinates,
            tails,
            starts,
            simd: space.simd,
        }
    }

    pub fn sketch(&self, word: &Digits) -> Sketch {
        Sketch::of(word, &self.coordinates)
    }

    #[inline]
    pub fn row(&self, row: usize) -> Sketch {
        self.tails[self.starts[row]]
    }

    /// How many words one or two of the rows from `from` on make.
    #[inline]
    pub fn words_from(&self, from: usize) -> usize {
        self.tails.len() - self.starts[from]
    }

    /// Whether adding one or two of the rows from `from` on always leaves a sketch that costs `cost` or more.
    #[inline]
    pub fn all_reach(&self, sketch: Sketch, from: usize, cost: u64) -> bool {
        let ones = if self.least_cost == 1 { cost } else { cost.div_ceil(self.least_cost) };
        let start = self.starts[from];
        dispatch!(self.simd, _ => {
            // With no early exit, this loop runs on vectors.
            let mut short = 0;
            for limb in &self.first_limbs[start..] {
                short |= u64::from((limb ^ sketch.0[0]).count_ones()).wrapping_sub(ones);
            }
            short.cast_signed() >= 0 || self.tails[start..].iter().all(|&tail| (tail ^ sketch).ones() >= ones)
        })
    }
}
