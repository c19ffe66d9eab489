//! Moves the entries of a block of likelihoods to where a press takes them.
//!
//! A press changes each digit on its own. Where eight states are a whole number of digits, each vector of eight
//! therefore leads to one whole vector, whose lanes are always permuted in the same way.

use fearless_simd::{Simd, SimdBase, f32x8, u8x32};

const LANES: usize = 8;

pub(super) struct BlockShuffle {
    /// The place that each place leads to.
    targets: Vec<u16>,
    vectors: Option<Swizzles>,
}

struct Swizzles {
    /// Takes each lane from the one that it leads to.
    backward: [u8; 32],
    /// Each takes every lane from one of those that lead to it. Several do where a digit is forgotten.
    forward: Vec<[u8; 32]>,
    /// 1 for the lanes that any lead to, and 0 for the others.
    is_reached: [f32; LANES],
}

impl BlockShuffle {
    /// `None` if every entry stays in its place.
    pub fn new(targets: Vec<u16>, states: u8) -> Option<Self> {
        let has_vectors = matches!(states, 2 | 8) && targets.len() >= LANES;
        let moves_any = (0..).zip(&targets).any(|(place, &target)| place != target);
        moves_any.then(|| Self { vectors: has_vectors.then(|| Swizzles::new(&targets)), targets })
    }

    #[inline(always)]
    pub fn gather_one_by_one<T: Copy>(&self, next: &[T], buffer: &mut [T]) {
        for (slot, &target) in buffer.iter_mut().zip(&self.targets) {
            *slot = next[usize::from(target)];
        }
    }

    /// Copies to each place of `buffer` the entry of `next` that the place leads to.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, next: &[f32], buffer: &mut [f32]) {
        let Some(swizzles) = &self.vectors else { return self.gather_one_by_one(next, buffer) };
        let (swizzle, next) = (u8x32::load_array(simd, swizzles.backward), next.as_chunks::<LANES>().0);
        for (slots, targets) in
            buffer.as_chunks_mut::<LANES>().0.iter_mut().zip(self.targets.as_chunks::<LANES>().0)
        {
            f32x8::load_array_ref(simd, &next[usize::from(targets[0]) / LANES])
                .swizzle_dyn(swizzle)
                .store_array(slots);
        }
    }

    /// Adds each of `flows` to the entry of `next` that its place leads to.
    #[inline(always)]
    pub fn scatter<S: Simd>(&self, simd: S, flows: &[f32], next: &mut [f32]) {
        let Some(swizzles) = &self.vectors else {
            for (&target, flow) in self.targets.iter().zip(flows) {
                next[usize::from(target)] += flow;
            }
            return;
        };
        let (is_reached, next) =
            (f32x8::load_array(simd, swizzles.is_reached), next.as_chunks_mut::<LANES>().0);
        for &swizzle in &swizzles.forward {
            let swizzle = u8x32::load_array(simd, swizzle);
            for (flows, targets) in
                flows.as_chunks::<LANES>().0.iter().zip(self.targets.as_chunks::<LANES>().0)
            {
                let entries = &mut next[usize::from(targets[0]) / LANES];
                let arriving = f32x8::load_array_ref(simd, flows).swizzle_dyn(swizzle) * is_reached;
                (f32x8::load_array_ref(simd, entries) + arriving).store_array(entries);
            }
        }
    }
}

impl Swizzles {
    fn new(targets: &[u16]) -> Self {
        let target = |lane: usize| usize::from(targets[lane]) % LANES;
        let sources = |lane: usize| (0..LANES).filter(move |&source| target(source) == lane);
        let forward = |number| swizzle(|lane| sources(lane).nth(number).unwrap_or(0));
        Self {
            backward: swizzle(target),
            forward: (0..sources(target(0)).count()).map(forward).collect(),
            is_reached: std::array::from_fn(|lane| f32::from(sources(lane).next().is_some())),
        }
    }
}

/// For each byte of a vector the byte that it takes, if each lane takes the lane `source`.
fn swizzle(source: impl Fn(usize) -> usize) -> [u8; 32] {
    let sources: [usize; LANES] = std::array::from_fn(source);
    std::array::from_fn(|byte| (4 * sources[byte / 4] + byte % 4) as u8)
}
