//! Takes uneven light out of cells whose groups are known.
//!
//! Light that changes evenly across the board does two things to a cell. It adds a tint, and it has a gain, which
//! moves a bright look further than a dark one. Both are fitted to what varies within the groups. A difference
//! between groups is no slope, even if all the lit cells are on one side.

use crate::colour::{Colour, Patch};
use crate::geometry::{Point, point};

/// With fewer cells, a slope of light could explain any difference between them.
const FEWEST_CELLS: usize = 9;
/// Looks whose colours are nearer than this say little about the gain.
const LEAST_LEVER: f32 = 15.0;

/// A cell as the fit sees it.
struct Sample {
    /// From the middle of its group.
    offset: Point,
    /// Its colour, less its group's.
    deviation: Colour,
    /// Its group's colour, less the board's. A change of gain moves the cell by a multiple of this.
    lever: Colour,
}

/// The patches as they would be in even light. Each of the `count` groups must have a cell.
pub(super) fn evened(patches: &[Patch], places: &[Point], labels: &[usize], count: usize) -> Vec<Patch> {
    if patches.len() < FEWEST_CELLS {
        return patches.to_vec();
    }
    let colours: Vec<Colour> = patches.iter().map(|patch| Colour::mean(patch)).collect();
    let (middle, usual) = (Point::mean(places.iter().copied()), Colour::mean(&colours));
    let mut samples = Vec::new();
    for group in 0..count {
        let cells: Vec<usize> = (0..labels.len()).filter(|&cell| labels[cell] == group).collect();
        let place = Point::mean(cells.iter().map(|&cell| places[cell]));
        let colour = Colour::mean(&cells.iter().map(|&cell| colours[cell]).collect::<Vec<_>>());
        samples.extend(cells.iter().map(|&cell| Sample {
            offset: places[cell] - place,
            deviation: colours[cell] - colour,
            lever: colour - usual,
        }));
    }
    let tint = fit_tint(&samples);
    let gain = fit_gain(&samples, tint);

    let even = |(patch, &place): (&Patch, &Point)| {
        let pivot = usual + tint.at(place - middle);
        let scale = (1.0 + gain.dot(place - middle)).clamp(0.5, 2.0).recip();
        patch.iter().map(|&colour| usual + (colour - pivot) * scale).collect()
    };
    patches.iter().zip(places).map(even).collect()
}

/// The change of colour for each pixel to the right, and down.
#[derive(Clone, Copy, Default)]
struct Tint {
    across: Colour,
    down: Colour,
}

impl Tint {
    fn at(self, offset: Point) -> Colour {
        self.across * offset.x + self.down * offset.y
    }
}

fn fit_tint(samples: &[Sample]) -> Tint {
    let spread = Spread::of(samples, |_| 1.0);
    let mut tint = Tint::default();
    for sample in samples {
        let share = spread.divide(sample.offset);
        tint.across = tint.across + sample.deviation * share.x;
        tint.down = tint.down + sample.deviation * share.y;
    }
    tint
}

/// The slope of gain that best explains what the tint leaves.
fn fit_gain(samples: &[Sample], tint: Tint) -> Point {
    let spread = Spread::of(samples, |sample| sample.lever.dot(sample.lever) + LEAST_LEVER.powi(2));
    let pull =
        |sample: &Sample| sample.offset * (sample.deviation - tint.at(sample.offset)).dot(sample.lever);
    spread.divide(samples.iter().map(pull).fold(Point::default(), |sum, pull| sum + pull))
}

/// The weighted second moments of the samples' offsets: the matrix of a least-squares fit of a slope.
struct Spread {
    xx: f32,
    xy: f32,
    yy: f32,
}

impl Spread {
    fn of(samples: &[Sample], weight: impl Fn(&Sample) -> f32) -> Self {
        let [mut xx, mut xy, mut yy] = [0.0; 3];
        for sample in samples {
            let (Point { x, y }, weight) = (sample.offset, weight(sample));
            (xx, xy, yy) = (xx + weight * x * x, xy + weight * x * y, yy + weight * y * y);
        }
        // A little damping keeps the slope finite where each group lies in a line.
        let damping = 0.01 * (xx + yy) + 1.0;
        Self { xx: xx + damping, xy, yy: yy + damping }
    }

    /// Multiplies by the matrix's inverse.
    fn divide(&self, Point { x, y }: Point) -> Point {
        let Self { xx, xy, yy } = *self;
        point(x * yy - y * xy, y * xx - x * xy) * (xx * yy - xy * xy).recip()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_of_gain_is_taken_out_of_dark_and_bright_looks_alike() {
        let places: Vec<Point> =
            (0..49_u8).map(|cell| point((cell % 7).into(), (cell / 7).into()) * 50.0).collect();
        let labels: Vec<usize> = (0..49).map(|cell| cell * 2 % 3).collect();
        let truth = |label: usize| [20.0, 120.0, 220.0][label];
        let seen = |(&label, place): (&usize, &Point)| {
            vec![Colour { luma: truth(label) * (0.8 + place.x / 750.0), ..Colour::default() }]
        };
        let patches: Vec<Patch> = labels.iter().zip(&places).map(seen).collect();
        for (patch, &label) in evened(&patches, &places, &labels, 3).iter().zip(&labels) {
            assert!((patch[0].luma - truth(label)).abs() < 4.0, "{patch:?} is not look {label}");
        }
    }
}
