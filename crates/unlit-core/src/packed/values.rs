//! A vector of numbers of up to 32 bits that is stored as [`Digits`] while they all fit a byte.

use std::hash::{Hash, Hasher};

use super::Digits;

/// Two vectors with the same values are equal, however they are stored.
#[derive(Clone, Debug)]
pub enum Values {
    Small(Digits),
    Large(Vec<u32>),
}

impl Values {
    pub fn len(&self) -> usize {
        match self {
            Self::Small(digits) => digits.len(),
            Self::Large(values) => values.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        match self {
            Self::Small(digits) => digits.get(index).into(),
            Self::Large(values) => values[index],
        }
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: u32) {
        match (&mut *self, u8::try_from(value)) {
            (Self::Small(digits), Ok(digit)) => digits.set(index, digit),
            _ => self.widen()[index] = value,
        }
    }

    #[inline]
    pub fn push(&mut self, value: u32) {
        match (&mut *self, u8::try_from(value)) {
            (Self::Small(digits), Ok(digit)) => digits.push(digit),
            _ => self.widen().push(value),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The first value that is `limit` or more, with its index. `limit` is at least 2.
    pub fn first_reaching(&self, limit: u32) -> Option<(usize, u32)> {
        match self {
            Self::Small(digits) => {
                digits.first_reaching(limit.try_into().ok()?).map(|(index, digit)| (index, digit.into()))
            }
            Self::Large(values) => values.iter().copied().enumerate().find(|&(_, value)| value >= limit),
        }
    }

    #[cold]
    fn widen(&mut self) -> &mut Vec<u32> {
        if let Self::Small(_) = self {
            *self = Self::Large(self.iter().collect());
        }
        match self {
            Self::Large(values) => values,
            Self::Small(_) => unreachable!("widened above"),
        }
    }
}

impl Default for Values {
    fn default() -> Self {
        Self::Small(Digits::default())
    }
}

impl From<Digits> for Values {
    fn from(digits: Digits) -> Self {
        Self::Small(digits)
    }
}

impl FromIterator<u32> for Values {
    fn from_iter<I: IntoIterator<Item = u32>>(iter: I) -> Self {
        let mut values = Self::default();
        iter.into_iter().for_each(|value| values.push(value));
        values
    }
}

impl PartialEq for Values {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a == b,
            _ => self.iter().eq(other.iter()),
        }
    }
}

impl Eq for Values {}

impl Hash for Values {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Small(digits) => digits.hash(state),
            Self::Large(values) if self.first_reaching(256).is_some() => values.hash(state),
            Self::Large(_) => self.iter().collect::<Self>().hash(state),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn storage_does_not_affect_identity() {
        let small: Values = [1, 255, 0].into_iter().collect();
        let mut widened = small.clone();
        widened.set(0, 1_000_000_000);
        assert_eq!(widened.first_reaching(256), Some((0, 1_000_000_000)));
        widened.set(0, 1);
        assert!(matches!((&small, &widened), (Values::Small(_), Values::Large(_))));
        assert_eq!(HashSet::from([small, widened]).len(), 1);
    }
}
