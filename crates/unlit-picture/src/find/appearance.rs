//! What a site looks like, for telling cells from their surroundings.

use crate::colour::{Colour, Patch, contrast};
use crate::geometry::Frame;
use crate::pyramid::{Pyramid, grid};
use crate::statistics::mean;

/// Samples along a side. The first and last are on the cell's border, where a thin line would be.
const SIDE: usize = 13;
/// The number of steps from a sample to the next, across and down.
const OUTLINE: usize = 2 * SIDE * (SIDE - 1);
/// Steps of colour below this are noise.
const NOISE: f32 = 1.0;

pub(super) struct Appearance {
    /// Where the cell has edges, whatever their colours. It has mean 0 and, unless it is faint, length 1.
    outline: Vec<f32>,
    /// The middle of the cell, clear of its neighbours.
    pub inside: Patch,
    pub colour: Colour,
    /// Whether the inside is all one colour.
    pub is_plain: bool,
    /// The largest step of colour in the inside. A glow or a gradient has only small ones.
    pub roughness: f32,
}

impl Appearance {
    pub fn of(pyramid: &Pyramid, frame: &Frame) -> Self {
        let step = 1.0 / (SIDE - 1) as f32;
        let samples = pyramid.sample(frame, grid(SIDE, step), step);
        let mut outline = Vec::with_capacity(OUTLINE);
        for row in samples.chunks(SIDE) {
            outline.extend(row.windows(2).map(|pair| pair[0].distance(pair[1])));
        }
        outline.extend(samples.iter().zip(&samples[SIDE..]).map(|(upper, lower)| upper.distance(*lower)));

        let is_within = |at: &usize| {
            let [x, y] = [at % SIDE, at / SIDE].map(|index| index.abs_diff(SIDE / 2));
            x.max(y) <= 4 && x * x + y * y <= 25
        };
        let steps = (0..SIDE * SIDE).filter(is_within).flat_map(|at| [[at, at + 1], [at, at + SIDE]]);
        let squares = steps
            .filter(|[_, to]| is_within(to))
            .map(|[from, to]| samples[from].squared_distance(samples[to]));
        let roughness = squares.fold(0.0, f32::max).sqrt();

        // Saturate, so that a cell's faint edge counts nearly as much as its lit neighbour's bold one.
        let knee = NOISE + mean(outline.iter().copied());
        for half in outline.chunks_mut(OUTLINE / 2) {
            for edge in &mut *half {
                *edge /= *edge + knee;
            }
            let level = mean(half.iter().copied());
            for edge in half {
                *edge -= level;
            }
        }
        let length = dot(&outline, &outline).sqrt().max(1.5);
        for edge in &mut outline {
            *edge /= length;
        }

        let inside: Patch = (0..SIDE * SIDE).filter(is_within).map(|at| samples[at]).collect();
        Self { outline, colour: Colour::mean(&inside), is_plain: contrast(&inside) < 4.0, roughness, inside }
    }

    /// How alike two sites are, from about 0 to 1. Edges in the same places count for more than the same colour.
    pub fn likeness(&self, other: &Self) -> f32 {
        let same_colour = 1.0 / (1.0 + self.colour.squared_distance(other.colour) / 30.0_f32.powi(2));
        dot(&self.outline, &other.outline) * (0.75 + 0.25 * same_colour)
    }
}

/// For each of some cells, how well its outline agrees with the mean of the others', from about 0 to 1.
pub(super) fn agreements(cells: &[&Appearance]) -> Vec<f32> {
    let mut sum = vec![0.0; OUTLINE];
    for cell in cells {
        for (total, edge) in sum.iter_mut().zip(&cell.outline) {
            *total += edge;
        }
    }
    let square = dot(&sum, &sum);
    let agreement = |Appearance { outline, .. }: &&Appearance| {
        let (shared, own) = (dot(outline, &sum), dot(outline, outline));
        (shared - own) / (square - 2.0 * shared + own).max(0.5).sqrt()
    };
    cells.iter().map(agreement).collect()
}

/// Sums in eight lanes, which lets the compiler use vectors.
fn dot(first: &[f32], second: &[f32]) -> f32 {
    const { assert!(OUTLINE.is_multiple_of(8)) };
    let mut sums = [0.0; 8];
    for (a, b) in first.as_chunks::<8>().0.iter().zip(second.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}
