//! Lets JSON and TopCoder's literals stream, and reads them whole only where that fails.

use super::bracketed::matrix;
use super::candidate::{Candidate, Evidence};
use super::found::Found;
use crate::notation::line::Line;
use crate::notation::source::Input;
use crate::notation::{Entry, ReadError};
use crate::read::context::Context;
use crate::read::piece::Piece;

/// Reads a value by the `strict` rules of its format, and if those fail, as a matrix or a table.
pub(in crate::read) fn strict_or_whole(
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
