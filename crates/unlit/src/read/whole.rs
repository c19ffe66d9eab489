//! Boards that must be seen whole before any cell is sure: matrices, tables, and boards of unusual symbols.
//!
//! Nothing is consumed unless a board is found, so a caller can try this and then go on in its own way.

use super::context::Context;
use super::piece::{Piece, is_flat};
use crate::notation::infer::{Remark, infer, opposite};
use crate::notation::layout::matrix::{self, Matrix};
use crate::notation::layout::row::is_spaced;
use crate::notation::layout::table::{self, Doubt, Table};
use crate::notation::layout::token::is_digits;
use crate::notation::layout::{Alphabet, Fault, MAX_PASSAGE, Passage, Tokens};
use crate::notation::line::{FENCE, Line};
use crate::notation::source::{Input, Span};
use crate::notation::symbols::{Cell, Symbols, sign};
use crate::notation::{Entry, Note, ReadError};
use crate::{Goal, Pattern};

/// A board that was read into a [`Piece`].
pub(super) struct Found {
    pub name: Option<String>,
    pub line: u64,
    /// Whether it is TopCoder's literal, which brings holds.
    pub is_literal: bool,
}

impl Found {
    pub fn finish(self, piece: Piece, context: &mut Context) -> Result<Entry, ReadError> {
        let start = std::mem::replace(&mut context.mark.line, self.line);
        let entry = context
            .finish(piece)
            .and_then(|entry| if self.is_literal { context.with_holds(entry) } else { Ok(entry) });
        context.mark.line = start;
        Ok(Entry { name: self.name, ..entry? })
    }
}

/// Reads the matrix that starts here, or with `is_item` the one item of a list. If there are several boards, all
/// but the last go to the context's queue.
pub(super) fn matrix(
    input: &mut Input,
    context: &mut Context,
    piece: &mut Piece,
    is_item: bool,
) -> Result<Option<Found>, ReadError> {
    let (mut passage, mut extent) = (input.passage(), matrix::Extent::new(&context.symbols, is_item));
    let (mut next, mut end) = (input.peek_line()?, None);
    while let Some(span) = next {
        let line = input.get(span);
        let text = if line.content().starts_with(FENCE) { "" } else { &*line.text };
        let Some(length) = extent.take(text) else { break };
        if passage.text().len() + length > MAX_PASSAGE {
            let why = format!(
                "a board in this notation is at most {} MiB long; use plain rows, JSON or a bitmap",
                MAX_PASSAGE >> 20
            );
            return if passage.text().is_empty() { Ok(None) } else { Err(input.error(0, why)) };
        }
        passage.push_line(&text[..length]);
        end = Some((span, if is_item && extent.is_complete() { Some(length) } else { None }));
        next = if extent.is_complete() { None } else { input.line_after(span)? };
    }
    let Some((last_span, length)) = end else { return Ok(None) };
    let boards = matrix::find(passage.text(), &context.symbols)
        .map_err(|fault| passage.error(fault.at, fault.message))?;
    let mut boards =
        boards.into_iter().flat_map(|board| one_for_each_flat_row(board, context)).collect::<Vec<_>>();
    let Some(last) = boards.pop() else { return Ok(None) };

    context.matrices += 1;
    context.start(input)?;
    if passage.text().contains("\"rules\"") {
        context.notes.add(Note::new(
            "rules key",
            format!("the key \"rules\" beside the board at line {} is ignored", input.line),
        ));
    }
    let is_literal = is_topcoder_literal(passage.text());
    let (first_line, has_several) = (input.line, !boards.is_empty());
    let found = |board: &Matrix| {
        let line = if has_several { passage.line_of(board.rows[0][0]) } else { first_line };
        Found { name: board.name.map(unescape), line, is_literal }
    };
    for (index, board) in (1..).zip(&boards) {
        let (mut piece, at) = (Piece::default(), board.rows[0][0]);
        fill(&mut piece, &board.rows, &passage, context)?;
        let entry =
            found(board).finish(piece, context).map_err(|error| passage.error(at, error.message()))?;
        context.queue.push_back(entry);
        if let Some(why) = input.excess(index) {
            return Err(passage.error(boards.get(index as usize).unwrap_or(&last).rows[0][0], why));
        }
    }
    fill(piece, &last.rows, &passage, context)?;
    input.pass_through(last_span, length);
    Ok(Some(found(&last)))
}

/// Where each row is a whole board of the rules' shape, they are so many boards.
fn one_for_each_flat_row<'a>(board: Matrix<'a>, context: &Context) -> Vec<Matrix<'a>> {
    let Some(shape) = context.rules.shape() else { return vec![board] };
    let Matrix { rows, name } = board;
    match &rows[..] {
        _ if rows.iter().all(|row| row.len() > 1 && is_flat(row.len(), shape)) => {
            rows.into_iter().map(|row| Matrix { rows: vec![row], name }).collect()
        }
        // A long list is printed over several lines.
        [first, .., last]
            if first.len() > shape.columns()
                && last.len() < first.len()
                && is_flat(rows.concat().len(), shape) =>
        {
            vec![Matrix { rows: vec![rows.concat()], name }]
        }
        _ => vec![Matrix { rows, name }],
    }
}

/// Bare braces around rows in double quotes.
fn is_topcoder_literal(text: &str) -> bool {
    let is_row = |part: &str| part.len() > 1;
    let starts =
        text.trim_start().strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with('"'));
    starts && !text.contains([':', '[']) && text.split('"').nth(1).is_some_and(is_row)
}

fn unescape(name: &str) -> String {
    serde_json::from_str(&format!("\"{name}\"")).unwrap_or_else(|_| name.to_owned())
}

/// The lines from here on that could be a table.
pub(super) struct Candidate {
    passage: Passage,
    spans: Vec<Span>,
    /// Whether its last line ended it, so that the next has not been looked at.
    pub is_closed: bool,
}

/// How much it takes to believe that some lines are a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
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
        match fill(piece, &table.rows, passage, context) {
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
        Doubt::BlankCell => Note::new("blank cell", text),
        Doubt::BlankEdge => {
            Note::new("blank edge", format!("{text}; {} says how large the board is", spelling.name("size")))
        }
        Doubt::Labels => {
            Note::new("labels", format!("{text}; if they are cells, give {}", spelling.name("states")))
        }
    }
}

/// Gives each token its state, and adds the rows to a board. What the symbols turn out to mean holds from here on.
fn fill(piece: &mut Piece, rows: &Tokens, passage: &Passage, context: &mut Context) -> Result<(), ReadError> {
    let (mut symbols, is_either_way) = (context.symbols.clone(), *context.rules.goal() == Goal::Same);
    let remark =
        infer(&mut symbols, rows, is_either_way).map_err(|fault| passage.error(fault.at, fault.message))?;
    for row in rows {
        context.cells.clear();
        for token in row {
            let cell = symbols.of_field(token);
            if !cell.is_valid() {
                return Err(passage.error(token, symbols.explain(token)));
            }
            piece.rows.observe_cell(cell, || sign(token));
            context.cells.push(cell);
        }
        let at =
            row.first().ok_or_else(|| passage.error(passage.text(), "this board has a row with no cells"))?;
        piece.push(&context.cells, &context.rules, symbols.spelling, |message| passage.error(at, message))?;
    }
    let line = passage.line_of(rows[0][0]);
    // Under the goal `same` a guess may be the wrong way round, which is harmless only within one board.
    if !is_either_way || remark.is_some() {
        context.symbols = symbols;
    }
    let note = remark.and_then(|remark| symbol_note(remark, line, context));
    context.notes.extend(note);
    Ok(())
}

fn symbol_note(remark: Remark, line: u64, context: &Context) -> Option<Note> {
    let word = |cell| if cell == Cell::ON { "on" } else { "off" };
    let (kind, symbol, wanted, text) = match remark {
        Remark::Turned(..)
            if context.previous.is_none() && !matches!(context.rules.goal(), Goal::Drawn(_)) =>
        {
            return None;
        }
        Remark::Turned(symbol, cell) => {
            let text = format!("from line {line} on, {symbol} is {}, though before it was not", word(cell));
            ("symbol alone", symbol, cell, text)
        }
        Remark::Alone(symbol, cell) => {
            let text =
                format!("the board at line {line} is all {symbol}, which is still read as {}", word(cell));
            ("symbol alone", symbol, opposite(cell), text)
        }
        Remark::Alike([one, other], cell) => {
            let text =
                format!("in the board at line {line}, {one} and {other} are both read as {}", word(cell));
            ("symbols alike", other, opposite(cell), text)
        }
    };
    let option = context.symbols.spelling.set(word(wanted), &symbol);
    Some(
        Note::new(kind, format!("{text}; {option} makes it {} throughout", word(wanted)))
            .advising(word(wanted), symbol),
    )
}

/// Reads a value by the `strict` rules of its format, and if those fail, as a matrix or a table.
pub(super) fn strict_or_whole(
    input: &mut Input,
    context: &mut Context,
    is_item: bool,
    strict: impl FnOnce(&mut Input, &mut Context, &mut Piece) -> Result<Option<String>, ReadError>,
) -> Result<(Entry, bool), ReadError> {
    input.pin();
    let mut piece = Piece::default();
    let name = strict(input, context, &mut piece);
    let is_clear = match &name {
        // `["1", "0"]` is a column, but where that does not fit it may be the first of several rows.
        Ok(_) if !piece.fits() && piece.is_incomplete(&context.rules) => false,
        Ok(_) => !(context.symbols.has_given() && piece.rows.is_uniform()),
        Err(error) => matches!(error, ReadError::Io(_)),
    };
    if is_clear || !input.rewind() {
        input.unpin();
        return Ok((Entry { name: name?, ..context.finish(piece)? }, true));
    }
    let mut piece = Piece::default();
    // A string that never closes is best explained by the strict rules.
    let has_open_quote =
        !is_item && input.peek_line()?.is_some_and(|span| input.get(span).text.matches('"').count() % 2 == 1);
    let mut found =
        if has_open_quote && name.is_err() { None } else { matrix(input, context, &mut piece, is_item)? };
    if found.is_none() && !is_item && input.peek_line()?.is_some_and(|span| has_boxes(&input.get(span))) {
        found = Candidate::gather(input, &context.symbols, None, usize::MAX)?.read(
            input,
            context,
            &mut piece,
            Evidence::Strong,
        )?;
    }
    match found {
        Some(found) => Ok((Found { is_literal: false, ..found }.finish(piece, context)?, false)),
        None => Err(name.err().unwrap_or_else(|| input.expected("a board"))),
    }
}

fn has_boxes(line: &Line) -> bool {
    line.content().starts_with('[')
        && !line.content().contains(['"', '{'])
        && !line.content().starts_with("[[")
}
