//! What each button adds to each cell.

use std::io::{self, BufWriter, Write};

use super::problem::button_label;
use unlit_core::model::Puzzle;
use unlit_core::{Error, Rules};

/// The matrix of some rules, with a row for each cell and a column for each button. A locked button's column
/// is empty.
#[derive(Clone, Debug)]
pub struct Matrix(Puzzle);

/// The matrix of rules that have a shape.
///
/// ```
/// # mod unlit { pub use {unlit_core::*, unlit_text::{export, format}}; }
/// let matrix = unlit::export::matrix(&unlit::Rules::grid(1, 3))?;
/// assert_eq!(matrix.entries().take(2).collect::<Vec<_>>(), [(1, 1, 1), (2, 1, 1)]);
/// # Ok::<(), unlit::Error>(())
/// ```
pub fn matrix(rules: &Rules) -> Result<Matrix, Error> {
    Puzzle::new(rules, rules.shape().ok_or(Error::NoShape)?).map(Matrix)
}

impl Matrix {
    /// The number of rows.
    pub fn cells(&self) -> usize {
        self.0.cells()
    }

    /// The number of columns.
    pub fn buttons(&self) -> usize {
        self.0.buttons()
    }

    /// The cell, the button and the amount of each entry that is not 0, button by button. Both count from 1.
    /// Amounts are taken modulo the number of states if all cells come round after the same number, of at most 255.
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, i32)> {
        let modulus = self.0.is_modular().then(|| i32::from(self.0.states()));
        (0..self.buttons()).filter(|&button| !self.0.is_locked(button)).flat_map(move |button| {
            let mut changes = Vec::new();
            self.0.changes(button, &mut changes);
            let reduced = move |amount: i32| modulus.map_or(amount, |states| amount.rem_euclid(states));
            changes.into_iter().map(move |change| (change.cell + 1, button + 1, reduced(change.amount)))
        })
    }

    /// Writes it in the coordinate form of Matrix Market.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        writeln!(out, "%%MatrixMarket matrix coordinate integer general")?;
        let modulo =
            if self.0.is_modular() { format!(", modulo {}", self.0.states()) } else { String::new() };
        writeln!(out, "% What each button adds to each cell of {}{modulo}.", self.0.shape)?;
        writeln!(out, "% The rows are the cells in reading order.")?;
        for button in 0..self.buttons() {
            writeln!(out, "% column {}: {}", button + 1, button_label(&self.0, button))?;
        }
        writeln!(out, "{} {} {}", self.cells(), self.buttons(), self.entries().count())?;
        self.entries().try_for_each(|(cell, button, amount)| writeln!(out, "{cell} {button} {amount}"))?;
        out.flush()
    }
}
