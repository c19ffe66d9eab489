//! Text in which every board takes the same bytes, but for its cells.
//!
//! A record is all that the reader consumed for one board, such as `,\n{"board":["010","111","010"]}`. One that holds
//! nothing but cells and punctuation shows how to read those like it. A record is taken only if another follows
//! it, as one followed the sample, since in some notations only the next line tells where a board ends.

use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};

use super::{Passage, measure_by};
use crate::Shape;
use crate::notation::Entry;
use crate::packed::load_window;
use crate::read::Stride;
use crate::solver::Kernel;

/// What a record may hold besides cells: marks, and the keys that `generate` writes.
const PUNCTUATION: &[u8] = b" \t\r\n,;:/~\"[]{}";
const KEYS: [&[u8]; 2] = [b"\"board\"", b"\"par\""];

/// The bytes in a vector.
const WINDOW: usize = 64;

/// The records that are read at once: a block for the kernel, and the one that must follow it.
const RECORDS: usize = Kernel::BLOCK + 1;

pub(crate) struct Layout {
    pub shape: Shape,
    /// The bytes in a record, up to its par if it has one.
    len: usize,
    /// Whether a number of any length and a `}` come after those bytes.
    ends_in_par: bool,
    /// The line breaks in a record.
    lines: u64,
    windows: Vec<Window>,
}

/// One vector's worth of a record.
struct Window {
    /// The bytes with every cell off, and with every cell on.
    dark: [u8; WINDOW],
    lit: [u8; WINDOW],
    /// The bit that makes a letter lower case, wherever a lit cell may be in either case.
    case: [u8; WINDOW],
    /// A bit for each byte that lies beyond the record.
    beyond: u64,
    cells: Gather,
    /// How many cells the earlier windows have.
    first_cell: u32,
}

impl Layout {
    /// The most bytes in a record: enough for a small board with a line for each cell.
    pub const LONGEST: usize = 1 << 10;

    /// The layout of the `record` that gave `entry`. `means` tells whether a symbol stands for a state.
    pub fn learn(record: &[u8], entry: &Entry, means: impl Fn(char, u16) -> bool) -> Option<Self> {
        let (board, shape) = (&entry.board, entry.board.shape());
        // A shorter row could be a count or a size, and a lone row could be meant to fold.
        let is_unmistakable = shape.rows() >= 2 && (0..shape.rows()).all(|row| shape.row_len(row) >= 3);
        if !is_unmistakable || !is_whole(record) || entry.name.is_some() || shape.cells() > 64 {
            return None;
        }
        let fixed = before_par(record).unwrap_or(record);
        let places = cell_places(fixed);
        let symbol_for =
            |state| places.iter().zip(board.states()).find(|cell| cell.1 == state).map(|cell| fixed[*cell.0]);
        let (off, on) = (symbol_for(0)?, symbol_for(1)?);
        let cases = [on.to_ascii_lowercase(), on.to_ascii_uppercase()];
        let case = if cases.iter().all(|&symbol| means(symbol.into(), 1)) { cases[0] ^ cases[1] } else { 0 };
        let state_at = |&place: &usize| match fixed[place] {
            symbol if symbol == off => Some(0),
            symbol => (symbol | case == on | case).then_some(1),
        };
        let is_true = places.iter().map(state_at).eq(board.states().map(Some))
            && [off, on].is_ascii()
            && means(off.into(), 0)
            && means(on.into(), 1);
        let window = |start| Window::new(fixed, &places, start, [off, on | case, case]);
        is_true.then(|| Self {
            shape: shape.clone(),
            len: fixed.len(),
            ends_in_par: fixed.len() < record.len(),
            lines: memchr::memchr_iter(b'\n', record).count() as u64,
            windows: (0..fixed.len()).step_by(WINDOW).map(window).collect(),
        })
    }

    /// How many records `text` has room for, up to `most`, and the bytes that they would take.
    pub(super) fn measure(&self, text: &[u8], most: usize) -> (usize, usize) {
        if self.ends_in_par {
            return measure_by(b'}', text, most);
        }
        let records = most.min(text.len() / self.len);
        (records, records * self.len)
    }

    /// Gives `take` the boards of a passage, a block at a time and a bit for each cell, until the text stops matching
    /// or `take` says that it took fewer than it was given.
    pub(super) fn read(
        &self,
        simd: Level,
        passage: Passage,
        mut take: impl FnMut(&mut [u64]) -> usize,
    ) -> Stride {
        let (mut starts, mut boards) = ([0; RECORDS], [0; RECORDS]);
        let (mut taken, mut bytes) = (0, 0);
        while taken < passage.boards {
            let (text, wanted) = (&passage.text[bytes..], Kernel::BLOCK.min(passage.boards - taken));
            let found = self.find(text, &mut starts[..=wanted]);
            let clean = dispatch!(simd, simd => self.parse(simd, text, &starts[..found], &mut boards));
            let count = take(&mut boards[..clean.saturating_sub(1)]);
            (taken, bytes) = (taken + count, bytes + starts[count]);
            if count < wanted {
                break;
            }
        }
        Stride { bytes, lines: taken as u64 * self.lines, boards: taken as u64 }
    }

    /// Finds where records start, and returns how many are whole. The first start is 0.
    fn find(&self, text: &[u8], starts: &mut [usize]) -> usize {
        if !self.ends_in_par {
            starts.iter_mut().enumerate().for_each(|(index, start)| *start = index * self.len);
            return starts.len().min(text.len() / self.len);
        }
        let mut next = 0;
        for (index, start) in starts.iter_mut().enumerate() {
            *start = next;
            next += self.len;
            next += match text.get(next..) {
                Some([b'0'..=b'9', b'}', ..]) => 2,
                Some([b'1'..=b'9', b'0'..=b'9', b'}', ..]) => 3,
                Some([b'1'..=b'9', b'0'..=b'9', b'0'..=b'9', b'}', ..]) => 4,
                _ => return index,
            };
        }
        starts.len()
    }

    /// Reads the records at `starts` until one does not match, and returns how many did.
    #[inline(always)]
    fn parse<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        mut starts: &[usize],
        boards: &mut [u64; RECORDS],
    ) -> usize {
        let mut lights = [0; RECORDS];
        boards.fill(0);
        for (index, window) in self.windows.iter().enumerate() {
            let Some(text) = text.get(index * WINDOW..) else { return 0 };
            starts = &starts[..window.parse(simd, text, starts, &mut lights)];
            for (board, &lights) in boards.iter_mut().zip(&lights[..starts.len()]) {
                *board |= window.cells.apply(lights) << window.first_cell;
            }
        }
        starts.len()
    }
}

impl Window {
    /// The part of `record` from `start`, where its cells are at `places`.
    fn new(record: &[u8], places: &[usize], start: usize, [off, on, case]: [u8; 3]) -> Self {
        let bytes = &record[start..record.len().min(start + WINDOW)];
        let inside = places.iter().filter_map(|place| place.checked_sub(start)).filter(|&at| at < WINDOW);
        let cells = inside.fold(0u64, |cells, at| cells | 1 << at);
        let with_cells = |symbol, others: &[u8]| {
            std::array::from_fn(|at| {
                if cells >> at & 1 == 1 { symbol } else { others.get(at).copied().unwrap_or(0) }
            })
        };
        Self {
            dark: with_cells(off, bytes),
            lit: with_cells(on, bytes),
            case: with_cells(case, &[]),
            beyond: u64::MAX.unbounded_shl(bytes.len() as u32),
            cells: Gather::new(cells),
            // A window with no cells may come after all 64.
            first_cell: places.partition_point(|&place| place < start) as u32 % 64,
        }
    }

    /// Sets a bit in `lights` for each byte that is as in a lit record, until a byte is as in neither.
    #[inline(always)]
    fn parse<S: Simd>(&self, simd: S, text: &[u8], starts: &[usize], lights: &mut [u64]) -> usize {
        let [dark, lit] = [u8x64::load_array(simd, self.dark), u8x64::load_array(simd, self.lit)];
        let case = u8x64::load_array(simd, self.case);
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
        for (rank, mut place) in crate::packed::ones(chosen).enumerate() {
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

/// Whether it closes as many brackets as it opens, and its line breaks are those that `\n` counts.
fn is_whole(record: &[u8]) -> bool {
    let count = |text: &[u8]| memchr::memmem::find_iter(record, text).count();
    count(b"[") == count(b"]")
        && count(b"{") == count(b"}")
        && count(b"}") <= 1
        && count(b"\r") == count(b"\r\n")
}

/// All before the number in a record that ends like `"par":12}`.
fn before_par(record: &[u8]) -> Option<&[u8]> {
    let number = record.strip_suffix(b"}")?;
    let before = &number[..number.iter().rposition(|byte| !byte.is_ascii_digit())? + 1];
    before.trim_ascii_end().ends_with(b"\"par\":").then_some(before)
}

fn cell_places(record: &[u8]) -> Vec<usize> {
    let (mut places, mut at) = (Vec::new(), 0);
    while let Some(byte) = record.get(at) {
        let key = KEYS.iter().find(|key| record[at..].starts_with(key));
        places.extend((!PUNCTUATION.contains(byte)).then_some(at));
        at += key.map_or(1, |key| key.len());
    }
    places
}
