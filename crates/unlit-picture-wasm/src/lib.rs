//! The picture reader for the page. It is a module of its own, so that only those who bring a picture load it.
//!
//! `web/src/picture/reader.ts` has the types of the values.

use serde::{Deserialize, Serialize};
use unlit_picture::{Cell, Options, Picture, Point, Tiling};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Guide {
    states: Option<u8>,
    is_hex: Option<bool>,
    shape: Option<Vec<Vec<bool>>>,
    corners: Option<[[f32; 2]; 4]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    is_hex: bool,
    states: u8,
    rows: Vec<Vec<Option<Spot>>>,
    corners: [[f32; 2]; 4],
    doubts: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Spot {
    x: f32,
    y: f32,
    radius: f32,
    state: u8,
    is_doubtful: bool,
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        let Point { x, y } = cell.centre;
        Self { x, y, radius: cell.radius, state: cell.state, is_doubtful: cell.is_doubtful() }
    }
}

/// Reads the board in the pixels of a canvas.
#[wasm_bindgen]
pub fn read(width: u32, height: u32, rgba: &[u8], guide: JsValue) -> Result<JsValue, JsError> {
    let guide: Guide = serde_wasm_bindgen::from_value(guide)?;
    let mut options = Options::default();
    options.states = guide.states;
    options.tiling = guide.is_hex.map(|is_hex| if is_hex { Tiling::Hexagonal } else { Tiling::Square });
    options.shape = guide.shape;
    options.corners = guide.corners.map(|corners| corners.map(|[x, y]| Point { x, y }));

    let reading = Picture::from_rgba(width, height, rgba)?.read(&options)?;
    Ok(serde_wasm_bindgen::to_value(&Reading {
        is_hex: reading.tiling() == Tiling::Hexagonal,
        states: reading.states(),
        rows: reading.rows().map(|row| row.iter().map(|cell| cell.map(Spot::from)).collect()).collect(),
        corners: reading.corners().map(|Point { x, y }| [x, y]),
        doubts: reading.doubts().iter().map(|&doubt| reading.explain(doubt)).collect(),
    })?)
}
