//! The parts of an object or an array, each as the text that it was written in.

use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::notation::layout::{Fault, Parsed};
use crate::notation::tokens::locate;

pub(super) struct Member<'a> {
    pub key: String,
    pub raw_key: &'a str,
    pub value: &'a str,
}

struct Members<'a>(Vec<Member<'a>>);

pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Parsed<'a, T> {
    serde_json::from_str(text).map_err(|error| {
        let (at, message) = locate(&error, text.as_bytes());
        Fault::new((0..=at).rev().find_map(|at| text.get(at..)).unwrap_or(text), message)
    })
}

pub(super) fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

pub(super) fn members(object: &str) -> Parsed<'_, Vec<Member<'_>>> {
    parse(object).map(|Members(members)| members)
}

pub(super) fn items(array: &str) -> Parsed<'_, Vec<&str>> {
    Ok(parse::<Vec<&RawValue>>(array)?.into_iter().map(RawValue::get).collect())
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object with the key \"board\"")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            let (raw_key, value) = (key.get(), value.get());
            self.0.push(Member { key: serde_json::from_str(raw_key).unwrap_or_default(), raw_key, value });
        }
        Ok(self)
    }
}
