//! Values and errors on their way to JavaScript.

use std::fmt::Display;

use serde::Serialize;
use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Refusal>;

/// Why something cannot be done, in a player's words.
pub struct Refusal(pub String);

impl<E: Display> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        JsError::new(&refusal.0).into()
    }
}

/// A plain object, which needs no freeing and can be posted between threads.
pub fn object(value: &impl Serialize) -> JsValue {
    js_sys::JSON::parse(&serde_json::to_string(value).unwrap_throw()).unwrap_throw()
}
