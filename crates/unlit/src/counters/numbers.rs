//! Boards and goals whose cells are numbers, in any notation that other boards have.

use unlit_core::Shape;
use unlit_core::model::MAX_COUNT;
use unlit_text::notation::ReadError;
use unlit_text::notation::error::quote;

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

impl Numbers {
    pub fn read(text: &str, expected: Expected) -> Result<Self, ReadError> {
        let mut symbols = unlit_text::notation::symbols::Symbols::new(MAX_COUNT + 1);
        symbols.is_wide = expected.is_one_column;
        let drawing = unlit_text::settings::drawn::goal(text, symbols)?;
        let (drawn, values) = (drawing.shape().clone(), Vec::from_iter(drawing.states()));
        if !expected.is_goal && values.contains(&None) {
            return Err(ReadError::options("expected a whole number, found \"?\""));
        }
        let is_line = drawn.is_rectangle() && drawn.rows().min(drawn.columns()) == 1;
        let folded = expected.shape.filter(|shape| is_line && shape.cells() == drawn.cells());
        Ok(Self { shape: folded.cloned().unwrap_or(drawn), values })
    }
}

/// The value of a counter.
pub(super) fn number(token: &str) -> Result<u32, String> {
    token.parse().ok().filter(|&value| value <= MAX_COUNT).ok_or_else(|| {
        let found = if token.is_empty() { "nothing".to_owned() } else { quote(token) };
        format!("expected a whole number from 0 to {MAX_COUNT}, found {found}")
    })
}
