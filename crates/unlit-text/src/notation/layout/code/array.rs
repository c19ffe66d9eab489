//! The values of expressions, and the few things that can be done to them.

use crate::notation::error::counted;
use crate::notation::layout::token::{bare, is_quoted, number};
use crate::notation::layout::{Expected, Fault, Grid, Parsed, row};
use crate::notation::symbols::Symbols;

pub(super) type Rows<'a> = Vec<Vec<&'a str>>;

#[derive(Debug)]
pub(super) enum Value<'a> {
    /// A cell, a string with its quotes, or a name.
    Word(&'a str),
    List(List<'a>),
    Matrix(Rows<'a>),
    /// A matrix whose rows are parted by semicolons or line breaks. Inside another, MATLAB would join it to its
    /// neighbours.
    Block(Rows<'a>),
    Boards(Vec<Value<'a>>),
}

/// A flat list of words. It is not empty, unless it is MATLAB's `[]`.
#[derive(Debug, Default)]
pub(super) struct List<'a> {
    pub words: Vec<&'a str>,
    /// How many it has on each of its lines, if that is the same for all.
    pub line: Option<usize>,
    pub has_commas: bool,
    /// Whether it is R's `c(…)`, which fills a matrix by columns.
    pub is_r: bool,
}

/// The order in which a list fills a matrix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Rows,
    Columns,
}

/// The rows and the columns of a matrix, of which one may be left to follow from the other.
pub(super) type Sides = [Option<usize>; 2];

impl<'a> Value<'a> {
    pub fn flat(words: Vec<&'a str>) -> Self {
        Self::List(List { words, ..List::default() })
    }

    /// A list of lists: a matrix if they are rows, and otherwise several boards.
    pub fn nest(lists: Vec<Self>, at: &'a str, symbols: &Symbols) -> Parsed<'a, Self> {
        let is_row = |list: &Self| list.is_row(symbols) || matches!(list, Self::Block(_));
        let is_of_numbers =
            |list: &Self| matches!(list, Self::List(list) if list.words.iter().any(|word| !is_quoted(word)));
        if !lists.iter().all(is_row) && !lists.iter().any(is_of_numbers) {
            return Ok(Self::Boards(lists));
        }
        let row = |list| match list {
            Self::List(list) if !list.words.is_empty() => Ok(list.words),
            // OCaml has semicolons between the cells of a row.
            Self::Block(column) => Ok(column.concat()),
            _ => Err(Fault::new(at, "expected every item of this list to be a row like the others")),
        };
        lists.into_iter().map(row).collect::<Parsed<_>>().map(Self::Matrix)
    }

    /// Whether it is a list of cells, and not of strings that are rows.
    pub fn is_row(&self, symbols: &Symbols) -> bool {
        let is_cell = |word: &&str| {
            !is_quoted(word)
                || symbols.is_cell(word) && !row::is_joined(word, symbols)
                || row::cells(bare(word), symbols).len() <= 1
        };
        matches!(self, Self::List(list) if !list.words.is_empty() && list.words.iter().all(is_cell))
    }

    /// The rows of a value that `call` is about to rearrange. A list is one row.
    pub fn into_rows(self, call: &'a str, symbols: &Symbols) -> Parsed<'a, Rows<'a>> {
        match (self.is_row(symbols), self) {
            (true, Self::List(list)) => Ok(vec![list.words]),
            (_, Self::Matrix(rows) | Self::Block(rows))
                if rows.iter().flatten().all(|word| !is_quoted(word) || !row::is_joined(word, symbols)) =>
            {
                Ok(rows)
            }
            _ => Err(Fault::new(call, format!("expected a list or a matrix of cells for {call}"))),
        }
    }

    /// The sides that a value gives, as `3`, `-1`, `(2, 3)` and `2:3` do.
    pub fn sides(&self) -> Option<Vec<Option<usize>>> {
        let side = |word: &str| match number(word) {
            Some(-1) => Some(None),
            Some(side) => usize::try_from(side).ok().filter(|&side| side > 0).map(Some),
            None => (word == ":").then_some(None),
        };
        match self {
            Self::Word(word) => match word.split_once(':').map(|(from, to)| (side(from), side(to))) {
                Some((Some(Some(from)), Some(Some(to)))) if to == from + 1 => {
                    Some(vec![Some(from), Some(to)])
                }
                _ => Some(vec![side(word)?]),
            },
            Self::List(list) if list.words.is_empty() => Some(vec![None]),
            Self::List(list) => list.words.iter().map(|word| side(word)).collect(),
            _ => None,
        }
    }

    /// Adds the boards of a finished expression, which starts `at`.
    pub fn add_grids(self, at: &'a str, grids: &mut Vec<Grid<'a>>, expected: Expected) -> Parsed<'a, ()> {
        let symbols = expected.symbols;
        let is_text =
            |word: &&str| is_quoted(word) || !symbols.is_cell(word) && row::is_joined(word, symbols);
        let grid = match self {
            Self::Boards(boards) => {
                return boards.into_iter().try_for_each(|board| board.add_grids(at, grids, expected));
            }
            Self::Word(word) if is_quoted(word) => of_string(word, symbols)?,
            Self::Word(word) => return Err(Fault::new(word, "expected a board, such as [[1, 0], [0, 1]]")),
            Self::List(List { words, .. }) if words.is_empty() => {
                return Err(Fault::new(at, "expected a row, but this list is empty"));
            }
            Self::List(List { words, .. })
                if words.iter().all(|word| is_quoted(word) && word.contains('/')) =>
            {
                return words
                    .into_iter()
                    .try_for_each(|word| Self::Word(word).add_grids(at, grids, expected));
            }
            Self::List(List { words, .. })
                if words.iter().all(is_text)
                    || words.iter().any(|word| word.starts_with("00") || word.starts_with("01")) =>
            {
                of_strings(&words, symbols)?
            }
            Self::List(List { words, line, .. }) => {
                // A list that is laid out in even lines has those rows, unless it would fold otherwise.
                let side = words.len().isqrt();
                let is_row = |&line: &usize| {
                    line > 1
                        && expected.size.is_none_or(|size| size.1 == line)
                        && (line == side || side * side != words.len())
                };
                match line.filter(is_row) {
                    Some(line) => Grid::new(words.chunks(line).map(<[_]>::to_vec).collect(), true),
                    None => Grid::new(vec![words], false),
                }
            }
            Self::Block(rows)
                if rows.iter().all(|row| row.len() == 1)
                    && rows.iter().flatten().any(|word| row::is_joined(word, symbols))
                    && symbols.modulus() <= 10 =>
            {
                of_strings(&rows.concat(), symbols)?
            }
            Self::Matrix(rows) | Self::Block(rows) => {
                let is_column = rows.len() > 1 && rows[0].len() == 1;
                Grid::new(rows, !is_column)
            }
        };
        grids.push(grid);
        Ok(())
    }
}

/// A string that is a whole board.
pub(super) fn of_string<'a>(string: &'a str, symbols: &Symbols) -> Parsed<'a, Grid<'a>> {
    let text = string.trim_matches(['"', '\'', '`']).trim().trim_start_matches("\\\n");
    let lines =
        text.split('\n').flat_map(|line| line.split("\\n")).map(str::trim).filter(|line| !line.is_empty());
    let (mut parts, mut is_whole) = (Vec::new(), false);
    for line in lines {
        let split = row::parts(line, symbols);
        is_whole |= split.is_some() || !parts.is_empty();
        parts.extend(split.unwrap_or_else(|| vec![line]));
    }
    if parts.is_empty() {
        return Err(Fault::new(string, "expected a board, but this string is empty"));
    }
    Ok(Grid::new(row::of_parts(parts, symbols)?, is_whole))
}

/// Strings that are rows. A space is a cell that is off, if the rows have no other use for it.
fn of_strings<'a>(strings: &[&'a str], symbols: &Symbols) -> Parsed<'a, Grid<'a>> {
    let inside = |string: &&'a str| if is_quoted(string) { &string[1..string.len() - 1] } else { *string };
    let rows: Vec<_> = strings.iter().map(inside).collect();
    let is_padded = |row: &&str| row.starts_with(' ') || row.ends_with(' ') || row.contains("  ");
    let is_on_or_space = |mark: char| {
        mark == ' ' || !mark.is_ascii_digit() && !symbols.spells_off(mark.encode_utf8(&mut [0; 4]))
    };
    if rows.iter().any(is_padded)
        && rows.iter().all(|row| !row.is_empty() && row.chars().all(is_on_or_space))
        && !symbols.is_wide
    {
        let cells = |row: &'a str| row.split_inclusive(|_| true).map(str::trim).collect();
        return Ok(Grid::new(rows.into_iter().map(cells).collect(), true));
    }
    // `"10"` may be meant as two cells or as one, and a wrong guess would go unnoticed.
    let is_number = |row: &&&str| row.len() > 1 && row.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(row) = rows.iter().find(is_number).filter(|_| symbols.is_wide && symbols.names.is_none()) {
        return Err(Fault::new(row, "above ten states, write each row as an array, such as [1,0] or [10]"));
    }
    let rows = row::of_parts(rows, symbols)?;
    let is_column = rows.len() > 1 && rows.iter().all(|row| row.len() == 1);
    Ok(Grid::new(rows, !is_column))
}

fn check_even<'a>(rows: &[Vec<&'a str>]) -> Parsed<'a, ()> {
    match rows.iter().find(|row| row.len() != rows[0].len()) {
        Some(row) => {
            let (found, wanted) = (counted(row.len(), "cell"), rows[0].len());
            Err(Fault::new(row[0], format!("this row has {found}, but the first has {wanted}")))
        }
        None => Ok(()),
    }
}

pub(crate) fn transposed<'a>(rows: &[Vec<&'a str>]) -> Parsed<'a, Rows<'a>> {
    check_even(rows)?;
    Ok((0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).collect()).collect())
}

/// The same cells with other sides. They are taken and placed in the same order.
pub(super) fn reshaped<'a>(
    rows: Rows<'a>,
    sides: Sides,
    order: Order,
    call: &'a str,
) -> Parsed<'a, Rows<'a>> {
    check_even(&rows)?;
    let (height, width) = (rows.len(), rows[0].len());
    let cells = height * width;
    let (new_height, new_width) = match sides {
        [Some(rows), Some(columns)] => (rows, columns),
        [Some(rows), None] => (rows, cells / rows),
        [None, Some(columns)] => (cells / columns, columns),
        [None, None] => (0, 0),
    };
    if new_height.checked_mul(new_width) != Some(cells) {
        return Err(Fault::new(
            call,
            format!("{} do not fill the size that is given here", counted(cells, "cell")),
        ));
    }
    let cell = |row: usize, column: usize| match order {
        Order::Rows => {
            let index = row * new_width + column;
            rows[index / width][index % width]
        }
        Order::Columns => {
            let index = column * new_height + row;
            rows[index % height][index / height]
        }
    };
    Ok((0..new_height).map(|row| (0..new_width).map(|column| cell(row, column)).collect()).collect())
}
