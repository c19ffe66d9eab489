//! Makes the words of a basis short, which brings out any lines that the code is made of.
//!
//! If the rows of a board are `a`, `b` and `c`, an echelon form may well hold `a + b`, `b + c` and `c`. Taking one word
//! from another whenever that leaves fewer digits turns those back into `a`, `b` and `c`.

use std::cmp::Reverse;

use fearless_simd::dispatch;
use num_integer::gcd;

use super::super::space::Space;
use super::super::tuning;
use unlit_core::Limit;
use unlit_core::control::Control;
use unlit_core::packed::{Bits, Digits};

/// A word, with the coordinates where it is not zero.
#[derive(Clone)]
pub(super) struct Supported {
    pub word: Digits,
    pub support: Bits,
    pub size: u64,
}

impl Supported {
    pub fn new(word: Digits, space: &Space) -> Self {
        let support = space.digits(word.clone()).into_bits();
        Self { size: support.count_ones(), support, word }
    }

    /// How many times it takes to bring this word back to zero.
    pub fn radix(&self, space: &Space) -> u8 {
        space.modulus / self.word.nonzero().map(|(_, digit)| digit).fold(space.modulus, gcd)
    }

    /// How many coordinates it shares with `other`.
    pub fn overlap(&self, other: &Bits, space: &Space) -> u64 {
        dispatch!(space.simd, _ => {
            let mut shared = 0;
            for (a, b) in self.support.words().iter().zip(other.words()) {
                shared += u64::from((a & b).count_ones());
            }
            shared
        })
    }

    /// The shortest sum of this word and a multiple of `other` that is not zero.
    fn combined(&self, other: &Self, space: &Space) -> Self {
        let mut sum = self.word.clone();
        let sums = (1..other.radix(space)).map(|_| {
            space.add(&mut sum, &other.word, 1);
            Self::new(sum.clone(), space)
        });
        sums.min_by_key(|sum| sum.size).expect("the other word is not zero")
    }

    /// Whether the two words look as if each were two lines, with one line in common.
    fn shares_half(&self, other: &Self, space: &Space) -> bool {
        let share = self.overlap(&other.support, space) as f64 / self.size.max(other.size) as f64;
        tuning::ABOUT_HALF.contains(&share)
    }
}

/// Words with the same span, none of which another can shorten, shortest first.
pub(super) fn shorten(
    space: &Space,
    mut words: Vec<Supported>,
    control: &Control,
) -> Result<Vec<Supported>, Limit> {
    let mut pace = control.pace();
    for _ in 0..tuning::MOST_SHORTENING_PASSES {
        words.sort_by_key(|word| word.size);
        let mut has_changed = false;
        for long in 0..words.len() {
            for short in (0..words.len()).filter(|&short| short != long) {
                pace.spend(space.step_work())?;
                // Only shared coordinates can cancel, and the others are all added.
                if 2 * words[long].overlap(&words[short].support, space) <= words[short].size {
                    continue;
                }
                pace.spend(space.step_work().times(space.modulus.into()))?;
                let sum = words[long].combined(&words[short], space);
                if sum.size < words[long].size {
                    words[long] = sum;
                    has_changed = true;
                }
            }
        }
        words.retain(|word| word.size > 0);
        if !has_changed {
            break;
        }
    }
    words.sort_by_key(|word| word.size);
    Ok(words)
}

/// Guesses at a single line, likeliest first, for a code whose shortest words are pairs of lines.
///
/// The pairs `a - b` and `a - c` meet in just `a`, if those lines are parallel. Lines that cross spoil that by a cell
/// or two, but each in its own way, so the true lines are the guesses that come up most often.
pub(super) fn single_lines(space: &Space, words: &[Supported]) -> Vec<Supported> {
    let mut pairs: Vec<_> =
        words.iter().take(1).filter(|word| 3 * word.size <= space.len as u64).cloned().collect();
    // Gather a few pairs that are linked by common lines, and then the further pairs that any two of those give.
    for _ in 1..tuning::LINKED_PAIRS {
        let is_new = |word: &&Supported| pairs.iter().all(|pair| pair.support != word.support);
        let is_linked = |word: &&Supported| pairs.iter().any(|pair| pair.shares_half(word, space));
        let next = words.iter().filter(is_new).find(is_linked).cloned();
        pairs.extend(next);
    }
    let thirds: Vec<_> = linked(space, &pairs).map(|(a, b)| a.combined(b, space)).collect();
    pairs.extend(thirds);

    let mut guesses: Vec<(Supported, usize)> = Vec::new();
    for (a, b) in linked(space, &pairs) {
        let mut common = space.zero();
        for (at, digit) in a.word.nonzero().filter(|&(at, _)| b.support.get(at)) {
            common.set(at, digit);
        }
        let common = Supported::new(common, space);
        match guesses.iter_mut().find(|(guess, _)| guess.support == common.support) {
            Some((_, votes)) => *votes += 1,
            None => guesses.push((common, 1)),
        }
    }
    guesses.sort_by_key(|&(_, votes)| Reverse(votes));
    guesses.into_iter().map(|(guess, _)| guess).take(tuning::LINE_GUESSES).collect()
}

/// Every two of `words` that share about half of their coordinates.
fn linked<'a>(
    space: &'a Space,
    words: &'a [Supported],
) -> impl Iterator<Item = (&'a Supported, &'a Supported)> {
    let all = words.iter().enumerate().flat_map(|(index, a)| words[..index].iter().map(move |b| (a, b)));
    all.filter(|(a, b)| a.shares_half(b, space))
}
