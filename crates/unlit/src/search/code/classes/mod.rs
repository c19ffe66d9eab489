//! Exact search through four classes of coordinates that each see only about half of the code.
//!
//! On a plain square, the cells of one parity of row and column tell apart only about `2^(d/2)` of the
//! `2^d` solutions, and two classes together nearly fix one. A word's gain is the sum of four class gains
//! `F₁ ≥ F₂ ≥ F₃ ≥ F₄`, so it is at most `F₁ + 3F₂`. We list each class's best assignments by a transform of
//! half the rank, then sweep pairs of them by falling `F₁ + 3F₂` until that cannot beat the best word.

mod filter;
mod list;
mod span;
mod sweep;
mod symmetry;

use list::List;
use span::{Linear, Span};
use sweep::Sweep;
use symmetry::Symmetry;

use super::best::Job;
use super::columns::{Column, columns};
use super::echelon::Echelon;
use super::space::Space;
use super::transform::Transform;
use crate::Limit;
use crate::control::Control;
use crate::packed::Digits;

/// A class's assignment and the bits that a pair leaves free must fit one `u64` together.
const MAX_CLASS_RANK: usize = 44;
const MAX_FREE: usize = 16;

/// A coordinate's row and column.
pub(super) type Place = [usize; 2];

pub(super) fn class_of([row, column]: Place) -> usize {
    row % 2 * 2 + column % 2
}

pub(super) struct Classes {
    places: Vec<Place>,
    /// The span of each class's columns. An assignment gives the product of `z` with each basis column.
    spans: [Span; 4],
    pairs: Vec<Pair>,
    rank: usize,
    work: f64,
}

/// How assignments of a best and a second-best class determine the rest.
///
/// If the two classes overlap, some pairs of assignments contradict each other. They still map to real words,
/// so they cost time but never truth.
struct Pair {
    classes: [usize; 2],
    others: [usize; 2],
    /// Dimensions that neither class sees. They are counted through as extra bits of the first assignment.
    free: usize,
    /// Each class's share of `z`.
    to_z: [Linear; 2],
    /// Each class's share of the other two assignments, in the two halves of the result.
    to_others: [Linear; 2],
}

impl Classes {
    /// Measures the ranks, and gives `None` if they are beyond the method.
    pub fn new(
        space: &Space,
        basis: &Echelon,
        places: &[Place],
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
        let (rank, zero) = (basis.rows.len(), space.word(Digits::zeros(space.len)));
        let mut spans: [Span; 4] = Default::default();
        let mut work = 1e6;
        for (class, span) in (0..).zip(&mut spans) {
            let columns = columns(space, &basis.rows, &zero, |at| class_of(places[at]) == class, control)?;
            columns.iter().for_each(|column| _ = span.insert(column.mask));
            work += Transform::work(span.rank(), columns.len(), space.total_cost() / 4);
        }
        // Widely varied costs give each list many levels, and the sweep lists every two of them.
        work += 500.0 * (space.total_cost() as f64).powi(2) / space.len as f64;
        let ordered = (0..4).flat_map(|a| (0..4).filter(move |&b| b != a).map(move |b| [a, b]));
        let Some(pairs) = ordered.map(|classes| Pair::new(&spans, classes, rank)).collect::<Option<Vec<_>>>()
        else {
            return Ok(None);
        };
        for Pair { classes: [a, b], free, .. } in &pairs {
            // With normally distributed gains, about this share of all pairs is high enough to be tried.
            let tried = 0.05 * (-(rank as f64) / 2.0).exp2();
            work += 2.0 * tried * ((spans[*a].rank() + spans[*b].rank() + free) as f64).exp2();
        }
        Ok(Some(Self { places: places.to_vec(), spans, pairs, rank, work }))
    }

    /// Roughly the nanoseconds that a search takes.
    pub fn work(&self) -> f64 {
        self.work
    }

    pub fn search(&self, space: &Space, basis: &Echelon, job: &mut Job) -> Result<(), Limit> {
        // Normally distributed gains need lists of about 2^(0.275 d); this is four times that.
        self.search_from((0.275 * self.rank as f64 + 2.0).exp2().max(4096.0) as usize, space, basis, job)
    }

    /// Searches with lists of `capacity` entries, and again with longer ones while they prove too short.
    pub fn search_from(
        &self,
        mut capacity: usize,
        space: &Space,
        basis: &Echelon,
        job: &mut Job,
    ) -> Result<(), Limit> {
        while !job.best.is_proven() {
            let control = job.control;
            control.afford(4 * List::BYTES_PER_ENTRY * capacity as u64)?;
            control.begin("listing parity classes");
            let start = job.best.word.clone();
            let symmetry = Symmetry::of(self, space, basis, &start);
            let mut lists = Vec::new();
            for (class, span) in (0..).zip(&self.spans) {
                let columns =
                    columns(space, &basis.rows, &start, |at| class_of(self.places[at]) == class, control)?;
                let local = |&Column { mask, weight }| Column { mask: span.express(mask) as u64, weight };
                let transform =
                    Transform { columns: columns.iter().map(local).collect(), rank: span.rank() as u32 };
                let advance = |done| control.advance((class as f64 + done) / 4.0);
                lists.push(List::new(
                    &transform,
                    capacity,
                    &|assignment| symmetry.is_image(class, assignment),
                    &advance,
                    control,
                )?);
            }
            control.begin("pairing parity classes");
            let pairs = self.pairs.iter().filter(|pair| !symmetry.is_image_pair(pair.classes)).collect();
            Sweep { space, rows: &basis.rows, pairs, lists: &lists, start: &start }.run(job)?;
            capacity = capacity.saturating_mul(8);
        }
        Ok(())
    }
}

impl Pair {
    fn new(spans: &[Span; 4], classes: [usize; 2], rank: usize) -> Option<Self> {
        let mut others = (0..4).filter(|class| !classes.contains(class));
        let others = [others.next()?, others.next()?];
        // Complete the two bases to one of all columns. The dual basis then turns assignments into `z`.
        let mut joint = Span::default();
        let [mut first, second] =
            classes.map(|c| spans[c].basis().iter().map(|&mask| joint.insert(mask)).collect::<Vec<_>>());
        let free = rank - joint.rank();
        first.extend((0..rank).filter_map(|bit| joint.insert(1 << bit)).map(Some));
        if free > MAX_FREE || spans.iter().any(|span| span.rank() > MAX_CLASS_RANK) {
            return None;
        }
        let units: Vec<_> = (0..rank).map(|bit| joint.express(1 << bit)).collect();
        let dual = |index: &Option<usize>| {
            index.map_or(0, |i| units.iter().rfold(0, |z, unit| z << 1 | unit >> i & 1))
        };
        let images = [first, second].map(|indices| indices.iter().map(dual).collect::<Vec<_>>());
        let seen_by_others =
            |&z: &u128| spans[others[0]].assignment(z) | spans[others[1]].assignment(z) << 64;
        let to_others =
            images.each_ref().map(|zs| Linear::new(&zs.iter().map(seen_by_others).collect::<Vec<_>>()));
        Some(Self { classes, others, free, to_z: images.each_ref().map(|zs| Linear::new(zs)), to_others })
    }
}
