//! Exact whole numbers of three widths.
//!
//! The search is written once over [`Whole`]. It runs on `i64`, and starts again on a wider type if any
//! result does not fit, so no answer ever rests on a number that wrapped round or was rounded.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive, Zero};

/// A result does not fit its type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overflow;

/// A whole number. The least value of a fixed width counts as an overflow, so that negation and division
/// need no check of their own.
pub(super) trait Whole: Clone + Integer + Signed + From<u32> + FromPrimitive + ToPrimitive {
    /// `a * b - c * d`.
    fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Result<Self, Overflow>;

    /// Takes `a * b` from this number.
    fn subtract_product(&mut self, a: &Self, b: &Self) -> Result<(), Overflow>;

    fn plus(&self, other: &Self) -> Result<Self, Overflow> {
        Self::cross(self, &Self::one(), other, &-Self::one())
    }

    /// About how many times more memory and time it takes than an `i64`.
    fn bulk(&self) -> usize;
}

macro_rules! fixed_width {
    ($type:ty, $bulk:expr) => {
        impl Whole for $type {
            #[inline]
            fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Result<Self, Overflow> {
                let mut result = a.checked_mul(*b).ok_or(Overflow)?;
                result.subtract_product(c, d)?;
                Ok(result)
            }

            #[inline]
            fn subtract_product(&mut self, a: &Self, b: &Self) -> Result<(), Overflow> {
                let result = a.checked_mul(*b).and_then(|product| self.checked_sub(product));
                *self = result.filter(|&result| result != Self::MIN).ok_or(Overflow)?;
                Ok(())
            }

            fn bulk(&self) -> usize {
                $bulk
            }
        }
    };
}

fixed_width!(i64, 1);
fixed_width!(i128, 2);

impl Whole for BigInt {
    fn cross(a: &Self, b: &Self, c: &Self, d: &Self) -> Result<Self, Overflow> {
        Ok(a * b - c * d)
    }

    fn subtract_product(&mut self, a: &Self, b: &Self) -> Result<(), Overflow> {
        if !a.is_zero() && !b.is_zero() {
            *self -= a * b;
        }
        Ok(())
    }

    fn bulk(&self) -> usize {
        6 + self.bits() as usize / 64
    }
}
