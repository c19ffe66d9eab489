//! A basis in Howell form: the echelon form that is right for any modulus, prime or not.
//!
//! Modulo 4, the word `21` spans four words, although its first digit takes only two values. Twice the word is
//! `02`, so the form gets that as a second row. Each word of the span is then one choice from each row.

use num_integer::gcd;

use super::space::Space;
use super::tuning;
use unlit_core::Limit;
use unlit_core::control::{Control, Work};
use unlit_core::packed::Digits;

/// Every word of the span is `Σ tᵢ rowᵢ` for exactly one choice of `0 ≤ tᵢ < radixᵢ`.
///
/// A row is zero on all coordinates taken before its pivot. So within a coset, the digits at the pivots can
/// be chosen one after another, and they fix the word: the pivots are an information set.
#[derive(Clone, Default)]
pub(super) struct Echelon {
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub(super) struct Row {
    pub word: Digits,
    pub pivot: usize,
    /// The digit at the pivot. It divides the modulus, and earlier rows are below it there.
    pub lead: u8,
    /// The modulus over the lead.
    pub radix: u8,
}

/// How many words these rows make.
pub(super) fn count_words(rows: &[Row]) -> f64 {
    rows.iter().map(|row| f64::from(row.radix)).product()
}

impl Echelon {
    /// What the costs of any two words of a coset differ by a multiple of. Adding a row adds its cost, less some
    /// multiples of the modulus where digits wrap round.
    pub fn period(&self, space: &Space) -> u64 {
        let modulus = if space.is_two_way(0) { 1 } else { u64::from(space.modulus) };
        self.rows.iter().map(|row| space.weigh(&row.word)).fold(modulus, gcd)
    }

    /// Reduces `words`, taking pivots from `coordinates` in that order.
    pub fn new(
        space: &Space,
        mut words: Vec<Digits>,
        coordinates: impl IntoIterator<Item = usize>,
        control: &Control,
    ) -> Result<Self, Limit> {
        let mut rows: Vec<Row> = Vec::new();
        let (mut pace, step_work) = (control.pace(), space.step_work());
        words.retain(is_nonzero);
        for pivot in coordinates {
            if words.is_empty() {
                break;
            }
            pace.spend(tuning::DIGIT.times(words.len()))?;
            let Some(first) = words.iter().position(|word| word.get(pivot) != 0) else { continue };
            let mut word = with_least_lead(space, words.swap_remove(first), pivot);
            for other in &mut words[first..] {
                // Euclid's algorithm on the two digits.
                while other.get(pivot) != 0 {
                    pace.spend(step_work)?;
                    space.subtract(other, &word, other.get(pivot) / word.get(pivot));
                    if other.get(pivot) != 0 {
                        word = with_least_lead(space, std::mem::replace(other, word), pivot);
                    }
                }
            }
            let lead = word.get(pivot);
            let row = Row { word, pivot, lead, radix: space.modulus / lead };
            for above in &mut rows {
                pace.spend(step_work)?;
                row.reduce(space, &mut above.word);
            }
            if lead > 1 {
                // This multiple vanishes at the pivot, so later rows must span it.
                words.push(space.scaled(&row.word, row.radix));
            }
            words.retain(is_nonzero);
            rows.push(row);
        }
        Ok(Self { rows })
    }

    /// The work of reducing `rank` words.
    pub fn work(space: &Space, rank: usize) -> Work {
        space.step_work().times(rank * rank) / 2.0 + tuning::PIVOT.times(space.len)
    }

    /// The words that every one of `words` weighs at zero.
    pub fn dual(space: &Space, words: &[Digits], control: &Control) -> Result<Vec<Digits>, Limit> {
        let columns = Space::new(space.modulus, words.len(), None, space.simd);
        let column = |at| words.iter().map(|word| word.get(at)).collect();
        Self::relations(&columns, (0..space.len).map(column), control)
    }

    /// A basis for the counts of `words` that sum to zero, each as a word with a coordinate for each of `words`.
    pub fn relations(
        space: &Space,
        words: impl ExactSizeIterator<Item = Digits>,
        control: &Control,
    ) -> Result<Vec<Digits>, Limit> {
        // Reduce each word beside a unit vector that records what was added to it.
        let counts = Space::new(space.modulus, words.len(), None, space.simd);
        let wide = Space::new(space.modulus, space.len + counts.len, None, space.simd);
        control.secure(wide.word_bytes().times(2 * counts.len))?;
        let mut recorded = Vec::new();
        for (index, word) in words.enumerate() {
            control.check()?;
            let mut with_record = wide.zero();
            for (at, digit) in word.nonzero() {
                with_record.set(at, digit);
            }
            with_record.set(space.len + index, 1);
            recorded.push(with_record);
        }
        // Taken backwards, the records of a prime modulus are in echelon form already.
        let candidates = (0..space.len).chain((space.len..wide.len).rev());
        let record: Vec<_> = (space.len..wide.len).collect();
        let mut relations = Vec::new();
        for row in Self::new(&wide, recorded, candidates, control)?.rows {
            control.check()?;
            if row.pivot >= space.len {
                relations.push(counts.gather(&row.word, &record));
            }
        }
        Ok(relations)
    }

    /// Drops the rows that change no cost. The free coordinates must have been taken last, so that a row with
    /// a free pivot has only free coordinates.
    pub fn without_free_rows(mut self, space: &Space) -> Self {
        self.take_free_rows(space);
        self
    }

    /// The same, but it hands those rows over.
    pub fn take_free_rows(&mut self, space: &Space) -> Self {
        Self { rows: self.rows.extract_if(.., |row| space.cost(row.pivot) == 0).collect() }
    }

    pub fn words(&self) -> Vec<Digits> {
        self.rows.iter().map(|row| row.word.clone()).collect()
    }

    /// How many words the rows span.
    pub fn size(&self) -> f64 {
        count_words(&self.rows)
    }

    /// The least positive count of `word` that the rows span.
    pub fn order_of(&self, space: &Space, word: &Digits) -> u8 {
        let is_spanned = |&count: &u8| {
            let mut multiple = space.scaled(word, count);
            self.reduce(space, &mut multiple);
            !is_nonzero(&multiple)
        };
        (1..space.modulus)
            .filter(|&count| space.modulus.is_multiple_of(count))
            .find(is_spanned)
            .unwrap_or(space.modulus)
    }

    /// Moves `word` within its coset to where every pivot has its least digit.
    pub fn reduce(&self, space: &Space, word: &mut Digits) {
        for row in &self.rows {
            row.reduce(space, word);
        }
    }
}

impl Row {
    #[inline]
    pub fn reduce(&self, space: &Space, word: &mut Digits) {
        let digit = word.get(self.pivot);
        if digit >= self.lead {
            space.subtract(word, &self.word, digit / self.lead);
        }
    }
}

fn is_nonzero(word: &Digits) -> bool {
    word.nonzero().next().is_some()
}

/// Scales `word` by a unit so that its digit at `pivot` divides the modulus.
fn with_least_lead(space: &Space, word: Digits, pivot: usize) -> Digits {
    let (digit, modulus) = (u64::from(word.get(pivot)), u64::from(space.modulus));
    let lead = gcd(digit, modulus);
    match (1..modulus).find(|&unit| unit * digit % modulus == lead && gcd(unit, modulus) == 1) {
        Some(1) => word,
        unit => space.scaled(&word, unit.expect("every digit is a unit times a divisor") as u8),
    }
}
