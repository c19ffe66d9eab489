//! Values and errors on their way to and from JavaScript.

use serde::Serialize;
use serde::de::DeserializeOwned;
use unlit_editor::{Refusal, Sketch};
use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Thrown>;

/// Any error, to be thrown with its message.
pub struct Thrown(Refusal);

impl<E: Into<Refusal>> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(Refusal(message)): Thrown) -> Self {
        JsError::new(&message).into()
    }
}

/// A plain value, which needs no freeing and can be posted between threads.
pub fn to_js(value: &impl Serialize) -> Result<JsValue> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

/// Names with their values.
pub fn pairs(value: JsValue) -> Result<Vec<(String, String)>> {
    from_js(value)
}

pub fn borrowed(pairs: &[(String, String)]) -> Vec<(&str, &str)> {
    pairs.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
}

/// The sketch that a link's keys hold. It is how one passes between threads.
pub fn open(keys: JsValue) -> Result<Sketch> {
    Ok(Sketch::open(borrowed(&pairs(keys)?))?)
}
