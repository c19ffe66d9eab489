//! Draws smooth shapes from their signed distances.

use image::{Rgb, RgbImage};

pub type Colour = [f32; 3];

pub const BLACK: Colour = [0.0; 3];
pub const WHITE: Colour = [255.0; 3];

pub fn hex(code: u32) -> Colour {
    [16, 8, 0].map(|shift| (code >> shift & 255) as f32)
}

pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share.clamp(0.0, 1.0))
}

/// Black or white, whichever shows on a colour.
pub fn ink_on(colour: Colour) -> Colour {
    if colour[0] + 2.0 * colour[1] + colour[2] > 560.0 { BLACK } else { WHITE }
}

#[derive(Clone, Copy)]
enum Form {
    /// A box whose corners have this radius.
    Box(f32),
    /// A hexagon with a corner at the top, or else at the side.
    Hexagon { is_pointed: bool },
    /// A line through the centre, to this offset and its opposite.
    Stroke([f32; 2]),
}

#[derive(Clone, Copy)]
pub struct Shape {
    pub centre: [f32; 2],
    /// Half the width and half the height.
    pub half: [f32; 2],
    form: Form,
    outline: Option<f32>,
    blur: f32,
    opacity: f32,
}

impl Shape {
    pub fn rectangle(centre: [f32; 2], half: [f32; 2]) -> Self {
        Self { centre, half, form: Form::Box(0.0), outline: None, blur: 1.0, opacity: 1.0 }
    }

    pub fn stroke(from: [f32; 2], to: [f32; 2], width: f32) -> Self {
        let reach = [0, 1].map(|axis| (to[axis] - from[axis]) / 2.0);
        let bounds = Self::rectangle([from[0] + reach[0], from[1] + reach[1]], reach.map(f32::abs));
        Self { form: Form::Stroke(reach), ..bounds }.outline(width)
    }

    /// With corners rounded by a share of the most that they can be. At 1, a square is a disc.
    pub fn rounded(self, share: f32) -> Self {
        Self { form: Form::Box(share * self.half[0].min(self.half[1])), ..self }
    }

    pub fn hexagon(self, is_pointed: bool) -> Self {
        Self { form: Form::Hexagon { is_pointed }, ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        let form = if let Form::Box(radius) = self.form { Form::Box(radius * factor) } else { self.form };
        Self { half: self.half.map(|half| half * factor), form, ..self }
    }

    /// Moved by shares of its half size.
    pub fn moved(self, by: [f32; 2]) -> Self {
        Self { centre: self.at(by), ..self }
    }

    /// The place at shares of its half size from its centre.
    pub fn at(self, offset: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.centre[axis] + offset[axis] * self.half[axis])
    }

    pub fn outline(self, width: f32) -> Self {
        Self { outline: Some(width), ..self }
    }

    pub fn blurred(self, blur: f32) -> Self {
        Self { blur, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    fn distance(&self, x: f32, y: f32) -> f32 {
        let length = |x: f32, y: f32| (x * x + y * y).sqrt();
        let filled = match self.form {
            Form::Box(radius) => {
                let (x, y) = (x.abs() - self.half[0] + radius, y.abs() - self.half[1] + radius);
                length(x.max(0.0), y.max(0.0)) + x.max(y).min(0.0) - radius
            }
            Form::Hexagon { is_pointed } => {
                let (x, y) = if is_pointed { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) };
                x.max(0.5 * x + 0.866 * y) - self.half[0]
            }
            Form::Stroke([dx, dy]) => {
                let along = ((x * dx + y * dy) / (dx * dx + dy * dy + 1e-6)).clamp(-1.0, 1.0);
                length(x - along * dx, y - along * dy)
            }
        };
        self.outline.map_or(filled, |width| filled.abs() - width / 2.0)
    }
}

/// The corners of a seven-segment figure, and the path through them for each digit.
const NODES: [[f32; 2]; 6] = [[-0.5, -1.0], [0.5, -1.0], [-0.5, 0.0], [0.5, 0.0], [-0.5, 1.0], [0.5, 1.0]];
const DIGITS: [&[usize]; 10] = [
    &[0, 1, 5, 4, 0],
    &[2, 1, 5],
    &[0, 1, 3, 2, 4, 5],
    &[0, 1, 3, 2, 3, 5, 4],
    &[0, 2, 3, 1, 5],
    &[1, 0, 2, 3, 5, 4],
    &[1, 0, 4, 5, 3, 2],
    &[0, 1, 4],
    &[2, 0, 1, 5, 4, 2, 3],
    &[3, 2, 0, 1, 5, 4],
];

pub struct Canvas(pub RgbImage);

impl Canvas {
    pub fn new([width, height]: [f32; 2], colour: Colour) -> Self {
        Self(RgbImage::from_pixel(width as u32, height as u32, Rgb(colour.map(|value| value as u8))))
    }

    pub fn whole(&self) -> Shape {
        let half = [self.0.width(), self.0.height()].map(|side| side as f32 / 2.0);
        Shape::rectangle(half, half)
    }

    pub fn fill(&mut self, shape: Shape, colour: Colour) {
        self.shade(shape, |_, _| colour);
    }

    /// Fills a shape with colours that depend on the offset from its centre, which is 1 at its sides.
    pub fn shade(&mut self, shape: Shape, paint: impl Fn(f32, f32) -> Colour) {
        let span = |axis: usize, side: u32| {
            let reach = 1.16 * shape.half[axis] + shape.blur + shape.outline.unwrap_or(0.0);
            (shape.centre[axis] - reach) as u32..side.min((shape.centre[axis] + reach) as u32 + 1)
        };
        for row in span(1, self.0.height()) {
            for column in span(0, self.0.width()) {
                let (x, y) = (column as f32 + 0.5 - shape.centre[0], row as f32 + 0.5 - shape.centre[1]);
                let cover = (0.5 - shape.distance(x, y) / shape.blur).min(1.0);
                if cover > 0.0 {
                    let pixel = &mut self.0.get_pixel_mut(column, row).0;
                    let colour = paint(x / shape.half[0], y / shape.half[1]);
                    let cover = cover * cover * (3.0 - 2.0 * cover) * shape.opacity;
                    *pixel = mix(pixel.map(f32::from), colour, cover).map(|value| (value + 0.5) as u8);
                }
            }
        }
    }

    /// Joins places within a shape by lines.
    pub fn path(&mut self, within: Shape, offsets: &[[f32; 2]], colour: Colour) {
        for pair in offsets.windows(2) {
            let width = (within.half[1] / 4.0).max(1.0);
            self.fill(Shape::stroke(within.at(pair[0]), within.at(pair[1]), width), colour);
        }
    }

    /// Writes a number, centred on a shape and as high as it.
    pub fn write(&mut self, within: Shape, number: u64, colour: Colour) {
        let digits = number.to_string();
        for (index, digit) in digits.bytes().enumerate() {
            let place = Shape::rectangle(within.centre, [within.half[1]; 2]);
            let place = place.moved([1.6 * (index as f32 - (digits.len() - 1) as f32 / 2.0), 0.0]);
            let path: Vec<_> = DIGITS[usize::from(digit - b'0')].iter().map(|&node| NODES[node]).collect();
            self.path(place, &path, colour);
        }
    }
}
