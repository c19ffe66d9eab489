//! Boards with a line for each row: typed, saved by a spreadsheet, or printed with borders and labels.
//!
//! The steps are taken in order, each on the whole table: [`borders`] are dropped, lines are cut into fields,
//! [`headers`] are set aside, and [`blanks`] become cells that are off.

mod blanks;
mod borders;
mod headers;

use super::margin::{self, Margins};
use super::row::{self, is_bar, is_separator};
use super::token::{self, bare, is_digits, is_elision};
use super::{Expected, Fault, Grid, Parsed, labels};
use crate::notation::line::{is_blank, offset_in};

/// What stands between the cells of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Parting {
    /// Bars, and whether there is one before the first cell and after the last.
    Bars {
        left: bool,
        right: bool,
    },
    Mark(char),
    /// Spaces, or nothing at all.
    Spaces,
}

/// Parses the lines of a table. The line above, if it is text, may be a title or the labels of the columns.
pub(crate) fn parse<'a>(
    above: Option<&'a str>,
    lines: &[&'a str],
    expected: Expected,
) -> Parsed<'a, Grid<'a>> {
    let symbols = expected.symbols;
    let margins = |line| Margins::of(line, symbols.is_cell(">"));
    let end = lines[0].trim_end().len();
    let mut lines =
        borders::without(lines.iter().copied().map(margins).collect(), above.is_some(), expected)?;
    // SymPy and Maple put a pair of brackets with nothing in it between rows.
    let first = lines[0].body;
    lines.retain(|line| !line.has_brackets || !line.body.trim().is_empty() || line.body.len() < 2);
    if let Some(odd) = lines.iter().find(|line| line.has_brackets != lines[0].has_brackets) {
        return Err(Fault::new(odd.body, "expected brackets around every row, or around none"));
    }
    let parting = Parting::of(&lines, expected);
    let mut grid = Grid::new(lines.iter().map(|line| parting.fields(line.body, expected)).collect(), false);
    if let Some(empty) =
        lines.iter().zip(&grid.rows).find(|(_, row)| row.is_empty()).map(|(line, _)| line.body)
    {
        return Err(Fault::new(empty, "expected a row of cells"));
    }
    if grid.rows.is_empty() {
        return Err(Fault::new(first, "expected a row of cells"));
    }
    // Dots are cells where rows are typed with nothing between them.
    let is_parted = grid.rows.iter().any(|row| row.len() > 2);
    if let Some(token) = grid.tokens().find(|token| is_elision(token) && is_parted) {
        return Err(Fault::elided(token));
    }
    if let [line] = lines[..]
        && parting == Parting::Mark(';')
        && grid.tokens().all(|field| row::is_decimal(field) && field.len() == 3)
    {
        // A lone `1,0;0,0` is two rows, and not two decimal numbers.
        return Ok(Grid::new(row::of_parts(line.body.split(';').collect(), symbols)?, true));
    }
    take_labels(&lines, &mut grid)?;
    let title = above.map(|line| margins(line).body).map(|line| headers::Title {
        line,
        fields: Parting::of(&[margins(line)], expected).fields(line, expected),
        is_aligned: parting != Parting::Spaces || above.is_some_and(|above| above.trim_end().len() == end),
    });
    let mut grid = complete(grid, title, matches!(parting, Parting::Bars { right: true, .. }), expected)?;
    if parting == Parting::Spaces && lines.len() == 1 && grid.column_labels.is_empty() {
        split_groups(&mut grid, expected);
    }
    if grid.column_labels.is_empty() && !expected.is_ragged {
        check_spacing(&lines, &grid, expected)?;
    }
    Ok(grid)
}

/// Makes a grid of rows of fields, which LaTeX has too.
pub(super) fn of_fields<'a>(rows: Vec<Vec<&'a str>>, expected: Expected) -> Parsed<'a, Grid<'a>> {
    complete(Grid::new(rows, false), None, true, expected)
}

fn complete<'a>(
    mut grid: Grid<'a>,
    title: Option<headers::Title<'a>>,
    has_edges: bool,
    expected: Expected,
) -> Parsed<'a, Grid<'a>> {
    blanks::drop_margins(&mut grid, expected);
    headers::take(&mut grid, title, expected)?;
    // Where cells may be large numbers, one separator shows that none are joined.
    if expected.symbols.modulus() <= 10 || grid.rows.iter().all(|row| row.len() == 1) {
        for row in &mut grid.rows {
            if let [field] = row[..]
                && let cells = row::cells(field, expected.symbols)
                && !cells.is_empty()
                && !row::is_decimal(field)
            {
                *row = cells;
            }
        }
    }
    blanks::settle(&mut grid, has_edges, expected)?;
    Ok(grid)
}

impl Parting {
    fn of(lines: &[Margins], expected: Expected) -> Self {
        let bodies = || lines.iter().map(|line| line.body);
        // A mark that only trails rows of several cells, as in `1 1 0;`, parts nothing.
        let parts_cells = |mark: char| {
            let is_inside = |body: &str| body.trim_matches(|end| end == mark || is_blank(end)).contains(mark);
            let is_one_cell = |body| row::cells(body, expected.symbols).len() <= 1;
            let is_uneven = || bodies().any(|body| body.starts_with(mark) != lines[0].body.starts_with(mark));
            bodies().any(is_inside)
                || bodies().any(|body| body.contains(mark))
                    && bodies().all(is_one_cell)
                    && (mark != '\t' || is_uneven())
                    && !expected.symbols.is_wide
        };
        if bodies().any(|body| body.contains(is_bar)) {
            let ends = || bodies().map(|body| body.trim_matches(is_blank));
            let left = ends().all(|body| body.starts_with(is_bar));
            let labels: Vec<_> = ends()
                .filter_map(|body| Some(body.split(is_bar).next()?.trim()).filter(|label| !label.is_empty()))
                .collect();
            let is_labelled = labels::count_from_start(&labels) && labels.len() + 1 >= lines.len();
            return Self::Bars {
                left,
                right: left || is_labelled && ends().all(|body| body.ends_with(is_bar)),
            };
        }
        let is_free = |mark: char| match mark {
            ',' => !bodies().any(|body| body.contains("[,")),
            '&' => !expected.symbols.is_cell("&"),
            '\t' => !bodies().all(|body| body.contains(",\t")),
            _ => true,
        };
        let mark = ['\t', ';', '&', ','].into_iter().find(|&mark| is_free(mark) && parts_cells(mark));
        mark.map_or(Self::Spaces, Self::Mark)
    }

    fn fields<'a>(self, body: &'a str, expected: Expected) -> Vec<&'a str> {
        let trim = |field: &'a str| field.trim_matches(is_blank);
        let mut fields: Vec<_> = match self {
            Self::Bars { left, right } => {
                let body = body.trim_matches(is_blank);
                let body = body.strip_prefix(is_bar).filter(|_| left).unwrap_or(body);
                let body = body.strip_suffix(is_bar).filter(|_| right).unwrap_or(body);
                body.split(is_bar).map(trim).collect()
            }
            Self::Mark(mark) => {
                let mut is_quoted = false;
                let is_end = move |character| {
                    is_quoted ^= character == '"';
                    character == mark && !is_quoted
                };
                body.split(is_end).map(trim).collect()
            }
            Self::Spaces => row::words(body, expected.symbols).collect(),
        };
        fields.shrink_to_fit();
        fields
    }
}

/// Takes the labels that punctuation sets off, as in `Row 1:`. Every row has one, unless the first introduces the board.
fn take_labels<'a>(lines: &[Margins<'a>], grid: &mut Grid<'a>) -> Parsed<'a, ()> {
    let labels: Vec<_> = lines.iter().filter_map(|line| line.label).collect();
    // R numbers the first cell of each line of a vector.
    let mut next = 1;
    let is_vector = labels.len() == lines.len()
        && labels.iter().zip(&grid.rows).all(|(label, row)| {
            let is_index = label.starts_with('[') && bare(label).parse() == Ok(next);
            next += row.len();
            is_index
        });
    match labels[..] {
        [] => {}
        _ if is_vector => grid.rows = vec![grid.rows.concat()],
        _ if labels.len() == lines.len() && labels.iter().all(|&label| label == "[1]") => {}
        [label] if lines[0].label.is_some() && is_board_label(label, lines[0].body) => {}
        _ if labels.len() == lines.len() => grid.row_labels = labels,
        // The first line may be the labels of the columns.
        _ if labels.len() + 1 == lines.len()
            && lines[0].label.is_none()
            && labels::count_on(&grid.rows[0]) =>
        {
            grid.column_labels = grid.rows.remove(0);
            grid.row_labels = labels;
        }
        _ => return Err(Fault::new(labels[0], "expected a label on every row, or on none")),
    }
    Ok(())
}

/// `Start:`, or the `A =` of a matrix with no brackets.
fn is_board_label(label: &str, body: &str) -> bool {
    margin::introduces_board(label)
        || margin::numbers_board(label)
        || label.len() == 1 && !is_digits(label) && body.contains(' ')
}

/// A lone line of equally long words, `110 001 011`, has a row in each.
fn split_groups(grid: &mut Grid, expected: Expected) {
    let words = &grid.rows[0];
    let is_group = |word: &&str| row::is_joined(word, expected.symbols) && word.len() == words[0].len();
    if words.len() > 1 && words.iter().all(is_group) && expected.symbols.modulus() <= 10 {
        grid.rows = words.iter().map(|word| token::symbols(bare(word)).collect()).collect();
        grid.is_whole = true;
    }
}

/// Refuses spaces that may mean something: cells that are off, or the gap between two boards.
fn check_spacing<'a>(lines: &[Margins<'a>], grid: &Grid<'a>, expected: Expected) -> Parsed<'a, ()> {
    if lines.len() != grid.rows.len()
        || grid.tokens().any(|token| token.len() != grid.rows[0][0].len() || token.is_empty())
    {
        return Ok(());
    }
    let places = |index: usize| grid.rows[index].iter().map(move |token| offset_in(lines[index].body, token));
    let is_one_symbol = grid.tokens().all(|token| token == grid.rows[0][0] && !is_digits(token));
    if let Some(index) =
        (1..lines.len()).find(|&index| places(index).zip(places(0)).any(|(place, first)| place != first))
        && is_one_symbol
        && !expected.symbols.spells_off(grid.rows[0][0])
    {
        return Err(Fault::new(
            lines[index].body,
            "spaces do not stand for cells; write - for one that is off",
        ));
    }
    let wide_gap = |index: usize| {
        let gaps: Vec<_> =
            places(index).zip(places(index).skip(1)).map(|(left, right)| right - left).collect();
        let least = gaps.iter().min()?;
        gaps.iter().position(|gap| gap > least).filter(|_| {
            !lines[index].body.trim().contains(|mark| mark != ' ' && (is_separator(mark) || is_bar(mark)))
        })
    };
    match wide_gap(0) {
        Some(gap)
            if expected.size.is_none() && (1..lines.len()).all(|index| wide_gap(index) == Some(gap)) =>
        {
            let size = format!("{}x{}", grid.rows.len(), grid.rows[0].len());
            let why = "this wider gap may part two boards, which must stand one below the other";
            let why =
                crate::Diagnostic::new(crate::Kind::TwoReadings, why).with_fix("one board", "size", size);
            Err(Fault::of(grid.rows[0][gap + 1], why))
        }
        _ => Ok(()),
    }
}
