//! The cheapest way to finish a strip from each of its states, and the kernel that moves it back a turn.
//!
//! The table before a turn is `before[state] = min over presses of (cost + after[next state])`. A press changes
//! each digit of the state on its own. So the states are cut into *blocks* that share their high digits: a block
//! leads to one whole block, and inside it the low digits always move, and cost, in the same way. That way is
//! worked out once for each number of presses, as a [`Shuffle`].
//!
//! For example, a press that flips bits 0 and 12 leads from the block at 0 to the block at 4096, and swaps each
//! even entry with the odd one after it.

use std::iter::successors;

use fearless_simd::{Level, Simd, SimdBase, SimdInt, SimdIntElement, dispatch, u8x32, u16x16, u32x8};

use super::strip::{Prices, Transition};
use super::tuning::{
    BLOCK_ROOTS, CHUNK_ENTRIES, MOST_BLOCK_STATES, SCALAR_ENTRY_WORK, TABLE_SETUP_WORK, VECTOR_BYTE_WORK,
};
use crate::control::{Bytes, Control, Work};
use crate::{Limit, parallel};

const VECTOR_BYTES: usize = 32;

/// An unsigned cost in a table. One that is too large becomes `MAX`, so it stays a lower bound.
pub(super) trait Saturating:
    SimdIntElement + Ord + Default + Send + Sync + Into<i64> + TryFrom<i64>
{
    const MAX: Self;
    const LANES: usize = VECTOR_BYTES / size_of::<Self>();
    type Vector<S: Simd>: SimdInt<S, Element = Self, ByteVector = u8x32<S>>;

    fn plus(self, other: Self) -> Self;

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
        }
    )*};
}
saturating!(u8: u8x32, u16: u16x16, u32: u32x8);

/// The work of making one table of `size` entries.
pub(super) fn table_work(size: f64, states: u8, entry: Bytes) -> Work {
    let each_entry = match states {
        2 => VECTOR_BYTE_WORK * entry.0 as f64,
        _ => SCALAR_ENTRY_WORK.times(states.into()),
    };
    TABLE_SETUP_WORK.times(states.into()) + each_entry * size
}

/// Costs, less an offset that keeps the entries small however long the strip is.
#[derive(Default)]
pub(super) struct CostTable<C> {
    pub entries: Vec<C>,
    pub offset: i64,
    least: C,
}

impl<C: Saturating> CostTable<C> {
    /// The table after the last turn, when nothing is left to pay.
    pub fn zeros(size: usize, control: &Control) -> Result<Self, Limit> {
        Ok(Self { entries: control.filled(C::default(), size)?, ..Self::default() })
    }

    #[inline(always)]
    pub fn get(&self, state: usize) -> i64 {
        self.offset + self.entries[state].into()
    }

    /// Becomes the table before `transition`, given the one after it.
    pub fn fill(
        &mut self,
        after: &Self,
        transition: &Transition,
        prices: Prices,
        control: &Control,
    ) -> Result<(), Limit> {
        // Without vectors an entry takes many times as long.
        let states = usize::from(transition.states);
        let chunk = if states == 2 { CHUNK_ENTRIES } else { CHUNK_ENTRIES / (2 * states) };
        self.fill_in_chunks(after, transition, prices, chunk, control)
    }

    /// Fills about `chunk` entries at a time, on all threads.
    pub fn fill_in_chunks(
        &mut self,
        after: &Self,
        transition: &Transition,
        prices: Prices,
        chunk: usize,
        control: &Control,
    ) -> Result<(), Limit> {
        let size = after.entries.len();
        if self.entries.len() != size {
            *self = Self::zeros(size, control)?;
        }
        let kernel = Kernel::new(after, transition, prices);
        let chunk = chunk.next_multiple_of(kernel.block);
        let chunks = self.entries.chunks_mut(chunk).zip((0..).step_by(chunk));
        let fill = |(): &mut (), (entries, start)| {
            control.check()?;
            Ok(kernel.fill(control.simd(), entries, start))
        };
        self.least = parallel::try_map(chunks, || (), fill)?.into_iter().min().unwrap_or_default();
        self.offset = after.offset + after.least.into() + kernel.floor;
        Ok(())
    }
}

/// What one number of presses does to the low digits of a state, which are its place in a block.
struct Shuffle<C> {
    /// The place that each place leads to, and what its holds cost above the least.
    targets: Vec<u32>,
    costs: Vec<C>,
    /// To add to the cost of the holds that the block's first state needs.
    rest: i64,
}

impl<C: Saturating> Shuffle<C> {
    /// Digits move and cost independently, so the shuffle is built up a digit at a time: the places where the
    /// new digit is not 0 are copies of those known so far, moved and priced as that digit alone is.
    fn new(transition: &Transition, times: u8, block: usize, hold: i64, fixed_cost: i64) -> Self {
        let states = usize::from(transition.states);
        let origin = transition.apply(0, times);
        let mut shuffle = Self {
            targets: vec![(origin.state % block) as u32; block],
            costs: vec![C::default(); block],
            rest: fixed_cost,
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
        shuffle
    }
}

/// One transition over one table.
struct Kernel<'a, C> {
    after: &'a CostTable<C>,
    transition: &'a Transition,
    hold: i64,
    /// One for each number of presses.
    shuffles: Vec<Shuffle<C>>,
    block: usize,
    /// What every choice costs at least. It goes into the offset, which keeps negative prices out of entries.
    floor: i64,
}

/// Where one number of presses leads from one block.
struct Branch<'a, C> {
    after: &'a [C],
    /// What it costs on top of the shuffle's costs.
    block_cost: C,
    targets: &'a [u32],
    costs: &'a [C],
}

impl<'a, C: Saturating> Kernel<'a, C> {
    fn new(after: &'a CostTable<C>, transition: &'a Transition, prices: Prices) -> Self {
        let size = after.entries.len();
        let states = usize::from(transition.states);
        let wanted_block = (BLOCK_ROOTS * size.isqrt()).clamp(states, MOST_BLOCK_STATES);
        let block = states.pow(wanted_block.ilog(states)).min(size);
        let fixed_cost = |times| transition.fixed_cost(times, prices);
        let floor = (0..transition.states).map(fixed_cost).min().unwrap_or(0);
        let shuffle = |times| Shuffle::new(transition, times, block, prices.hold, fixed_cost(times) - floor);
        let shuffles = (0..transition.states).map(shuffle).collect();
        Self { after, transition, hold: prices.hold, shuffles, block, floor }
    }

    /// Fills the entries of the states from `start` on, and returns the least.
    fn fill(&self, level: Level, entries: &mut [C], start: usize) -> C {
        if self.transition.states == 2 && self.block >= C::LANES {
            return dispatch!(level, simd => self.fill_by_vector(simd, entries, start));
        }
        let lowered = self.after.least.into();
        for (entries, start) in entries.chunks_mut(self.block).zip((start..).step_by(self.block)) {
            entries.fill(C::MAX);
            for times in 0..self.transition.states {
                let Branch { after, block_cost, targets, costs } = self.branch(start, times);
                for ((entry, &target), &cost) in entries.iter_mut().zip(targets).zip(costs) {
                    *entry = after[target as usize].plus(cost).plus(block_cost).min(*entry);
                }
            }
            for entry in entries {
                *entry = C::capped((*entry).into() - lowered);
            }
        }
        entries.iter().copied().min().unwrap_or_default()
    }

    /// With two states, what holds for blocks holds for vectors: each leads to one whole vector, whose lanes are
    /// always permuted in the same way. So an entry costs two loads, two swizzles and a minimum, over the lanes.
    #[inline(always)]
    fn fill_by_vector<S: Simd>(&self, simd: S, entries: &mut [C], start: usize) -> C {
        let left_swizzle = u8x32::load_array(simd, self.swizzle(0));
        let pressed_swizzle = u8x32::load_array(simd, self.swizzle(1));
        let lowered = self.after.least;
        let mut least = C::Vector::splat(simd, C::MAX);
        for (entries, start) in entries.chunks_exact_mut(self.block).zip((start..).step_by(self.block)) {
            let (left, pressed) = (self.branch(start, 0), self.branch(start, 1));
            for (entries, at) in entries.chunks_exact_mut(C::LANES).zip((0..).step_by(C::LANES)) {
                let cheaper =
                    left.vector(simd, at, left_swizzle).min(pressed.vector(simd, at, pressed_swizzle));
                let lowered = cheaper.saturating_sub(lowered);
                lowered.store_slice(entries);
                least = least.min(lowered);
            }
        }
        least.reduce_min()
    }

    /// For each byte of a vector, the byte that it takes from the vector that it leads to.
    fn swizzle(&self, times: usize) -> [u8; VECTOR_BYTES] {
        let bytes = size_of::<C>();
        std::array::from_fn(|at| {
            let lane = self.shuffles[times].targets[at / bytes] as usize % C::LANES;
            (lane * bytes + at % bytes) as u8
        })
    }

    #[inline(always)]
    fn branch(&self, start: usize, times: u8) -> Branch<'_, C> {
        let arrival = self.transition.apply(start, times);
        let shuffle = &self.shuffles[usize::from(times)];
        let block_start = arrival.state - shuffle.targets[0] as usize;
        Branch {
            after: &self.after.entries[block_start..][..self.block],
            block_cost: C::capped(self.hold * i64::from(arrival.holds) + shuffle.rest),
            targets: &shuffle.targets[..self.block],
            costs: &shuffle.costs[..self.block],
        }
    }
}

impl<C: Saturating> Branch<'_, C> {
    /// The costs of finishing this way from the vector of states at `at`.
    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, at: usize, swizzle: u8x32<S>) -> C::Vector<S> {
        let target = self.targets[at] as usize / C::LANES * C::LANES;
        let after = C::Vector::from_slice(simd, &self.after[target..target + C::LANES]).swizzle_dyn(swizzle);
        let costs = C::Vector::from_slice(simd, &self.costs[at..at + C::LANES]);
        after.saturating_add(costs).saturating_add(self.block_cost)
    }
}
