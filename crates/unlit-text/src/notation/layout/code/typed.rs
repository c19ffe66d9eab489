//! Values that need no parsing: a program's own lists, and JSON whose strings have escapes.

use serde_json::Value as Json;

use super::array::Value;
use crate::ReadError;
use crate::notation::layout::{Expected, Fault, Grid, Parsed};

/// Lists of words, which the tokens of their grids are slices of.
pub(crate) enum Typed {
    /// A string has quotes around it, and nothing in it is escaped.
    Word(String),
    List(Vec<Typed>),
}

impl Typed {
    pub fn of(value: &Json) -> Self {
        match value {
            Json::Array(items) => Self::List(items.iter().map(Self::of).collect()),
            Json::String(text) => Self::Word(format!("\"{text}\"")),
            other => Self::Word(other.to_string()),
        }
    }

    /// Its boards, of which there is at least one. The place of a fault is in no text.
    pub fn grids(&self, expected: Expected) -> Parsed<'_, Vec<Grid<'_>>> {
        let mut grids = Vec::new();
        self.value(expected)?.add_grids("", &mut grids, expected)?;
        Ok(grids)
    }

    /// The refusal of one of its grids. It has no lines, so the place is given as indices: `[2][0]`.
    pub fn error(&self, Fault { at, mut why }: Fault) -> ReadError {
        if let Some(indices) = self.indices_of(at) {
            why.message = format!("at {indices}: {}", why.message);
        }
        ReadError::Refused(why)
    }

    fn indices_of(&self, token: &str) -> Option<String> {
        match self {
            Self::Word(word) => word.as_bytes().as_ptr_range().contains(&token.as_ptr()).then(String::new),
            Self::List(items) => {
                let mut items = items.iter().enumerate();
                items.find_map(|(index, item)| Some(format!("[{index}]{}", item.indices_of(token)?)))
            }
        }
    }

    fn value(&self, expected: Expected) -> Parsed<'_, Value<'_>> {
        let items = match self {
            Self::Word(word) => return Ok(Value::Word(word)),
            Self::List(items) => items,
        };
        let words =
            items.iter().map(|item| if let Self::Word(word) = item { Some(word.as_str()) } else { None });
        match words.clone().collect() {
            Some(words) => Ok(Value::flat(words)),
            None if words.flatten().next().is_some() => {
                Err(Fault::new("", "expected a list of cells, or a list of rows"))
            }
            None => Value::nest(
                items.iter().map(|item| item.value(expected)).collect::<Parsed<_>>()?,
                "",
                expected.symbols,
            ),
        }
    }
}
