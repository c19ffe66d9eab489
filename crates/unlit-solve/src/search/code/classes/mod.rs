//! Exact search through four classes of coordinates that each see only about half of the code.
//!
//! On a plain square, the cells of one parity of row and column tell apart only about `2^(d/2)` of the
//! `2^d` solutions, and two classes together nearly fix one. A word's gain is the sum of four class gains
//! `F₁ ≥ F₂ ≥ F₃ ≥ F₄`, so it is at most `F₁ + 3F₂`. We list each class's best assignments by a transform of
//! half the rank, then try pairs of them by falling `F₁ + 3F₂` until that cannot beat the best word.
//!
//! Say that the best word so far gains 200, and no class can gain more than 80. A better word needs a second class
//! that gains more than 40, as 80 + 3 · 40 is only 200. Few assignments do, and only those need be paired.

mod filter;
mod mirrors;
mod pair;
mod pairing;
mod shortlist;
mod span;

use mirrors::Mirrors;
use pair::ClassPair;
use pairing::Pairing;
use shortlist::Shortlist;
use span::Span;

use super::columns::{Column, Place, class_of, columns};
use super::echelon::Echelon;
use super::job::Job;
use super::space::Space;
use super::transform::Transform;
use super::tuning;
use unlit_core::Limit;
use unlit_core::control::{Control, Work};
use unlit_core::packed::Digits;

pub(super) struct Classes {
    places: Vec<Place>,
    /// The span of each class's columns. An assignment gives the product of `z` with each basis column.
    spans: [Span; 4],
    pairs: Vec<ClassPair>,
    rank: usize,
    work: Work,
}

impl Classes {
    /// Measures the ranks, and gives `None` if they are beyond the method.
    pub fn new(
        space: &Space,
        basis: &Echelon,
        places: &[Place],
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
        let (rank, zero) = (basis.rows.len(), space.zero());
        let mut spans: [Span; 4] = Default::default();
        let mut work = tuning::CLASSES_SETUP;
        for (class, span) in spans.iter_mut().enumerate() {
            let columns = columns(space, &basis.rows, &zero, |at| class_of(places[at]) == class, control)?;
            for column in &columns {
                span.insert(column.mask);
            }
            work += Transform::work(span.rank(), columns.len(), space.total_cost() / 4);
        }
        // Widely varied costs give each shortlist many tiers, and the pairing lists every two of them.
        work += tuning::TIER_PAIR * ((space.total_cost() as f64).powi(2) / space.len as f64);
        let Some(pairs) = ClassPair::all(&spans, rank) else { return Ok(None) };
        for ClassPair { classes: [a, b], free, .. } in &pairs {
            let all = ((spans[*a].rank() + spans[*b].rank() + free) as f64).exp2();
            work += tuning::CLASS_PAIR * (all * tuning::PAIRS_TRIED / (rank as f64 / 2.0).exp2());
        }
        Ok(Some(Self { places: places.to_vec(), spans, pairs, rank, work }))
    }

    /// The estimate for one search.
    pub fn work(&self) -> Work {
        self.work
    }

    /// How many assignments each shortlist may hold at first.
    pub fn first_capacity(&self) -> usize {
        let expected = (tuning::SHORTLIST_EXPONENT * self.rank as f64).exp2();
        ((tuning::SHORTLIST_MARGIN * expected) as usize).max(tuning::SHORTEST_SHORTLIST)
    }

    /// Searches with shortlists of `capacity` assignments, and again with longer ones while they prove too short.
    pub fn search(
        &self,
        mut capacity: usize,
        space: &Space,
        basis: &Echelon,
        job: &mut Job,
    ) -> Result<(), Limit> {
        while !job.best.is_proven() {
            let start = job.best.word.clone();
            let mirrors = Mirrors::of(&self.places, &self.spans, &self.pairs, space, basis, &start);
            let lists = self.shortlists(capacity, space, basis, &start, &mirrors, job.control)?;
            job.control.begin("pairing parity classes");
            let pairs = self.pairs.iter().filter(|pair| !mirrors.is_image_pair(pair.classes)).collect();
            Pairing { space, rows: &basis.rows, pairs, lists: &lists, start: &start }.run(job)?;
            capacity = capacity.saturating_mul(tuning::SHORTLIST_GROWTH);
        }
        Ok(())
    }

    /// Shows `visit` each word that is as light as `lightest`, once. Mirror images are ties, so none is left out.
    pub fn each_tie(
        &self,
        mut capacity: usize,
        space: &Space,
        basis: &Echelon,
        lightest: &Digits,
        visit: &(dyn Fn(Digits) + Sync),
        control: &Control,
    ) -> Result<(), Limit> {
        loop {
            let lists = self.shortlists(capacity, space, basis, lightest, &Mirrors::default(), control)?;
            let pairs = self.pairs.iter().collect();
            let pairing = Pairing { space, rows: &basis.rows, pairs, lists: &lists, start: lightest };
            if pairing.sees_all_ties() {
                control.begin("count of the cheapest, by parity classes");
                return pairing.each_tie(visit, control);
            }
            capacity = capacity.saturating_mul(tuning::SHORTLIST_GROWTH);
        }
    }

    /// The best assignments of each class, where the assignment 0 is that of `start`.
    fn shortlists(
        &self,
        capacity: usize,
        space: &Space,
        basis: &Echelon,
        start: &Digits,
        mirrors: &Mirrors,
        control: &Control,
    ) -> Result<Vec<Shortlist>, Limit> {
        control.secure(tuning::SHORTLIST_ENTRY.times(capacity).times(4))?;
        control.begin("listing parity classes");
        let mut lists = Vec::new();
        for (class, span) in self.spans.iter().enumerate() {
            let columns =
                columns(space, &basis.rows, start, |at| class_of(self.places[at]) == class, control)?;
            let local = |&Column { mask, weight }| Column { mask: span.express(mask) as u64, weight };
            let transform =
                Transform { columns: columns.iter().map(local).collect(), rank: span.rank() as u32 };
            let advance = |done| control.advance((class as f64 + done) / 4.0);
            let is_image = |assignment| mirrors.is_image(class, assignment);
            lists.push(Shortlist::new(&transform, capacity, &is_image, &advance, control)?);
        }
        Ok(lists)
    }
}
