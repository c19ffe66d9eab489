//! A wiring in which each button is a drawing of the cells that it changes: `110/011 011/100`.

use super::names::name_buttons;
use super::{ButtonList, Wiring};
use crate::notation::error::quote;
use crate::notation::{Note, ReadError};
use crate::settings::lists::{List, Name, Text};
use unlit_core::{Board, Shape};

/// Whether the words are drawings, as no list of cells looks like them.
pub(super) fn are_drawn(lists: &[List]) -> bool {
    let words = || lists.iter().flat_map(|list| &list.words).map(|word| word.text);
    let only = |symbols: &str| words().all(|word| word.chars().all(|symbol| symbols.contains(symbol)));
    let Some(first) = words().next() else { return false };
    if words().any(|word| word.contains('/')) {
        // Without a 0, digits such as 1/2 are more likely cells than amounts.
        return words().any(|word| word.contains(|symbol| !matches!(symbol, '1'..='9' | '/'))) || only("1/");
    }
    let is_even = words().all(|word| word.chars().count() == first.chars().count());
    // Without a word that starts with 0, they are numbers of cells.
    let are_bits = only("01") && words().any(|word| word.starts_with('0'));
    is_even && (are_bits || only("Xx#.-_~■□●○") && !only("-") && !only("Xx"))
}

/// The rows of one button's drawing, each as the text from its first cell to its last.
struct Drawing<'a> {
    name: Option<Name<'a>>,
    rows: Vec<&'a str>,
    paragraph: usize,
}

pub(super) fn read(text: Text, lists: &[List]) -> Result<Wiring, ReadError> {
    let is_spaced = lists.iter().flat_map(|list| &list.words).all(|word| word.text.chars().count() == 1);
    let drawings = join_paragraphs(split(text, lists, is_spaced)?);
    let (mut buttons, mut shape) = (ButtonList::default(), None::<Shape>);
    for Drawing { rows, .. } in &drawings {
        let blame = |why: String| text.error(rows[0], why);
        let cells = rows.iter().map(|row| row.replace([',', ' ', '\t', '"', '\''], "")).collect::<Vec<_>>();
        let board: Board =
            cells.join("/").parse().map_err(|error: unlit_core::Error| blame(error.to_string()))?;
        let first = shape.get_or_insert_with(|| board.shape().clone());
        if first != board.shape() {
            let (this, found) = (quote(rows[0]), board.shape());
            return Err(blame(format!("the drawing {this} is {found}, but the first button's is {first}")));
        }
        let changes = (1..).zip(board.states()).filter(|&(_, amount)| amount > 0);
        buttons.push_amounts(changes.map(|(cell, amount)| (cell, amount.into()))).map_err(blame)?;
    }
    name_buttons(&mut buttons.buttons, drawings.iter().map(|drawing| drawing.name));
    let is_matrix = is_spaced && shape.as_ref().is_some_and(|shape| shape.rows() == 1);
    let why = "each row of the wiring is read as a button, with 1 for a cell that it changes; \
               if the buttons are its columns, transpose it";
    let notes = Vec::from_iter(is_matrix.then(|| Note::new("wiring matrix", why)));
    Ok(Wiring { shape, notes, ..buttons.into() })
}

/// Spaced symbols make a row. Longer words are the rows of one button where they are set off, and otherwise
/// each is a button.
fn split<'a>(text: Text<'a>, lists: &[List<'a>], is_spaced: bool) -> Result<Vec<Drawing<'a>>, ReadError> {
    let mut drawings = Vec::new();
    for list @ &List { name, paragraph, .. } in lists {
        let words: Vec<_> = list.words.iter().map(|word| word.text).collect();
        let (Some(first), Some(last)) = (words.first(), words.last()) else {
            return Err(text.error(text.0, "one button is empty, while the others are drawn"));
        };
        if is_spaced {
            drawings.push(Drawing { name, rows: vec![text.span(first, last)], paragraph });
        } else if list.is_set_off() && lists.len() > 1 && !first.contains('/') {
            drawings.push(Drawing { name, rows: words, paragraph });
        } else {
            drawings.extend(words.iter().map(|&word| Drawing { name, rows: vec![word], paragraph }));
        }
    }
    Ok(drawings)
}

/// Rows that stand in blocks, between blank lines or under names, are a button for each block.
fn join_paragraphs(drawings: Vec<Drawing>) -> Vec<Drawing> {
    let is_row = |drawing: &Drawing| matches!(drawing.rows[..], [row] if !row.contains('/'));
    let blocks: Vec<_> = drawings.chunk_by(|a, b| a.paragraph == b.paragraph && b.name.is_none()).collect();
    if blocks.len() < 2 || !drawings.iter().all(is_row) {
        return drawings;
    }
    let mut buttons = Vec::new();
    for block in blocks {
        let rows = block.iter().map(|row| row.rows[0]).collect();
        buttons.push(Drawing { rows, name: block[0].name, paragraph: block[0].paragraph });
    }
    buttons
}
