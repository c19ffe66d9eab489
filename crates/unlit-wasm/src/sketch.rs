//! The library's editor, which documents each method. `web/src/editor/types.ts` has the types of the values.

#![allow(missing_docs)]

use js_sys::{Array, Reflect};
use serde::Serialize;
use unlit_core::Game;
use unlit_editor::{Origin, Problem, Refusal, Turn};
use unlit_text::Fix;
use wasm_bindgen::prelude::*;

use crate::js::{Result, Thrown, from_js, to_js};

/// An option as a field of the page.
fn on_the_page(fix: &Fix) -> String {
    let field = match fix.option {
        "on" => "Symbols for on",
        "off" => "Symbols for off",
        "symbols" => "Names of the states",
        "states" => "States",
        "size" | "shape" => "Rows and Columns",
        "pattern" => "A press changes",
        "wrap" => "Edges that meet",
        "hold-cost" => "Hold cost",
        "goal" => "Goal",
        _ => return format!("{fix} in a link"),
    };
    format!("“{field}”")
}

/// An `Error` whose `fixes` each have a meaning, an option and its value, for the page to offer as buttons. The
/// message has the fixes whose values only the user knows.
fn refused(refusal: Refusal) -> Thrown {
    let Refusal::Refused(mut why) = refusal else { return refusal.into() };
    let ready = why
        .fixes
        .iter()
        .filter_map(|fix| Some(vec![fix.meaning.clone(), fix.option.into(), fix.value.clone()?]));
    let ready = Vec::from_iter(ready);
    why.fixes.retain(|fix| fix.value.is_none());
    let error = Thrown::from(why.worded(on_the_page));
    if let Ok(fixes) = to_js(&ready) {
        let _ = Reflect::set(&error.0, &"fixes".into(), &fixes);
    }
    error
}

/// Calls `work` with a list of names and their values.
fn with_keys<T>(
    keys: JsValue,
    work: impl FnOnce(&[(&str, &str)]) -> std::result::Result<T, Refusal>,
) -> Result<T> {
    let keys = from_js::<Vec<(String, String)>>(keys)?;
    work(&Vec::from_iter(keys.iter().map(|(name, value)| (name.as_str(), value.as_str())))).map_err(refused)
}

/// Gives the sketch, and adds what was lost to `losses`.
fn changed((sketch, lost): (unlit_editor::Sketch, Vec<String>), losses: &Array) -> Sketch {
    for loss in lost {
        losses.push(&loss.into());
    }
    Sketch(sketch)
}

#[wasm_bindgen]
pub fn games() -> Vec<String> {
    Game::all().iter().map(|game| game.name().to_owned()).collect()
}

#[wasm_bindgen]
pub struct Sketch(unlit_editor::Sketch);

#[wasm_bindgen]
impl Sketch {
    pub fn open(keys: JsValue) -> Result<Sketch> {
        with_keys(keys, |keys| unlit_editor::Sketch::open(keys.iter().copied())).map(Self)
    }

    pub fn keys(&self) -> Result<JsValue> {
        to_js(&self.0.keys())
    }

    pub fn problem(&self) -> Result<JsValue> {
        to_js(&Problem::from(&self.0))
    }

    pub fn rows(&self) -> Result<JsValue> {
        to_js(&self.0.rows())
    }

    #[wasm_bindgen(js_name = hasRulesOf)]
    pub fn has_rules_of(&self, other: &Sketch) -> bool {
        self.0.has_rules_of(&other.0)
    }

    pub fn lights(&self) -> Vec<u8> {
        self.0.board().states().map(|state| state as u8).collect()
    }

    /// A free cell is -1.
    pub fn goal(&self) -> Vec<i16> {
        self.0.goal().into_iter().map(|state| state.map_or(-1, |state| state as i16)).collect()
    }

    pub fn form(&self) -> Result<JsValue> {
        to_js(&self.0.form())
    }

    pub fn layout(&self, is_narrow: bool) -> Result<JsValue> {
        to_js(&self.0.layout(is_narrow))
    }

    pub fn levers(&self) -> Result<JsValue> {
        to_js(&self.0.levers()?)
    }

    pub fn edit(&self, edit: JsValue, losses: &Array) -> Result<Sketch> {
        Ok(changed(self.0.edit(from_js(edit)?).map_err(refused)?, losses))
    }

    pub fn paste(&self, text: &str, given: JsValue) -> Result<Pasted> {
        with_keys(given, |given| self.0.paste(text, given)).map(Pasted)
    }

    pub fn after(&self, moves: JsValue) -> Result<JsValue> {
        to_js(&self.0.after(&from_js::<Vec<Turn>>(moves)?)?)
    }

    pub fn remaining(&self, route: JsValue, played: JsValue) -> Result<JsValue> {
        to_js(&self.0.remaining(&from_js::<Vec<Turn>>(route)?, &from_js::<Vec<Turn>>(played)?))
    }
}

#[wasm_bindgen]
pub struct Pasted(unlit_editor::Pasted);

#[wasm_bindgen]
impl Pasted {
    pub fn reading(&self) -> Result<JsValue> {
        #[derive(Serialize)]
        struct Reading<'a> {
            names: Vec<Option<&'a str>>,
            rules: Origin,
            notes: &'a [String],
        }
        to_js(&Reading { names: self.0.names().collect(), rules: self.0.origin, notes: &self.0.notes })
    }

    #[wasm_bindgen(js_name = areAlike)]
    pub fn are_alike(&self, one: usize, other: usize) -> bool {
        self.0.are_alike(one, other)
    }

    pub fn replace(&self, old: &Sketch, losses: &Array) -> Result<Sketch> {
        Ok(changed(self.0.replace(&old.0)?, losses))
    }

    pub fn sketch(&self, index: usize) -> Result<Sketch> {
        Ok(Sketch(self.0.sketch(index)?))
    }
}
