//! The Fibonacci polynomials over GF(2): `F(0) = 0`, `F(1) = 1` and `F(n + 1) = x F(n) + F(n - 1)`.
//!
//! `F(n)` has degree `n - 1`, so `F(1)` to `F(n)` are a basis of the polynomials of degree below `n`.

use fearless_simd::{Simd, dispatch, prelude::*};

use super::{Poly, Ring};
use unlit_core::packed::Bits;

/// What to put for `x`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum At {
    X,
    XPlusOne,
}

/// `F(n)` and `F(n + 1)`, reduced if there is a modulus.
///
/// It doubles `n` at each step, by `F(2n) = x F(n)^2` and `F(2n + 1) = F(n)^2 + F(n + 1)^2`.
pub(crate) fn pair(ring: Ring, n: usize, at: At, modulus: Option<&Poly>) -> [Poly; 2] {
    let times_x = |poly: Poly| poly.times_x(at == At::XPlusOne);
    let mut pair = [Poly::ZERO, Poly::power(0)];
    for bit in (0..usize::BITS - n.leading_zeros()).rev() {
        let [low, high] = pair.map(Poly::square);
        pair = if n >> bit & 1 == 0 {
            let sum = high + &low;
            [times_x(low), sum]
        } else {
            [low + &high, times_x(high)]
        };
        if let Some(modulus) = modulus {
            pair = pair.map(|poly| ring.rem(poly, modulus));
        }
    }
    pair
}

/// The sum of `F(i + 1)` over the set bits `i`.
pub(crate) fn sum(ring: Ring, mut words: Vec<u64>) -> Poly {
    dispatch!(ring.level, simd => {
        for half in halves(words.len()).rev() {
            fold_words(simd, &mut words, half);
        }
        for word in &mut words {
            *word = [32, 16, 8, 4, 2].into_iter().fold(*word, fold_bits);
        }
    });
    Poly::from_words(words)
}

/// The inverse of [`sum`], for a polynomial of degree below `len`.
pub(crate) fn terms(ring: Ring, poly: Poly, len: usize) -> Bits {
    let mut words = poly.into_words();
    dispatch!(ring.level, simd => {
        for word in &mut words {
            *word = [2, 4, 8, 16, 32].into_iter().fold(*word, fold_bits);
        }
        for half in halves(words.len()) {
            fold_words(simd, &mut words, half);
        }
    });
    Bits::from_words(words, len)
}

/// The powers of two below `len`.
fn halves(len: usize) -> impl DoubleEndedIterator<Item = usize> {
    (0..len.next_power_of_two().ilog2()).map(|log| 1 << log)
}

/// If `n` is a power of two, `F(n + j) = x^n F(j) + F(n - j)`. So adding the upper half of a block, mirrored,
/// to the lower half leaves two independent blocks of half the size. A fold is its own inverse.
#[inline(always)]
fn fold_words<S: Simd>(simd: S, words: &mut [u64], half: usize) {
    for block in words.chunks_mut(2 * half).filter(|block| block.len() > half) {
        let (low, high) = block.split_at_mut(half);
        // Word `at` of the mirror image comes from words `at - 1` and `at` of the upper half.
        let word = |at: usize| high.get(at).copied().unwrap_or(0);
        let mirror = |at: usize| (word(at) << 1 | word(at.wrapping_sub(1)) >> 63).reverse_bits();
        low[half - 1] ^= mirror(0);
        let (lanes, mut at) = (S::u64s::LEN, 1);
        while at + lanes <= high.len() {
            let load = |start: usize| S::u64s::from_slice(simd, &high[start..][..lanes]);
            let mirrored = (load(at) << 1u32 | load(at - 1) >> 63u32).reverse_bits().reverse();
            let target = &mut low[half - at - lanes..][..lanes];
            (S::u64s::from_slice(simd, target) ^ mirrored).store_slice(target);
            at += lanes;
        }
        for at in at..half.min(high.len() + 1) {
            low[half - 1 - at] ^= mirror(at);
        }
    }
}

/// [`fold_words`] for blocks within a word.
#[inline(always)]
fn fold_bits(word: u64, half: u32) -> u64 {
    let lower = |half: u32| u64::MAX / ((1 << half) + 1);
    let swap = |word: u64, by: u32| (word & lower(by)) << by | word >> by & lower(by);
    let mirrored =
        [1, 2, 4, 8, 16].into_iter().filter(|&by| by < half).fold(word >> half & lower(half), swap);
    word ^ mirrored >> 1 & lower(half)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubling_and_folding_match_the_recurrence() {
        for ring in unlit_core::testing::simd_levels().into_iter().map(Ring::new) {
            let (mut before, mut now) = (Poly::ZERO, Poly::power(0));
            for n in 1..1400 {
                assert_eq!(pair(ring, n - 1, At::X, None), [before.clone(), now.clone()]);
                let term = Bits::from_words(Poly::power(n - 1).into_words(), n);
                assert_eq!(sum(ring, term.words().to_vec()), now);
                assert_eq!(terms(ring, now.clone(), n), term);
                (now, before) = (ring.mul_add(&Poly::power(1), &now, before), now);
            }
        }
    }
}
