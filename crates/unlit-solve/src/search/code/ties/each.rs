//! The ways to count ties that meet each of them: the transform, parity classes, and walks.
//!
//! All leave out the rows that cost nothing. A tie that they find stands for all its sums with those rows.

use std::sync::Mutex;

use num_bigint::BigUint;

use super::super::columns::add_rows;
use super::super::component::Form;
use super::super::echelon::{Echelon, Row};
use super::super::transform::{Sink, Transform};
use super::super::tuning;
use super::super::walk::{Walk, count_within};
use super::Count;
use crate::search::ties::{Shortlist, Tally};
use unlit_core::Limit;
use unlit_core::control::Work;
use unlit_core::packed::Digits;

pub(super) fn by_transform(count: &Count) -> Result<Tally, Limit> {
    let Count { component, word, control, .. } = count;
    let (basis, found) = Found::new(count)?;
    let transform = Transform::of(&component.space, &basis.rows, word, control)?;
    let gain = transform.start_gain();
    let sink = Equals { gain, rows: &basis.rows, count, found: Mutex::new(found) };
    let scanned = transform.scan(&sink, &|done| control.advance(done), control);
    Ok(sink.found.into_inner().expect("no holder panics").into_tally(scanned))
}

/// Takes the words whose gain is that of the known one.
struct Equals<'a> {
    gain: i64,
    rows: &'a [Row],
    count: &'a Count<'a>,
    found: Mutex<Found<'a>>,
}

impl Sink for Equals<'_> {
    fn floor(&self) -> i64 {
        self.gain
    }

    fn take(&self, z: u64, _: i64) -> i64 {
        let mut word = self.count.word.clone();
        add_rows(&self.count.component.space, &mut word, self.rows, z.into());
        self.found.lock().expect("no holder panics").add(word);
        // Ties can be so many that one task takes long, so a limit ends it by raising the floor out of reach.
        if self.count.control.check().is_ok() { self.gain } else { self.gain + 1 }
    }
}

/// It needs a component that has classes, and in which every coordinate costs something.
pub(super) fn by_classes(count: &Count) -> Result<Tally, Limit> {
    let Count { component, word, control, .. } = count;
    let classes = component.classes(control)?.expect("the method applies");
    let (basis, found) = Found::new(count)?;
    let found = Mutex::new(found);
    let add = |tie| found.lock().expect("no holder panics").add(tie);
    let paired = classes.each_tie(classes.first_capacity(), &component.space, &basis, word, &add, control);
    Ok(found.into_inner().expect("no holder panics").into_tally(paired))
}

/// How many disjoint information sets make the walks shortest, and their work.
pub(super) fn best_sets(Count { component, par, .. }: &Count, basis: &Echelon) -> (usize, Work) {
    let space = &component.space;
    let mut choices = Walk::choices(space, basis, |_| true);
    choices.retain(|choice| choice.price > 0);
    let work = |sets: usize| {
        let words = count_within(&choices, par / sets as u64);
        (Echelon::work(space, choices.len()) + space.step_work() * words).times(sets)
    };
    // Some coordinates are always left over, since not every set of the right size is an information set.
    let most = (space.len * 3 / 4 / choices.len().max(1)).clamp(1, tuning::MOST_TIE_SETS);
    let options = (1..=most).take_while(|&sets| sets as u64 <= par + 1).map(|sets| (sets, work(sets)));
    options.min_by(|(_, one), (_, other)| one.total_cmp(other)).expect("one set is always possible")
}

/// A word that costs par cannot cost more than its share of par on every one of some disjoint sets. So a walk
/// within that share on each set meets every tie. A tie is counted on the first set that could have met it.
pub(super) fn by_walks(count: &Count, most_sets: usize) -> Result<Tally, Limit> {
    let Count { component, word, par, control, .. } = count;
    let space = &component.space;
    let (basis, mut found) = Found::new(count)?;
    let sets = disjoint_sets(count, basis, most_sets)?;
    let share = par / sets.len() as u64;
    let is_within_share = |word: &Digits, set: &Echelon| {
        let price = |row: &Row| space.cost(row.pivot) * u64::from(word.get(row.pivot) / row.lead * row.lead);
        set.rows.iter().map(price).sum::<u64>() <= share
    };
    let room = (control.memory() / space.word_bytes()) as usize / tuning::COPIES_OF_ROWS + 1;
    let walked = sets.iter().enumerate().try_for_each(|(index, set)| {
        let seen = Walk::new(space, set, |_| true, share).run(word, room, par + 1, control);
        let is_full = seen.lightest.len() == room;
        for (_, tie) in seen.lightest {
            if !sets[..index].iter().any(|earlier| is_within_share(&tie, earlier)) {
                found.add(tie);
            }
            control.check()?;
        }
        let no_room = is_full.then(|| Limit::Memory { needed: control.memory().0.saturating_mul(2) });
        seen.stopped.or(no_room).map_or(Ok(()), Err)
    });
    Ok(found.into_tally(walked))
}

/// Up to so many forms of a basis, of which no two share a pivot.
fn disjoint_sets(count: &Count, basis: Echelon, most: usize) -> Result<Vec<Echelon>, Limit> {
    let space = &count.component.space;
    let mut is_used = vec![false; space.len];
    let mut sets = vec![basis];
    while let Some(last) = sets.last().filter(|_| sets.len() < most) {
        last.rows.iter().for_each(|row| is_used[row.pivot] = true);
        count.control.afford(space.word_bytes().times(last.rows.len() * (sets.len() + 1)))?;
        let unused_first = space.shuffled(sets.len() as u64, |at| !is_used[at]);
        let next = Echelon::new(space, last.words(), unused_first, count.control)?.without_free_rows(space);
        if next.rows.iter().any(|row| is_used[row.pivot]) {
            break;
        }
        sets.push(next);
    }
    Ok(sets)
}

/// The ties that were met so far.
struct Found<'a> {
    count: &'a Count<'a>,
    /// The rows that cost nothing, with their pivots ascending.
    free: Echelon,
    ties: u64,
    first: Shortlist,
    is_used: Vec<bool>,
    limit: Option<Limit>,
}

impl<'a> Found<'a> {
    /// No ties yet, and the rows that cost something.
    fn new(count: &'a Count<'a>) -> Result<(Echelon, Self), Limit> {
        let Count { component, control, .. } = count;
        let space = &component.space;
        let mut basis = if space.has_free_coordinates() && component.given == Form::Checks {
            let words = Echelon::dual(space, &component.checks(control)?.words(), control)?;
            Echelon::new(space, words, space.free_last(0..space.len), control)?
        } else {
            component.basis(control)?.clone()
        };
        let free = basis.take_free_rows(space);
        let (first, is_used) = (Shortlist::new(count.listed), vec![false; space.len]);
        Ok((basis, Self { count, free, ties: 0, first, is_used, limit: None }))
    }

    /// Adds a tie and its sums with the free rows. Counting up the digits at their pivots lists those in order.
    fn add(&mut self, mut tie: Digits) {
        let Count { component, control, .. } = self.count;
        self.ties += 1;
        tie.nonzero().for_each(|(at, _)| self.is_used[at] = true);
        self.free.reduce(&component.space, &mut tie);
        while self.limit.is_none() {
            match self.first.offer(self.count.in_whole(&tie), control) {
                Ok(true) if self.count_up(&mut tie) => self.limit = control.check().err(),
                Ok(_) => break,
                Err(limit) => self.limit = Some(limit),
            }
        }
    }

    /// Moves to the next sum with the free rows, and says whether there is one.
    fn count_up(&self, word: &mut Digits) -> bool {
        let (space, rows) = (&self.count.component.space, &self.free.rows);
        let Some(last) = rows.iter().rposition(|row| word.get(row.pivot) / row.lead + 1 < row.radix) else {
            return false;
        };
        space.add(word, &rows[last].word, 1);
        rows[last + 1..].iter().for_each(|row| row.reduce(space, word));
        true
    }

    fn into_tally(mut self, finished: Result<(), Limit>) -> Tally {
        let mut count = BigUint::from(self.ties);
        for row in &self.free.rows {
            count *= row.radix;
            row.word.nonzero().for_each(|(at, _)| self.is_used[at] = true);
        }
        let used = (0..self.is_used.len()).filter(|&at| self.is_used[at]);
        let support = used.map(|at| self.count.component.coordinate(at)).collect();
        let limit = finished.and_then(|()| self.count.control.check()).err().or(self.limit);
        Tally { count, first: self.first.into_words(), support, limit }
    }
}
