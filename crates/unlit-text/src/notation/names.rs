//! The user's own names for the states.

use std::sync::Arc;

use super::error::quote;
use super::layout::row::{is_reserved, is_separator};
use super::layout::token::{is_one_symbol, normal, symbols};

/// A name for each state, in the order that presses go through them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateNames(Arc<[String]>);

impl StateNames {
    /// Reads names with separators between them, `N,E,S,W`, or symbols with none, `↑→↓←`.
    pub fn parse(list: &str) -> Result<Self, String> {
        let names: Vec<_> = match list.contains(is_separator) {
            true => list.split(is_separator).filter(|name| !name.is_empty()).collect(),
            false => symbols(list).collect(),
        };
        Self::new(names.into_iter().map(str::to_owned).collect())
    }

    /// These names, if a drawing can tell them apart.
    pub fn new(names: Vec<String>) -> Result<Self, String> {
        if !(2..=usize::from(u8::MAX)).contains(&names.len()) {
            let list = quote(&names.join(","));
            return Err(format!("give the names of 2 to 255 states, such as N,E,S,W, not {list}"));
        }
        for (index, name) in names.iter().enumerate() {
            let is_unfit = |character: char| {
                is_reserved(character)
                    || is_separator(character)
                    || super::error::printable(character) != character
            };
            if name.contains(is_unfit) || matches!(name.as_str(), "~" | "?") || normal(name).is_empty() {
                return Err(format!(
                    "{} cannot name a state, as it has another job in a drawing",
                    quote(name)
                ));
            }
            if names[..index].iter().any(|earlier| normal(earlier) == normal(name)) {
                return Err(format!("{} names two states; put commas between the names", quote(name)));
            }
        }
        Ok(Self(names.into()))
    }

    /// The names, state 0 first.
    pub fn all(&self) -> &[String] {
        &self.0
    }

    /// The number of states.
    pub fn states(&self) -> u8 {
        self.0.len() as u8
    }

    /// Whether some name has several symbols, so that cells need separators.
    pub fn are_wide(&self) -> bool {
        !self.0.iter().all(|name| is_one_symbol(name))
    }
}
