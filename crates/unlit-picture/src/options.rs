//! What the caller knows about the board.

use crate::geometry::Point;

/// How cells lie beside each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tiling {
    /// In rows and columns.
    Square,
    /// As in a honeycomb.
    Hexagonal,
}

/// What is known about the board before it is read. The default is any board of two states.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How many states a cell can have.
    pub states: u8,
    /// The tiling, if it is known.
    pub tiling: Option<Tiling>,
    /// The shape that is expected, as centred rows of cells (`true`) and holes. It settles close calls, but a
    /// picture that plainly shows another shape is read as it is.
    pub shape: Option<Vec<Vec<bool>>>,
    /// The centres of the corner cells, clockwise from the top left. On a hexagon these are the ends of its first
    /// and last rows, or columns. With a `shape` as well, nothing is searched for.
    pub corners: Option<[Point; 4]>,
    /// The state of each [look](crate::Cell::look). By default, look 0 is state 0 and so on.
    pub looks: Option<Vec<u8>>,
    /// Whether to reverse the states, which swaps lit and dark. It applies after `looks`.
    pub invert: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { states: 2, tiling: None, shape: None, corners: None, looks: None, invert: false }
    }
}

impl Options {
    pub(crate) fn allows(&self, tiling: Tiling) -> bool {
        self.tiling.is_none_or(|known| known == tiling)
    }

    /// The expected numbers of columns and rows.
    pub(crate) fn size(&self) -> Option<[usize; 2]> {
        let shape = self.shape.as_ref()?;
        Some([shape.iter().map(Vec::len).max()?, shape.len()])
    }
}
