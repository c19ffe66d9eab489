//! A board that is put together a row at a time.

use super::MAX_IRREGULAR;
use super::symbols::Cell;
use unlit_core::model::MAX_CELLS;
use unlit_core::packed::{Digits, Values};
use unlit_core::{Board, Error, Shape};

/// The rows so far. A full rectangle of two states takes a bit a cell and nothing more.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    pub count: usize,
    /// The number of places in the last row.
    pub width: usize,
    states: Values,
    /// The width of every row, once two differ.
    widths: Vec<u32>,
    /// Where the holes are among all places.
    holes: Vec<u32>,
}

impl Rows {
    /// Adds a row of valid cells, unless the board would then be too large.
    pub fn push(&mut self, cells: &[Cell]) -> Result<(), String> {
        let is_binary = cells.iter().fold(0, |all, cell| all | cell.0) < 2;
        let is_ragged = !self.widths.is_empty() || self.count > 0 && cells.len() != self.width;
        let start = self.states.len() + self.holes.len();
        if cells.len() > MAX_CELLS - start {
            return Err(format!("a board has at most {MAX_CELLS} cells"));
        }
        if start + cells.len() > MAX_IRREGULAR
            && (is_ragged || !self.holes.is_empty() || cells.contains(&Cell::HOLE))
        {
            return Err(format!("a board with holes or unequal rows has at most {MAX_IRREGULAR} places"));
        }
        if is_ragged {
            self.widths.resize(self.count, self.width as u32);
            self.widths.push(cells.len() as u32);
        }
        (self.count, self.width) = (self.count + 1, cells.len());
        match &mut self.states {
            Values::Small(Digits::Bits(bits)) if is_binary => {
                for chunk in cells.chunks(64) {
                    bits.push_word(
                        chunk.iter().rfold(0, |word, cell| word << 1 | u64::from(cell.0)),
                        chunk.len(),
                    );
                }
            }
            states => (start..).zip(cells).for_each(|(place, &cell)| match cell {
                Cell::HOLE => self.holes.push(place as u32),
                Cell(state) => states.push(state),
            }),
        }
        Ok(())
    }

    pub fn into_board(mut self) -> Result<Board, Error> {
        if self.widths.is_empty() && self.holes.is_empty() {
            return Board::from_values(Shape::rectangle(self.count, self.width), self.states);
        }
        self.widths.resize(self.count, self.width as u32);
        let (mut places, mut holes) = (0.., self.holes.into_iter().peekable());
        let row = |width| -> Vec<_> {
            places.by_ref().take(width as usize).map(|place| holes.next_if_eq(&place).is_none()).collect()
        };
        Board::from_values(Shape::from_rows(self.widths.into_iter().map(row)), self.states)
    }
}
