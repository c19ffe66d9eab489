//! Sixteen costs at a time: blending them, and moving them between the lanes of a vector.

use fearless_simd::{Simd, SimdBase, SimdInt, u8x32, u16x16};

pub(super) const LANES: usize = 16;
pub(super) type Lanes = [u16; LANES];

/// The cost of having either of two ways: their minimum, or a smoothed one that is lower where both are good.
///
/// At the temperature `t` it is close to `-t * ln(exp(-a / t) + exp(-b / t))`, so blending all the ways through a
/// strip adds up their likelihoods. But it stays in whole numbers, which have far more range.
#[derive(Clone, Copy)]
pub(super) struct Blend {
    /// A cost that is so much above the other does not count.
    reach: u16,
    /// Turns a part of the reach into a fraction of 2^16.
    stretch: u16,
}

impl Blend {
    /// The true minimum, the only blend that gives a bound.
    pub const EXACT: Self = Self { reach: 0, stretch: 0 };

    pub fn at(temperature: f32) -> Self {
        let reach = ((8.0 * std::f32::consts::LN_2 * temperature) as u16).clamp(1, 8 << 8);
        Self { reach, stretch: u16::MAX / reach }
    }

    /// Dips below the minimum by the fourth power of how close the two are, and by an eighth of the reach at most.
    /// Fractions have eight bits, so that their products fit a lane.
    #[inline(always)]
    pub fn of<S: Simd>(self, a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
        let (least, reach) = (a.min(b), u16x16::splat(a.simd, self.reach));
        let closeness = (reach.saturating_sub(a.max(b) - least) * self.stretch) >> 8;
        let square = (closeness * closeness) >> 8;
        least.saturating_sub((((square * square) >> 8) * (self.reach / 8)) >> 8)
    }

    #[inline(always)]
    pub fn merge<S: Simd>(self, costs: &mut Lanes, others: u16x16<S>) {
        self.of(u16x16::load_array_ref(others.simd, costs), others).store_array(costs);
    }
}

/// Gives each lane the cost of another, or the highest.
#[derive(Clone, Copy)]
pub(super) struct LaneMap {
    bytes: [u8; 2 * LANES],
    /// The highest cost for the lanes that have no source, and 0 for the others.
    missing: Lanes,
}

impl LaneMap {
    pub fn new(source: impl Fn(usize) -> Option<usize>) -> Self {
        let sources: [_; LANES] = std::array::from_fn(source);
        Self {
            bytes: std::array::from_fn(|byte| (2 * sources[byte / 2].unwrap_or(0) + byte % 2) as u8),
            missing: sources.map(|source| source.map_or(u16::MAX, |_| 0)),
        }
    }

    #[inline(always)]
    pub fn of<S: Simd>(self, costs: u16x16<S>) -> u16x16<S> {
        costs.swizzle_dyn(u8x32::load_array(costs.simd, self.bytes))
            | u16x16::load_array(costs.simd, self.missing)
    }
}

/// Blends the lanes that have one key into the first of them. Each takes in the next, then the second next, and so on.
pub(super) struct Gathering(Vec<LaneMap>);

impl Gathering {
    /// Every key must have as many lanes as any other.
    pub fn new(keys: &[u32]) -> Self {
        let twins = |lane: usize| (lane..keys.len()).filter(move |&other| keys[other] == keys[lane]);
        let distances = [1, 2, 4, 8].into_iter().filter(|&distance| distance < twins(0).count());
        Self(distances.map(|distance| LaneMap::new(|lane| twins(lane).nth(distance))).collect())
    }

    #[inline(always)]
    pub fn of<S: Simd>(&self, blend: Blend, mut costs: u16x16<S>) -> u16x16<S> {
        for map in &self.0 {
            costs = blend.of(costs, map.of(costs));
        }
        costs
    }
}
