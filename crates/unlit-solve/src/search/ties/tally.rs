//! A set of equally cheap words: how many there are, and the first few.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use num_bigint::BigUint;

use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::packed::Digits;

/// The digits of a word that are not 0, by rising coordinate.
///
/// Words are listed by their first digit, then their second, and so on. Of two words, the one whose next digit
/// comes sooner is therefore the later, which is why a coordinate is reversed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Word(Vec<(Reverse<usize>, u8)>);

impl Word {
    /// A word from coordinates and their digits, in any order.
    pub fn new(digits: impl IntoIterator<Item = (usize, u8)>) -> Self {
        let nonzero = digits.into_iter().filter(|&(_, digit)| digit != 0);
        let mut digits: Vec<_> = nonzero.map(|(at, digit)| (Reverse(at), digit)).collect();
        digits.sort_by_key(|&(Reverse(at), _)| at);
        Self(digits)
    }

    pub fn nonzero(&self) -> impl Iterator<Item = (usize, u8)> {
        self.0.iter().map(|&(Reverse(at), digit)| (at, digit))
    }

    /// The digits at these coordinates.
    pub fn digits(&self, coordinates: std::ops::Range<usize>) -> Digits {
        let mut digits = Digits::zeros(coordinates.len());
        for (at, digit) in self.nonzero().filter(|(at, _)| coordinates.contains(at)) {
            digits.set(at - coordinates.start, digit);
        }
        digits
    }

    /// The sum of two words that share no coordinate.
    pub fn beside(&self, other: &Self) -> Self {
        Self::new(self.nonzero().chain(other.nonzero()))
    }

    /// The first coordinate at which a later word differs from this one.
    fn parting(&self, later: &Self) -> usize {
        let shared = self.0.iter().zip(&later.0).take_while(|(one, other)| one == other).count();
        later.0[shared].0.0
    }

    fn bytes(&self) -> Bytes {
        Bytes::of::<(usize, u8)>(self.0.len() + 4)
    }
}

/// The first so many of the words that it is offered.
#[derive(Debug)]
pub(crate) struct Shortlist {
    words: BTreeSet<Word>,
    length: usize,
}

impl Shortlist {
    pub fn new(length: usize) -> Self {
        Self { words: BTreeSet::new(), length }
    }

    /// Says whether the word is among the first so far.
    pub fn offer(&mut self, word: Word, control: &Control) -> Result<bool, Limit> {
        if self.words.len() == self.length {
            if self.words.last().is_none_or(|last| *last < word) {
                return Ok(false);
            }
            self.words.pop_last();
        }
        control.afford(word.bytes().times(2 * self.words.len()))?;
        self.words.insert(word);
        Ok(true)
    }

    pub fn into_words(self) -> Vec<Word> {
        self.words.into_iter().collect()
    }
}

/// Some words, all as cheap as each other.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub count: BigUint,
    /// The first few, in order.
    pub first: Vec<Word>,
    /// The coordinates at which any of them is not 0.
    pub support: Vec<usize>,
    /// What ended the count early. There are then at least so many, and others may come before the first few.
    pub limit: Option<Limit>,
}

impl Tally {
    pub fn only(word: Word) -> Self {
        let support = word.nonzero().map(|(at, _)| at).collect();
        Self { count: 1u8.into(), first: vec![word], support, limit: None }
    }

    /// Every digit at one coordinate, which must cost nothing.
    pub fn any_digit(at: usize, modulus: u8) -> Self {
        let first = (0..modulus).map(|digit| Word::new([(at, digit)])).collect();
        Self { count: modulus.into(), first, support: vec![at], limit: None }
    }

    /// The words of all these sets, of which no two share a word.
    pub fn union(sets: Vec<Self>, listed: usize) -> Self {
        let mut all = Self::default();
        for Self { count, first, support, limit } in sets {
            all.count += count;
            all.first.extend(first);
            all.support.extend(support);
            all.limit = all.limit.or(limit);
        }
        all.first.sort_unstable();
        all.first.truncate(listed);
        all
    }

    /// The ways to take a word from each of these parts, of which no two share a coordinate. Each must list at
    /// least one word, and as many as are to be `listed` if it has them.
    pub fn product(mut parts: Vec<Self>, listed: usize, control: &Control) -> Self {
        let mut all = Self {
            count: product_of(&parts),
            first: Vec::new(),
            support: parts.iter_mut().flat_map(|part| std::mem::take(&mut part.support)).collect(),
            limit: parts.iter().find_map(|part| part.limit),
        };
        // A change in the last few parts to change at all gives enough words, and they come before all others.
        parts.sort_by_cached_key(|part| part.first.get(1).map(|second| part.first[0].parting(second)));
        let changing = (usize::BITS - listed.leading_zeros()) as usize;
        let (fixed, changing) = parts.split_at(parts.len().saturating_sub(changing));
        all.first.push(Word::new(fixed.iter().flat_map(|part| part.first[0].nonzero())));
        for part in changing {
            all.first = first_sums(&all.first, &part.first, listed, control).unwrap_or_else(|limit| {
                all.limit = all.limit.or(Some(limit));
                all.first.iter().take(1).map(|word| word.beside(&part.first[0])).collect()
            });
        }
        all.first.truncate(listed);
        all
    }
}

/// By halves, since multiplying a million counts one by one takes quadratic time.
fn product_of(parts: &[Tally]) -> BigUint {
    match parts {
        [] => 1u8.into(),
        [part] => part.count.clone(),
        _ => product_of(&parts[..parts.len() / 2]) * product_of(&parts[parts.len() / 2..]),
    }
}

/// The first sums of a word from each list. A sum grows with either term, so each row of sums is in order.
fn first_sums(ones: &[Word], others: &[Word], listed: usize, control: &Control) -> Result<Vec<Word>, Limit> {
    let (mut sums, mut pace) = (Shortlist::new(listed), control.pace());
    for (row, one) in (1..).zip(ones) {
        for other in others.iter().take(listed / row) {
            pace.spend(Work::nanos(10.0).times(10 + one.0.len() + other.0.len()))?;
            if !sums.offer(one.beside(other), control)? {
                break;
            }
        }
    }
    Ok(sums.into_words())
}
