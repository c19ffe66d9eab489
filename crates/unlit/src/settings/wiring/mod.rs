//! Buttons that are listed one by one.

mod json;
mod text;

use std::sync::Arc;

pub(super) use self::text::number;
use crate::model::Controls;
use crate::notation::{MAX_BUTTONS, MAX_LINKS, ReadError};
use crate::{Button, Rules};

/// The most that a press can add to a cell, or take from it.
pub(super) const MAX_AMOUNT: i64 = 1_000_000_000;

/// The value of the option `wiring`.
#[derive(Debug)]
pub(crate) struct Wiring {
    /// Shared with the rules, since they may take hundreds of megabytes.
    buttons: Arc<[Button]>,
    /// The changes that a [`Button`] cannot hold, in order of button.
    wide: Vec<WideChange>,
}

/// An amount that is negative or above 255. What it means depends on the other rules.
#[derive(Clone, Copy, Debug)]
struct WideChange {
    /// An index.
    button: usize,
    cell: usize,
    amount: i64,
}

impl Wiring {
    pub(super) fn of(rules: &Rules) -> Option<Self> {
        let Controls::Wiring(buttons) = &rules.controls else { return None };
        Some(Self { buttons: Arc::clone(buttons), wide: Vec::new() })
    }

    /// Gives `rules` these buttons. To take 1 away is to add one less than the number of states.
    pub(super) fn added_to(&self, mut rules: Rules) -> Result<Rules, ReadError> {
        let (mut buttons, states) = (Arc::clone(&self.buttons), i64::from(rules.states));
        for changes in self.wide.chunk_by(|one, other| one.button == other.button) {
            let button = &mut Arc::make_mut(&mut buttons)[changes[0].button];
            for &WideChange { button: index, cell, amount } in changes {
                if amount.abs() >= states {
                    return Err(ReadError::Options(format!(
                        "button {} adds {amount} to cell {cell}, but with {states} states the most is {} either way",
                        index + 1,
                        states - 1
                    )));
                }
                button.changes.push((cell, amount.rem_euclid(states) as u8));
            }
            button.changes.sort_unstable();
            button.changes.dedup();
        }
        rules.controls = Controls::Wiring(buttons);
        Ok(rules)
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
        Self { buttons: list.buttons.into(), wide: list.wide }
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
