//! Random choices that are the same for a seed on every platform and in every release.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use unlit_core::Limit;
use unlit_core::control::{Control, Work};
use unlit_core::packed::{Bits, Digits};

/// Picking at random from a list that is too long for the caches.
const PICK_WORK: Work = Work::nanos(100.0);

/// Everything is built here from ChaCha8's 32-bit words, so no other library's sampling can change it.
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    #[inline]
    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number below `bound`, which is not 0, by Lemire's unbiased method.
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.bits(64)) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    pub fn digit(&mut self, states: u8) -> u8 {
        self.below(states.into()) as u8
    }

    pub fn digits(&mut self, len: usize, states: u8) -> Digits {
        if states > 2 {
            return (0..len).map(|_| self.digit(states)).collect();
        }
        let words = (0..len).step_by(64).map(|done| self.bits(len - done));
        Bits::from_words(words.collect(), len).into()
    }

    /// At least `wanted` random low bits, or 64, from as few words as that takes.
    #[inline]
    pub fn bits(&mut self, wanted: usize) -> u64 {
        let low = u64::from(self.word());
        if wanted > 32 { low | u64::from(self.word()) << 32 } else { low }
    }

    /// How often to make each move, fewer than `states` times, for a total cost as near to `budget` as
    /// picking them one by one gets without passing it.
    pub fn spend(
        &mut self,
        costs: &[u32],
        states: u8,
        mut budget: u64,
        control: &Control,
    ) -> Result<Vec<u8>, Limit> {
        let mut counts: Vec<_> =
            costs.iter().map(|&cost| if cost == 0 { self.digit(states) } else { 0 }).collect();
        let mut open: Vec<_> = (0..costs.len()).filter(|&step| costs[step] > 0).collect();
        let mut pace = control.pace();
        while budget > 0 && !open.is_empty() {
            pace.spend(PICK_WORK)?;
            let at = self.index(open.len());
            let (count, cost) = (&mut counts[open[at]], u64::from(costs[open[at]]));
            if cost <= budget && *count < states - 1 {
                (*count, budget) = (*count + 1, budget - cost);
            } else {
                open.swap_remove(at);
            }
        }
        Ok(counts)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T], control: &Control) -> Result<(), Limit> {
        let mut pace = control.pace();
        for last in 1..items.len() {
            pace.spend(PICK_WORK)?;
            items.swap(last, self.index(last + 1));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_published_chacha8_stream() {
        let mut dice = Dice::new(0);
        assert_eq!(dice.bits(64).to_le_bytes(), [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }
}
