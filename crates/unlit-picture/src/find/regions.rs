//! Cuts the picture into connected regions, in many ways.
//!
//! No one threshold shows the cells of every game, but nearly every cell is a region at some threshold: a calm
//! area between edges, a ring of edges, or an area that is brighter, redder or bluer than what is around it.

use crate::colour::Colour;
use crate::pyramid::{Level, Pyramid};

/// The steps between neighbouring pixels that count as an edge, from a hairline on a screen to a bold outline.
const EDGE_STEPS: [u8; 6] = [2, 4, 8, 16, 32, 64];
/// The gap between thresholds of brightness or hue.
const BAND: usize = 20;
/// Levels with more pixels are cut by edges alone, to save time.
const MOST_PIXELS_FOR_BANDS: usize = 220_000;
/// A region that spans fewer rows is noise.
const FEWEST_ROWS: u32 = 4;

/// Pixels of one row, from `start` up to but not including `end`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Run {
    pub row: u32,
    pub start: u32,
    pub end: u32,
}

/// Connected pixels on one side of a threshold.
pub(super) struct Region<'a> {
    /// In reading order.
    pub runs: &'a [Run],
    /// The side of one pixel, in the picture's own.
    pub scale: f32,
    /// What to add to coordinates: an edge lies between a pixel and the next, half a pixel from where it is stored.
    pub shift: f32,
}

impl Region<'_> {
    pub fn rows(&self) -> impl Iterator<Item = &[Run]> {
        self.runs.chunk_by(|a, b| a.row == b.row)
    }
}

pub(super) fn for_each(pyramid: &Pyramid, mut visit: impl FnMut(&Region)) {
    let mut labeller = Labeller::default();
    let mut cut = |level: &Level, values: &[u8], threshold: u8, shift: f32| {
        labeller
            .label(values, level.width, threshold, |runs| visit(&Region { runs, scale: level.scale, shift }));
    };
    for level in pyramid.levels.iter().take(3) {
        let edges = edges(level);
        for step in EDGE_STEPS {
            cut(level, &edges, step, 0.5);
        }
    }
    let Some(level) = pyramid.levels.iter().find(|level| level.pixels.len() <= MOST_PIXELS_FOR_BANDS) else {
        return;
    };
    let components: [fn(Colour) -> f32; 3] =
        [|colour| colour.luma, |colour| colour.red_green + 138.0, |colour| colour.blue_yellow + 138.0];
    for component in components {
        let value = |&[r, g, b]: &[u8; 3]| component(Colour::from_rgb(r.into(), g.into(), b.into())) as u8;
        let values: Vec<u8> = level.pixels.iter().map(value).collect();
        let (least, most) = values.iter().fold((u8::MAX, 0), |(least, most), &v| (least.min(v), most.max(v)));
        for threshold in (8..=most).step_by(BAND).filter(|&threshold| threshold > least) {
            cut(level, &values, threshold, 0.0);
        }
    }
}

/// For each pixel, the largest step in any channel within the square of four that it begins.
fn edges(level: &Level) -> Vec<u8> {
    let bytes = level.pixels.as_flattened();
    let below = &bytes[3 * level.width..];
    let squares = bytes.iter().zip(&bytes[3..]).zip(below.iter().zip(&below[3..]));
    let steps: Vec<u8> =
        squares.map(|((&a, &b), (&c, &d))| a.max(b).max(c.max(d)) - a.min(b).min(c.min(d))).collect();
    let mut edges: Vec<u8> = steps.as_chunks().0.iter().map(|&[r, g, b]| r.max(g).max(b)).collect();
    edges.resize(level.pixels.len(), u8::MAX);
    edges
}

/// Finds connected components by joining the runs of each row to those above. It keeps its memory between calls.
#[derive(Default)]
struct Labeller {
    runs: Vec<Run>,
    is_high: Vec<bool>,
    /// A union-find forest in which a parent comes before its children.
    parents: Vec<u32>,
    /// Each run's successor in its component, or 0.
    successors: Vec<u32>,
    /// For the first run of a component, its last.
    lasts: Vec<u32>,
}

impl Labeller {
    fn label(&mut self, values: &[u8], width: usize, threshold: u8, mut visit: impl FnMut(&[Run])) {
        self.join_runs(values, width, threshold);
        self.successors.clear();
        self.successors.resize(self.runs.len(), 0);
        self.lasts.resize(self.runs.len(), 0);
        for run in 0..self.runs.len() {
            let root = self.parents[self.parents[run] as usize] as usize;
            self.parents[run] = root as u32;
            if root != run {
                self.successors[self.lasts[root] as usize] = run as u32;
            }
            self.lasts[root] = run as u32;
        }
        let mut component = Vec::new();
        for root in (0..self.runs.len()).filter(|&run| self.parents[run] as usize == run) {
            if self.runs[self.lasts[root] as usize].row - self.runs[root].row + 1 >= FEWEST_ROWS {
                let next = |&run: &usize| Some(self.successors[run] as usize).filter(|&next| next != 0);
                component.clear();
                component.extend(std::iter::successors(Some(root), next).map(|run| self.runs[run]));
                visit(&component);
            }
        }
    }

    fn join_runs(&mut self, values: &[u8], width: usize, threshold: u8) {
        self.runs.clear();
        self.is_high.clear();
        self.parents.clear();
        let mut above = 0..0;
        for (line, row) in values.chunks_exact(width).zip(0..) {
            let first = self.runs.len();
            let mut start = 0;
            while start < width {
                let is_high = line[start] >= threshold;
                let length = line[start..].iter().position(|&value| (value >= threshold) != is_high);
                let end = length.map_or(width, |length| start + length);
                let run = self.runs.len();
                self.runs.push(Run { row, start: start as u32, end: end as u32 });
                self.is_high.push(is_high);
                self.parents.push(run as u32);
                // Runs tile each row, so those above this one begin at the first that has not been passed.
                for other in above.clone() {
                    if self.is_high[other] == is_high {
                        self.unite(other, run);
                    }
                    let other_end = self.runs[other].end as usize;
                    above.start += usize::from(other_end <= end);
                    if other_end >= end {
                        break;
                    }
                }
                start = end;
            }
            above = first..self.runs.len();
        }
    }

    fn unite(&mut self, first: usize, second: usize) {
        let (first, second) = (self.root(first), self.root(second));
        self.parents[first.max(second)] = first.min(second) as u32;
    }

    fn root(&mut self, mut run: usize) -> usize {
        while self.parents[run] as usize != run {
            self.parents[run] = self.parents[self.parents[run] as usize];
            run = self.parents[run] as usize;
        }
        run
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Labels each pixel with the first pixel of its component, by spreading labels until none changes.
    fn plain_labels(values: &[u8], width: usize) -> Vec<usize> {
        let mut labels: Vec<usize> = (0..values.len()).collect();
        for _ in 0..values.len() {
            for at in 0..values.len() {
                let left = (at % width > 0).then(|| at - 1);
                for other in
                    left.into_iter().chain(at.checked_sub(width)).filter(|&o| values[o] == values[at])
                {
                    let least = labels[at].min(labels[other]);
                    (labels[at], labels[other]) = (least, least);
                }
            }
        }
        labels
    }

    #[test]
    fn components_are_those_of_a_flood_fill() {
        let (mut random, mut labeller) = (fastrand::Rng::with_seed(1), Labeller::default());
        for width in 1..14 {
            let values: Vec<u8> = (0..width * 12).map(|_| random.u8(0..2)).collect();
            let labels = plain_labels(&values, width);
            let pixels_of = |label| (0..values.len()).filter(|&at| labels[at] == label).collect::<Vec<_>>();
            let is_tall =
                |pixels: &Vec<usize>| pixels.last().is_some_and(|last| last / width - pixels[0] / width >= 3);
            let expected: Vec<_> = (0..values.len()).map(pixels_of).filter(is_tall).collect();

            let mut found = Vec::new();
            let pixels =
                |&Run { row, start, end }: &Run| (start..end).map(move |x| row as usize * width + x as usize);
            labeller.label(&values, width, 1, |runs| {
                found.push(runs.iter().flat_map(pixels).collect::<Vec<_>>())
            });
            assert_eq!(found, expected);
        }
    }
}
