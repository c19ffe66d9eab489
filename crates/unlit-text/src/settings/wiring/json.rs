//! A wiring as JSON, in a rules file or from Python and JavaScript: each button is a list of cells, or an object.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use unlit_core::model::MAX_COST;
use unlit_core::{Button, Error};

use super::text::{refuse_permutations, refuse_repeats};
use super::{ButtonList, Wiring};
use crate::diagnostic::ReadError;
use crate::settings::lists::{Parsed, fault};

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Description {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    cells: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    amounts: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u32>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Listed {
    Cells(Vec<usize>),
    Described(Description),
}

/// Buttons with their cells as they were listed.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Lists(Vec<Listed>);

impl Lists {
    /// The buttons, after the checks that a text gets. A rules file is spared them, since it is never pasted by mistake
    /// for a matrix, and those that users have stored may list a cell twice.
    pub fn checked(self, at: &str) -> Parsed<'_, Wiring> {
        let mut plain = Vec::new();
        for button in &self.0 {
            let (Listed::Cells(cells) | Listed::Described(Description { cells, .. })) = button;
            refuse_repeats(cells.iter().copied(), at)?;
            plain.extend(matches!(button, Listed::Cells(_)).then(|| cells.clone()));
        }
        if plain.len() == self.0.len() {
            refuse_permutations(&plain, at)?;
        }
        self.into_wiring().map_err(|why| fault(at, why))
    }

    fn into_wiring(self) -> Result<Wiring, String> {
        let mut buttons = ButtonList::default();
        for button in self.0 {
            let Description { name, cells, amounts, cost } = match button {
                Listed::Cells(cells) => Description { cells, ..Description::default() },
                Listed::Described(description) => description,
            };
            let amounts = amounts.into_iter().flatten().chain(std::iter::repeat(1));
            let button = buttons.push_amounts(cells.into_iter().zip(amounts))?;
            (button.name, button.cost) = (name, cost);
        }
        Ok(buttons.into())
    }
}

impl Wiring {
    /// Takes a list of buttons, each a list of cell numbers or an object with `cells` and any of `amounts`, `name` and
    /// `cost`. A `Value` sorts the keys of a map, so named buttons are given as such objects.
    pub fn from_value(value: &Value) -> Result<Self, ReadError> {
        let lists = Lists::deserialize(value).map_err(ReadError::options)?;
        lists.checked("").map_err(|fault| ReadError::Refused(fault.diagnostic))
    }
}

/// A wiring that is given as rows of amounts.
#[derive(Deserialize)]
#[serde(try_from = "Vec<Vec<i64>>")]
pub struct Matrix(pub Wiring);

impl TryFrom<Vec<Vec<i64>>> for Matrix {
    type Error = ReadError;

    fn try_from(rows: Vec<Vec<i64>>) -> Result<Self, ReadError> {
        Wiring::from_matrix(rows).map(Self)
    }
}

impl From<&Button> for Listed {
    fn from(button: &Button) -> Self {
        let (cells, amounts): (_, Vec<_>) = button.amounts().map(|(cell, by)| (cell, i64::from(by))).unzip();
        let amounts = amounts.iter().any(|&amount| amount != 1).then_some(amounts);
        match (button.name.clone(), amounts, button.cost) {
            (None, None, None) => Self::Cells(cells),
            (name, amounts, cost) => Self::Described(Description { name, cells, amounts, cost }),
        }
    }
}

impl Serialize for Wiring {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.buttons.iter().map(Listed::from))
    }
}

impl<'de> Deserialize<'de> for Wiring {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Lists::deserialize(deserializer)?.into_wiring().map_err(de::Error::custom)
    }
}

/// It is read by hand, since a derived untagged enum would hide which key is wrong.
impl<'de> Deserialize<'de> for Listed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListedVisitor)
    }
}

struct ListedVisitor;

impl<'de> Visitor<'de> for ListedVisitor {
    type Value = Listed;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a button: a list of cells, or an object with the key \"cells\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, cells: A) -> Result<Listed, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(cells)).map(Listed::Cells)
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Listed, A::Error> {
        let button = Description::deserialize(MapAccessDeserializer::new(keys))?;
        match (&button.amounts, button.cost) {
            (Some(amounts), _) if amounts.len() != button.cells.len() => {
                Err(de::Error::custom("a button needs one amount for each of its cells"))
            }
            (_, Some(cost)) if cost > MAX_COST => Err(de::Error::custom(Error::CostTooHigh { cost })),
            _ => Ok(Listed::Described(button)),
        }
    }
}
