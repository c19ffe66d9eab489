//! The option `locked`: buttons by number, or a drawing in which they are lit.

use serde::Deserialize;

use super::draft::Draft;
use super::drawn;
use crate::notation::layout::token::is_digits;
use crate::notation::{Given, ReadError};
use unlit_core::Pattern;

pub(super) fn set(draft: &mut Draft, given: Given) -> Result<(), ReadError> {
    let Some(buttons) = numbers(given) else { return set_drawn(draft, given) };
    if buttons.contains(&0) {
        return Err(ReadError::options("button 0 is locked, but buttons count from 1"));
    }
    draft.locks_shape = None;
    draft.rules = std::mem::take(&mut draft.rules).with_locked(buttons);
    Ok(())
}

/// The buttons that are listed, unless they are drawn. Digits that could be either are a drawing if they are
/// no sensible list, as `0110` and `1,0,1` are not.
pub(super) fn numbers(given: Given) -> Option<Vec<usize>> {
    let text = match given {
        Given::Text("none") => return Some(Vec::new()),
        Given::Text(text) => text,
        Given::List(list) => {
            let is_drawn =
                |list: &Vec<usize>| list.len() > 1 && list.contains(&0) && list.iter().all(|&it| it < 2);
            return Vec::deserialize(list).ok().filter(|list| !is_drawn(list));
        }
    };
    let is_separator = |symbol: char| matches!(symbol, ',' | ';' | ' ' | '\t' | '[' | ']' | '(' | ')');
    let words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &&str| is_digits(word) && (*word == "0" || !word.starts_with('0'));
    let is_row_of_bits = words.len() > 1 && words.iter().all(|word| matches!(*word, "0" | "1"));
    let numbers = words.iter().map(|word| word.parse().ok());
    // `[(1,2), (2,3)]` is places, or rows.
    let is_nested = text.matches([']', ')']).count() > 1;
    if words.iter().all(is_number) && !is_row_of_bits && !is_nested { numbers.collect() } else { None }
}

/// Locks the buttons on the lit cells of a drawing. Its numbers mean nothing on another shape, so the rules
/// demand the drawing's.
fn set_drawn(draft: &mut Draft, given: Given) -> Result<(), ReadError> {
    let refuse = |why: String| Err(ReadError::options(why));
    let drawing = match drawn::marks(given, draft) {
        Ok(drawing) => drawing,
        Err(error) if given.text().is_none_or(|text| text.contains(['/', '|', '\n'])) => {
            return Err(error.in_option("locked"));
        }
        Err(_) => {
            return refuse("locked must list buttons, as in 7,13, or draw them, as in -X-/---".to_owned());
        }
    };
    if draft.rules.pattern() == Some(&Pattern::Lines) {
        return refuse(
            "rows and columns are locked by number, since their buttons sit on no cell".to_owned(),
        );
    }
    draft.rules.shape.get_or_insert_with(|| drawing.shape().clone());
    draft.locks_shape = Some(drawing.shape().clone());
    draft.rules = std::mem::take(&mut draft.rules).with_locked(drawing.digits().numbers());
    Ok(())
}
