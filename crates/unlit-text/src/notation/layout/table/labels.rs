//! The labels on the rows and columns of a table.
//!
//! Labels count, and so may cells. So a row or a column is taken for labels only with more evidence: some label
//! is no cell, or the labels on both sides leave the corner between them empty.

use crate::notation::layout::token::{bare, is_digits, symbols};
use crate::notation::layout::{Alphabet, Fault, Tokens};

/// What was taken off a table.
#[derive(Default)]
pub(super) struct Labels<'a> {
    pub are_found: bool,
    pub doubt: Option<Fault<'a>>,
    /// Whether the first row is taken for a title, though it could label all columns but the first.
    pub has_title: bool,
}

/// How the first row of a table stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Top {
    /// Above the only inner rule.
    pub is_headed: bool,
    /// No further right than the next row, so that no space before it can be an empty corner.
    pub is_flush: bool,
}

/// Takes the labels off every side of a table.
pub(super) fn strip<'a>(rows: &mut Tokens<'a>, top: Top, alphabet: &dyn Alphabet) -> Labels<'a> {
    let header =
        rows.split_first().and_then(|(first, body)| Header::of(first, body, top.is_headed, alphabet));
    let is_first_row_full =
        rows.first().zip(header.as_ref()).is_some_and(|(row, header)| *row == header.labels);
    let mut labels = Labels { are_found: header.is_some(), ..Labels::default() };
    if let Some(header) = &header {
        rows.remove(0);
        labels.doubt =
            (!header.is_sure).then(|| Fault::new(header.labels[0], "is read as the labels of the columns"));
    }
    if has_footer(rows, alphabet) {
        rows.pop();
        labels.are_found = true;
    }
    if rows.is_empty() || rows.iter().any(|row| row.len() < 2) {
        return labels;
    }

    let column: Vec<_> = rows.iter().map(|row| row[0]).collect();
    let has_corner = header.as_ref().is_some_and(|header| header.leaves_corner);
    let is_odd = column.iter().any(|label| !alphabet.is_cell(label));
    let is_numeric = header.is_none() && rows.iter().all(|row| are_small_numbers(row));
    let is_counted =
        counts(&column) || has_corner && matches!(column[..], [label] if ordinal(label).is_some());
    let are_joined = rows.iter().all(|row| matches!(row[..], [_, word] if alphabet.is_joined(word)));
    // With no corner to be seen, letters above rows that start with 0 and 1 may as well be a title.
    let are_words = header.as_ref().is_some_and(|header| !header.labels.iter().any(|label| is_digits(label)));
    labels.has_title =
        top.is_flush && is_first_row_full && are_words && has_corner && is_counted && !is_odd && !are_joined;
    if labels.has_title {
        return labels;
    }
    if is_counted && (has_corner || are_joined || is_odd && (!is_numeric || rows.len() > 2))
        || is_margin(&column, rows, alphabet)
    {
        if is_numeric {
            labels.doubt =
                Some(Fault::new(column[0], "starts a column that is read as the labels of the rows"));
        }
        // Labels on the right too leave two columns without a header, or are no cells.
        let has_room = header.map_or(is_odd, |header| header.labels.len() + 2 == rows[0].len());
        let is_mirrored =
            is_counted && has_room && rows.iter().all(|row| row.len() > 2 && row.last() == row.first());
        for row in rows.iter_mut() {
            row.remove(0);
            row.truncate(row.len() - usize::from(is_mirrored));
        }
        labels.are_found = true;
    }
    labels
}

struct Header<'a> {
    labels: Vec<&'a str>,
    /// Whether more than a number too high for a cell tells it from a row.
    is_sure: bool,
    /// Whether it has no label for the first column, and that column counts.
    leaves_corner: bool,
}

impl<'a> Header<'a> {
    fn of(row: &[&'a str], body: &[Vec<&str>], is_headed: bool, alphabet: &dyn Alphabet) -> Option<Self> {
        let width = body.get(body.len() / 2)?.len();
        let mut labels = filled(row);
        let is_no_cell = |label: &&str| !alphabet.is_cell(label);
        // The corner may have a word of its own, or beside labels that are no cells, a sign.
        let has_title = matches!(&labels[..], [title, rest @ ..] if !counts_up(&labels) && counts_up(rest)
            && (is_name(title, alphabet) || !is_digits(title) && rest.iter().any(is_no_cell)));
        labels.drain(..usize::from(has_title));

        let are_joined = body.iter().all(|row| row.last().is_some_and(|word| alphabet.is_joined(word)));
        let column: Vec<_> = body.iter().filter_map(|row| row.first().copied()).collect();
        let is_beside_labels = counts(&column)
            || column.len() > 2 && counts(&column[..column.len() - 1])
            || body.len() == 1 && labels.iter().any(is_no_cell);
        let leaves_corner = is_beside_labels && (labels.len() < width || are_joined && width > 1);
        let wrong = labels.iter().copied().filter(is_no_cell).count();
        let is_numeric = are_small_numbers(&labels) && body.iter().all(|row| are_small_numbers(row));
        let is_header = match counts_up(&labels) {
            true if !are_joined && labels.len() + 1 + usize::from(body.len() > 2) < width => false,
            // Two numbers above a board are more likely its size.
            true => {
                leaves_corner
                    || wrong > 0
                        && (labels.len() == width
                            || are_joined
                            || is_headed
                            || body.iter().any(|row| row.len() == labels.len()))
                        && (labels.len() > 2 || is_headed || !are_small_numbers(&labels))
            }
            false if labels.len() > 1 && labels.iter().all(|label| is_name(label, alphabet)) => true,
            false => is_headed && 2 * wrong > labels.len() && !body.iter().flatten().all(is_no_cell),
        };
        is_header.then_some(Self {
            labels,
            is_sure: !is_numeric || leaves_corner || is_headed,
            leaves_corner,
        })
    }
}

/// Whether the last row counts the columns, and is too short or too unlike cells to be a row.
fn has_footer(rows: &Tokens, alphabet: &dyn Alphabet) -> bool {
    let [.., above, last] = &rows[..] else { return false };
    let labels = filled(last);
    let are_no_cells = labels.iter().all(|label| !alphabet.is_cell(label));
    rows.len() > 2
        && labels.len() > 2
        && counts_up(&labels)
        && (last.len() < above.len()
            || last[0].is_empty() && labels.iter().any(|label| !alphabet.is_cell(label))
            || are_no_cells)
}

/// The labels of a row, which may be joined as in `ABC`.
fn filled<'a>(row: &[&'a str]) -> Vec<&'a str> {
    match row {
        [word] => symbols(word).collect(),
        _ => row.iter().copied().filter(|label| !label.is_empty()).collect(),
    }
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
            !alphabet.is_cell(mark)
                || cells().all(|cell| is_digits(cell) && alphabet.is_cell(cell))
                    && cells().any(|cell| *cell == "0")
                    && cells().any(|cell| *cell == "1")
                || rows.iter().all(|row| matches!(row[..], [_, word] if alphabet.is_joined(word)))
        }
        _ => {
            column.iter().all(|label| is_name(label, alphabet))
                && column.windows(2).all(|pair| pair[0] != pair[1])
                && rows.iter().all(|row| row.len() > 2)
                && cells().all(|cell| cell.is_empty() || alphabet.is_cell(cell))
        }
    }
}

/// Whether labels count up from the start: `0 1 2`, `A B C`, `[,1] [,2]`, `r1: r2:`.
pub(super) fn counts_up(labels: &[&str]) -> bool {
    labels.len() > 1 && are_in_order(labels.iter().copied())
}

/// Rows may also be numbered from the bottom, as on a chessboard.
pub(super) fn counts(labels: &[&str]) -> bool {
    counts_up(labels) || labels.len() > 1 && are_in_order(labels.iter().rev().copied())
}

fn are_in_order<'a>(mut labels: impl Iterator<Item = &'a str>) -> bool {
    let Some((frame, first @ (0 | 1))) = labels.next().and_then(ordinal) else { return false };
    (first + 1..).zip(labels).all(|(next, label)| ordinal(label) == Some((frame, next)))
}

/// The text on each side of the number or the one letter in a label, and its value.
pub(super) fn ordinal(label: &str) -> Option<([&str; 2], usize)> {
    let label = bare(label);
    if let Some(start) = label.find(|character: char| character.is_ascii_digit()) {
        let after = label[start..].trim_start_matches(|character: char| character.is_ascii_digit());
        return Some(([&label[..start], after], label[start..label.len() - after.len()].parse().ok()?));
    }
    let (letter, after) =
        label.split_at_checked(1).filter(|(_, after)| matches!(*after, "" | ":" | ")" | "."))?;
    let place = letter.bytes().find(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a';
    Some((["letter", after], usize::from(place) + 1))
}

fn is_name(label: &str, alphabet: &dyn Alphabet) -> bool {
    label.contains(char::is_alphabetic) && !alphabet.resembles_cell(label) && !alphabet.is_joined(label)
}

fn are_small_numbers(tokens: &[&str]) -> bool {
    tokens.iter().all(|token| is_digits(token) && token.len() < 3)
}
