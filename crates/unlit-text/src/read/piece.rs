//! A board that is being read, and how it is fitted to the rules' shape.

use crate::notation::rows::Rows;
use crate::notation::symbols::Cell;
use crate::notation::{Note, ReadError, Spelling};
use unlit_core::{Board, Pattern, Rules, Shape, Wrap};

/// The rows of a board so far.
#[derive(Default)]
pub(super) struct Piece {
    pub rows: Rows,
    /// Whether the rows may yet be divided among several boards.
    pub may_divide: bool,
    /// The error for a row that does not fit the rules' shape. It waits while the board is one row or one
    /// column, which may yet fold to that shape.
    misfit: Option<ReadError>,
}

impl Piece {
    pub fn dividing(may_divide: bool) -> Self {
        Self { may_divide, ..Self::default() }
    }

    /// Adds a row of valid cells. `blame` places a mistake on it.
    #[inline]
    pub fn push(
        &mut self,
        cells: &[Cell],
        rules: &Rules,
        spelling: Spelling,
        blame: impl Fn(String) -> ReadError,
    ) -> Result<(), ReadError> {
        if self.misfit.is_none()
            && let Err(message) = self.rows.admit(cells.len(), rules, self.may_divide, spelling)
        {
            self.misfit = Some(blame(message));
        }
        let rows = &self.rows;
        let is_line = || rows.count == 0 || cells.len() == 1 && rows.is_column();
        match self.misfit.take_if(|_| rules.shape().is_none() || !is_line()) {
            Some(error) => Err(error),
            None => self.rows.push(cells).map_err(blame),
        }
    }

    /// Whether it is one row that folds to the rules' shape, and so a whole board.
    pub fn is_flat(&self, rules: &Rules) -> bool {
        self.misfit.is_some()
            && self.rows.count == 1
            && rules.shape().is_some_and(|shape| is_flat(self.rows.width, shape))
    }

    /// Whether the rules' shape has room for more rows.
    pub fn is_incomplete(&self, rules: &Rules) -> bool {
        rules.shape().is_some_and(|shape| match self.misfit {
            Some(_) => self.rows.is_column() && self.rows.count < shape.cells(),
            None => self.rows.count < shape.rows(),
        })
    }

    pub fn fits(&self) -> bool {
        self.misfit.is_none()
    }

    /// The board, folded if it is a line of as many cells as the rules' shape has.
    pub fn into_board(
        self,
        rules: &Rules,
        blame: impl Fn(unlit_core::Error) -> ReadError,
    ) -> Result<Board, ReadError> {
        let board = self.rows.into_board().map_err(&blame)?;
        let (Some(misfit), Some(shape)) = (self.misfit, rules.shape()) else { return Ok(board) };
        let line = board.shape();
        match line.cells() == shape.cells() && (line.is_rectangle() || places(line).eq(places(shape))) {
            true => Board::from_digits(shape.clone(), board.into_digits()).map_err(blame),
            false => Err(misfit),
        }
    }
}

/// Whether a row of this width holds a whole board, with or without its holes, and is no row of it.
pub(super) fn is_flat(width: usize, shape: &Shape) -> bool {
    let all_places = || (0..shape.rows()).map(|row| shape.row_len(row)).sum::<usize>();
    width != shape.row_len(0) && (width == shape.cells() || !shape.is_rectangle() && width == all_places())
}

fn places(shape: &Shape) -> impl Iterator<Item = Option<usize>> {
    (0..shape.rows()).flat_map(|row| shape.row(row))
}

/// Whether a board of one row would be odd under these rules.
pub(super) fn expects_rows(rules: &Rules) -> bool {
    rules.shape().is_none() && rules.pattern().is_some() && rules.wrap() == Wrap::None
}

pub(super) const FLAT: &str = "flat board";

/// The note for a board on `line` that is one row or one column, and would fold to a square or a hexagon.
pub(super) fn flat_note(shape: &Shape, rules: &Rules, line: u64, spelling: Spelling) -> Option<Note> {
    /// A larger hexagon takes too long a drawing to quote.
    const MOST_DRAWN: usize = 5;
    let what = match (shape.rows(), shape.columns()) {
        (1, _) => "row",
        (_, 1) => "column",
        _ => return None,
    };
    let cells = shape.rows() * shape.columns();
    let start = format!("line {line} is read as one {what} of {cells} cells");
    if rules.pattern() == Some(&Pattern::Hex) {
        let side = (2..)
            .take_while(|side| 3 * side * (side - 1) < cells)
            .last()
            .filter(|side| 3 * side * (side - 1) + 1 == cells)?;
        if side > MOST_DRAWN {
            return Some(Note::new(
                FLAT,
                format!("{start}; to fold it to a hexagon, draw one with {}", spelling.name("shape")),
            ));
        }
        let rows: Vec<_> =
            (side..2 * side).chain((side..2 * side - 1).rev()).map(|cells| "0".repeat(cells)).collect();
        let drawing = rows.join("/");
        let text = format!("{start}; {} folds it to a hexagon", spelling.set("shape", &drawing));
        return Some(Note::new(FLAT, text).advising("shape", drawing));
    }
    let side = Some(cells.isqrt()).filter(|&side| side >= 3 && side * side == cells)?;
    let size = format!("{side}x{side}");
    Some(
        Note::new(FLAT, format!("{start}; {} folds it to a square", spelling.set("size", &size)))
            .advising("size", size),
    )
}
