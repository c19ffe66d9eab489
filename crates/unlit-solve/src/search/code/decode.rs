//! Information-set decoding: finds light words where there are too many to search, and proves nothing.
//!
//! A light word is nearly zero on most information sets. So each draw picks one at random, and
//! [walks](super::walk) the words that are nearly zero on it. Say that 40 presses solve a board of 15,000 cells
//! whose information sets have 80. Then four draws in five miss all 40, and arrive at that solution at once.

use fastrand::Rng;

use super::columns::{Place, class_of};
use super::echelon::Echelon;
use super::job::Job;
use super::space::Space;
use super::transform::Transform;
use super::tuning;
use super::walk::{Walk, count_within};
use unlit_core::control::{Control, Work};
use unlit_core::packed::Digits;
use unlit_core::{Limit, parallel};

/// Where draws get their basis from.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    /// The whole code, and where each coordinate lies if it lies on a board.
    Basis(&'a Echelon, Option<&'a [Place]>),
    /// For a code with few checks, whose whole basis would be mostly waste. Each draw makes a basis for the
    /// coordinates of the word in hand and a few more.
    Checks(&'a Echelon),
}

impl Origin<'_> {
    pub fn suits_checks(space: &Space, checks: usize) -> bool {
        space.len > 2 * (checks + tuning::NEIGHBOURHOOD)
    }

    fn draw_work(self, space: &Space) -> Work {
        match self {
            Self::Basis(basis, _) => Echelon::work(space, basis.rows.len()) * tuning::DRAW_PER_SETUP,
            Self::Checks(checks) => {
                tuning::LOCAL_DRAW.times((checks.rows.len() + tuning::NEIGHBOURHOOD).pow(2))
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Decoder {
    draws: u64,
    /// Work that was granted and is not yet used.
    credit: Work,
}

impl Decoder {
    /// Works for about `effort`. Draws are seeded by their number, and run in batches that grow from one, so that
    /// a first answer comes soon.
    pub fn advance(
        &mut self,
        space: &Space,
        origin: Origin,
        effort: Work,
        job: &mut Job,
    ) -> Result<(), Limit> {
        let (work, control) = (origin.draw_work(space), job.control);
        // Each draw has a basis of its own, and a few more words.
        let (Origin::Basis(rows, _) | Origin::Checks(rows)) = origin;
        let room = (control.memory() / space.word_bytes().times(2 * rows.rows.len() + 8)) as u64;
        self.credit += effort;
        while !job.best.is_proven() && self.credit >= work {
            let batch =
                self.draws.min(room).clamp(1, tuning::DRAWS_PER_BATCH).min((self.credit / work) as u64);
            let start = &job.best.word;
            let found = parallel::map(self.draws..self.draws + batch, |number| {
                Draw { rng: Rng::with_seed(number), number, work, control }.run(space, origin, start)
            });
            for word in found.into_iter().flatten() {
                job.offer(space.weigh(&word), word);
            }
            control.check()?;
            self.draws += batch;
            self.credit -= work * batch as f64;
        }
        Ok(())
    }
}

struct Draw<'a> {
    rng: Rng,
    number: u64,
    work: Work,
    control: &'a Control<'a>,
}

impl Draw<'_> {
    /// A word of the coset that is no heavier than `start`.
    fn run(mut self, space: &Space, origin: Origin, start: &Digits) -> Result<Digits, Limit> {
        let checks = match origin {
            Origin::Basis(basis, places) => return self.improve(space, basis.words(), places, start.clone()),
            Origin::Checks(checks) => checks,
        };
        let mut near: Vec<_> = start.nonzero().map(|(at, _)| at).collect();
        near.extend((0..checks.rows.len() + tuning::NEIGHBOURHOOD).map(|_| self.rng.usize(..space.len)));
        near.sort_unstable();
        near.dedup();
        let local = space.restrict(&near);
        let checks: Vec<_> = checks.rows.iter().map(|row| local.gather(&row.word, &near)).collect();
        let basis = Echelon::dual(&local, &checks, self.control)?;
        let found = self.improve(&local, basis, None, local.gather(start, &near))?;
        let mut word = start.clone();
        word.scatter(&found, &near);
        Ok(word)
    }

    fn improve(
        &mut self,
        space: &Space,
        basis: Vec<Digits>,
        places: Option<&[Place]>,
        mut word: Digits,
    ) -> Result<Digits, Limit> {
        // Every other draw stays near the word in hand. If one class gives the first pivots, the last rows
        // leave that class as it is; if the zeros give them, the word is its own starting point.
        let stays_near = self.number % 2 == 1;
        let preferred = |at| match places {
            Some(places) if self.number % 4 == 1 => class_of(places[at]) as u64 == self.number / 4 % 4,
            _ => !stays_near || word.get(at) == 0,
        };
        let candidates = space.shuffled(self.rng.u64(..), preferred);
        let basis = Echelon::new(space, basis, candidates, self.control)?.without_free_rows(space);
        if space.modulus == 2 && stays_near {
            // The transform weighs some hundred words in the time that a walk weighs one.
            let rank = ((self.work / tuning::DRAW_TRANSFORM_WORD).log2() as usize).min(basis.rows.len());
            let last_rows = &basis.rows[basis.rows.len() - rank..];
            (word, _) = Transform::lightest(space, last_rows, word, self.control);
        }
        let walk = Walk::new(space, &basis, |_| true, self.budget(space, &basis));
        if let Some((_, lighter)) = walk.run(&word, 1, space.weigh(&word), self.control).lightest.pop() {
            word = lighter;
        }
        // Where rows are short, many of them improve the word independently.
        let (mut cost, mut scratch) = (space.weigh(&word), word.clone());
        for row in basis.rows.iter().chain(&basis.rows) {
            let with_row = space.weigh_sum(&word, &row.word, &mut scratch);
            if with_row < cost {
                space.add(&mut word, &row.word, 1);
                cost = with_row;
            }
        }
        Ok(word)
    }

    /// The largest budget, in multiples of the median price, whose walk takes at most half of the draw.
    fn budget(&self, space: &Space, basis: &Echelon) -> u64 {
        let choices = Walk::choices(space, basis, |_| true);
        let mut prices: Vec<_> = choices.iter().map(|choice| choice.price).collect();
        prices.sort_unstable();
        let median = prices.get(prices.len() / 2).copied().unwrap_or(0);
        let fits = |&budget: &u64| space.step_work() * count_within(&choices, budget) <= self.work / 2.0;
        (1..=tuning::DEEPEST_DRAW).map(|digits| digits * median).take_while(fits).last().unwrap_or(0)
    }
}
