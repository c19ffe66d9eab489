//! The grammar of a board: where the cells are in a text, whatever they stand for.
//!
//! | Notation | Rows are marked by | For example |
//! | --- | --- | --- |
//! | [`table`] | Lines | Typed rows, CSV, Markdown, box drawings, what pandas or R print |
//! | [`row`] | Slashes | `110/100` |
//! | [`code`] | Brackets | `A = [1 0; 0 1]`, `np.array([[1, 0], [0, 1]]).T` |
//! | [`latex`] | `\\` | `\begin{pmatrix} 1 & 0 \\ 0 & 1 \end{pmatrix}` |
//!
//! The [`kind`] of its first line says which of them a text is in. Each gives a [`Grid`] of tokens that are slices of
//! the text, so that any of them can be blamed. Each is closed: what it has no rule for is a [`Fault`].

pub(crate) mod code;
pub(crate) mod kind;
pub(crate) mod labels;
pub(crate) mod latex;
pub(crate) mod margin;
mod passage;
pub mod row;
pub(crate) mod table;
pub mod token;

pub(crate) use passage::Passage;

use std::fmt::Display;

use self::kind::LineKind;
use super::symbols::Symbols;
use crate::{Diagnostic, Kind};

/// The tokens of one board. A blank cell is an empty token, and no row is empty.
#[derive(Debug, Default)]
pub(crate) struct Grid<'a> {
    pub rows: Vec<Vec<&'a str>>,
    pub row_labels: Vec<&'a str>,
    pub column_labels: Vec<&'a str>,
    /// Whether slashes or nested brackets show where the board ends, so that even one row is all of it.
    pub is_whole: bool,
    /// The number of states that code gives its cells, as `GF(3)` does, and where it says so.
    pub modulus: Option<(u64, &'a str)>,
}

/// What is known of a board before it is parsed.
#[derive(Clone, Copy)]
pub(crate) struct Expected<'s> {
    pub symbols: &'s Symbols,
    /// Its rows and columns, which choose between two readings.
    pub size: Option<(usize, usize)>,
    /// Whether its rows may differ in length.
    pub is_ragged: bool,
}

/// A refusal of a slice of the text. Finding its line takes time, and waits until it is reported.
#[derive(Debug)]
pub(crate) struct Fault<'a> {
    pub at: &'a str,
    pub why: Box<Diagnostic>,
}

pub(crate) type Parsed<'a, T> = Result<T, Fault<'a>>;

impl<'a> Grid<'a> {
    pub fn new(rows: Vec<Vec<&'a str>>, is_whole: bool) -> Self {
        Self { rows, is_whole, ..Self::default() }
    }

    pub fn tokens(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().flatten().copied()
    }
}

impl<'a> Fault<'a> {
    pub fn new(at: &'a str, message: impl Display) -> Self {
        Self::of(at, Diagnostic::new(Kind::Mistake, message))
    }

    pub fn of(at: &'a str, why: Diagnostic) -> Self {
        Self { at, why: why.into() }
    }

    pub fn elided(at: &'a str) -> Self {
        Self::new(at, "cells are left out here; print the whole board")
    }
}

impl<'s> Expected<'s> {
    /// A drawing about which only the symbols are known.
    pub fn any(symbols: &'s Symbols) -> Self {
        Self { symbols, size: None, is_ragged: true }
    }

    /// Whether the first of two readings holds. Each has a meaning and a size, and the expected size chooses.
    pub fn choose<'a>(
        self,
        at: &'a str,
        doubt: &str,
        readings: [(&str, (usize, usize)); 2],
    ) -> Parsed<'a, bool> {
        let [(_, first), (_, second)] = readings;
        match self.size {
            Some((_, columns)) if first.1 != second.1 => Ok(columns == first.1),
            Some((rows, _)) => Ok(rows == first.0),
            None => Err(Fault::of(at, two_sizes(doubt, readings))),
        }
    }
}

/// The refusal of two readings that differ in size.
pub(crate) fn two_sizes(doubt: impl Display, readings: [(&str, (usize, usize)); 2]) -> Diagnostic {
    readings.into_iter().fold(Diagnostic::new(Kind::TwoReadings, doubt), |why, (meaning, (rows, columns))| {
        why.with_fix(meaning, "size", format_args!("{rows}x{columns}"))
    })
}

/// The grid of a text that is one board and nothing else, as the value of an option is.
pub(crate) fn only_grid<'a>(text: &'a str, expected: Expected) -> Parsed<'a, Grid<'a>> {
    let kind = |line| LineKind::of(line, expected.symbols);
    let lines =
        text.split(['\n', '\r']).filter(|line| !matches!(kind(line), LineKind::Blank | LineKind::Comment));
    let lines: Vec<_> = lines.collect();
    let Some(&first) = lines.first() else { return Err(Fault::new(text, "expected rows of cells")) };
    let rest = &text[super::line::offset_in(text, first)..];
    match kind(first) {
        LineKind::Code => only(code::grids(code::declaration(margin::prompt(rest).1).1, expected)?),
        LineKind::Latex => latex::parse(rest, expected),
        LineKind::Slashes => {
            let rows = lines.iter().map(|line| row::slashed(line.trim(), expected.symbols));
            Ok(Grid::new(rows.collect::<Parsed<Vec<_>>>()?.concat(), true))
        }
        _ => table::parse(None, &lines, expected),
    }
}

/// The grid of a text that should have no other.
pub(crate) fn only(mut grids: Vec<Grid<'_>>) -> Parsed<'_, Grid<'_>> {
    match grids.get(1) {
        Some(other) => Err(Fault::new(other.rows[0][0], "expected one board, but another starts here")),
        None => Ok(grids.remove(0)),
    }
}
