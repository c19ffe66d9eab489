//! Pasted text: boards in any input format, or a rules file.

use serde::Serialize;

use super::sketch::{Refusal, Sketch, dark_board, symbols_of};
use unlit_core::{Goal, Rules};
use unlit_text::format::{Entry, Format, Options, ReadError, Reader};
use unlit_text::notation::numbers;

/// Where the rules of a paste came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// They are the sketch's own, or the parts of them that suit any size.
    Kept,
    /// The sketch's did not fit, so they are plain, with enough states.
    Plain,
    /// The format has rules of its own.
    Brought,
    /// The text is a rules file, and its one board is dark.
    File,
}

/// The boards of a paste.
#[derive(Clone, Debug)]
pub struct Pasted {
    entries: Vec<Entry>,
    labels: Vec<String>,
    /// Where the rules came from.
    pub origin: Origin,
    /// Remarks on how the text was understood.
    pub notes: Vec<String>,
}

impl Pasted {
    /// The name of each board.
    pub fn names(&self) -> impl Iterator<Item = Option<&str>> {
        self.entries.iter().map(|entry| entry.name.as_deref())
    }

    /// One of the boards, counted from 0.
    pub fn sketch(&self, index: usize) -> Result<Sketch, Refusal> {
        let Entry { rules, board, .. } = self.entries.get(index).ok_or("there is no such board")?;
        let labels = Some(self.labels.clone()).filter(|labels| labels.len() == rules.states() as usize);
        Sketch::new(Rules::clone(rules), board.clone(), labels.unwrap_or_default())
    }
}

impl Sketch {
    /// Reads text under as much of these rules as fits it. `symbols` are options such as `on`, for this text alone.
    pub fn paste(&self, text: &str, symbols: &[(&str, &str)]) -> Result<Pasted, ReadError> {
        if is_rules_file(text) {
            let mut options = Options::default();
            options.set("rules", text)?;
            let rules = options.shaped_rules()?;
            let entries =
                vec![Entry::new(dark_board(&rules).map_err(|Refusal(why)| ReadError::options(why))?, rules)?];
            return Ok(Pasted { entries, labels: Vec::new(), origin: Origin::File, notes: Vec::new() });
        }
        let read = |rules, origin| read(text, rules, origin, symbols);
        let plain = || read(Rules::default(), Origin::Plain);
        match Reader::new(text.as_bytes(), &Options::default())?.format() {
            Format::Ecu | Format::Flip | Format::Aoc => plain(),
            // Braces that are not the contest's are just rows.
            Format::TopCoder if plain().is_ok() => plain(),
            _ => {
                let own = [Some(Rules::clone(&self.rules)), self.rules_of_any_size()];
                let kept = own.into_iter().flatten().find_map(|rules| self.read_under(text, rules, symbols));
                kept.map_or_else(plain, Ok)
                    .or_else(|refusal| read(enough_states(text).ok_or(refusal)?, Origin::Plain))
            }
        }
    }

    /// Text is first taken to name the states as the cells do. So where they count from 1, a 1 is state 0.
    fn read_under(&self, text: &str, rules: Rules, symbols: &[(&str, &str)]) -> Option<Pasted> {
        if symbols.is_empty()
            && !self.labels.is_empty()
            && let Ok(pasted) =
                read(text, rules.clone(), Origin::Kept, &[("symbols", &self.labels.join(","))])
        {
            return Some(pasted);
        }
        let mut pasted = read(text, rules, Origin::Kept, symbols).ok()?;
        if let (Some(first), true) = (self.labels.first(), pasted.labels.is_empty()) {
            pasted.notes.push(format!(
                "the text does not use the names of the states, so its 0 is taken for {first}"
            ));
            pasted.labels.clone_from(&self.labels);
        }
        Some(pasted)
    }

    /// The parts of the rules that do not depend on the shape.
    fn rules_of_any_size(&self) -> Option<Rules> {
        let mut rules = Rules::clone(&self.rules).with_locked([]);
        rules.pattern()?;
        rules.shape = None;
        if matches!(rules.goal, Goal::Drawn(_)) {
            rules.goal = Goal::Off;
        }
        Some(rules)
    }
}

fn read(text: &str, rules: Rules, origin: Origin, symbols: &[(&str, &str)]) -> Result<Pasted, ReadError> {
    let mut options = Options::from(rules);
    for (name, value) in symbols {
        options.set(name, value)?;
    }
    let (rules, mut reader) = (options.rules()?, Reader::new(text.as_bytes(), &options)?);
    let entries = reader.by_ref().collect::<Result<Vec<_>, _>>()?;
    let origin = if entries.iter().all(|entry| *entry.rules == rules) { origin } else { Origin::Brought };
    Ok(Pasted {
        entries,
        labels: symbols_of(&options).unwrap_or_default(),
        origin,
        notes: reader.take_notes().iter().map(ToString::to_string).collect(),
    })
}

/// A pack has a version too, but it has boards.
fn is_rules_file(text: &str) -> bool {
    let has_key = |key| text.split(key).skip(1).any(|rest| rest.trim_start().starts_with(':'));
    has_key("\"version\"") && !has_key("\"board\"") && !has_key("\"levels\"")
}

/// Plain rules with just enough states for a lone grid.
fn enough_states(text: &str) -> Option<Rules> {
    let highest = numbers(text).ok()?.values.into_iter().max().filter(|&highest| highest > 1)?;
    Some(Rules::default().with_states(u32::try_from(highest + 1).ok()?))
}
