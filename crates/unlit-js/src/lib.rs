//! The calls of the npm package, whose `web/package/index.ts` documents them. They convert values and hold no logic.

#![allow(missing_docs)]

use std::cell::Cell;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use unlit::Limits;
use unlit::format::{Entry, Fix, Format, Options};
use unlit::generate::Request;
use unlit::session::{Demands, Error, Session};
use unlit_text::record::Record;
use unlit_text::settings::SETTINGS;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

thread_local! {
    /// The session of the last call. A game makes many calls under the same rules, so its work is worth keeping.
    static LAST: Cell<Option<Session>> = const { Cell::new(None) };
}

/// One call, with its options.
#[wasm_bindgen]
pub struct Job {
    session: Session,
    limits: Limits<'static>,
    notes: Vec<String>,
}

#[wasm_bindgen]
impl Job {
    #[wasm_bindgen(constructor)]
    pub fn new(properties: JsValue, seconds: f64, bytes: Option<f64>) -> Result<Job> {
        let mut options = Options::default();
        for (key, value) in from_js::<Vec<(String, Value)>>(properties)? {
            options.set_value(option_for(&key)?, &value).map_err(thrown)?;
        }
        let session = match LAST.take() {
            Some(last) => last.with_options(options),
            None => Session::new(options),
        };
        let mut limits = Limits::default();
        if let Ok(time) = Duration::try_from_secs_f64(seconds) {
            limits = limits.with_time(time);
        }
        if let Some(bytes) = bytes {
            limits = limits.with_memory(bytes as u64);
        }
        Ok(Self { session: session.map_err(thrown)?, limits, notes: Vec::new() })
    }

    /// Frees the job.
    pub fn end(self) {
        LAST.set(Some(self.session));
    }

    /// Remarks on the board and the options.
    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    pub fn solve(&mut self, board: JsValue) -> Result<JsValue> {
        let entry = self.read(board)?;
        let answer = self.session.solve(&entry, &self.limits).map_err(thrown)?;
        as_json(&Record::new(&entry.rules, entry.board.shape(), None, &answer))
    }

    pub fn hint(&mut self, board: JsValue, moves: JsValue) -> Result<JsValue> {
        let (entry, moves) = (self.read(board)?, from_js::<Vec<Value>>(moves)?);
        let hint = Session::moves(&moves).and_then(|moves| self.session.hint(&entry, &moves, &self.limits));
        as_json(&hint.map_err(thrown)?)
    }

    pub fn position(&mut self, board: JsValue, moves: JsValue) -> Result<JsValue> {
        let (entry, moves) = (self.read(board)?, from_js::<Vec<Value>>(moves)?);
        as_json(&Session::moves(&moves).and_then(|moves| Session::position(&entry, &moves)).map_err(thrown)?)
    }

    pub fn levels(&self, pack: JsValue) -> Result<JsValue> {
        let boards = self.session.take(&from_js(pack)?).map_err(thrown)?;
        as_json(&Vec::from_iter(boards.entries.iter().map(Session::pack_level)))
    }

    pub fn check(&mut self, board: JsValue, answer: JsValue, optimal: bool) -> Result<JsValue> {
        let entry = self.read(board)?;
        let claim = Session::claim(&entry, &from_js(answer)?).map_err(thrown)?;
        let judge = Demands { optimal, max_presses: None }.judge(Format::Json);
        as_json(&self.session.check(&entry, &claim, judge, &self.limits).map_err(thrown)?)
    }

    pub fn generate(&self, request: JsValue) -> Result<JsValue> {
        let levels = self.session.generate(&from_js::<Request>(request)?, &self.limits).map_err(thrown)?;
        let records = levels.map(|level| Ok(self.session.record(&level.map_err(thrown)?)));
        as_json(&records.collect::<Result<Vec<_>>>()?)
    }

    fn read(&mut self, board: JsValue) -> Result<Entry> {
        let mut boards = self.session.take(&from_js(board)?).map_err(thrown)?;
        self.notes = boards.notes.iter().map(|note| note.worded(property)).collect();
        boards.only().map_err(thrown)
    }
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

/// The value that `JSON.parse` would give, in which a hole is `null`.
fn as_json(record: &impl Serialize) -> Result<JsValue> {
    Ok(record.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn thrown(error: impl Into<Error>) -> JsError {
    JsError::new(&error.into().worded(property))
}

/// An option as a property: `holdCost: 2`.
fn property(fix: &Fix) -> String {
    let key = camel_case(fix.option);
    fix.literal().map_or_else(|| format!("the option {key}"), |value| format!("{key}: {value}"))
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('-');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..])
}

/// The long name of the option that a property sets.
fn option_for(key: &str) -> Result<&'static str> {
    let names = || SETTINGS.iter().map(|setting| setting.name);
    names().find(|name| camel_case(name) == key).ok_or_else(|| {
        let keys: Vec<_> = names().map(camel_case).collect();
        JsError::new(&format!(
            "there is no option {key:?} here; those for rules and reading are {}",
            keys.join(", ")
        ))
    })
}
