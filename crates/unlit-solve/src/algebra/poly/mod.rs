//! Polynomials over GF(2), a word at a time.

mod clmul;
pub(crate) mod fibonacci;

use std::ops::Add;

use fearless_simd::Level;

use self::clmul::Multiplier;
use unlit_core::packed::word_at;

/// Bit `i` is the coefficient of `x^i`. The last word is never zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Poly(Vec<u64>);

impl Poly {
    pub const ZERO: Self = Self(Vec::new());

    pub fn from_words(mut words: Vec<u64>) -> Self {
        while words.pop_if(|word| *word == 0).is_some() {}
        Self(words)
    }

    pub fn into_words(self) -> Vec<u64> {
        self.0
    }

    /// `x^exponent`.
    pub fn power(exponent: usize) -> Self {
        let mut words = vec![0; exponent / 64 + 1];
        words[exponent / 64] = 1 << (exponent % 64);
        Self(words)
    }

    /// Zero has none.
    pub fn degree(&self) -> Option<usize> {
        self.0.last().map(|last| 64 * (self.0.len() - 1) + last.ilog2() as usize)
    }

    /// Cross terms cancel, so squaring only spreads the bits out.
    pub fn square(self) -> Self {
        let spread = |half: u64| {
            let widen = |word: u64, by: u32| (word | word << by) & (u64::MAX / ((1 << by) + 1));
            [16, 8, 4, 2, 1].into_iter().fold(half, widen)
        };
        let (len, mut words) = (self.0.len(), self.0);
        // The spare word is for the product with `x` that usually follows.
        words.reserve_exact(len + 1);
        words.resize(2 * len, 0);
        for at in (0..len).rev() {
            [words[2 * at], words[2 * at + 1]] = [spread(words[at] & 0xffff_ffff), spread(words[at] >> 32)];
        }
        Self::from_words(words)
    }

    /// The product with `x`, or with `x + 1`.
    fn times_x(mut self, plus_one: bool) -> Self {
        self.0.push(0);
        let mut carry = 0;
        for word in &mut self.0 {
            (*word, carry) = ((*word << 1 | carry) ^ (*word * u64::from(plus_one)), *word >> 63);
        }
        Self::from_words(self.0)
    }

    /// The 128 coefficients from `x^degree` down, for a polynomial of at most that degree.
    fn leading(&self, degree: usize) -> u128 {
        let start = degree.saturating_sub(127);
        let bits = u128::from(word_at(&self.0, start + 64)) << 64 | u128::from(word_at(&self.0, start));
        bits << (127 - (degree - start))
    }
}

impl Add<&Poly> for Poly {
    type Output = Poly;

    fn add(mut self, other: &Poly) -> Poly {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word ^= other);
        Self::from_words(self.0)
    }
}

/// The operations that multiply. Each takes time in proportion to the product of its operands' lengths.
#[derive(Clone, Copy)]
pub(crate) struct Ring {
    level: Level,
    multiplier: Multiplier,
}

impl Ring {
    pub fn new(level: Level) -> Self {
        Self { level, multiplier: Multiplier::new(level) }
    }

    pub fn mul(self, a: &Poly, b: &Poly) -> Poly {
        self.mul_add(a, b, Poly::ZERO)
    }

    /// `a * b + addend`.
    pub fn mul_add(self, a: &Poly, b: &Poly, addend: Poly) -> Poly {
        let (short, long) = if a.0.len() < b.0.len() { (a, b) } else { (b, a) };
        let (len, mut sum) = (addend.0.len().max(a.0.len() + b.0.len()), addend.0);
        sum.reserve_exact(len - sum.len());
        sum.resize(len, 0);
        for (at, &word) in short.0.iter().enumerate() {
            self.multiplier.add_product(&mut sum[at..], &long.0, word);
        }
        Poly::from_words(sum)
    }

    pub fn rem(self, dividend: Poly, divisor: &Poly) -> Poly {
        self.divide(dividend, divisor, |_, _| {})
    }

    /// The remainder of a dividend that may be far longer than the divisor, by Horner's rule over blocks. Each word
    /// of a division waits for the one before, so products are several times faster.
    pub fn rem_of_long(self, dividend: &Poly, divisor: &Poly) -> Poly {
        let block = (dividend.0.len() * divisor.0.len()).isqrt().max(1);
        let shift = self.rem(Poly::power(64 * block), divisor);
        let blocks = dividend.0.chunks(block).map(|words| Poly::from_words(words.to_vec()));
        self.rem(blocks.rfold(Poly::ZERO, |sum, block| self.mul_add(&sum, &shift, block)), divisor)
    }

    pub fn div_rem(self, dividend: Poly, divisor: &Poly) -> (Poly, Poly) {
        let mut quotient = vec![0; (dividend.0.len() + 1).saturating_sub(divisor.0.len())];
        let rest = self.divide(dividend, divisor, |at, word| quotient[at] = word);
        (Poly::from_words(quotient), rest)
    }

    /// Long division, which tells `found` each word of the quotient with its index, and returns the remainder.
    /// A word is the remainder's top word times the divisor's reciprocal, which is exact because nothing carries.
    fn divide(self, dividend: Poly, divisor: &Poly, mut found: impl FnMut(usize, u64)) -> Poly {
        let degree = divisor.degree().expect("the divisor is not zero");
        let Some(excess) = dividend.degree().and_then(|top| top.checked_sub(degree)) else { return dividend };
        let reciprocal = reciprocal((divisor.leading(degree) >> 64) as u64);
        let mut rest = dividend.0;
        rest.reserve_exact(1);
        rest.push(0);
        for at in (0..=excess / 64).rev() {
            let mut product = [0; 2];
            self.multiplier.add_product(&mut product, &[word_at(&rest[at..], degree)], reciprocal);
            let word = word_at(&product, 63);
            self.multiplier.add_product(&mut rest[at..], &divisor.0, word);
            found(at, word);
        }
        Poly::from_words(rest)
    }

    pub fn gcd(self, a: Poly, b: Poly) -> Poly {
        self.euclid([a, b], [Poly::ZERO; 2]).0
    }

    /// The gcd, and a factor that takes `a` to it modulo `b`.
    pub fn bezout(self, a: Poly, b: Poly) -> (Poly, Poly) {
        self.euclid([a, b], [Poly::power(0), Poly::ZERO])
    }

    /// Lehmer's form of Euclid's algorithm. Whatever is done to `pair` is also done to `factors`.
    fn euclid(self, mut pair: [Poly; 2], mut factors: [Poly; 2]) -> (Poly, Poly) {
        loop {
            if pair[0].degree() < pair[1].degree() {
                pair.reverse();
                factors.reverse();
            }
            match pair.each_ref().map(Poly::degree) {
                [Some(high), Some(low)] if high - low < 64 => {
                    let steps = leading_steps(pair.each_ref().map(|poly| poly.leading(high)));
                    pair = steps.map(|weights| self.combine(&pair, weights));
                    factors = steps.map(|weights| self.combine(&factors, weights));
                }
                [_, Some(_)] => {
                    let (quotient, rest) = self.div_rem(std::mem::take(&mut pair[0]), &pair[1]);
                    pair[0] = rest;
                    let [first, second] = factors;
                    factors = [self.mul_add(&quotient, &second, first), second];
                }
                [_, None] => return (std::mem::take(&mut pair[0]), std::mem::take(&mut factors[0])),
            }
        }
    }

    fn combine(self, [a, b]: &[Poly; 2], weights: [u64; 2]) -> Poly {
        let mut sum = vec![0; a.0.len().max(b.0.len()) + 1];
        self.multiplier.add_product(&mut sum, &a.0, weights[0]);
        self.multiplier.add_product(&mut sum, &b.0, weights[1]);
        Poly::from_words(sum)
    }
}

/// `x^126 / divisor`, for a divisor of degree 63.
fn reciprocal(divisor: u64) -> u64 {
    let (mut quotient, mut rest) = (0, 1u64 << 63);
    for _ in 0..64 {
        let bit = rest >> 63;
        (quotient, rest) = (quotient << 1 | bit, (rest ^ (divisor * bit)) << 1);
    }
    quotient
}

/// The steps of Euclid's algorithm that the leading coefficients decide, as a matrix of words.
fn leading_steps([mut a, mut b]: [u128; 2]) -> [[u64; 2]; 2] {
    let (mut for_a, mut for_b) = ([1, 0], [0, 1]);
    while b >> 64 != 0 {
        let shift = ((b >> 64) as u64).leading_zeros() - ((a >> 64) as u64).leading_zeros();
        let (c, for_c) =
            (a ^ b << (shift % 64), [for_a[0] ^ for_b[0] << shift, for_a[1] ^ for_b[1] << shift]);
        // Which is larger is a coin toss, so a branch would be mispredicted half the time.
        let swap = c >> 64 < b >> 64;
        let order = |c: u64, b: u64| std::hint::select_unpredictable(swap, [b, c], [c, b]);
        let [first, second] = [order(for_c[0], for_b[0]), order(for_c[1], for_b[1])];
        (for_a, for_b) = ([first[0], second[0]], [first[1], second[1]]);
        (a, b) = (std::hint::select_unpredictable(swap, b, c), std::hint::select_unpredictable(swap, c, b));
    }
    [for_a, for_b]
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use unlit_core::packed::Bits;
    use unlit_core::testing::simd_levels;

    fn random(rng: &mut Rng) -> Poly {
        let degree = rng.choice([0, 1, 5, 62, 63, 64, 65, 127, 128, 129, 300]).unwrap();
        let sparseness = rng.choice([2, 2, 100]).unwrap();
        let bits: Bits = (0..=degree).map(|i| i == degree || rng.u8(..sparseness) == 0).collect();
        Poly::from_words(bits.words().to_vec())
    }

    fn plain_product(a: &Poly, b: &Poly) -> Poly {
        let [a, b] = [a, b].map(|poly| Bits::from_words(poly.0.clone(), 64 * poly.0.len()));
        let mut product = Bits::zeros(a.len() + b.len());
        a.ones().for_each(|i| b.ones().for_each(|j| product.set(i + j, !product.get(i + j))));
        Poly::from_words(product.words().to_vec())
    }

    #[test]
    fn arithmetic_matches_its_definitions() {
        let mut rng = Rng::with_seed(2);
        for ring in simd_levels().into_iter().map(Ring::new) {
            for _ in 0..300 {
                let [a, b, common] = [(); 3].map(|()| random(&mut rng));
                assert_eq!(ring.mul(&a, &b), plain_product(&a, &b));
                assert_eq!(a.clone().square(), plain_product(&a, &a));

                let (quotient, rest) = ring.div_rem(a.clone(), &b);
                assert!(rest.degree() < b.degree());
                assert_eq!(ring.rem_of_long(&a, &b), rest);
                assert_eq!(ring.mul_add(&quotient, &b, rest), a);

                // A common divisor that is also a combination of the two is the greatest.
                let [a, b] = [a, b].map(|poly| ring.mul(&poly, &common));
                let (gcd, factor) = ring.bezout(a.clone(), b.clone());
                assert_eq!(ring.rem(ring.mul(&factor, &a) + &gcd, &b), Poly::ZERO);
                assert_eq!([a, b].map(|poly| ring.rem(poly, &gcd)), [Poly::ZERO; 2]);
            }
        }
    }
}
