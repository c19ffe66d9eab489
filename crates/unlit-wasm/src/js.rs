//! Values and errors on their way to and from JavaScript.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Thrown>;

/// Any error, to be thrown with its message.
pub struct Thrown(pub JsValue);

impl<E: Display> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self(JsError::new(&error.to_string()).into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        error
    }
}

/// A plain value, which needs no freeing and can be posted between threads.
pub fn to_js(value: &impl Serialize) -> Result<JsValue> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}
