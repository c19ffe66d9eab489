//! Labels in the first row and the first column of a table, where they could be taken for cells.

use std::collections::HashSet;

use crate::notation::error::counted;
use crate::notation::layout::labels::{Ordinal, count_from_start, count_on, out_of_turn, step};
use crate::notation::layout::token::{bare, is_among, is_digits, is_one_symbol, number};
use crate::notation::layout::{Expected, Fault, Grid, Parsed, margin, row, two_sizes};
use crate::notation::symbols::Symbols;
use crate::{Diagnostic, Kind};

/// The line of text above a table.
pub(super) struct Title<'a> {
    pub line: &'a str,
    pub fields: Vec<&'a str>,
    /// Whether it has the separator of the rows, or is aligned with them on the right.
    pub is_set_out_alike: bool,
}

impl Title<'_> {
    /// Whether it labels so many columns: it counts, or it is set out in as many fields.
    fn is_header(&self, width: usize) -> bool {
        let (fields, is_indented) = (&self.fields[..], self.line.starts_with(' '));
        let after_corner = fields.get(1..).unwrap_or_default();
        let counts = count_on(fields) && (fields.len() > 2 || is_indented)
            || count_on(after_corner) && fields.len() == width;
        let fits = (fields.len() == width || fields.len() + 1 == width) && !after_corner.contains(&"");
        counts || fits && self.is_set_out_alike
    }
}

/// Moves the labels of a table out of its rows.
pub(super) fn take<'a>(grid: &mut Grid<'a>, title: Option<Title<'a>>, expected: Expected) -> Parsed<'a, ()> {
    let (mut header, mut has_corner) = (std::mem::take(&mut grid.column_labels), false);
    if header.is_empty() && grid.rows.len() > 1 && is_first_row_header(grid, expected)? {
        header = grid.rows.remove(0);
        has_corner = header.len() < grid.rows[0].len() || header.len() == 1;
        // Some data frames print the type of each column below its label.
        let is_types = |row: &[&str]| {
            row.iter().all(|&field| {
                field == "---" || field == row[0] && field.len() > 2 && is_word(field, expected.symbols)
            })
        };
        grid.rows.drain(..grid.rows[..grid.rows.len() - 1].iter().take_while(|row| is_types(row)).count());
    } else if let Some(title) = title.filter(|title| header.is_empty() && title.is_header(grid.rows[0].len()))
    {
        has_corner = title.fields.len() < grid.rows[0].len() && title.line.starts_with(' ');
        header = title.fields;
    }
    let has_blank_corner = header.first().is_some_and(|corner| bare(corner).is_empty());
    if grid.row_labels.is_empty()
        && is_first_column_labels(grid, &header, has_corner || has_blank_corner, expected)?
    {
        grid.row_labels = grid.rows.iter_mut().map(|row| row.remove(0)).collect();
    }
    let fields = grid.rows.iter().map(Vec::len).max().unwrap_or(0);
    if !grid.row_labels.is_empty() && (has_blank_corner || header.len() == fields + 1) {
        header.remove(0);
    }
    grid.column_labels = header;
    check(grid, expected)
}

/// Whether a field could be a label and could not be a cell or a row of them.
fn is_word(field: &str, symbols: &Symbols) -> bool {
    bare(field).contains(char::is_alphabetic)
        && !symbols.resembles_cell(field)
        && !row::cells(field, symbols).iter().all(|cell| symbols.resembles_cell(cell))
}

/// Whether these are letters in turn, or different words that are not just a pair of unknown symbols.
fn are_names(labels: &[&str], symbols: &Symbols) -> bool {
    let are_words = labels.iter().all(|label| is_word(label, symbols)) && are_distinct(labels);
    let is_pair = labels.len() <= 2 && labels.iter().all(|label| is_one_symbol(bare(label)));
    count_on(labels) && !is_digits(bare(labels[0])) || are_words && !is_pair
}

fn are_distinct(labels: &[&str]) -> bool {
    labels.iter().collect::<HashSet<_>>().len() == labels.len()
}

fn is_first_row_header<'a>(grid: &Grid<'a>, expected: Expected) -> Parsed<'a, bool> {
    let (first, below, symbols) = (&grid.rows[0][..], &grid.rows[1..], expected.symbols);
    let column: Vec<_> = below.iter().map(|row| row[0]).collect();
    let is_above_labels = count_on(&column) || column.iter().all(|label| is_word(label, symbols));
    let is_short =
        below.iter().all(|row| row.len() == first.len() + 1) && (below.len() > 1 || !expected.is_ragged);
    let is_above_joined = below.iter().all(|row| row.len() == 2 && row::cells(row[1], symbols).len() > 1);
    // Only the labels of rows ever count down, so `1,0` is cells.
    let counts_across = count_on(&first[1..]) && step(first[1], first[2]) == Some(1);
    // The corner above the labels of the rows is missing, blank, or a word.
    let has_corner = match bare(first[0]) {
        _ if is_short => count_on(first) || matches!(first, [label] if is_digits(label)),
        _ if is_above_joined && count_on(first) => true,
        "" => counts_across || first.len() > 1 && are_names(&first[1..], symbols),
        // Among rows that have words for labels, `top 0 1` is one of them.
        _ if is_word(column[0], symbols) && first[1..].iter().all(|label| symbols.is_cell(label)) => false,
        corner => is_word(corner, symbols) && counts_across,
    };
    let is_joined_numbers =
        is_above_joined && first.len() <= 2 && count_from_start(&row::cells(first[first.len() - 1], symbols));
    let is_above_one_row = is_short && column == ["0"];
    if (has_corner || is_joined_numbers) && (is_above_labels || is_above_one_row)
        || first.len() > 1 && are_names(first, symbols)
    {
        return Ok(true);
    }
    let counts_up = count_on(first)
        && first.iter().all(|label| is_digits(bare(label)))
        && number(bare(first[0])) <= Some(1)
        && bare(first[0]) < bare(first[1]);
    let (rows, columns) = (below.len(), first.len());
    match first.iter().all(|label| symbols.is_cell(label)) {
        _ if !counts_up || below.iter().any(|row| row.len() > columns) => Ok(false),
        false => Ok(columns > 2 || !is_digits(below[0][0]) || expected.size == Some((rows, columns))),
        true if expected.is_unlabelled || rows == 1 && columns == 2 => Ok(false),
        true => {
            let readings = [("labels", (rows, columns)), ("cells", (rows + 1, columns))];
            expected.choose(first[0], "this line may number the columns, or be a row of cells", readings)
        }
    }
}

fn is_first_column_labels<'a>(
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
    let mut fields = grid.rows.iter().flat_map(|row| &row[1..]);
    if column.iter().all(|label| is_word(label, symbols)) || count_on(&column) && is_word(column[0], symbols)
    {
        let is_lone_letter = matches!(column[..], [label] if is_one_symbol(label));
        let has_cells =
            fields.any(|field| row::cells(field, symbols).iter().all(|cell| symbols.is_cell(cell)));
        return Ok(
            are_distinct(&column) && (!header.is_empty() || column.len() > 2 || has_cells && !is_lone_letter)
        );
    }
    let (rows, columns) = (column.len(), grid.rows[0].len());
    let are_numbers = column.iter().all(|label| is_digits(bare(label).trim_matches('*')));
    let is_below_corner = has_corner && (header.len() > 1 || columns == 2);
    if !are_numbers || is_below_corner || !count_from_start(&column) {
        return Ok(are_numbers && is_below_corner);
    }
    // The column counts. So it is labels if the cells are written in another way, or if the header leaves it out.
    let are_cells = column.iter().all(|label| symbols.is_cell(label));
    let is_unlike = |&field: &&str| match number(bare(field)) {
        _ if columns == 2 && row::cells(field, symbols).len() > 1 => {
            symbols.modulus() <= 10 || !is_digits(field)
        }
        Some(_) => false,
        None => !(matches!(field, "" | "~" | "?") || are_cells && symbols.spells_off(field)),
    };
    let is_corner_named =
        header.len() == columns && (count_on(&header[1..]) && !count_on(header) || !are_cells && rows > 3);
    let is_header_short = header.len() + 1 == columns;
    let doubt = "the first column may number the rows, or be cells";
    let readings = [("labels", (rows, columns - 1)), ("cells", (rows, columns))];
    match expected.size {
        _ if fields.any(is_unlike) || is_corner_named || is_header_short && !are_cells => Ok(true),
        _ if is_header_short => expected.choose(column[0], doubt, readings),
        Some((_, wanted)) => Ok(wanted + 1 == columns || wanted != columns && !are_cells),
        // The rest is a square. Above ten states we part cells ourselves, and what we write must have one reading.
        None if are_cells && rows > 2 && columns == rows + 1 && symbols.modulus() <= 10 => {
            expected.choose(column[0], doubt, readings)
        }
        None if are_cells => Ok(false),
        None => {
            let states = column.iter().filter_map(|label| number(bare(label))).max().unwrap_or(0) + 1;
            let why = Diagnostic::new(Kind::TwoReadings, doubt).with_fix(
                "labels",
                "size",
                format_args!("{rows}x{}", columns - 1),
            );
            Err(Fault::of(column[0], why.with_fix("cells", "states", states)))
        }
    }
}

/// Labels must agree with the cells.
fn check<'a>(Grid { rows, row_labels, column_labels, .. }: &Grid<'a>, expected: Expected) -> Parsed<'a, ()> {
    let should_count = |labels: &[&str]| {
        labels.len() > 2 && count_on(&labels[..2]) || labels.iter().all(|label| is_digits(label))
    };
    if let Some(label) = [row_labels, column_labels]
        .into_iter()
        .filter(|labels| should_count(labels))
        .find_map(|labels| out_of_turn(labels))
    {
        return Err(Fault::new(label, "this label is out of turn, so cells may be missing or out of order"));
    }
    if column_labels.is_empty() && count_on(row_labels) && !count_from_start(row_labels) {
        return Err(Fault::new(
            row_labels[0],
            "these labels do not count from the start, so rows may be missing",
        ));
    }
    let cells = |row: &Vec<&str>| {
        if let [field] = row[..] { row::cells(field, expected.symbols).len().max(1) } else { row.len() }
    };
    let width = rows.iter().map(cells).max().unwrap_or(0);
    if column_labels.len() != width && count_on(column_labels) {
        let (labels, cells) = (counted(column_labels.len(), "label"), counted(width, "cell"));
        return Err(Fault::new(
            column_labels[0],
            format!("this line has {labels}, but the rows have {cells}"),
        ));
    }
    let is_place = |label: &&str| is_among(bare(label), &["row", "col", "column", "x", "y", "i", "j"]);
    if matches!(&column_labels[..], [one, other] | [one, other, _] if is_place(one) && is_place(other))
        && !(width == 3 && count_on(column_labels))
    {
        return Err(Fault::new(
            column_labels[0],
            "this table lists the places of cells; draw the board, with a line for each row",
        ));
    }
    // Named boards, each flat on its line, look like labelled rows.
    let (side, height) = (width.isqrt(), row_labels.len());
    let are_names =
        row_labels.first().is_some_and(|label| Ordinal::of(label).is_none() || margin::numbers_board(label));
    let may_be_flat =
        side > 2 && side * side == width && height != width && expected.size.is_none() && !expected.is_ragged;
    if are_names && height > 1 && may_be_flat {
        let readings = [("a board on each line", (side, side)), ("one board", (height, width))];
        return Err(Fault::of(
            row_labels[0],
            two_sizes("each line may be a row, or a whole board", readings),
        ));
    }
    Ok(())
}
