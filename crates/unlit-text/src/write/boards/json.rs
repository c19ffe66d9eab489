//! An object of JSON for each board.

use std::io::{self, Write};

use super::grid::{Spelt, board_line};
use crate::notation::StateNames;
use crate::read::whole_rows;
use unlit_core::{Board, Rules};

/// What is said of a board.
pub(super) struct Label<'a> {
    pub name: Option<&'a str>,
    pub par: Option<u64>,
}

/// Writes `{"name":"Dawn","board":["01","11"],"par":1}`.
pub(super) fn write(
    out: &mut dyn Write,
    rules: &Rules,
    names: Option<&StateNames>,
    board: &Board,
    Label { name, par }: Label,
) -> io::Result<()> {
    match name {
        Some(name) => write!(out, "{{\"name\":{},\"board\":", serde_json::Value::from(name))?,
        None => write!(out, "{{\"board\":")?,
    }
    write_rows(out, rules, names, board)?;
    match par {
        Some(par) => writeln!(out, ",\"par\":{par}}}"),
        None => writeln!(out, "}}"),
    }
}

/// Writes `["01","11"]`, with a row as an array where its cells need separators.
pub fn write_rows(
    out: &mut dyn Write,
    rules: &Rules,
    names: Option<&StateNames>,
    board: &Board,
) -> io::Result<()> {
    let plain = Spelt::new(rules, names, ",");
    let is_wide = !plain.separator.is_empty();
    let escape = |name: &String| {
        let literal = serde_json::Value::from(name.as_str()).to_string();
        if is_wide { literal } else { literal[1..literal.len() - 1].to_owned() }
    };
    let escaped: Option<Vec<_>> = plain.names.map(|names| names.iter().map(escape).collect());
    let (open, hole, close) = if is_wide { (b'[', "\"~\"", b']') } else { (b'"', "~", b'"') };
    let (spelt, mut text) = (Spelt { names: escaped.as_deref(), hole, ..plain }, Vec::new());
    // A list of single cells could be a flat board.
    if board.shape().rows() > 1
        && rules.shape().is_none()
        && whole_rows::folded(board.shape(), rules).is_some()
    {
        return write!(out, "{}", serde_json::Value::from(board_line(board, rules, names)));
    }
    for row in 0..board.shape().rows() {
        text.extend([if row == 0 { b'[' } else { b',' }, open]);
        spelt.push_row(&mut text, board, row);
        text.push(close);
        out.write_all(&text)?;
        text.clear();
    }
    out.write_all(b"]")
}
