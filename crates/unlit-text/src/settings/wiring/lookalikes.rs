//! Notations that would parse as a wiring, but as another one than was meant.

use crate::notation::ReadError;
use crate::notation::layout::token::is_digits;
use crate::settings::lists::{List, Text};

pub(super) fn refuse(text: Text, lists: &[List]) -> Result<(), ReadError> {
    if let Some(range) = find_range(text, lists) {
        Err(text.error(range, "list each cell of a range, as in 1,2,3; after a name, write \": \""))
    } else if are_places(text, lists) {
        let why = "expected cell numbers, and not rows and columns; cells count from 1 in reading order";
        Err(text.error(lists[0].words[0].text, why))
    } else {
        Ok(())
    }
}

/// The start of `1:3` or `range(1, 4)`, which would be taken for a name and its cells.
fn find_range<'a>(text: Text, lists: &[List<'a>]) -> Option<&'a str> {
    let has_colon = |list: &List| match (list.name, &list.words[..]) {
        (Some(name), [last]) => {
            let ends = name.text.parse::<usize>().ok().zip(last.text.parse().ok());
            ends.is_some_and(|(first, last)| first < last)
                && text.after(name.text).starts_with(&format!(":{}", last.text))
        }
        _ => false,
    };
    // Among other numbered buttons, `1:3` is one more.
    let are_names = lists.iter().all(|list| list.name.is_some_and(|name| is_digits(name.text)))
        && !lists.iter().all(has_colon);
    lists.iter().find_map(|list| {
        let name = list.name?.text;
        (has_colon(list) && !are_names || matches!(name, "range" | "Range" | "seq")).then_some(name)
    })
}

/// Whether pairs stand in groups, as the rows and columns of `[[(1,2), (1,3)], [(2,1), (3,1)]]` do.
fn are_places(text: Text, lists: &[List]) -> bool {
    let closers = |pair: &[List]| {
        text.span(pair[0].words[1].text, pair[1].words[0].text).matches([']', ')', '}']).count()
    };
    lists.iter().all(|list| list.depth > 1 && list.words.len() == 2 && list.name.is_none())
        && lists.windows(2).any(|pair| closers(pair) == 1)
        && lists.windows(2).any(|pair| closers(pair) > 1)
}
