//! Rows of digits, or of the states' names.

use std::io::{self, Write};

use crate::notation::StateNames;
use crate::read::whole_rows;
use unlit_core::packed::{Digits, Values};
use unlit_core::{Board, Rules, Shape};

/// How the cells of a row are spelt.
#[derive(Clone, Copy)]
pub(super) struct Spelt<'a> {
    pub names: Option<&'a [String]>,
    pub separator: &'a str,
    pub hole: &'a str,
}

impl<'a> Spelt<'a> {
    pub const DIGITS: Self = Self { names: None, separator: "", hole: "~" };

    /// With this separator between cells, if a cell may take several characters.
    pub fn new(rules: &Rules, names: Option<&'a StateNames>, separator: &'a str) -> Self {
        let is_wide = names.map_or(rules.states() > 10, StateNames::are_wide);
        Self { names: names.map(StateNames::all), separator: if is_wide { separator } else { "" }, hole: "~" }
    }

    pub fn push_row(self, text: &mut Vec<u8>, board: &Board, row: usize) {
        let (shape, states) = (board.shape(), board.values());
        if let (Values::Small(Digits::Bits(lights)), None, "", true) =
            (states, self.names, self.separator, shape.is_rectangle())
        {
            let cells = row * shape.columns()..(row + 1) * shape.columns();
            return text.extend(cells.map(|cell| b'0' + u8::from(lights.get(cell))));
        }
        for (column, cell) in shape.row(row).enumerate() {
            text.extend(self.separator.bytes().filter(|_| column > 0));
            match (cell.map(|cell| states.get(cell - 1)), self.names) {
                (Some(state), Some(names)) => text.extend(names[state as usize].bytes()),
                (Some(state), None) => text.extend(itoa::Buffer::new().format(state).bytes()),
                (None, _) => text.extend(self.hole.bytes()),
            }
        }
    }
}

/// Whether a board must stand on one line, with a `/` after each row, because rows on lines of their own would have
/// two readings. `first` is the shape of the first board if this is the second, and `count` is that of all, or 0.
pub(super) fn needs_slashes(
    board: &Board,
    rules: &Rules,
    is_spaced: bool,
    first: Option<&Shape>,
    count: u64,
) -> bool {
    let (shape, is_sized) = (board.shape(), rules.shape().is_some());
    let (rows, width) = (shape.rows(), shape.columns());
    let is_lone = rows == 1 && count != 1 && (!is_sized || count > 1 && !whole_rows::are_usual(rules));
    let may_go_on = |first: &Shape| {
        first.columns() == width
            && (first.rows() == rows + 1
                || count <= 2 && whole_rows::make_square([first.rows(), rows], width))
    };
    // A first row unlike the second could be a count, and numbers that stand apart could be a size or labels.
    let counts =
        || board.states().zip(board.states().skip(1)).take(width - 1).all(|(state, next)| state + 1 == next);
    let may_be_heading =
        rows > 1 && (shape.row_len(0) != shape.row_len(1) || is_spaced && (width <= 2 || counts()));
    let counted_rows = || whole_rows::rows_if_counted(whole_rows::first_row_as_count(board)?, rows);
    is_lone
        || whole_rows::folded(shape, rules).is_some()
        || first.is_some_and(may_go_on)
        || !is_sized && (may_be_heading || counted_rows().is_some())
}

/// Writes a row a line, or all on one, with spaces between the cells where they need them.
pub(super) fn write(out: &mut dyn Write, spelt: Spelt, board: &Board, is_one_line: bool) -> io::Result<()> {
    let mut text = Vec::new();
    for row in 0..board.shape().rows() {
        spelt.push_row(&mut text, board, row);
        text.push(if is_one_line { b'/' } else { b'\n' });
        out.write_all(&text)?;
        text.clear();
    }
    if is_one_line { writeln!(out) } else { Ok(()) }
}

/// A board on one line, as it reads back with these rules and names.
///
/// A board's own `Display` does not know the rules, so it writes `11` for two cells even where that is one.
pub fn board_line(board: &Board, rules: &Rules, names: Option<&StateNames>) -> String {
    let (spelt, mut text) = (Spelt::new(rules, names, ","), Vec::new());
    for row in 0..board.shape().rows() {
        text.extend((row > 0).then_some(b'/'));
        spelt.push_row(&mut text, board, row);
    }
    // A column needs a comma too, for a reader that does not know the rules.
    text.extend(spelt.separator.bytes().filter(|_| board.shape().columns() == 1));
    text.extend(
        (rules.shape().is_none()
            && whole_rows::folded(board.shape(), rules).is_some()
            && board.shape().rows() == 1)
            .then_some(b'/'),
    );
    String::from_utf8_lossy(&text).into_owned()
}
