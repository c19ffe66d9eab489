//! What each crossing costs, laid out so that choosing a row's count is one run of vector additions.

use fearless_simd::{prelude::*, u32x8};

use super::tuning;
use unlit_core::Limit;
use unlit_core::control::{Control, Work};

const LANES: usize = 8;

/// A cost for each of some neighbouring columns.
pub(super) type Lanes = [u32; LANES];

/// For each row and each of its counts, a *slab*: what each column then costs in that row, at each of its own
/// counts. The slabs of the chosen counts add up to what each column costs in all.
///
/// No choice of counts may cost more than [`Self::MOST_COST`] in all.
pub(in crate::search) struct LineCosts {
    /// How many counts each row has.
    row_radices: Vec<u8>,
    widest_row: usize,
    column_radix: usize,
    /// A slab has a vector for each count of the first few columns, then for each count of the next few, and so on.
    slab_len: usize,
    slabs: Vec<Lanes>,
    /// A cost that no count changes.
    pub fixed: u64,
    /// The rows whose count may be taken to be 0, any one of them at a time, because other lines can stand in.
    pub is_redundant: Vec<bool>,
}

/// A count for every row, and what the columns then cost.
pub(in crate::search) struct Leaf<'a> {
    pub rows: &'a [u8],
    /// The total, with every column at its best count.
    pub cost: u64,
    sums: &'a [Lanes],
    column_radix: usize,
}

impl Leaf<'_> {
    /// How much more than its best a column costs at each of its counts.
    pub fn regrets(&self, column: usize) -> impl Iterator<Item = u64> {
        let vectors = &self.sums[column / LANES * self.column_radix..][..self.column_radix];
        let costs = vectors.iter().map(move |lanes| u64::from(lanes[column % LANES]));
        let least = costs.clone().min().unwrap_or(0);
        costs.map(move |cost| cost - least)
    }
}

impl LineCosts {
    pub const MOST_COST: u64 = u32::MAX as u64;

    /// A table in which nothing costs anything yet. It needs at least one row and one column.
    pub fn new(
        row_radices: Vec<u8>,
        columns: usize,
        column_radix: u8,
        control: &Control,
    ) -> Result<Self, Limit> {
        let widest_row = row_radices.iter().copied().max().map_or(1, usize::from);
        let slab_len = columns.div_ceil(LANES) * usize::from(column_radix);
        Ok(Self {
            slabs: control.filled([0; LANES], slab_len.saturating_mul(widest_row * row_radices.len()))?,
            is_redundant: vec![false; row_radices.len()],
            column_radix: column_radix.into(),
            row_radices,
            widest_row,
            slab_len,
            fixed: 0,
        })
    }

    /// Adds `cost(row's count, column's count)` to a crossing.
    #[inline]
    pub fn charge(&mut self, row: usize, column: usize, cost: impl Fn(u8, u8) -> u64) {
        for row_count in 0..self.row_radices[row] {
            let start = self.slab_start(row, row_count) + column / LANES * self.column_radix;
            for (column_count, lanes) in self.slabs[start..][..self.column_radix].iter_mut().enumerate() {
                lanes[column % LANES] += cost(row_count, column_count as u8) as u32;
            }
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.row_radices.len()
    }

    pub(super) fn radix(&self, row: usize) -> u8 {
        self.row_radices[row]
    }

    pub(super) fn slab_len(&self) -> usize {
        self.slab_len
    }

    #[inline(always)]
    fn slab_start(&self, row: usize, count: u8) -> usize {
        (row * self.widest_row + usize::from(count)) * self.slab_len
    }

    #[inline(always)]
    pub(super) fn slab(&self, row: usize, count: u8) -> &[Lanes] {
        &self.slabs[self.slab_start(row, count)..][..self.slab_len]
    }

    /// A row's mean cost over all counts, times a number that is the same for every row.
    pub(super) fn mean(&self, row: usize) -> u64 {
        let all = (0..self.radix(row)).flat_map(|count| self.slab(row, count).as_flattened());
        all.map(|&cost| u64::from(cost)).sum::<u64>() / u64::from(self.radix(row))
    }

    pub(super) fn leaf<'a>(&self, rows: &'a [u8], sums: &'a [Lanes], cost: u64) -> Leaf<'a> {
        Leaf { rows, cost: self.fixed + cost, sums, column_radix: self.column_radix }
    }

    /// Writes `sums + slab` to `result`, and returns what that costs with every column at its best count.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&self, simd: S, sums: &[Lanes], slab: &[Lanes], result: &mut [Lanes]) -> u64 {
        let (mut total, mut least) = (u32x8::splat(simd, 0), u32x8::splat(simd, u32::MAX));
        let mut counts_left = self.column_radix;
        for ((sums, slab), result) in sums.iter().zip(slab).zip(result) {
            let sum = u32x8::load_array_ref(simd, sums) + u32x8::load_array_ref(simd, slab);
            sum.store_array(result);
            least = least.min(sum);
            counts_left -= 1;
            if counts_left == 0 {
                total += least;
                least = u32x8::splat(simd, u32::MAX);
                counts_left = self.column_radix;
            }
        }
        total.reduce_sum().into()
    }

    /// The work of one [`add`](Self::add).
    pub(super) fn add_work(&self) -> Work {
        tuning::ADD_CALL + tuning::ADD_VECTOR.times(self.slab_len)
    }

    pub(super) fn making_work(&self) -> Work {
        tuning::TABLE_SETUP + tuning::CHARGE.times(self.slabs.len() * LANES)
    }
}
