//! Words around a board which suggest that its author had another puzzle in mind.

use std::collections::HashSet;

use super::context::Context;
use crate::notation::Note;
use crate::notation::error::quote;
use crate::notation::layout::Alphabet;

/// Keys that look as if they changed the puzzle, or held more of it.
const WEIGHTY_KEYS: [&str; 11] = [
    "goal",
    "graph",
    "hold-cost",
    "levels",
    "locked",
    "pattern",
    "rules",
    "states",
    "target",
    "wiring",
    "wrap",
];

/// A note that a key beside the board on this line is ignored, if that may change the answer.
pub(super) fn key_note(key: &str, line: u64) -> Option<Note> {
    WEIGHTY_KEYS.contains(&key).then(|| {
        let mend = r#"rules go in the options, or in a pack with "version" and "levels""#;
        Note::new(
            "rules key",
            format!(r#"the key "{key}" beside the board at line {line} is ignored; {mend}"#),
        )
    })
}

/// The reason to refuse a board that follows this text, if that is the rest of a link to the page.
pub(super) fn rules_in_link(before: &str) -> Option<String> {
    let why = "this is a link, whose other keys are rules; open it in the page, or give them as options";
    before.ends_with("&board=").then(|| why.to_owned())
}

/// The reason to refuse a board whose `text` names every vertex of the graph, but in another order.
pub(super) fn clash_of_names(text: &str, Context { rules, symbols, .. }: &Context) -> Option<String> {
    let buttons = rules.wiring().filter(|_| rules.buttons_on_cells() == Some(true))?;
    let is_word = |name: &&str| !symbols.is_cell(name) && name.contains(char::is_alphabetic);
    let names: Vec<_> = buttons.iter().map(|button| button.name().filter(is_word)).collect::<Option<_>>()?;
    let mut unseen: HashSet<_> = names.iter().copied().collect();
    let words = text.split(|symbol: char| !symbol.is_alphanumeric() && !"_-".contains(symbol));
    let seen: Vec<_> = words.filter(|word| unseen.remove(word)).collect();
    let (cell, (name, found)) =
        (1..).zip(names.iter().zip(&seen)).find(|(_, (name, found))| name != found)?;
    unseen.is_empty().then(|| {
        let (name, found) = (quote(name), quote(found));
        format!("cell {cell} is the graph's {name}, not {found}; list the cells in the graph's order")
    })
}
