//! Divides cells into a given number of groups, by k-means under uneven light.
//!
//! A cell is modelled as its group's mean patch, in a light that changes evenly across the board. The groups and
//! the light are fitted in turn.

use std::cell::OnceCell;

use super::light;
use crate::colour::{Colour, Patch, difference, dot, mean_distance};
use crate::geometry::Point;
use crate::statistics::{evenly, least, mean};

/// No game asks a player to tell more looks apart.
const MOST_GROUPS: usize = 12;
const MOST_ROUNDS: usize = 8;
/// The most cells from which a start is found by splitting.
const MOST_SPLIT: usize = 128;

/// One or more cells, and the best division of them into each number of groups that has been asked for.
pub(crate) struct Divisions<'a> {
    pub patches: Vec<Patch>,
    places: &'a [Point],
    best: [OnceCell<Option<Clusters>>; MOST_GROUPS],
}

impl<'a> Divisions<'a> {
    pub fn new(patches: Vec<Patch>, places: &'a [Point]) -> Self {
        Self { patches, places, best: Default::default() }
    }

    /// The division into so many groups, or `None` if the cells do not differ in so many ways.
    pub(super) fn best(&self, count: usize) -> Option<&Clusters> {
        self.best.get(count - 1)?.get_or_init(|| self.search(count)).as_ref()
    }

    /// The best of several starts.
    fn search(&self, count: usize) -> Option<Clusters> {
        if count == 1 {
            return self.fit(vec![0; self.patches.len()], 1);
        }
        let mut tried = Vec::new();
        let starts = [&self.patches, &self.best(1)?.patches].into_iter().flat_map(|patches| {
            [far_apart(patches, count), by_splitting(patches, count)].map(|means| labelled(patches, &means))
        });
        least(starts.filter_map(|labels| self.settle(labels, count, &mut tried)), Clusters::misfit)
    }

    /// Improves a division until it stays as it is. Gives up where an earlier start has been, as it would end alike.
    fn settle(&self, mut labels: Vec<usize>, count: usize, tried: &mut Vec<Vec<usize>>) -> Option<Clusters> {
        let earlier = tried.len();
        loop {
            if tried[..earlier].contains(&labels) {
                return None;
            }
            tried.push(labels.clone());
            let clusters = self.fit(labels, count)?;
            labels = labelled(&clusters.patches, &clusters.means);
            if labels == clusters.labels || tried.len() - earlier == MOST_ROUNDS {
                return Some(clusters);
            }
        }
    }

    /// The light and the means for these labels, unless a group is empty.
    pub(super) fn fit(&self, labels: Vec<usize>, count: usize) -> Option<Clusters> {
        if !labels.contains(&(count - 1)) {
            return None;
        }
        // The light is fitted afresh, or a wrong guess at it would live on as a difference between groups.
        let patches = light::evened(&self.patches, self.places, &labels, count);
        let mut clusters = Clusters { patches, labels, means: Vec::new() };
        clusters.means =
            (0..count).map(|group| mean_patch(clusters.members(group))).collect::<Option<_>>()?;
        Some(clusters)
    }
}

pub(super) struct Clusters {
    /// The cells' patches as they would be in even light.
    pub patches: Vec<Patch>,
    pub labels: Vec<usize>,
    pub means: Vec<Patch>,
}

impl Clusters {
    /// The mean distance of the cells from their groups' means.
    pub fn misfit(&self) -> f32 {
        mean(
            self.patches
                .iter()
                .zip(&self.labels)
                .map(|(patch, &label)| mean_distance(patch, &self.means[label])),
        )
    }

    pub fn members(&self, group: usize) -> impl Iterator<Item = &Patch> + Clone {
        self.patches
            .iter()
            .zip(&self.labels)
            .filter(move |(_, label)| **label == group)
            .map(|(patch, _)| patch)
    }
}

/// The nearest mean for each patch. Groups are numbered as they first appear, so equal divisions have equal labels.
fn labelled(patches: &[Patch], means: &[Patch]) -> Vec<usize> {
    let mut met = Vec::new();
    let label = |patch: &Patch| {
        let nearest = least(0..means.len(), |&group| mean_distance(patch, &means[group]));
        met.iter().position(|&group| group == nearest).unwrap_or_else(|| {
            met.push(nearest);
            met.len() - 1
        })
    };
    patches.iter().map(label).collect()
}

fn mean_patch<'a>(mut patches: impl Iterator<Item = &'a Patch>) -> Option<Patch> {
    let (mut sum, mut count) = (patches.next()?.clone(), 1.0_f32);
    for patch in patches {
        count += 1.0;
        for (total, &colour) in sum.iter_mut().zip(patch) {
            *total = *total + colour;
        }
    }
    Some(sum.into_iter().map(|total| total * count.recip()).collect())
}

/// Starts from cells that are each as far as can be from those before. This finds a state that has only one cell.
fn far_apart(patches: &[Patch], count: usize) -> Vec<Patch> {
    let mut means = vec![patches[0].clone()];
    for _ in 1..count {
        let gap =
            |patch: &Patch| means.iter().map(|mean| mean_distance(patch, mean)).fold(f32::MAX, f32::min);
        means.extend(least(patches, |patch| -gap(patch)).cloned());
    }
    means
}

/// Starts by halving the widest group again and again, across its longest axis. One odd cell does not mislead this.
fn by_splitting(patches: &[Patch], count: usize) -> Vec<Patch> {
    let width = |group: &[&Patch]| {
        let middle = mean_patch(group.iter().copied()).unwrap_or_default();
        group.iter().map(|patch| difference(patch, &middle).powi(2)).sum::<f32>()
    };
    let mut groups: Vec<Vec<&Patch>> = vec![evenly(patches, MOST_SPLIT).collect()];
    for _ in 1..count {
        let widest = least(0..groups.len(), |&group| -width(&groups[group])).unwrap_or(0);
        let group = groups.swap_remove(widest);
        groups.extend(halves(&group));
    }
    groups
        .iter()
        .map(|group| mean_patch(group.iter().copied()).unwrap_or_else(|| patches[0].clone()))
        .collect()
}

/// Splits a group across its first principal component, which a few steps of power iteration find well enough.
fn halves<'a>(group: &[&'a Patch]) -> [Vec<&'a Patch>; 2] {
    let middle = mean_patch(group.iter().copied()).unwrap_or_default();
    let offsets: Vec<Patch> =
        group.iter().map(|patch| patch.iter().zip(&middle).map(|(&a, &b)| a - b).collect()).collect();
    let mut axis = vec![Colour { luma: 1.0, red_green: 0.6, blue_yellow: -0.4 }; middle.len()];
    for _ in 0..3 {
        let mut next = vec![Colour::default(); middle.len()];
        let scale = (dot(&axis, &axis).sqrt() + f32::EPSILON).recip();
        for offset in &offsets {
            let weight = dot(offset, &axis) * scale;
            for (total, &colour) in next.iter_mut().zip(offset) {
                *total = *total + colour * weight;
            }
        }
        axis = next;
    }
    let half = |side| {
        group
            .iter()
            .zip(&offsets)
            .filter(|(_, offset)| (dot(offset, &axis) > 0.0) == side)
            .map(|(patch, _)| *patch)
            .collect()
    };
    [half(false), half(true)]
}
