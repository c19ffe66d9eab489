//! Rows of digits, or of the states' names.

use std::io::{self, Write};

use crate::notation::StateNames;
use unlit_core::packed::Digits;
use unlit_core::{Board, Rules};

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
        let (shape, states) = (board.shape(), board.digits());
        if let (Digits::Bits(lights), None, "", true) =
            (states, self.names, self.separator, shape.is_rectangle())
        {
            let cells = row * shape.columns()..(row + 1) * shape.columns();
            return text.extend(cells.map(|cell| b'0' + u8::from(lights.get(cell))));
        }
        for (column, cell) in shape.row(row).enumerate() {
            text.extend(self.separator.bytes().filter(|_| column > 0));
            match (cell.map(|cell| states.get(cell - 1)), self.names) {
                (Some(state), Some(names)) => text.extend(names[usize::from(state)].bytes()),
                (Some(state), None) => text.extend(itoa::Buffer::new().format(state).bytes()),
                (None, _) => text.extend(self.hole.bytes()),
            }
        }
    }
}

/// Writes a row a line, with spaces between the cells where they need them.
pub(super) fn write(
    out: &mut dyn Write,
    rules: &Rules,
    names: Option<&StateNames>,
    board: &Board,
) -> io::Result<()> {
    let (shape, spelt, mut text) = (board.shape(), Spelt::new(rules, names, " "), Vec::new());
    // A first row unlike the second could be taken for a count or a size, but a board on one line cannot.
    let is_one_line = rules.shape().is_none() && shape.row_len(0) != shape.row_len(1);
    for row in 0..shape.rows() {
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
    String::from_utf8_lossy(&text).into_owned()
}
