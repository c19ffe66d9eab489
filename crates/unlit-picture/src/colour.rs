//! Colours, and patches of them.

use std::ops::{Add, Mul, Sub};

use crate::statistics::{mean, median};

/// Brightness from 0 to 255, and two differences of hue on a like scale. Shade mostly moves the first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Colour {
    pub luma: f32,
    pub red_green: f32,
    pub blue_yellow: f32,
}

/// What the differences of hue count for, beside brightness.
const HUE_WEIGHT: f32 = 0.6;

impl Colour {
    pub fn from_rgb(red: f32, green: f32, blue: f32) -> Self {
        Self {
            luma: 0.3 * red + 0.59 * green + 0.11 * blue,
            red_green: HUE_WEIGHT * (red - green),
            blue_yellow: HUE_WEIGHT * (blue - 0.5 * (red + green)),
        }
    }

    /// The largest of red, green and blue less the smallest: 0 for grey and 255 for a pure hue.
    pub fn chroma(self) -> f32 {
        let (half, blue) = (self.red_green.abs() / 2.0, self.blue_yellow);
        (half.max(blue) - (-half).min(blue)) / HUE_WEIGHT
    }

    /// The angle on the colour wheel in degrees: 0 for red, 120 for green and 240 for blue.
    pub fn hue(self) -> f32 {
        let (half, blue) = (self.red_green / 2.0, self.blue_yellow);
        (-0.866 * (half + blue)).atan2(1.5 * half - 0.5 * blue).to_degrees().rem_euclid(360.0)
    }

    /// The largest of red, green and blue.
    pub fn value(self) -> f32 {
        let (half, blue) = (self.red_green / 2.0, self.blue_yellow);
        self.luma + (half.abs().max(blue) + 0.29 * half - 0.11 * blue) / HUE_WEIGHT
    }

    pub fn dot(self, other: Self) -> f32 {
        self.luma * other.luma + self.red_green * other.red_green + self.blue_yellow * other.blue_yellow
    }

    pub fn squared_distance(self, other: Self) -> f32 {
        (self - other).dot(self - other)
    }

    pub fn distance(self, other: Self) -> f32 {
        self.squared_distance(other).sqrt()
    }

    pub fn mean(colours: &[Self]) -> Self {
        colours.iter().copied().fold(Self::default(), Add::add) * (1.0 / colours.len() as f32)
    }

    /// The median of each component, which a few odd colours do not move.
    pub fn median(colours: &[Self]) -> Self {
        Self {
            luma: median(colours.iter().map(|colour| colour.luma)),
            red_green: median(colours.iter().map(|colour| colour.red_green)),
            blue_yellow: median(colours.iter().map(|colour| colour.blue_yellow)),
        }
    }
}

impl Add for Colour {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            luma: self.luma + other.luma,
            red_green: self.red_green + other.red_green,
            blue_yellow: self.blue_yellow + other.blue_yellow,
        }
    }
}

impl Sub for Colour {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Colour {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self {
            luma: self.luma * factor,
            red_green: self.red_green * factor,
            blue_yellow: self.blue_yellow * factor,
        }
    }
}

/// The colours at fixed places within a cell.
pub(crate) type Patch = Vec<Colour>;

/// The mean of some measure of two patches' colours. It sums in lanes, which lets the compiler use vectors.
pub(crate) fn mean_of_pairs(
    first: &[Colour],
    second: &[Colour],
    measure: impl Fn(Colour, Colour) -> f32,
) -> f32 {
    const LANES: usize = 4;
    let ((chunks, rest), (other_chunks, other_rest)) =
        (first.as_chunks::<LANES>(), second.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in chunks.iter().zip(other_chunks) {
        for lane in 0..LANES {
            sums[lane] += measure(a[lane], b[lane]);
        }
    }
    let rest = rest.iter().zip(other_rest).map(|(&a, &b)| measure(a, b));
    sums.into_iter().chain(rest).sum::<f32>() / first.len().max(1) as f32
}

/// The root mean square of the distances between two patches' colours.
pub(crate) fn difference(first: &[Colour], second: &[Colour]) -> f32 {
    mean_of_pairs(first, second, Colour::squared_distance).sqrt()
}

/// The mean of the same distances. A small bold mark weighs less in it than a change of the whole.
pub(crate) fn mean_distance(first: &[Colour], second: &[Colour]) -> f32 {
    mean_of_pairs(first, second, Colour::distance)
}

/// The mean product of two patches' colours.
pub(crate) fn dot(first: &[Colour], second: &[Colour]) -> f32 {
    mean_of_pairs(first, second, Colour::dot)
}

/// The median colour at each place.
pub(crate) fn median_patch(patches: &[&Patch]) -> Patch {
    let samples = patches.first().map_or(0, |patch| patch.len());
    (0..samples)
        .map(|at| Colour::median(&patches.iter().map(|patch| patch[at]).collect::<Vec<_>>()))
        .collect()
}

/// How far a patch is from being one colour.
pub(crate) fn contrast(patch: &[Colour]) -> f32 {
    let middle = Colour::mean(patch);
    mean(patch.iter().map(|colour| colour.squared_distance(middle))).sqrt()
}
