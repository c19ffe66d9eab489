//! A vector of bits.

/// Bit `i` is bit `i % 64` of word `i / 64`. The last word's spare bits are always zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    pub fn zeros(len: usize) -> Self {
        Self { words: vec![0; len.div_ceil(64)], len }
    }

    /// The first `len` bits of `words`.
    pub fn from_words(mut words: Vec<u64>, len: usize) -> Self {
        words.resize(len.div_ceil(64), 0);
        let mut bits = Self { words, len };
        bits.clear_spare();
        bits
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn into_words(self) -> Vec<u64> {
        self.words
    }

    /// The caller keeps the spare bits zero.
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        debug_assert!(index < self.len);
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, index: usize, bit: bool) {
        debug_assert!(index < self.len);
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(bit) << (index % 64);
    }

    #[inline]
    pub fn push(&mut self, bit: bool) {
        if self.len.is_multiple_of(64) {
            self.words.push(0);
        }
        self.words[self.len / 64] |= u64::from(bit) << (self.len % 64);
        self.len += 1;
    }

    /// Appends the low `count` bits of `word`, whose other bits are zero.
    #[inline]
    pub fn push_word(&mut self, word: u64, count: usize) {
        let shift = self.len % 64;
        if shift > 0 {
            self.words[self.len / 64] |= word << shift;
        }
        self.len += count;
        if self.len > 64 * self.words.len() {
            self.words.push(word >> ((64 - shift) % 64));
        }
    }

    /// Appends 64 bits for each word.
    #[inline(always)]
    pub fn push_words(&mut self, words: impl ExactSizeIterator<Item = u64>) {
        let (first, shift) = (self.len / 64, self.len % 64);
        let mut carry = self.words.pop_if(|_| shift > 0).unwrap_or(0);
        self.len += 64 * words.len();
        // A plain loop takes on its caller's SIMD level, which `extend` may not.
        self.words.resize(first + words.len(), 0);
        for (slot, word) in self.words[first..].iter_mut().zip(words) {
            *slot = word << shift | std::mem::replace(&mut carry, word >> 1 >> (63 - shift));
        }
        if shift > 0 {
            self.words.push(carry);
        }
    }

    /// Makes room for `more` bits by doubling, but never for more than `most` in all.
    pub fn reserve_up_to(&mut self, more: usize, most: usize) {
        let needed = self.len.saturating_add(more).min(most).div_ceil(64);
        if needed > self.words.capacity() {
            self.words.reserve_exact((2 * needed).min(most.div_ceil(64)) - self.words.len());
        }
    }

    pub fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.clear_spare();
    }

    pub fn count_ones(&self) -> u64 {
        fearless_simd::dispatch!(fearless_simd::Level::new(), _ => count_ones(&self.words))
    }

    /// The indices of the set bits, ascending.
    pub fn ones(&self) -> impl Iterator<Item = usize> + Clone {
        self.words.iter().enumerate().flat_map(|(i, &word)| ones(word).map(move |bit| 64 * i + bit))
    }

    fn clear_spare(&mut self) {
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> (self.len.wrapping_neg() % 64);
        }
    }
}

impl std::ops::BitXorAssign<&Bits> for Bits {
    #[inline]
    fn bitxor_assign(&mut self, other: &Bits) {
        debug_assert_eq!(self.len, other.len);
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word ^= other);
    }
}

impl FromIterator<bool> for Bits {
    fn from_iter<I: IntoIterator<Item = bool>>(iter: I) -> Self {
        let mut bits = Self::default();
        iter.into_iter().for_each(|bit| bits.push(bit));
        bits
    }
}

#[inline(always)]
fn count_ones(words: &[u64]) -> u64 {
    let mut count = 0;
    for word in words {
        count += u64::from(word.count_ones());
    }
    count
}

/// The positions of a word's set bits, ascending.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
