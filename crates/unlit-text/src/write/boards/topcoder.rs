//! TopCoder's array literals.

use std::io::{self, Write};

use super::grid::Spelt;
use unlit_core::Board;

pub(super) fn write(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let mut text = Vec::new();
    for row in 0..board.shape().rows() {
        text.extend(if row == 0 { "{\"" } else { "\", \"" }.bytes());
        Spelt::DIGITS.push_row(&mut text, board, row);
    }
    text.extend(b"\"}\n");
    out.write_all(&text)
}
