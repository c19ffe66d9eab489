//! Answers as lines, pasted together from tables. The time goes into stores, so phrases are few and long.

use crate::Move;
use crate::packed::ones;
use crate::solver::Kernel;

/// Rules that allow a higher cost than this get no table of costs, and so no printer.
const MAX_COST: u64 = 9_999;

/// The bytes that a line may touch. With at most 64 moves, 25 of them holds, it is shorter than 256, so a
/// place in it is a `u8` and needs no bounds check.
const ROOM: usize = 256 + PHRASE;

/// The bytes in one vector store.
const PHRASE: usize = 32;

/// The most moves in a phrase. Three such phrases cover the classic board, from tables that fit the first cache.
const GROUP: usize = 9;

pub(super) struct Printer {
    /// The start of a line for each cost, and last for no solution.
    costs: Vec<Phrase>,
    /// The moves for each value of each group of bits in an answer. Empty if only costs are wanted.
    moves: Vec<[Phrase; 1 << GROUP]>,
    /// The bits in a group.
    group: usize,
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
        let group = names.iter().map(|name| (PHRASE - 1) / name.len()).fold(GROUP, usize::min);
        let table = |names: &[String]| {
            let chosen = |bits| ones(bits as u64).filter_map(|bit| names.get(bit));
            std::array::from_fn(|bits| chosen(bits).fold(Phrase::default(), |all, name| all.and(name)))
        };
        let mut costs: Vec<_> = costs.map(|text| Phrase::default().and(&text)).collect();
        let mut moves: Vec<[Phrase; 1 << GROUP]> = names.chunks(group).map(table).collect();
        for last in moves.last_mut().map_or(&mut costs[..], |table| &mut table[..]) {
            *last = last.and("\n");
        }
        Some(Self { costs, moves, group })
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
                end = table[moves as usize % (1 << GROUP)].paste(line, end);
                moves >>= self.group;
            }
            rest = &mut rest[end.into()..];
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
