//! The value of an option that a user may type, and that a program may give as a list.

use std::fmt;

use serde_json::Value as Json;

use super::ReadError;
use super::layout::code::Typed;
use super::layout::{self, Expected, Grid, Parsed, Passage};

#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    Text(&'a str),
    List(&'a Json),
}

impl<'a> Given<'a> {
    pub fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Whether its cells stand apart, so that each may have several digits.
    pub fn has_commas(self) -> bool {
        match self {
            Self::Text(text) => text.contains(','),
            Self::List(Json::Array(items)) => items.iter().any(|item| Self::List(item).has_commas()),
            Self::List(cell) => cell.as_str().is_none_or(|row| row.contains(',')),
        }
    }

    /// What `interpret` makes of its grid. It must be one grid and nothing else.
    pub fn read<T>(
        self,
        expected: Expected,
        interpret: impl for<'g> FnOnce(Grid<'g>) -> Parsed<'g, T>,
    ) -> Result<T, ReadError> {
        match self {
            Self::Text(text) => layout::only_grid(text, expected)
                .and_then(interpret)
                .map_err(|fault| Passage::new(text).error(fault)),
            Self::List(list) => {
                let list = Typed::of(list);
                list.grids(expected)
                    .and_then(layout::only)
                    .and_then(interpret)
                    .map_err(|fault| list.error(fault))
            }
        }
    }
}

impl fmt::Display for Given<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::List(list) => list.fmt(f),
        }
    }
}
