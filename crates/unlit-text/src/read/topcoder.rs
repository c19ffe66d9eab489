//! TopCoder's array literals, `{"1100", "1000", "0000", "0000"}`.

use super::context::Context;
use super::json;
use super::piece::Piece;
use super::whole::strict_or_whole;
use crate::notation::source::Input;
use crate::notation::{Entry, ReadError, tokens};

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
    if input.skip_space()?.is_none() {
        return Ok(None);
    }
    context.start(input)?;
    let strict = |input: &mut Input, context: &mut Context, piece: &mut Piece| {
        read_literal(input, context, piece).map(|()| None)
    };
    strict_or_whole(input, context, false, strict).map(|(entry, _)| Some(entry))
}

fn read_literal(input: &mut Input, context: &mut Context, piece: &mut Piece) -> Result<(), ReadError> {
    if !tokens::take(input, b'{')? {
        return Err(input.expected("a board such as {\"1100\", \"1000\", \"0000\", \"0000\"}"));
    }
    loop {
        if input.skip_space()? != Some(b'"') {
            return Err(input.expected("a row in double quotes"));
        }
        json::read_string(input, context, piece, false)?;
        if !tokens::has_more(input, b'}')? {
            return Ok(());
        }
    }
}
