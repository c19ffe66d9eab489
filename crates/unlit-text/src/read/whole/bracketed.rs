//! Takes a matrix from the input.

use super::found::{Found, check_labels, fill};
use crate::notation::layout::MAX_PASSAGE;
use crate::notation::layout::matrix::{self, Matrix};
use crate::notation::line::is_fence;
use crate::notation::source::Input;
use crate::notation::{Note, ReadError};
use crate::read::context::Context;
use crate::read::misgivings::key_note;
use crate::read::piece::{Piece, is_flat};

/// Reads the matrix that starts here, or with `is_item` the one item of a list. If there are several boards, all
/// but the last go to the context's queue.
pub(in crate::read) fn matrix(
    input: &mut Input,
    context: &mut Context,
    piece: &mut Piece,
    is_item: bool,
) -> Result<Option<Found>, ReadError> {
    let (mut passage, mut extent) = (input.passage(), matrix::Extent::new(&context.symbols, is_item));
    let (mut next, mut end) = (input.peek_line()?, None);
    while let Some(span) = next {
        let line = input.get(span);
        let text = if is_fence(line.content()) { "" } else { &*line.text };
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
    if passage.text().contains("\"rules\"") && passage.text().contains("\"levels\"") {
        let why =
            "levels with rules are read only as a pack, which is valid JSON with no other text before it";
        return Err(input.error(0, why));
    }
    let keys = boards.iter().chain([&last]).flat_map(|board| &board.other_keys);
    context.notes.extend(keys.filter_map(|key| key_note(key, input.line)));
    if may_be_columns(passage.text()) {
        let why = "in Julia they are columns, and a ' after the matrix reads them so";
        let text = format!("the lists side by side at line {} are read as rows; {why}", input.line);
        context.notes.add(Note::new("lists side by side", text));
    }
    check_labels(&passage, context)?;
    let is_literal = is_topcoder_literal(passage.text());
    let (first_line, has_several) = (input.line, !boards.is_empty());
    let found = |board: &Matrix| {
        let line = if has_several { passage.line_of(board.rows[0][0]) } else { first_line };
        Found { name: board.name.map(unescape), line, is_literal }
    };
    for (index, board) in (1..).zip(&boards) {
        let (mut piece, at) = (Piece::default(), board.rows[0][0]);
        fill(&mut piece, &board.rows, &passage, context)?;
        context.stated_par = board.par;
        let entry =
            found(board).finish(piece, context).map_err(|error| passage.error(at, error.message()))?;
        context.queue.push_back(entry);
        if let Some(why) = input.excess(index) {
            return Err(passage.error(boards.get(index as usize).unwrap_or(&last).rows[0][0], why));
        }
    }
    fill(piece, &last.rows, &passage, context)?;
    context.stated_par = last.par;
    input.pass_through(last_span, length);
    Ok(Some(found(&last)))
}

/// Where each row is a whole board of the rules' shape, they are so many boards.
fn one_for_each_flat_row<'a>(board: Matrix<'a>, context: &Context) -> Vec<Matrix<'a>> {
    let Some(shape) = context.rules.shape() else { return vec![board] };
    let rows = &board.rows;
    let flat = |row| Matrix { rows: vec![row], other_keys: board.other_keys.clone(), ..board };
    match &rows[..] {
        _ if rows.iter().all(|row| row.len() > 1 && is_flat(row.len(), shape)) => {
            rows.iter().cloned().map(flat).collect()
        }
        // A long list is printed over several lines.
        [first, .., last]
            if first.len() > shape.columns()
                && last.len() < first.len()
                && is_flat(rows.concat().len(), shape) =>
        {
            vec![flat(rows.concat())]
        }
        _ => vec![board],
    }
}

/// `[[1, 0] [1, 1]]`: commas within the lists, and none between them.
fn may_be_columns(text: &str) -> bool {
    let Some((before, _)) = text.split_once("] [") else { return false };
    before.rsplit_once("[[").is_some_and(|(_, list)| list.contains(',') && !list.contains(']'))
        && !text.contains("]'")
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
