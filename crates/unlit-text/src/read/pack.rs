//! Packs: versioned JSON in which each level has a board, and perhaps a name, a par and rules of its own.
//!
//! Keys may come in any order, so an object is first looked through for its rules, and then read.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny};
use serde_json::{Map, Value};

use super::context::Context;
use super::json;
use crate::notation::source::Input;
use crate::notation::tokens::{self, has_more, take};
use crate::notation::{Entry, OwnKeys, ReadError, version};
use crate::record::Moves;
use crate::settings::{Draft, Layer, Options, SETTINGS, Topic};

pub const VERSION: u64 = 1;

/// Whether the object that comes next is a pack: it has levels, and a numbered version or rules for them.
fn is_next(input: &mut Input) -> Result<bool, ReadError> {
    if input.skip_space()? != Some(b'{') {
        return Ok(false);
    }
    let (mut has_levels, mut has_more_to_say) = (false, false);
    let mut next = tokens::solid_from(input, 1)?;
    while input.byte_at(next)? == Some(b'"') {
        let key = next..tokens::string_end(input, next)?;
        // A lone board may be too large to look through.
        let colon = tokens::solid_from(input, key.end)?;
        if input.has_at(key.start, "\"board\"")? || input.byte_at(colon)? != Some(b':') {
            return Ok(false);
        }
        let start = tokens::solid_from(input, colon + 1)?;
        let end = tokens::value_end(input, start)?;
        let Some(value) = input.buffered().get(start..end) else { return Ok(false) };
        match &input.buffered()[key] {
            b"\"levels\"" => {
                has_levels = true;
                has_more_to_say |= memchr::memmem::find(value, b"\"rules\"").is_some();
            }
            b"\"version\"" => has_more_to_say |= !value.is_empty() && value.iter().all(u8::is_ascii_digit),
            b"\"rules\"" => has_more_to_say |= value.starts_with(b"{"),
            _ => {}
        }
        let comma = tokens::solid_from(input, end)?;
        if input.byte_at(comma)? != Some(b',') {
            break;
        }
        next = tokens::solid_from(input, comma + 1)?;
    }
    Ok(has_levels && has_more_to_say)
}

#[derive(Deserialize)]
#[serde(expecting = "a pack, such as {\"version\": 1, \"levels\": []}")]
struct Versioned {
    #[serde(rename = "version", deserialize_with = "known_version")]
    _version: (),
    #[serde(rename = "levels")]
    _levels: Vec<IgnoredAny>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    let mend = "; if these levels are in a format of your own, remove the version";
    version::check(deserializer, "packs", VERSION, mend)
}

#[derive(Deserialize)]
#[serde(expecting = "an object with the key \"board\"")]
struct WithRules {
    rules: Option<Layer>,
}

/// What a level says besides its board and its rules.
#[derive(Deserialize)]
struct Level {
    name: Option<String>,
    #[serde(rename = "board")]
    _board: IgnoredAny,
    par: Option<u64>,
    solution: Option<Moves>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

/// Of the other keys of a pack or a level, those that are the user's own.
fn own_keys(mut rest: Map<String, Value>) -> OwnKeys {
    rest.remove("rules");
    (!rest.is_empty()).then(|| rest.into())
}

/// Reads the packs at the start of some JSON. One may follow another.
#[derive(Clone, Debug)]
pub(super) struct Packs {
    options: Options,
    /// The rules of the pack whose levels are being read.
    open: Option<Layer>,
    pack_keys: OwnKeys,
    /// The own rules of its last level, and all that the options then said. Most levels repeat them.
    last: Option<(Layer, Arc<Draft>)>,
    has_begun: bool,
}

impl Packs {
    pub fn new(options: &Options) -> Self {
        Self { options: options.clone(), open: None, pack_keys: None, last: None, has_begun: false }
    }

    /// Whether the input is packs. That is settled before its first board.
    pub fn are_next(&mut self, input: &mut Input) -> Result<bool, ReadError> {
        self.has_begun = self.has_begun || input.boards == 0 && is_next(input)?;
        Ok(self.has_begun)
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn read(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
        if self.open.is_some() && !has_more(input, b']')? {
            (self.open, self.last) = (None, None);
            close_object(input)?;
        }
        while self.open.is_none() {
            if input.skip_space()?.is_none() {
                return Ok(None);
            }
            self.pack_keys = own_keys(tokens::peek::<Versioned>(input)?.rest);
            let rules = rules_of(input)?;
            tokens::seek_key(input, "levels")?;
            match take(input, b'[')? && take(input, b']')? {
                true => close_object(input)?,
                false => self.open = Some(rules),
            }
        }
        context.follow(self.draft_of_level(input)?);
        let Level { name, par, solution, rest, .. } = tokens::peek(input)?;
        tokens::seek_key(input, "board")?;
        let entry = json::read_item(input, context)?;
        close_object(input)?;
        let (level_keys, pack_keys) = (own_keys(rest), self.pack_keys.clone());
        Ok(Some(Entry { name, par, solution: solution.map(Vec::from), level_keys, pack_keys, ..entry }))
    }

    /// The options over the pack's rules and those of the level that comes next.
    fn draft_of_level(&mut self, input: &mut Input) -> Result<&Arc<Draft>, ReadError> {
        let own = rules_of(input)?;
        let last = match self.last.take() {
            Some(last) if last.0 == own => last,
            _ => {
                let layers = self.open.iter().chain([&own]).cloned().collect();
                let draft = self.options.over(layers).resolve().map_err(|error| input.error(0, error))?;
                (own, Arc::new(draft))
            }
        };
        Ok(&self.last.insert(last).1)
    }
}

/// Consumes the rest of an object, after one of its values.
fn close_object(input: &mut Input) -> Result<(), ReadError> {
    while has_more(input, b'}')? {
        tokens::parse::<String>(input)?;
        take(input, b':')?;
        tokens::parse::<IgnoredAny>(input)?;
    }
    Ok(())
}

/// The rules of the object that comes next. It may have keys of the user's own, but none that looks like a rule.
fn rules_of(input: &mut Input) -> Result<Layer, ReadError> {
    let WithRules { rules } = tokens::peek(input)?;
    let keys: BTreeMap<String, IgnoredAny> = tokens::peek(input)?;
    let options = SETTINGS.iter().filter(|setting| setting.topic == Topic::Rules).map(|setting| setting.name);
    match options.chain(["rule"]).find(|&name| name != "rules" && keys.contains_key(name)) {
        Some(name) => {
            tokens::seek_key(input, name)?;
            Err(input.error(0, format!("\"{name}\" would be ignored here; put it inside the key \"rules\"")))
        }
        None => Ok(rules.unwrap_or_default()),
    }
}
