//! Divides cells into a given number of groups, by k-means under uneven light.
//!
//! A cell is modelled as its group's mean patch, plus a tint that changes evenly across the board. The groups and
//! the tint are fitted in turn.

use crate::colour::{Colour, Patch, difference, mean_distance};
use crate::geometry::Point;
use crate::statistics::{least, mean};

/// With fewer cells, a slope of light could explain any difference between them.
const FEWEST_FOR_LIGHT: usize = 9;
const MOST_ROUNDS: usize = 8;

pub(super) struct Clusters {
    /// The cells' patches as they would be in even light.
    pub patches: Vec<Patch>,
    pub labels: Vec<usize>,
    pub means: Vec<Patch>,
}

impl Clusters {
    /// The best of several starts, or `None` if the cells do not differ in so many ways.
    pub fn best(patches: &[Patch], places: &[Point], count: usize) -> Option<Self> {
        let mut whole = Self { patches: patches.to_vec(), labels: vec![0; patches.len()], means: Vec::new() };
        whole.average(1)?;
        whole.even_out(places);
        whole.average(1)?;
        if count == 1 {
            return Some(whole);
        }
        let starts = [patches, &whole.patches].into_iter().flat_map(|patches| {
            [far_apart(patches, count), by_splitting(patches, count)].map(|means| Self {
                patches: patches.to_vec(),
                labels: Vec::new(),
                means,
            })
        });
        least(starts.filter_map(|start| start.settle(patches, places)), Self::misfit)
    }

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

    fn settle(mut self, patches: &[Patch], places: &[Point]) -> Option<Self> {
        let count = self.means.len();
        for _ in 0..MOST_ROUNDS {
            let labels: Vec<usize> = self.patches.iter().map(|patch| nearest(&self.means, patch)).collect();
            if labels == self.labels {
                break;
            }
            // The tint is fitted afresh, or a wrong guess at it would live on as a difference between groups.
            (self.labels, self.patches) = (labels, patches.to_vec());
            self.even_out(places);
            self.average(count)?;
        }
        Some(self)
    }

    /// Sets the means, unless a group is empty.
    fn average(&mut self, count: usize) -> Option<()> {
        self.means = (0..count).map(|group| mean_patch(self.members(group))).collect::<Option<_>>()?;
        Some(())
    }

    /// Removes the slope of colour that is seen within the groups. A difference between groups is no slope, even
    /// if all the lit cells are on one side.
    fn even_out(&mut self, places: &[Point]) {
        if places.len() < FEWEST_FOR_LIGHT {
            return;
        }
        let in_group = |group| {
            (0..places.len())
                .filter(|&cell| self.labels[cell] == group)
                .map(|cell| places[cell])
                .collect::<Vec<_>>()
        };
        let middles: Vec<Point> =
            (0..self.means.len()).map(|group| Point::mean(in_group(group).into_iter())).collect();
        let [mut xx, mut xy, mut yy] = [0.0; 3];
        let [mut along_x, mut along_y] = [Colour::default(); 2];
        for ((patch, &place), &label) in self.patches.iter().zip(places).zip(&self.labels) {
            let (Point { x, y }, colour) = (place - middles[label], Colour::mean(patch));
            (xx, xy, yy) = (xx + x * x, xy + x * y, yy + y * y);
            (along_x, along_y) = (along_x + colour * x, along_y + colour * y);
        }
        // A little damping keeps the slope finite where each group lies in a line.
        let damping = 0.01 * (xx + yy) + 1.0;
        let (xx, yy) = (xx + damping, yy + damping);
        let scale = (xx * yy - xy * xy).recip();
        let (slope_x, slope_y) =
            ((along_x * yy - along_y * xy) * scale, (along_y * xx - along_x * xy) * scale);
        let middle = Point::mean(places.iter().copied());
        for (patch, &place) in self.patches.iter_mut().zip(places) {
            let tint = slope_x * (place.x - middle.x) + slope_y * (place.y - middle.y);
            for colour in patch {
                *colour = *colour - tint;
            }
        }
    }
}

fn nearest(means: &[Patch], patch: &Patch) -> usize {
    least(0..means.len(), |&group| mean_distance(patch, &means[group])).unwrap_or(0)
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
    let mut groups: Vec<Vec<&Patch>> = vec![patches.iter().collect()];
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
    let along = |offset: &Patch, axis: &Patch| mean(offset.iter().zip(axis).map(|(a, b)| a.dot(*b)));
    let mut axis = vec![Colour { luma: 1.0, red_green: 0.6, blue_yellow: -0.4 }; middle.len()];
    for _ in 0..3 {
        let mut next = vec![Colour::default(); middle.len()];
        let scale = (along(&axis, &axis).sqrt() + f32::EPSILON).recip();
        for offset in &offsets {
            let weight = along(offset, &axis) * scale;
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
            .filter(|(_, offset)| (along(offset, &axis) > 0.0) == side)
            .map(|(patch, _)| *patch)
            .collect()
    };
    [half(false), half(true)]
}
