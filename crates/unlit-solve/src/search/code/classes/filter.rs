//! Finds the pairs of keys whose sum may be in a set.
//!
//! The low bits of a sum of keys are the sum of their low bits, so they index a bitmap of the set with no hashing.
//! The few pairs that pass are tried on a second bitmap, by a hash of the whole sum.

use super::super::tuning::{self, BUCKET_KEYS, LOG_BITS_PER_MEMBER, LOG_REGION_BITS};
use unlit_core::Limit;
use unlit_core::control::Pace;

/// A set of keys as two bitmaps. The first decides most, and keeps the sum of keys a sum of indices.
pub(super) struct Filter {
    by_low_bits: Vec<u64>,
    by_hash: Vec<u64>,
    pub log_bits: u32,
}

/// Keys sorted by the region of the bitmap that they fall in.
struct Buckets {
    starts: Vec<usize>,
    /// Each key's bit in the bitmap, and its index in the original list.
    bits: Vec<u32>,
    indices: Vec<u32>,
}

impl Filter {
    /// A filter for at most `2^log_members` keys.
    pub fn new(members: &[u64], log_members: u32) -> Self {
        let log_bits = (log_members + LOG_BITS_PER_MEMBER).min(u32::BITS);
        let bitmap = |index: fn(u64) -> u64| {
            let mut bitmap = vec![0; 1 << (log_bits - 6)];
            for bit in members.iter().map(|&key| index(key) % (1 << log_bits)) {
                bitmap[(bit / 64) as usize] |= 1 << (bit % 64);
            }
            bitmap
        };
        Self { by_low_bits: bitmap(|key| key), by_hash: bitmap(hash), log_bits }
    }

    /// The indices of every first and second key whose sum is a member, and of a few more.
    ///
    /// Keys from two buckets all sum into one region, so the work is done a region at a time.
    #[inline(always)]
    pub fn sift(
        &self,
        firsts: &[u64],
        seconds: &[u64],
        pace: &mut Pace,
    ) -> Result<Vec<(usize, usize)>, Limit> {
        let log_regions =
            (seconds.len() / BUCKET_KEYS).max(1).ilog2().min(self.log_bits.saturating_sub(LOG_REGION_BITS));
        let (a, b) = (self.buckets(firsts, log_regions), self.buckets(seconds, log_regions));
        let (mut maybe, mut passed) = (Vec::new(), Vec::new());
        let bitmap = &self.by_low_bits[..];
        assert!(!bitmap.is_empty(), "lets the compiler drop the bounds checks");
        for region in 0..1 << log_regions {
            for bucket in 0..1 << log_regions {
                let partners = b.starts[bucket ^ region]..b.starts[(bucket ^ region) + 1];
                for i in a.starts[bucket]..a.starts[bucket + 1] {
                    // Partners are tested four to a branch, and the rare four with a hit are looked at again below.
                    let bit = a.bits[i];
                    let (fours, rest) = b.bits[partners.clone()].as_chunks::<4>();
                    let test = |other: u32| has(bitmap, (bit ^ other).into());
                    for (j, four) in fours.iter().enumerate() {
                        if (test(four[0]) | test(four[1]) | test(four[2]) | test(four[3])) & 1 == 1 {
                            maybe.push((i, partners.start + 4 * j, 4));
                        }
                    }
                    maybe.push((i, partners.end - rest.len(), rest.len()));
                    pace.spend(tuning::FILTER_TEST.times(partners.len()))?;
                }
                for (i, first, len) in maybe.drain(..) {
                    for j in
                        (first..first + len).filter(|&j| has(bitmap, (a.bits[i] ^ b.bits[j]).into()) & 1 == 1)
                    {
                        let (i, j) = (a.indices[i] as usize, b.indices[j] as usize);
                        if has(&self.by_hash, hash(firsts[i] ^ seconds[j])) & 1 == 1 {
                            passed.push((i, j));
                        }
                    }
                }
            }
        }
        Ok(passed)
    }

    fn buckets(&self, keys: &[u64], log_regions: u32) -> Buckets {
        let bit = |key: u64| key % (1 << self.log_bits);
        let bucket = |key: u64| (bit(key) >> (self.log_bits - log_regions)) as usize;
        let mut starts = vec![0; (1 << log_regions) + 1];
        for &key in keys {
            starts[bucket(key)] += 1;
        }
        // Each bucket's end, which moves down to its start as the bucket fills.
        for bucket in 1..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        let (mut bits, mut indices) = (vec![0; keys.len()], vec![0; keys.len()]);
        for (&key, index) in keys.iter().zip(0..) {
            let next = &mut starts[bucket(key)];
            *next -= 1;
            bits[*next] = bit(key) as u32;
            indices[*next] = index;
        }
        Buckets { starts, bits, indices }
    }
}

/// The bit, in the lowest place of the result.
#[inline(always)]
fn has(bitmap: &[u64], bit: u64) -> u64 {
    bitmap[(bit / 64) as usize & (bitmap.len() - 1)] >> (bit % 64)
}

#[inline(always)]
fn hash(key: u64) -> u64 {
    key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32
}
