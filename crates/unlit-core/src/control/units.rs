//! The two things that a method asks for before it runs. Each has a type, so that neither passes for the other.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};
use std::time::Duration;

/// An estimate of the time that one core needs, in nanoseconds.
///
/// It is worked out from the size of a job and never read from the clock, so plans that rest on it are the
/// same on every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Work(f64);

impl Work {
    pub const ZERO: Self = Self(0.0);
    pub const UNLIMITED: Self = Self(f64::INFINITY);

    pub const fn nanos(nanos: f64) -> Self {
        Self(nanos)
    }

    pub const fn micros(micros: f64) -> Self {
        Self(micros * 1e3)
    }

    pub const fn millis(millis: f64) -> Self {
        Self(millis * 1e6)
    }

    pub const fn seconds(seconds: f64) -> Self {
        Self(seconds * 1e9)
    }

    /// The work of doing this `count` times.
    pub const fn times(self, count: usize) -> Self {
        Self(self.0 * count as f64)
    }

    pub const fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    pub const fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    pub fn total_cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl From<Duration> for Work {
    fn from(time: Duration) -> Self {
        Self(time.as_nanos() as f64)
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Work {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Work {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Mul<f64> for Work {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<f64> for Work {
    type Output = Self;

    fn div(self, divisor: f64) -> Self {
        Self(self.0 / divisor)
    }
}

/// How many times one job fits into another.
impl Div for Work {
    type Output = f64;

    fn div(self, other: Self) -> f64 {
        self.0 / other.0
    }
}

impl Sum for Work {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

/// An amount of memory. Its arithmetic saturates, so an absurd request is refused instead of wrapping round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

impl Bytes {
    /// What `count` values of `T` take side by side.
    pub const fn of<T>(count: usize) -> Self {
        Self(size_of::<T>() as u64).times(count)
    }

    /// The memory of `count` such things.
    pub const fn times(self, count: usize) -> Self {
        Self(self.0.saturating_mul(count as u64))
    }
}

impl Add for Bytes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Bytes {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// For counts that are estimates, or too large for an integer.
impl Mul<f64> for Bytes {
    type Output = Self;

    fn mul(self, count: f64) -> Self {
        Self((self.0 as f64 * count) as u64)
    }
}

/// How many times one amount fits into another.
impl Div for Bytes {
    type Output = f64;

    fn div(self, other: Self) -> f64 {
        self.0 as f64 / other.0 as f64
    }
}

impl Sum for Bytes {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self(0), Add::add)
    }
}
