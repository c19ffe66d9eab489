//! The options that one source gives: the flags, a rules file, a pack or a level.

use super::draft::Draft;
use super::setting::{Setting, Value};
use super::table::{RIVALS, SETTINGS};
use crate::notation::ReadError;
use unlit_core::Rules;

/// Values for some options. Each replaces that part of the layers below.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    values: Vec<(&'static str, Value)>,
}

/// An error, and the option that is to blame.
pub(super) struct Blame {
    pub name: &'static str,
    pub error: ReadError,
}

impl Layer {
    /// The options that make `rules` from the default ones.
    pub fn of(rules: &Rules) -> Self {
        let values = SETTINGS.iter().filter_map(|setting| Some((setting.name, setting.value_in(rules)?)));
        Self { values: values.collect() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub(super) fn get(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(given, _)| *given == name).map(|(_, value)| value)
    }

    pub(super) fn insert(&mut self, setting: &Setting, value: Value) {
        self.remove(setting.name);
        self.values.push((setting.name, value));
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.values.retain(|(given, _)| *given != name);
    }

    /// The options that are given, in the table's order.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (&'static Setting, &Value)> {
        SETTINGS.iter().filter_map(|setting| Some((setting, self.get(setting.name)?)))
    }

    pub(super) fn apply(&self, draft: &mut Draft) -> Result<(), Blame> {
        self.check_rivals()?;
        for (setting, value) in self.iter() {
            if let (Value::Graph(graph), true) = (value, self.is_graph_for_walk_alone()) {
                (draft.graph, draft.graph_header) = (Some(graph.clone()), None);
                continue;
            }
            setting.apply(value, draft).map_err(|error| Blame { name: setting.name, error })?;
        }
        match self.get("states").and_then(|states| states.to_text()?.parse().ok()) {
            Some(states) if self.has("symbols") && draft.rules.tiles().is_none() => {
                draft.check_names(states).map_err(|error| Blame { name: "states", error })
            }
            _ => Ok(()),
        }
    }

    /// Whether a walk follows the graph, while another option says what a press does.
    fn is_graph_for_walk_alone(&self) -> bool {
        matches!(self.get("walk"), Some(Value::Text(walk)) if walk == "graph")
            && ["pattern", "wiring", "matrix"].iter().any(|name| self.has(name))
    }

    fn check_rivals(&self) -> Result<(), Blame> {
        for (rivals, subject) in RIVALS {
            let is_rival =
                |name: &str| self.has(name) && !(name == "graph" && self.is_graph_for_walk_alone());
            let mut given = rivals.iter().filter(|name| is_rival(name));
            if let (Some(one), Some(&other)) = (given.next(), given.next()) {
                let why = format!("a {one} cannot be used with a {other}: each says {subject}");
                return Err(Blame { name: other, error: ReadError::options(why) });
            }
        }
        Ok(())
    }
}
