//! Clean text, in which every board takes the same bytes but for its cells.

use fearless_simd::{Simd, prelude::*, u8x64};

use crate::format::Format;
use crate::packed::load_window;

/// A record runs from where the careful reader stands after one board to where it would after the next.
pub(super) struct Layout {
    /// The bytes in a record.
    pub len: usize,
    /// The line breaks in a record, and the bytes after the last of them.
    pub lines: u64,
    pub tail: usize,
    /// A record with every cell off, and one with every cell on.
    dark: [u8; 64],
    lit: [u8; 64],
    /// The bit that makes a letter lower case, wherever a cell may be one.
    case: [u8; 64],
    /// For each row: how far its bytes lie beyond its cells' bits in a board, and those bits.
    rows: [(u32, u64); 5],
}

/// The side of a format's boards, and its symbols for off and on.
pub(super) fn alphabet(format: Format) -> Option<(usize, [u8; 2])> {
    match format {
        Format::Ecu => Some((5, *b"-x")),
        Format::TopCoder => Some((4, *b"01")),
        _ => None,
    }
}

impl Layout {
    /// The ways in which programs write a format.
    pub fn all(format: Format) -> Vec<Self> {
        let records: &[&str] = match format {
            Format::Ecu => &["?????\n?????\n?????\n?????\n?????\n"],
            _ => &[
                "\n{\"????\", \"????\", \"????\", \"????\"}",
                "\n{\"????\",\"????\",\"????\",\"????\"}",
                "\n{\"????\",\n \"????\",\n \"????\",\n \"????\"}",
            ],
        };
        let spaced = records.iter().flat_map(|record| [record.to_string(), format!("\n{record}")]);
        let ended = spaced.flat_map(|record| [record.replace('\n', "\r\n"), record]);
        ended.filter_map(|record| Some(Self::new(record.as_bytes(), alphabet(format)?))).collect()
    }

    /// `record` has a `?` for each cell.
    fn new(record: &[u8], (side, [off, on]): (usize, [u8; 2])) -> Self {
        let fill = |cell, other: fn(u8) -> u8| {
            std::array::from_fn(|at| {
                record.get(at).map_or(0, |&byte| if byte == b'?' { cell } else { other(byte) })
            })
        };
        let mut rows = [(0, 0); 5];
        let cells = (0..record.len()).filter(|&at| record[at] == b'?');
        for (cell, at) in cells.enumerate().step_by(side) {
            rows[cell / side] = ((at - cell) as u32, ((1 << side) - 1) << cell);
        }
        Self {
            len: record.len(),
            lines: record.iter().filter(|&&byte| byte == b'\n').count() as u64,
            tail: record.iter().rev().take_while(|&&byte| byte != b'\n').count(),
            dark: fill(off, |byte| byte),
            lit: fill(on, |byte| byte),
            case: fill(on ^ on.to_ascii_uppercase(), |_| 0),
            rows,
        }
    }

    /// Reads records into `boards` until one is not clean, and returns how many were. `text` must be long
    /// enough for them all.
    #[inline(always)]
    pub fn parse<S: Simd>(&self, simd: S, text: &[u8], boards: &mut [u64]) -> usize {
        let dark = u8x64::load_array(simd, self.dark);
        let (lit, case) = (u8x64::load_array(simd, self.lit), u8x64::load_array(simd, self.case));
        let (beyond, mut clean) = (u64::MAX << self.len, 0);
        for board in boards.iter_mut() {
            let bytes = load_window(simd, &text[clean * self.len..]);
            let is_lit = (bytes | case).simd_eq(lit);
            if (is_lit | bytes.simd_eq(dark)).to_bitmask() | beyond != u64::MAX {
                break;
            }
            *board = is_lit.to_bitmask();
            clean += 1;
        }
        for board in &mut boards[..clean] {
            *board = self.rows.iter().fold(0, |cells, &(shift, row)| cells | *board >> shift & row);
        }
        clean
    }
}
