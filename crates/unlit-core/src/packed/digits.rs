//! A vector of numbers below 256 that takes a bit each while they are all 0 or 1.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use either::Either;

use super::Bits;

/// Two vectors with the same values are equal, however they are stored.
#[derive(Debug)]
pub enum Digits {
    Bits(Bits),
    Bytes(Vec<u8>),
}

impl Digits {
    pub fn zeros(len: usize) -> Self {
        Self::Bits(Bits::zeros(len))
    }

    pub fn filled(digit: u8, len: usize) -> Self {
        if digit > 1 {
            return Self::Bytes(vec![digit; len]);
        }
        let mut bits = Bits::zeros(len);
        if digit == 1 {
            bits.invert();
        }
        Self::Bits(bits)
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Bits(bits) => bits.len(),
            Self::Bytes(bytes) => bytes.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, index: usize) -> u8 {
        match self {
            Self::Bits(bits) => bits.get(index).into(),
            Self::Bytes(bytes) => bytes[index],
        }
    }

    #[inline]
    pub fn set(&mut self, index: usize, digit: u8) {
        match self {
            Self::Bits(bits) if digit < 2 => bits.set(index, digit == 1),
            _ => self.widen()[index] = digit,
        }
    }

    /// Adds `amount` to one digit, modulo `modulus`.
    #[inline]
    pub fn add(&mut self, index: usize, amount: u8, modulus: u8) {
        self.set(index, ((u16::from(self.get(index)) + u16::from(amount)) % u16::from(modulus)) as u8);
    }

    /// Sets the digit at `indices[i]` to digit `i` of `digits`.
    pub fn scatter(&mut self, digits: &Self, indices: &[usize]) {
        for (from, &to) in indices.iter().enumerate() {
            self.set(to, digits.get(from));
        }
    }

    #[inline]
    pub fn push(&mut self, digit: u8) {
        match self {
            Self::Bits(bits) if digit < 2 => bits.push(digit == 1),
            _ => self.widen().push(digit),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = u8> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The index and value of each digit that is not 0, ascending.
    pub fn nonzero(&self) -> impl Iterator<Item = (usize, u8)> + Clone {
        match self {
            Self::Bits(bits) => Either::Left(bits.ones().map(|index| (index, 1))),
            Self::Bytes(bytes) => Either::Right(bytes.iter().copied().enumerate().filter(|&(_, d)| d != 0)),
        }
    }

    /// Each index, counted from 1, as many times as its digit says.
    pub fn numbers(&self) -> impl Iterator<Item = usize> + Clone {
        self.nonzero().flat_map(|(index, times)| std::iter::repeat_n(index + 1, times.into()))
    }

    pub fn sum(&self) -> u64 {
        match self {
            Self::Bits(bits) => bits.count_ones(),
            Self::Bytes(bytes) => bytes.iter().map(|&digit| u64::from(digit)).sum(),
        }
    }

    /// The first digit that is `limit` or more, with its index. `limit` is at least 2.
    pub fn first_reaching(&self, limit: u8) -> Option<(usize, u8)> {
        match self {
            Self::Bits(_) => None,
            Self::Bytes(_) => self.nonzero().find(|&(_, digit)| digit >= limit),
        }
    }

    /// Which digits are not 0.
    pub fn to_bits(&self) -> Cow<'_, Bits> {
        match self {
            Self::Bits(bits) => Cow::Borrowed(bits),
            Self::Bytes(bytes) => Cow::Owned(bytes.iter().map(|&digit| digit != 0).collect()),
        }
    }

    /// Which digits are not 0, reusing the storage if it is packed.
    pub fn into_bits(self) -> Bits {
        match self {
            Self::Bits(bits) => bits,
            Self::Bytes(_) => self.to_bits().into_owned(),
        }
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        std::mem::take(self.widen())
    }

    fn widen(&mut self) -> &mut Vec<u8> {
        if let Self::Bits(_) = self {
            *self = Self::Bytes(self.iter().collect());
        }
        match self {
            Self::Bytes(bytes) => bytes,
            Self::Bits(_) => unreachable!("widened above"),
        }
    }
}

impl Clone for Digits {
    fn clone(&self) -> Self {
        match self {
            Self::Bits(bits) => Self::Bits(bits.clone()),
            Self::Bytes(bytes) => Self::Bytes(bytes.clone()),
        }
    }

    /// Searches copy words in their inner loops, so this must not allocate.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Bits(to), Self::Bits(from)) if to.len() == from.len() => {
                to.words_mut().copy_from_slice(from.words())
            }
            (Self::Bytes(to), Self::Bytes(from)) => to.clone_from(from),
            (to, from) => *to = from.clone(),
        }
    }
}

impl Default for Digits {
    fn default() -> Self {
        Self::zeros(0)
    }
}

impl From<Bits> for Digits {
    fn from(bits: Bits) -> Self {
        Self::Bits(bits)
    }
}

impl From<Vec<u8>> for Digits {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(iter: I) -> Self {
        let mut digits = Self::default();
        iter.into_iter().for_each(|digit| digits.push(digit));
        digits
    }
}

impl PartialEq for Digits {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bits(a), Self::Bits(b)) => a == b,
            _ => self.iter().eq(other.iter()),
        }
    }
}

impl Eq for Digits {}

impl Hash for Digits {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Bytes(bytes) if self.first_reaching(2).is_some() => bytes.hash(state),
            _ => self.to_bits().hash(state),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn widens_when_a_digit_needs_it() {
        let mut digits: Digits = [1, 0, 1].into_iter().collect();
        assert!(matches!(digits, Digits::Bits(_)));
        digits.add(2, 254, 255);
        digits.push(3);
        assert_eq!(digits.numbers().collect::<Vec<_>>(), [1, 4, 4, 4]);
    }

    #[test]
    fn storage_does_not_affect_identity() {
        let forms = [Digits::Bytes(vec![1, 0, 1]), [1, 0, 1].into_iter().collect()];
        assert_eq!(HashSet::from(forms).len(), 1);
    }

    #[test]
    fn inverting_keeps_spare_bits_clear() {
        for len in [0, 1, 63, 64, 65] {
            let mut bits = Bits::zeros(len);
            bits.invert();
            assert_eq!(bits.count_ones(), len as u64);
        }
    }
}
