//! Valid rows whose look suggests that some of their symbols, or gaps, were meant as something else.

use crate::notation::Note;
use crate::notation::line::Line;

/// A note if a row has marks around its digits or at even steps between them, or a wide gap in its middle.
#[inline]
pub(super) fn doubt(line: &Line, row: &str) -> Option<Note> {
    let (kind, text) = if is_emphasised(row) || is_punctuated(row) {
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

/// `1-1-0`, `110_100` or `110.`. Without a 0, the mark may well be the only way that off is written.
fn is_punctuated(row: &str) -> bool {
    let Some(mark) = row.bytes().position(|byte| !byte.is_ascii_digit()).filter(|&at| at > 0) else {
        return false;
    };
    let is_group = |group: &[u8]| match group.split_at_checked(mark) {
        Some((digits, end)) => {
            digits.iter().all(u8::is_ascii_digit) && matches!(end, [] | [b'-' | b'_' | b'.'])
        }
        None => false,
    };
    row.len() > 2 && row.contains('0') && row.as_bytes().chunks(mark + 1).all(is_group)
}

/// `1 1 0   0 1 0`
fn has_gutter(row: &str) -> bool {
    let is_close = |half: &str| half.contains(' ') && !half.contains("  ");
    row.as_bytes().get(row.len() / 2) == Some(&b' ')
        && row.split_once("  ").is_some_and(|(left, right)| {
            left.len() == right.trim_start().len() && is_close(left) && is_close(right.trim_start())
        })
}
