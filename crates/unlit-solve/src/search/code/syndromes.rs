//! A code with few checks, seen as a group of syndromes.
//!
//! A word's *syndrome* is its sum under each check. Under the checks `110` and `011`, the words `100` and `011` both
//! have the syndrome `10`. A coset is the words with one syndrome, and each coordinate adds something fixed to it.
//! So the lightest word is the cheapest way from zero to that syndrome. For a puzzle, a syndrome is in effect a board.

use num_integer::gcd;
use rustc_hash::FxHashMap;

use super::echelon::Echelon;
use super::space::Space;
use super::tuning;
use super::walk::Choice;
use unlit_core::Limit;
use unlit_core::control::Control;
use unlit_core::packed::Digits;

/// A digit for each check, each in a field with one bit to spare; modulo 2, a bit for each.
pub(super) type Syndrome = u128;

pub(super) struct Syndromes {
    /// The cheapest way to have each distinct effect, cheapest first.
    pub generators: Vec<Generator>,
    /// The digits of each check are multiples of its scale.
    pub scales: Vec<u8>,
    pub modulus: u8,
    field_bits: u32,
    /// A one in every field.
    ones: u128,
}

/// Counting one up at a coordinate, or one down where that is allowed.
#[derive(Clone, Copy)]
pub(super) struct Generator {
    coordinate: usize,
    digit: u8,
    pub effect: Syndrome,
    /// The coordinate's cost, and how many times bring the effect back to zero.
    pub choice: Choice,
}

impl Generator {
    pub fn add_to(&self, word: &mut Digits, times: u8, modulus: u8) {
        let amount = u16::from(self.digit) * u16::from(times) % u16::from(modulus);
        word.add(self.coordinate, amount as u8, modulus);
    }
}

fn field_bits(modulus: u8) -> u32 {
    if modulus == 2 { 1 } else { (modulus - 1).ilog2() + 2 }
}

impl Syndromes {
    /// Whether so many checks fit a [`Syndrome`].
    pub fn fit(modulus: u8, checks: usize) -> bool {
        checks <= (Syndrome::BITS / field_bits(modulus)) as usize
    }

    pub fn new(space: &Space, checks: &Echelon, control: &Control) -> Result<Self, Limit> {
        if !Self::fit(space.modulus, checks.rows.len()) {
            return Err(Limit::BEYOND_ANY_MEMORY);
        }
        let (modulus, field_bits) = (space.modulus, field_bits(space.modulus));
        let ones = (0..checks.rows.len()).fold(0, |ones, _| ones << field_bits | 1);
        let scale = |word: &Digits| word.nonzero().map(|(_, digit)| digit).fold(modulus, gcd);
        let scales = checks.rows.iter().map(|row| if row.lead == 1 { 1 } else { scale(&row.word) }).collect();
        let mut syndromes = Self { generators: Vec::new(), scales, modulus, field_bits, ones };

        // The coordinate and digit that have each effect most cheaply.
        let mut cheapest = FxHashMap::<Syndrome, (usize, u8)>::default();
        let mut pace = control.pace();
        for at in 0..space.len {
            pace.spend(tuning::LOOK_UP + tuning::DIGIT.times(checks.rows.len()))?;
            control.afford(tuning::MAP_ENTRY.times(cheapest.len()))?;
            let effect = syndromes.effect(checks, at);
            let backwards = space.is_two_way(at).then(|| (syndromes.negate(effect), modulus - 1));
            for (effect, digit) in [(effect, 1)].into_iter().chain(backwards) {
                let known = cheapest.entry(effect).or_insert((at, digit));
                if space.cost(at) < space.cost(known.0) {
                    *known = (at, digit);
                }
            }
        }
        cheapest.remove(&0);
        for (effect, (coordinate, digit)) in cheapest {
            let radix = modulus / syndromes.digits(effect).fold(modulus, gcd);
            let choice = Choice { price: space.cost(coordinate), radix, is_two_way: false };
            syndromes.generators.push(Generator { coordinate, digit, effect, choice });
        }
        syndromes.generators.sort_by_key(|by| (by.choice.price, by.coordinate, by.digit));
        Ok(syndromes)
    }

    pub fn of(&self, checks: &Echelon, word: &Digits) -> Syndrome {
        word.nonzero().fold(0, |sum, (at, times)| self.add(sum, self.times(self.effect(checks, at), times)))
    }

    pub fn effect(&self, checks: &Echelon, coordinate: usize) -> Syndrome {
        checks
            .rows
            .iter()
            .rfold(0, |effect, row| effect << self.field_bits | u128::from(row.word.get(coordinate)))
    }

    pub fn with_digits(&self, digits: &[u8]) -> Syndrome {
        digits.iter().rfold(0, |syndrome, &digit| syndrome << self.field_bits | u128::from(digit))
    }

    pub fn digits(&self, syndrome: Syndrome) -> impl Iterator<Item = u8> {
        let field = move |i| (syndrome >> (i as u32 * self.field_bits) & ((1 << self.field_bits) - 1)) as u8;
        (0..self.scales.len()).map(field)
    }

    #[inline]
    pub fn add(&self, a: Syndrome, b: Syndrome) -> Syndrome {
        if self.modulus == 2 {
            return a ^ b;
        }
        // Biased, a field's spare bit is set exactly when its sum has reached the modulus.
        let (spare, modulus) = (self.field_bits - 1, u128::from(self.modulus));
        let reached = (a + b + self.ones * ((1 << spare) - modulus)) >> spare & self.ones;
        a + b - reached * modulus
    }

    #[inline]
    pub fn negate(&self, syndrome: Syndrome) -> Syndrome {
        if self.modulus == 2 {
            syndrome
        } else {
            self.add(self.ones * u128::from(self.modulus) - syndrome, 0)
        }
    }

    pub fn times(&self, syndrome: Syndrome, times: u8) -> Syndrome {
        (0..times).fold(0, |sum, _| self.add(sum, syndrome))
    }
}
