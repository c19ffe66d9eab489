//! The rules file: a layer of options as versioned JSON.

use std::sync::Arc;

use serde::de::Deserializer;
use serde::ser::{SerializeMap, Serializer};
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::layer::{Blame, Layer};
use super::setting::Value;
use crate::Kind;
use crate::notation::line::{is_blank, is_fence};
use crate::notation::{Given, MAX_RULES_FILE, ReadError, tokens, version};
use unlit_core::Rules;

/// New keys keep the version: an earlier release refuses a key that it does not know, and so never misreads one.
pub(super) const VERSION: u64 = 1;

/// A rules file that has been read. Its text is kept, to say on which line a key is.
#[derive(Clone, Debug)]
pub(super) struct RulesFile {
    pub layer: Layer,
    text: Arc<str>,
}

impl RulesFile {
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        if text.len() > MAX_RULES_FILE {
            let why = format!("a rules file may be at most {} MiB long", MAX_RULES_FILE >> 20);
            return Err(ReadError::options(why));
        }
        let text = without_fences(text);
        tokens::parse_text::<Versioned>(&text)?;
        let file = Self { layer: tokens::parse_text(&text)?, text };
        // A goal in large numbers waits for a flag that says that the cells are counters.
        let mut draft = Draft::default();
        if file.layer.get("goal").and_then(Value::given).is_some_and(Given::has_commas) {
            draft.counters = Some(true);
        }
        file.apply(&mut draft)?;
        Ok(file)
    }

    pub fn apply(&self, draft: &mut Draft) -> Result<(), ReadError> {
        self.layer.apply(draft).map_err(|blame| self.place(blame))
    }

    /// Places an error at the value of the key that is to blame.
    pub fn place(&self, Blame { name, error }: Blame) -> ReadError {
        tokens::error_at_key(&self.text, name, error)
    }

    /// The same while boards are being read, when a place of its own would be taken for one among them.
    pub fn place_in_words(&self, blame: Blame) -> ReadError {
        let mut error = self.place(blame);
        if let ReadError::Refused(why) = &mut error {
            why.kind = Kind::Options;
            if let Some(place) = why.place.take() {
                why.message = format!("{place}: {}", why.message);
            }
        }
        error
    }
}

/// Blanks the lines of a Markdown code fence, so that the others keep their numbers.
fn without_fences(text: &str) -> Arc<str> {
    let kept = |line| if is_fence(str::trim_start_matches(line, is_blank)) { "\n" } else { line };
    let lines = text.split_inclusive('\n').map(kept);
    lines.collect::<String>().into()
}

/// Read before the rest, so that a newer file is refused for its version and not for a new key.
#[derive(Deserialize)]
#[serde(expecting = "an object such as {\"version\": 1, \"size\": \"5x5\"}")]
struct Versioned {
    #[serde(rename = "version", deserialize_with = "known_version")]
    _version: (),
    #[serde(rename = "$schema")]
    _schema: Option<String>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    version::check(deserializer, "rules", VERSION, "")
}

/// A layer as a whole file.
struct WithVersion(Layer);

impl Serialize for WithVersion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("version", &VERSION)?;
        self.0.write_keys(&mut object)?;
        object.end()
    }
}

/// The format of rules files.
#[derive(Debug)]
pub struct Json;

impl unlit_core::model::RulesFile<Json> for Rules {
    type Error = ReadError;

    fn read(text: &str) -> Result<Self, ReadError> {
        let (file, mut draft) = (RulesFile::parse(text)?, Draft::default());
        file.apply(&mut draft)?;
        let name = "wiring";
        draft.finish(None).map_err(|error| file.place(Blame { name, error }))?;
        Ok(draft.rules)
    }

    fn write(&self) -> String {
        serde_json::to_string(&WithVersion(Layer::of(self))).expect("the keys are strings")
    }
}
