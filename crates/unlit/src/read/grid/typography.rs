//! Valid rows whose look suggests that some of their symbols, or gaps, were meant as something else.

use crate::notation::Note;
use crate::notation::line::Line;

/// A note if a row has marks of emphasis around its digits, dashes between them, or a wide gap in its middle.
#[inline]
pub(super) fn doubt(line: &Line, row: &str) -> Option<Note> {
    let (kind, text) = if is_emphasised(row) || is_hyphenated(row) {
        (
            "marks among digits",
            "has marks among its digits, and each is read as a cell; delete them if they are none",
        )
    } else if has_gutter(row) {
        ("side by side", "is read as one row; if it holds two boards side by side, put one below the other")
    } else {
        return None;
    };
    Some(Note::new(kind, format!("line {} {text}", line.number)))
}

/// `**110**`
fn is_emphasised(row: &str) -> bool {
    let inside = ["**", "__"].into_iter().find_map(|mark| row.strip_prefix(mark)?.strip_suffix(mark));
    inside.is_some_and(|inside| inside.contains(['0', '1']))
}

/// `1-1-0`. Without a 0, the dash may well be the only way that off is written.
fn is_hyphenated(row: &str) -> bool {
    let (pairs, last) = row.as_bytes().as_chunks();
    matches!((pairs, last), ([_, ..], [b'0'..=b'9']))
        && pairs.iter().all(|pair| matches!(pair, [b'0'..=b'9', b'-']))
        && row.contains('0')
}

/// `1 1 0   0 1 0`
fn has_gutter(row: &str) -> bool {
    let is_close = |half: &str| half.contains(' ') && !half.contains("  ");
    row.as_bytes().get(row.len() / 2) == Some(&b' ')
        && row.split_once("  ").is_some_and(|(left, right)| {
            left.len() == right.trim_start().len() && is_close(left) && is_close(right.trim_start())
        })
}
