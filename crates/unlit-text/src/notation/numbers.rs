//! A grid of whole numbers, in any notation that a board may have.

use super::layout::token::{bare, number};
use super::layout::{Expected, Grid, Parsed};
use super::symbols::{Cell, Symbols};
use super::{Given, ReadError, interpret};
use unlit_core::Shape;

/// One grid of signed whole numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbers {
    /// Its rows may differ in length, and `~` is a hole.
    pub shape: Shape,
    /// The number in each cell of the shape, in reading order.
    pub values: Vec<i64>,
    /// A label for each row, or none.
    pub row_labels: Vec<String>,
    /// A label for each column, or none.
    pub column_labels: Vec<String>,
}

/// Reads a text that is one grid and nothing else. Where no row has a separator, each digit is a cell, as in
/// `010/101`. Nothing is folded: a flat list is one row.
pub fn numbers(text: &str) -> Result<Numbers, ReadError> {
    Given::Text(text).numbers()
}

impl Given<'_> {
    pub fn numbers(self) -> Result<Numbers, ReadError> {
        self.read(Expected::any(&Symbols::numerals()), numbers_in)
    }
}

fn numbers_in(grid: Grid<'_>) -> Parsed<'_, Numbers> {
    let mut symbols = Symbols::numerals();
    interpret::settle(&grid, &mut symbols, false)?;
    let is_cell = |token: &&str| symbols.of(token) != Cell::HOLE;
    let value = |token| {
        number(bare(token)).map_or_else(|| interpret::cell(token, &symbols).map(|cell| cell.0.into()), Ok)
    };
    let owned =
        |labels: &[&str]| labels.iter().map(|label| bare(label).trim_matches(',').to_owned()).collect();
    Ok(Numbers {
        shape: Shape::from_rows(grid.rows.iter().map(|row| row.iter().map(is_cell))),
        values: grid.tokens().filter(is_cell).map(value).collect::<Result<_, _>>()?,
        row_labels: owned(&grid.row_labels),
        column_labels: owned(&grid.column_labels),
    })
}
