//! Information-set decoding: finds light words where there are too many to search, and proves nothing.
//!
//! A light word is nearly zero on most information sets, so each attempt draws one at random and walks the
//! words that are nearly zero on it.

use fastrand::Rng;

use super::best::{Best, Job};
use super::classes::{Place, class_of};
use super::echelon::Echelon;
use super::space::Space;
use super::transform::Transform;
use super::walk::{Walk, count_within};
use crate::control::Control;
use crate::packed::Digits;
use crate::{Limit, parallel};

/// How many coordinates beyond an information set's complement an attempt may use, given the checks.
const NEIGHBOURHOOD: usize = 192;

/// Where attempts get their basis from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// The whole code, and where each coordinate lies if it lies on a board.
    Basis(&'a Echelon, Option<&'a [Place]>),
    /// For a code with few checks, whose whole basis would be mostly waste.
    Checks(&'a Echelon),
}

impl Source<'_> {
    pub fn suits_checks(space: &Space, checks: usize) -> bool {
        space.len > 2 * (checks + NEIGHBOURHOOD)
    }

    fn attempt_work(self, space: &Space) -> f64 {
        match self {
            Self::Basis(basis, _) => 6.0 * Echelon::work(space, basis.rows.len()),
            Self::Checks(checks) => 40.0 * ((checks.rows.len() + NEIGHBOURHOOD) as f64).powi(2),
        }
    }
}

#[derive(Default)]
pub(super) struct Decoder {
    attempts: u64,
    /// Nanoseconds granted and not yet used.
    credit: f64,
}

impl Decoder {
    /// Works for about `effort` nanoseconds. Attempts are seeded by their number, and run in batches that
    /// grow from one, so that a first answer comes soon.
    pub fn advance(
        &mut self,
        space: &Space,
        source: Source,
        effort: f64,
        job: &mut Job,
    ) -> Result<(), Limit> {
        let work = source.attempt_work(space);
        // Each attempt has a basis of its own.
        let (Source::Basis(rows, _) | Source::Checks(rows)) = source;
        let room = job.control.limits.memory / (space.word_bytes() * (2 * rows.rows.len() as u64 + 8));
        self.credit += effort;
        while !job.best.is_proven() && self.credit >= work {
            let batch = ((self.credit / work) as u64).min(self.attempts.min(room).clamp(1, 16));
            let (best, control) = (&*job.best, job.control);
            let run = |seed| {
                Attempt { rng: Rng::with_seed(seed), number: seed, work, control }.run(space, source, best)
            };
            let found = parallel::map(self.attempts..self.attempts + batch, run);
            found.into_iter().flatten().for_each(|word| job.offer(space.weigh(&word), word));
            job.control.check()?;
            self.attempts += batch;
            self.credit -= work * batch as f64;
        }
        Ok(())
    }
}

struct Attempt<'a> {
    rng: Rng,
    number: u64,
    work: f64,
    control: &'a Control<'a>,
}

impl Attempt<'_> {
    fn run(mut self, space: &Space, source: Source, best: &Best) -> Result<Digits, Limit> {
        let checks = match source {
            Source::Basis(basis, places) => {
                return self.improve(space, basis.words(), places, best.word.clone());
            }
            Source::Checks(checks) => checks,
        };
        let mut near: Vec<_> = best.word.nonzero().map(|(at, _)| at).collect();
        near.extend((0..checks.rows.len() + NEIGHBOURHOOD).map(|_| self.rng.usize(..space.len)));
        near.sort_unstable();
        near.dedup();
        let local = space.restrict(&near);
        let checks: Vec<_> = checks.rows.iter().map(|row| local.gather(&row.word, &near)).collect();
        let basis = Echelon::dual(&local, &checks, self.control)?;
        let found = self.improve(&local, basis, None, local.gather(&best.word, &near))?;
        let mut word = best.word.clone();
        near.iter().enumerate().for_each(|(i, &at)| word.set(at, found.get(i)));
        Ok(word)
    }

    fn improve(
        &mut self,
        space: &Space,
        basis: Vec<Digits>,
        places: Option<&[Place]>,
        mut word: Digits,
    ) -> Result<Digits, Limit> {
        // Every other attempt stays near the word in hand. If one class gives the first pivots, the last rows
        // leave that class as it is; if the zeros give them, the word is its own starting point.
        let preferred = |at| match (self.number % 4, places) {
            (1, Some(places)) => class_of(places[at]) as u64 == self.number / 4 % 4,
            (1 | 3, _) => word.get(at) == 0,
            _ => true,
        };
        let order = space.shuffled(self.rng.u64(..), preferred);
        let basis = Echelon::new(space, basis, order, self.control)?.without_free_rows(space);
        let mut cost = space.weigh(&word);
        if space.modulus == 2 && self.number % 2 == 1 {
            // The transform weighs some hundred words in the time that a walk weighs one.
            let rank = ((4.0 * self.work).log2() as usize).min(basis.rows.len());
            let rows = &basis.rows[basis.rows.len() - rank..];
            word = Transform::lightest(space, rows, word, self.control).0;
            cost = space.weigh(&word);
        }
        let seen =
            Walk::new(space, &basis, |_| true, self.budget(space, &basis)).run(&word, 1, cost, self.control);
        (cost, word) = seen.lightest.into_iter().next().unwrap_or((cost, word));
        let mut scratch = word.clone();
        // Where rows are short, many of them improve the word independently.
        for row in basis.rows.iter().chain(&basis.rows) {
            let with_row = space.weigh_sum(&word, &row.word, &mut scratch);
            if with_row < cost {
                space.add(&mut word, &row.word, 1);
                cost = with_row;
            }
        }
        Ok(word)
    }

    /// The largest budget, in steps of the median price, whose walk fits the attempt.
    fn budget(&self, space: &Space, basis: &Echelon) -> u64 {
        let choices = Walk::new(space, basis, |_| true, 0).choices().to_vec();
        let mut prices: Vec<_> = choices.iter().map(|choice| choice.price).collect();
        prices.sort_unstable();
        let median = prices.get(prices.len() / 2).copied().unwrap_or(0);
        let fits = |&budget: &u64| count_within(&choices, budget) * space.step_work() <= self.work / 2.0;
        (1..=4).map(|steps| steps * median).take_while(fits).last().unwrap_or(0)
    }
}
