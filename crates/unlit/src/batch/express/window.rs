//! One vector's worth of a record, and how to compare text with it.

use fearless_simd::{Simd, prelude::*, u8x64};

use unlit_core::packed::{load_window, ones};

/// The bytes in a vector.
pub(super) const WINDOW: usize = 64;

/// The symbols for the lowest state and for the highest.
#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    off: u8,
    on: u8,
    /// The bit that makes `on` lower case, if it may be in either case.
    case: u8,
}

impl Alphabet {
    /// The two symbols of some cells, each given with its state, if both occur and no other does.
    pub fn of_lights(cells: &[(u8, u8)], means: impl Fn(u8, u8) -> bool) -> Option<Self> {
        let symbol_for = |state| cells.iter().find(|cell| cell.1 == state).map(|cell| cell.0);
        let (off, on) = (symbol_for(0)?, symbol_for(1)?);
        let (lower, upper) = (on.to_ascii_lowercase(), on.to_ascii_uppercase());
        let case = if means(lower, 1) && means(upper, 1) { lower ^ upper } else { 0 };
        let fits =
            |&(symbol, state): &(u8, u8)| if state == 0 { symbol == off } else { symbol | case == on | case };
        let is_true = cells.iter().all(fits) && [off, on].is_ascii() && means(off, 0) && means(on, 1);
        is_true.then_some(Self { off, on: on | case, case })
    }

    /// A digit for each state, if that is how the cells are written.
    pub fn of_digits(cells: &[(u8, u8)], states: u8, means: impl Fn(u8, u8) -> bool) -> Option<Self> {
        let is_true = states <= 10
            && cells.iter().all(|&(symbol, state)| symbol == b'0' + state)
            && (0..states).all(|state| means(b'0' + state, state));
        is_true.then(|| Self { off: b'0', on: b'0' + states - 1, case: 0 })
    }
}

pub(super) struct Window {
    /// Where it starts in the record.
    start: usize,
    /// Its bytes with every cell in the lowest state, and with every cell in the highest.
    dark: [u8; WINDOW],
    lit: [u8; WINDOW],
    case: [u8; WINDOW],
    /// A bit for each byte that lies beyond the record.
    beyond: u64,
    cells: Gather,
    /// How many cells the earlier windows have.
    first_cell: u32,
}

impl Window {
    /// The part of `record` from `start`, where its cells are at `places`.
    pub fn new(record: &[u8], places: &[usize], start: usize, Alphabet { off, on, case }: Alphabet) -> Self {
        let bytes = &record[start..record.len().min(start + WINDOW)];
        let inside = places.iter().filter_map(|place| place.checked_sub(start)).filter(|&at| at < WINDOW);
        let cells = inside.fold(0u64, |cells, at| cells | 1 << at);
        let with_cells = |symbol, others: &[u8]| {
            std::array::from_fn(|at| {
                if cells >> at & 1 == 1 { symbol } else { others.get(at).copied().unwrap_or(0) }
            })
        };
        Self {
            start,
            dark: with_cells(off, bytes),
            lit: with_cells(on, bytes),
            case: with_cells(case, &[]),
            beyond: u64::MAX.unbounded_shl(bytes.len() as u32),
            cells: Gather::new(cells),
            first_cell: places.partition_point(|&place| place < start) as u32,
        }
    }

    /// Returns how many of the records at `starts` have every byte as it is when dark or when lit. Each gets a word in
    /// `lights`, with a bit for each byte of the second kind.
    #[inline(always)]
    pub fn match_lights<S: Simd>(&self, simd: S, text: &[u8], starts: &[usize], lights: &mut [u64]) -> usize {
        let (dark, lit) = (u8x64::load_array(simd, self.dark), u8x64::load_array(simd, self.lit));
        let (case, text) = (u8x64::load_array(simd, self.case), text.get(self.start..).unwrap_or_default());
        for (index, (&start, lights)) in starts.iter().zip(lights).enumerate() {
            let bytes = load_window(simd, &text[start..]);
            let is_lit = (bytes | case).simd_eq(lit);
            if (is_lit | bytes.simd_eq(dark)).to_bitmask() | self.beyond != u64::MAX {
                return index;
            }
            *lights = is_lit.to_bitmask();
        }
        starts.len()
    }

    /// Moves the cells among those bits to their places in the boards. The first window starts the boards afresh.
    #[inline(always)]
    pub fn gather(&self, lights: &[u64], boards: &mut [u64]) {
        let kept = if self.start == 0 { 0 } else { u64::MAX };
        for (board, &lights) in boards.iter_mut().zip(lights) {
            // Only a window with no cells can come after all 64.
            *board = *board & kept | self.cells.apply(lights).wrapping_shl(self.first_cell);
        }
    }

    /// Returns how many of the records at `starts` have every byte between what it is when dark and when lit.
    #[inline(always)]
    pub fn match_digits<S: Simd>(&self, simd: S, text: &[u8], starts: &[usize]) -> usize {
        let (dark, lit) = (u8x64::load_array(simd, self.dark), u8x64::load_array(simd, self.lit));
        for (index, &start) in starts.iter().enumerate() {
            let bytes = load_window(simd, &text[start + self.start..]);
            if (bytes.simd_ge(dark) & bytes.simd_le(lit)).to_bitmask() | self.beyond != u64::MAX {
                return index;
            }
        }
        starts.len()
    }
}

/// Packs the chosen bits of a word together at its low end.
///
/// Each bit must move down by the number of bits below it that are not chosen. Step `k` moves those whose distance
/// has bit `k` set, by `2^k`. Bits keep their order, so none lands on another.
struct Gather {
    chosen: u64,
    moving: [u64; 6],
}

impl Gather {
    fn new(chosen: u64) -> Self {
        let mut moving = [0; 6];
        for (rank, mut place) in ones(chosen).enumerate() {
            let distance = place - rank;
            for step in (0..6).filter(|step| distance >> step & 1 == 1) {
                moving[step] |= 1 << place;
                place -= 1 << step;
            }
        }
        Self { chosen, moving }
    }

    #[inline(always)]
    fn apply(&self, word: u64) -> u64 {
        let mut word = word & self.chosen;
        for (step, &moving) in self.moving.iter().enumerate() {
            word = word & !moving | (word & moving) >> (1 << step);
        }
        word
    }
}
