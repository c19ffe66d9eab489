//! Answers as lines, pasted together from tables.

use crate::Move;
use crate::packed::ones;
use crate::solver::Kernel;

/// Rules that allow a higher cost than this get no table of costs, and so no printer.
const MAX_COST: u64 = 9_999;

/// The bytes that a line may touch. With at most 64 moves, 25 of them holds, it is shorter than 256, so a
/// place in it is a `u8` and needs no bounds check.
const ROOM: usize = 256 + PHRASE;

/// Enough for eight moves such as ` h10`.
const PHRASE: usize = 32;

pub(super) struct Printer {
    /// The start of a line for each cost, and last for no solution.
    costs: Vec<Phrase>,
    /// The moves for each value of each byte of an answer. Empty if only costs are wanted.
    moves: Vec<[Phrase; 256]>,
}

/// A short text, padded so that it is copied in one move.
#[derive(Clone, Copy, Default)]
struct Phrase {
    bytes: [u8; PHRASE],
    len: u8,
}

/// Lines of text, with room after them.
#[derive(Default)]
pub(super) struct Page {
    bytes: Vec<u8>,
    len: usize,
    pub lines: usize,
    pub unsolvable: u64,
}

impl Printer {
    pub fn new(kernel: &Kernel, with_moves: bool) -> Option<Self> {
        let highest = Some(kernel.highest_cost()).filter(|&cost| cost <= MAX_COST)?;
        let costs = (0..=highest).map(|cost| cost.to_string()).chain(["unsolvable".to_owned()]);
        let name = |step: Move| format!(" {step}");
        let names: Vec<_> = kernel.moves().filter(|_| with_moves).map(name).collect();
        let table = |names: &[String]| {
            let chosen = |byte| ones(byte as u64).filter_map(|bit| names.get(bit));
            std::array::from_fn(|byte| chosen(byte).fold(Phrase::default(), |all, name| all.and(name)))
        };
        Some(Self {
            costs: costs.map(|text| Phrase::default().and(&text)).collect(),
            moves: names.chunks(8).map(table).collect(),
        })
    }

    /// Adds a line for each answer.
    #[inline(always)]
    pub fn print(&self, kernel: &Kernel, answers: &[u64], page: &mut Page) {
        let Page { bytes, len, lines, unsolvable } = page;
        bytes.resize(bytes.len().max(*len + answers.len() * ROOM), 0);
        let (mut rest, mut failures) = (&mut bytes[*len..], 0);
        let room = rest.len();
        for &answer in answers {
            let line: &mut [u8; ROOM] = rest.first_chunk_mut().expect("there is room for every line");
            let cost = kernel.cost(answer);
            failures += u64::from(cost.is_none());
            let (start, mut moves) = cost.map_or((self.costs.len() - 1, 0), |cost| (cost as usize, answer));
            let mut end = self.costs[start].paste(line, 0);
            for table in &self.moves {
                end = table[usize::from(moves as u8)].paste(line, end);
                moves >>= 8;
            }
            line[usize::from(end)] = b'\n';
            rest = &mut rest[usize::from(end) + 1..];
        }
        *len += room - rest.len();
        *lines += answers.len();
        *unsolvable += failures;
    }
}

impl Phrase {
    fn and(mut self, text: &str) -> Self {
        self.bytes[self.len.into()..][..text.len()].copy_from_slice(text.as_bytes());
        Self { len: self.len + text.len() as u8, ..self }
    }

    /// Returns where the text ends. What lies beyond is padding, for the next phrase to overwrite.
    #[inline(always)]
    fn paste(&self, line: &mut [u8; ROOM], at: u8) -> u8 {
        *line[at.into()..].first_chunk_mut().expect("a phrase fits after any `u8`") = self.bytes;
        at + self.len
    }
}

impl Page {
    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    pub fn clear(&mut self) {
        (self.len, self.lines, self.unsolvable) = (0, 0, 0);
    }
}
