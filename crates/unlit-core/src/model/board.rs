//! The state of every cell.

use std::fmt;

use super::{Error, Shape};
use crate::packed::{Bits, Digits};

/// A state for each cell of a [`Shape`]. State 0 is off. A two-state board takes one bit a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    states: Digits,
}

impl Board {
    /// A board from the states of its cells in reading order.
    ///
    /// ```
    /// # use unlit_core as unlit;
    /// let board = unlit::Board::new(unlit::Shape::rectangle(2, 2), [1, 1, 1, 0])?;
    /// assert_eq!(board.to_string(), "11/10");
    /// # Ok::<(), unlit::Error>(())
    /// ```
    pub fn new(shape: Shape, states: impl IntoIterator<Item = u8>) -> Result<Self, Error> {
        Self::from_digits(shape, states.into_iter().collect())
    }

    /// A board with every cell in state 1.
    pub fn all_on(shape: Shape) -> Result<Self, Error> {
        shape.validate()?;
        let mut lights = Bits::zeros(shape.cells());
        lights.invert();
        Ok(Self { shape, states: lights.into() })
    }

    /// The board's outline.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The state of each cell, in reading order.
    pub fn states(&self) -> impl ExactSizeIterator<Item = u8> + Clone {
        self.states.iter()
    }

    /// The rows from the top: the state at each place, or `None` for a hole.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Option<u8>>> {
        (0..self.shape.rows()).map(|row| self.shape.row(row).map(|cell| Some(self.states.get(cell? - 1))))
    }

    pub fn from_digits(shape: Shape, states: Digits) -> Result<Self, Error> {
        shape.validate()?;
        if states.len() != shape.cells() {
            return Err(Error::CellCount { expected: shape.cells(), found: states.len() });
        }
        Ok(Self { shape, states })
    }

    pub fn digits(&self) -> &Digits {
        &self.states
    }

    /// The caller keeps the length.
    pub fn digits_mut(&mut self) -> &mut Digits {
        &mut self.states
    }

    pub fn into_digits(self) -> Digits {
        self.states
    }
}

/// One line with `/` between rows and `~` for a hole, and commas between cells if a state is above 9.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.states.first_reaching(10).is_some() { "," } else { "" };
        for (row, places) in self.rows().enumerate() {
            f.write_str(if row > 0 { "/" } else { "" })?;
            for (column, place) in places.enumerate() {
                f.write_str(if column > 0 { separator } else { "" })?;
                match place {
                    Some(state) => write!(f, "{state}")?,
                    None => f.write_str("~")?,
                }
            }
        }
        // A single column still needs a comma, or its numbers would read back as digits.
        f.write_str(if self.shape.columns() == 1 { separator } else { "" })
    }
}
