//! Wirings, matrices and graphs, from their text to what each button does.

mod files;
mod random;
mod values;
mod writers;

use unlit_core::model::Puzzle;
use unlit_core::{Button, Rules};
use unlit_text::ReadError;
use unlit_text::settings::Options;

/// The rules that `text` gives as the value of `option`, beside others such as `size=1x3 by-cell=true`.
fn read(option: &str, text: &str, others: &str) -> Result<Rules, ReadError> {
    let mut options = Options::default();
    for (name, value) in others.split_whitespace().filter_map(|other| other.split_once('=')) {
        options.set(name, value)?;
    }
    options.set(option, text)?;
    options.shaped_rules()
}

/// What each button adds to which cells, whatever kind of rules say so.
fn buttons(rules: &Rules) -> Vec<Button> {
    let shape = rules.shape().unwrap();
    let puzzle = Puzzle::new(rules, shape).unwrap();
    let button = |index| {
        let mut changes = Vec::new();
        puzzle.changes(index, &mut changes);
        Button::with_amounts(changes.iter().map(|change| (change.cell + 1, change.amount)))
    };
    (0..rules.wiring().map_or(shape.cells(), <[_]>::len)).map(button).collect()
}
