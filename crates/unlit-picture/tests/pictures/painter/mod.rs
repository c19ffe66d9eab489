//! Paints pictures of games from a seed.

mod camera;
mod canvas;
pub mod kinds;
pub mod styles;

use std::ops::Range;

use canvas::{BLACK, Canvas, Colour, Shape, WHITE, hex, ink_on, mix};
use fastrand::Rng;
use image::RgbImage;
use styles::{Style, Tile};

/// Colours of the background, a dark cell and a lit one.
const THEMES: [[u32; 3]; 14] = [
    [0x000000, 0x333333, 0xffff00],
    [0x101820, 0x263238, 0x00bcd4],
    [0xffffff, 0x444444, 0xffd800],
    [0xfafafa, 0xdddddd, 0x2f80ed],
    [0xeeeeee, 0x000000, 0x30e030],
    [0x202020, 0x2c2c2c, 0xf0f0f0],
    [0x000030, 0x2828a0, 0xd0d0e0],
    [0xa0a0a0, 0x786890, 0xff3070],
    [0xc0c0c0, 0x606060, 0xffffff],
    [0x281838, 0x500000, 0xff2020],
    [0xf5e6c8, 0x6b5030, 0xffa020],
    [0x306080, 0x103018, 0x70e070],
    [0xe0e8f0, 0xffffff, 0xffe040],
    [0x0f380f, 0x306230, 0x9bbc0f],
];

/// In place of a state: no cell.
pub const GAP: u8 = u8::MAX;

fn between(random: &mut Rng, range: Range<f32>) -> f32 {
    range.start + random.f32() * (range.end - range.start)
}

/// A picture, and the truth about it.
pub struct Painting {
    pub image: RgbImage,
    pub rows: Vec<Vec<u8>>,
    /// The cells' centres, row by row.
    pub centres: Vec<[f32; 2]>,
}

/// A screen with a title, counters and buttons, and room in the middle for a board.
struct Screen {
    canvas: Canvas,
    board: Shape,
    theme: [Colour; 3],
}

impl Screen {
    fn new(random: &mut Rng, size: [f32; 2]) -> Self {
        let theme = THEMES[random.usize(..THEMES.len())].map(hex);
        let (background, ink) = (theme[0], ink_on(theme[0]));
        let is_cropped = random.u8(..6) == 0;
        let mut margin =
            |most| if is_cropped { between(random, 0.0..12.0) } else { between(random, 10.0..most) }.round();
        let [left, right, top, bottom] = [220.0, 220.0, 170.0, 170.0].map(&mut margin);
        let mut canvas = Canvas::new([left + size[0] + right, top + size[1] + bottom], background);
        let (whole, half) = (canvas.whole(), size.map(|side| side / 2.0));
        let board = Shape::rectangle([left + half[0], top + half[1]], half);

        if random.u8(..4) == 0 {
            canvas.shade(whole, |_, y| mix(background, theme[2], 0.06 * (1.0 + y)));
        }
        if top > 110.0 {
            canvas.fill(
                Shape::rectangle([whole.centre[0], 14.0], [whole.half[0], 14.0]),
                mix(background, ink, 0.2),
            );
            for (colour, x) in [0xff5f57, 0xfebc2e, 0x28c840].into_iter().zip([16.0, 38.0, 60.0]) {
                canvas.fill(Shape::rectangle([x, 14.0], [6.0; 2]).rounded(1.0), hex(colour));
            }
        }
        if top > 45.0 {
            let height = between(random, 6.0..top / 5.0);
            let title = Shape::rectangle([board.centre[0], top - 14.0 - height], [height; 2]);
            canvas.write(title, random.u64(1000..100_000_000), if random.bool() { ink } else { theme[2] });
        }
        if bottom > 60.0 {
            let (count, gap) = (random.u8(1..=5), between(random, 6.0..bottom - 48.0));
            for index in 0..count {
                let x = board.at([f32::from(2 * index + 1) / f32::from(count) - 1.0, 0.0])[0];
                let button = Shape::rectangle(
                    [x, top + size[1] + gap + 20.0],
                    [0.85 * half[0] / f32::from(count), 19.0],
                );
                canvas.fill(button.rounded(0.3), mix(background, ink, 0.25));
                canvas.write(button.scaled(0.3), random.u64(10..1000), ink);
            }
        }
        for line in (0..random.u8(..12)).filter(|_| right > 130.0) {
            let place = Shape::rectangle([left + size[0] + 70.0, top + 20.0 * f32::from(line)], [5.0; 2]);
            canvas.write(place, random.u64(100_000..1_000_000_000), ink);
        }
        if random.u8(..3) == 0 {
            let rim = between(random, 2.0..9.0);
            canvas.fill(
                Shape::rectangle(board.centre, half.map(|half| half + rim)).outline(2.0),
                mix(background, ink, 0.5),
            );
        }
        Self { canvas, board, theme }
    }

    fn painting(self, rows: Vec<Vec<u8>>, rooms: &[Shape]) -> Painting {
        Painting { image: self.canvas.0, rows, centres: rooms.iter().map(|room| room.centre).collect() }
    }

    /// Sometimes puts a pointer, a focus ring or a toast over a cell.
    fn disturb(&mut self, random: &mut Rng, cell: Shape) {
        match random.u8(..10) {
            0 => {
                let pointer = Shape::rectangle(cell.at([0.3, 0.3]), [0.3 * cell.half[0].min(25.0); 2]);
                let arrow = [[-1.0, 1.0], [-1.0, -1.0], [0.8, 0.4], [-1.0, 1.0], [-0.8, -0.6], [0.5, 1.6]];
                self.canvas.path(pointer.moved([0.2, 0.2]), &arrow, BLACK);
                self.canvas.path(pointer, &arrow, WHITE);
            }
            1 => self.canvas.fill(cell.scaled(0.9).outline(2.5), hex(0xff8000)),
            2 => {
                let toast = Shape::rectangle(cell.at([0.5, 0.7]), [1.6 * cell.half[0], 0.4 * cell.half[1]]);
                self.canvas.fill(toast.rounded(1.0).faded(0.85), [70.0; 3]);
                self.canvas.write(toast.scaled(0.4), 404_404, WHITE);
            }
            _ => {}
        }
    }
}

/// A board of two states on a square lattice, from 2x2 to 30x30 but most often 5x5.
pub fn square(random: &mut Rng, style: &Style) -> Painting {
    let rows = match random.u8(..20) {
        0 => random.usize(11..=30),
        1..10 => random.usize(2..=10),
        _ => 5,
    };
    let columns = if random.u8(..7) == 0 { random.usize(3..=9) } else { rows };
    let share = if random.u8(..25) == 0 { f32::from(random.bool()) } else { between(random, 0.15..0.7) };
    let rows = (0..rows).map(|_| (0..columns).map(|_| u8::from(random.f32() < share)).collect()).collect();
    board(random, style, rows)
}

/// This board of two states.
pub fn board(random: &mut Rng, style: &Style, rows: Vec<Vec<u8>>) -> Painting {
    let (mut screen, rooms) =
        tiles(random, style, &rows, |theme, state| theme.get(usize::from(state) + 1).copied());
    let disturbed = rooms[random.usize(..rooms.len())];
    screen.disturb(random, disturbed);
    screen.painting(rows, &rooms)
}

/// A screen with a tile for each state to which `colour` gives a colour, and the room of each place.
fn tiles(
    random: &mut Rng,
    style: &Style,
    rows: &[Vec<u8>],
    mut colour: impl FnMut([Colour; 3], u8) -> Option<Colour>,
) -> (Screen, Vec<Shape>) {
    let counts = [rows[0].len(), rows.len()].map(|count| count as f32);
    let pitch = (between(random, 150.0..450.0) / counts[0].max(counts[1])).max(between(random, 16.0..22.0));
    let stretch = if random.u8(..6) == 0 { between(random, 0.8..1.5) } else { 1.0 };
    let pitch = [(pitch * stretch).round(), pitch.round()];
    let mut screen = Screen::new(random, [0, 1].map(|axis| pitch[axis] * counts[axis]));
    let [background, dark, _] = screen.theme;
    let (fullness, roundness) =
        (between(random, 0.76..0.96).min(1.0 - 2.0 / pitch[1]), between(random, -0.3..0.5).max(0.0));

    let first =
        Shape::rectangle(screen.board.at([-1.0, -1.0]), pitch.map(|pitch| pitch / 2.0)).moved([1.0, 1.0]);
    let mut rooms = Vec::new();
    for (states, row) in rows.iter().zip(0_u8..) {
        for (&state, column) in states.iter().zip(0_u8..) {
            let room = first.moved([column, row].map(|index| 2.0 * f32::from(index)));
            rooms.push(room);
            let (face, is_lit) = (room.scaled(fullness).rounded(roundness), state == 1);
            let Some(colour) = colour(screen.theme, state) else { continue };
            let tile = Tile { room, face, colour, dark, background, is_lit, number: rooms.len() as u64 };
            (style.draw)(&mut screen.canvas, &tile);
        }
    }
    (screen, rooms)
}

/// A hexagon of discs or hexagons, in rows or columns. Higher states are brighter, and may show a digit or arrow.
pub fn hexagon(random: &mut Rng, states: u8) -> Painting {
    let side = random.usize(3..=5);
    let lengths = (1..2 * side).map(|row| 2 * side - 1 - row.abs_diff(side));
    let mut rows: Vec<Vec<u8>> =
        lengths.map(|length| (0..length).map(|_| random.u8(..states)).collect()).collect();
    for (cell, state) in rows.iter_mut().flatten().zip(0..states) {
        *cell = state;
    }
    let (pitch, is_in_rows, is_round, sign) =
        (between(random, 36.0..60.0), random.bool(), random.bool(), random.u8(..3));
    let mut screen = Screen::new(random, [(pitch * (2 * side) as f32).round(); 2]);
    let [_, dark, lit] =
        if states == 2 { screen.theme } else { [BLACK, hex(0x181828), mix(screen.theme[2], WHITE, 0.3)] };

    let mut centres = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        for (column, &state) in cells.iter().enumerate() {
            let along = column as f32 - (cells.len() - 1) as f32 / 2.0;
            let down = 0.866 * (row as f32 - (side - 1) as f32);
            let offset = if is_in_rows { [along, down] } else { [down, along] };
            let room = Shape::rectangle(screen.board.centre, [pitch; 2]).moved(offset).scaled(0.48);
            let face = if is_round { room.rounded(1.0) } else { room.hexagon(is_in_rows) };
            let colour = mix(dark, lit, f32::from(state) / f32::from(states - 1));
            screen.canvas.fill(face, colour);
            screen.canvas.fill(face.outline(1.0), [128.0; 3]);
            let (sin, cos) = (std::f32::consts::TAU * f32::from(state) / f32::from(states)).sin_cos();
            let arrow = [[-0.6, 0.0], [0.0, -1.0], [0.0, 1.0], [0.0, -1.0], [0.6, 0.0]];
            match sign {
                0 => screen.canvas.write(room.scaled(0.35), u64::from(state) + 1, ink_on(colour)),
                1 => screen.canvas.path(
                    room.scaled(0.5),
                    &arrow.map(|[x, y]| [cos * x - sin * y, sin * x + cos * y]),
                    ink_on(colour),
                ),
                _ => {}
            }
            centres.push(room.centre);
        }
    }
    Painting { image: screen.canvas.0, rows, centres }
}
