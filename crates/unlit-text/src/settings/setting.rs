//! What the table says about an option, and the values that options take.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::buttons::Buttons;
use super::draft::Draft;
use super::graph::Graph;
use super::wiring::Wiring;
use crate::notation::error::{choose, quote};
use crate::notation::{Given, MAX_GRAPH_FILE, MAX_RULES_FILE, ReadError};
use unlit_core::Rules;

/// One option. Its name is also its flag, its key in rules files and links, and its keyword.
#[derive(Debug)]
pub struct Setting {
    /// Words joined by hyphens.
    pub name: &'static str,
    /// What stands for the value in a usage line.
    pub placeholder: &'static str,
    /// One sentence, without its full stop.
    pub help: &'static str,
    /// What the option is about.
    pub topic: Topic,
    pub(super) kind: Kind,
}

/// What an option is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// A part of the rules.
    Rules,
    /// How boards are written. These have no place in a rules file.
    Reading,
}

/// The kind of value that an option takes, how to `set` it in a draft, and how to `get` it back from rules.
/// Rules that leave it at its default give `None` or `false`.
#[derive(Debug)]
pub(super) enum Kind {
    Switch {
        set: fn(&mut Draft, bool),
        get: fn(&Rules) -> bool,
    },
    Number {
        noun: &'static str,
        range: RangeInclusive<u32>,
        set: fn(&mut Draft, u32),
        /// What the word `none` does, if the option takes it.
        clear: Option<fn(&mut Rules)>,
        get: fn(&Rules) -> Option<u32>,
    },
    Text {
        /// Whether it is always one of its words, which help and the schema then list.
        is_choice: bool,
        /// The words that the option knows.
        words: fn() -> Vec<&'static str>,
        set: fn(&mut Draft, &str) -> Result<(), ReadError>,
        get: fn(&Rules) -> Option<String>,
    },
    /// A word, a drawing or numbers, which JSON may also give as a list, with or without rows.
    Drawing {
        /// Whether it has symbols, which depend on other options. It is then checked last.
        has_symbols: bool,
        words: fn() -> Vec<&'static str>,
        set: fn(&mut Draft, Given) -> Result<(), ReadError>,
        get: fn(&Rules) -> Option<Value>,
    },
    /// A key of a rules file that has no flag.
    Json {
        set: fn(&mut Draft, &serde_json::Value) -> Result<(), ReadError>,
        get: fn(&Rules) -> Option<serde_json::Value>,
    },
    Wiring,
    /// A wiring, as a row of amounts for each button.
    Matrix,
    Graph,
    /// A whole set of other options.
    RulesFile,
}

/// The value of an option.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Switch(bool),
    Number(u32),
    /// The word `none`, in place of a number.
    None,
    Text(String),
    Json(Arc<serde_json::Value>),
    Wiring(Arc<Wiring>),
    Graph(Arc<Graph>),
}

impl Setting {
    /// Whether the option is only on or off, so that a flag needs no value.
    pub fn is_switch(&self) -> bool {
        matches!(self.kind, Kind::Switch { .. })
    }

    /// Whether only a rules file or a pack can give it, so that it is no flag or keyword.
    pub fn is_only_in_files(&self) -> bool {
        matches!(self.kind, Kind::Json { .. })
    }

    /// Whether the value is the text of a file.
    pub fn is_file(&self) -> bool {
        self.max_file_size().is_some()
    }

    /// The most bytes that are worth reading from the file, if the value is the text of one.
    pub fn max_file_size(&self) -> Option<usize> {
        match self.kind {
            Kind::Graph => Some(MAX_GRAPH_FILE),
            Kind::RulesFile => Some(MAX_RULES_FILE),
            _ => None,
        }
    }

    /// Whether the value is a number.
    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number { .. })
    }

    /// The words to offer as values.
    pub fn words(&self) -> Vec<&'static str> {
        match self.kind {
            Kind::Text { words, .. } | Kind::Drawing { words, .. } => words(),
            _ => Vec::new(),
        }
    }

    /// Whether the value is always one of a few [`words`](Self::words).
    pub fn is_choice(&self) -> bool {
        matches!(self.kind, Kind::Text { is_choice: true, .. })
    }

    pub(super) fn is_in_rules_files(&self) -> bool {
        self.topic == Topic::Rules && !matches!(self.name, "rules" | "graph-header")
    }

    /// The value that a flag or a link gives as text.
    pub(super) fn parse(&self, text: &str) -> Result<Value, ReadError> {
        let word = text.trim();
        Ok(match &self.kind {
            Kind::Switch { .. } => Value::Switch(self.switch(word)?),
            Kind::Number { clear: Some(_), .. } if word == "none" => Value::None,
            Kind::Number { noun, range, .. } => {
                Value::Number(word.parse().map_err(|_| out_of_range(noun, range, word))?)
            }
            Kind::Json { .. } => {
                return Err(ReadError::options(format!("{} is a key of a rules file", self.name)));
            }
            Kind::Text { .. } | Kind::Drawing { .. } | Kind::RulesFile => Value::Text(word.to_owned()),
            Kind::Wiring => {
                Value::Wiring(Wiring::parse(word).map_err(|error| error.in_option(self.name))?.into())
            }
            Kind::Matrix => {
                Value::Wiring(Wiring::parse_matrix(word).map_err(|error| error.in_option(self.name))?.into())
            }
            Kind::Graph => Value::Graph(Graph::parse(text)?.into()),
        })
    }

    /// A link may name a switch and give it no value.
    fn switch(&self, word: &str) -> Result<bool, ReadError> {
        match word {
            "" | "1" => Ok(true),
            "0" => Ok(false),
            _ => choose(self.name, word, &[("true", true), ("false", false)]),
        }
    }

    /// Finds the faults of a value that show without the other options.
    pub(super) fn check(&self, value: &Value) -> Result<(), ReadError> {
        match self.kind {
            Kind::Drawing { has_symbols: true, .. } | Kind::Json { .. } => Ok(()),
            _ => self.apply(value, &mut Draft::default()),
        }
    }

    pub(super) fn apply(&self, value: &Value, draft: &mut Draft) -> Result<(), ReadError> {
        match (&self.kind, value) {
            (Kind::Switch { set, .. }, &Value::Switch(is_on)) => set(draft, is_on),
            (Kind::Number { noun, range, .. }, Value::Number(number)) if !range.contains(number) => {
                return Err(out_of_range(noun, range, &number.to_string()));
            }
            (Kind::Number { set, .. }, &Value::Number(number)) => set(draft, number),
            (Kind::Number { clear: Some(clear), .. }, Value::None) => clear(&mut draft.rules),
            (Kind::Text { set, .. }, Value::Text(text)) => set(draft, text)?,
            (Kind::Drawing { set, .. }, Value::Number(number)) => {
                set(draft, Given::Text(&number.to_string()))?
            }
            (Kind::Drawing { set, .. }, Value::Text(text)) => set(draft, Given::Text(text))?,
            (Kind::Drawing { set, .. }, Value::Json(list)) => set(draft, Given::List(list))?,
            (Kind::Json { set, .. }, Value::Json(json)) => set(draft, json)?,
            (Kind::Wiring | Kind::Matrix, Value::Wiring(wiring)) => draft.buttons = Buttons::wiring(wiring),
            (Kind::Graph, Value::Graph(graph)) => {
                (draft.buttons, draft.graph, draft.graph_header) =
                    (Buttons::graph(graph), Some(Arc::clone(graph)), None);
            }
            _ => return Err(ReadError::options(format!("{} cannot have this kind of value", self.name))),
        }
        Ok(())
    }

    /// The value that this option has in `rules`, unless that is the default.
    pub(super) fn value_in(&self, rules: &Rules) -> Option<Value> {
        match self.kind {
            Kind::Switch { get, .. } => get(rules).then_some(Value::Switch(true)),
            Kind::Number { get, .. } => get(rules).map(Value::Number),
            Kind::Text { get, .. } => get(rules).map(Value::Text),
            Kind::Drawing { get, .. } => get(rules),
            Kind::Json { get, .. } => get(rules).map(|json| Value::Json(json.into())),
            Kind::Wiring => Wiring::of(rules).map(|wiring| Value::Wiring(wiring.into())),
            Kind::Graph => Graph::of(rules).map(|graph| Value::Graph(graph.into())),
            Kind::Matrix | Kind::RulesFile => None,
        }
    }
}

impl Value {
    /// Buttons by their numbers, if there are any.
    pub fn buttons(numbers: &[usize]) -> Option<Self> {
        (!numbers.is_empty()).then(|| Self::Json(Arc::new(numbers.into())))
    }

    pub fn given(&self) -> Option<Given<'_>> {
        match self {
            Self::Text(text) => Some(Given::Text(text)),
            Self::Json(list) => Some(Given::List(list)),
            _ => None,
        }
    }

    /// The text that [`Setting::parse`] reads as this value, if it takes one line and loses nothing.
    pub fn to_text(&self) -> Option<String> {
        match self {
            Self::Switch(is_on) => Some(is_on.to_string()),
            Self::Number(number) => Some(number.to_string()),
            Self::None => Some("none".to_owned()),
            Self::Text(text) => Some(text.clone()),
            Self::Json(list) => {
                let numbers = list.as_array()?.iter().map(|number| Some(number.as_u64()?.to_string()));
                Some(numbers.collect::<Option<Vec<_>>>()?.join(","))
            }
            Self::Wiring(wiring) => wiring.to_text(),
            Self::Graph(_) => None,
        }
    }
}

fn out_of_range(noun: &str, range: &RangeInclusive<u32>, text: &str) -> ReadError {
    let (least, most) = (range.start(), range.end());
    ReadError::options(format!("{noun} must be a whole number from {least} to {most}, not {}", quote(text)))
}
