//! The ECU contest's format: a count, then boards of five rows of five `X` or `-`.

use super::context::{Context, Promise};
use crate::notation::error::{counted, quote};
use crate::notation::layout::token::{is_digits, unquote};
use crate::notation::line::Line;
use crate::notation::rows::Rows;
use crate::notation::source::Input;
use crate::notation::symbols::{Cell, Symbols};
use crate::notation::{Entry, ReadError};

const SIDE: usize = 5;

fn is_light(symbol: char) -> bool {
    matches!(symbol, 'X' | 'x' | '-')
}

fn is_row(text: &str) -> bool {
    text.len() == SIDE && text.chars().all(is_light)
}

/// Whether its symbols are cells, as they may not be where the user names the states.
pub(super) fn suits(symbols: &Symbols) -> bool {
    b"Xx-".iter().all(|&symbol| symbols.of_byte(symbol).is_known()) && symbols.of("X") != symbols.of("-")
}

/// Whether a count above a row comes next.
pub(super) fn is_next(input: &mut Input) -> Result<bool, ReadError> {
    let count = input.next_text()?;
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

pub(super) fn read_count(input: &mut Input, context: &mut Context) -> Result<(), ReadError> {
    let span = input.peek_text()?.ok_or_else(|| input.expected("the number of boards"))?;
    let line = input.get(span);
    let text = unquote(line.content());
    let boards = text
        .parse()
        .map_err(|_| line.error(text, format!("expected the number of boards, found {}", quote(text))))?;
    context.promise = Some(Promise { boards, mark: input.here() });
    input.pass(span);
    Ok(())
}

pub(super) fn read(input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
    if input.peek_text()?.is_none() {
        return Ok(None);
    }
    context.start(input)?;
    let (mut rows, mut on) = (Rows::default(), None);
    while rows.count < SIDE {
        let Some(span) = input.peek_line()? else {
            return Err(input.expected(&format!("row {} of board {}", rows.count + 1, context.boards + 1)));
        };
        let line = input.get(span);
        let row = unquote(line.content());
        let Some(lights) = row.as_bytes().first_chunk::<SIDE>().filter(|_| is_row(row)) else {
            return Err(blame(&line, row));
        };
        on = on.or(row.chars().find(|&light| light != '-'));
        rows.push(&lights.map(|light| context.symbols.of_byte(light))).map_err(|why| line.error(row, why))?;
        input.pass(span);
    }
    let is_usual = context.symbols.of_byte(b'-') == Cell::OFF;
    let style =
        if is_usual { context.symbols.style(on, Some('-')) } else { context.symbols.style(Some('-'), on) };
    Ok(Some(Entry { style, ..context.entry(rows.into_board()?, None)? }))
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
