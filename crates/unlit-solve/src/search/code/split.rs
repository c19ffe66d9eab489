//! Splits a code into parts that share no coordinate, and so can be searched one at a time.
//!
//! The rows `11000`, `01100` and `00011` make two parts, of four words and of two: six to weigh instead of eight.

use super::echelon::{Echelon, Row};
use super::space::Space;
use super::tuning;
use unlit_core::Limit;
use unlit_core::control::Control;

/// Some coordinates of a code, ascending, and the rows that live on them.
pub(super) struct Part {
    pub coordinates: Vec<usize>,
    pub space: Space,
    pub rows: Echelon,
}

/// Groups the rows that overlap, directly or through others, and restricts each group to its coordinates.
/// Reduced rows overlap no more than they must, so modulo a prime this is the finest split.
pub(super) fn split(space: &Space, echelon: Echelon, control: &Control) -> Result<Vec<Part>, Limit> {
    // A union-find forest over the rows.
    let mut parents: Vec<usize> = (0..echelon.rows.len()).collect();
    let mut first_row_at = vec![None; space.len];
    let mut pace = control.pace();
    for (index, row) in echelon.rows.iter().enumerate() {
        pace.spend(tuning::DIGIT.times(space.len))?;
        for (at, _) in row.word.nonzero() {
            let first = *first_row_at[at].get_or_insert(index as u32);
            let other = root(&mut parents, first as usize);
            parents[other] = index;
        }
    }

    let mut coordinates_of = vec![Vec::new(); parents.len()];
    for (at, first) in first_row_at.into_iter().enumerate() {
        if let Some(first) = first {
            coordinates_of[root(&mut parents, first as usize)].push(at);
        }
    }
    let mut rows_of = vec![Vec::new(); parents.len()];
    for (index, row) in echelon.rows.into_iter().enumerate() {
        rows_of[root(&mut parents, index)].push(row);
    }

    let mut parts = Vec::new();
    for (coordinates, rows) in coordinates_of.into_iter().zip(rows_of).filter(|(_, rows)| !rows.is_empty()) {
        let space = space.restrict(&coordinates);
        let mut restricted = Echelon::default();
        for row in rows {
            pace.spend(tuning::DIGIT.times(coordinates.len()))?;
            let pivot = coordinates.partition_point(|&at| at < row.pivot);
            restricted.rows.push(Row { word: space.gather(&row.word, &coordinates), pivot, ..row });
        }
        parts.push(Part { coordinates, space, rows: restricted });
    }
    Ok(parts)
}

fn root(parents: &mut [usize], mut row: usize) -> usize {
    while parents[row] != row {
        parents[row] = parents[parents[row]];
        row = parents[row];
    }
    row
}
