//! Reflections that take every word of a coset to another of the same cost.
//!
//! Of a word and its images only one need be found, which on a fully lit square saves seven pairs in eight.

use super::super::echelon::Echelon;
use super::super::space::Space;
use super::span::Linear;
use super::{Classes, Place, class_of};
use crate::packed::Digits;

#[derive(Default)]
pub(super) struct Symmetry {
    /// For each class, the affine maps of its assignments under the reflections that keep every class in place.
    mirrors: [Vec<(Linear, u64)>; 4],
    /// Where the reflection in the diagonal sends each class, if that is a symmetry.
    transposed: Option<[usize; 4]>,
}

/// A reflection's action on the names of words: the image of `z = 0`, and what each bit of `z` adds.
struct Action {
    classes: [usize; 4],
    offset: u128,
    bits: Vec<u128>,
}

impl Symmetry {
    /// Tries the reflections of the smallest rectangle around the coordinates on the coset of `start`.
    pub fn of(classes: &Classes, space: &Space, basis: &Echelon, start: &Digits) -> Self {
        let ends = |axis: usize| {
            let along = || classes.places.iter().map(move |place| place[axis]);
            (along().min().unwrap_or(0), along().max().unwrap_or(0))
        };
        let ((top, bottom), (left, right)) = (ends(0), ends(1));
        let action =
            |reflect: &dyn Fn(Place) -> Place| Action::of(&classes.places, reflect, space, basis, start);
        let mut symmetry = Self::default();
        for (flip_rows, flip_columns) in [(true, false), (false, true), (true, true)] {
            let mirror = |[row, column]: Place| {
                [
                    if flip_rows { top + bottom - row } else { row },
                    if flip_columns { left + right - column } else { column },
                ]
            };
            let Some(action) = action(&mirror).filter(|action| action.classes == [0, 1, 2, 3]) else {
                continue;
            };
            for (class, span) in classes.spans.iter().enumerate() {
                let pair =
                    classes.pairs.iter().find(|pair| pair.classes[0] == class).expect("each class leads");
                let image = |bit: usize| span.assignment(action.apply_linear(pair.to_z[0].apply(1 << bit)));
                let linear = Linear::new(&(0..span.rank()).map(image).collect::<Vec<_>>());
                symmetry.mirrors[class].push((linear, span.assignment(action.offset) as u64));
            }
        }
        let diagonal = action(&|[row, column]| [top + column - left, left + row - top]);
        symmetry.transposed = diagonal.map(|action| action.classes);
        symmetry
    }

    /// Whether a mirror takes this assignment to a smaller one, which stands in for it.
    pub fn is_image(&self, class: usize, assignment: u64) -> bool {
        self.mirrors[class]
            .iter()
            .any(|(linear, offset)| linear.apply(assignment) as u64 ^ offset < assignment)
    }

    /// Whether an earlier pair of classes stands in for this one. A pair that the diagonal reverses is kept
    /// in the order that wins ties; other pairs must keep their order for ties to fall alike.
    pub fn is_image_pair(&self, [a, b]: [usize; 2]) -> bool {
        self.transposed.is_some_and(|to| [to[a], to[b]] < [a, b] && (a > b || to[a] < to[b]))
    }
}

impl Action {
    fn of(
        places: &[Place],
        reflect: &dyn Fn(Place) -> Place,
        space: &Space,
        basis: &Echelon,
        start: &Digits,
    ) -> Option<Self> {
        let mut classes = [0, 1, 2, 3];
        let mut source = Vec::new();
        for (at, &place) in places.iter().enumerate() {
            source.push(
                places.binary_search(&reflect(place)).ok().filter(|&to| space.cost(to) == space.cost(at))?,
            );
            classes[class_of(place)] = class_of(reflect(place));
        }
        // The basis is reduced, so a word of the code shows its name at the pivots.
        let name = |mut word: Digits| {
            let z = basis.rows.iter().rfold(0, |z, row| z << 1 | u128::from(word.get(row.pivot)));
            basis.reduce(space, &mut word);
            (word.sum() == 0).then_some(z)
        };
        let mut shift = space.gather(start, &source);
        space.add(&mut shift, start, 1);
        let offset = name(shift)?;
        let bits =
            basis.rows.iter().map(|row| name(space.gather(&row.word, &source))).collect::<Option<_>>()?;
        Some(Self { classes, offset, bits })
    }

    fn apply_linear(&self, z: u128) -> u128 {
        (0..).zip(&self.bits).filter(|(i, _)| z >> i & 1 == 1).fold(0, |sum, (_, image)| sum ^ image)
    }
}
