//! Pasted text: boards in any input format, or a rules file.

use unlit::format::{Entry, Format, Options, Reader};
use unlit::{Board, Goal, Rules};
use wasm_bindgen::prelude::*;

use crate::Puzzle;
use crate::js::Result;

/// The boards of a paste.
#[wasm_bindgen]
pub struct Pasted {
    entries: Vec<Entry>,
}

#[wasm_bindgen]
impl Pasted {
    /// How many there are.
    #[wasm_bindgen(getter)]
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// One of them, counted from 0.
    pub fn puzzle(&self, index: usize) -> Result<Puzzle> {
        let entry = self.entries.get(index).ok_or("there is no such board")?;
        Puzzle::new(&entry.rules, entry.board.clone())
    }
}

#[wasm_bindgen]
impl Puzzle {
    /// Reads text under as much of these rules as fits it. `on` and `off` may list symbols of the user's own.
    pub fn paste(&self, text: &str, on: &str, off: &str) -> Result<Pasted> {
        if text.trim_start().starts_with('{') && text.contains("\"version\"") && !text.contains("\"board\"") {
            let Self { rules, board } = Self::dark(Rules::from_json(text)?)?;
            return Ok(Pasted { entries: vec![Entry::new(board, rules)?] });
        }
        let read = |rules: Rules| -> Result<Vec<Entry>> {
            let mut options = Options::from(rules);
            for (name, symbols) in [("on", on), ("off", off)].into_iter().filter(|pair| !pair.1.is_empty()) {
                options.set(name, symbols)?;
            }
            Reader::new(text.as_bytes(), &options)?.map(|entry| Ok(entry?)).collect()
        };
        let plain = Rules::default();
        let entries = match Reader::new(text.as_bytes(), &Options::default())?.format() {
            Format::Ecu | Format::TopCoder | Format::Flip | Format::Aoc => read(plain)?,
            _ => {
                let guesses = [
                    Some(self.rules.clone()),
                    self.rules_of_any_size(),
                    Some(plain.clone()),
                    enough_states(text),
                ];
                guesses
                    .into_iter()
                    .flatten()
                    .find_map(|rules| read(rules).ok())
                    .map_or_else(|| read(plain), Ok)?
            }
        };
        Ok(Pasted { entries })
    }
}

impl Puzzle {
    /// The parts of the rules that do not depend on the shape.
    fn rules_of_any_size(&self) -> Option<Rules> {
        let rules = &self.rules;
        let any_size = Rules::default()
            .with_pattern(rules.pattern()?.clone())
            .with_wrap(rules.wrap())
            .with_states(rules.states())
            .with_press_cost(rules.press_cost())
            .with_order(rules.order());
        let any_size = rules.hold_cost().into_iter().fold(any_size, Rules::with_hold_cost);
        Some(match rules.goal() {
            Goal::Drawn(_) => any_size,
            goal => any_size.with_goal(goal.clone()),
        })
    }
}

/// Plain rules with just enough states for a lone grid.
fn enough_states(text: &str) -> Option<Rules> {
    let highest = text.parse::<Board>().ok()?.states().max()?;
    Some(Rules::default().with_states(highest.checked_add(1)?))
}
