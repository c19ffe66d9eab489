//! Draws a solution on the picture.

use unlit::{Move, Rules, Solution};

use crate::error::Error;
use crate::geometry::{Point, point};
use crate::picture::Picture;
use crate::reading::{Cell, Reading};

/// The path of each digit through six points, numbered 0 1 / 2 3 / 4 5 as on a seven-segment display.
const DIGITS: [&str; 10] =
    ["01540", "15", "013245", "0132354", "02315", "102354", "104532", "015", "2015423", "320154"];
const MINUS: &str = "23";

/// What is to be done at one cell.
#[derive(Clone, Default)]
struct Mark {
    /// The moves that press it, counted from 1.
    steps: Vec<usize>,
    is_reversed: bool,
    holds: usize,
}

impl Picture<'_> {
    /// The picture with a solution drawn on it: a ring for a press and a square for a hold.
    ///
    /// A number in the ring says how often to press, and is negative for backwards. Where the order matters, the
    /// numbers are the steps instead. The number of holds, if more than one, is at the square's lower right.
    pub fn marked(mut self, reading: &Reading, rules: &Rules, solution: &Solution) -> Result<Self, Error> {
        if !rules.buttons_sit_on(reading.board(rules)?.shape()) {
            return Err(Error::ButtonsOffCells);
        }
        let mut marks = vec![Mark::default(); reading.cells().count()];
        for (step, number) in solution.moves().zip(1..) {
            let (Move::Press(cell) | Move::Reverse(cell) | Move::Hold(cell)) = step;
            let mark = marks.get_mut(cell - 1).ok_or(Error::ButtonsOffCells)?;
            match step {
                Move::Hold(_) => mark.holds += 1,
                _ => mark.steps.push(number),
            }
            mark.is_reversed |= matches!(step, Move::Reverse(_));
        }
        for (cell, mark) in reading.cells().zip(marks) {
            self.draw(cell, &mark, rules);
        }
        Ok(self)
    }

    fn draw(&mut self, cell: &Cell, mark: &Mark, rules: &Rules) {
        let Cell { centre, radius, .. } = *cell;
        if mark.holds > 0 {
            self.stroke(centre, radius, |offset| (offset.x.abs().max(offset.y.abs()) - 0.74).abs());
        }
        if mark.holds > 1 {
            self.write(centre + point(0.6, 0.6) * radius, 0.6 * radius, &mark.holds.to_string());
        }
        if mark.steps.is_empty() {
            return;
        }
        self.stroke(centre, radius, |offset| (offset.length() - 0.58).abs());
        let label = match mark.steps.len() {
            _ if rules.is_ordered() => mark.steps.iter().map(usize::to_string).collect::<Vec<_>>().join(" "),
            count if mark.is_reversed => format!("-{count}"),
            1 if rules.states() == 2 => return,
            count => count.to_string(),
        };
        self.write(centre, radius, &label);
    }

    /// Writes digits on a black disc, which hides any digit of the game's own.
    fn write(&mut self, centre: Point, radius: f32, label: &str) {
        self.paint(centre, radius, 0, |offset| offset.length() - 0.5);
        let width = (0.55 / label.len() as f32).min(0.28);
        let mut segments = Vec::new();
        for (index, symbol) in label.bytes().enumerate() {
            let path = match symbol {
                b'0'..=b'9' => DIGITS[usize::from(symbol - b'0')],
                b'-' => MINUS,
                _ => continue,
            };
            let left = 1.6 * (index as f32 - (label.len() - 1) as f32 / 2.0)
                - if symbol == b'1' { 1.0 } else { 0.5 };
            let node =
                |node: u8| point(left + f32::from(node % 2), f32::from((node - b'0') / 2) - 1.0) * width;
            segments.extend(path.as_bytes().windows(2).map(|ends| [node(ends[0]), node(ends[1])]));
        }
        let to_segment = |offset: Point, [from, to]: [Point; 2]| {
            let along = to - from;
            (offset - from - along * ((offset - from).dot(along) / along.dot(along)).clamp(0.0, 1.0)).length()
        };
        self.paint(centre, radius, 255, |offset| {
            segments.iter().map(|&ends| to_segment(offset, ends)).fold(f32::MAX, f32::min) - 0.2 * width
        });
    }

    /// Draws a white line with black borders, which shows on any colour.
    fn stroke(&mut self, centre: Point, radius: f32, distance: impl Fn(Point) -> f32) {
        self.paint(centre, radius, 0, |offset| distance(offset) - 0.14);
        self.paint(centre, radius, 255, |offset| distance(offset) - 0.06);
    }

    /// Paints a grey where a signed distance is negative. Offsets and distances are in radii.
    fn paint(&mut self, centre: Point, radius: f32, grey: u8, distance: impl Fn(Point) -> f32) {
        let span = |middle: f32, side: u32| {
            (middle - radius) as usize..(side as usize).min((middle + radius + 1.0) as usize)
        };
        let (columns, rows, width) =
            (span(centre.x, self.width()), span(centre.y, self.height()), self.width() as usize);
        let pixels = self.pixels_mut();
        for row in rows {
            for column in columns.clone() {
                let offset = (point(column as f32 + 0.5, row as f32 + 0.5) - centre) * radius.recip();
                let cover = (0.5 - distance(offset) * radius).clamp(0.0, 1.0);
                for value in &mut pixels[row * width + column] {
                    *value = (f32::from(*value) * (1.0 - cover) + f32::from(grey) * cover).round() as u8;
                }
            }
        }
    }
}
