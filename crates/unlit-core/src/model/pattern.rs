//! What a press reaches on a drawn board.

use super::{Board, Error};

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
    /// A button for each row and then one for each column, which changes that line. They sit on no cell.
    Lines,
}

impl Pattern {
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
            Self::Drawn(drawing) => {
                let shape = drawing.shape();
                let from_centre = |at: usize, side: usize| at as isize - (side as isize - 1) / 2;
                let places = drawing.digits().nonzero().map(|(cell, _)| shape.place_of(cell));
                places.map(|(y, x)| (from_centre(y, shape.rows()), from_centre(x, shape.columns()))).collect()
            }
        }
    }

    pub(crate) fn validate(&self, fit: bool) -> Result<(), Error> {
        let Self::Drawn(drawing) = self else { return Ok(()) };
        let shape = drawing.shape();
        let has_centre = shape.rows() % 2 == 1 && shape.columns() % 2 == 1;
        if !shape.is_rectangle() || !(has_centre || fit) {
            return Err(Error::PatternShape { shape: shape.clone() });
        }
        drawing.digits().first_reaching(2).map_or(Ok(()), |(_, state)| Err(Error::PatternState { state }))
    }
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
