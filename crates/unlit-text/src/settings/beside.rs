//! Options that an input states beside its boards, as `wrap: both` or `"holdCost": 2`.

use serde::de::DeserializeSeed;

use super::keys::ValueOf;
use super::layer::Layer;
use super::setting::{Setting, Topic};
use super::table::SETTINGS;
use crate::ReadError;

/// Options whose names level files use for their own ends. A value that they cannot take is no mistake.
const COMMON_WORDS: [&str; 6] = ["order", "game", "size", "start", "tiles", "legend"];

/// The rule option that a key names, whatever its case and whatever stands between its words.
pub(crate) fn named_by(key: &str) -> Option<&'static Setting> {
    let letters =
        |text| str::bytes(text).filter(|mark| !b"-_ ".contains(mark)).map(|it| it.to_ascii_lowercase());
    let first = letters(key).next()?;
    let mut alike = SETTINGS.iter().filter(|setting| setting.name.as_bytes()[0] == first);
    alike.find(|setting| setting.topic == Topic::Rules && letters(setting.name).eq(letters(key)))
}

impl Setting {
    pub(crate) fn is_common_word(&self) -> bool {
        COMMON_WORDS.contains(&self.name)
    }

    /// Whether it can take this text, as far as that shows without the other options.
    pub(crate) fn takes(&self, text: &str) -> bool {
        self.parse(text).and_then(|value| self.check(&value)).is_ok()
    }
}

impl Layer {
    /// Sets an option to JSON that a rules file would have for it, or else to what its flag would make of that.
    pub(crate) fn set_json(&mut self, setting: &'static Setting, json: &str) -> Result<(), ReadError> {
        let value = match ValueOf(setting).deserialize(&mut serde_json::Deserializer::from_str(json)) {
            Ok(None) => return Ok(()),
            Ok(Some(value)) => value,
            Err(_) => setting.parse(&serde_json::from_str(json).unwrap_or_else(|_| json.to_owned()))?,
        };
        setting.check(&value)?;
        self.insert(setting, value);
        Ok(())
    }
}
