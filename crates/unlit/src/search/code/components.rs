//! Splits a code into parts that share no coordinate.

use super::echelon::{Echelon, Row};
use super::space::Space;
use crate::Limit;
use crate::control::Control;

/// Groups the rows that overlap, directly or through others, and restricts each group to its coordinates.
/// Reduced rows overlap no more than they must, so modulo a prime this is the finest split.
pub(super) fn split(
    space: &Space,
    echelon: Echelon,
    control: &Control,
) -> Result<Vec<(Vec<usize>, Echelon)>, Limit> {
    let mut leader: Vec<usize> = (0..echelon.rows.len()).collect();
    let mut first_row = vec![None; space.len];
    let mut pace = control.pace();
    for (i, row) in echelon.rows.iter().enumerate() {
        pace.spend(2.0 * space.len as f64)?;
        for (at, _) in row.word.nonzero() {
            let other = find(&mut leader, *first_row[at].get_or_insert(i as u32) as usize);
            leader[other] = i;
        }
    }
    let mut groups = vec![(Vec::new(), Vec::new()); leader.len()];
    for (at, row) in first_row.into_iter().enumerate() {
        row.into_iter().for_each(|row| groups[find(&mut leader, row as usize)].0.push(at));
    }
    for (i, row) in echelon.rows.into_iter().enumerate() {
        groups[find(&mut leader, i)].1.push(row);
    }
    groups.retain(|(_, rows)| !rows.is_empty());
    let restrict = |(coordinates, rows): (Vec<usize>, Vec<Row>)| {
        let local = space.restrict(&coordinates);
        let restrict = |row: Row| {
            pace.spend(3.0 * coordinates.len() as f64)?;
            let pivot = coordinates.partition_point(|&at| at < row.pivot);
            Ok(Row { word: local.gather(&row.word, &coordinates), pivot, ..row })
        };
        let rows = rows.into_iter().map(restrict).collect::<Result<_, _>>()?;
        Ok((coordinates, Echelon { rows }))
    };
    groups.into_iter().map(restrict).collect()
}

fn find(leader: &mut [usize], mut row: usize) -> usize {
    while leader[row] != row {
        leader[row] = leader[leader[row]];
        row = leader[row];
    }
    row
}
