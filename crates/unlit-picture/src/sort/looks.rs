//! Decides how many looks the cells have, which cell has which, and how surely.

use super::clusters::Clusters;
use crate::colour::{Colour, Patch, contrast, difference, median_patch};
use crate::geometry::Point;
use crate::statistics::{least, mean, median};

/// No game asks a player to tell more looks apart.
const MOST_LOOKS: usize = 12;
/// The least difference between two looks that a game would rely on.
const VISIBLE: f32 = 6.0;
/// The least distance between two looks, in mean deviations along the line that joins them. Cutting an even spread
/// in half gives 4, so more than that means a gap.
const LEAST_GAP: f32 = 5.5;

/// The distance at which two colours are half way to having nothing to do with each other.
const MISMATCH: f32 = 25.0;
/// A board's only look is measured against a change of colour by this much.
const PLAIN_CHANGE: f32 = 60.0;

pub(crate) struct Looks {
    /// Each look's typical patch.
    pub templates: Vec<Patch>,
    /// Each cell's look.
    pub labels: Vec<usize>,
    /// For each cell, 1 less the ratio of its distances from its own look and from the next nearest.
    pub confidences: Vec<f32>,
    /// The share of the variation within and between cells that the looks account for.
    pub explained: f32,
}

impl Looks {
    /// Sorts one or more cells into as many distinct looks as they have, up to `most`.
    pub fn of(patches: &[Patch], places: &[Point], most: usize) -> Self {
        let counts = (1..=most.min(MOST_LOOKS).min(patches.len())).rev();
        let mut divisions = counts.filter_map(|count| Clusters::best(patches, places, count));
        let mut clusters = divisions.next().expect("there is a cell");
        // If fewer groups fit as well, the others only stand for steps in a slope of light that is not there.
        for fewer in divisions {
            if are_distinct(&clusters) && clusters.misfit() < fewer.misfit() {
                break;
            }
            clusters = fewer;
        }

        let count = clusters.means.len();
        let templates: Vec<Patch> = (0..count).map(|group| median_patch(clusters.members(group))).collect();
        let (labels, confidences) = clusters.patches.iter().map(|patch| classify(patch, &templates)).unzip();
        // Each mean is fitted to its own cells, which flatters a small board.
        let errors = clusters
            .patches
            .iter()
            .zip(&clusters.labels)
            .map(|(patch, &label)| difference(patch, &clusters.means[label]).powi(2));
        let error = mean(errors) * patches.len() as f32 / (patches.len() - count).max(1) as f32;
        let variation = contrast(&clusters.patches.concat()).powi(2) + (2.0 * VISIBLE).powi(2);
        Self { templates, labels, confidences, explained: (1.0 - error / variation).max(0.0) }
    }

    /// The number of cells that have a look.
    pub fn count(&self, look: usize) -> usize {
        self.labels.iter().filter(|&&label| label == look).count()
    }
}

fn are_distinct(clusters: &Clusters) -> bool {
    let is_distinct = |a: usize, b: usize| {
        let (first, second) = (&clusters.means[a], &clusters.means[b]);
        let distance = difference(first, second);
        let cells = || {
            clusters
                .members(a)
                .map(|patch| (patch, first))
                .chain(clusters.members(b).map(|patch| (patch, second)))
        };
        let along = |(patch, own): (&Patch, &Patch)| {
            mean((0..patch.len()).map(|at| (patch[at] - own[at]).dot(first[at] - second[at]))).abs()
                / distance
        };
        // Bold edges differ a little from cell to cell, as they fall on the pixels.
        distance >= VISIBLE.max(0.25 * contrast(first).min(contrast(second)))
            && distance >= LEAST_GAP * mean(cells().map(along))
            && distance >= 1.5 * median(cells().map(|(patch, own)| difference(patch, own)))
    };
    (0..clusters.means.len()).all(|a| (0..a).all(|b| is_distinct(a, b)))
}

/// A cell's look and the confidence in it.
fn classify(patch: &Patch, templates: &[Patch]) -> (usize, f32) {
    // Beyond a point, a worse match counts no more. So the part of a cell that a toast leaves bare decides.
    let cost = |(own, usual): (&Colour, &Colour)| 1.0 - 1.0 / (1.0 + own.distance(*usual) / MISMATCH);
    let misfit = |&look: &usize| mean(patch.iter().zip(&templates[look]).map(cost));
    let look = least(0..templates.len(), misfit).unwrap_or(0);
    let others = (0..templates.len()).filter(|&other| other != look);

    let next =
        others.map(|other| difference(patch, &templates[other])).reduce(f32::min).unwrap_or(PLAIN_CHANGE);
    (look, (1.0 - difference(patch, &templates[look]) / next.max(f32::EPSILON)).max(0.0))
}
