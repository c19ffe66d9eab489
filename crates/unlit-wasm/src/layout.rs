//! Where the cells of a board are drawn.

use serde::Serialize;
use unlit::Game;
use wasm_bindgen::prelude::*;

use crate::Puzzle;
use crate::js::object;
use crate::puzzle::is_hex;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** Lengths are in distances between neighbouring cells. */
export interface Layout {
  tile: "square" | "hexagon" | "disc";
  width: number;
  height: number;
  rows: number;
  columns: number;
  /** In reading order, holes included. */
  places: Place[];
  buttons: number;
  /** Whether the buttons stand beside the board, and not on its cells. */
  loose: boolean;
}
/** The centre of a cell, or of a hole if `cell` is 0. Rows and columns count from 1. */
export interface Place { x: number; y: number; row: number; column: number; cell: number }
"#;

#[derive(Serialize)]
struct Layout {
    tile: &'static str,
    width: f64,
    height: f64,
    rows: usize,
    columns: usize,
    places: Vec<Place>,
    buttons: usize,
    loose: bool,
}

#[derive(Serialize)]
struct Place {
    x: f64,
    y: f64,
    row: usize,
    column: usize,
    cell: usize,
}

/// The distance between rows that nest, and the height of a hexagon that is 1 wide.
const NESTED_ROW: f64 = 0.866;
const HEXAGON_HEIGHT: f64 = 1.155;

/// The gap between the faces of the cube's net.
const SEAM: f64 = 0.2;

#[wasm_bindgen]
impl Puzzle {
    /// The shape of the cells, and the place of each.
    #[wasm_bindgen(unchecked_return_type = "Layout")]
    pub fn layout(&self) -> JsValue {
        let shape = self.board.shape();
        let is_wired_as = |name: &str| {
            let rules = name.parse::<Game>().map(|game| game.rules());
            self.rules.wiring().is_some() && rules.is_ok_and(|rules| rules.shape() == Some(shape))
        };
        let (is_net, is_globe) = (is_wired_as("cube"), is_wired_as("orbix"));
        let (tile, pitch, tile_height) = match () {
            () if is_hex(&self.rules) => ("hexagon", NESTED_ROW, HEXAGON_HEIGHT),
            () if is_globe => ("disc", NESTED_ROW, 1.0),
            () => ("square", 1.0, 1.0),
        };
        let seams = |index: usize| if is_net { (index / 3) as f64 * SEAM } else { 0.0 };
        let mut places = Vec::new();
        for row in 0..shape.rows() {
            // The globe's rings are turned by half a face, so that each face lies between those it touches.
            let turn = if is_globe { [0.25, 0.0, 0.5, 0.25][row] } else { 0.0 };
            let left = 0.5 + turn + (shape.columns() - shape.row(row).len()) as f64 / 2.0;
            let poles = if is_globe { [0.0, 0.3, 0.3, 0.6][row] } else { 0.0 };
            let y = tile_height / 2.0 + row as f64 * pitch + seams(row) + poles;
            places.extend(shape.row(row).enumerate().map(|(column, cell)| {
                let x = left + column as f64 + seams(column);
                Place { x, y, row: row + 1, column: column + 1, cell: cell.unwrap_or(0) }
            }));
        }
        object(&Layout {
            tile,
            width: places.iter().map(|place| place.x).fold(0.0, f64::max) + 0.5,
            height: places.iter().map(|place| place.y).fold(0.0, f64::max) + tile_height / 2.0,
            rows: shape.rows(),
            columns: shape.columns(),
            places,
            buttons: self.buttons(),
            loose: self.has_loose_buttons(),
        })
    }
}
