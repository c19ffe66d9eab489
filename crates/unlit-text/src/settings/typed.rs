//! The value of an option as a program gives it, when that is not text.

use serde::Deserialize;
use serde::de::DeserializeSeed;
use serde_json::Value as Json;

use super::graph::Graph;
use super::keys::ValueOf;
use super::setting::{Kind, Setting, Value};
use super::wiring::Wiring;
use crate::notation::{ReadError, StateNames};

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the rows and the columns, or the side of a square")]
enum Size {
    Side(usize),
    Sides(usize, usize),
}

/// Beyond what a rules file may have, it takes a size or symbols as a list, and every form of a wiring or a graph.
pub(super) fn value(setting: &'static Setting, value: &Json) -> Result<Value, ReadError> {
    Ok(match (&setting.kind, value) {
        (Kind::Wiring, _) => Value::Wiring(Wiring::from_value(value)?.into()),
        (Kind::Graph, _) => Value::Graph(Graph::from_value(value)?.into()),
        _ if setting.name == "size" => {
            Value::Text(match Size::deserialize(value).map_err(ReadError::options)? {
                Size::Side(side) => format!("{side}x{side}"),
                Size::Sides(rows, columns) => format!("{rows}x{columns}"),
            })
        }
        (_, Json::Array(names)) if setting.name == "symbols" => {
            let names =
                names.iter().map(|name| name.as_str().map_or_else(|| name.to_string(), str::to_owned));
            Value::Text(StateNames::new(names.collect()).map_err(ReadError::options)?.all().join(","))
        }
        _ => ValueOf(setting).deserialize(value).map_err(ReadError::options)?.expect("only null is no value"),
    })
}
