//! Buttons that are being listed, within the limits.

use unlit_core::Button;
use unlit_core::words::quote;

use crate::diagnostic::ReadError;
use crate::notation::line::Line;
use crate::notation::{MAX_BUTTONS, MAX_LINKS};
use crate::settings::lists::is_digits;

/// The most that a press can add to a cell, or take from it.
pub const MAX_AMOUNT: i64 = 1_000_000_000;

#[derive(Debug, Default)]
pub struct ButtonList {
    pub buttons: Vec<Button>,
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
    pub(super) fn push_amounts(
        &mut self,
        changes: impl Iterator<Item = (usize, i64)>,
    ) -> Result<&mut Button, String> {
        let narrow = |(cell, amount): (usize, i64)| match (-MAX_AMOUNT..=MAX_AMOUNT).contains(&amount) {
            true => Ok((cell, amount as i32)),
            false => Err(format!("an amount is at most {MAX_AMOUNT} either way, not {amount}")),
        };
        let changes: Vec<_> = changes.take(MAX_LINKS + 1).map(narrow).collect::<Result<_, _>>()?;
        let index = self.buttons.len();
        self.links += changes.len();
        check_size(index + 1, self.links)?;
        self.buttons.push(Button::with_amounts(changes));
        Ok(&mut self.buttons[index])
    }
}

pub(super) fn check_size(buttons: usize, links: usize) -> Result<(), String> {
    match buttons <= MAX_BUTTONS && links <= MAX_LINKS {
        true => Ok(()),
        false => {
            Err(format!("a wiring has at most {MAX_BUTTONS} buttons, which reach {MAX_LINKS} cells in all"))
        }
    }
}
