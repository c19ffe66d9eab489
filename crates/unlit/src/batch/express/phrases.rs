//! Answers as lines, pasted together from tables. The time goes into stores, so phrases are few and long.

use super::Page;
use unlit_core::Move;
use unlit_core::packed::ones;
use unlit_solve::solver::Kernel;
use unlit_text::write::Output;

/// Rules that allow a higher cost than this get no table of costs.
const MAX_COST: u64 = 9_999;

/// The bytes that a line's phrases may touch. With at most 64 moves, 32 of them holds, they are shorter than 256,
/// so a place among them is a `u8` and needs no bounds check.
const ROOM: usize = 256 + PHRASE;

/// The bytes in one vector store.
pub(super) const PHRASE: usize = 32;

/// The most moves in a phrase. Three such phrases cover the classic board, from tables that fit the first cache.
const GROUP: usize = 9;

/// The same start for every solution in JSON.
pub(super) const JSON_START: &[u8] = br#"{"status":"optimal","cost":"#;

/// All that the lines of one output are made of.
pub(super) struct Phrases {
    /// The start of a line for each cost, and last for no solution.
    costs: Vec<Phrase>,
    /// The moves, and nothing if only costs are wanted. In JSON, the presses.
    moves: List,
    /// In JSON, the holds.
    holds: Option<List>,
}

/// A short text, padded so that it is copied in one move.
#[derive(Clone, Copy, Default)]
struct Phrase {
    bytes: [u8; PHRASE],
    len: u8,
}

/// A phrase for each value of a group of bits.
type Table = [Phrase; 1 << GROUP];

/// The names of the bits that are set in a word, with a table for each group.
struct List {
    tables: Vec<Table>,
    /// The bits in a group.
    group: usize,
    named: u64,
}

impl Phrases {
    pub fn new(kernel: &Kernel, output: Output) -> Option<Self> {
        let costs = 0..=Some(kernel.highest_cost()).filter(|&cost| cost <= MAX_COST)?;
        let (presses, holds): (Vec<_>, Vec<_>) =
            kernel.moves().partition(|step| matches!(step, Move::Press(_)));
        if output == Output::Json {
            let numbers = |moves: Vec<Move>| List::new((1..=moves.len()).map(|number| format!("{number},")));
            let costs = costs.map(|cost| Phrase::of(&format!(r#"{cost},"lower_bound":{cost}"#))).collect();
            return Some(Self { costs, moves: numbers(presses), holds: Some(numbers(holds)) });
        }
        let mut moves = match output {
            Output::Moves => List::new(kernel.moves().map(|step| format!(" {step}"))),
            Output::Cost => List::new([]),
            _ => return None,
        };
        let costs = costs.map(|cost| cost.to_string()).chain(["unsolvable".to_owned()]);
        let mut costs: Vec<_> = costs.map(|text| Phrase::of(&text)).collect();
        for last in moves.tables.last_mut().map_or(&mut costs[..], |table| &mut table[..]) {
            *last = last.and("\n");
        }
        Some(Self { costs, moves, holds: None })
    }

    /// Adds a line for each answer, and returns how many. JSON stops at an unsolvable board, which needs a witness.
    #[inline(always)]
    pub fn print(&self, kernel: &Kernel, answers: &[u64], page: &mut Page) -> usize {
        match (&self.holds, &self.moves.tables[..]) {
            (Some(holds), _) => self.print_json(kernel, holds, answers, page),
            // The classic board gets a copy of the loop in which the number of tables is a constant.
            (None, tables @ [_, _, _]) => self.print_plain(kernel, tables, answers, page),
            (None, tables) => self.print_plain(kernel, tables, answers, page),
        }
    }

    #[inline(always)]
    fn print_plain(&self, kernel: &Kernel, tables: &[Table], answers: &[u64], page: &mut Page) -> usize {
        let (costs, group) = (&self.costs[..], self.moves.group);
        let (mut rest, mut unsolvable) = (page.room(answers.len() * ROOM), 0);
        let room = rest.len();
        for &answer in answers {
            let line: &mut [u8; ROOM] = rest.first_chunk_mut().expect("there is room for every line");
            let cost = kernel.cost(answer);
            unsolvable += u64::from(cost.is_none());
            let (start, moves) = cost.map_or((costs.len() - 1, 0), |cost| (cost as usize, answer));
            let end = costs[start].paste(line, 0);
            let end = paste_names(tables, group, line, end, moves);
            rest = &mut rest[end.into()..];
        }
        let written = room - rest.len();
        page.len += written;
        page.unsolvable += unsolvable;
        answers.len()
    }

    #[inline(always)]
    fn print_json(&self, kernel: &Kernel, holds: &List, answers: &[u64], page: &mut Page) -> usize {
        let [before, between, after] = [r#","presses":["#, r#"],"holds":["#, "]}\n"].map(Phrase::of);
        for (index, &answer) in answers.iter().enumerate() {
            let Some(cost) = kernel.cost(answer) else { return index };
            let (start, rest) = page.room(JSON_START.len() + ROOM).split_at_mut(JSON_START.len());
            start.copy_from_slice(JSON_START);
            let line: &mut [u8; ROOM] = rest.first_chunk_mut().expect("there is room for the line");
            let mut end = self.costs[cost as usize].paste(line, 0);
            end = before.paste(line, end);
            end = self.moves.paste_without_last_comma(line, end, answer);
            end = between.paste(line, end);
            end = holds.paste_without_last_comma(line, end, kernel.holds_in(answer));
            page.len += JSON_START.len() + usize::from(after.paste(line, end));
        }
        answers.len()
    }
}

impl List {
    fn new(names: impl IntoIterator<Item = String>) -> Self {
        let names: Vec<_> = names.into_iter().collect();
        // One byte of a phrase is kept for a line break.
        let group = names.iter().map(|name| (PHRASE - 1) / name.len()).fold(GROUP, usize::min);
        let table = |names: &[String]| {
            let chosen = |bits| ones(bits as u64).filter_map(|bit| names.get(bit));
            std::array::from_fn(|bits| chosen(bits).fold(Phrase::default(), |all, name| all.and(name)))
        };
        let named = !u64::MAX.unbounded_shl(names.len() as u32);
        Self { tables: names.chunks(group).map(table).collect(), group, named }
    }

    #[inline(always)]
    fn paste_without_last_comma(&self, line: &mut [u8; ROOM], end: u8, bits: u64) -> u8 {
        paste_names(&self.tables, self.group, line, end, bits) - u8::from(bits & self.named != 0)
    }
}

#[inline(always)]
fn paste_names(tables: &[Table], group: usize, line: &mut [u8; ROOM], mut end: u8, mut bits: u64) -> u8 {
    for table in tables {
        end = table[bits as usize % (1 << GROUP)].paste(line, end);
        bits >>= group;
    }
    end
}

impl Phrase {
    fn of(text: &str) -> Self {
        Self::default().and(text)
    }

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
