//! Buttons that are listed one by one, or as the rows of a matrix.

mod cells;
mod drawings;
mod json;
mod layout;
mod list;
mod text;

use std::sync::Arc;

use unlit_core::model::Controls;
use unlit_core::{Button, Rules, Shape};

pub(super) use self::json::Matrix;
pub(crate) use self::list::ButtonList;
#[cfg(test)]
pub(super) use self::list::MAX_AMOUNT;
use crate::diagnostic::{Diagnostic, Kind, Place, ReadError};
use crate::notation::line::is_blank;
use crate::notation::numbers;

/// The value of the option `wiring` or `matrix`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wiring {
    /// With their cells as they were numbered. Shared with the rules, since they may take hundreds of megabytes.
    buttons: Arc<[Button]>,
    /// The shape of each button's drawing or row, where cells were given by place and not by number.
    shape: Option<Shape>,
    has_letters: bool,
    /// Where a text first names a cell 0.
    zero: Option<Place>,
}

impl Wiring {
    /// Reads a matrix in any notation of boards: a row for each button, with what it adds to each cell.
    pub fn parse_matrix(text: &str) -> Result<Self, ReadError> {
        let matrix = numbers(text.trim_matches(is_blank))?;
        if !matrix.shape.is_rectangle() {
            return Err(ReadError::options("each row needs a number for every cell"));
        }
        let wiring = Self::from_matrix(matrix.values.chunks(matrix.shape.columns().max(1)))?;
        Ok(wiring.named(matrix.row_labels.iter().map(String::as_str)))
    }

    /// Takes a row for each button, with what it adds to each cell.
    pub fn from_matrix(rows: impl IntoIterator<Item = impl AsRef<[i64]>>) -> Result<Self, ReadError> {
        let (mut buttons, mut cells) = (ButtonList::default(), None);
        for row in rows {
            let row = row.as_ref();
            if *cells.get_or_insert(row.len()) != row.len() {
                return Err(ReadError::options("the rows of a matrix must be equally long"));
            }
            let changes = (1..).zip(row.iter().copied()).filter(|&(_, amount)| amount != 0);
            buttons.push_amounts(changes).map_err(ReadError::options)?;
        }
        let cells =
            cells.filter(|&cells| cells > 0).ok_or_else(|| ReadError::options("the matrix is empty"))?;
        Ok(Self { shape: Some(Shape::rectangle(1, cells)), ..buttons.into() })
    }

    pub(super) fn of(rules: &Rules) -> Option<Self> {
        let Controls::Wiring(buttons) = &rules.controls else { return None };
        Some(Self { buttons: Arc::clone(buttons), ..Self::default() })
    }

    /// Names the buttons, unless the names only count them as answers do.
    fn named<'a>(mut self, names: impl Iterator<Item = &'a str> + Clone) -> Self {
        if !names.clone().zip(1..).all(|(name, number)| name.parse() == Ok(number)) {
            let buttons = Arc::make_mut(&mut self.buttons).iter_mut();
            buttons.zip(names).for_each(|(button, name)| button.name = Some(name.to_owned()));
        }
        self
    }

    /// The number of cells, if the buttons say it.
    pub(super) fn cells(&self) -> Option<usize> {
        self.shape.as_ref().map(Shape::cells)
    }

    /// The same buttons with cells that count from 1, where these count from `first`.
    pub(super) fn counted_from(mut self, first: usize) -> Result<Self, ReadError> {
        if first == 0 {
            if self.shape.is_some() || self.has_letters {
                return Err(ReadError::options(
                    "these buttons do not give their cells by number, so none count from 0",
                ));
            }
            let changes = Arc::make_mut(&mut self.buttons).iter_mut().flat_map(|button| &mut button.changes);
            changes.for_each(|(cell, _)| *cell = cell.saturating_add(1));
        } else if self.buttons.iter().any(|button| matches!(button.changes[..], [(0, _), ..])) {
            let mut why = Diagnostic::new(Kind::Mistake, "expected a cell number, counting from 1, found 0");
            why = why
                .with_fix("cells that count from 0", "cells-from", 0)
                .with_open_fix(text::AMOUNTS, "matrix");
            why.place = self.zero;
            return Err(ReadError::from(why).in_option("wiring"));
        }
        Ok(self)
    }

    /// The buttons, if these lists are the cells, each with the buttons that reach it.
    pub(super) fn transposed(&self) -> Result<Self, ReadError> {
        let mut changes = Vec::new();
        for (list, cell) in self.buttons.iter().zip(1..) {
            if list.cost.is_some() {
                return Err(ReadError::options("a list for a cell has no cost; only a button has"));
            }
            if let Some(name) =
                list.name().filter(|name| cells::is_name_of_other(name, cell, &self.buttons[0]))
            {
                return Err(ReadError::options(format!(
                    "list {cell} is called {name:.20}; give one for each cell, in order"
                )));
            }
            changes.extend(list.amounts().map(|(button, amount)| (button, cell, amount)));
        }
        changes.sort_unstable();
        let (mut buttons, mut rest) = (ButtonList::default(), &changes[..]);
        for button in 1..=self.cells().or(changes.last().map(|change| change.0)).unwrap_or(0) {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|change| change.0 == button));
            buttons
                .push_amounts(own.iter().map(|&(_, cell, amount)| (cell, amount.into())))
                .map_err(ReadError::options)?;
        }
        Ok(Self { shape: Some(Shape::rectangle(1, self.buttons.len())), ..buttons.into() })
    }

    /// Gives `rules` these buttons, for a board of this shape if that is known.
    pub(super) fn add_to(&self, rules: &mut Rules, board: Option<&Shape>) -> Result<(), ReadError> {
        if let Some(own) = &self.shape {
            if let Some(board) = board.filter(|board| !own.depicts(board)) {
                return Err(ReadError::options(format!(
                    "the buttons are for a board of {own}, but the board is {board}"
                )));
            }
            if own.rows() > 1 {
                rules.shape = Some(own.clone());
            }
        }
        rules.controls = Controls::Wiring(Arc::clone(&self.buttons));
        Ok(())
    }
}

impl From<ButtonList> for Wiring {
    fn from(list: ButtonList) -> Self {
        Self { buttons: list.buttons.into(), ..Self::default() }
    }
}
