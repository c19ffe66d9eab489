//! TopCoder's array literals, `{"1100", "1000", "0000", "0000"}`.

use std::io::{self, Write};

use super::reader::Context;
use super::rows::Rows;
use super::source::Input;
use super::{Entry, ReadError, grid, json, tokens};
use crate::Board;

pub(super) const HOLD_COST: u32 = 2;

/// Whether the brace at `at` opens a list of strings and not a JSON object.
pub(super) fn starts_at(input: &mut Input, at: usize) -> Result<bool, ReadError> {
    let at = tokens::solid_from(input, at + 1)?;
    if input.byte_at(at)? != Some(b'"') {
        return Ok(false);
    }
    let end = tokens::string_end(input, at)?;
    let after = tokens::solid_from(input, end)?;
    Ok(input.byte_at(after)? != Some(b':'))
}

pub(super) fn read(input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
    while input.boards > 0 && matches!(input.skip_space()?, Some(b',' | b';')) {
        input.consume(1);
    }
    if input.skip_space()?.is_none() {
        return Ok(None);
    }
    context.start(input)?;
    if !tokens::take(input, b'{')? {
        return Err(input.expected("a board such as {\"1100\", \"1000\", \"0000\", \"0000\"}"));
    }
    let mut rows = Rows::default();
    loop {
        if input.skip_space()? != Some(b'"') {
            return Err(input.expected("a row in double quotes"));
        }
        json::read_string(input, context, &mut rows, false)?;
        if !tokens::has_more(input, b'}')? {
            return context.finish(rows).map(Some);
        }
    }
}

pub(super) fn write(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let mut text = Vec::new();
    for row in 0..board.shape().rows() {
        text.extend(if row == 0 { "{\"" } else { "\", \"" }.bytes());
        grid::push_row(&mut text, board, row, "", "~");
    }
    text.extend(b"\"}\n");
    out.write_all(&text)
}
