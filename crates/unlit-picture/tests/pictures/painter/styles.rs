//! The ways in which games draw a cell.

use super::canvas::{BLACK, Canvas, Colour, Shape, WHITE, ink_on, mix};

/// What a style needs to draw one cell.
pub struct Tile {
    /// All the room that the cell has.
    pub room: Shape,
    /// The room less this game's gap, with this game's corners.
    pub face: Shape,
    pub colour: Colour,
    pub dark: Colour,
    pub background: Colour,
    pub is_lit: bool,
    pub number: u64,
}

pub struct Style {
    pub name: &'static str,
    pub draw: fn(&mut Canvas, &Tile),
}

pub const SIMPLE: &[Style] = &[
    Style { name: "flat", draw: flat },
    Style { name: "ruled", draw: ruled },
    Style { name: "seamless", draw: |canvas, tile| canvas.fill(tile.room, tile.colour) },
    Style { name: "discs", draw: |canvas, tile| canvas.fill(tile.face.rounded(1.0), tile.colour) },
    Style { name: "bevelled", draw: bevelled },
    Style { name: "glowing", draw: glowing },
    Style { name: "outlined", draw: outlined },
    Style { name: "swelling", draw: swelling },
    Style { name: "numbered", draw: numbered },
    Style { name: "dithered", draw: dithered },
    Style { name: "lamps", draw: lamps },
    Style { name: "spheres", draw: spheres },
];

pub const ORNATE: &[Style] = &[
    Style { name: "bulbs", draw: bulbs },
    Style { name: "raised", draw: raised },
    Style { name: "neon", draw: neon },
    Style { name: "windows", draw: windows },
    Style { name: "gems", draw: gems },
    Style { name: "grained", draw: grained },
];

fn flat(canvas: &mut Canvas, tile: &Tile) {
    canvas.fill(tile.face, tile.colour);
}

fn ruled(canvas: &mut Canvas, tile: &Tile) {
    canvas.fill(tile.room, tile.colour);
    canvas.fill(tile.room.outline(1.5), mix(tile.dark, ink_on(tile.dark), 0.3));
}

fn bevelled(canvas: &mut Canvas, tile: &Tile) {
    canvas.shade(tile.room, |x, y| mix(tile.colour, if x + y < 0.0 { WHITE } else { BLACK }, 0.45));
    canvas.fill(tile.room.scaled(0.84), tile.colour);
}

fn glowing(canvas: &mut Canvas, tile: &Tile) {
    if tile.is_lit {
        canvas.fill(tile.face.blurred(tile.room.half[0]).faded(0.7), tile.colour);
    }
    let core = if tile.is_lit { mix(tile.colour, WHITE, 0.6) } else { tile.colour };
    canvas.shade(tile.face, |x, y| mix(core, tile.colour, x * x + y * y));
}

fn outlined(canvas: &mut Canvas, tile: &Tile) {
    canvas.fill(tile.face.outline(1.2), mix(tile.background, ink_on(tile.background), 0.35));
    if tile.is_lit {
        canvas.fill(tile.face.faded(0.85), tile.colour);
    }
}

fn swelling(canvas: &mut Canvas, tile: &Tile) {
    let face = tile.face.scaled(if tile.is_lit { 1.0 } else { 0.8 });
    canvas.shade(face, |x, _| mix(tile.colour, BLACK, 0.06 * (1.0 + x)));
}

fn numbered(canvas: &mut Canvas, tile: &Tile) {
    canvas.fill(tile.face, tile.colour);
    canvas.write(tile.face.scaled(0.25), tile.number % 100, ink_on(tile.colour));
}

fn dithered(canvas: &mut Canvas, tile: &Tile) {
    let is_odd = |x: f32, y: f32| {
        let [column, row] = tile.face.at([x, y]);
        (column as u32 + row as u32) % 2 == 1
    };
    canvas.shade(tile.face, |x, y| {
        mix(tile.colour, BLACK, if !tile.is_lit && is_odd(x, y) { 0.4 } else { 0.0 })
    });
    canvas.fill(tile.face.outline(1.0), ink_on(tile.background));
}

fn lamps(canvas: &mut Canvas, tile: &Tile) {
    let lamp = tile.face.rounded(1.0).scaled(0.45);
    canvas.fill(lamp.scaled(1.2), mix(tile.background, ink_on(tile.background), 0.3));
    canvas.fill(lamp, tile.colour);
    if tile.is_lit {
        canvas.fill(lamp.blurred(tile.room.half[0]).faded(0.6), tile.colour);
    }
}

fn spheres(canvas: &mut Canvas, tile: &Tile) {
    let ball = tile.face.rounded(1.0);
    canvas.shade(ball, |x, y| mix(tile.colour, BLACK, 0.22 * ((x + 0.3).powi(2) + (y + 0.3).powi(2))));
    canvas.fill(ball.moved([-0.35, -0.35]).scaled(0.2).blurred(0.3 * ball.half[0]).faded(0.8), WHITE);
}

fn bulbs(canvas: &mut Canvas, tile: &Tile) {
    let glass = tile.face.rounded(1.0).moved([0.0, -0.2]).scaled(0.55);
    canvas.fill(tile.face.moved([0.0, 0.5]).scaled(0.25), [130.0; 3]);
    canvas.fill(glass, tile.colour);
    for ray in (0..5).filter(|_| tile.is_lit) {
        let (sin, cos) = (ray as f32 * -0.785).sin_cos();
        canvas.path(glass, &[[1.2 * cos, 1.2 * sin], [1.45 * cos, 1.45 * sin]], tile.colour);
    }
}

fn raised(canvas: &mut Canvas, tile: &Tile) {
    let face = tile.face.scaled(0.92);
    canvas.fill(face.moved([0.05, 0.14]).blurred(0.2 * face.half[0]).faded(0.5), BLACK);
    canvas.shade(face, |_, y| mix(tile.colour, WHITE, if y < 0.0 { 0.15 - 0.15 * y } else { 0.0 }));
}

fn neon(canvas: &mut Canvas, tile: &Tile) {
    let tube = tile.face.scaled(0.75).outline(0.2 * tile.face.half[0]);
    if tile.is_lit {
        canvas.fill(tube.blurred(0.5 * tile.face.half[0]), tile.colour);
    }
    canvas.fill(tube, tile.colour);
}

fn windows(canvas: &mut Canvas, tile: &Tile) {
    let (pane, wood) = (tile.face.scaled(0.8).rounded(0.0), [110.0, 75.0, 50.0]);
    canvas.fill(pane, tile.colour);
    canvas.fill(pane.outline(0.15 * pane.half[0]), wood);
    for [x, y] in [[1.0, 0.0], [0.0, 1.0]] {
        canvas.fill(Shape::stroke(pane.at([-x, -y]), pane.at([x, y]), 0.12 * pane.half[0]), wood);
    }
}

fn gems(canvas: &mut Canvas, tile: &Tile) {
    let socket = mix(tile.background, ink_on(tile.background), 0.12);
    let facet =
        |x: f32, y: f32| mix(tile.colour, BLACK, 0.12 * f32::from(x > 0.0) + 0.2 * f32::from(y > 0.0));
    canvas.shade(tile.face, |x, y| if x.abs() + y.abs() < 0.85 { facet(x, y) } else { socket });
}

fn grained(canvas: &mut Canvas, tile: &Tile) {
    let phase = tile.number as f32 * 2.4;
    let grain = |x: f32, y: f32| (9.0 * y + 2.0 * (3.0 * x + phase).sin() + phase).sin();
    canvas.shade(tile.face, |x, y| mix(tile.colour, BLACK, 0.1 + 0.1 * grain(x, y)));
}
