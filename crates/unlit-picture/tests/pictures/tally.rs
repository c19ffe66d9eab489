//! Counts how painted pictures are read.

use std::fmt;

use fastrand::Rng;
use unlit_picture::{Doubt, Error, Options, Picture, Reading};

use crate::painter::{GAP, Painting};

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
    reading.rows().map(|row| row.iter().map(|cell| cell.map_or(GAP, |cell| cell.state)).collect()).collect()
}

/// Whether a reading is right, and whether it is sure. The order of three or more states is always asked for, so it
/// counts for neither.
fn judge(reading: &Reading, truth: &[Vec<u8>]) -> (bool, bool) {
    if reading.states() == 2 {
        return (states(reading) == truth, reading.doubts().is_empty());
    }
    let first_of_each = |rows: &[Vec<u8>]| {
        let cells = rows.concat();
        let first = |&state: &u8| cells.iter().position(|&other| other == state).filter(|_| state != GAP);
        rows.iter().map(|row| row.iter().map(first).collect()).collect::<Vec<Vec<_>>>()
    };
    (first_of_each(&states(reading)) == first_of_each(truth), reading.doubts() == [Doubt::Looks])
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
            Err(_) if painting.rows.is_empty() => &mut self.right,
            Err(_) => &mut self.refused,
            Ok(reading) => match judge(&reading, &painting.rows) {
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

/// A cell of the table in `docs/pictures.md`: how many were read, how many of those surely, and how many were wrong
/// in silence. Of pictures with no board, those that are refused count as read.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} / {} / {}", self.right + self.right_but_unsure, self.right, self.wrong)
    }
}
