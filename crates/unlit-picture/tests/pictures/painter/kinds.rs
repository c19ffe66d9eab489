//! Pictures in which the lattice is easy to find, but what it means is not.

use fastrand::Rng;

use super::canvas::{BLACK, Canvas, Shape, WHITE, hex, ink_on, mix};
use super::styles::{SIMPLE, Style};
use super::{GAP, Painting, Screen, between, board, tiles};

type Paint = fn(&mut Rng) -> Painting;

pub const KINDS: [(&str, Paint); 9] = [
    ("Gaps, or cells that stick out", shaped),
    ("Blocked cells", blocked),
    ("A deep colour among white", among_white),
    ("Three or four colours", several_colours),
    ("Lit cells of many colours", motley),
    ("A lone row", row),
    ("A cursor's tint", tinted),
    ("A toast over the last row", toasted),
    ("A terminal's glyphs", terminal),
];

/// A style in which each cell has an edge of its own.
fn style(random: &mut Rng) -> &'static Style {
    let name = ["flat", "discs", "bevelled", "numbered", "spheres", "ruled"][random.usize(..6)];
    SIMPLE.iter().find(|style| style.name == name).unwrap()
}

/// Rows in which the states are about equally common.
fn deal(random: &mut Rng, [rows, columns]: [usize; 2], states: u8) -> Vec<Vec<u8>> {
    let mut cells: Vec<u8> = (0..states).cycle().take(rows * columns).collect();
    random.shuffle(&mut cells);
    cells.chunks(columns).map(<[u8]>::to_vec).collect()
}

fn square(random: &mut Rng, states: u8) -> Vec<Vec<u8>> {
    let side = random.usize(4..=7);
    deal(random, [side; 2], states)
}

/// Two or three gaps, in different rows and columns.
fn with_holes(random: &mut Rng) -> Vec<Vec<u8>> {
    let mut rows = square(random, 2);
    let (side, first) = (rows.len(), random.usize(..4));
    for hole in 0..random.usize(2..=side / 2) {
        rows[(first + 2 * hole) % side][(first + 3 * hole + 1) % side] = GAP;
    }
    rows
}

fn shaped(random: &mut Rng) -> Painting {
    let mut rows = with_holes(random);
    if random.bool() {
        let reach = random.usize(2..=3);
        rows = deal(random, [2 * reach + 1; 2], 2);
        for (y, row) in rows.iter_mut().enumerate() {
            let end = y.abs_diff(reach);
            row[..end].fill(GAP);
            row[2 * reach + 1 - end..].fill(GAP);
        }
    }
    let style = style(random);
    board(random, style, rows)
}

fn blocked(random: &mut Rng) -> Painting {
    let (rows, style) = (with_holes(random), style(random));
    let colour =
        |theme: [_; 3], state: u8| Some(*theme.get(usize::from(state) + 1).unwrap_or(&hex(0x20a0a0)));
    let (screen, rooms) = tiles(random, style, &rows, colour);
    screen.painting(rows, &rooms)
}

/// This board, with a colour for each state.
pub fn in_colours(random: &mut Rng, style: &Style, rows: Vec<Vec<u8>>, colours: &[u32]) -> Painting {
    let (screen, rooms) =
        tiles(random, style, &rows, |_, state| colours.get(usize::from(state)).copied().map(hex));
    screen.painting(rows, &rooms)
}

fn among_white(random: &mut Rng) -> Painting {
    let (rows, lit) = (square(random, 2), [0x800080, 0xd02020, 0x7b2fbe][random.usize(..3)]);
    in_colours(random, &SIMPLE[1], rows, &[0xffffff, lit])
}

fn several_colours(random: &mut Rng) -> Painting {
    let mut colours = [0xd83030, 0x30a040, 0x3058d0, 0xe8d030, 0x808080];
    random.shuffle(&mut colours);
    let states = random.u8(3..=4);
    let (rows, style) = (square(random, states), style(random));
    in_colours(random, style, rows, &colours)
}

fn motley(random: &mut Rng) -> Painting {
    let (rows, style) = (square(random, 2), style(random));
    let mut lights =
        [0xff4040, 0x40ff40, 0x4060ff, 0xffe030, 0xff40ff, 0x30e0ff, 0xff9020].into_iter().cycle();
    let colour = |_, state| if state == 1 { lights.next() } else { Some(0x484848) }.map(hex);
    let (screen, rooms) = tiles(random, style, &rows, colour);
    screen.painting(rows, &rooms)
}

fn row(random: &mut Rng) -> Painting {
    let length = random.usize(5..=9);
    let (rows, style) = (deal(random, [1, length], 2), style(random));
    board(random, style, rows)
}

/// A plain board with something drawn over it.
fn overlaid(random: &mut Rng, draw: impl Fn(&mut Canvas, &[Shape], &mut Rng)) -> Painting {
    let (rows, style) = (square(random, 2), style(random));
    let (mut screen, rooms) = tiles(random, style, &rows, |theme, state| Some(theme[usize::from(state) + 1]));
    draw(&mut screen.canvas, &rooms, random);
    screen.painting(rows, &rooms)
}

fn tinted(random: &mut Rng) -> Painting {
    overlaid(random, |canvas, rooms, random| {
        let tint = [WHITE, BLACK, hex(0x4080ff)][random.usize(..3)];
        canvas.fill(rooms[random.usize(..rooms.len())].faded(between(random, 0.1..0.35)), tint);
    })
}

fn toasted(random: &mut Rng) -> Painting {
    overlaid(random, |canvas, rooms, random| {
        let (first, last) = (rooms[0], rooms[rooms.len() - 1]);
        let centre = [first.centre[0].midpoint(last.centre[0]), last.at([0.0, between(random, 0.2..1.0)])[1]];
        let toast = Shape::rectangle(centre, [0.4 * (last.centre[0] - first.centre[0]), 0.5 * last.half[1]]);
        canvas.fill(toast.rounded(1.0).faded(0.9), [70.0; 3]);
        canvas.write(toast.scaled(0.4), 404_404, WHITE);
    })
}

/// Dots for dark cells, and rings, crosses or blocks for lit ones, perhaps with the rows and columns numbered.
fn terminal(random: &mut Rng) -> Painting {
    let (rows, glyph, is_numbered) = (square(random, 2), random.u8(..3), random.bool());
    let (mut canvas, ink) = (Canvas::new([560.0, 400.0], [12.0; 3]), [204.0; 3]);
    let pitch = [between(random, 24.0..40.0), between(random, 24.0..32.0)].map(f32::round);
    let place = |column: usize, row: usize| {
        Shape::rectangle([20.0 + column as f32 * pitch[0], 20.0 + row as f32 * pitch[1]], [5.0, 7.0])
    };
    let mut centres = Vec::new();
    for (states, y) in rows.iter().zip(1..) {
        for label in [place(0, y), place(y, 0)].into_iter().filter(|_| is_numbered) {
            canvas.write(label, y as u64, ink);
        }
        for (&state, x) in states.iter().zip(1..) {
            let cell = place(x, y);
            match (state, glyph) {
                (0, _) => canvas.fill(cell.scaled(0.35).rounded(1.0), ink),
                (_, 0) => canvas.fill(cell.rounded(1.0).outline(2.0), ink),
                (_, 1) => {
                    canvas.path(cell, &[[-1.0, -1.0], [1.0, 1.0], [0.0, 0.0], [1.0, -1.0], [-1.0, 1.0]], ink)
                }
                _ => canvas.fill(cell, ink),
            }
            centres.push(cell.centre);
        }
    }
    Painting { image: canvas.0, rows, centres }
}

/// In turn: strewn shapes, a menu of buttons, and a ruled table of digits.
pub fn no_board(index: usize, random: &mut Rng) -> Painting {
    let mut screen = Screen::new(random, [360.0; 2]);
    let ([background, dark, _], area) = (screen.theme, screen.board);
    let (columns, rows) = match index % 3 {
        0 => (0, 0),
        1 => (random.u8(1..=2), random.u8(2..=4)),
        _ => (random.u8(3..=6), random.u8(3..=6)),
    };
    for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
        let room =
            Shape::rectangle(area.at([-1.0, -1.0]), [columns, rows].map(|count| 180.0 / f32::from(count)));
        let room = room.moved([column, row].map(|index| f32::from(2 * index + 1)));
        if columns <= 2 {
            screen.canvas.fill(room.scaled(0.85).rounded(0.2), dark);
            screen.canvas.write(
                Shape::rectangle(room.centre, [12.0; 2]),
                random.u64(100..1_000_000),
                ink_on(dark),
            );
        } else {
            screen.canvas.fill(room.outline(1.0), mix(background, ink_on(background), 0.5));
            screen.canvas.write(room.scaled(0.4), random.u64(..10), ink_on(background));
        }
    }
    for _ in (0..random.u8(..14)).filter(|_| columns == 0) {
        let centre = area.at([(); 2].map(|()| between(random, -0.8..0.8)));
        let shape =
            Shape::rectangle(centre, [(); 2].map(|()| between(random, 8.0..60.0))).rounded(random.f32());
        screen.canvas.fill(shape, hex(random.u32(..)));
    }
    screen.painting(Vec::new(), &[])
}
