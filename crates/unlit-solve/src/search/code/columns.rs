//! A binary coset seen by its coordinates.
//!
//! Name a word by the rows `z` that are added to a starting word. A coordinate is flipped when its column, the
//! mask of rows that have it, shares an odd number of bits with `z`. Define a word's *gain* as the cost of its
//! zeros minus the cost of its ones. Then `gain(z) = Σ weight · (-1)^(mask · z)` over the columns, and the
//! lightest word is the one with the greatest gain.
//!
//! Take the rows `110` and `011`, and the word `100`. The columns are {first}, {both} and {second}, with weights
//! -1, 1 and 1. Adding the first row turns two signs, for a gain of 1 - 1 + 1. Indeed `010` has two zeros and a one.

use rustc_hash::FxHashMap;

use super::echelon::Row;
use super::space::Space;
use super::tuning::{self, LIMBS_PER_TASK};
use unlit_core::control::Control;
use unlit_core::packed::{Digits, ones};
use unlit_core::{Limit, parallel};

/// The most rows that a mask can name.
pub(super) const MAX_RANK: usize = 128;

/// A coordinate's row and column on the board.
pub(super) type Place = [usize; 2];

/// Which of the four parity classes a place is in.
pub(super) fn class_of([row, column]: Place) -> usize {
    row % 2 * 2 + column % 2
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Column<Mask> {
    pub mask: Mask,
    pub weight: i64,
}

/// The distinct columns among the coordinates that are `wanted`, sorted, without the constant one.
pub(super) fn columns(
    space: &Space,
    rows: &[Row],
    word: &Digits,
    wanted: impl Fn(usize) -> bool + Sync,
    control: &Control,
) -> Result<Vec<Column<u128>>, Limit> {
    let rows: Vec<_> = rows.iter().map(|row| row.word.to_bits()).collect();
    let limbs = space.len.div_ceil(64);
    let weigh = |first: usize| {
        let mut weights = FxHashMap::<u128, i64>::default();
        for limb in first..limbs.min(first + LIMBS_PER_TASK) {
            let mut masks = [0u128; 64];
            for (i, row) in rows.iter().enumerate() {
                for bit in ones(row.words()[limb]) {
                    masks[bit] |= 1 << i;
                }
            }
            for (at, mask) in (64 * limb..).zip(masks).filter(|&(at, mask)| mask != 0 && wanted(at)) {
                *weights.entry(mask).or_default() +=
                    space.cost(at) as i64 * (1 - 2 * i64::from(word.get(at)));
            }
        }
        control.check().map(|()| weights)
    };
    let mut weights = FxHashMap::<u128, i64>::default();
    let firsts: Vec<_> = (0..limbs).step_by(LIMBS_PER_TASK).collect();
    for batch in firsts.chunks(tuning::COLUMN_TASKS_AT_ONCE) {
        let parts = parallel::try_map(batch, || (), |(), &first| weigh(first))?;
        for (mask, weight) in parts.into_iter().flatten() {
            *weights.entry(mask).or_default() += weight;
        }
        control.afford(tuning::MAP_ENTRY.times(weights.len()))?;
    }
    let mut columns: Vec<_> = weights.into_iter().map(|(mask, weight)| Column { mask, weight }).collect();
    columns.sort_unstable();
    Ok(columns)
}

/// Adds the rows that `z` names.
pub(super) fn add_rows(space: &Space, word: &mut Digits, rows: &[Row], z: u128) {
    for (i, row) in rows.iter().enumerate() {
        space.add(word, &row.word, (z >> i & 1) as u8);
    }
}
