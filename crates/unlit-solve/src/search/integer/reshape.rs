//! Chooses coordinates in which the search has few values to try.
//!
//! Measure each button's presses as a share of the most that it can have. The region of useful solutions is
//! then roughly round, and the reduction of Lenstra, Lenstra and Lovász sorts the lattice's directions from
//! short to long. The last coordinate takes few values in the region, or else the region is so wide in every
//! direction that solutions are everywhere. That is why a goal of a billion is no harder than one of a hundred.
//!
//! Floating point only chooses the steps. Each step is exact and keeps the lattice, so rounding can slow the
//! search but cannot change its answer.

use super::forms::{CONSTANTS, Forms};
use super::job::{Job, Stop};
use super::whole::{Overflow, Whole};

/// Two neighbours change places if that shrinks the first one's squared length below this share. From 0.25
/// to 1; higher is slower and gives a better basis.
const SWAP_BELOW: f64 = 0.9;

/// A direction is shortened by an earlier one that it overlaps by more than this. A little over a half, so
/// that rounding cannot undo a step.
const SHORTEN_ABOVE: f64 = 0.51;

/// The steps allowed for each pair of directions, in case rounding leads round in a circle.
const STEPS_PER_PAIR: usize = 200;

/// Reduces the columns of `forms`, where a unit in each row has the length that `scales` gives.
pub(super) fn reshape<N: Whole>(forms: &mut Forms<N>, scales: &[f64], job: &mut Job) -> Result<(), Stop> {
    let mut frame = Frame { scales, axes: Vec::new() };
    for _ in 0..STEPS_PER_PAIR * forms.columns * forms.columns {
        let column = frame.axes.len() + 1;
        if column == forms.columns {
            // A first solution near the region keeps the coordinates small.
            frame.shorten(forms, CONSTANTS)?;
            break;
        }
        job.spend(forms.rows * column, &forms[column][0])?;
        let Some((axis, overlap)) = frame.shorten(forms, column)? else { continue };
        match frame.axes.last() {
            Some(last) if axis.square < (SWAP_BELOW - overlap * overlap) * last.square => {
                forms.swap(column - 1, column);
                frame.axes.pop();
            }
            _ => frame.axes.push(axis),
        }
    }
    Ok(())
}

/// The first few directions, each made perpendicular to those before it (Gram-Schmidt).
struct Frame<'a> {
    scales: &'a [f64],
    axes: Vec<Axis>,
}

struct Axis {
    vector: Vec<f64>,
    /// Its squared length.
    square: f64,
}

impl Frame<'_> {
    /// Takes from a column the whole multiples of earlier ones that shorten it. If there were none to take,
    /// it gives the part that is perpendicular to them all, and the overlap with the last.
    fn shorten<N: Whole>(
        &self,
        forms: &mut Forms<N>,
        column: usize,
    ) -> Result<Option<(Axis, f64)>, Overflow> {
        let mut vector = self.measure(&forms[column]);
        let (mut has_changed, mut last_overlap) = (false, None);
        for (index, axis) in self.axes.iter().enumerate().rev() {
            let mut overlap = dot(&vector, &axis.vector) / axis.square;
            if overlap.is_finite() && overlap.abs() > SHORTEN_ABOVE {
                let multiple = overlap.round();
                forms.subtract(column, &N::from_f64(multiple).ok_or(Overflow)?, index + 1)?;
                vector = self.measure(&forms[column]);
                overlap -= multiple;
                has_changed = true;
            }
            last_overlap.get_or_insert(overlap);
        }
        if has_changed {
            return Ok(None);
        }
        for axis in &self.axes {
            let overlap = dot(&vector, &axis.vector) / axis.square;
            vector.iter_mut().zip(&axis.vector).for_each(|(entry, along)| *entry -= overlap * along);
        }
        Ok(Some((Axis { square: dot(&vector, &vector), vector }, last_overlap.unwrap_or(0.0))))
    }

    fn measure<N: Whole>(&self, column: &[N]) -> Vec<f64> {
        column.iter().zip(self.scales).map(|(entry, scale)| entry.to_f64().unwrap_or(0.0) * scale).collect()
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
