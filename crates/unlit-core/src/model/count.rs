//! Exact numbers of boards and solutions.

use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A whole number of any size. It is displayed in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(#[doc(hidden)] pub BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }
}

/// One number divided by another, approximately, however large both are.
pub fn ratio(part: &Count, whole: &Count) -> f64 {
    let excess = part.0.bits().max(whole.0.bits()).saturating_sub(1000);
    let [part, whole] = [part, whole].map(|count| (&count.0 >> excess).to_f64().unwrap_or(f64::NAN));
    part / whole
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
