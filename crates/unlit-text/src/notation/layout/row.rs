//! The cells of one row, `XX-` or `1, 1, 0`, and the rows of one line, `110/100`.

use super::token::{self, bare, is_digits, unquote};
use super::{Fault, Parsed};
use crate::notation::line::is_blank;
use crate::notation::symbols::Symbols;

/// The most bytes in a box with its cell, as in `[ X ]`.
const LONGEST_BOX: usize = 12;

pub(crate) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '│' | '┃' | '║' | '┆' | '╎' | '¦' | '｜')
}

#[inline]
pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '，' | '、') || is_blank(character)
}

/// Whether a character has a job in the layout of a grid, and so cannot be a symbol.
pub(crate) fn is_reserved(character: char) -> bool {
    matches!(character, '/' | '"') || is_separator(character)
}

/// The words between separators of any kind. One in quotes or in a box is kept whole.
pub(crate) fn words<'a>(text: &'a str, symbols: &Symbols) -> impl Iterator<Item = &'a str> + Clone {
    let is_gap = |character| is_separator(character) || is_bar(character);
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_gap);
        let closed_by = |close: u8, within| rest.bytes().take(within).skip(1).position(|byte| byte == close);
        let inside = match *rest.as_bytes().first()? {
            first if symbols.of_byte(first).is_known() => None,
            b'[' => closed_by(b']', LONGEST_BOX),
            b'(' => closed_by(b')', LONGEST_BOX),
            quote @ (b'"' | b'\'') => closed_by(quote, usize::MAX),
            _ => None,
        };
        let word;
        (word, rest) =
            rest.split_at(inside.map(|inside| inside + 2).or(rest.find(is_gap)).unwrap_or(rest.len()));
        Some(word)
    })
}

/// Whether a word is several cells with nothing between them, if it is anything.
pub(crate) fn is_joined(word: &str, symbols: &Symbols) -> bool {
    let inside = bare(word);
    !symbols.is_wide
        && !token::is_one_symbol(inside)
        && !inside.is_empty()
        && (is_digits(inside) || !symbols.is_cell(word))
}

/// The cells of a text that is one row: its words, or the symbols of its only word.
pub(crate) fn cells<'a>(text: &'a str, symbols: &Symbols) -> Vec<&'a str> {
    let mut cells: Vec<_> = words(text, symbols).collect();
    if let [word] = cells[..]
        && token::is_quoted(word)
        && bare(word).contains(is_separator)
    {
        cells = words(bare(word), symbols).collect();
    }
    match cells[..] {
        [word] if is_joined(word, symbols) => token::symbols(bare(word)).collect(),
        _ => cells,
    }
}

/// The rows of a line, if it has several or ends with a slash.
///
/// A bar or a semicolon more often parts cells, so it parts rows only where each has several cells.
pub(crate) fn parts<'a>(line: &'a str, symbols: &Symbols) -> Option<Vec<&'a str>> {
    let line = unquote(line);
    memchr::memchr3(b'/', b'|', b';', line.as_bytes())?;
    let mark = ['/', '|', ';'].into_iter().find(|&mark| line.contains(mark))?;
    let parts = Vec::from_iter(line.strip_suffix(mark).unwrap_or(line).split(mark).map(str::trim));
    let is_row = |part: &&str| match part.contains(is_separator) {
        true => mark == ';',
        false => !symbols.is_cell(part) && is_joined(part, symbols) || is_digits(part) && part.len() > 1,
    };
    let is_run =
        |part: &&str| part.contains(is_separator) || token::symbols(part).all(|cell| symbols.is_cell(cell));
    let are_numbers = symbols.modulus() > 10 && parts.iter().all(|part| is_digits(part));
    let are_rows = parts.len() > 1 && parts.iter().all(is_row) && parts.iter().any(is_run);
    (mark == '/' || are_rows && !are_numbers && !parts.iter().all(|part| is_decimal(part))).then_some(parts)
}

/// `1,0`, as a spreadsheet in much of Europe saves the number 1.
pub(crate) fn is_decimal(field: &str) -> bool {
    field.split_once(',').is_some_and(|(whole, zeros)| {
        is_digits(whole) && is_digits(zeros) && zeros.bytes().all(|digit| digit == b'0')
    })
}

/// The rows of a line that is a whole board.
pub(crate) fn slashed<'a>(line: &'a str, symbols: &Symbols) -> Parsed<'a, Vec<Vec<&'a str>>> {
    of_parts(parts(line, symbols).unwrap_or_else(|| vec![line]), symbols)
}

/// The cells of each of these rows. Where cells may be large numbers, one separator shows that none are joined.
pub(crate) fn of_parts<'a>(parts: Vec<&'a str>, symbols: &Symbols) -> Parsed<'a, Vec<Vec<&'a str>>> {
    let is_parted = symbols.modulus() > 10 && parts.iter().any(|part| part.contains(is_separator));
    let row = |part: &'a str| {
        let row = if is_parted { words(part, symbols).collect() } else { cells(part, symbols) };
        let mut fields = part.trim_end_matches(',').split(',');
        match fields.find(|field| field.trim().is_empty()) {
            Some(field) => Err(Fault::new(field, "expected a cell, but this place is empty")),
            None if row.is_empty() => Err(Fault::new(part, "expected a row, but this one is empty")),
            None => Ok(row),
        }
    };
    parts.into_iter().map(row).collect()
}
