//! The ECU contest's format: a count, then boards of five rows of five `X` or `-`.

use std::io::Write;

use super::error::{counted, quote};
use super::line::Line;
use super::reader::Context;
use super::rows::Rows;
use super::source::{Input, Promise};
use super::symbols::{is_digits, unquote};
use super::{Entry, ReadError, WriteError};
use crate::{Board, Shape};

const SIDE: usize = 5;

fn is_light(symbol: char) -> bool {
    matches!(symbol, 'X' | 'x' | '-')
}

fn is_row(text: &str) -> bool {
    text.len() == SIDE && text.chars().all(is_light)
}

/// Whether a count above a row comes next.
pub(super) fn is_next(input: &mut Input) -> Result<bool, ReadError> {
    let count = input.peek_text()?;
    let Some(mut span) = count.filter(|&span| is_digits(unquote(input.get(span).content()))) else {
        return Ok(false);
    };
    while let Some(next) = input.line_after(span)? {
        match input.get(next).content() {
            "" => span = next,
            text => return Ok(is_row(unquote(text))),
        }
    }
    Ok(false)
}

pub(super) fn read_count(input: &mut Input) -> Result<(), ReadError> {
    let span = input.peek_text()?.ok_or_else(|| input.expected("the number of boards"))?;
    let line = input.get(span);
    let text = unquote(line.content());
    let boards = text
        .parse()
        .map_err(|_| line.error(text, format!("expected the number of boards, found {}", quote(text))))?;
    input.promise = Some(Promise { boards, place: line.place(text) });
    input.pass(span);
    Ok(())
}

pub(super) fn read(input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
    if input.peek_text()?.is_none() {
        return Ok(None);
    }
    context.start(input)?;
    let mut rows = Rows::default();
    while rows.count < SIDE {
        let Some(span) = input.peek_line()? else {
            return Err(input.expected(&format!("row {} of board {}", rows.count + 1, input.boards + 1)));
        };
        let line = input.get(span);
        let row = unquote(line.content());
        if !is_row(row) {
            return Err(blame(&line, row));
        }
        context.cells.clear();
        context.cells.extend(row.chars().map(|symbol| context.symbols.of(symbol)));
        context.push_row(&mut rows).map_err(|message| line.error(row, message))?;
        rows.observe(&context.symbols, row, &context.cells);
        input.pass(span);
    }
    context.finish(rows).map(Some)
}

fn blame(line: &Line, row: &str) -> ReadError {
    match row.matches(|symbol| !is_light(symbol)).next() {
        Some(symbol) => line.error(symbol, format!("expected X or -, found {}", quote(symbol))),
        None => {
            let found = counted(row.len(), "cell");
            line.error(&row[row.len().min(SIDE)..], format!("expected a row of five X or -, found {found}"))
        }
    }
}

/// Writes a board below the `count`, if it is the first, and otherwise below a blank line.
pub(super) fn write(out: &mut dyn Write, board: &Board, count: Option<u64>) -> Result<(), WriteError> {
    if *board.shape() != Shape::rectangle(SIDE, SIDE) {
        return Err(WriteError::Unfit(format!("ecu boards are 5x5, not {}", board.shape())));
    }
    let lights = board.digits().to_bits().words()[0];
    let mut text = [b'\n'; 1 + SIDE * (SIDE + 1)];
    for cell in 0..SIDE * SIDE {
        text[1 + cell + cell / SIDE] = if lights >> cell & 1 == 1 { b'X' } else { b'-' };
    }
    count.map_or(Ok(()), |count| write!(out, "{count}"))?;
    Ok(out.write_all(&text)?)
}
