//! The cheapest way to finish a strip from each of its states.

use super::kernel::{Kernel, Saturating, tile_states};
use super::strip::{Prices, Transition};
use super::tuning::{CHUNK_ENTRIES, TABLE_SETUP_WORK, TILE_WORK, VECTOR_BYTE_WORK};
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
