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
        let area = (factor * factor) as f32;
        let mut shrunk = Vec::with_capacity(width * height);
        let mut columns = vec![[0; 3]; full_width];
        for band in pixels.chunks_exact(full_width * factor) {
            columns.fill([0_u16; 3]);
            for row in band.chunks_exact(full_width) {
                for (sum, &value) in columns.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
                    *sum += u16::from(value);
                }
            }
            shrunk.extend(columns.chunks_exact(factor).map(|square| {
                let total = |channel: usize| square.iter().map(|column| column[channel]).sum::<u16>();
                [0, 1, 2].map(|channel| (f32::from(total(channel)) / area + 0.5) as u8)
            }));
        }
        Self { width, height, pixels: shrunk, scale: scale * factor as f32 }
    }

    fn enlarged(pixels: &[[u8; 3]], small_width: usize, factor: usize) -> Self {
        let (width, height) = (small_width * factor, pixels.len() / small_width * factor);
        let pixel = |at: usize| pixels[at / width / factor * small_width + at % width / factor];
        Self { width, height, pixels: (0..width * height).map(pixel).collect(), scale: 1.0 / factor as f32 }
    }

    /// Interpolates between the four nearest pixels. The edge pixels go on for ever.
    fn rgb_at(&self, place: Point) -> [f32; 3] {
        let x = (place.x / self.scale - 0.5).clamp(0.0, (self.width - 1) as f32);
        let y = (place.y / self.scale - 0.5).clamp(0.0, (self.height - 1) as f32);
        let (left, top) = ((x as u32).min(self.width as u32 - 2), (y as u32).min(self.height as u32 - 2));
        let (right_share, lower_share) = (x - left as f32, y - top as f32);
        let at = top as usize * self.width + left as usize;
        let (upper, lower) = (&self.pixels[at..at + 2], &self.pixels[at + self.width..][..2]);
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        [0, 1, 2].map(|channel| {
            let along = |pair: &[[u8; 3]]| mix(pair[0][channel].into(), pair[1][channel].into(), right_share);
            mix(along(upper), along(lower), lower_share)
        })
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

    pub fn contains(&self, place: Point) -> bool {
        (0.0..=self.size.x).contains(&place.x) && (0.0..=self.size.y).contains(&place.y)
    }

    /// The mean colour of a square around each of these offsets in a frame. `side` is a share of the frame's.
    pub fn sample(&self, frame: &Frame, offsets: impl Iterator<Item = Point>, side: f32) -> Patch {
        // Four taps on a level with two or three pixels to the side miss no thin line, and blur little.
        let coarsest = side * frame.area().sqrt() / 1.5;
        let level = self.levels.iter().rfind(|level| level.scale <= coarsest).unwrap_or(&self.levels[0]);
        let diagonals =
            [frame.across + frame.down, frame.across - frame.down].map(|step| step * (side / 4.0));
        let colour = |offset| {
            let centre = frame.at(offset);
            let taps =
                [centre + diagonals[0], centre - diagonals[0], centre + diagonals[1], centre - diagonals[1]];
            let [a, b, c, d] = taps.map(|tap| level.rgb_at(tap));
            Colour::from_rgb(
                [0, 1, 2].map(|channel| (a[channel] + b[channel] + c[channel] + d[channel]) / 4.0),
            )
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
    (0..count).flat_map(move |row| (0..count).map(move |column| point(from_middle(column), from_middle(row))))
}
