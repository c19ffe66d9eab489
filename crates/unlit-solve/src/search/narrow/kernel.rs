//! Moves a table of costs back by one turn.
//!
//! The table before a turn is `before[state] = min over presses of (cost + after[next state])`. A press changes
//! each digit of the state on its own. So the states are cut into *blocks* that share their high digits: a block
//! leads to one whole block, and inside it the low digits always move, and cost, in the same way. That way is
//! worked out once for each number of presses, as a [`Shuffle`].
//!
//! For example, a press that flips bits 0 and 12 leads from the block at 0 to the block at 4096, and swaps each
//! even entry with the odd one after it.
//!
//! What holds for blocks holds for *tiles*, the smaller blocks that fit one vector: each leads to one whole tile,
//! whose lanes are always permuted in the same way. So a whole tile costs two loads, a swizzle and a minimum for each
//! number of presses.

use std::iter::successors;

use fearless_simd::{Level, Simd, SimdBase, SimdInt, SimdIntElement, dispatch, u8x32, u16x16, u32x8};

use super::strip::{Prices, Transition};
use super::tuning::{BLOCK_ROOTS, MOST_BLOCK_STATES};

const VECTOR_BYTES: usize = 32;

/// An unsigned cost in a table. One that is too large becomes `MAX`, so it stays a lower bound.
pub(super) trait Saturating:
    SimdIntElement + Ord + Default + Send + Sync + Into<i64> + TryFrom<i64>
{
    const MAX: Self;
    const LANES: usize = VECTOR_BYTES / size_of::<Self>();
    type Vector<S: Simd>: SimdInt<S, Element = Self, ByteVector = u8x32<S>>;

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;

    #[inline(always)]
    fn capped(cost: i64) -> Self {
        Self::try_from(cost).unwrap_or(Self::MAX)
    }
}

macro_rules! saturating {
    ($($cost:ty: $vector:ident),*) => {$(
        impl Saturating for $cost {
            const MAX: Self = <$cost>::MAX;
            type Vector<S: Simd> = $vector<S>;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.saturating_sub(other)
            }
        }
    )*};
}
saturating!(u8: u8x32, u16: u16x16, u32: u32x8);

/// The states that differ only in so few low digits that their entries, of so many bytes, fit one vector.
pub(super) fn tile_states(states: u8, entry_bytes: usize) -> usize {
    usize::from(states).pow((VECTOR_BYTES / entry_bytes).ilog(states.into()))
}

/// What one number of presses does to the low digits of a state, which are its place in a block.
struct Shuffle<C> {
    /// The place that each place leads to, and what its holds cost above the least. The costs have a vector to
    /// spare, so that one can be read from any place.
    targets: Vec<u32>,
    costs: Vec<C>,
    /// To add to the cost of the holds that the block's first state needs.
    rest: i64,
    /// For each byte of a tile's vector, the byte that it takes from the vector that it leads to.
    swizzle: [u8; VECTOR_BYTES],
}

impl<C: Saturating> Shuffle<C> {
    /// Digits move and cost independently, so the shuffle is built up a digit at a time: the places where the
    /// new digit is not 0 are copies of those known so far, moved and priced as that digit alone is.
    fn new(transition: &Transition, times: u8, block: usize, hold: i64, fixed_cost: i64) -> Self {
        let states = usize::from(transition.states);
        let origin = transition.apply(0, times);
        let mut shuffle = Self {
            targets: vec![(origin.state % block) as u32; block],
            costs: vec![C::default(); block + C::LANES],
            rest: fixed_cost,
            swizzle: [0; VECTOR_BYTES],
        };
        let strides = successors(Some(1), |stride| Some(stride * states));
        for stride in strides.take_while(|&stride| stride < block) {
            let arrival = |digit: usize| transition.apply(digit * stride, times);
            // Entries are unsigned, so a digit's holds are counted from its fewest.
            let fewest = (0..states).map(|digit| arrival(digit).holds).min().unwrap_or(0);
            let cost_of = |digit| C::capped(hold * i64::from(arrival(digit).holds - fewest));
            shuffle.rest -= hold * i64::from(origin.holds - fewest);

            let (known_targets, new_targets) = shuffle.targets.split_at_mut(stride);
            let (known_costs, new_costs) = shuffle.costs.split_at_mut(stride);
            let copies = new_targets.chunks_mut(stride).zip(new_costs.chunks_mut(stride));
            for (digit, (targets, costs)) in (1..states).zip(copies) {
                let moved = arrival(digit).state.wrapping_sub(origin.state) as u32;
                for (new, known) in targets.iter_mut().zip(&*known_targets) {
                    *new = known.wrapping_add(moved);
                }
                let cost = cost_of(digit);
                for (new, known) in costs.iter_mut().zip(&*known_costs) {
                    *new = known.plus(cost);
                }
            }
            let cost = cost_of(0);
            for known in known_costs {
                *known = known.plus(cost);
            }
        }
        let (bytes, tile) = (size_of::<C>(), tile_states(transition.states, size_of::<C>()).min(block));
        let lane = |at: usize| shuffle.targets[at / bytes % tile] as usize % tile;
        shuffle.swizzle = std::array::from_fn(|at| (lane(at) * bytes + at % bytes) as u8);
        shuffle
    }
}

/// One transition over one table.
pub struct Kernel<'a, C> {
    after: &'a [C],
    /// The least entry after, which is taken off every new one.
    lowered: C,
    transition: &'a Transition,
    hold: i64,
    /// One for each number of presses.
    shuffles: Vec<Shuffle<C>>,
    pub block: usize,
    tile: usize,
    /// What every choice costs at least. It goes into the offset, which keeps negative prices out of entries.
    pub floor: i64,
}

/// Where one number of presses leads from one block.
#[derive(Clone, Copy)]
struct Branch<'a, C> {
    /// The entries from the block that it leads to on.
    after: &'a [C],
    /// What it costs on top of the shuffle's costs.
    block_cost: C,
    targets: &'a [u32],
    /// The lane that the first of any tile leads to.
    first_lane: usize,
    swizzle: [u8; VECTOR_BYTES],
    costs: &'a [C],
}

impl<'a, C: Saturating> Kernel<'a, C> {
    pub fn new(after: &'a [C], lowered: C, transition: &'a Transition, prices: Prices) -> Self {
        let size = after.len();
        let states = usize::from(transition.states);
        let wanted_block = (BLOCK_ROOTS * size.isqrt()).clamp(states, MOST_BLOCK_STATES);
        let block = states.pow(wanted_block.ilog(states)).min(size);
        let (fixed_costs, floor) = transition.fixed_costs_above_least(prices);
        let shuffle = |(times, fixed_cost)| Shuffle::new(transition, times, block, prices.hold, fixed_cost);
        let shuffles = (0..transition.states).zip(fixed_costs).map(shuffle).collect();
        let tile = tile_states(transition.states, size_of::<C>()).min(block);
        Self { after, lowered, transition, hold: prices.hold, shuffles, block, tile, floor }
    }

    /// Fills these blocks, each of which comes with its first state, and returns the least entry.
    pub fn fill(&self, level: Level, blocks: &mut [(&mut [C], usize)]) -> C {
        if self.transition.states == 2 && self.block >= C::LANES {
            dispatch!(level, simd => self.fill_two_states(simd, blocks))
        } else {
            dispatch!(level, simd => self.fill_any_states(simd, blocks))
        }
    }

    /// A tile may leave most lanes of its vector over, so gathering tiles is the slow part. But blocks that differ only
    /// in cells that close lead to the same ones, and share that work if they come one after another.
    #[inline(always)]
    fn fill_any_states<S: Simd>(&self, simd: S, blocks: &mut [(&mut [C], usize)]) -> C {
        let mut copy = vec![C::default(); self.block + C::LANES];
        let mut gathered = vec![(usize::MAX, copy.clone()); self.shuffles.len()];
        let mut least = C::MAX;
        for (entries, start) in blocks {
            entries.fill(C::MAX);
            for (times, (source, ways)) in (0..=u8::MAX).zip(&mut gathered) {
                let branch = self.branch(*start, times);
                if std::mem::replace(source, branch.after.len()) != branch.after.len() {
                    branch.gather(simd, self.tile, &mut copy, ways);
                }
                for (entry, way) in entries.iter_mut().zip(&*ways) {
                    *entry = way.plus(branch.block_cost).min(*entry);
                }
            }
            let lowered = self.lowered;
            for entry in &mut **entries {
                *entry = entry.minus(lowered);
                least = least.min(*entry);
            }
        }
        least
    }

    /// With two states a tile fills its vector, so entries go straight to their place.
    #[inline(always)]
    fn fill_two_states<S: Simd>(&self, simd: S, blocks: &mut [(&mut [C], usize)]) -> C {
        let mut least = C::Vector::splat(simd, C::MAX);
        for (entries, start) in blocks {
            let (left, pressed) = (self.branch(*start, 0), self.branch(*start, 1));
            for (entries, at) in entries.chunks_exact_mut(C::LANES).zip((0..).step_by(C::LANES)) {
                let by_leaving = left.vector(simd, at, false).saturating_add(left.block_cost);
                let by_pressing = pressed.vector(simd, at, false).saturating_add(pressed.block_cost);
                let lowered = by_leaving.min(by_pressing).saturating_sub(self.lowered);
                lowered.store_slice(entries);
                least = least.min(lowered);
            }
        }
        least.reduce_min()
    }

    #[inline(always)]
    fn branch(&self, start: usize, times: u8) -> Branch<'_, C> {
        let arrival = self.transition.apply(start, times);
        let shuffle = &self.shuffles[usize::from(times)];
        let block_start = arrival.state - shuffle.targets[0] as usize;
        Branch {
            after: &self.after[block_start..],
            block_cost: C::capped(self.hold * i64::from(arrival.holds) + shuffle.rest),
            targets: &shuffle.targets,
            first_lane: shuffle.targets[0] as usize % self.tile,
            swizzle: shuffle.swizzle,
            costs: &shuffle.costs,
        }
    }
}

impl<C: Saturating> Branch<'_, C> {
    /// The costs of finishing this way from the tile at `at`, without the block's cost. A tile that fits half a vector
    /// is far quicker to permute.
    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, at: usize, fits_half: bool) -> C::Vector<S> {
        let (target, swizzle) =
            (self.targets[at] as usize - self.first_lane, u8x32::load_array(simd, self.swizzle));
        let after = C::Vector::from_slice(simd, &self.after[target..target + C::LANES]);
        let after =
            if fits_half { after.swizzle_dyn_within_blocks(swizzle) } else { after.swizzle_dyn(swizzle) };
        after.saturating_add(C::Vector::from_slice(simd, &self.costs[at..at + C::LANES]))
    }

    /// The same for the whole block, by way of a `copy` of the one that it leads to: tiles are read out of turn, which is
    /// slow beyond the cache. Lanes that a tile leaves over spill into the next, so both lists have a vector to spare.
    #[inline(always)]
    fn gather<S: Simd>(self, simd: S, tile: usize, copy: &mut [C], ways: &mut [C]) {
        let block = self.targets.len();
        copy[..block].copy_from_slice(&self.after[..block]);
        let (near, fits_half) = (Branch { after: copy, ..self }, tile <= C::LANES / 2);
        let mut at = 0;
        while at < block {
            near.vector(simd, at, fits_half).store_slice(&mut ways[at..at + C::LANES]);
            at += tile;
        }
    }
}
