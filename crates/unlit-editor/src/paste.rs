//! Pasted text: boards in any input format, or a rules file.

use serde::Serialize;

use super::sketch::{Refusal, Sketch, dark_board, symbols_of};
use unlit_core::model::{Controls, States};
use unlit_core::{Goal, Rules};
use unlit_text::format::{Entry, Format, Options, Reader};
use unlit_text::notation::numbers;

/// Options for one text alone, such as `on`, by their long names.
type Given<'a> = &'a [(&'a str, &'a str)];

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
        let entry = self.entries.get(index).ok_or_else(|| Refusal::options("there is no such board"))?;
        let labels = Some(self.labels.clone()).filter(|labels| labels.len() == entry.rules.states() as usize);
        Sketch::new(Rules::clone(&entry.rules), entry.board.clone(), labels.unwrap_or_default())
    }

    /// Whether two boards came under the same rules, so that a change to those is for both.
    pub fn are_alike(&self, one: usize, other: usize) -> bool {
        self.entries
            .get(one)
            .zip(self.entries.get(other))
            .is_some_and(|(one, other)| one.rules == other.rules)
    }

    /// The first board in place of a sketch, and a phrase for each thing of the user's making that this loses.
    /// A rules file takes over the lights if they fit.
    pub fn replace(&self, old: &Sketch) -> Result<(Sketch, Vec<String>), Refusal> {
        let (mut new, mut losses) = (self.sketch(0)?, Vec::new());
        if self.origin == Origin::File && old.board.states().any(|state| state > 0) {
            let rules = &self.entries[0].rules;
            let fits = new.board.shape() == old.board.shape()
                || rules.shape().is_none() && rules.pattern().is_some();
            match Sketch::new(Rules::clone(rules), old.board.clone(), new.labels.clone()) {
                Ok(lit) if fits => new = lit,
                _ => losses.push("the lights"),
            }
        }
        if old.game().is_none() {
            losses.extend(lost_parts(old, &new));
        }
        Ok((new, losses.into_iter().map(str::to_owned).collect()))
    }
}

/// The parts of the rules that took work to enter, and that the new sketch lacks.
fn lost_parts(old: &Sketch, new: &Sketch) -> impl Iterator<Item = &'static str> {
    let (before, after) = (&old.rules, &new.rules);
    let has_other_buttons = before.controls != after.controls;
    let parts = [
        ("the wiring", before.pattern().is_none() && has_other_buttons),
        ("the drawn pattern", before.pattern().is_some_and(|it| it.drawing().is_some()) && has_other_buttons),
        ("the drawn goal", matches!(before.goal, Goal::Drawn(_)) && before.goal != after.goal),
        ("the locks", !before.locked.is_empty() && before.locked != after.locked),
        ("the tiles", before.tiles.is_some() && before.tiles != after.tiles),
        ("the states of each cell", before.cell_states().is_some() && before.states != after.states),
        ("the walk", before.walk.is_some() && before.walk != after.walk),
        ("the starts", !before.start.is_empty() && before.start != after.start),
        ("the names of the states", !old.labels.is_empty() && old.labels != new.labels),
    ];
    parts.into_iter().filter(|part| part.1).map(|part| part.0)
}

impl Sketch {
    /// Reads text under as much of these rules as fits it.
    pub fn paste(&self, text: &str, given: Given) -> Result<Pasted, Refusal> {
        if is_rules_file(text) {
            return read_rules(text, given);
        }
        let read = |rules, origin| read(text, rules, origin, given);
        let plain = || read(Rules::default(), Origin::Plain);
        let by_own_rules = || {
            let own = [Some(Rules::clone(&self.rules)), self.rules_of_any_size()];
            let kept = own.into_iter().flatten().find_map(|rules| self.read_under(text, rules, given));
            kept.map_or_else(plain, Ok)
                .or_else(|refusal| read(enough_states(text).ok_or(refusal)?, Origin::Plain))
        };
        match Reader::new(text.as_bytes(), &Options::default())?.format() {
            Format::Ecu | Format::Flip | Format::Aoc => plain(),
            // Braces that are not the contest's are just rows.
            Format::TopCoder => plain().or_else(|_| by_own_rules()),
            _ => by_own_rules(),
        }
    }

    /// Text is first taken to name the states as the cells do. So where they count from 1, a 1 is state 0.
    fn read_under(&self, text: &str, rules: Rules, given: Given) -> Option<Pasted> {
        let labels = self.labels.join(",");
        if !labels.is_empty()
            && let Ok(pasted) =
                read(text, rules.clone(), Origin::Kept, &[&[("symbols", &*labels)], given].concat())
        {
            return Some(pasted);
        }
        let mut pasted = read(text, rules, Origin::Kept, given).ok()?;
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
        let rules = Rules::clone(&self.rules).with_locked([]).with_start([]);
        rules.pattern()?;
        Some(Rules {
            shape: None,
            tiles: None,
            states: States::All(rules.states()),
            walk: rules.walk.filter(|walk| matches!(walk, Controls::Pattern(_))),
            goal: if matches!(rules.goal, Goal::Drawn(_)) { Goal::Off } else { rules.goal },
            ..rules
        })
    }
}

fn with_given(mut options: Options, given: Given) -> Result<Options, Refusal> {
    given.iter().try_for_each(|(name, value)| options.set(name, value))?;
    Ok(options)
}

fn read(text: &str, rules: Rules, origin: Origin, given: Given) -> Result<Pasted, Refusal> {
    let options = with_given(Options::from(rules), given)?;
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

fn read_rules(text: &str, given: Given) -> Result<Pasted, Refusal> {
    let options = with_given(Options::default(), &[&[("rules", text)], given].concat())?;
    let entries = vec![Entry::new(dark_board(&options.shaped_rules()?)?, options.rules()?)?];
    Ok(Pasted {
        entries,
        labels: symbols_of(&options).unwrap_or_default(),
        origin: Origin::File,
        notes: Vec::new(),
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
