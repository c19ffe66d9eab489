//! A table of affine forms, which is what both the lattice and the simplex method work on.

use std::ops::{Index, IndexMut};

use super::whole::{Overflow, Whole};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control};

/// The column that holds the constant of every form.
pub(super) const CONSTANTS: usize = 0;

/// The row that holds the cost.
pub(super) const COST: usize = 0;

/// Each row is a constant plus a multiple of each variable. A variable's multiples are a column, and lie
/// side by side in memory, since all the work is done on whole columns.
#[derive(Clone, Debug)]
pub(super) struct Forms<N> {
    entries: Vec<N>,
    /// How far apart the columns start. It stays as it is when rows are dropped.
    stride: usize,
    pub rows: usize,
    pub columns: usize,
}

impl<N: Whole> Forms<N> {
    pub fn zeros(rows: usize, columns: usize, control: &Control) -> Result<Self, Limit> {
        let entries = control.filled(N::zero(), rows.saturating_mul(columns))?;
        Ok(Self { entries, stride: rows, rows, columns })
    }

    /// A copy with no room for what was dropped.
    pub fn compact(&self) -> Self {
        let mut entries = Vec::with_capacity(self.rows * self.columns);
        for column in 0..self.columns {
            entries.extend_from_slice(&self[column]);
        }
        Self { entries, stride: self.rows, ..*self }
    }

    /// The columns of the variables.
    pub fn variables(&self) -> std::ops::Range<usize> {
        1..self.columns
    }

    /// The memory that the entries would take if all were as large as `typical`.
    pub fn bytes(&self, typical: &N) -> Bytes {
        Bytes::of::<i64>(self.rows).times(self.columns).times(typical.bulk())
    }

    /// Two different columns.
    #[inline]
    pub fn pair(&mut self, first: usize, second: usize) -> (&mut [N], &mut [N]) {
        let (low, high) = self.entries.split_at_mut(first.max(second) * self.stride);
        let (low, high) = (&mut low[first.min(second) * self.stride..][..self.rows], &mut high[..self.rows]);
        if first < second { (low, high) } else { (high, low) }
    }

    /// Takes `factor` times the column `source` from the column `target`.
    #[inline]
    pub fn subtract(&mut self, target: usize, factor: &N, source: usize) -> Result<(), Overflow> {
        let (target, source) = self.pair(target, source);
        target.iter_mut().zip(source).try_for_each(|(entry, other)| entry.subtract_product(factor, other))
    }

    pub fn swap(&mut self, first: usize, second: usize) {
        let (first, second) = self.pair(first, second);
        first.swap_with_slice(second);
    }

    /// Sets a variable to 0 for good. The last one takes its place.
    pub fn swap_remove(&mut self, column: usize) {
        if column + 1 < self.columns {
            self.swap(column, self.columns - 1);
        }
        self.columns -= 1;
    }
}

impl<N> Index<usize> for Forms<N> {
    type Output = [N];

    #[inline]
    fn index(&self, column: usize) -> &[N] {
        &self.entries[column * self.stride..][..self.rows]
    }
}

impl<N> IndexMut<usize> for Forms<N> {
    #[inline]
    fn index_mut(&mut self, column: usize) -> &mut [N] {
        &mut self.entries[column * self.stride..][..self.rows]
    }
}
