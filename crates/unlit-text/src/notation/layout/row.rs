//! Plain rows, which need no other line to be understood: `XX-`, `1, 1, 0` and `110/100`.

use either::Either;

use super::token::{symbols, unquote};
use crate::notation::line::is_blank;

/// The text of each cell of a row. Without separators each symbol is a cell, unless cells may be wide.
pub(crate) fn split(row: &str, is_wide: bool) -> impl Iterator<Item = &str> {
    let bare = unquote(row);
    if !is_wide && !bare.is_empty() && !is_spaced(bare) {
        return Either::Left(symbols(bare));
    }
    let mut rest = Some(row.strip_prefix('|').map_or(bare, |row| row.strip_suffix('|').unwrap_or(row)));
    Either::Right(std::iter::from_fn(move || {
        let text = rest?.trim_start_matches(is_blank);
        let (token, after) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
        let after = after.trim_start_matches(is_blank);
        rest = (!after.is_empty()).then(|| after.strip_prefix([',', ';', '|']).unwrap_or(after));
        Some(unquote(token))
    }))
}

/// The rows of a line: those between its [`row_ends`], of which one may trail.
pub(crate) fn split_rows(content: &str) -> impl Iterator<Item = &str> + Clone {
    let ends = row_ends(content);
    let rows = content.strip_suffix(ends).unwrap_or(content).split(ends);
    rows.map(|row| row.trim().trim_end_matches([',', ';']))
}

/// Whether a line is a whole board, with marks between its rows.
#[inline]
pub(crate) fn has_row_ends(content: &str) -> bool {
    !row_ends(content).is_empty()
}

/// A line that starts with a bar is a row of a table. A semicolon parts cells, unless something else does that.
#[inline]
fn row_ends(content: &str) -> &'static [char] {
    let has_cells = |row: &str| row.trim().contains(is_separator);
    match memchr::memchr3(b'/', b'|', b';', content.as_bytes()) {
        None => &[],
        _ if content.starts_with('|') => &[],
        _ if content.contains(['/', '|']) => &['/', '|'],
        _ if content.split(';').any(has_cells) => &[';'],
        _ => &[],
    }
}

/// Whether a row has separators between its cells.
pub(crate) fn is_spaced(row: &str) -> bool {
    row.contains(is_separator)
}

#[inline]
pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|') || is_blank(character)
}

/// Whether a character has a job in the layout of a grid, and so cannot be a symbol.
pub(crate) fn is_reserved(character: char) -> bool {
    matches!(character, '/' | '"') || is_separator(character)
}
