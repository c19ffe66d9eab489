//! A wiring in which each button is a drawing of the cells that it changes: `110/011 011/100`.

use unlit_core::{Board, Error, Shape};

use super::layout::is_heading;
use super::{ButtonList, Wiring};
use crate::settings::lists::{Gap, List, Parsed, Text, Word, fault, split as split_at};

fn words<'l, 'a>(lists: &'l [List<'a>]) -> impl Iterator<Item = &'a str> + Clone + 'l {
    lists.iter().flat_map(|list| &list.words).map(|word| word.text)
}

fn are_spaced(lists: &[List]) -> bool {
    words(lists).all(|word| word.chars().count() == 1)
}

/// The runs of lists that blank lines, brackets or names set apart.
fn blocks<'l, 'a>(lists: &'l [List<'a>]) -> impl Iterator<Item = &'l [List<'a>]> + Clone {
    lists.chunk_by(|last, next| next.name.is_none() && (last.block == next.block || is_heading(last)))
}

/// Whether the words are drawings, as no list of cells looks like them.
pub(super) fn are_drawn(lists: &[List]) -> bool {
    let only = |symbols: &str| words(lists).all(|word| word.chars().all(|symbol| symbols.contains(symbol)));
    if words(lists).any(|word| word.contains('/')) {
        // Without a 0, digits such as 1/2 are more likely cells than amounts.
        return !only("123456789/") || only("1/");
    }
    let length = words(lists).next().map(|word| word.chars().count());
    // Bits with no word that starts with 0 are numbers of cells, and spaced ones are unless they stand in blocks.
    let stand_in_blocks = blocks(lists).count() > 1 && blocks(lists).all(|block| block.len() > 1);
    let are_bits =
        only("01") && words(lists).any(|word| word.starts_with('0')) && (length > Some(1) || stand_in_blocks);
    let is_even = words(lists).all(|word| Some(word.chars().count()) == length);
    is_even && (are_bits || only("Xx#.-_~■□●○") && !only("-") && !only("Xx"))
}

/// One list for each button, whose words are the rows of its drawing.
///
/// Spaced symbols make a row. Longer words are the rows of one button where a name, brackets or semicolons set them
/// off, and otherwise each is a button. Rows that stand in several blocks are a button for each block.
pub(super) fn split<'a>(text: Text<'a>, lists: Vec<List<'a>>) -> Vec<List<'a>> {
    let (is_spaced, has_slashes) = (are_spaced(&lists), words(&lists).any(|word| word.contains('/')));
    let (has_stops, mut drawings) = (text.0.contains([';', '|']), Vec::new());
    for list in &lists {
        let is_set_off = list.name.is_some() || list.depth > 0 && lists.len() > 1 || has_stops;
        let gap = if is_spaced || is_set_off && !has_slashes { Gap::Stop } else { Gap::Nothing };
        let rows = |words: &[Word<'a>]| match words {
            [first, .., last] if is_spaced => vec![Word { text: text.span(first.text, last.text), ..*first }],
            _ => words.to_vec(),
        };
        let parts = split_at(&list.words, gap).map(rows).chain(list.words.is_empty().then(Vec::new));
        drawings.extend(parts.map(|words| List { words, ..*list }));
    }
    let are_rows = !has_slashes && drawings.iter().all(|drawing| drawing.words.len() < 2);
    if blocks(&drawings).count() < 2 || !are_rows && !drawings.iter().any(is_heading) {
        return drawings;
    }
    let join = |block: &[List<'a>]| List {
        words: block.iter().flat_map(|row| row.words.clone()).collect(),
        ..block[0]
    };
    blocks(&drawings).map(join).collect()
}

pub(super) fn read<'a>(drawings: &[List<'a>]) -> Parsed<'a, Wiring> {
    let (mut buttons, mut shape) = (ButtonList::default(), None::<Shape>);
    for drawing in drawings {
        let at = drawing
            .words
            .first()
            .ok_or_else(|| fault(drawing.at, "expected a drawing, as for the other buttons"))?
            .text;
        let rows: Vec<_> = drawing.words.iter().map(|row| row.text.replace([',', '"', '\''], "")).collect();
        let board: Board = rows.join("/").parse().map_err(|error: Error| fault(at, error))?;
        let first = shape.get_or_insert_with(|| board.shape().clone());
        if first != board.shape() {
            return Err(fault(
                at,
                format!("this drawing is {}, but the first button's is {first}", board.shape()),
            ));
        }
        let changes = (1..).zip(board.states()).filter(|&(_, amount)| amount > 0);
        buttons
            .push_amounts(changes.map(|(cell, amount)| (cell, amount.into())))
            .map_err(|why| fault(at, why))?;
    }
    Ok(Wiring { shape, ..buttons.into() })
}
