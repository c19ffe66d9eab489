//! Which cells exist, and where.

use std::fmt;
use std::sync::Arc;

/// The outline of a board: rows of places, each a cell or a hole.
///
/// Rows of unequal length are centred on each other, as on a hexagon. Cells are taken in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: usize,
    columns: usize,
    /// Absent exactly when the shape is a full rectangle, which then takes no memory.
    outline: Option<Arc<Outline>>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Outline {
    /// Where each row starts in `cell_at`, and where the last one ends.
    row_starts: Vec<usize>,
    cell_at: Vec<u32>,
    place_of: Vec<(u32, u32)>,
}

const HOLE: u32 = u32::MAX;

impl Shape {
    /// Whether a drawing of this shape can stand for a board of that one. One row may be any board, flattened.
    pub fn depicts(&self, board: &Self) -> bool {
        self == board || self.rows() == 1 && self.cells() == board.cells()
    }

    /// A rectangle without holes.
    pub fn rectangle(rows: usize, columns: usize) -> Self {
        Self { rows, columns, outline: None }
    }

    /// A shape given row by row: `true` is a cell and `false` a hole.
    ///
    /// ```
    /// # use unlit_core as unlit;
    /// let ring = unlit::Shape::from_rows([[true; 3], [true, false, true], [true; 3]]);
    /// assert_eq!(ring.cells(), 8);
    /// ```
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = bool>>) -> Self {
        let mut outline = Outline { row_starts: vec![0], cell_at: Vec::new(), place_of: Vec::new() };
        for (places, row) in rows.into_iter().zip(0..) {
            for (is_cell, column) in places.into_iter().zip(0..) {
                outline.cell_at.push(if is_cell { outline.place_of.len() as u32 } else { HOLE });
                outline.place_of.extend(is_cell.then_some((row, column)));
            }
            outline.row_starts.push(outline.cell_at.len());
        }
        let rows = outline.row_starts.len() - 1;
        let columns = outline.row_starts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0);
        let is_full = rows.checked_mul(columns) == Some(outline.place_of.len());
        Self { rows, columns, outline: (!is_full).then(|| Arc::new(outline)) }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The length of the longest row, holes included.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.outline.as_ref().map_or(self.rows.saturating_mul(self.columns), |outline| outline.place_of.len())
    }

    /// Whether the rows are equally long and have no holes.
    pub fn is_rectangle(&self) -> bool {
        self.outline.is_none()
    }

    /// The places of a row, counted from 0 at the top: each a cell's number, or `None` for a hole.
    /// A row past the last has no places.
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = Option<usize>> + Clone {
        (0..self.row_len(row)).map(move |column| Some(self.cell_at(row, column)? + 1))
    }

    pub fn row_len(&self, row: usize) -> usize {
        match &self.outline {
            _ if row >= self.rows => 0,
            Some(outline) => outline.row_starts[row + 1] - outline.row_starts[row],
            None => self.columns,
        }
    }

    /// The first row that is shorter than the longest.
    pub fn short_row(&self) -> Option<usize> {
        self.outline.as_ref().and_then(|_| (0..self.rows).find(|&row| self.row_len(row) < self.columns))
    }

    /// The index of the cell at a place, unless that is a hole or off the board.
    #[inline]
    pub fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        if column >= self.row_len(row) {
            return None;
        }
        let Some(outline) = &self.outline else { return Some(row * self.columns + column) };
        let cell = outline.cell_at[outline.row_starts[row] + column];
        (cell != HOLE).then_some(cell as usize)
    }

    /// The row and column of the cell with this index.
    #[inline]
    pub fn place_of(&self, cell: usize) -> (usize, usize) {
        match &self.outline {
            Some(outline) => (outline.place_of[cell].0 as usize, outline.place_of[cell].1 as usize),
            None => (cell / self.columns, cell % self.columns),
        }
    }

    /// The index, row and column of each cell, in reading order.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        (0..self.rows).flat_map(move |row| {
            (0..self.row_len(row)).filter_map(move |column| Some((self.cell_at(row, column)?, row, column)))
        })
    }
}

/// `5x5` for a rectangle; other shapes add their number of cells, and a drawing if they are small.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)?;
        let Some(outline) = &self.outline else { return Ok(()) };
        write!(f, " with {} cells", self.cells())?;
        if outline.cell_at.len() <= 128 {
            let draw = |row| self.row(row).map(|cell| cell.map_or('~', |_| '0')).collect::<String>();
            write!(f, " ({})", (0..self.rows).map(draw).collect::<Vec<_>>().join("/"))?;
        }
        Ok(())
    }
}
