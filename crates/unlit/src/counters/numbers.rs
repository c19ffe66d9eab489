//! Boards and goals whose cells are numbers, in any notation that other boards have.

use unlit_core::Shape;
use unlit_core::model::MAX_COUNT;
use unlit_text::notation::ReadError;
use unlit_text::notation::error::quote;
use unlit_text::notation::layout::{self, Alphabet, Passage, token};

/// A drawing with a number in each cell.
#[derive(Debug)]
pub(super) struct Numbers {
    pub shape: Shape,
    /// `None` is any value.
    pub values: Vec<Option<u32>>,
}

/// What is known of a drawing before it is read.
#[derive(Clone, Copy)]
pub(super) struct Expected<'a> {
    /// The shape to which one row or column of as many cells is folded.
    pub shape: Option<&'a Shape>,
    /// Whether each row is one cell, so that `12` is twelve even with no separator in sight.
    pub is_one_column: bool,
    /// Whether a cell may be `?`.
    pub is_goal: bool,
}

/// Numbers, `?` and `~`. Unless it is wide, each digit is a cell, as on any other board.
struct Numerals {
    is_wide: bool,
}

impl Alphabet for Numerals {
    fn is_cell(&self, token: &str) -> bool {
        let token = token::bare(token);
        matches!(token, "?" | "~") || token::number(token).is_some() && (self.is_wide || token.len() == 1)
    }

    fn is_off(&self, token: &str) -> bool {
        token::number(token) == Some(0)
    }

    fn is_wide(&self) -> bool {
        self.is_wide
    }
}

impl Numbers {
    pub fn read(passage: &Passage, expected: Expected) -> Result<Self, ReadError> {
        let is_joined = |row: &str| row.trim().chars().all(|symbol| matches!(symbol, '0'..='9' | '?' | '~'));
        let is_wide = expected.is_one_column || !passage.text().split(['/', '\n']).all(is_joined);
        let rows = layout::rows(passage.text(), &Numerals { is_wide });
        let rows = rows.map_err(|fault| passage.error(fault.at, fault.message))?;
        let is_cell = |token: &&str| token::bare(token) != "~";
        let value = |token: &str| match token::bare(token) {
            "?" if expected.is_goal => Ok(None),
            digits => number(digits).map(Some).map_err(|why| passage.error(token, why)),
        };
        let values = rows.iter().flatten().copied().filter(is_cell).map(value).collect::<Result<_, _>>()?;
        let drawn = Shape::from_rows(rows.iter().map(|row| row.iter().map(is_cell)));
        let is_line = drawn.is_rectangle() && drawn.rows().min(drawn.columns()) == 1;
        let folded = expected.shape.filter(|shape| is_line && shape.cells() == drawn.cells());
        Ok(Self { shape: folded.cloned().unwrap_or(drawn), values })
    }
}

/// The value of a counter.
pub(super) fn number(token: &str) -> Result<u32, String> {
    let value = token::number(token).and_then(|value| u32::try_from(value).ok());
    value.filter(|&value| value <= MAX_COUNT).ok_or_else(|| {
        let found = if token.is_empty() { "nothing".to_owned() } else { quote(token) };
        format!("expected a whole number from 0 to {MAX_COUNT}, found {found}")
    })
}
