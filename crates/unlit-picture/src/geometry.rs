//! Points, and the maps that a camera makes between planes.

use std::ops::{Add, Mul, Sub};

/// A place in a picture, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The area between two vectors, which is positive if `other` is clockwise from `self`.
    pub(crate) fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The cosine of the angle between two vectors.
    pub(crate) fn cosine(self, other: Self) -> f32 {
        self.dot(other) / (self.length() * other.length())
    }

    pub(crate) fn mean(points: impl ExactSizeIterator<Item = Self>) -> Self {
        let share = 1.0 / points.len() as f32;
        points.fold(Self::default(), Add::add) * share
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// A parallelogram around a centre: a cell as the picture shows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub centre: Point,
    pub across: Point,
    pub down: Point,
}

impl Frame {
    pub fn at(&self, offset: Point) -> Point {
        self.centre + self.across * offset.x + self.down * offset.y
    }

    /// The inverse of `at`.
    pub fn offset_of(&self, place: Point) -> Point {
        let from_centre = place - self.centre;
        point(from_centre.cross(self.down), self.across.cross(from_centre))
            * self.across.cross(self.down).recip()
    }

    pub fn area(&self) -> f32 {
        self.across.cross(self.down).abs()
    }
}

/// A perspective map: `p` goes to `frame.at(q / (1 + tilt · q))`, where `q = p - origin`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Homography {
    origin: Point,
    tilt: Point,
    frame: Frame,
}

impl Homography {
    /// The map without perspective that takes offsets to their places in a frame.
    pub fn affine(frame: Frame) -> Self {
        Self { origin: Point::default(), tilt: Point::default(), frame }
    }

    /// The map that best takes the first point of each pair to the second, unless the points are in a line.
    ///
    /// Multiplying by the denominator makes each pair two linear equations, which are solved by least squares.
    /// `stiffness` weighs two more that ask for no tilt, so that a few noisy points do not invent one.
    pub fn fit(pairs: &[(Point, Point)], stiffness: f64) -> Option<Self> {
        let origin = Point::mean(pairs.iter().map(|pair| pair.0));
        let target = Point::mean(pairs.iter().map(|pair| pair.1));
        let scale = pairs.iter().map(|pair| (pair.1 - target).length()).sum::<f32>()
            / pairs.iter().map(|pair| (pair.0 - origin).length()).sum::<f32>();

        let mut normal = [[0.0; 9]; 8];
        (normal[6][6], normal[7][7]) = (stiffness, stiffness);
        for &(from, to) in pairs {
            let (from, to) = (from - origin, (to - target) * scale.recip());
            let [x, y, u, v] = [from.x, from.y, to.x, to.y].map(f64::from);
            let equations = [
                [x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u],
                [0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v],
            ];
            for equation in equations {
                for (row, weight) in normal.iter_mut().zip(equation) {
                    add_multiple(row, equation, weight);
                }
            }
        }
        let [a, b, c, d, e, f, g, h] = solve(normal)?.map(|value| value as f32);
        let shift = point(c, f);
        let frame = Frame {
            centre: target + shift * scale,
            across: (point(a, d) - shift * g) * scale,
            down: (point(b, e) - shift * h) * scale,
        };
        Some(Self { origin, tilt: point(g, h), frame })
    }

    pub fn apply(&self, from: Point) -> Point {
        let from = from - self.origin;
        self.frame.at(from * (1.0 + self.tilt.dot(from)).recip())
    }

    /// The inverse of `apply`.
    pub fn undo(&self, to: Point) -> Point {
        let offset = self.frame.offset_of(to);
        self.origin + offset * (1.0 - self.tilt.dot(offset)).recip()
    }

    /// What becomes of the unit square around a point.
    pub fn frame_at(&self, from: Point) -> Frame {
        let span = |half: Point| self.apply(from + half) - self.apply(from - half);
        Frame { centre: self.apply(from), across: span(point(0.5, 0.0)), down: span(point(0.0, 0.5)) }
    }
}

fn add_multiple(row: &mut [f64; 9], other: [f64; 9], factor: f64) {
    for (value, other) in row.iter_mut().zip(other) {
        *value += factor * other;
    }
}

/// Gauss-Jordan elimination. Normal equations need no exchange of rows.
fn solve(mut rows: [[f64; 9]; 8]) -> Option<[f64; 8]> {
    for column in 0..8 {
        let pivot = Some(rows[column][column]).filter(|&pivot| pivot > 1e-6)?;
        let unit = rows[column].map(|value| value / pivot);
        for row in &mut rows {
            add_multiple(row, unit, -row[column]);
        }
        rows[column] = unit;
    }
    Some(rows.map(|row| row[8]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_pairs_are_met_exactly_in_both_directions() {
        let pairs = [
            (point(0.0, 0.0), point(110.0, 40.0)),
            (point(4.0, 0.0), point(400.0, 90.0)),
            (point(4.0, 6.0), point(470.0, 500.0)),
            (point(0.0, 6.0), point(20.0, 380.0)),
        ];
        let map = Homography::fit(&pairs, 0.0).unwrap();
        for (from, to) in pairs {
            assert!((map.apply(from) - to).length() < 0.01);
            assert!((map.undo(to) - from).length() < 0.001);
        }
    }

    #[test]
    fn points_in_a_line_fit_no_map() {
        let pairs = [0.0, 1.0, 2.0, 5.0].map(|step| (point(step, step), point(9.0 * step, 3.0)));
        assert!(Homography::fit(&pairs, 1.0).is_none());
    }
}
