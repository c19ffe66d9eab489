//! The picture reader for the page. It is a module of its own, so that only those who bring a picture load it.
//!
//! `web/src/picture/reader.ts` has the types of the values.

use serde::{Deserialize, Serialize};
use unlit_picture::{Cell, Doubt, Error, Looks, Options, Picture, Point, Tiling};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Guide {
    states: Option<u8>,
    is_hex: Option<bool>,
    shape: Option<Vec<Vec<bool>>>,
    corners: Option<[[f32; 2]; 4]>,
    game: Option<String>,
    looks: Option<Vec<String>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    is_hex: bool,
    states: u8,
    rows: Vec<Vec<Option<Spot>>>,
    corners: [[f32; 2]; 4],
    looks: Vec<String>,
    look_count: usize,
    doubts: Vec<Question>,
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

#[derive(Serialize)]
struct Question {
    kind: &'static str,
    words: String,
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
    let mut options = Options::default().with_game(&guide.game.unwrap_or_default());
    options.states = guide.states;
    options.tiling = guide.is_hex.map(|is_hex| if is_hex { Tiling::Hexagonal } else { Tiling::Square });
    options.shape = guide.shape;
    options.corners = guide.corners.map(|corners| corners.map(|[x, y]| Point { x, y }));
    options.looks = guide.looks.map(Looks::Colours);

    // Looks that were settled on another picture may not be those of this one.
    let picture = Picture::from_rgba(width, height, rgba)?;
    let (reading, are_looks_new) = match picture.read(&options) {
        Err(Error::UnknownLook { .. } | Error::WrongLooks { .. }) => {
            options.looks = None;
            (picture.read(&options)?, true)
        }
        reading => (reading?, false),
    };
    let mut doubts = reading.doubts().to_vec();
    if are_looks_new && !doubts.contains(&Doubt::Looks) {
        doubts.push(Doubt::Looks);
    }
    let colour = |state: u8| {
        let seen =
            reading.looks().iter().find(|look| look.state == Some(state)).map(|look| look.colour.clone());
        let given = if let Some(Looks::Colours(given)) = &options.looks {
            given.get(usize::from(state))
        } else {
            None
        };
        seen.or(given.cloned()).unwrap_or_else(|| "none".to_owned())
    };
    Ok(serde_wasm_bindgen::to_value(&Reading {
        is_hex: reading.tiling() == Tiling::Hexagonal,
        states: reading.states(),
        rows: reading.rows().map(|row| row.iter().map(|cell| cell.map(Spot::from)).collect()).collect(),
        corners: reading.corners().map(|Point { x, y }| [x, y]),
        looks: (0..reading.states()).map(colour).collect(),
        look_count: reading.looks().len(),
        doubts: doubts
            .into_iter()
            .map(|doubt| Question { kind: kind(doubt), words: reading.explain(doubt) })
            .collect(),
    })?)
}

fn kind(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::States => "states",
        Doubt::Looks => "looks",
        Doubt::Cells => "cells",
        _ => "board",
    }
}
