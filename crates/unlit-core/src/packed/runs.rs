//! Runs of bits that start anywhere in a word.

use super::Bits;

impl Bits {
    /// Replaces `len` bits, at most 64, from `start` with the low bits of `word`.
    #[inline(always)]
    pub fn write_word(&mut self, start: usize, len: usize, word: u64) {
        debug_assert!(start + len <= self.len());
        let (first, shift) = (start / 64, start % 64);
        let (mask, words) = (low_bits(len), self.words_mut());
        words[first] = words[first] & !(mask << shift) | (word & mask) << shift;
        if shift + len > 64 {
            words[first + 1] = words[first + 1] & !(mask >> (64 - shift)) | (word & mask) >> (64 - shift);
        }
    }

    /// Replaces `len` bits from `start` with the first bits of `run`.
    #[inline(always)]
    pub fn write_run(&mut self, start: usize, len: usize, run: &[u64]) {
        let head = (start.wrapping_neg() % 64).min(len);
        self.write_word(start, head, run[0]);
        let whole = &mut self.words_mut()[start.div_ceil(64)..][..(len - head) / 64];
        for ((word, &low), &high) in whole.iter_mut().zip(run).zip(&run[1..]) {
            *word = funnel(low, high, head);
        }
        for at in (head + 64 * whole.len().min(run.len() - 1)..len).step_by(64) {
            self.write_word(start + at, (len - at).min(64), word_at(run, at));
        }
    }

    /// Adds the bits from `start` to all of `run`, whose last word may reach past the end.
    #[inline(always)]
    pub fn add_run_to(&self, start: usize, run: &mut [u64]) {
        let Some((last, whole)) = run.split_last_mut() else { return };
        let words = &self.words()[start / 64..];
        for ((word, &low), &high) in whole.iter_mut().zip(words).zip(&words[1..]) {
            *word ^= funnel(low, high, start % 64);
        }
        *last ^= word_at(self.words(), start + 64 * whole.len());
    }
}

/// The 64 bits from bit `start`, with zeros past the end.
#[inline(always)]
pub fn word_at(words: &[u64], start: usize) -> u64 {
    let word = |index: usize| words.get(index).copied().unwrap_or(0);
    funnel(word(start / 64), word(start / 64 + 1), start % 64)
}

/// A mask of `count` bits, at most 64.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    u64::MAX.unbounded_shr(64 - count as u32)
}

/// The word that starts `shift` bits into `low`. The double shift is right for 0 too, with no branch.
#[inline(always)]
fn funnel(low: u64, high: u64, shift: usize) -> u64 {
    low >> shift | high << 1 << (63 - shift)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_match_single_bits() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut bits: Bits = (0..rng.usize(1..400)).map(|_| rng.bool()).collect();
            let start = rng.usize(..bits.len());
            let run: Bits = (0..rng.usize(1..=bits.len() - start)).map(|_| rng.bool()).collect();
            let mut sum = run.words().to_vec();
            bits.add_run_to(start, &mut sum);
            let expected_sum: Bits = (0..run.len()).map(|i| run.get(i) ^ bits.get(start + i)).collect();
            assert_eq!(Bits::from_words(sum, run.len()), expected_sum);
            let mut expected = bits.clone();
            (0..run.len()).for_each(|i| expected.set(start + i, run.get(i)));
            bits.write_run(start, run.len(), run.words());
            assert_eq!(bits, expected);
        }
    }
}
