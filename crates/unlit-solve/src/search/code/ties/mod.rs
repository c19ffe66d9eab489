//! All the lightest words of a coset, once one of them is known.
//!
//! A lightest word is lightest in every component, so the components are counted apart and their counts
//! multiply. Each takes the quickest of these methods:
//!
//! | Method | Suits |
//! | --- | --- |
//! | The transform, in [`each`] | Up to about 2^40 words of two states |
//! | Parity classes, in [`each`] | Plain squares, and whatever else has their structure |
//! | Walks on disjoint information sets, in [`each`] | Few words, or a light answer |
//! | A trellis of syndromes, in [`by_syndromes`] | Few checks, however many ties there are |

mod by_syndromes;
mod each;

use super::Code;
use super::component::{Component, Form};
use super::echelon::Echelon;
use super::transform::{self, Transform};
use super::tuning;
use crate::search::ties::{Tally, Word};
use unlit_core::Limit;
use unlit_core::control::{Control, Work};
use unlit_core::packed::Digits;

impl Code {
    /// Counts the words of a coset that are as light as `lightest`, and lists at least one and up to `listed`.
    /// It gives `None` if that would take more work than `patience`.
    pub fn ties(
        &self,
        lightest: Digits,
        listed: usize,
        patience: Work,
        control: &Control,
    ) -> Result<Option<Tally>, Limit> {
        let lightest = self.space.word(lightest);
        let with_free_rows = self.components_with_free_rows(control)?;
        let components = with_free_rows.as_deref().unwrap_or(&self.components);
        let counts = components.iter().map(|component| Count::plan(component, &lightest, listed, control));
        let counts = counts.collect::<Result<Vec<_>, _>>()?;
        if counts.iter().map(Count::work).sum::<Work>() > patience {
            return Ok(None);
        }
        control.begin("count of the cheapest");
        let mut parts = self.outside(components, &lightest);
        parts.extend(counts.iter().map(Count::run));
        Ok(Some(Tally::product(parts, listed, control)))
    }

    /// The search for one lightest word drops the rows that cost nothing, but each of them multiplies the ties.
    fn components_with_free_rows(&self, control: &Control) -> Result<Option<Vec<Component>>, Limit> {
        if self.free_rows.is_empty() {
            return Ok(None);
        }
        let mut words = self.free_rows.clone();
        for component in &self.components {
            for row in &component.basis(control)?.rows {
                let mut word = self.space.zero();
                component.put_back(&row.word, &mut word);
                words.push(word);
            }
        }
        let rows = Echelon::new(&self.space, words, self.space.free_last(0..self.space.len), control)?;
        Component::all(&self.space, Form::Basis, rows, None, control).map(Some)
    }

    /// The coordinates in no component. No basis word changes them, or else no check sees them.
    fn outside(&self, components: &[Component], lightest: &Digits) -> Vec<Tally> {
        let mut is_outside = vec![true; self.space.len];
        for component in components {
            (0..component.space.len).for_each(|at| is_outside[component.coordinate(at)] = false);
        }
        let outside = (0..self.space.len).filter(|&at| is_outside[at]);
        match self.form {
            Form::Basis => vec![Tally::only(Word::new(outside.map(|at| (at, lightest.get(at)))))],
            Form::Checks => {
                let free = outside.filter(|&at| self.space.cost(at) == 0);
                free.map(|at| Tally::any_digit(at, self.space.modulus)).collect()
            }
        }
    }
}

/// The count for one component.
struct Count<'a> {
    component: &'a Component,
    /// One of its lightest words, and what that costs.
    word: Digits,
    par: u64,
    listed: usize,
    /// The quickest first.
    methods: Vec<(Method, Work)>,
    control: &'a Control<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Method {
    Transform,
    Classes,
    Walks { sets: usize },
    Syndromes,
}

impl<'a> Count<'a> {
    fn plan(
        component: &'a Component,
        whole: &Digits,
        listed: usize,
        control: &'a Control<'a>,
    ) -> Result<Self, Limit> {
        control.check()?;
        let (space, word) = (&component.space, component.share_of(whole));
        let mut count =
            Self { component, par: space.weigh(&word), word, listed, methods: Vec::new(), control };
        if component.has_syndromes() {
            count.methods.push((Method::Syndromes, by_syndromes::work(&count)));
        }
        if component.has(Form::Basis) && count.work() > Echelon::work(space, component.basis_size.rows) {
            let basis = component.basis(control)?;
            let rank = basis.rows.iter().filter(|row| space.cost(row.pivot) > 0).count();
            let (sets, work) = each::best_sets(&count, basis);
            count.methods.push((Method::Walks { sets }, work));
            if space.modulus == 2 && rank <= transform::MAX_RANK {
                count.methods.push((Method::Transform, Transform::work(rank, space.len, space.total_cost())));
            }
            if count.work() > tuning::CLASSES_SETUP
                && !space.has_free_coordinates()
                && let Some(classes) = component.classes(control)?
            {
                count.methods.push((Method::Classes, classes.work()));
            }
        }
        count.methods.sort_by(|(_, one), (_, other)| one.total_cmp(other));
        Ok(count)
    }

    fn work(&self) -> Work {
        self.methods.iter().map(|&(_, work)| work).fold(Work::UNLIMITED, Work::min)
    }

    /// A method that runs out of memory gives way to the next, unless that is far slower.
    fn run(&self) -> Tally {
        let known = || Tally::only(self.in_whole(&self.word));
        let mut tally = Tally { limit: Some(Limit::BEYOND_ANY_MEMORY), ..known() };
        let longest = self.work().max(tuning::TIE_FALLBACK);
        for &(method, _) in self.methods.iter().filter(|&&(_, work)| work <= longest) {
            if !matches!(tally.limit, Some(Limit::Memory { .. })) {
                break;
            }
            tally = match self.run_method(method) {
                Ok(found) if !found.first.is_empty() => found,
                Ok(Tally { limit, .. }) => Tally { limit, ..known() },
                Err(limit) => Tally { limit: Some(limit), ..known() },
            };
        }
        tally
    }

    fn run_method(&self, method: Method) -> Result<Tally, Limit> {
        match method {
            Method::Transform => each::by_transform(self),
            Method::Classes => each::by_classes(self),
            Method::Walks { sets } => each::by_walks(self, sets),
            Method::Syndromes => by_syndromes::count(self),
        }
    }

    /// A word of the component, at the coordinates of the whole code.
    fn in_whole(&self, word: &Digits) -> Word {
        Word::new(word.nonzero().map(|(at, digit)| (self.component.coordinate(at), digit)))
    }
}

#[cfg(test)]
impl Code {
    /// The count by each method that applies, for each component.
    pub fn ties_by_every_method(
        &self,
        lightest: Digits,
        listed: usize,
        control: &Control,
    ) -> Vec<Vec<Tally>> {
        let (lightest, own) = (self.space.word(lightest), self.components_with_free_rows(control).unwrap());
        let by_every_method = |component: &Component| {
            let count = Count::plan(component, &lightest, listed, control).unwrap();
            let mut methods = vec![Method::Walks { sets: 1 }, Method::Walks { sets: 3 }, Method::Syndromes];
            methods.extend((self.space.modulus == 2).then_some(Method::Transform));
            methods.into_iter().map(|method| count.run_method(method).unwrap()).collect()
        };
        own.as_deref().unwrap_or(&self.components).iter().map(by_every_method).collect()
    }
}
