//! The lightest word in a coset of a linear code.
//!
//! A *word* has a digit for each *coordinate*, such as how often each button is pressed, and its *cost* is what
//! those digits cost together. Words add modulo the number of states. A *code* is a set of words that is closed
//! under addition, such as the quiet patterns, and a *coset* is one word plus each word of the code.
//!
//! Say that `1110` solves a board, and the only quiet pattern is `0111`. Then the coset is `1110` and `1001`, and
//! the lightest word presses two buttons. Repairs have the same form: one repair, plus whatever no witness notices.
//!
//! A [`Code`] is split into [components](component) that share no coordinate. For each, the [`planner`] chooses
//! among these methods:
//!
//! | Method | Suits |
//! | --- | --- |
//! | [`walk`] | Few words |
//! | [`transform`] | Up to about 2^40 words of two states |
//! | [`fold`] | Up to about 10^11 words of more states |
//! | [`classes`] | Plain squares, and whatever else has their structure |
//! | [`lines`] | Many words that share no coordinate, such as rows and columns |
//! | [`table`] | Few cosets |
//! | [`meet`] | Few checks and a light answer |
//! | [`disjoint`] | A light answer, among any number of words |
//! | [`decode`] | Anything, but it only finds words and proves nothing |

mod classes;
mod columns;
mod component;
mod coset_costs;
mod decode;
mod disjoint;
mod echelon;
mod fold;
mod job;
mod lines;
mod meet;
mod planner;
mod search;
mod space;
mod split;
mod syndromes;
mod table;
#[cfg(test)]
mod tests;
mod ties;
mod transform;
mod tuning;
mod walk;

use component::{Component, Form};
use coset_costs::CosetCosts;
use echelon::Echelon;
use lines::Lines;
use num_integer::gcd;
pub(crate) use search::CosetSearch;
use space::Space;
use transform::Transform;
use walk::Walk;

use super::Best;
use unlit_core::control::{Control, Work};
use unlit_core::packed::Digits;
use unlit_core::{Limit, Shape};

/// What the coordinates of a code are.
pub(crate) struct Coordinates<'a> {
    pub modulus: u8,
    pub len: usize,
    /// What a digit of 1 costs at each coordinate, unless that is `unit` everywhere.
    pub costs: Option<Vec<u32>>,
    pub unit: u32,
    /// The first so many coordinates also count backwards: the digit `modulus - 1` costs no more than 1 does.
    pub two_way: usize,
    /// The board, if coordinate `i` sits on its cell `i`.
    pub shape: Option<&'a Shape>,
}

/// A code, with what has been worked out about it. It serves any number of cosets.
pub(crate) struct Code {
    space: Space,
    /// Costs inside are in multiples of this.
    unit: u64,
    components: Vec<Component>,
    form: Form,
    /// The rows of a given basis that change no cost. They are in no component.
    free_rows: Vec<Digits>,
}

impl Code {
    /// The code that `words` span.
    pub fn spanned_by(
        coordinates: Coordinates,
        words: Vec<Digits>,
        control: &Control,
    ) -> Result<Self, Limit> {
        Self::new(coordinates, Form::Basis, words, control)
    }

    /// The code of the words that each of `checks` weighs at zero.
    pub fn checked_by(
        coordinates: Coordinates,
        checks: Vec<Digits>,
        control: &Control,
    ) -> Result<Self, Limit> {
        Self::new(coordinates, Form::Checks, checks, control)
    }

    fn new(
        coordinates: Coordinates,
        form: Form,
        words: Vec<Digits>,
        control: &Control,
    ) -> Result<Self, Limit> {
        let Coordinates { modulus, len, mut costs, unit, two_way, shape } = coordinates;
        let unit = costs.as_ref().map_or(unit, |costs| costs.iter().copied().fold(0, gcd));
        if unit == 0 {
            costs = Some(vec![0; len]);
        }
        for cost in costs.iter_mut().flatten() {
            *cost /= unit.max(1);
        }
        let space = Space::new(modulus, len, costs, control.simd()).with_two_way(two_way);
        control.secure(space.word_bytes().times(tuning::COPIES_OF_ROWS * words.len()))?;
        let words = words.into_iter().map(|word| space.word(word)).collect();
        let mut rows = Echelon::new(&space, words, space.free_last(0..len), control)?;
        let mut free_rows = Vec::new();
        if form == Form::Basis {
            free_rows = rows.take_free_rows(&space).words();
        }
        let components = Component::all(&space, form, rows, shape, control)?;
        Ok(Self { space, unit: unit.into(), components, form, free_rows })
    }

    /// Whether the code is made of rows and columns, or little else.
    pub fn is_grid(&self, control: &Control) -> Result<bool, Limit> {
        for component in &self.components {
            if !component.lines(control)?.is_some_and(Lines::is_grid) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// How many cosets have each cost as their lightest, unless counting them would take more than `budget`.
    pub fn coset_costs(&self, budget: Work, control: &Control) -> Result<Option<CosetCosts>, Limit> {
        coset_costs::count(&self.space, &self.components, self.form, self.unit, budget, control)
    }

    /// A search of the coset of `start.word`, to be run a round at a time.
    pub fn search(&self, start: Best) -> CosetSearch<'_> {
        CosetSearch::new(&self.space, &self.components, self.form, self.unit, start)
    }

    /// The work of [`list`](Self::list) for a code with so many words.
    pub fn listing_work(modulus: u8, len: usize, words: f64) -> Work {
        match modulus {
            2 => Transform::work(words.log2() as usize, len, len as u64),
            _ => (tuning::WORD_CALL + tuning::WORD_BYTE.times(len)) * words,
        }
    }

    /// The `count` lightest words in the coset of `word` under `basis`, lightest first.
    pub fn list(
        coordinates: Coordinates,
        basis: Vec<Digits>,
        word: Digits,
        count: usize,
        control: &Control,
    ) -> Result<Vec<Digits>, Limit> {
        let Coordinates { modulus, len, costs, two_way, .. } = coordinates;
        let space = Space::new(modulus, len, costs, control.simd()).with_two_way(two_way);
        let basis = basis.into_iter().map(|word| space.word(word)).collect();
        let basis = Echelon::new(&space, basis, 0..len, control)?;
        let word = space.word(word);
        if modulus == 2 && basis.size() > tuning::MOST_WALKED_LIST {
            let (words, finished) = Transform::list(&space, &basis.rows, &word, count, control);
            return finished.map(|()| words);
        }
        let seen = Walk::all(&space, &basis).run(&word, count, u64::MAX, control);
        match seen.stopped {
            Some(limit) => Err(limit),
            None => Ok(seen.lightest.into_iter().map(|(_, word)| space.digits(word)).collect()),
        }
    }
}
