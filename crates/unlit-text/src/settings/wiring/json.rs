//! A wiring in a rules file: each button is a list of cells, or an object.

use std::fmt;
use std::num::NonZeroUsize;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use super::{ButtonList, Wiring};
use unlit_core::model::MAX_COST;
use unlit_core::{Button, Error};

#[derive(Serialize)]
#[serde(untagged)]
enum Wire {
    Cells(Vec<usize>),
    Described(Description<usize>),
}

/// A button with a name, a cost or amounts of its own.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Description<Cell> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    cells: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    amounts: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u32>,
}

impl From<&Button> for Wire {
    fn from(button: &Button) -> Self {
        let (cells, amounts): (_, Vec<_>) = button.amounts().map(|(cell, by)| (cell, i64::from(by))).unzip();
        let amounts = amounts.iter().any(|&amount| amount != 1).then_some(amounts);
        match (button.name.clone(), amounts, button.cost) {
            (None, None, None) => Self::Cells(cells),
            (name, amounts, cost) => Self::Described(Description { name, cells, amounts, cost }),
        }
    }
}

/// Only a wiring that was taken from rules is written, and that has no wide changes.
impl Serialize for Wiring {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.buttons.iter().map(Wire::from))
    }
}

impl<'de> Deserialize<'de> for Wiring {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ButtonList::default()).map(Self::from)
    }
}

impl<'de> Visitor<'de> for ButtonList {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of buttons, such as [[1, 2], [2, 3]]")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut buttons: A) -> Result<Self, A::Error> {
        while let Some(Listed(Description { name, cells, amounts, cost })) = buttons.next_element()? {
            let amounts = amounts.into_iter().flatten().chain(std::iter::repeat(1));
            let changes = cells.into_iter().map(NonZeroUsize::get).zip(amounts);
            let button = self.push_amounts(changes).map_err(de::Error::custom)?;
            button.name = name;
            button.cost = cost;
        }
        Ok(self)
    }
}

/// A button in either form. It is read by hand, since a derived untagged enum would hide which key is wrong.
struct Listed(Description<NonZeroUsize>);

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
        let cells = Vec::deserialize(de::value::SeqAccessDeserializer::new(cells))?;
        Ok(Listed(Description { name: None, cells, amounts: None, cost: None }))
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Listed, A::Error> {
        let button = Description::deserialize(de::value::MapAccessDeserializer::new(keys))?;
        match (&button.amounts, button.cost) {
            (Some(amounts), _) if amounts.len() != button.cells.len() => {
                Err(de::Error::custom("a button needs one amount for each of its cells"))
            }
            (_, Some(cost)) if cost > MAX_COST => Err(de::Error::custom(Error::CostTooHigh { cost })),
            _ => Ok(Listed(button)),
        }
    }
}
