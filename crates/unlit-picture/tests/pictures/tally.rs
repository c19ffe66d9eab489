//! Counts how painted pictures are read.

use std::fmt;

use fastrand::Rng;
use unlit_picture::{Error, Options, Picture, Reading};

use crate::painter::Painting;

/// How a picture reaches the reader.
#[derive(Clone, Copy, Debug)]
pub enum Medium {
    Screenshot,
    /// Scaled, and saved as a JPEG of middling quality.
    Shared,
    Photo,
}

impl Medium {
    pub const ALL: [Self; 3] = [Self::Screenshot, Self::Shared, Self::Photo];

    pub fn carry(self, mut painting: Painting, random: &mut Rng) -> Painting {
        match self {
            Self::Screenshot => {}
            Self::Shared => {
                painting.scale(0.6 + 0.8 * random.f32());
                painting.compress(random.u8(45..90));
            }
            Self::Photo => painting.photograph(random),
        }
        painting
    }
}

pub fn read(image: &image::RgbImage, options: &Options) -> Result<Reading, Error> {
    Picture::from_rgb(image.width(), image.height(), image.as_raw())?.read(options)
}

pub fn states(reading: &Reading) -> Vec<Vec<u8>> {
    reading.rows().map(|row| row.iter().flatten().map(|cell| cell.state).collect()).collect()
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub right: usize,
    pub right_but_unsure: usize,
    pub refused: usize,
    pub wrong_but_unsure: usize,
    pub wrong: usize,
}

impl Tally {
    pub fn add(&mut self, painting: &Painting, options: &Options) {
        let count = match read(&painting.image, options) {
            Err(_) => &mut self.refused,
            Ok(reading) => match (states(&reading) == painting.rows, reading.doubts().is_empty()) {
                (true, true) => &mut self.right,
                (true, false) => &mut self.right_but_unsure,
                (false, false) => &mut self.wrong_but_unsure,
                (false, true) => &mut self.wrong,
            },
        };
        *count += 1;
    }

    fn counts(&self) -> [usize; 5] {
        [self.right, self.right_but_unsure, self.refused, self.wrong_but_unsure, self.wrong]
    }

    pub fn total(&self) -> usize {
        self.counts().iter().sum()
    }

    pub fn share_read(&self) -> f64 {
        (self.right + self.right_but_unsure) as f64 / self.total() as f64
    }
}

/// The cells of a row in the table of `docs/pictures.md`.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} | {:.0}%", self.total(), 100.0 * self.share_read())?;
        self.counts()[1..].iter().try_for_each(|count| write!(f, " | {count}"))
    }
}
