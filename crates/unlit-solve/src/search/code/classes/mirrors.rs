//! Reflections that take every word of a coset to another of the same cost.
//!
//! Of a word and its images only one need be found, which on a fully lit square saves seven pairs in eight.

use super::super::columns::{Place, class_of};
use super::super::echelon::Echelon;
use super::super::space::Space;
use super::pair::ClassPair;
use super::span::{LinearMap, Span};
use unlit_core::packed::Digits;

#[derive(Default)]
pub(super) struct Mirrors {
    /// For each class, the affine maps of its assignments under the reflections that keep every class in place.
    within: [Vec<(LinearMap, u64)>; 4],
    /// Where the reflection in the diagonal sends each class, if that is a symmetry.
    transposed: Option<[usize; 4]>,
}

/// A reflection's action on the names of words: the image of `z = 0`, and what each bit of `z` adds.
struct Reflection {
    classes: [usize; 4],
    offset: u128,
    bits: Vec<u128>,
}

impl Mirrors {
    /// Tries the reflections of the smallest rectangle around the coordinates on the coset of `start`.
    pub fn of(
        places: &[Place],
        spans: &[Span; 4],
        pairs: &[ClassPair],
        space: &Space,
        basis: &Echelon,
        start: &Digits,
    ) -> Self {
        let ends = |axis: usize| {
            let along = || places.iter().map(move |place| place[axis]);
            (along().min().unwrap_or(0), along().max().unwrap_or(0))
        };
        let ((top, bottom), (left, right)) = (ends(0), ends(1));
        let action = |reflect: &dyn Fn(Place) -> Place| Reflection::of(places, reflect, space, basis, start);
        let mut mirrors = Self::default();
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
            for (class, span) in spans.iter().enumerate() {
                let pair = pairs.iter().find(|pair| pair.classes[0] == class).expect("each class leads");
                let image = |bit: usize| span.assignment(action.apply_linear(pair.to_z[0].apply(1 << bit)));
                let linear = LinearMap::new(&(0..span.rank()).map(image).collect::<Vec<_>>());
                mirrors.within[class].push((linear, span.assignment(action.offset) as u64));
            }
        }
        let diagonal = action(&|[row, column]| [top + column - left, left + row - top]);
        mirrors.transposed = diagonal.map(|action| action.classes);
        mirrors
    }

    /// Whether a mirror takes this assignment to a smaller one, which stands in for it.
    pub fn is_image(&self, class: usize, assignment: u64) -> bool {
        self.within[class]
            .iter()
            .any(|(linear, offset)| linear.apply(assignment) as u64 ^ offset < assignment)
    }

    /// Whether an earlier pair of classes stands in for this one. A pair that the diagonal reverses is kept
    /// in the order that wins ties; other pairs must keep their order for ties to fall alike.
    pub fn is_image_pair(&self, [a, b]: [usize; 2]) -> bool {
        self.transposed.is_some_and(|to| [to[a], to[b]] < [a, b] && (a > b || to[a] < to[b]))
    }
}

impl Reflection {
    fn of(
        places: &[Place],
        reflect: &dyn Fn(Place) -> Place,
        space: &Space,
        basis: &Echelon,
        start: &Digits,
    ) -> Option<Self> {
        let mut classes = [0, 1, 2, 3];
        let mut images = Vec::new();
        for (at, &place) in places.iter().enumerate() {
            let image = places.binary_search(&reflect(place)).ok()?;
            if space.cost(image) != space.cost(at) {
                return None;
            }
            images.push(image);
            classes[class_of(place)] = class_of(reflect(place));
        }
        // The basis is reduced, so a word of the code shows its name at the pivots.
        let name = |mut word: Digits| {
            let z = basis.rows.iter().rfold(0, |z, row| z << 1 | u128::from(word.get(row.pivot)));
            basis.reduce(space, &mut word);
            (word.sum() == 0).then_some(z)
        };
        let mut shift = space.gather(start, &images);
        space.add(&mut shift, start, 1);
        let offset = name(shift)?;
        let bits =
            basis.rows.iter().map(|row| name(space.gather(&row.word, &images))).collect::<Option<_>>()?;
        Some(Self { classes, offset, bits })
    }

    fn apply_linear(&self, z: u128) -> u128 {
        (0..).zip(&self.bits).filter(|(i, _)| z >> i & 1 == 1).fold(0, |sum, (_, image)| sum ^ image)
    }
}
