//! The cheapest way to every [syndrome](super::syndromes), worked out once; each board is then a few look-ups.
//!
//! Generators commute, so this is a knapsack. At first only zero is reached. A pass for each generator then lets
//! every syndrome be reached through it: after the effects `10` and `11`, the table has `10` and `11` at one move
//! and `01` at two. With more states there is a pass for 1, 2, 4, ... times the generator, which sum to any count.

use std::collections::BTreeMap;

use super::space::Space;
use super::syndromes::{Syndrome, Syndromes};
use super::tuning;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::packed::Digits;

const PASS_BITS: u32 = 24;
const PASS_MASK: u64 = (1 << PASS_BITS) - 1;
const UNREACHED: u64 = u64::MAX >> 1;

pub(super) struct SyndromeTable {
    passes: Vec<Multiple>,
    /// For each syndrome its cost, above the number of the last pass on the way there.
    ways: Vec<u64>,
}

/// One generator, taken a power of two times.
struct Multiple {
    generator: usize,
    times: u8,
    undo: Syndrome,
}

impl SyndromeTable {
    /// Its number of entries. Modulo a composite number, that can be far more than the syndromes that occur.
    pub fn len(syndromes: &Syndromes) -> f64 {
        radices(syndromes).map(|radix| radix as f64).product()
    }

    pub fn bytes(len: f64) -> Bytes {
        Bytes::of::<u64>(1) * len
    }

    /// The work of building it, if it can be built.
    pub fn work(space: &Space, len: f64) -> Option<Work> {
        let generators = space.len as f64 * if space.is_two_way(0) { 2.0 } else { 1.0 };
        let passes = len.min(generators) * f64::from((space.modulus - 1).ilog2() + 1);
        (len <= tuning::MAX_TABLE_LEN && passes < PASS_MASK as f64)
            .then(|| tuning::TABLE_UPDATE * len * passes)
    }

    pub fn new(syndromes: &Syndromes, control: &Control) -> Result<Self, Limit> {
        let len = radices(syndromes).fold(1, usize::saturating_mul);
        let mut table = Self { passes: Vec::new(), ways: control.filled(UNREACHED, len)? };
        table.ways[0] = 0;
        for (index, generator) in syndromes.generators.iter().enumerate() {
            for times in (0..=(generator.choice.radix - 1).ilog2()).map(|power| 1 << power) {
                let undo = syndromes.negate(syndromes.times(generator.effect, times));
                table.pass(syndromes, undo, generator.choice.cost(times), control)?;
                table.passes.push(Multiple { generator: index, times, undo });
            }
            control.advance((index + 1) as f64 / syndromes.generators.len() as f64)?;
        }
        Ok(table)
    }

    /// Lets each syndrome be reached, for `cost` more, from the one that is `undo` away.
    fn pass(
        &mut self,
        syndromes: &Syndromes,
        undo: Syndrome,
        cost: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        let toll = cost << PASS_BITS | self.passes.len() as u64;
        // Adding works on each digit alone, so two small maps stand for one of the table's size.
        let shifts: Vec<_> = radices(syndromes).zip(digits(syndromes, undo)).collect();
        let (low, high) = shifts.split_at(shifts.len().div_ceil(2));
        let (low, high) = (shifted(low), shifted(high));
        let mut pace = control.pace();
        for (row, from_row) in high.into_iter().enumerate() {
            pace.spend(tuning::TABLE_UPDATE.times(low.len()))?;
            let (to, from) = (row * low.len(), from_row * low.len());
            for (column, from_column) in low.iter().enumerate() {
                // On a tie the earlier pass stays, so the way back never runs in a circle.
                let through = (self.ways[from + from_column] & !PASS_MASK) + toll;
                self.ways[to + column] = self.ways[to + column].min(through);
            }
        }
        Ok(())
    }

    /// How many syndromes have each cost, and one that has the greatest.
    pub fn census(&self, syndromes: &Syndromes) -> (BTreeMap<u64, u64>, Syndrome) {
        let (mut counts, mut farthest) = (BTreeMap::new(), 0);
        for (index, &way) in
            self.ways.iter().enumerate().filter(|&(_, &way)| way >> PASS_BITS < UNREACHED >> PASS_BITS)
        {
            *counts.entry(way >> PASS_BITS).or_default() += 1;
            if way > self.ways[farthest] {
                farthest = index;
            }
        }
        let mut digits = Vec::new();
        for (radix, scale) in radices(syndromes).zip(&syndromes.scales) {
            digits.push((farthest % radix) as u8 * scale);
            farthest /= radix;
        }
        (counts, syndromes.with_digits(&digits))
    }

    /// The lightest word with this syndrome, which some word must have.
    pub fn lightest(&self, space: &Space, syndromes: &Syndromes, mut syndrome: Syndrome) -> Digits {
        let mut word = space.zero();
        while syndrome != 0 {
            let last = &self.passes[(self.ways[index_of(syndromes, syndrome)] & PASS_MASK) as usize];
            syndromes.generators[last.generator].add_to(&mut word, last.times, space.modulus);
            syndrome = syndromes.add(syndrome, last.undo);
        }
        word
    }
}

/// How many values each digit of a syndrome takes.
fn radices(syndromes: &Syndromes) -> impl Iterator<Item = usize> {
    syndromes.scales.iter().map(|scale| (syndromes.modulus / scale).into())
}

fn digits(syndromes: &Syndromes, syndrome: Syndrome) -> impl Iterator<Item = usize> {
    syndromes.digits(syndrome).zip(&syndromes.scales).map(|(digit, scale)| (digit / scale).into())
}

fn index_of(syndromes: &Syndromes, syndrome: Syndrome) -> usize {
    let (mut index, mut stride) = (0, 1);
    for (radix, digit) in radices(syndromes).zip(digits(syndromes, syndrome)) {
        index += stride * digit;
        stride *= radix;
    }
    index
}

/// For each number in a mixed radix, least significant first, that number with each digit's shift added.
fn shifted(shifts: &[(usize, usize)]) -> Vec<usize> {
    let mut numbers = vec![0];
    for &(radix, shift) in shifts {
        let lower = std::mem::take(&mut numbers);
        for digit in 0..radix {
            numbers.extend(lower.iter().map(|low| low + (digit + shift) % radix * lower.len()));
        }
    }
    numbers
}
