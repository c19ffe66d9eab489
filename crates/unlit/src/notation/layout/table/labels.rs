//! The labels on the rows and columns of a table.

use crate::notation::layout::token::{bare, is_digits, symbols};
use crate::notation::layout::{Alphabet, Fault, Tokens};

/// What was taken off a table.
#[derive(Default)]
pub(super) struct Labels<'a> {
    pub are_found: bool,
    pub doubt: Option<Fault<'a>>,
}

/// Whether tokens count up from the start, or down to it: `0 1 2`, `A B C`, `[,1] [,2]`, `3: 2: 1:`.
pub(super) fn is_sequence(tokens: &[&str]) -> bool {
    let counts = |tokens: &mut dyn Iterator<Item = &&str>| {
        let Some((frame, first @ (0 | 1))) = tokens.next().and_then(|token| ordinal(token)) else {
            return false;
        };
        (first + 1..).zip(tokens).all(|(next, token)| ordinal(token) == Some((frame, next)))
    };
    tokens.len() > 1 && (counts(&mut tokens.iter()) || counts(&mut tokens.iter().rev()))
}

/// The number or the one letter in a label, and the text on each side of it.
fn ordinal(label: &str) -> Option<((&str, &str), usize)> {
    let label = bare(label);
    if let Some(start) = label.find(|character: char| character.is_ascii_digit()) {
        let after = label[start..].trim_start_matches(|character: char| character.is_ascii_digit());
        return Some(((&label[..start], after), label[start..label.len() - after.len()].parse().ok()?));
    }
    let (letter, after) =
        label.split_at_checked(1).filter(|(_, after)| matches!(*after, "" | ":" | ")" | "."))?;
    let place = letter.bytes().find(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a';
    Some((("letter", after), usize::from(place) + 1))
}

/// Takes the labels off every side of a table. Its first row is labels whatever it says if `is_headed`.
pub(super) fn strip<'a>(rows: &mut Tokens<'a>, is_headed: bool, alphabet: &dyn Alphabet) -> Labels<'a> {
    let mut labels = Labels::default();
    let width = rows.get(rows.len() / 2).map_or(0, Vec::len);
    let header = (rows.len() > 1).then(|| header(&rows[0], &rows[1..], is_headed, alphabet)).flatten();
    if let Some(Header { first, is_sure, .. }) = header {
        rows.remove(0);
        labels.are_found = true;
        labels.doubt = (!is_sure).then(|| Fault::new(first, "is read as the labels of the columns"));
    }
    if rows.len() > 2 && (rows[rows.len() - 1].len() != width || labels.are_found) {
        let (last, body) = rows.split_last().expect("there are rows");
        if self::header(last, body, false, alphabet).is_some_and(|footer| footer.is_sure) {
            rows.pop();
            labels.are_found = true;
        }
    }
    if rows.iter().any(|row| row.len() < 2) {
        return labels;
    }
    let column: Vec<_> = rows.iter().map(|row| row[0]).collect();
    let has_corner = header.is_some_and(|header| header.is_sure);
    let is_odd = column.iter().any(|label| !alphabet.is_cell(label));
    let is_bare = column.iter().all(|label| is_digits(label)) && rows.iter().all(|row| are_digits(&row[1..]));
    let is_counted = is_sequence(&column) || rows.len() == 1 && has_corner && ordinal(column[0]).is_some();
    let is_offset = header.is_some_and(|header| header.is_sure && header.leaves_corner);
    let are_labels = is_counted && (is_offset || is_odd && (has_corner || !is_bare || rows.len() > 2))
        || is_counted && rows.iter().all(|row| row.len() == 2 && alphabet.is_joined(row[1]))
        || is_margin(&column, rows, alphabet);
    if are_labels {
        if is_bare && header.is_none() {
            labels.doubt =
                Some(Fault::new(column[0], "starts a column that is read as the labels of the rows"));
        }
        // Labels on the right too leave two columns without a header, or are no cells.
        let has_room = header.map_or(is_odd, |header| header.labels + 2 == rows[0].len());
        let is_mirrored =
            is_counted && has_room && rows.iter().all(|row| row.len() > 2 && row[0] == row[row.len() - 1]);
        for row in rows.iter_mut() {
            row.remove(0);
            row.truncate(row.len() - usize::from(is_mirrored));
        }
        labels.are_found = true;
    }
    labels
}

#[derive(Clone, Copy)]
struct Header<'a> {
    first: &'a str,
    labels: usize,
    /// Whether more than a number too high for a cell tells it from a row.
    is_sure: bool,
    /// Whether it has no label for the first column.
    leaves_corner: bool,
}

fn header<'a>(
    row: &[&'a str],
    body: &[Vec<&str>],
    is_headed: bool,
    alphabet: &dyn Alphabet,
) -> Option<Header<'a>> {
    let width = body[body.len() / 2].len();
    let filled: Vec<_> = match row {
        [word] => symbols(word).collect(),
        _ => row.iter().copied().filter(|label| !label.is_empty()).collect(),
    };
    let first = *filled.first()?;
    let has_blank_corner =
        row[0].is_empty() || !is_sequence(&filled) && is_sequence(&filled[1..]) && !alphabet.is_cell(first);
    let is_counted = is_sequence(&filled) || has_blank_corner && is_sequence(&filled[1..]);
    let is_joined = body.iter().all(|row| row.last().is_some_and(|word| alphabet.is_joined(word)));
    let leaves_corner = has_blank_corner || filled.len() < width || is_joined && width > 1;
    let cells = filled.iter().filter(|label| alphabet.is_cell(label)).count();
    let column: Vec<_> = body.iter().filter_map(|row| row.first().copied()).collect();
    let has_row_labels =
        leaves_corner && (is_sequence(&column) || is_sequence(&column[..column.len().saturating_sub(1)]));
    let is_numeric = are_digits(&filled) && body.iter().all(|row| are_digits(row));
    let is_worded = filled.len() > 1 && filled.iter().all(|label| is_name(label, alphabet));
    let is_header = match is_counted {
        true if has_row_labels => filled.len() + 2 >= width,
        // Two numbers above a board are more likely its size.
        true => {
            cells < filled.len()
                && (is_joined || filled.len() + 2 >= width)
                && (filled.len() > 2 || is_headed || !are_digits(&filled))
        }
        false => {
            is_worded && row.len() > 1
                || is_headed
                    && 2 * cells < filled.len()
                    && body.iter().flatten().any(|cell| alphabet.is_cell(cell))
        }
    };
    is_header.then_some(Header {
        first,
        labels: filled.len(),
        is_sure: !is_numeric || has_row_labels || is_headed,
        leaves_corner,
    })
}

/// Whether a first column is no cells, though it does not count: names, or the `>` or `#` of a quote or a comment.
fn is_margin(column: &[&str], rows: &Tokens, alphabet: &dyn Alphabet) -> bool {
    let cells = || rows.iter().flat_map(|row| &row[1..]);
    let is_mark = |mark: &str| matches!(mark, ">" | ">>" | "//" | "%" | "#" | "##" | "#>" | "*" | "-" | "•");
    match column {
        // R prints the index of a vector's first item.
        [index, ..] if index.starts_with('[') && is_digits(bare(index)) => {
            cells().all(|cell| !cell.starts_with('['))
        }
        [] | [_] => false,
        [mark, ..] if is_mark(mark) && column.iter().all(|other| other == mark) => {
            !alphabet.is_cell(mark) || cells().all(|cell| is_digits(cell))
        }
        _ => {
            column.iter().all(|label| is_name(label, alphabet))
                && column.windows(2).all(|pair| pair[0] != pair[1])
                && rows.iter().all(|row| row.len() > 2)
                && cells().all(|cell| cell.is_empty() || alphabet.is_cell(cell))
        }
    }
}

fn is_name(label: &str, alphabet: &dyn Alphabet) -> bool {
    label.contains(char::is_alphabetic) && !alphabet.resembles_cell(label) && !alphabet.is_joined(label)
}

fn are_digits(tokens: &[&str]) -> bool {
    tokens.iter().all(|token| is_digits(token) && (token.len() < 3))
}
