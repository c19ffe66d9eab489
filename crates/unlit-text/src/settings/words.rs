//! The words that options take as values. The first of a list is its default, if it has one.

use crate::notation::error::{choose, names, quote};
use crate::notation::{Given, ReadError};
use unlit_core::{Ends, Goal, Order, Pattern, Wrap};

pub const PATTERNS: [(&str, Pattern); 7] = [
    ("plus", Pattern::Plus),
    ("cross", Pattern::Cross),
    ("king", Pattern::King),
    ("knight", Pattern::Knight),
    ("row-column", Pattern::RowColumn),
    ("hex", Pattern::Hex),
    ("lines", Pattern::Lines),
];
pub const WRAPS: [(&str, Wrap); 4] = [
    ("none", Wrap::None),
    ("horizontal", Wrap::Horizontal),
    ("vertical", Wrap::Vertical),
    ("both", Wrap::Both),
];
pub const GOALS: [(&str, Goal); 4] =
    [("off", Goal::Off), ("on", Goal::On), ("same", Goal::Same), ("fewest", Goal::Fewest)];
pub const ORDERS: [(&str, Order); 3] =
    [("any", Order::Any), ("lit-only", Order::LitOnly), ("alternate", Order::Alternate)];

pub const ENDS: [(&str, Ends); 3] = [("wrap", Ends::Wrap), ("stop", Ends::Stop), ("clamp", Ends::Clamp)];

pub(super) const SEATS: [(&str, bool); 2] = [("on-cells", true), ("apart", false)];

pub(super) fn of<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
    choices.iter().map(|(word, _)| *word).collect()
}

pub fn name_of<T: PartialEq>(choices: &[(&'static str, T)], value: &T) -> Option<&'static str> {
    choices.iter().find(|(_, choice)| choice == value).map(|(word, _)| *word)
}

pub(super) fn name_unless_first<T: PartialEq>(choices: &[(&'static str, T)], value: &T) -> Option<String> {
    name_of(&choices[1..], value).map(str::to_owned)
}

/// The choice that is named, or else its drawing. Text that looks like a word is blamed as one.
pub(super) fn name_or_drawing<T: Clone>(
    option: &'static str,
    given: Given,
    choices: &[(&str, T)],
    drawing: impl FnOnce() -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let Given::Text(text) = given else { return drawing().map_err(|error| error.in_option(option)) };
    let is_word =
        text.chars().all(|character| character.is_alphabetic() || matches!(character, '-' | '_' | ' '));
    choose(option, text, choices).or_else(|_| drawing()).map_err(|error| match is_word {
        true => ReadError::options(format!(
            "the {option} must be {} or a drawing, not {}",
            names(choices),
            quote(text)
        )),
        false => error.in_option(option),
    })
}
