//! Where the cells of a board are drawn. Lengths are in distances between neighbouring cells.

use std::f64::consts::{PI, TAU};
use std::ops::RangeInclusive;

use serde::Serialize;

use super::sketch::Sketch;
use unlit_core::Game;

/// The distance between rows that nest, and the height of a hexagon that is 1 wide.
const NESTED_ROW: f64 = 0.866;
const HEXAGON_HEIGHT: f64 = 1.155;

/// One row whose ends meet is drawn as a ring, if it has so many cells.
const RING: RangeInclusive<usize> = 3..=24;
/// The distance between the cells of a ring, which leaves a gap.
const RING_STEP: f64 = 1.15;

/// The gap between the cube's faces, and the room for a name above each.
const SEAM: f64 = 0.2;
const NAME_ROOM: f64 = 0.5;

/// A row and a column of faces.
type Slot = (usize, usize);

/// A face of the cube: its name, and its slot in the net and in a tight block.
const FACES: [(&str, Slot, Slot); 6] = [
    ("top", (0, 1), (1, 0)),
    ("left", (1, 0), (0, 0)),
    ("front", (1, 1), (0, 1)),
    ("right", (1, 2), (0, 2)),
    ("back", (1, 3), (1, 2)),
    ("bottom", (2, 1), (1, 1)),
];

/// A board as it is drawn.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Layout {
    /// The shape of a cell.
    pub tile: Tile,
    /// How far it extends to the right.
    pub width: f64,
    /// How far it extends down.
    pub height: f64,
    /// In reading order, holes included.
    pub places: Vec<Place>,
    /// The names of a solid's faces.
    pub faces: Vec<Face>,
}

/// The shape of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Tile {
    Square,
    Hexagon,
    Disc,
}

/// The centre of a cell, or of a hole if `cell` is 0. On a face, rows and columns are the face's own.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the struct's line explains its fields")]
pub struct Place {
    pub x: f64,
    pub y: f64,
    pub row: usize,
    pub column: usize,
    pub cell: usize,
    pub face: Option<&'static str>,
}

/// A name, and the centre of the room for it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(missing_docs, reason = "the struct's line explains its fields")]
pub struct Face {
    pub name: &'static str,
    pub x: f64,
    pub y: f64,
}

impl Sketch {
    /// Where each cell is drawn. On a narrow screen, the cube's net is packed tight, so that its cells are larger.
    pub fn layout(&self, is_narrow: bool) -> Layout {
        let shape = self.board.shape();
        let is_solid = |name: &str| {
            self.rules.wiring().is_some()
                && name.parse().is_ok_and(|game: Game| game.rules().shape() == Some(shape))
        };
        let mut places = Vec::new();
        for row in 0..shape.rows() {
            let indent = (shape.columns() - shape.row_len(row)) as f64 / 2.0;
            places.extend(shape.row(row).enumerate().map(|(column, cell)| {
                let (x, y) = (indent + column as f64 + 0.5, row as f64 + 0.5);
                Place { x, y, row: row + 1, column: column + 1, cell: cell.unwrap_or(0), face: None }
            }));
        }
        if self.rules.is_hexagonal() {
            honeycomb(places)
        } else if is_solid("cube") {
            cube(places, is_narrow)
        } else if is_solid("orbix") {
            globe(places)
        } else if shape.rows() == 1 && self.rules.wrap().is_horizontal() && RING.contains(&places.len()) {
            ring(places)
        } else {
            Layout::around(Tile::Square, places)
        }
    }
}

impl Layout {
    fn around(tile: Tile, places: Vec<Place>) -> Self {
        let tile_height = if tile == Tile::Hexagon { HEXAGON_HEIGHT } else { 1.0 };
        let width = places.iter().map(|place| place.x).fold(0.0, f64::max) + 0.5;
        let height = places.iter().map(|place| place.y).fold(0.0, f64::max) + tile_height / 2.0;
        Self { tile, width, height, places, faces: Vec::new() }
    }
}

fn honeycomb(mut places: Vec<Place>) -> Layout {
    for place in &mut places {
        place.y = HEXAGON_HEIGHT / 2.0 + (place.row - 1) as f64 * NESTED_ROW;
    }
    Layout::around(Tile::Hexagon, places)
}

/// The two rings are turned by half a face, so that each face lies between those it touches.
fn globe(mut places: Vec<Place>) -> Layout {
    for place in &mut places {
        let (turn, gap) = [(0.25, 0.0), (0.0, 0.3), (0.5, 0.3), (0.25, 0.6)][place.row - 1];
        place.x += turn;
        place.y = 0.5 + (place.row - 1) as f64 * NESTED_ROW + gap;
    }
    Layout::around(Tile::Disc, places)
}

/// Clockwise from the top.
fn ring(mut places: Vec<Place>) -> Layout {
    let count = places.len() as f64;
    let radius = RING_STEP / 2.0 / (PI / count).sin();
    for place in &mut places {
        let (sin, cos) = (TAU * (place.column - 1) as f64 / count).sin_cos();
        (place.x, place.y) = (radius * sin, 0.5 + radius * (1.0 - cos));
    }
    let left = places.iter().map(|place| place.x).fold(0.0, f64::min);
    for place in &mut places {
        place.x += 0.5 - left;
    }
    Layout::around(Tile::Disc, places)
}

fn cube(mut places: Vec<Place>, is_narrow: bool) -> Layout {
    let corner = |(row, column): (usize, usize)| {
        (column as f64 * (3.0 + SEAM), row as f64 * (3.0 + NAME_ROOM) + NAME_ROOM)
    };
    let corner_of = |&(_, in_net, in_block): &(&str, _, _)| corner(if is_narrow { in_block } else { in_net });
    for place in &mut places {
        let (row, column) = (place.row - 1, place.column - 1);
        let in_net = (row / 3, column / 3);
        let face = FACES.iter().find(|face| face.1 == in_net);
        let (left, top) = match face {
            Some(face) => corner_of(face),
            // The block leaves no room for the holes around the net, so they lie outside it.
            None if is_narrow => (-4.0, -4.0),
            None => corner(in_net),
        };
        (place.x, place.y) = (left + (column % 3) as f64 + 0.5, top + (row % 3) as f64 + 0.5);
        if let Some(&(name, ..)) = face {
            (place.row, place.column, place.face) = (row % 3 + 1, column % 3 + 1, Some(name));
        }
    }
    let name = |face: &(&'static str, _, _)| {
        let (left, top) = corner_of(face);
        Face { name: face.0, x: left + 1.5, y: top - NAME_ROOM / 2.0 }
    };
    Layout { faces: FACES.iter().map(name).collect(), ..Layout::around(Tile::Square, places) }
}
