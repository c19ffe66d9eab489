//! Buttons that are being listed, within the limits.

use unlit_core::Button;

use crate::notation::{MAX_BUTTONS, MAX_LINKS};

/// The most that a press can add to a cell, or take from it.
pub const MAX_AMOUNT: i64 = 1_000_000_000;

#[derive(Debug, Default)]
pub struct ButtonList {
    pub buttons: Vec<Button>,
    links: usize,
}

impl ButtonList {
    /// Adds a button with an amount for each cell, and lends it out for a name or a cost.
    pub(super) fn push_amounts(
        &mut self,
        changes: impl Iterator<Item = (usize, i64)>,
    ) -> Result<&mut Button, String> {
        let narrow = |(cell, amount): (usize, i64)| match (-MAX_AMOUNT..=MAX_AMOUNT).contains(&amount) {
            true => Ok((cell, amount as i32)),
            false => Err(format!("an amount is at most {MAX_AMOUNT} either way, not {amount}")),
        };
        self.push_changes(changes.take(MAX_LINKS + 1).map(narrow).collect::<Result<_, _>>()?)
    }

    pub fn push_changes(&mut self, changes: Vec<(usize, i32)>) -> Result<&mut Button, String> {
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
