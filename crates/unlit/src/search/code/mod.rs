//! The lightest word in a coset of a linear code.
//!
//! The solutions of a board are one solution plus the quiet patterns, and its repairs are one repair plus
//! whatever no witness notices. Either way we want the cheapest member of a coset, so both come here.

mod best;
mod blocks;
mod bound;
mod classes;
mod columns;
mod components;
mod decode;
mod echelon;
mod meet;
mod part;
mod space;
mod syndromes;
mod table;
#[cfg(test)]
mod tests;
mod transform;
mod walk;

pub(crate) use best::Best;
use best::Job;
use echelon::Echelon;
use num_integer::gcd;
use part::{Form, Part, Rounds};
use space::Space;
use walk::Walk;

use crate::control::Control;
use crate::packed::Digits;
use crate::{Limit, Shape};

/// The effort of the first round in nanoseconds, and its growth.
const FIRST_EFFORT: f64 = 2e4;
const GROWTH: f64 = 2.0;

/// Past this many coordinates, listing them would take far more memory than the words do.
const MAX_LISTED: usize = 1 << 22;

/// What the coordinates of a code are.
pub(crate) struct Layout<'a> {
    pub modulus: u8,
    pub len: usize,
    /// What one step costs at each coordinate, unless that is `unit` everywhere.
    pub costs: Option<Vec<u32>>,
    pub unit: u32,
    /// The board, if coordinate `i` sits on its cell `i`.
    pub shape: Option<&'a Shape>,
}

/// A code, split into parts that share no coordinate and are searched each on its own.
pub(crate) struct Code {
    space: Space,
    /// Costs inside are in multiples of this.
    unit: u64,
    /// Each part with its coordinates; `None` is all of them.
    parts: Vec<(Option<Vec<usize>>, Part)>,
    form: Form,
}

impl Code {
    /// The code that `words` span.
    pub fn spanned_by(layout: Layout, words: Vec<Digits>, control: &Control) -> Result<Self, Limit> {
        Self::new(layout, Form::Basis, words, control)
    }

    /// The code of the words that each of `checks` weighs at zero.
    pub fn checked_by(layout: Layout, checks: Vec<Digits>, control: &Control) -> Result<Self, Limit> {
        Self::new(layout, Form::Checks, checks, control)
    }

    fn new(layout: Layout, form: Form, words: Vec<Digits>, control: &Control) -> Result<Self, Limit> {
        let Layout { modulus, len, costs, unit, shape } = layout;
        let unit = costs
            .as_ref()
            .map_or(unit.into(), |costs| costs.iter().fold(0u64, |g, &cost| gcd(g, cost.into())));
        let costs = costs.map(|costs| costs.into_iter().map(|cost| cost / unit.max(1) as u32).collect());
        let space = Space::new(modulus, len, costs, control.simd());
        // A search holds a few copies of the rows.
        control.afford(space.word_bytes().saturating_mul(4 * words.len() as u64))?;
        let words = words.into_iter().map(|word| space.word(word)).collect();
        let mut rows = Echelon::new(&space, words, space.free_last(0..len), control)?;
        if form == Form::Basis {
            rows = rows.without_free_rows(&space);
        }
        let parts = if len > MAX_LISTED {
            vec![(None, Part::new(space.clone(), form, rows, None, 1))]
        } else {
            let components = components::split(&space, rows, control)?;
            let count = components.len();
            let part = |(coordinates, rows): (Vec<usize>, Echelon)| {
                let places =
                    shape.map(|shape| coordinates.iter().map(|&at| shape.place_of(at).into()).collect());
                let part = Part::new(space.restrict(&coordinates), form, rows, places, count);
                (Some(coordinates), part)
            };
            components.into_iter().map(part).collect()
        };
        Ok(Self { space, unit, parts, form })
    }

    /// Searches the coset of `start.word` until its lightest word is proven, a limit is met, or a round would
    /// take more than `patience` nanoseconds. `report` hears each new cost and bound.
    pub fn lightest(&self, start: Best, patience: f64, control: &Control, report: &dyn Fn(u64, u64)) -> Best {
        let mut word = self.space.word(start.word);
        let mut searches: Vec<_> = (self.parts.iter())
            .map(|(coordinates, part)| {
                let word =
                    coordinates.as_ref().map_or_else(|| word.clone(), |at| part.space.gather(&word, at));
                (Best { cost: part.space.weigh(&word), bound: 0, word }, Rounds::default())
            })
            .collect();
        // A coordinate in no part is fixed if no basis word has it, and unconstrained if no check has it.
        if self.form == Form::Checks {
            word = self.space.word(Digits::zeros(self.space.len));
        }
        let mut cost: u64 = searches.iter().map(|(best, _)| best.cost).sum();
        let mut bound = if self.form == Form::Basis { self.space.weigh(&word) - cost } else { 0 };
        cost += bound;
        let known = |bound: u64| start.bound.max(bound * self.unit);
        let mut effort = FIRST_EFFORT;
        'rounds: while known(bound) < cost * self.unit && effort <= patience {
            for ((_, part), (best, rounds)) in
                self.parts.iter().zip(&mut searches).filter(|(_, s)| !s.0.is_proven())
            {
                let elsewhere = (cost - best.cost, bound - best.bound);
                // A bound on the whole is one on this part, given the most that the others cost.
                best.bound = best.bound.max(start.bound.div_ceil(self.unit).saturating_sub(elsewhere.0));
                let report =
                    |cost, bound| report((elsewhere.0 + cost) * self.unit, known(elsewhere.1 + bound));
                let finished = part.round(rounds, effort, &mut Job { best, control, report: &report });
                (cost, bound) = (elsewhere.0 + best.cost, elsewhere.1 + best.bound);
                if finished.is_err() || known(bound) < cost * self.unit && control.check().is_err() {
                    break 'rounds;
                }
            }
            effort = (effort * GROWTH).min(f64::MAX);
        }
        for ((coordinates, _), (best, _)) in self.parts.iter().zip(searches) {
            match coordinates {
                Some(coordinates) => {
                    (0..).zip(coordinates).for_each(|(i, &at)| word.set(at, best.word.get(i)))
                }
                None => word = best.word,
            }
        }
        Best { word: self.space.digits(word), cost: cost * self.unit, bound: known(bound) }
    }

    /// The `count` lightest words in the coset of `word` under `basis`, lightest first, by a walk over all.
    pub fn list(
        layout: Layout,
        basis: Vec<Digits>,
        word: Digits,
        count: usize,
        control: &Control,
    ) -> Result<Vec<Digits>, Limit> {
        let space = Space::new(layout.modulus, layout.len, layout.costs, control.simd());
        let basis = basis.into_iter().map(|word| space.word(word)).collect();
        let basis = Echelon::new(&space, basis, 0..space.len, control)?;
        let seen = Walk::all(&space, &basis).run(&space.word(word), count, u64::MAX, control);
        seen.stopped
            .map_or_else(|| Ok(seen.lightest.into_iter().map(|(_, word)| space.digits(word)).collect()), Err)
    }
}
