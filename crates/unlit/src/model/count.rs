//! Exact numbers of boards and solutions.

use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A whole number of any size. It is displayed in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// This number divided by `other`, approximately, however large both are.
    ///
    /// Not part of the API: it serves Unlit's own front ends.
    #[doc(hidden)]
    pub fn ratio_to(&self, other: &Self) -> f64 {
        let excess = self.0.bits().max(other.0.bits()).saturating_sub(1000);
        let [a, b] = [self, other].map(|count| (&count.0 >> excess).to_f64().unwrap_or(f64::NAN));
        a / b
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
