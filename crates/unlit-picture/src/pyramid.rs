//! The picture at a working size, and at each half of that.

use crate::colour::{Colour, Patch};
use crate::geometry::{Frame, Point, point};
use crate::picture::Picture;

/// A larger picture is shrunk by a whole factor, which bounds all later work.
const MOST_PIXELS: usize = 800_000;
/// A smaller picture is enlarged, as its cells may be too small to have an inside.
const FEWEST_PIXELS: usize = 40_000;

/// One size of the picture.
pub(crate) struct Level {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
    /// The side of one of these pixels, in the picture's own.
    pub scale: f32,
}

impl Level {
    /// Averages squares of pixels. Those that are left over at the right and the bottom are dropped.
    fn shrunk(pixels: &[[u8; 3]], full_width: usize, factor: usize, scale: f32) -> Self {
        let (width, height) = (full_width / factor, pixels.len() / full_width / factor);
        let share = 1.0 / (factor * factor) as f32;
        let average = |total: u16| (f32::from(total) * share + 0.5) as u8;
        let mut shrunk = Vec::with_capacity(width * height);
        let mut columns = vec![[0; 3]; full_width];
        for band in pixels.chunks_exact(full_width * factor) {
            columns.fill([0_u16; 3]);
            for row in band.chunks_exact(full_width) {
                for (sum, &value) in columns.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                    *sum += u16::from(value);
                }
            }
            for square in columns.chunks_exact(factor) {
                let add =
                    |[r, g, b]: [u16; 3], column: &[u16; 3]| [r + column[0], g + column[1], b + column[2]];
                let [red, green, blue] = square.iter().fold([0; 3], add);
                shrunk.push([average(red), average(green), average(blue)]);
            }
        }
        Self { width, height, pixels: shrunk, scale: scale * factor as f32 }
    }

    fn enlarged(pixels: &[[u8; 3]], small_width: usize, factor: usize) -> Self {
        let (width, height) = (small_width * factor, pixels.len() / small_width * factor);
        let pixel = |at: usize| pixels[at / width / factor * small_width + at % width / factor];
        Self { width, height, pixels: (0..width * height).map(pixel).collect(), scale: 1.0 / factor as f32 }
    }

    /// Adds the colour at a place in this level's pixels, interpolated between the four nearest, to a sum. The
    /// pixels at the edges go on for ever.
    #[inline]
    fn add_colour(&self, place: Point, sum: &mut [u32; 3]) {
        let fixed =
            |at: f32, side: usize| ((at * 256.0) as i32).clamp(128, 256 * side as i32 - 129) as u32 - 128;
        let (x, y) = (fixed(place.x, self.width), fixed(place.y, self.height));
        let (right, lower) = (x % 256, y % 256);
        let at = (y / 256) as usize * self.width + (x / 256) as usize;
        for (at, share) in [(at, 256 - lower), (at + self.width, lower)] {
            let pair = &self.pixels[at..at + 2];
            for (channel, total) in sum.iter_mut().enumerate() {
                *total += share
                    * ((256 - right) * u32::from(pair[0][channel]) + right * u32::from(pair[1][channel]));
            }
        }
    }
}

/// The levels, from the finest. Places are always in the picture's own pixels.
pub(crate) struct Pyramid {
    pub levels: Vec<Level>,
    pub size: Point,
}

impl Pyramid {
    /// Returns `None` for a picture that is too thin to show a board.
    pub fn new(picture: &Picture) -> Option<Self> {
        let (pixels, width) = (picture.pixels(), picture.width() as usize);
        let shrink = (1..).find(|factor| pixels.len() <= MOST_PIXELS * factor * factor)?;
        if width.min(picture.height() as usize) < 4 * shrink {
            return None;
        }
        let mut levels = vec![match (1..).find(|factor| pixels.len() * factor * factor >= FEWEST_PIXELS)? {
            1 => Level::shrunk(pixels, width, shrink, 1.0),
            factor => Level::enlarged(pixels, width, factor),
        }];
        while let Some(last) = levels.last().filter(|last| last.width.min(last.height) >= 16) {
            levels.push(Level::shrunk(&last.pixels, last.width, 2, last.scale));
        }
        Some(Self { levels, size: point(picture.width() as f32, picture.height() as f32) })
    }

    pub fn area(&self) -> f32 {
        self.size.x * self.size.y
    }

    pub fn contains(&self, place: Point) -> bool {
        (0.0..=self.size.x).contains(&place.x) && (0.0..=self.size.y).contains(&place.y)
    }

    /// The mean colour of a square around each of these offsets in a frame. `side` is a share of the frame's.
    pub fn sample(&self, frame: &Frame, offsets: impl Iterator<Item = Point>, side: f32) -> Patch {
        // Four taps on a level with two or three pixels to the side miss no thin line, and blur little.
        let coarsest = side * frame.area().sqrt() / 1.5;
        let fine_enough = self.levels.iter().rfind(|level| level.scale <= coarsest);
        let level = fine_enough.unwrap_or(&self.levels[0]);
        let shrink = level.scale.recip();
        let frame =
            Frame { centre: frame.centre * shrink, across: frame.across * shrink, down: frame.down * shrink };
        let (falling, rising) = (frame.across + frame.down, frame.across - frame.down);
        let four = [falling, rising, falling * -1.0, rising * -1.0].map(|diagonal| diagonal * (side / 4.0));
        // A square of about one pixel, even on the finest level, is covered by the pixels of one tap.
        let taps = if fine_enough.is_some() { &four[..] } else { &[point(0.0, 0.0)] };
        let share = 1.0 / (65536 * taps.len()) as f32;
        let colour = |offset| {
            let (centre, mut sum) = (frame.at(offset), [0; 3]);
            for &tap in taps {
                level.add_colour(centre + tap, &mut sum);
            }
            Colour::from_rgb(sum[0] as f32, sum[1] as f32, sum[2] as f32) * share
        };
        offsets.map(colour).collect()
    }

    /// The colours of a disc in the middle of a frame, which is `span` of it wide and has `count` samples across.
    pub fn disc(&self, frame: &Frame, span: f32, count: usize) -> Patch {
        let step = span / count as f32;
        self.sample(frame, grid(count, step).filter(|offset| offset.length() <= 0.55 * span), step)
    }
}

/// A square of `count` by `count` offsets around zero, row by row.
pub(crate) fn grid(count: usize, step: f32) -> impl Iterator<Item = Point> {
    let from_middle = move |index: usize| (index as f32 - (count - 1) as f32 / 2.0) * step;
    (0..count * count).map(move |at| point(from_middle(at % count), from_middle(at / count)))
}
