//! Takes a table from the input, if some lines are more likely that than a name.

use super::found::{Found, check_labels, fill};
use crate::notation::layout::row::is_spaced;
use crate::notation::layout::table::{self, Doubt, Table};
use crate::notation::layout::token::{bare, is_digits};
use crate::notation::layout::{Alphabet, Fault, MAX_PASSAGE, Passage};
use crate::notation::source::{Input, Span};
use crate::notation::symbols::{Cell, Symbols};
use crate::notation::{Note, ReadError};
use crate::read::context::Context;
use crate::read::piece::Piece;
use unlit_core::Pattern;

/// The lines from here on that could be a table.
pub(in crate::read) struct Candidate {
    passage: Passage,
    spans: Vec<Span>,
    /// Whether its last line ended it, so that the next has not been looked at.
    pub is_closed: bool,
}

/// How much it takes to believe that some lines are a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Evidence {
    /// They start with a plain row, or the rules' shape asks for more rows.
    Any,
    /// They could as well be a name.
    Strong,
    /// They start with what could be a count, a size or a gap, so only blank cells will do.
    Blanks,
}

impl Candidate {
    /// Looks ahead, for at most so many lines, and `height` rows if a size line gave that.
    pub fn gather(
        input: &mut Input,
        symbols: &Symbols,
        height: Option<usize>,
        lines: usize,
    ) -> Result<Self, ReadError> {
        let (mut passage, mut spans) = (input.passage(), Vec::new());
        let (mut extent, mut next) = (table::Extent::new(symbols, height), input.peek_line()?);
        while let Some(span) = next.filter(|_| spans.len() < lines) {
            let line = input.get(span);
            if span.next > MAX_PASSAGE {
                return Ok(Self { passage: input.passage(), spans, is_closed: false });
            }
            if line.damage().is_some() || !extent.takes(line.text.trim_start_matches('\u{FEFF}')) {
                break;
            }
            passage.push_line(&line.text);
            spans.push(span);
            next = if extent.is_complete() { None } else { input.line_after(span)? };
        }
        Ok(Self { passage, spans, is_closed: extent.is_complete() })
    }

    pub fn lines(&self) -> u64 {
        self.spans.len() as u64
    }

    pub fn is_spaced(&self) -> bool {
        self.passage.text().lines().next_back().is_some_and(|line| is_spaced(line.trim()))
    }

    pub fn is_framed(&self, symbols: &Symbols) -> bool {
        table::parse(self.passage.text(), symbols, None).is_framed
    }

    /// Reads the lines as a board, if they are one. An error means that they are one, with a mistake.
    pub fn read(
        &self,
        input: &mut Input,
        context: &mut Context,
        piece: &mut Piece,
        evidence: Evidence,
    ) -> Result<Option<Found>, ReadError> {
        let (passage, symbols) = (&self.passage, &context.symbols);
        let size = context.rules.shape().map(|shape| (shape.rows(), shape.columns()));
        let table = table::parse(passage.text(), symbols, size);
        let (Some(&last), Some(first)) = (self.spans.last(), table.rows.iter().flatten().next()) else {
            return Ok(None);
        };
        let is_alone = input.boards == 0
            && self.spans.len() == 1
            && evidence == Evidence::Strong
            && input.line_after(last)?.is_none();
        let is_board = match evidence {
            // On a line of its own, `X | -` is two rows.
            Evidence::Any => {
                self.spans.len() > 1
                    || !passage.text().contains('|')
                    || passage.text().trim_start().starts_with('|')
            }
            Evidence::Strong if is_numbered(passage.text()) => false,
            Evidence::Strong => is_unlike_a_name(&table, symbols, is_alone),
            Evidence::Blanks => {
                let cells = || table.rows.iter().flatten();
                cells().any(|cell| cell.is_empty())
                    && cells().all(|cell| cell.is_empty() || symbols.is_cell(cell) && !symbols.is_off(cell))
            }
        };
        if !is_board || table.rows.iter().any(Vec::is_empty) {
            return Ok(None);
        }
        match check_labels(passage, context).and_then(|()| fill(piece, &table.rows, passage, context)) {
            Err(_) if evidence != Evidence::Any && !is_surely_a_board(&table, &context.symbols) => {
                return Ok(None);
            }
            filled => filled?,
        }
        let line = passage.line_of(first);
        let spaces = self.spaces_note(&table, context, line);
        context.notes.extend(spaces);
        for (doubt, Fault { at, message }) in &table.doubts {
            let note = doubt_note(*doubt, format!("line {} {message}", passage.line_of(at)), context);
            context.notes.add(note);
        }
        context.start(input)?;
        input.pass_through(last, None);
        let name = table.name.map(|name| name.trim_end_matches(['=', ':', ' ']).to_owned());
        Ok(Some(Found { name, line, is_literal: false }))
    }

    /// Where all cells are on and stand in different columns of the text, spaces were probably meant as off.
    fn spaces_note(&self, table: &Table, context: &Context, line: u64) -> Option<Note> {
        let mut lines = self.passage.text().lines().map(str::trim_end);
        let first = lines.next()?;
        let is_uneven = lines.clone().any(|line| line.len() != first.len())
            && lines.all(|line| line.len() <= 3 * self.spans.len());
        let is_lit = table.rows.iter().flatten().all(|cell| context.symbols.of_token(cell) == Cell::ON);
        let is_square = context.rules.pattern().is_some_and(|pattern| *pattern != Pattern::Hex);
        let text = format!(
            "the spaces in the board at line {line} are not read as cells; write - for a cell that is off"
        );
        (is_uneven
            && table.rows.len() == self.spans.len()
            && is_lit
            && is_square
            && !table.is_framed
            && table.name.is_none())
        .then(|| Note::new("spaces", text))
    }
}

/// Whether lines that are no plain rows have too much of a board about them to be its name.
fn is_unlike_a_name(table: &Table, symbols: &Symbols, is_alone: bool) -> bool {
    let cells = || table.rows.iter().flatten();
    let are_digits = table.rows[0].iter().all(|cell| is_digits(cell));
    let is_joined =
        matches!(table.rows[0][..], [one, next, ..] if one.as_bytes().as_ptr_range().end == next.as_ptr());
    let is_word = cells()
        .all(|cell| !cell.is_empty() && cell.chars().all(char::is_alphabetic) && !symbols.is_cell(cell));
    match (table.rows.len(), table.rows[0].len(), table.name) {
        // `Level: 101` above rows of three, and `Score: 100/100`.
        (rows, ..=8, Some(name)) if are_digits && is_joined && !names_a_board(name) => {
            rows > 2 && table.is_one_line || is_alone
        }
        (_, _, Some(_)) if table.rows[0].iter().filter(|cell| !cell.is_empty()).count() < 2 => false,
        _ if table.is_framed => cells().count() > 1 || table.name.is_none(),
        (1, 1, _) => false,
        (1, width, Some(_)) => width >= 9 || is_alone && width > 2,
        (1, width, None) if is_word => width >= 9 || is_alone && width > 3,
        (1, _, None) => {
            cells().any(|cell| *cell != table.rows[0][0])
                || cells().all(|cell| symbols.is_cell(cell))
                || is_alone
        }
        _ => true,
    }
}

/// Whether the first line is a number in brackets, as in `(2)`, and the next line has none.
fn is_numbered(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    let is_number = lines
        .next()
        .is_some_and(|line| line != bare(line) && is_digits(bare(line)) && line.starts_with(['(', '[']));
    is_number && !lines.next().is_some_and(|line| line.starts_with(['(', '[']))
}

fn names_a_board(name: &str) -> bool {
    const WORDS: [&str; 9] =
        ["board", "grid", "initial", "input", "lights", "matrix", "row", "start", "state"];
    let name = name.trim_end_matches(['=', ':', ' ']).to_lowercase();
    name.len() == 1 || WORDS.iter().any(|word| name.ends_with(word))
}

/// Whether a mistake in these lines should be told, and not taken as a sign that they are text.
fn is_surely_a_board(table: &Table, symbols: &Symbols) -> bool {
    let is_valid = |row: &Vec<&str>| row.iter().all(|cell| cell.is_empty() || symbols.is_cell(cell));
    let mut kinds: Vec<_> = table.rows.iter().flatten().collect();
    let cells = kinds.len();
    kinds.sort_unstable();
    kinds.dedup();
    match &table.rows[..] {
        [first, second, ..] if first.len() > 1 && first.len().abs_diff(second.len()) <= 1 => {
            let is_drawn = cells >= 2 * kinds.len() && !is_valid(second);
            table.is_framed && first.iter().any(|cell| cell.is_empty() || symbols.is_cell(cell))
                || is_drawn
                || is_valid(first) && table.name.is_none_or(|name| name.ends_with('='))
        }
        _ => false,
    }
}

fn doubt_note(doubt: Doubt, text: String, context: &Context) -> Note {
    let spelling = context.symbols.spelling;
    match doubt {
        Doubt::Rule => Note::new("rule or row", text),
        Doubt::Gutter => Note::new("side by side", text),
        Doubt::Title => Note::new("title", text),
        Doubt::BlankCell => Note::new("blank cell", text),
        Doubt::BlankEdge => {
            Note::new("blank edge", format!("{text}; {} says how large the board is", spelling.name("size")))
        }
        Doubt::Labels => Note::new(
            "labels",
            format!("{text}; if they are cells, remove any header or give {}", spelling.name("states")),
        ),
    }
}
