//! A grid of whole numbers, in any notation that a board may have.

use super::ReadError;
use super::error::quote;
use super::layout::{self, Alphabet, Passage, token};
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

struct Numerals {
    is_wide: bool,
}

fn signed(token: &str) -> Option<i64> {
    let token = token::bare(token);
    let size = i64::try_from(token::number(token.strip_prefix('-').unwrap_or(token))?).ok()?;
    Some(if token.starts_with('-') { -size } else { size })
}

impl Alphabet for Numerals {
    fn is_cell(&self, token: &str) -> bool {
        token == "~" || signed(token).is_some() && (self.is_wide || token.len() == 1)
    }

    fn is_off(&self, token: &str) -> bool {
        signed(token) == Some(0)
    }

    fn is_wide(&self) -> bool {
        self.is_wide
    }
}

/// Reads a text that is one grid and nothing else. Where no row has a separator, each digit is a cell, as in
/// `010/101`. Nothing is folded: a flat list is one row.
pub fn numbers(text: &str) -> Result<Numbers, ReadError> {
    let passage = Passage::new(text);
    let is_joined = |row: &str| row.trim().chars().all(|symbol| matches!(symbol, '0'..='9' | '~'));
    let is_wide = !text.split(['/', '\n']).all(is_joined);
    let rows = layout::rows(passage.text(), &Numerals { is_wide });
    let rows = rows.map_err(|fault| passage.error(fault.at, fault.message))?;
    let value = |token: &&str| {
        signed(token)
            .ok_or_else(|| passage.error(token, format!("expected a whole number, found {}", quote(token))))
    };
    Ok(Numbers {
        shape: Shape::from_rows(rows.iter().map(|row| row.iter().map(|&token| token != "~"))),
        values: rows.iter().flatten().filter(|&&token| token != "~").map(value).collect::<Result<_, _>>()?,
        row_labels: Vec::new(),
        column_labels: Vec::new(),
    })
}
