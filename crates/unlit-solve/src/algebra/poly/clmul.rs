//! Carry-less multiplication: words as polynomials over GF(2).

use fearless_simd::Level;

/// The processor's carry-less multiply where it has one, and a table of small multiples elsewhere.
#[derive(Clone, Copy)]
pub(super) struct Multiplier {
    /// Private, so that only detection can set it.
    #[cfg(target_arch = "x86_64")]
    has_pclmul: bool,
}

impl Multiplier {
    /// Levels below AVX2 get the table, so that holding the level down also tests it.
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn new(level: Level) -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_pclmul: level.as_avx2().is_some() && is_x86_feature_detected!("pclmulqdq"),
        }
    }

    /// Adds `words` times `factor` to `sum`, which is at least a word longer.
    #[inline]
    pub fn add_product(self, sum: &mut [u64], words: &[u64], factor: u64) {
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code)]
        if self.has_pclmul {
            // SAFETY: the function needs `pclmulqdq`, which `new` detected, and SSE2, which x86-64 always has.
            return unsafe { add_product_by_pclmul(sum, words, factor) };
        }
        add_product_by_table(sum, words, factor);
    }
}

fn add_product_by_table(sum: &mut [u64], words: &[u64], factor: u64) {
    let mut multiples = [0u128; 16];
    for nibble in 1..16 {
        multiples[nibble] = (multiples[nibble / 2] << 1) ^ (u128::from(factor) * (nibble as u128 % 2));
    }
    let mut carry = 0;
    for (sum, word) in sum.iter_mut().zip(words) {
        let product =
            (0..16).fold(0, |product, i| product ^ multiples[(word >> (4 * i)) as usize % 16] << (4 * i));
        *sum ^= product as u64 ^ carry;
        carry = (product >> 64) as u64;
    }
    sum[words.len()] ^= carry;
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "pclmulqdq")]
fn add_product_by_pclmul(sum: &mut [u64], words: &[u64], factor: u64) {
    use std::arch::x86_64::*;

    let factor = _mm_cvtsi64_si128(factor as i64);
    let mut carry = _mm_setzero_si128();
    for (sum, &word) in sum.iter_mut().zip(words) {
        let product = _mm_clmulepi64_si128::<0>(_mm_cvtsi64_si128(word as i64), factor);
        *sum ^= _mm_cvtsi128_si64(_mm_xor_si128(product, carry)) as u64;
        carry = _mm_srli_si128::<8>(product);
    }
    sum[words.len()] ^= _mm_cvtsi128_si64(carry) as u64;
}
