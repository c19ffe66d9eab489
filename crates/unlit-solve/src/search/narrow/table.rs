//! The cheapest way to finish a strip from each of its states.

use super::kernel::{Kernel, Saturating, tile_states};
use super::lanes::{Blend, LANES, Lanes};
use super::priced::{EdgeCosts, Tiles, lower};
use super::strip::{Prices, Transition};
use super::tuning::{
    CHUNK_ENTRIES, PATTERN_WORK, PRICED_SETUP_WORK, PRICED_TILE_WORK, TABLE_SETUP_WORK, TILE_WORK,
    TURN_BYTES, VECTOR_BYTE_WORK,
};
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::{Limit, parallel};

/// The work of making one table of `size` entries.
pub(super) fn table_work(size: f64, states: u8, entry: Bytes) -> Work {
    let each_entry = match states {
        2 => VECTOR_BYTE_WORK * entry.0 as f64,
        _ => TILE_WORK.times(states.into()) / tile_states(states, entry.0 as usize) as f64,
    };
    TABLE_SETUP_WORK.times(states.into()) + each_entry * size
}

/// The work of tuning the prices at one transition of a strip with `size` states and windows of so many `patterns`.
pub(super) fn priced_work(size: f64, patterns: f64, states: u8) -> Work {
    let tiles = size / tile_states(states, size_of::<u16>()) as f64;
    (PRICED_SETUP_WORK + PATTERN_WORK * patterns + PRICED_TILE_WORK * tiles).times(states.into())
}

/// The memory that such a transition keeps while prices are tuned: a table, and its layout in tiles.
pub(super) fn priced_bytes(size: f64, patterns: f64, states: u8) -> Bytes {
    let tiles = size / tile_states(states, size_of::<u16>()) as f64;
    let layout = TURN_BYTES + Bytes(48) * tiles.sqrt() + Bytes(10) * patterns;
    Bytes::of::<Lanes>(1) * tiles + layout.times(states.into())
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
        // With more states an entry takes several times as long.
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
        let kernel = Kernel::new(&after.entries, after.least, transition, prices);
        let mut blocks: Vec<_> =
            self.entries.chunks_mut(kernel.block).zip((0..).step_by(kernel.block)).collect();
        // Blocks that lead to the same ones come together.
        blocks.sort_by_cached_key(|&(_, start)| transition.apply(start, 0).state);
        let chunks = blocks.chunks_mut(chunk.div_ceil(kernel.block));
        let fill = |(): &mut (), blocks| control.check().map(|()| kernel.fill(control.simd(), blocks));
        self.least = parallel::try_map(chunks, || (), fill)?.into_iter().min().unwrap_or_default();
        self.offset = after.offset + after.least.into() + kernel.floor;
        Ok(())
    }
}

impl CostTable<u16> {
    /// The table before a transition with prices on its windows. Each edge costs `floor` more than `costs` say.
    pub fn before_priced(
        after: &Self,
        tiles: &Tiles,
        costs: &EdgeCosts,
        floor: i64,
        control: &Control,
    ) -> Result<Self, Limit> {
        control.check()?;
        let (size, tile) = (after.entries.len(), tiles.tile);
        let mut later = control.filled([0; LANES], size / tile)?;
        for (lanes, entries) in later.iter_mut().zip(after.entries.chunks_exact(tile)) {
            lanes[..tile].copy_from_slice(entries);
        }
        let (mut before, mut entries) = (control.filled([0; LANES], size / tile)?, control.reserve(size)?);
        tiles.pull(control.simd(), Blend::EXACT, costs, &later, &mut before);
        let least = lower(control.simd(), &mut before, 0);
        before.iter().for_each(|lanes| entries.extend_from_slice(&lanes[..tile]));
        Ok(Self { entries, offset: after.offset + floor + i64::from(least), least: 0 })
    }
}
