//! Regions that are compact enough to be a cell, grouped by size.

use super::regions::Region;
use crate::geometry::{Point, point};

/// The least area of a blob, as a share of the ellipse with its moments. A square has 0.95 and a triangle 0.83.
const LEAST_SOLIDITY: f32 = 0.8;
/// The most that a blob may be longer than it is wide.
const MOST_ELONGATION: f32 = 3.2;
/// The most that the sizes in a family differ by. Lit cells are often larger, and so are near ones.
const FAMILY_RANGE: f32 = 1.7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Blob {
    pub centre: Point,
    /// The square root of its area.
    pub size: f32,
    /// Its width over its height.
    aspect: f32,
    /// The number of thresholds at which it was seen.
    pub votes: u32,
}

impl Blob {
    /// Takes a region with its holes filled, so that a cell with a digit in it is whole and an outline is solid.
    pub fn of(region: &Region) -> Option<Self> {
        let [mut area, mut x, mut y, mut xx, mut xy, mut yy] = [0.0_f64; 6];
        for runs in region.rows() {
            let (start, end) = (f64::from(runs[0].start), f64::from(runs[runs.len() - 1].end));
            let (length, middle, row) = (end - start, start.midpoint(end), f64::from(runs[0].row) + 0.5);
            area += length;
            x += length * middle;
            y += length * row;
            xx += length * (middle * middle + length * length / 12.0);
            xy += length * middle * row;
            yy += length * (row * row + 1.0 / 12.0);
        }
        let (x, y) = (x / area, y / area);
        let [xx, xy, yy] =
            [xx / area - x * x, xy / area - x * y, yy / area - y * y].map(|value| value as f32);
        let (area, spread) = (area as f32, (xx * yy - xy * xy).sqrt());
        let is_solid = area >= LEAST_SOLIDITY * 4.0 * std::f32::consts::PI * spread;
        let is_round = (xx + yy) / spread <= MOST_ELONGATION + MOST_ELONGATION.recip();
        (area >= 20.0 && is_solid && is_round).then(|| Self {
            centre: point(x as f32 + region.shift, y as f32 + region.shift) * region.scale,
            size: area.sqrt() * region.scale,
            aspect: (xx / yy).sqrt(),
            votes: 1,
        })
    }

    /// Whether the two could be cells of one board.
    pub fn resembles(&self, other: &Self) -> bool {
        let ratio = |a: f32, b: f32| (a / b).max(b / a);
        ratio(self.size, other.size) <= 1.5 && ratio(self.aspect, other.aspect) <= 1.35
    }
}

/// Blobs of about one size, which can be looked up by place.
pub(super) struct Family {
    pub blobs: Vec<Blob>,
    bucket_side: f32,
    /// The indices of the blobs in each square of a grid, by row and then by column. Both end with the last blob.
    buckets: Vec<Vec<Vec<usize>>>,
}

impl Family {
    /// Families of overlapping ranges of size, from the largest, so that each board is whole in one of them.
    pub fn all(blobs: &[Blob]) -> impl Iterator<Item = Self> {
        let largest = blobs.iter().map(|blob| blob.size).fold(0.0, f32::max);
        let tops = std::iter::successors(Some(largest), |top| Some(top / FAMILY_RANGE.sqrt()));
        tops.take_while(|&top| top > 1.0).map(|top| {
            let mut family = Self { blobs: Vec::new(), bucket_side: 2.0 * top, buckets: Vec::new() };
            for blob in blobs.iter().filter(|blob| (top / FAMILY_RANGE..=top).contains(&blob.size)) {
                family.add(blob);
            }
            family
        })
    }

    /// Adds a blob, or counts it as one more sighting of a blob in the same place.
    fn add(&mut self, blob: &Blob) {
        let twin = self.near(blob.centre, 0.12 * blob.size).find(|&index| self.blobs[index].resembles(blob));
        if let Some(twin) = twin.map(|index| &mut self.blobs[index]) {
            twin.votes += 1;
            let share = 1.0 / twin.votes as f32;
            twin.centre = twin.centre + (blob.centre - twin.centre) * share;
            twin.size += (blob.size - twin.size) * share;
        } else {
            let [row, column] = self.bucket_of(blob.centre);
            reach_to(reach_to(&mut self.buckets, row), column).push(self.blobs.len());
            self.blobs.push(*blob);
        }
    }

    fn bucket_of(&self, place: Point) -> [usize; 2] {
        [place.y, place.x].map(|coordinate| (coordinate / self.bucket_side) as usize)
    }

    /// The indices of the blobs within a distance of a place. It looks no further than a few blobs' widths.
    pub fn near(&self, place: Point, distance: f32) -> impl Iterator<Item = usize> {
        let reach = point(1.0, 1.0) * distance.min(3.0 * self.bucket_side).max(0.0);
        let ([top, left], [bottom, right]) = (self.bucket_of(place - reach), self.bucket_of(place + reach));
        let rows = between(&self.buckets, top, bottom).iter();
        let indices = rows.flat_map(move |row| between(row, left, right)).flatten().copied();
        indices.filter(move |&index| (self.blobs[index].centre - place).length() <= distance)
    }
}

/// The item at an index, for which the list grows if it must.
fn reach_to<T: Default>(items: &mut Vec<T>, index: usize) -> &mut T {
    items.resize_with(items.len().max(index + 1), T::default);
    &mut items[index]
}

/// The items from one index to another, of those that there are.
fn between<T>(items: &[T], first: usize, last: usize) -> &[T] {
    items.get(first..items.len().min(last.saturating_add(1))).unwrap_or_default()
}
