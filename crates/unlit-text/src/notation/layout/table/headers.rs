//! Labels in the first row and the first column of a table, where they could be taken for cells.

use std::collections::HashSet;

use crate::notation::error::counted;
use crate::notation::layout::labels::{Ordinal, count_from_start, count_on, out_of_turn};
use crate::notation::layout::token::{bare, is_among, is_digits, is_one_symbol, number};
use crate::notation::layout::{Expected, Fault, Grid, Parsed, margin, row, two_sizes};
use crate::notation::symbols::Symbols;
use crate::{Diagnostic, Kind};

/// The line of text above a table.
pub(super) struct Title<'a> {
    pub line: &'a str,
    pub fields: Vec<&'a str>,
    /// Whether it ends where the rows do, as labels above right-aligned columns would.
    pub is_aligned: bool,
}

/// Moves the labels of a table out of its rows.
pub(super) fn take<'a>(grid: &mut Grid<'a>, title: Option<Title<'a>>, expected: Expected) -> Parsed<'a, ()> {
    let symbols = expected.symbols;
    let mut header = std::mem::take(&mut grid.column_labels);
    let mut has_corner = false;
    if header.is_empty() && grid.rows.len() > 1 && is_header(grid, expected)? {
        header = grid.rows.remove(0);
        has_corner = header.len() < grid.rows[0].len() || header.len() == 1;
        // Some data frames print the type of each column below its label.
        while grid.rows.len() > 1 && is_types(&grid.rows[0], symbols) {
            grid.rows.remove(0);
        }
    } else if let Some(Title { line, fields, is_aligned }) = title.filter(|_| header.is_empty()) {
        let width = grid.rows[0].len();
        let is_indented = line.starts_with(' ');
        let is_surely = count_on(&fields) && (fields.len() > 2 || is_indented)
            || count_on(fields.get(1..).unwrap_or(&[])) && fields.len() == width;
        let has_marks = line.trim_end_matches([',', ';', '\t']).contains([',', ';', '\t', '|']);
        let fits = (fields.len() == width || fields.len() + 1 == width)
            && fields.iter().skip(1).all(|field| !field.is_empty());
        if is_surely || fits && (has_marks || is_indented && is_aligned) {
            has_corner = fields.len() < width && is_indented;
            header = fields;
        }
    }
    has_corner |= header.first().is_some_and(|corner| bare(corner).is_empty());
    if grid.row_labels.is_empty() && has_row_labels(grid, &header, has_corner, expected)? {
        grid.row_labels = grid.rows.iter_mut().map(|row| row.remove(0)).collect();
        drop_repeats(grid, symbols);
    }
    let width = grid.rows.iter().map(Vec::len).max().unwrap_or(0);
    if !grid.row_labels.is_empty()
        && (header.len() == width + 1 || header.first().is_some_and(|corner| bare(corner).is_empty()))
    {
        header.remove(0);
    }
    check(grid, &header, width, expected)?;
    grid.column_labels = header;
    Ok(())
}

/// Whether the first row holds the labels of the columns.
fn is_header<'a>(grid: &Grid<'a>, expected: Expected) -> Parsed<'a, bool> {
    let (first, below, symbols) = (&grid.rows[0], &grid.rows[1..], expected.symbols);
    let column: Vec<_> = below.iter().map(|row| row[0]).collect();
    let has_labels = count_on(&column) || column.iter().all(|label| is_word(label, symbols));
    let is_numbered = |labels: &[&str]| count_on(labels) || matches!(labels, [label] if is_digits(label));
    let is_short =
        below.iter().all(|row| row.len() == first.len() + 1) && (below.len() > 1 || !expected.is_ragged);
    let is_over_joined = below.iter().all(|row| row.len() == 2 && row::cells(row[1], symbols).len() > 1);
    let joined = || row::cells(first[first.len() - 1], symbols);
    if is_short && is_numbered(first) && (has_labels || column == ["0"])
        || has_labels
            && is_over_joined
            && (count_on(first) || first.len() <= 2 && count_from_start(&joined()))
        || first[0].is_empty() && has_labels && is_numbered(&first[1..])
    {
        return Ok(true);
    }
    let is_labels = |labels: &[&str]| {
        let are_words = labels.iter().all(|label| is_word(label, symbols)) && are_distinct(labels);
        count_on(labels) && !is_digits(bare(labels[0]))
            || are_words && labels.iter().any(|label| !is_one_symbol(bare(label)) || labels.len() > 2)
    };
    let is_corner = first[0].is_empty() || is_word(first[0], symbols);
    if first.len() > 1
        && (is_labels(first)
            || is_corner
                && has_labels
                && (is_labels(&first[1..])
                    || count_from_start(&first[1..]) && column.len() > 1 && !is_word(column[0], symbols)))
    {
        return Ok(true);
    }
    let (rows, columns) = (below.len(), first.len());
    let is_counting = first.iter().all(|label| is_digits(bare(label)))
        && count_from_start(first)
        && number(bare(first[0])) <= Some(1);
    if is_counting && below.iter().all(|row| row.len() <= columns) {
        if !first.iter().all(|label| symbols.is_cell(label)) {
            return Ok(columns > 2 || !is_digits(below[0][0]) || expected.size == Some((rows, columns)));
        }
        // One row in four of a board that is two wide counts its columns.
        if bare(first[0]) < bare(first[1]) && (columns > 2 || expected.size.is_some()) {
            let readings = [("labels", (rows, columns)), ("cells", (rows + 1, columns))];
            return expected.choose(
                first[0],
                "this line may number the columns, or be a row of cells",
                readings,
            );
        }
    }
    Ok(false)
}

fn is_types(row: &[&str], symbols: &Symbols) -> bool {
    row.iter().all(|&field| field == "---" || field.len() > 2 && is_word(field, symbols) && field == row[0])
}

/// Whether a field could be a label and could not be a cell or a row of them.
fn is_word(field: &str, symbols: &Symbols) -> bool {
    bare(field).contains(char::is_alphabetic)
        && !symbols.resembles_cell(field)
        && !row::cells(field, symbols).iter().all(|cell| symbols.resembles_cell(cell))
}

fn are_distinct(labels: &[&str]) -> bool {
    labels.iter().collect::<HashSet<_>>().len() == labels.len()
}

/// Whether the first column holds the labels of the rows.
fn has_row_labels<'a>(
    grid: &Grid<'a>,
    header: &[&str],
    has_corner: bool,
    expected: Expected,
) -> Parsed<'a, bool> {
    let symbols = expected.symbols;
    if grid.rows.iter().any(|row| row.len() < 2) {
        return Ok(false);
    }
    let column: Vec<_> = grid.rows.iter().map(|row| row[0]).collect();
    let cells = || grid.rows.iter().flat_map(|row| &row[1..]);
    let are_words = column.iter().all(|label| is_word(label, symbols))
        || count_on(&column) && is_word(column[0], symbols);
    if are_words {
        let has_cells =
            cells().any(|field| row::cells(field, symbols).iter().all(|cell| symbols.is_cell(cell)));
        let is_lone_letter = matches!(column[..], [label] if is_one_symbol(label));
        return Ok(
            are_distinct(&column) && (!header.is_empty() || has_cells && !is_lone_letter || column.len() > 2)
        );
    }
    let are_numbers = column.iter().all(|label| is_digits(bare(label).trim_matches('*')));
    let are_cells = column.iter().all(|label| symbols.is_cell(label));
    let (rows, columns) = (column.len(), grid.rows[0].len());
    if are_numbers && has_corner && (header.len() > 1 || columns == 2) {
        return Ok(true);
    }
    if !are_numbers || !count_from_start(&column) {
        return Ok(false);
    }
    let is_other_kind = |field: &&str| match number(bare(field)) {
        _ if columns == 2 && row::cells(field, symbols).len() > 1 => {
            symbols.modulus() <= 10 || !is_digits(field)
        }
        Some(_) => false,
        None => {
            !field.is_empty()
                && **field != *"~"
                && **field != *"?"
                && (!are_cells || !symbols.spells_off(field))
        }
    };
    let is_corner_named = header.len() == columns && count_on(&header[1..]) && !count_on(header);
    let is_header_short = header.len() + 1 == columns;
    if cells().any(is_other_kind) || is_corner_named || is_header_short && !are_cells {
        return Ok(true);
    }
    let readings = [("labels", (rows, columns - 1)), ("cells", (rows, columns))];
    let doubt = "the first column may number the rows, or be cells";
    match expected.size {
        _ if is_header_short => expected.choose(column[0], doubt, readings),
        Some((_, wanted)) if wanted + 1 == columns => Ok(true),
        _ if are_cells => Ok(false),
        Some((_, wanted)) => Ok(wanted != columns),
        _ if header.len() == columns && rows > 3 => Ok(true),
        _ => {
            let highest = column.iter().filter_map(|label| number(bare(label))).max().unwrap_or(0);
            let why = Diagnostic::new(Kind::TwoReadings, doubt).with_fix(
                "labels",
                "size",
                format_args!("{rows}x{}", columns - 1),
            );
            Err(Fault::of(column[0], why.with_fix("cells", "states", highest + 1)))
        }
    }
}

/// Drops the labels that a board repeats on its right.
fn drop_repeats(grid: &mut Grid, symbols: &Symbols) {
    let is_repeated =
        grid.rows.iter().zip(&grid.row_labels).all(|(row, label)| row.len() > 2 && row.last() == Some(label));
    if is_repeated && grid.row_labels.iter().any(|label| !symbols.is_cell(label)) {
        grid.rows.iter_mut().for_each(|row| row.truncate(row.len() - 1));
    }
}

/// Labels must agree with the cells.
fn check<'a>(grid: &Grid<'a>, header: &[&'a str], width: usize, expected: Expected) -> Parsed<'a, ()> {
    let labels = &grid.row_labels;
    let is_counting = |labels: &[&str]| {
        labels.len() > 2 && count_on(&labels[..2]) || labels.iter().all(|label| is_digits(label))
    };
    for labels in [labels, header].into_iter().filter(|labels| is_counting(labels)) {
        if let Some(label) = out_of_turn(labels) {
            return Err(Fault::new(
                label,
                "this label is out of turn, so cells may be missing or out of order",
            ));
        }
    }
    let cells = grid
        .rows
        .iter()
        .map(|row| if let [field] = row[..] { row::cells(field, expected.symbols).len() } else { width });
    let width = cells.max().unwrap_or(0).max(width);
    if header.len() > 1 && header.len() != width && count_on(header) {
        let (labels, cells) = (counted(header.len(), "label"), counted(width, "cell"));
        return Err(Fault::new(header[0], format!("this line has {labels}, but the rows have {cells}")));
    }
    let is =
        |index: usize, names: &[&str]| header.get(index).is_some_and(|label| is_among(bare(label), names));
    let is_place = |index| {
        is(index, &["row", "col", "column", "x", "y", "i", "j", "r"])
            || index == 1 && is(0, &["r"]) && is(1, &["c"])
    };
    if header.len() <= 3 && is_place(0) && is_place(1) && !is(2, &["z", "k"]) {
        return Err(Fault::new(
            header[0],
            "this table lists the places of cells; draw the board, with a line for each row",
        ));
    }
    // Named boards, each flat on its line, look like labelled rows.
    let side = width.isqrt();
    let is_named =
        labels.first().is_some_and(|label| Ordinal::of(label).is_none() || margin::numbers_board(label));
    if is_named
        && labels.len() > 1
        && side > 2
        && side * side == width
        && labels.len() != width
        && expected.size.is_none()
        && !expected.is_ragged
    {
        let readings = [("a board on each line", (side, side)), ("one board", (labels.len(), width))];
        return Err(Fault::of(labels[0], two_sizes("each line may be a row, or a whole board", readings)));
    }
    Ok(())
}
