//! Text in which every board takes the same bytes, but for its cells.
//!
//! A record is all that the reader consumed for one board, such as `,\n{"board":["010","111","010"]}`. One that holds
//! nothing but cells and punctuation shows how to read those like it. A record is taken only if another follows
//! it, as one followed the sample, since in some notations only the next line tells where a board ends.

use std::io::BufRead;

use fearless_simd::{Level, dispatch};

use super::names::Name;
use super::window::{Alphabet, WINDOW, Window};
use super::{Passage, measure_by};
use unlit_core::Shape;
use unlit_solve::solver::Kernel;
use unlit_text::notation::Entry;
use unlit_text::read::{Reader, Stride};

/// What a record may hold besides cells: marks, and the keys that `generate` writes.
const PUNCTUATION: &[u8] = b" \t\r\n,;:/~\"[]{}";
const SEPARATORS: &[u8] = b" \t,;:";
const KEYS: [&[u8]; 2] = [b"\"board\"", b"\"par\""];

/// The records that are read at once: a block for the kernel, and the one that must follow it.
const RECORDS: usize = Kernel::BLOCK + 1;

pub(crate) struct Layout {
    pub shape: Shape,
    name: Option<Name>,
    /// The bytes in a record, after its name and up to its par if it has those.
    len: usize,
    /// Whether a number of any length and a `}` come after those bytes.
    ends_in_par: bool,
    /// The line breaks in a record.
    lines: u64,
    /// Where its cells are.
    places: Vec<usize>,
    windows: Vec<Window>,
}

impl Layout {
    /// The most bytes in a record: enough for a small board with a line for each cell.
    pub const LONGEST: usize = 1 << 10;

    /// The layout of the `record` that gave `entry` to this reader.
    pub fn learn(record: &[u8], entry: &Entry, reader: &Reader<impl BufRead>) -> Option<Self> {
        let (shape, means) = (entry.board.shape(), |symbol, state| reader.means(symbol, state));
        // A shorter row could be a count or a size, and a lone row could be meant to fold.
        let is_unmistakable = shape.rows() >= 2 && (0..shape.rows()).all(|row| shape.row_len(row) >= 3);
        if !is_unmistakable || !is_whole(record) {
            return None;
        }
        let (name, body) = match &entry.name {
            Some(name) => {
                Name::learn(record, name, reader.plain_names()).map(|(name, body)| (Some(name), body))?
            }
            None => (None, record),
        };
        let fixed = before_par(body).unwrap_or(body);
        let places = cell_places(fixed);
        if places.len() != shape.cells() {
            return None;
        }
        let states = entry.rules.modulus().filter(|_| entry.rules.are_cells_alike())?;
        let cells: Vec<_> =
            places.iter().map(|&place| fixed[place]).zip(entry.board.digits().iter()).collect();
        let alphabet = match states {
            2 => Alphabet::of_lights(&cells, means)?,
            // Numbers that stand apart with no brackets around them could count up, and be the labels of a table.
            _ if !fixed.contains(&b'[') && fixed.iter().any(|byte| SEPARATORS.contains(byte)) => return None,
            states => Alphabet::of_digits(&cells, states, means)?,
        };
        Some(Self {
            shape: shape.clone(),
            name,
            len: fixed.len(),
            ends_in_par: fixed.len() < body.len(),
            lines: memchr::memchr_iter(b'\n', record).count() as u64,
            windows: (0..fixed.len())
                .step_by(WINDOW)
                .map(|start| Window::new(fixed, &places, start, alphabet))
                .collect(),
            places,
        })
    }

    /// How many records `text` has room for, up to `most`, and the bytes that they would take.
    pub(super) fn measure(&self, text: &[u8], most: usize) -> (usize, usize) {
        match &self.name {
            Some(name) if !name.is_json() => {
                let lines = self.lines as usize;
                let records = measure_by(b'\n', text, most.saturating_mul(lines)).0 / lines;
                (records, measure_by(b'\n', text, records * lines).1)
            }
            None if !self.ends_in_par => {
                let records = most.min(text.len() / self.len);
                (records, records * self.len)
            }
            _ => measure_by(b'}', text, most),
        }
    }

    pub(super) fn has_names(&self) -> bool {
        self.name.is_some()
    }

    /// Gives `take` the boards of a passage, a block at a time, until the text stops matching or `take` says that it
    /// took fewer than it was given. They have two states and at most 64 cells, and come as a bit for each.
    pub(super) fn read_lights(
        &self,
        simd: Level,
        passage: Passage,
        mut take: impl FnMut(&[u64]) -> usize,
    ) -> Stride {
        let (mut boards, mut lights) = ([0; RECORDS], [0; RECORDS]);
        self.walk(passage, |text, mut starts| {
            dispatch!(simd, simd => for window in &self.windows {
                starts = &starts[..window.match_lights(simd, text, starts, &mut lights)];
                window.gather(&lights[..starts.len()], &mut boards);
            });
            take(&boards[..starts.len().saturating_sub(1)])
        })
    }

    /// The same for more states, with a byte for each cell.
    pub(super) fn read_digits(
        &self,
        simd: Level,
        passage: Passage,
        mut take: impl FnMut(&[u8]) -> usize,
    ) -> Stride {
        let mut states = Vec::new();
        self.walk(passage, |text, mut starts| {
            dispatch!(simd, simd => for window in &self.windows {
                starts = &starts[..window.match_digits(simd, text, starts)];
            });
            states.clear();
            for &start in &starts[..starts.len().saturating_sub(1)] {
                states.extend(self.places.iter().map(|&place| text[start + place] - b'0'));
            }
            take(&states)
        })
    }

    /// Gives `take` the starts of each block of records and of the one after it, for as long as it takes whole blocks.
    fn walk(&self, passage: Passage, mut take: impl FnMut(&[u8], &[usize]) -> usize) -> Stride {
        let mut starts: [usize; RECORDS] = std::array::from_fn(|index| index * self.len);
        let (mut bodies, mut taken, mut bytes) = (starts, 0, 0);
        while taken < passage.boards {
            let (text, wanted) = (&passage.text[bytes..], Kernel::BLOCK.min(passage.boards - taken));
            let found = match self.ends_in_par || self.has_names() {
                true => self.find(text, &mut starts[..=wanted], &mut bodies),
                false => self.measure(text, wanted + 1).0,
            };
            let count = take(text, &bodies[..found]);
            (taken, bytes) = (taken + count, bytes + starts[count]);
            if count < wanted {
                break;
            }
        }
        Stride { bytes, lines: taken as u64 * self.lines, boards: taken as u64 }
    }

    /// Finds where records of varying length start, and where they go on after their names. Returns how many are whole.
    fn find(&self, text: &[u8], starts: &mut [usize], bodies: &mut [usize]) -> usize {
        let mut next = 0;
        for (index, (start, body)) in starts.iter_mut().zip(bodies).enumerate() {
            *start = next;
            let Some(name) = self.name.as_ref().map_or(Some(0), |name| name.end_in(&text[next..])) else {
                return index;
            };
            *body = next + name;
            next = *body + self.len;
            next += match text.get(next..) {
                Some(_) if !self.ends_in_par => 0,
                Some([b'0'..=b'9', b'}', ..]) => 2,
                Some([b'1'..=b'9', b'0'..=b'9', b'}', ..]) => 3,
                Some([b'1'..=b'9', b'0'..=b'9', b'0'..=b'9', b'}', ..]) => 4,
                _ => return index,
            };
        }
        starts.len()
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
