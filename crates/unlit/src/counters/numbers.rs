//! Boards and goals whose cells are numbers: `0,0/12,300`, `[[0, 0], [12, 300]]`, or a row a line.

use crate::Shape;
use crate::model::MAX_COUNT;
use crate::notation::error::quote;
use crate::notation::layout::token::is_digits;
use crate::notation::line::Line;
use crate::notation::{MAX_BUTTONS, ReadError};

/// The rows of a drawing so far.
#[derive(Debug, Default)]
pub(super) struct Numbers {
    /// For each place of each row, whether it is a cell and not a hole.
    places: Vec<Vec<bool>>,
    /// `None` is any value.
    pub values: Vec<Option<u32>>,
}

/// How the cells of a drawing are written.
#[derive(Clone, Copy)]
pub(super) struct Syntax {
    /// Whether `12` is twelve. Otherwise each digit is a cell, as on any other board.
    pub is_wide: bool,
    /// Whether a cell may be `?`.
    pub is_goal: bool,
}

/// Whether the text sets its cells apart, so that a number may have several digits.
pub(super) fn has_separators(text: &str) -> bool {
    text.contains([',', '[', '(', '{'])
        || text.lines().flat_map(rows).any(|row| row.contains(char::is_whitespace))
}

fn rows(text: &str) -> impl Iterator<Item = &str> {
    let is_filler = |character: char| character.is_whitespace() || matches!(character, ',' | '[' | '(' | '{');
    let rows = text.split(['/', '|', ';', ']', ')', '}']).map(move |row| row.trim_matches(is_filler));
    rows.filter(|row| !row.is_empty())
}

impl Numbers {
    /// Adds the rows of a line.
    pub fn push_line(&mut self, line: &Line, syntax: Syntax) -> Result<(), ReadError> {
        for row in rows(line.content()) {
            let tokens: Vec<&str> = match syntax.is_wide {
                true => row.split(',').flat_map(words).collect(),
                false => row.split_inclusive(|_| true).collect(),
            };
            if self.values.len() + self.places.len() + tokens.len() > MAX_BUTTONS {
                return Err(line.error(row, format!("a board has at most {MAX_BUTTONS} counters")));
            }
            self.places.push(tokens.iter().map(|&token| token != "~").collect());
            for token in tokens.into_iter().filter(|&token| token != "~") {
                let is_free = token == "?" && syntax.is_goal;
                self.values.push(if is_free { None } else { Some(number(line, token)?) });
            }
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// The outline that was drawn; or `wanted`, if the drawing is one row or one column of as many cells.
    pub fn shape(&self, wanted: Option<&Shape>) -> Shape {
        let drawn = Shape::from_rows(self.places.iter().map(|row| row.iter().copied()));
        let is_line = drawn.is_rectangle() && drawn.rows().min(drawn.columns()) == 1;
        wanted.filter(|wanted| is_line && wanted.cells() == drawn.cells()).cloned().unwrap_or(drawn)
    }
}

/// The words between two commas. Nothing at all is one empty word, so that a missing number is noticed.
fn words(field: &str) -> impl Iterator<Item = &str> {
    field.split_whitespace().chain(field.trim().is_empty().then_some(field.trim()))
}

/// The value of a counter, given as a slice of `line`.
pub(super) fn number(line: &Line, token: &str) -> Result<u32, ReadError> {
    token.parse().ok().filter(|&value| is_digits(token) && value <= MAX_COUNT).ok_or_else(|| {
        let found = if token.is_empty() { "nothing".to_owned() } else { quote(token) };
        line.error(token, format!("expected a whole number from 0 to {MAX_COUNT}, found {found}"))
    })
}
