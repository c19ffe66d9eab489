//! A layer of options as a JSON object, as in a rules file or a pack.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde::ser::{SerializeMap, Serializer};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::layer::Layer;
use super::setting::{Kind, Setting, Value};
use super::table::{SETTINGS, find};
use super::wiring::Matrix;

/// Keys that say something about the file and nothing about the rules.
const ABOUT_THE_FILE: [&str; 2] = ["$schema", "version"];

impl Layer {
    /// Adds each option to an object that is being written.
    pub(super) fn write_keys<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        self.iter().try_for_each(|(setting, value)| object.serialize_entry(setting.name, value))
    }
}

impl Serialize for Layer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.write_keys(&mut object)?;
        object.end()
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Switch(is_on) => is_on.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::None => "none".serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Json(json) => json.serialize(serializer),
            Self::Wiring(wiring) => wiring.serialize(serializer),
            Self::Graph(graph) => graph.serialize(serializer),
        }
    }
}

/// It checks the type of each value. What the values mean is checked when they are applied.
impl<'de> Deserialize<'de> for Layer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(LayerVisitor)
    }
}

struct LayerVisitor;

impl<'de> Visitor<'de> for LayerVisitor {
    type Value = Layer;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("rules, such as {\"size\": \"5x5\"}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Layer, A::Error> {
        let mut layer = Layer::default();
        while let Some(key) = object.next_key::<String>()? {
            if ABOUT_THE_FILE.contains(&key.as_str()) {
                object.next_value::<IgnoredAny>()?;
                continue;
            }
            let setting = find(&key).filter(|setting| setting.is_in_rules_files());
            let setting = setting.ok_or_else(|| unknown_key(&key))?;
            if layer.has(setting.name) {
                return Err(de::Error::duplicate_field(setting.name));
            }
            if let Some(value) = object.next_value_seed(ValueOf(setting))? {
                layer.insert(setting, value);
            }
        }
        layer.migrate();
        Ok(layer)
    }
}

fn unknown_key<E: de::Error>(key: &str) -> E {
    let keys = SETTINGS.iter().filter(|setting| setting.is_in_rules_files()).map(|setting| setting.name);
    E::custom(format!("unknown field `{key}`, expected one of {}", keys.collect::<Vec<_>>().join(", ")))
}

/// Reads the value of an option. `null` leaves the option out.
pub(super) struct ValueOf(pub &'static Setting);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number, or \"none\"")]
enum NumberOrNone {
    Number(u32),
    Word(NoneWord),
}

#[derive(Deserialize)]
enum NoneWord {
    #[serde(rename = "none")]
    None,
}

impl<'de> DeserializeSeed<'de> for ValueOf {
    type Value = Option<Value>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Option<Value>, D::Error> {
        Ok(match self.0.kind {
            Kind::Switch { .. } => Option::deserialize(json)?.map(Value::Switch),
            Kind::Number { clear: None, .. } => Option::deserialize(json)?.map(Value::Number),
            Kind::Number { clear: Some(_), .. } => Option::deserialize(json)?.map(|value| match value {
                NumberOrNone::Number(number) => Value::Number(number),
                NumberOrNone::Word(NoneWord::None) => Value::None,
            }),
            Kind::Drawing { .. } => match Option::deserialize(json)? {
                None => None,
                Some(Json::String(text)) => Some(Value::Text(text)),
                // A sign or a point would be read as a cell that is off.
                Some(Json::Number(number)) if number.is_u64() => Some(Value::Text(number.to_string())),
                Some(list @ Json::Array(_)) => Some(Value::Json(list.into())),
                Some(other) => {
                    return Err(de::Error::custom(format!(
                        "expected text, a list or a whole number from 0, found {other}"
                    )));
                }
            },
            Kind::Json { .. } => Option::deserialize(json)?.map(Arc::new).map(Value::Json),
            Kind::Text { .. } | Kind::RulesFile => Option::deserialize(json)?.map(Value::Text),
            Kind::Wiring => Option::deserialize(json)?.map(Arc::new).map(Value::Wiring),
            Kind::Matrix => Option::deserialize(json)?.map(|Matrix(wiring)| Value::Wiring(wiring.into())),
            Kind::Graph => Option::deserialize(json)?.map(Arc::new).map(Value::Graph),
        })
    }
}
