//! How the assignments of two classes fix a word.

use super::span::{LinearMap, Span};

/// A class's assignment and the bits that a pair leaves free must fit one `u64` together.
const MAX_CLASS_RANK: usize = 44;
const MAX_FREE: usize = 16;

/// How assignments of a best and a second-best class determine the rest.
///
/// If the two classes overlap, some pairs of assignments contradict each other. They still map to real words,
/// so they cost time but never truth.
pub(super) struct ClassPair {
    pub classes: [usize; 2],
    pub others: [usize; 2],
    /// Dimensions that neither class sees. They are counted through as extra bits of the first assignment.
    pub free: usize,
    /// Each class's share of `z`.
    pub to_z: [LinearMap; 2],
    /// Each class's share of the other two assignments, in the two halves of the result.
    pub to_others: [LinearMap; 2],
}

impl ClassPair {
    /// Every class with every other, unless one of the pairs is beyond the method.
    pub fn all(spans: &[Span; 4], rank: usize) -> Option<Vec<Self>> {
        if spans.iter().any(|span| span.rank() > MAX_CLASS_RANK) {
            return None;
        }
        let pairs = (0..4).flat_map(|a| (0..4).filter(move |&b| b != a).map(move |b| [a, b]));
        pairs.map(|classes| Self::new(spans, classes, rank)).collect()
    }

    fn new(spans: &[Span; 4], classes: [usize; 2], rank: usize) -> Option<Self> {
        let mut others = (0..4).filter(|class| !classes.contains(class));
        let others = [others.next()?, others.next()?];

        // Complete the two bases to one of all columns. Each bit of an assignment gets its index in that joint
        // basis, or none if the bits before it already decide it.
        let mut joint = Span::default();
        let mut indices = [Vec::new(), Vec::new()];
        for (side, class) in classes.into_iter().enumerate() {
            for &mask in spans[class].basis() {
                indices[side].push(joint.insert(mask));
            }
        }
        let free = rank - joint.rank();
        if free > MAX_FREE {
            return None;
        }
        for bit in 0..rank {
            if let Some(index) = joint.insert(1 << bit) {
                indices[0].push(Some(index));
            }
        }

        // The dual basis has, for each index, the `z` whose product is 1 with that vector alone.
        let units: Vec<_> = (0..rank).map(|bit| joint.express(1 << bit)).collect();
        let dual = |index: usize| units.iter().rfold(0, |z, unit| z << 1 | unit >> index & 1);
        let names: [Vec<u128>; 2] =
            indices.map(|side| side.into_iter().map(|index| index.map_or(0, dual)).collect());
        let seen_by_others =
            |&z: &u128| spans[others[0]].assignment(z) | spans[others[1]].assignment(z) << 64;
        let seen: [Vec<u128>; 2] = names.each_ref().map(|side| side.iter().map(seen_by_others).collect());
        Some(Self {
            classes,
            others,
            free,
            to_z: names.map(|side| LinearMap::new(&side)),
            to_others: seen.map(|side| LinearMap::new(&side)),
        })
    }
}
