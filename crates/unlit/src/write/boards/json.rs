//! An object of JSON for each board.

use std::io::{self, Write};

use super::grid;
use crate::Board;

/// Writes `{"board":["01","11"],"par":1}`, with arrays of numbers where a state can have two digits.
pub(super) fn write(out: &mut dyn Write, board: &Board, is_wide: bool, par: Option<u64>) -> io::Result<()> {
    let mut text = Vec::new();
    let (open, separator, hole, close) =
        if is_wide { (b'[', ",", "\"~\"", b']') } else { (b'"', "", "~", b'"') };
    for row in 0..board.shape().rows() {
        text.extend(if row == 0 { "{\"board\":[" } else { "," }.bytes().chain([open]));
        grid::push_row(&mut text, board, row, separator, hole);
        text.push(close);
        out.write_all(&text)?;
        text.clear();
    }
    match par {
        Some(par) => writeln!(out, "],\"par\":{par}}}"),
        None => writeln!(out, "]}}"),
    }
}
