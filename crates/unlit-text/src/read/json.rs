//! Boards in JSON: arrays of rows, and objects with a `board` key. There may be many, in an array or not.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::context::Context;
use super::misgivings::key_note;
use super::piece::Piece;
use super::whole::strict_or_whole;
use crate::notation::layout::row::split_rows;
use crate::notation::layout::token::{is_digits, is_one_symbol};
use crate::notation::line::Line;
use crate::notation::source::Input;
use crate::notation::symbols::{Cell, Symbols};
use crate::notation::tokens::{self, has_more, solid_from, take};
use crate::notation::{Entry, MAX_LINE, Note, ReadError};

/// Whether the bracket at `at` opens JSON, and not a name such as `[Easy]` or a row such as `[1, 0]`.
pub(super) fn starts_at(input: &mut Input, at: usize) -> Result<bool, ReadError> {
    let first = solid_from(input, at + 1)?;
    Ok(matches!(input.byte_at(first)?, None | Some(b'"' | b'[' | b'{')))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Json {
    /// Whether the last board was an item of an array of boards.
    is_in_list: bool,
}

impl Json {
    pub fn is_settled(&self) -> bool {
        !self.is_in_list
    }

    pub fn read(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
        self.is_in_list = self.is_in_list && has_more(input, b']')?;
        let is_item = self.is_in_list;
        if input.skip_space()?.is_none() && !is_item {
            return Ok(None);
        }
        // `["10", "11"]` could be read as a list of numbers, but above ten states that would be a guess.
        let is_guess =
            context.symbols.is_wide && context.symbols.names.is_none() && input.has_at(0, "[\"")?;
        let mut strict = |input: &mut Input, context: &mut Context, piece: &mut Piece| {
            self.is_in_list = is_item || is_list_of_boards(input, &context.symbols)? && take(input, b'[')?;
            let next = input.skip_space()?;
            context.start(input)?;
            match next {
                Some(b'{') => read_object(input, context, piece),
                _ => read_board(input, context, piece).map(|()| None),
            }
        };
        if is_guess {
            let mut piece = Piece::default();
            strict(input, context, &mut piece)?;
            return context.finish(piece).map(Some);
        }
        let (previous, is_of_strings) = (context.previous, input.has_at(0, "[\"")?);
        let (entry, is_strict) = strict_or_whole(input, context, is_item, strict)?;
        if is_of_strings
            && previous == context.previous
            && previous.is_some_and(|(rows, columns)| rows > 1 && columns == 1)
        {
            let text = format!(
                "the strings at line {} are read as the rows of a board; if they are one row, put brackets around all rows",
                entry.line
            );
            context.notes.add(Note::new("column of strings", text));
        }
        self.is_in_list &= is_strict || is_item;
        Ok(Some(entry))
    }
}

/// Reads a board that is a value inside other JSON.
pub(super) fn read_item(input: &mut Input, context: &mut Context) -> Result<Entry, ReadError> {
    let strict = |input: &mut Input, context: &mut Context, piece: &mut Piece| {
        context.start(input)?;
        read_board(input, context, piece).map(|()| None)
    };
    Ok(strict_or_whole(input, context, true, strict)?.0)
}

/// After a board, consumes the marks that end it, and says whether something other than a bracket is next.
pub(super) fn is_text_next(input: &mut Input) -> Result<bool, ReadError> {
    while input.boards > 0 {
        match input.skip_space()? {
            Some(b',' | b';') => input.consume(1),
            Some(b']' | b'}') => return Err(input.error(0, "this bracket closes nothing")),
            next => return Ok(!matches!(next, None | Some(b'[' | b'{' | b'"'))),
        }
    }
    Ok(false)
}

/// Tells `[{`, `[[[` and `[["01"` from the `[[0` and `[["0"` that start one board.
fn is_list_of_boards(input: &mut Input, symbols: &Symbols) -> Result<bool, ReadError> {
    if input.byte_at(0)? != Some(b'[') {
        return Ok(false);
    }
    let second = solid_from(input, 1)?;
    if input.byte_at(second)? != Some(b'[') {
        return Ok(input.byte_at(second)? == Some(b'{'));
    }
    let third = solid_from(input, second + 1)?;
    if input.byte_at(third)? != Some(b'"') {
        return Ok(input.byte_at(third)? == Some(b'['));
    }
    let end = tokens::string_end(input, third)?;
    Ok(serde_json::from_slice::<String>(&input.buffered()[third..end]).is_ok_and(|text| {
        let is_word = symbols.names.is_some() || text.starts_with(char::is_alphabetic);
        !(is_one_symbol(&text) || text.is_empty() || is_word && symbols.of_token(&text).is_valid())
    }))
}

/// Returns the name of the board.
fn read_object(
    input: &mut Input,
    context: &mut Context,
    piece: &mut Piece,
) -> Result<Option<String>, ReadError> {
    let (mut name, mut note) = (None, None);
    input.consume(1);
    let mut is_open = !take(input, b'}')?;
    while is_open {
        if input.skip_space()? != Some(b'"') {
            return Err(input.expected("a key in double quotes"));
        }
        let key: String = tokens::parse(input)?;
        if !take(input, b':')? {
            return Err(input.expected("':'"));
        }
        match (key.as_str(), input.skip_space()?) {
            ("board", _) if piece.rows.count > 0 => {
                return Err(input.error(0, "this object already has a board"));
            }
            ("board", _) => read_board(input, context, piece)?,
            ("name", Some(b'"')) => name = Some(tokens::parse(input)?),
            ("par", Some(b'0'..=b'9')) => {
                context.stated_par = tokens::parse::<serde_json::Number>(input)?.as_u64()
            }
            _ => {
                note = note.or_else(|| key_note(&key, input.line));
                tokens::parse::<IgnoredAny>(input)?;
            }
        }
        is_open = has_more(input, b'}')?;
    }
    if piece.rows.count == 0 {
        return Err(context.mark.error("expected an object that holds a board, as under the key \"board\""));
    }
    context.notes.extend(note);
    Ok(name)
}

fn read_board(input: &mut Input, context: &mut Context, piece: &mut Piece) -> Result<(), ReadError> {
    if input.skip_space()? == Some(b'"') {
        return read_string(input, context, piece, true);
    }
    if !take(input, b'[')? {
        return Err(input.expected("a board such as [[0,1],[1,1]] or [\"01\",\"11\"]"));
    }
    loop {
        match input.skip_space()? {
            Some(b'"') => read_string(input, context, piece, false)?,
            Some(b'[') => read_array(input, context, piece)?,
            _ => return Err(input.expected("a row such as [0,1] or \"01\"")),
        }
        if !has_more(input, b']')? {
            return Ok(());
        }
    }
}

/// Reads a string that is one row, or that `is_board`, with `/` between rows.
pub(super) fn read_string(
    input: &mut Input,
    context: &mut Context,
    piece: &mut Piece,
    is_board: bool,
) -> Result<(), ReadError> {
    let end = tokens::string_end(input, 0)?;
    let literal = &input.buffered()[..end];
    let text = match literal {
        [b'"', inside @ .., b'"'] if memchr::memchr3(b'\\', b'\n', b'\r', inside).is_none() => {
            str::from_utf8(inside).map_or_else(|_| String::from_utf8_lossy(inside), Cow::Borrowed)
        }
        _ => serde_json::from_slice(literal).map(Cow::Owned).map_err(|_| {
            input.error(0, "expected a string that ends on its own line, with no bad escape in it")
        })?,
    };
    let line = Line { number: input.line, text };
    let mut add = |row: &str| {
        if !context.symbols.read(row, &mut context.cells).is_valid() {
            let token = context.symbols.first_fault(row);
            return Err(input.error(1 + line.offset(token), context.symbols.explain(token)));
        }
        if !is_board && line.text.trim_matches(' ') != line.text && !context.cells.contains(&Cell::OFF) {
            return Err(
                input.error(0, "spaces stand for off only if all rows are equally long; write - for off")
            );
        }
        // `"10"` may be meant as two cells or as one, and a wrong guess would go unnoticed.
        if !is_board
            && context.cells.len() == 1
            && row.len() > 1
            && is_digits(row)
            && context.symbols.names.is_none()
        {
            return Err(input.error(0, "above ten states, write each row as an array, such as [1,0] or [10]"));
        }
        piece.rows.observe(&context.symbols, row, &context.cells);
        context.push_row(piece, |message| input.error(0, message))
    };
    match is_board {
        true => split_rows(line.content()).try_for_each(add)?,
        false => add(line.content())?,
    }
    input.consume(end);
    Ok(())
}

fn read_array(input: &mut Input, context: &mut Context, piece: &mut Piece) -> Result<(), ReadError> {
    input.consume(1);
    context.cells.clear();
    loop {
        read_digits(input, context);
        let cell = read_cell(input, context)?;
        context.cells.push(cell);
        if context.cells.len() > MAX_LINE {
            return Err(input.error(0, format!("a row has at most {MAX_LINE} cells")));
        }
        if !has_more(input, b']')? {
            return context.push_row(piece, |message| input.error(0, message));
        }
    }
}

/// Takes the buffered cells that are one digit and are followed by another, as nearly all are.
fn read_digits(input: &mut Input, context: &mut Context) {
    let mut rest = input.buffered();
    while let [digit @ b'0'..=b'9', b',', after @ ..] = rest
        && context.symbols.of_byte(*digit).is_valid()
        && let next @ [b'0'..=b'9', ..] = after.strip_prefix(b" ").unwrap_or(after)
    {
        context.cells.push(context.symbols.of_byte(*digit));
        rest = next;
    }
    input.consume(input.buffered().len() - rest.len());
}

/// A number, `true`, `false`, `null`, or a symbol in quotes.
#[inline]
fn read_cell(input: &mut Input, context: &Context) -> Result<Cell, ReadError> {
    if input.skip_space()? == Some(b'"') {
        let end = tokens::string_end(input, 0)?;
        let symbol = serde_json::from_slice::<String>(&input.buffered()[..end]).unwrap_or_default();
        let cell = context.symbols.of_token(&symbol);
        if !cell.is_valid() {
            return Err(input.error(0, context.symbols.explain(&symbol)));
        }
        input.consume(end);
        return Ok(cell);
    }
    let end = input.run_from(0, |byte| byte.is_ascii_alphanumeric() || b".+-".contains(&byte))?;
    let word = str::from_utf8(&input.buffered()[..end]).unwrap_or_default();
    let cell = context.symbols.of_token(word);
    match word {
        "" => return Err(input.expected("a state such as 0 or 1")),
        _ if !cell.is_valid() => return Err(input.error(0, context.symbols.explain(word))),
        _ => {}
    }
    input.consume(end);
    Ok(cell)
}
