//! Decides how many looks the cells have, which cell has which, and how surely.

use super::clusters::{Clusters, Divisions};
use crate::colour::{Colour, Patch, contrast, difference, dot, mean_of_pairs, median_patch};
use crate::statistics::{evenly, least, mean, median};

/// The most cells from which a look's typical patch is taken.
const MOST_TYPICAL: usize = 64;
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
    /// The cells' patches as they would be in even light.
    pub patches: Vec<Patch>,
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
    /// Sorts cells into as many distinct looks as they have, up to `most`.
    pub fn up_to(most: usize, divisions: &Divisions) -> Self {
        Self::of(finest(most, divisions))
    }

    /// The same, if they have that many, each on several cells and well apart from the others.
    pub fn plainly(count: usize, divisions: &Divisions) -> Option<Self> {
        let looks =
            Self::of(Some(finest(count, divisions)).filter(|clusters| clusters.means.len() == count)?);
        let widest = looks.distances().fold(0.0, f32::max);
        let is_plain = (0..count).all(|look| looks.count(look) >= 2)
            && looks.distances().all(|distance| distance > 0.6 * widest / count as f32)
            && mean(looks.confidences.iter().copied()) > 0.75;
        is_plain.then_some(looks)
    }

    /// The looks of cells that are already divided into groups, which count from 0.
    pub fn labelled(labels: Vec<usize>, divisions: &Divisions) -> Option<Self> {
        let count = labels.iter().max()? + 1;
        divisions.fit(labels, count).as_ref().map(Self::of)
    }

    fn of(clusters: &Clusters) -> Self {
        let (cells, count) = (clusters.patches.len(), clusters.means.len());
        let template = |group| {
            let members: Vec<&Patch> = clusters.members(group).collect();
            median_patch(&evenly(&members, MOST_TYPICAL).copied().collect::<Vec<_>>())
        };
        let templates: Vec<Patch> = (0..count).map(template).collect();
        let (labels, confidences) = clusters.patches.iter().map(|patch| classify(patch, &templates)).unzip();
        // Each mean is fitted to its own cells, which flatters a small board.
        let errors = clusters
            .patches
            .iter()
            .zip(&clusters.labels)
            .map(|(patch, &label)| difference(patch, &clusters.means[label]).powi(2));
        let error = mean(errors) * cells as f32 / (cells - count).max(1) as f32;
        let variation = contrast(&clusters.patches.concat()).powi(2) + (2.0 * VISIBLE).powi(2);
        let explained = (1.0 - error / variation).max(0.0);
        Self { patches: clusters.patches.clone(), templates, labels, confidences, explained }
    }

    /// The distance between each two looks.
    pub fn distances(&self) -> impl Iterator<Item = f32> {
        let templates = &self.templates;
        (0..templates.len())
            .flat_map(move |a| templates[..a].iter().map(move |b| difference(&templates[a], b)))
    }

    /// The number of cells that have a look.
    pub fn count(&self, look: usize) -> usize {
        self.labels.iter().filter(|&&label| label == look).count()
    }
}

/// The division into the most groups that are distinct looks, up to `most`.
fn finest<'a>(most: usize, divisions: &'a Divisions) -> &'a Clusters {
    let counts = (1..=most.min(divisions.patches.len())).rev();
    let mut choices = counts.filter_map(|count| divisions.best(count));
    let mut clusters = choices.next().expect("there is a cell");
    // If fewer groups fit as well, the others only stand for steps in a slope of light that is not there.
    for fewer in choices {
        if are_distinct(clusters) && clusters.misfit() < fewer.misfit() {
            break;
        }
        clusters = fewer;
    }
    clusters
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
        let line: Patch = first.iter().zip(second).map(|(&a, &b)| a - b).collect();
        let along = |(patch, own): (&Patch, &Patch)| (dot(patch, &line) - dot(own, &line)).abs() / distance;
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
    let cost = |own: Colour, usual| 1.0 - 1.0 / (1.0 + own.distance(usual) / MISMATCH);
    let misfit = |&look: &usize| mean_of_pairs(patch, &templates[look], cost);
    let look = least(0..templates.len(), misfit).unwrap_or(0);
    let others = (0..templates.len()).filter(|&other| other != look);

    let next =
        others.map(|other| difference(patch, &templates[other])).reduce(f32::min).unwrap_or(PLAIN_CHANGE);
    (look, (1.0 - difference(patch, &templates[look]) / next.max(f32::EPSILON)).max(0.0))
}
