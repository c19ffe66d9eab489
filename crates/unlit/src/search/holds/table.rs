//! The cheapest way to finish a strip from each of its states, and the kernel that moves it back a step.

use std::iter::successors;

use fearless_simd::{Level, Simd, SimdBase, SimdInt, SimdIntElement, dispatch, u8x32, u16x16, u32x8};

use super::strip::Step;
use crate::control::Control;
use crate::{Limit, parallel};

/// The entries that a thread fills between two checks, if each takes two looks.
const CHUNK: usize = if cfg!(test) { 1 << 14 } else { 1 << 19 };

/// An unsigned number in a table. A cost that is too large becomes `MAX`, so it stays a lower bound.
pub(super) trait Entry:
    SimdIntElement + Ord + Default + Send + Sync + Into<i64> + TryFrom<i64>
{
    const MAX: Self;
    type Vector<S: Simd>: SimdInt<S, Element = Self, ByteVector = u8x32<S>>;

    fn plus(self, other: Self) -> Self;

    #[inline(always)]
    fn capped(cost: i64) -> Self {
        Self::try_from(cost).unwrap_or(Self::MAX)
    }
}

macro_rules! entry {
    ($($entry:ty: $vector:ident),*) => {$(
        impl Entry for $entry {
            const MAX: Self = <$entry>::MAX;
            type Vector<S: Simd> = $vector<S>;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }
        }
    )*};
}
entry!(u8: u8x32, u16: u16x16, u32: u32x8);

/// Costs, less an offset that keeps the entries small however long the strip is.
#[derive(Default)]
pub(super) struct Table<E> {
    pub entries: Vec<E>,
    pub offset: i64,
    least: E,
}

/// What one number of presses does to the low digits of a state, which are its place in a block.
struct Shuffle<E> {
    from: Vec<u32>,
    costs: Vec<E>,
    /// To add to the cost of the holds that the block's first state needs.
    rest: i64,
}

impl<E: Entry> Shuffle<E> {
    /// Digits move and cost independently, so the shuffle is built up a digit at a time.
    fn new(step: &Step, times: u8, block: usize, hold: i64, price: i64) -> Self {
        let (states, (origin, holds_at_origin)) = (usize::from(step.states), step.apply(0, times));
        let mut shuffle = Self {
            from: vec![(origin % block) as u32; block],
            costs: vec![E::default(); block],
            rest: price,
        };
        for stride in successors(Some(1), |stride| Some(stride * states)).take_while(|&stride| stride < block)
        {
            let fewest = (0..states).map(|digit| step.apply(digit * stride, times).1).min().unwrap_or(0);
            shuffle.rest -= hold * i64::from(holds_at_origin - fewest);
            let (known_from, new_from) = shuffle.from.split_at_mut(stride);
            let (known_costs, new_costs) = shuffle.costs.split_at_mut(stride);
            let cost = |holds: u32| E::capped(hold * i64::from(holds - fewest));
            for (digit, (from, costs)) in
                (1..states).zip(new_from.chunks_mut(stride).zip(new_costs.chunks_mut(stride)))
            {
                let (to, holds) = step.apply(digit * stride, times);
                let (moved, cost) = (to.wrapping_sub(origin) as u32, cost(holds));
                from.iter_mut().zip(&*known_from).for_each(|(new, known)| *new = known.wrapping_add(moved));
                costs.iter_mut().zip(&*known_costs).for_each(|(new, known)| *new = known.plus(cost));
            }
            let cost = cost(holds_at_origin);
            known_costs.iter_mut().for_each(|known| *known = known.plus(cost));
        }
        shuffle
    }
}

/// Where one number of presses leads from one block, and what it costs on top of the shuffle's costs.
struct Source<'a, E> {
    block: &'a [E],
    cost: E,
    from: &'a [u32],
    costs: &'a [E],
}

impl<E: Entry> Table<E> {
    /// The table after the last step.
    pub fn zeros(size: usize) -> Self {
        Self { entries: vec![E::default(); size], ..Self::default() }
    }

    #[inline(always)]
    pub fn get(&self, state: usize) -> i64 {
        self.offset + self.entries[state].into()
    }

    /// Becomes the table before `step`, given the one after it and the costs of a press and a hold.
    pub fn fill(
        &mut self,
        after: &Self,
        step: &Step,
        (press, hold): (i64, i64),
        control: &Control,
    ) -> Result<(), Limit> {
        let (size, states) = (after.entries.len(), usize::from(step.states));
        let block = states.pow((16 * size.isqrt()).clamp(states, 4096).ilog(states)).min(size);
        let floor = (0..step.states).map(|times| step.price(times, press, hold)).min().unwrap_or(0);
        let shuffle = |times| Shuffle::new(step, times, block, hold, step.price(times, press, hold) - floor);
        let shuffles: Vec<_> = (0..step.states).map(shuffle).collect();
        if self.entries.len() != size {
            *self = Self::zeros(size);
        }
        let chunk = (2 * CHUNK / states / if states > 2 { 4 } else { 1 }).next_multiple_of(block);
        let pass = Pass { after, step, hold, shuffles: &shuffles, block };
        let chunks = self.entries.chunks_mut(chunk).zip((0..).step_by(chunk));
        let fill = |(): &mut (), (entries, start)| {
            control.check().map(|()| pass.fill(control.simd(), entries, start))
        };
        self.least = parallel::try_map(chunks, || (), fill)?.into_iter().min().unwrap_or_default();
        self.offset = after.offset + after.least.into() + floor;
        Ok(())
    }
}

/// One step over one table. Digits change independently, so a block of states leads to one block.
struct Pass<'a, E> {
    after: &'a Table<E>,
    step: &'a Step,
    hold: i64,
    shuffles: &'a [Shuffle<E>],
    block: usize,
}

impl<E: Entry> Pass<'_, E> {
    /// Fills the entries of the states from `start` on, and returns the least.
    fn fill(&self, level: Level, entries: &mut [E], start: usize) -> E {
        if self.step.states == 2 && self.block * size_of::<E>() >= 32 {
            return dispatch!(level, simd => self.fill_by_vector(simd, entries, start));
        }
        let lowered = self.after.least.into();
        for (entries, start) in entries.chunks_mut(self.block).zip((start..).step_by(self.block)) {
            entries.fill(E::MAX);
            for times in 0..self.step.states {
                let Source { block, cost, from, costs } = self.source(start, times);
                for ((entry, &from), &more) in entries.iter_mut().zip(from).zip(costs) {
                    *entry = block[from as usize].plus(more).plus(cost).min(*entry);
                }
            }
            entries.iter_mut().for_each(|entry| *entry = E::capped((*entry).into() - lowered));
        }
        entries.iter().copied().min().unwrap_or_default()
    }

    /// With two states, a vector leads to one vector, and always by the same swizzle.
    #[inline(always)]
    fn fill_by_vector<S: Simd>(&self, simd: S, entries: &mut [E], start: usize) -> E {
        let (lanes, bytes) = (32 / size_of::<E>(), size_of::<E>());
        let swizzles = [0, 1].map(|times| -> [u8; 32] {
            let from = &self.shuffles[times].from;
            std::array::from_fn(|at| (from[at / bytes] as usize % lanes * bytes + at % bytes) as u8)
        });
        let swizzles = [u8x32::load_array(simd, swizzles[0]), u8x32::load_array(simd, swizzles[1])];
        let (mut least, lowered) = (E::Vector::splat(simd, E::MAX), self.after.least);
        for (entries, start) in entries.chunks_exact_mut(self.block).zip((start..).step_by(self.block)) {
            let (left, pressed) = (self.source(start, 0), self.source(start, 1));
            for (entries, at) in entries.chunks_exact_mut(lanes).zip((0..).step_by(lanes)) {
                let cheaper = left.vector(simd, at, swizzles[0]).min(pressed.vector(simd, at, swizzles[1]));
                let lowered = cheaper.saturating_sub(lowered);
                lowered.store_slice(entries);
                least = least.min(lowered);
            }
        }
        least.reduce_min()
    }

    #[inline(always)]
    fn source(&self, start: usize, times: u8) -> Source<'_, E> {
        let ((to, holds), shuffle) = (self.step.apply(start, times), &self.shuffles[usize::from(times)]);
        let block = &self.after.entries[to - shuffle.from[0] as usize..][..self.block];
        let cost = E::capped(self.hold * i64::from(holds) + shuffle.rest);
        Source { block, cost, from: &shuffle.from[..self.block], costs: &shuffle.costs[..self.block] }
    }
}

impl<E: Entry> Source<'_, E> {
    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, at: usize, swizzle: u8x32<S>) -> E::Vector<S> {
        let lanes = 32 / size_of::<E>();
        let from = self.from[at] as usize / lanes * lanes;
        let after = E::Vector::from_slice(simd, &self.block[from..from + lanes]).swizzle_dyn(swizzle);
        let costs = E::Vector::from_slice(simd, &self.costs[at..at + lanes]);
        after.saturating_add(costs).saturating_add(self.cost)
    }
}
