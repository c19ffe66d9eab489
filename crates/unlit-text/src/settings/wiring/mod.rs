//! Buttons that are listed one by one.

mod drawings;
mod json;
mod lookalikes;
mod names;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use crate::notation::error::quote;
use crate::notation::layout::token::is_digits;
use crate::notation::line::Line;
use crate::notation::{MAX_BUTTONS, MAX_LINKS, Note, ReadError};
use unlit_core::model::Controls;
use unlit_core::{Button, Rules, Shape};

/// The most that a press can add to a cell, or take from it.
pub(super) const MAX_AMOUNT: i64 = 1_000_000_000;

/// The value of the option `wiring`.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Wiring {
    /// Shared with the rules, since they may take hundreds of megabytes.
    buttons: Arc<[Button]>,
    /// The changes that a [`Button`] cannot hold, in order of button.
    wide: Vec<WideChange>,
    /// The shape of the buttons' drawings, if they were drawn.
    shape: Option<Shape>,
    notes: Vec<Note>,
}

/// An amount that is negative or above 255. What it means depends on the other rules.
#[derive(Clone, Copy, Debug, PartialEq)]
struct WideChange {
    /// An index.
    button: usize,
    cell: usize,
    amount: i64,
}

/// An amount above 255, which only a counter can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LargeAmount {
    /// An index.
    pub button: usize,
    pub cell: usize,
    pub amount: u32,
}

impl Wiring {
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        let Controls::Wiring(buttons) = &rules.controls else { return None };
        Some(Self { buttons: Arc::clone(buttons), ..Self::default() })
    }

    /// The number of cells, if the buttons were drawn.
    pub(super) fn cells(&self) -> Option<usize> {
        self.shape.as_ref().map(Shape::cells)
    }

    /// Gives `rules` these buttons, for a board of this shape if that is known.
    pub(super) fn add_to(&self, rules: &mut Rules, board: Option<&Shape>) -> Result<Vec<Note>, ReadError> {
        if let Some(drawn) = &self.shape {
            if let Some(board) = board.filter(|board| !drawn.depicts(board)) {
                return Err(ReadError::options(format!(
                    "the buttons are drawn {drawn}, but the board is {board}"
                )));
            }
            if drawn.rows() > 1 {
                rules.shape = Some(drawn.clone());
            }
        }
        rules.controls = Controls::Wiring(self.reduced(rules.states())?);
        Ok(self.notes.clone())
    }

    /// The buttons with all their amounts. To take 1 away is to add one less than the number of states.
    fn reduced(&self, states: u32) -> Result<Arc<[Button]>, ReadError> {
        let (mut buttons, states) = (Arc::clone(&self.buttons), i64::from(states));
        for changes in self.wide.chunk_by(|one, other| one.button == other.button) {
            let button = &mut Arc::make_mut(&mut buttons)[changes[0].button];
            for &WideChange { button: index, cell, amount } in changes {
                if amount.abs() >= states {
                    return Err(ReadError::options(format!(
                        "button {} adds {amount} to cell {cell}, but with {states} states the most is {} either way",
                        index + 1,
                        states - 1
                    )));
                }
                button.changes.push((cell, amount as i32));
            }
            button.changes.sort_unstable();
            button.changes.dedup();
        }
        Ok(buttons)
    }

    /// For counters: this wiring with 1 in place of each large amount, and those amounts in order.
    pub(super) fn split_large(&self) -> Result<(Self, Vec<LargeAmount>), ReadError> {
        let (mut buttons, mut large) = (Arc::clone(&self.buttons), Vec::new());
        for changes in self.wide.chunk_by(|one, other| one.button == other.button) {
            let narrow = &mut Arc::make_mut(&mut buttons)[changes[0].button].changes;
            for &WideChange { button, cell, amount } in changes {
                let amount = u32::try_from(amount).map_err(|_| {
                    let what = format!("button {} adds {amount} to cell {cell}", button + 1);
                    ReadError::options(format!("{what}, but counters only count up"))
                })?;
                narrow.push((cell, 1));
                large.push(LargeAmount { button, cell, amount });
            }
            narrow.sort_unstable();
        }
        large.sort_unstable();
        Ok((Self { buttons, wide: Vec::new(), shape: self.shape.clone(), notes: self.notes.clone() }, large))
    }
}

/// Buttons that are being listed, within the limits.
#[derive(Debug, Default)]
pub(crate) struct ButtonList {
    pub buttons: Vec<Button>,
    wide: Vec<WideChange>,
    links: usize,
}

impl ButtonList {
    /// Adds a button that adds 1 to each of these cells.
    pub fn push(&mut self, cells: impl Iterator<Item = usize>) -> Result<(), String> {
        self.push_amounts(cells.map(|cell| (cell, 1))).map(drop)
    }

    /// Adds a button typed as `1,3`, a slice of `line`, where the first cell has the number `first`.
    pub fn push_list(&mut self, line: &Line, list: &str, first: usize) -> Result<(), ReadError> {
        let cell = |item: &str| {
            let number = item.parse::<usize>().ok().filter(|&number| is_digits(item) && number >= first);
            number.map(|number| number.saturating_add(1 - first)).ok_or_else(|| {
                let found = if item.is_empty() { "nothing".to_owned() } else { quote(item) };
                line.error(item, format!("expected a cell number, counting from {first}, found {found}"))
            })
        };
        let items = list.split(',').map(str::trim).filter(|_| !list.trim().is_empty());
        let cells: Vec<_> = items.take(MAX_LINKS + 1).map(cell).collect::<Result<_, _>>()?;
        self.push(cells.into_iter()).map_err(|message| line.error(list, message))
    }

    /// Adds a button with an amount for each cell, and lends it out for a name or a cost.
    fn push_amounts(&mut self, changes: impl Iterator<Item = (usize, i64)>) -> Result<&mut Button, String> {
        let (button, mut narrow) = (self.buttons.len(), Vec::new());
        for (cell, amount) in changes {
            self.links += 1;
            check_size(button + 1, self.links)?;
            if !(-MAX_AMOUNT..=MAX_AMOUNT).contains(&amount) {
                return Err(format!("an amount is at most {MAX_AMOUNT} either way, not {amount}"));
            }
            match u8::try_from(amount) {
                Ok(amount) => narrow.push((cell, amount)),
                Err(_) => self.wide.push(WideChange { button, cell, amount }),
            }
        }
        check_size(button + 1, self.links)?;
        self.buttons.push(Button::with_amounts(narrow));
        Ok(&mut self.buttons[button])
    }
}

impl From<ButtonList> for Wiring {
    fn from(list: ButtonList) -> Self {
        Self { buttons: list.buttons.into(), wide: list.wide, ..Self::default() }
    }
}

pub(crate) fn check_size(buttons: usize, links: usize) -> Result<(), String> {
    match buttons <= MAX_BUTTONS && links <= MAX_LINKS {
        true => Ok(()),
        false => {
            Err(format!("a wiring has at most {MAX_BUTTONS} buttons, which reach {MAX_LINKS} cells in all"))
        }
    }
}
