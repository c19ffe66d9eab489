//! What the code around a list says about its rows and columns: `matrix(c(…), nrow = 3)`, `int a[2][3] = {…}`.

use super::lexer::Kind;
use super::tree::{Group, Item};
use crate::notation::layout::Tokens;

/// Functions whose number is a modulus, and no side.
const RINGS: [&str; 4] = ["GF", "Integers", "Zmod", "IntegerModRing"];

/// The words around a list.
#[derive(Default)]
struct Hints {
    rows: Option<usize>,
    columns: Option<usize>,
    /// Numbers that have no name, in order. Zero stands for NumPy's -1.
    numbers: Vec<usize>,
    /// R, MATLAB, Julia and Fortran fill the columns first.
    is_by_columns: bool,
    is_by_rows: bool,
}

/// The rows of the list `data`, if the group that it is somewhere in gives a size that suits it.
pub(super) fn fold<'a>(cells: &[&'a str], data: &Group, around: &Group) -> Option<Tokens<'a>> {
    let is_r = data.callee == "c"
        && (around.function() == "matrix" || matches!(around.callee, "array" | "structure"));
    let mut hints =
        Hints { is_by_columns: is_r || around.callee.eq_ignore_ascii_case("reshape"), ..Hints::default() };
    hints.gather(around, data);
    let count = cells.len();
    let other = |side: usize| count.checked_div(side);
    let from_pair = |pair: &[usize]| match *pair {
        [0, columns] => other(columns),
        [rows, columns] => {
            (rows > 0 && (columns == 0 || rows.checked_mul(columns) == Some(count))).then_some(rows)
        }
        _ => None,
    };
    let rows = hints
        .rows
        .or_else(|| other(hints.columns?))
        .or_else(|| hints.numbers.windows(2).rev().find_map(from_pair));
    let rows = rows.or_else(|| match (around.function(), &hints.numbers[..]) {
        ("Partition", &[columns]) => other(columns),
        ("matrix" | "Matrix", &[rows]) => Some(rows),
        (_, &[side]) => (other(side) == Some(side)).then_some(side),
        _ => None,
    });
    let rows = rows.filter(|&rows| rows > 0 && count.is_multiple_of(rows))?;
    let columns = count / rows;
    if hints.columns.is_some_and(|given| given != columns) {
        return None;
    }
    let cut = |length| cells.chunks(length).map(<[_]>::to_vec).collect();
    Some(if hints.is_by_columns && !hints.is_by_rows { transposed(cut(rows)) } else { cut(columns) })
}

impl Hints {
    fn gather(&mut self, group: &Group, data: &Group) {
        let (mut key, mut word) = ("", "");
        for item in &group.items {
            match item {
                Item::Group(inner) if std::ptr::eq(&**inner, data) || RINGS.contains(&inner.callee) => {}
                Item::Group(inner) => self.gather(inner, data),
                Item::Token(token) => match token.kind {
                    Kind::Assign => key = word,
                    Kind::Word | Kind::Quoted => {
                        word = token.text;
                        self.take(std::mem::take(&mut key), word);
                    }
                    _ => key = "",
                },
            }
        }
    }

    fn take(&mut self, key: &str, value: &str) {
        let number = if value == "-1" { Some(0) } else { value.trim_end_matches('L').parse().ok() };
        match key.to_ascii_lowercase().as_str() {
            "rows" | "nrow" | "nrows" | "height" | "h" => self.rows = number,
            "columns" | "cols" | "ncol" | "ncols" | "width" | "w" => self.columns = number,
            "byrow" => self.is_by_rows = value.starts_with('T'),
            "order" => self.is_by_columns = value == "F",
            "" if matches!(value, "TRUE" | "T") => self.is_by_rows = true,
            "" | "size" | "side" | "n" => self.numbers.extend(number),
            // R prints the sides 2 and 3 as the range `2:3`.
            first if self.is_by_columns => {
                self.numbers
                    .extend(first.parse().ok().zip(number).map(<[usize; 2]>::from).into_iter().flatten());
            }
            _ => {}
        }
    }
}

/// Rows of unequal length are left as they are, to be refused.
pub(super) fn transposed(rows: Tokens) -> Tokens {
    let width = rows.first().map_or(0, Vec::len);
    match rows.iter().all(|row| row.len() == width) {
        true => (0..width).map(|column| rows.iter().map(|row| row[column]).collect()).collect(),
        false => rows,
    }
}
