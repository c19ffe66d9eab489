//! The library's editor, which documents each method. `web/src/editor/types.ts` has the types of the values.

#![allow(missing_docs)]

use js_sys::Array;
use serde::Serialize;
use unlit_core::Game;
use unlit_editor::{Origin, Turn};
use unlit_text::{Fix, ReadError};
use wasm_bindgen::prelude::*;

use crate::js::{self, Result, borrowed, from_js, pairs, to_js};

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
    fix.value.as_ref().map_or_else(|| format!("“{field}”"), |value| format!("{value} under “{field}”"))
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
        Ok(Self(js::open(keys)?))
    }

    pub fn keys(&self) -> Result<JsValue> {
        to_js(&self.0.keys())
    }

    #[wasm_bindgen(js_name = hasRulesOf)]
    pub fn has_rules_of(&self, other: &Sketch) -> bool {
        self.0.has_rules_of(&other.0)
    }

    pub fn lights(&self) -> Vec<u8> {
        self.0.board().digits().iter().collect()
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

    /// What was lost is added to `losses`.
    pub fn edit(&self, edit: JsValue, losses: &Array) -> Result<Sketch> {
        let (sketch, lost) = self.0.edit(from_js(edit)?)?;
        for loss in lost {
            losses.push(&loss.into());
        }
        Ok(Self(sketch))
    }

    pub fn paste(&self, text: &str, symbols: JsValue) -> Result<Pasted> {
        match self.0.paste(text, &borrowed(&pairs(symbols)?)) {
            Err(ReadError::Refused(why)) => Err(why.worded(on_the_page).into()),
            pasted => Ok(Pasted(pasted?)),
        }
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

    pub fn sketch(&self, index: usize) -> Result<Sketch> {
        Ok(Sketch(self.0.sketch(index)?))
    }
}
