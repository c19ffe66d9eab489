//! What a way through a strip is worth: a cost in whole numbers, or a likelihood in floating point.

use fearless_simd::Simd;

use super::shuffle::BlockShuffle;

pub(super) trait Weight: Copy {
    /// The weight of doing nothing.
    const FREE: Self;

    /// One thing and then another.
    fn and(self, other: Self) -> Self;
    /// Either of two ways.
    fn or(self, other: Self) -> Self;

    /// Copies to each place of `buffer` the entry of `next` that the place leads to.
    #[inline(always)]
    fn gather(_: impl Simd, shuffle: &BlockShuffle, next: &[Self], buffer: &mut [Self]) {
        shuffle.gather_one_by_one(next, buffer);
    }
}

/// A cost. One that is too large becomes `MAX`, so it stays a lower bound.
impl Weight for u16 {
    const FREE: Self = 0;

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.min(other)
    }
}

/// No product falls below this, and so none of two is subnormal, which some processors are very slow with.
pub(super) const LEAST_LIKELY: f32 = 2e-19;

/// A likelihood.
impl Weight for f32 {
    const FREE: Self = 1.0;

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        let product = self * other;
        if product > LEAST_LIKELY { product } else { LEAST_LIKELY }
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn gather(simd: impl Simd, shuffle: &BlockShuffle, next: &[Self], buffer: &mut [Self]) {
        shuffle.gather(simd, next, buffer);
    }
}
