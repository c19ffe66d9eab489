//! Words: a count for each coordinate, added modulo the number of states and weighed by cost.

use fearless_simd::{Level, dispatch, prelude::*, u8x32};

use super::tuning;
use unlit_core::control::{Bytes, Work};
use unlit_core::packed::{Bits, Digits};

const LANES: usize = 32;

/// The arithmetic of words of one length. A word is packed bits modulo 2, and otherwise bytes padded with
/// zeros to whole vectors.
#[derive(Clone)]
pub(super) struct Space {
    pub modulus: u8,
    pub len: usize,
    pub simd: Level,
    /// Absent when every coordinate costs 1.
    costs: Option<Costs>,
    /// The first so many coordinates also count backwards.
    two_way: usize,
}

#[derive(Clone)]
struct Costs {
    each: Vec<u32>,
    /// For each binary digit of the costs, the coordinates that have it.
    planes: Vec<Bits>,
}

impl Space {
    pub fn new(modulus: u8, len: usize, costs: Option<Vec<u32>>, simd: Level) -> Self {
        let costs = costs.filter(|each| each.iter().any(|&cost| cost != 1)).map(|each| {
            let digits = each.iter().max().and_then(|most| most.checked_ilog2()).map_or(0, |log| log + 1);
            let plane = |digit| each.iter().map(|cost| cost >> digit & 1 == 1).collect();
            Costs { planes: (0..digits).map(plane).collect(), each }
        });
        Self { modulus, len, simd, costs, two_way: 0 }
    }

    /// Lets the first `count` coordinates count backwards too. With two states that changes nothing.
    pub fn with_two_way(self, count: usize) -> Self {
        Self { two_way: if self.modulus == 2 { 0 } else { count }, ..self }
    }

    /// The space of these coordinates alone, which must ascend.
    pub fn restrict(&self, coordinates: &[usize]) -> Self {
        let costs = self.costs.as_ref().map(|costs| coordinates.iter().map(|&at| costs.each[at]).collect());
        let two_way = coordinates.partition_point(|&at| self.is_two_way(at));
        Self::new(self.modulus, coordinates.len(), costs, self.simd).with_two_way(two_way)
    }

    pub fn zero(&self) -> Digits {
        self.word(Digits::zeros(self.len))
    }

    /// Stores digits as a word of this space.
    pub fn word(&self, digits: Digits) -> Digits {
        if self.modulus == 2 {
            return digits.into_bits().into();
        }
        let mut bytes = digits.into_bytes();
        bytes.resize(self.len.next_multiple_of(LANES), 0);
        bytes.into()
    }

    /// A word's digits, without padding.
    pub fn digits(&self, mut word: Digits) -> Digits {
        if let Digits::Bytes(bytes) = &mut word {
            bytes.truncate(self.len);
        }
        word
    }

    /// The word of this space that `word`, from a larger one, has at `coordinates`.
    pub fn gather(&self, word: &Digits, coordinates: &[usize]) -> Digits {
        self.word(coordinates.iter().map(|&at| word.get(at)).collect())
    }

    /// What a digit of 1 costs here.
    pub fn cost(&self, coordinate: usize) -> u64 {
        self.costs.as_ref().map_or(1, |costs| costs.each[coordinate].into())
    }

    pub fn is_two_way(&self, coordinate: usize) -> bool {
        coordinate < self.two_way
    }

    /// What this digit costs here.
    pub fn price(&self, coordinate: usize, digit: u8) -> u64 {
        let count = if self.is_two_way(coordinate) { digit.min(self.modulus - digit) } else { digit };
        self.cost(coordinate) * u64::from(count)
    }

    /// The cost of a word of ones.
    pub fn total_cost(&self) -> u64 {
        self.costs.as_ref().map_or(self.len as u64, |costs| costs.each.iter().map(|&c| u64::from(c)).sum())
    }

    pub fn has_free_coordinates(&self) -> bool {
        self.costs.as_ref().is_some_and(|costs| costs.each.contains(&0))
    }

    /// The cost from which a coordinate is dear beside the cheapest that costs anything, unless all cost 1.
    pub fn dear_from(&self) -> Option<u64> {
        let cheapest = self.costs.as_ref()?.each.iter().filter(|&&cost| cost > 0).min()?;
        Some(u64::from(*cheapest) * tuning::DEAR_RATIO)
    }

    /// `coordinates`, with those that cost nothing moved to the end.
    pub fn free_last(&self, coordinates: impl Iterator<Item = usize> + Clone) -> impl Iterator<Item = usize> {
        coordinates
            .clone()
            .filter(|&at| self.cost(at) > 0)
            .chain(coordinates.filter(|&at| self.cost(at) == 0))
    }

    /// Every coordinate at least once, in an order that starts at random: the `preferred` ones, the others,
    /// and those that cost nothing. It is lazy, since an echelon form seldom needs more than its start.
    pub fn shuffled(
        &self,
        seed: u64,
        preferred: impl Fn(usize) -> bool + Clone,
    ) -> impl Iterator<Item = usize> {
        let (len, mut rng) = (self.len, fastrand::Rng::with_seed(seed));
        let draws = std::iter::repeat_with(move || rng.u32(..len as u32) as usize);
        let all = draws.take(3 * len.min(1 << 12)).chain(0..len);
        let first = preferred.clone();
        self.free_last(all.clone().filter(move |&at| first(at)).chain(all.filter(move |&at| !preferred(at))))
    }

    /// The memory of one word, with the header of its vector.
    pub fn word_bytes(&self) -> Bytes {
        Bytes::of::<Digits>(1) + Bytes::of::<u8>(if self.modulus == 2 { self.len / 8 } else { self.len })
    }

    /// The work of adding two words and weighing the sum.
    pub fn step_work(&self) -> Work {
        let passes = self.costs.as_ref().map_or(1, |costs| 1 + costs.planes.len().min(8));
        tuning::WORD_CALL + tuning::WORD_BYTE * self.word_bytes().times(passes).0 as f64
    }

    /// Adds `times * row` to `word`.
    #[inline]
    pub fn add(&self, word: &mut Digits, row: &Digits, times: u8) {
        match (word, row) {
            _ if times == 0 => {}
            (Digits::Bits(word), Digits::Bits(row)) => dispatch!(self.simd, _ => *word ^= row),
            (Digits::Bytes(word), Digits::Bytes(row)) => {
                dispatch!(self.simd, simd => add_bytes(simd, word, row, times, self.modulus));
            }
            _ => unreachable!("words of a space are stored alike"),
        }
    }

    pub fn subtract(&self, word: &mut Digits, row: &Digits, times: u8) {
        self.add(word, row, (self.modulus - times) % self.modulus);
    }

    pub fn scaled(&self, row: &Digits, times: u8) -> Digits {
        let mut product = self.zero();
        self.add(&mut product, row, times);
        product
    }

    /// What the word costs.
    #[inline]
    pub fn weigh(&self, word: &Digits) -> u64 {
        match word {
            Digits::Bits(bits) => self.distance(bits.words(), None),
            Digits::Bytes(bytes) if self.two_way > 0 => {
                bytes[..self.len].iter().enumerate().map(|(at, &digit)| self.price(at, digit)).sum()
            }
            Digits::Bytes(bytes) => {
                dispatch!(self.simd, simd => weigh_bytes(simd, bytes, self.costs.as_ref()))
            }
        }
    }

    /// What the sum of two words would cost. `scratch` is any word of the space.
    #[inline]
    pub fn weigh_sum(&self, word: &Digits, row: &Digits, scratch: &mut Digits) -> u64 {
        if let (Digits::Bits(word), Digits::Bits(row)) = (word, row) {
            return self.distance(word.words(), Some(row.words()));
        }
        scratch.clone_from(word);
        self.add(scratch, row, 1);
        self.weigh(scratch)
    }

    /// The cost of the bits in which `word` differs from `other`, or from zero.
    #[inline]
    fn distance(&self, word: &[u64], other: Option<&[u64]>) -> u64 {
        let costs = self.costs.as_ref();
        dispatch!(self.simd, _ => match other {
            Some(other) => weigh_bits(word.iter().zip(other).map(|(a, b)| a ^ b), costs),
            None => weigh_bits(word.iter().copied(), costs),
        })
    }
}

#[inline(always)]
fn weigh_bits(limbs: impl Iterator<Item = u64> + Clone, costs: Option<&Costs>) -> u64 {
    let mut sum = 0;
    let Some(costs) = costs else {
        for limb in limbs {
            sum += u64::from(limb.count_ones());
        }
        return sum;
    };
    for (digit, plane) in costs.planes.iter().enumerate() {
        for (limb, mask) in limbs.clone().zip(plane.words()) {
            sum += u64::from((limb & mask).count_ones()) << digit;
        }
    }
    sum
}

#[inline(always)]
fn weigh_bytes<S: Simd>(simd: S, word: &[u8], costs: Option<&Costs>) -> u64 {
    let mut sum = 0;
    if let Some(costs) = costs {
        for (&digit, &cost) in word.iter().zip(&costs.each) {
            sum += u64::from(u32::from(digit) * cost);
        }
        return sum;
    }
    // Eight vectors of digits below 255 sum to less than 2^16.
    for run in word.as_chunks::<LANES>().0.chunks(8) {
        let mut pairs = fearless_simd::u16x16::splat(simd, 0);
        for digits in run {
            pairs += simd.pairwise_widening_add_u8x32(u8x32::load_array_ref(simd, digits));
        }
        sum += u64::from(pairs.reduce_sum());
    }
    sum
}

/// Multiplies by doubling, so that no lane ever needs more than a byte.
#[inline(always)]
fn add_bytes<S: Simd>(simd: S, word: &mut [u8], row: &[u8], times: u8, modulus: u8) {
    let modulus = u8x32::splat(simd, modulus);
    for (word, row) in word.as_chunks_mut::<LANES>().0.iter_mut().zip(row.as_chunks::<LANES>().0) {
        let (mut sum, mut term) = (u8x32::load_array_ref(simd, word), u8x32::load_array_ref(simd, row));
        let mut times = times;
        while times > 1 {
            if times & 1 == 1 {
                sum = add_lanes(sum, term, modulus);
            }
            (term, times) = (add_lanes(term, term, modulus), times >> 1);
        }
        add_lanes(sum, term, modulus).store_array(word);
    }
}

/// Adds modulo `modulus`. Comparing with the room that is left avoids a sum that would pass a byte.
#[inline(always)]
fn add_lanes<S: Simd>(a: u8x32<S>, b: u8x32<S>, modulus: u8x32<S>) -> u8x32<S> {
    let room = modulus - b;
    a.simd_ge(room).select(a - room, a + b)
}
