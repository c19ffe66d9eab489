//! Boards in JSON: arrays of rows, and objects with a `board` key. There may be many, in an array or not.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::context::Context;
use crate::notation::line::Line;
use crate::notation::rows::{Rows, split_rows};
use crate::notation::source::Input;
use crate::notation::symbols::{Cell, is_digits};
use crate::notation::tokens::{self, has_more, solid_from, take};
use crate::notation::{Entry, MAX_LINE, ReadError};

/// Whether the bracket at `at` opens JSON, and not a name such as `[Easy]`.
pub(super) fn starts_at(input: &mut Input, at: usize) -> Result<bool, ReadError> {
    let first = solid_from(input, at + 1)?;
    let after_digits = input.run_from(first, |byte| byte.is_ascii_digit())?;
    Ok(match input.byte_at(after_digits)? {
        Some(b',') => true,
        None | Some(b'"' | b'\'' | b'[' | b']' | b'{' | b'}') => after_digits == first,
        Some(_) => false,
    })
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
        if !self.is_in_list {
            if input.boards > 0 {
                take(input, b',')?;
            }
            if input.skip_space()?.is_none() {
                return Ok(None);
            }
            self.is_in_list = is_list_of_boards(input)? && take(input, b'[')?;
        }
        let next = input.skip_space()?;
        context.start(input)?;
        match next {
            Some(b'{') => read_object(input, context).map(Some),
            _ => read_board(input, context).map(Some),
        }
    }
}

/// Tells `[{`, `[[[` and `[["01"` from the `[[0` and `[["0"` that start one board.
fn is_list_of_boards(input: &mut Input) -> Result<bool, ReadError> {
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
    Ok(serde_json::from_slice::<String>(&input.buffered()[third..end])
        .is_ok_and(|text| text.chars().count() > 1))
}

fn read_object(input: &mut Input, context: &mut Context) -> Result<Entry, ReadError> {
    let (mut entry, mut name) = (None, None);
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
            ("board", _) if entry.is_some() => return Err(input.error(0, "this object already has a board")),
            ("board", _) => entry = Some(read_board(input, context)?),
            ("name", Some(b'"')) => name = Some(tokens::parse(input)?),
            _ => tokens::parse(input).map(|IgnoredAny| ())?,
        }
        is_open = has_more(input, b'}')?;
    }
    let entry = entry.ok_or_else(|| context.mark.error("expected an object with the key \"board\""))?;
    Ok(Entry { name, ..entry })
}

fn read_board(input: &mut Input, context: &mut Context) -> Result<Entry, ReadError> {
    let mut rows = Rows::default();
    if input.skip_space()? == Some(b'"') {
        read_string(input, context, &mut rows, true)?;
        return context.finish(rows);
    }
    if !take(input, b'[')? {
        return Err(input.expected("a board such as [[0,1],[1,1]] or [\"01\",\"11\"]"));
    }
    loop {
        match input.skip_space()? {
            Some(b'"') => read_string(input, context, &mut rows, false)?,
            Some(b'[') => read_array(input, context, &mut rows)?,
            _ => return Err(input.expected("a row such as [0,1] or \"01\"")),
        }
        if !has_more(input, b']')? {
            return context.finish(rows);
        }
    }
}

/// Reads a string that is one row, or that `is_board`, with `/` between rows.
pub(super) fn read_string(
    input: &mut Input,
    context: &mut Context,
    rows: &mut Rows,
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
        // `"10"` may be meant as two cells or as one, and a wrong guess would go unnoticed.
        if !is_board && context.cells.len() == 1 && row.len() > 1 && is_digits(row) {
            return Err(input.error(0, "above ten states, write each row as an array, such as [1,0] or [10]"));
        }
        rows.observe(&context.symbols, row, &context.cells);
        context.push_row(rows).map_err(|message| input.error(0, message))
    };
    match is_board {
        true => split_rows(line.content()).try_for_each(add)?,
        false => add(line.content())?,
    }
    input.consume(end);
    Ok(())
}

fn read_array(input: &mut Input, context: &mut Context, rows: &mut Rows) -> Result<(), ReadError> {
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
            return context.push_row(rows).map_err(|message| input.error(0, message));
        }
    }
}

/// Takes the buffered cells that are one digit and are followed by another, as nearly all are.
fn read_digits(input: &mut Input, context: &mut Context) {
    let mut rest = input.buffered();
    while let [digit @ b'0'..=b'9', b',', after @ ..] = rest
        && digit - b'0' < context.symbols.states
        && let next @ [b'0'..=b'9', ..] = after.strip_prefix(b" ").unwrap_or(after)
    {
        context.cells.push(Cell((digit - b'0').into()));
        rest = next;
    }
    input.consume(input.buffered().len() - rest.len());
}

/// A number, `true`, `false`, or a symbol in quotes.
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
    let end = input.run_from(0, |byte| byte.is_ascii_alphanumeric() || byte == b'.')?;
    let word = &input.buffered()[..end];
    let cell = match word.strip_suffix(b".0").unwrap_or(word) {
        b"true" => Cell::ON,
        b"false" => Cell::OFF,
        digits @ (b"0" | [b'1'..=b'9', ..]) if digits.iter().all(u8::is_ascii_digit) => context
            .symbols
            .state(digits.iter().take(4).fold(0, |number, digit| 10 * number + u64::from(digit - b'0'))),
        [] => return Err(input.expected("a state such as 0 or 1")),
        _ => Cell::TOO_HIGH,
    };
    if !cell.is_valid() {
        return Err(input.error(0, context.symbols.too_high(&String::from_utf8_lossy(word))));
    }
    input.consume(end);
    Ok(cell)
}
