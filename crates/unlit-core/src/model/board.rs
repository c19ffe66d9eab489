//! The state of every cell.

use std::fmt;

use super::{Error, Shape};
use crate::packed::{Bits, Digits, Values};

/// A state for each cell of a [`Shape`], up to a billion. State 0 is off. A two-state board takes one bit a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    states: Values,
}

impl Board {
    /// A board from the states of its cells in reading order, in any type of whole number.
    ///
    /// ```
    /// # use unlit_core as unlit;
    /// let board = unlit::Board::new(unlit::Shape::rectangle(2, 2), [1, 1, 1, 0])?;
    /// assert_eq!(board.to_string(), "11/10");
    /// # Ok::<(), unlit::Error>(())
    /// ```
    pub fn new(shape: Shape, states: impl IntoIterator<Item = impl TryInto<u32>>) -> Result<Self, Error> {
        let mut values = Values::default();
        for state in states {
            values.push(state.try_into().map_err(|_| Error::StateRange { cell: values.len() + 1 })?);
        }
        Self::from_values(shape, values)
    }

    /// A board with every cell in state 1.
    pub fn all_on(shape: Shape) -> Result<Self, Error> {
        shape.validate()?;
        let mut lights = Bits::zeros(shape.cells());
        lights.invert();
        Ok(Self { shape, states: Digits::from(lights).into() })
    }

    /// The board's outline.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The state of each cell, in reading order.
    pub fn states(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.states.iter()
    }

    /// The rows from the top: the state at each place, or `None` for a hole.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Option<u32>>> {
        (0..self.shape.rows()).map(|row| self.shape.row(row).map(|cell| Some(self.states.get(cell? - 1))))
    }

    #[doc(hidden)]
    pub fn from_digits(shape: Shape, states: Digits) -> Result<Self, Error> {
        Self::from_values(shape, states.into())
    }

    #[doc(hidden)]
    pub fn from_values(shape: Shape, states: Values) -> Result<Self, Error> {
        shape.validate()?;
        if states.len() != shape.cells() {
            return Err(Error::CellCount { expected: shape.cells(), found: states.len() });
        }
        Ok(Self { shape, states })
    }

    #[doc(hidden)]
    pub fn values(&self) -> &Values {
        &self.states
    }

    /// The caller keeps the length.
    #[doc(hidden)]
    pub fn values_mut(&mut self) -> &mut Values {
        &mut self.states
    }

    /// The states of a board that fits rules with at most 256 states. It panics for any other.
    #[doc(hidden)]
    #[inline]
    pub fn digits(&self) -> &Digits {
        let Values::Small(digits) = &self.states else { panic!("{TOO_LARGE}") };
        digits
    }

    /// As [`digits`](Self::digits). The caller keeps the length.
    #[doc(hidden)]
    #[inline]
    pub fn digits_mut(&mut self) -> &mut Digits {
        let Values::Small(digits) = &mut self.states else { panic!("{TOO_LARGE}") };
        digits
    }

    /// As [`digits`](Self::digits).
    #[doc(hidden)]
    #[inline]
    pub fn into_digits(self) -> Digits {
        let Values::Small(digits) = self.states else { panic!("{TOO_LARGE}") };
        digits
    }
}

const TOO_LARGE: &str = "a method for states of one byte was given a board with larger ones";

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
