//! The ECU contest's format: a count, then boards of five rows of five `X` or `-`.

use super::context::Context;
use super::piece::Piece;
use crate::notation::error::{counted, quote};
use crate::notation::layout::token::{is_digits, unquote};
use crate::notation::line::Line;
use crate::notation::source::{Input, Promise};
use crate::notation::symbols::Symbols;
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
    b"Xx-".iter().all(|&symbol| symbols.of_byte(symbol).is_valid())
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
    let mut piece = Piece::default();
    while piece.rows.count < SIDE {
        let Some(span) = input.peek_line()? else {
            return Err(input.expected(&format!(
                "row {} of board {}",
                piece.rows.count + 1,
                input.boards + 1
            )));
        };
        let line = input.get(span);
        let row = unquote(line.content());
        if !is_row(row) {
            return Err(blame(&line, row));
        }
        context.cells.clear();
        context.cells.extend(row.bytes().map(|symbol| context.symbols.of_byte(symbol)));
        context.push_row(&mut piece, |message| line.error(row, message))?;
        piece.rows.observe(&context.symbols, row, &context.cells);
        input.pass(span);
    }
    context.finish(piece).map(Some)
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
