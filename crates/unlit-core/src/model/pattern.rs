//! What a press reaches on a drawn board.

use std::sync::Arc;

use super::{Board, Error, Shape};

/// The cells that a press changes, relative to the cell pressed. Patterns reach across holes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Pattern {
    /// The cell and its four side neighbours.
    #[default]
    Plus,
    /// The cell and its four diagonal neighbours.
    Cross,
    /// The cell and all eight neighbours.
    King,
    /// The cell and those a knight's move away.
    Knight,
    /// The cell's whole row and column.
    RowColumn,
    /// The cell and its six neighbours, on centred rows that differ in length by one.
    Hex,
    /// The lit cells of a two-state rectangle with odd sides, centred on the cell pressed. Where presses must
    /// [fit](super::Rules::with_fit), a side may be even, and that cell is above or to the left of the middle.
    Drawn(Board),
    /// The same with an amount for each cell, in place of 0 or 1.
    Amounts(Amounts),
    /// A button for each row and then one for each column, which changes that line. They sit on no cell.
    Lines,
}

/// A drawing of what a press adds to each cell around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amounts {
    shape: Shape,
    amounts: Arc<[i32]>,
}

impl Amounts {
    /// The outline of the drawing.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The amounts in reading order.
    pub fn amounts(&self) -> &[i32] {
        &self.amounts
    }
}

impl Pattern {
    /// A drawn pattern from its amounts in reading order, which may be negative.
    ///
    /// ```
    /// # use unlit_core as unlit;
    /// let share = unlit::Pattern::with_amounts(unlit::Shape::rectangle(1, 3), [1, -2, 1])?;
    /// # assert_eq!(share.steps().len(), 3);
    /// # Ok::<(), unlit::Error>(())
    /// ```
    pub fn with_amounts(shape: Shape, amounts: impl IntoIterator<Item = i32>) -> Result<Self, Error> {
        let amounts = Vec::from_iter(amounts);
        let reached = Board::new(shape.clone(), amounts.iter().map(|&amount| u8::from(amount != 0)))?;
        Ok(match amounts.iter().all(|amount| matches!(amount, 0 | 1)) {
            true => Self::Drawn(reached),
            false => Self::Amounts(Amounts { shape, amounts: amounts.into() }),
        })
    }

    /// What a press adds at each of its [`steps`](Self::steps).
    pub(super) fn step_amounts(&self) -> Vec<i32> {
        match self {
            Self::Amounts(drawing) => drawing.amounts.iter().copied().filter(|&amount| amount != 0).collect(),
            _ => vec![1; self.steps().len()],
        }
    }

    pub(super) fn can_overhang(&self) -> bool {
        !matches!(self, Self::RowColumn | Self::Lines)
    }

    /// Whether a press reaches no cell but its own, so that it suits any shape.
    pub(super) fn is_point(&self) -> bool {
        self.drawing().is_some_and(|shape| shape.cells() == 1)
    }

    /// The outline of a drawn pattern.
    #[doc(hidden)]
    pub fn drawing(&self) -> Option<&Shape> {
        match self {
            Self::Drawn(drawing) => Some(drawing.shape()),
            Self::Amounts(drawing) => Some(&drawing.shape),
            _ => None,
        }
    }

    /// The steps down and right to each place reached. `Hex` steps sideways in half cells, and
    /// `RowColumn` and `Lines`, whose reach depends on the board, have none.
    pub fn steps(&self) -> Vec<(isize, isize)> {
        let nearby = |keep: fn(isize, isize) -> bool| {
            let square = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
            square.filter(|&(y, x): &(isize, isize)| (y, x) == (0, 0) || keep(y.abs(), x.abs())).collect()
        };
        match self {
            Self::Plus => nearby(|y, x| y + x == 1),
            Self::Cross => nearby(|y, x| y * x == 1),
            Self::King => nearby(|y, x| y.max(x) == 1),
            Self::Knight => nearby(|y, x| y * x == 2),
            Self::Hex => nearby(|y, x| y + x == 2 && x > 0),
            Self::RowColumn | Self::Lines => Vec::new(),
            Self::Drawn(drawing) => from_centre(drawing.shape(), drawing.states().map(|state| state != 0)),
            Self::Amounts(Amounts { shape, amounts }) => {
                from_centre(shape, amounts.iter().map(|&by| by != 0))
            }
        }
    }

    pub(crate) fn validate(&self, fit: bool) -> Result<(), Error> {
        let Some(shape) = self.drawing() else { return Ok(()) };
        let has_centre = shape.rows() % 2 == 1 && shape.columns() % 2 == 1;
        if !shape.is_rectangle() || !(has_centre || fit) {
            return Err(Error::PatternShape { shape: shape.clone() });
        }
        let Self::Drawn(drawing) = self else { return Ok(()) };
        drawing.values().first_reaching(2).map_or(Ok(()), |(_, state)| Err(Error::PatternState { state }))
    }
}

/// The steps from the centre of a drawing to each cell that it marks.
fn from_centre(shape: &Shape, marks: impl Iterator<Item = bool>) -> Vec<(isize, isize)> {
    let offset = |at: usize, side: usize| at as isize - (side as isize - 1) / 2;
    let marked = shape.places().zip(marks).filter(|&(_, is_marked)| is_marked);
    marked.map(|((_, y, x), _)| (offset(y, shape.rows()), offset(x, shape.columns()))).collect()
}

/// Which opposite edges of the board meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    /// A press stops at the edges.
    #[default]
    None,
    /// The left edge meets the right.
    Horizontal,
    /// The top edge meets the bottom.
    Vertical,
    /// Both pairs of edges meet: a torus.
    Both,
}

impl Wrap {
    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::Horizontal | Self::Both)
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Vertical | Self::Both)
    }
}
