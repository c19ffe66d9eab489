//! A board that is put together a row at a time.

use std::ops::RangeInclusive;

use super::error::counted;
use super::symbols::{Cell, Symbols};
use super::{MAX_IRREGULAR, Spelling, Style};
use unlit_core::model::MAX_CELLS;
use unlit_core::packed::Digits;
use unlit_core::{Board, Error, Pattern, Rules, Shape};

/// The rows so far. A full rectangle of two states takes a bit a cell and nothing more.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    pub count: usize,
    /// The number of places in the last row.
    pub width: usize,
    states: Digits,
    /// The width of every row, once two differ.
    widths: Vec<u32>,
    /// Where the holes are among all places.
    holes: Vec<u32>,
    on: Option<char>,
    off: Option<char>,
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
            Digits::Bits(bits) if is_binary => {
                for chunk in cells.chunks(64) {
                    bits.push_word(
                        chunk.iter().rfold(0, |word, cell| word << 1 | u64::from(cell.0)),
                        chunk.len(),
                    );
                }
            }
            states => (start..).zip(cells).for_each(|(place, &cell)| match cell {
                Cell::HOLE => self.holes.push(place as u32),
                Cell::FREE => states.push(u8::MAX),
                Cell(state) => states.push(state as u8),
            }),
        }
        Ok(())
    }

    /// Notes the symbols in which a row was typed.
    pub fn observe(&mut self, symbols: &Symbols, row: &str, cells: &[Cell]) {
        self.on = self.on.or_else(|| symbols.first(row, cells, Cell::ON));
        self.off = self.off.or_else(|| symbols.first(row, cells, Cell::OFF));
    }

    /// Notes the symbol in which a cell was typed.
    pub fn observe_cell(&mut self, cell: Cell, symbol: impl FnOnce() -> Option<char>) {
        match cell {
            Cell::ON => self.on = self.on.or_else(symbol),
            Cell::OFF => self.off = self.off.or_else(symbol),
            _ => {}
        }
    }

    /// Whether its cells are all off or all on.
    pub fn is_uniform(&self) -> bool {
        matches!(&self.states, Digits::Bits(bits) if [0, bits.len() as u64].contains(&bits.count_ones()))
    }

    pub fn is_in_digits(&self) -> bool {
        self.on == Some('1')
    }

    pub fn is_ragged(&self) -> bool {
        !self.widths.is_empty()
    }

    pub fn is_column(&self) -> bool {
        self.width == 1 && !self.is_ragged()
    }

    /// Checks the width of the next row, so that a mistake is blamed on its own line. Where the rows may
    /// belong to `several` boards, widths that vary by row are left for each board's own check.
    pub fn admit(
        &self,
        width: usize,
        rules: &Rules,
        several: bool,
        spelling: Spelling,
    ) -> Result<(), String> {
        let found = || counted(width, "cell");
        let (above, is_hex) = (self.width, matches!(rules.pattern(), Some(Pattern::Hex)));
        if let Some(shape) = rules.shape() {
            let wanted = shape.row_len(self.count % shape.rows());
            return match width == wanted {
                true => Ok(()),
                false => Err(format!(
                    "this row has {}, but the rules need {wanted}: the board is {shape}",
                    found()
                )),
            };
        }
        match rules.pattern() {
            _ if self.count == 0 => Ok(()),
            _ if is_hex && !several && width.abs_diff(above) != 1 => Err(format!(
                "this row has {} and the row above has {above}; with hex they must differ by one",
                found()
            )),
            Some(_) if !is_hex && width != above => {
                let hint = if width == above + 1 {
                    format!(", and a hexagon needs {}", spelling.set("pattern", "hex"))
                } else {
                    String::new()
                };
                Err(format!(
                    "this row has {}, but the row above has {above}; write ~ where there is no cell{hint}",
                    found()
                ))
            }
            _ => Ok(()),
        }
    }

    /// From the narrowest row to the widest.
    pub fn widths(&self) -> RangeInclusive<usize> {
        let widths = || self.widths.iter().map(|&width| width as usize);
        widths().fold(self.width, usize::min)..=widths().fold(self.width, usize::max)
    }

    pub fn style(&self, symbols: &Symbols) -> Style {
        symbols.style(self.on, self.off)
    }

    pub fn into_board(mut self) -> Result<Board, Error> {
        if self.widths.is_empty() && self.holes.is_empty() {
            return Board::from_digits(Shape::rectangle(self.count, self.width), self.states);
        }
        self.widths.resize(self.count, self.width as u32);
        let (mut places, mut holes) = (0.., self.holes.into_iter().peekable());
        let row = |width| -> Vec<_> {
            places.by_ref().take(width as usize).map(|place| holes.next_if_eq(&place).is_none()).collect()
        };
        Board::from_digits(Shape::from_rows(self.widths.into_iter().map(row)), self.states)
    }
}
