//! Rows of digits.

use std::io::{self, Write};

use crate::packed::Digits;
use crate::{Board, Rules};

/// Writes rows of digits, with spaces between them where a state can have two.
pub(super) fn write(out: &mut dyn Write, rules: &Rules, board: &Board) -> io::Result<()> {
    let (shape, is_wide, mut text) = (board.shape(), rules.states() > 10, Vec::new());
    // A first row unlike the second could be taken for a count or a size, but a board on one line cannot.
    let is_one_line = rules.shape().is_none() && shape.row_len(0) != shape.row_len(1);
    for row in 0..shape.rows() {
        push_row(&mut text, board, row, if is_wide { " " } else { "" }, "~");
        text.push(if is_one_line { b'/' } else { b'\n' });
        out.write_all(&text)?;
        text.clear();
    }
    if is_one_line { writeln!(out) } else { Ok(()) }
}

pub(super) fn push_row(text: &mut Vec<u8>, board: &Board, row: usize, separator: &str, hole: &str) {
    let (shape, states) = (board.shape(), board.digits());
    if let (Digits::Bits(lights), "", true) = (states, separator, shape.is_rectangle()) {
        let cells = row * shape.columns()..(row + 1) * shape.columns();
        return text.extend(cells.map(|cell| b'0' + u8::from(lights.get(cell))));
    }
    for (column, cell) in shape.row(row).enumerate() {
        text.extend(separator.bytes().filter(|_| column > 0));
        match cell.map(|cell| states.get(cell - 1)) {
            Some(state @ ..10) => text.push(b'0' + state),
            Some(state) => text.extend(state.to_string().bytes()),
            None => text.extend(hole.bytes()),
        }
    }
}
