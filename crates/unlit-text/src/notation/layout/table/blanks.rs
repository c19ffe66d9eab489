//! Blank fields, which are cells that are off, unless the table has a symbol for that.

use crate::notation::layout::{Expected, Fault, Grid, Parsed, row};

/// Whether the table has a symbol for off. A first row or column may hold labels, whose 0 does not count.
fn spells_off(rows: &[Vec<&str>], skipped: usize, expected: Expected) -> bool {
    let has_off = |field: &&str| {
        expected.symbols.spells_off(field)
            || field.len() > 1
                && !expected.symbols.is_cell(field)
                && row::cells(field, expected.symbols).iter().all(|cell| expected.symbols.is_cell(cell))
    };
    rows.iter().skip(skipped).flat_map(|row| row.iter().skip(skipped)).any(has_off)
}

fn is_empty(row: &[&str]) -> bool {
    row.iter().all(|field| field.is_empty())
}

fn is_empty_column(rows: &[Vec<&str>], column: usize) -> bool {
    rows.iter().all(|row| row.get(column).is_none_or(|field| field.is_empty()))
}

/// Drops the empty rows and columns around a table that spells off, and empty columns between all others.
pub(super) fn drop_margins(grid: &mut Grid, expected: Expected) {
    if !grid.tokens().any(str::is_empty) {
        return;
    }
    let rows = &mut grid.rows;
    let has_corner = rows.len() > 1 && rows[0][0].is_empty() && !rows[1][0].is_empty();
    if !spells_off(rows, has_corner.into(), expected)
        || !grid.row_labels.is_empty() && rows.iter().any(|row| is_empty(row))
    {
        return;
    }
    rows.truncate(rows.iter().rposition(|row| !is_empty(row)).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().take_while(|row| is_empty(row)).count());
    let indent = |row: &Vec<&str>| row.iter().position(|field| !field.is_empty());
    let left = rows.iter().filter_map(indent).min().unwrap_or(0);
    for row in rows.iter_mut().filter(|row| !is_empty(row)) {
        row.truncate(row.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
        row.drain(..left);
    }
    if rows[0].len() > 2 && rows.iter().all(|row| row.iter().skip(1).step_by(2).all(|field| field.is_empty()))
    {
        rows.iter_mut().filter(|row| !is_empty(row)).for_each(|row| row.retain(|field| !field.is_empty()));
    }
}

/// Fills out a table whose blanks are off. Without `has_edges`, nothing shows where such a table ends.
pub(super) fn settle<'a>(grid: &mut Grid<'a>, has_edges: bool, expected: Expected) -> Parsed<'a, ()> {
    let Some(blank) = grid.tokens().find(|token| token.is_empty()) else { return Ok(()) };
    let rows = &mut grid.rows;
    if spells_off(rows, 0, expected) {
        return Err(Fault::new(
            blank,
            "this cell is blank, but others are spelt as off; fill it in, or write ~ for a hole",
        ));
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0).max(grid.column_labels.len());
    // Editors trim the tabs at the end of a line.
    if !has_edges && !expected.is_ragged && rows.len().saturating_mul(width) <= crate::notation::MAX_IRREGULAR
    {
        for row in rows.iter_mut() {
            let last = row[row.len() - 1];
            row.resize(width, &last[last.len()..]);
        }
    }
    let height = rows.len();
    let used_rows = rows.iter().rposition(|row| !is_empty(row)).map_or(0, |last| last + 1);
    let used = (0..width).rfind(|&column| !is_empty_column(rows, column)).map_or(0, |last| last + 1);
    let is_sure = |used, all, labels: &[&str]| has_edges || used == all || used == 0 || !labels.is_empty();
    if is_sure(used, width, &grid.column_labels) && is_sure(used_rows, height, &grid.row_labels) {
        return Ok(());
    }
    match expected.size {
        Some((wanted_rows, wanted)) => {
            rows.truncate(wanted_rows.max(used_rows));
            rows.iter_mut().for_each(|row| row.truncate(wanted.max(used)));
            Ok(())
        }
        None => {
            let readings = [("cells that are off", (height, width)), ("a margin", (used_rows, used))];
            let doubt = "the last rows or columns of this table are blank, and may be cells or a margin";
            expected.choose(rows[0][0], doubt, readings).map(drop)
        }
    }
}
