//! Brackets with no brackets inside: a row, or a board whose rows are lines, strings or end with a mark.

use super::lexer::Kind;
use super::tree::Group;
use crate::notation::layout::row::{has_row_ends, is_spaced, split, split_rows};
use crate::notation::layout::token::symbols;
use crate::notation::layout::{Alphabet, Tokens, is_mostly};

/// What a group without groups holds.
pub(super) enum Content<'a> {
    /// Tokens, which may be a row of a larger group.
    List(List<'a>),
    /// Strings that are a row each.
    Rows(Tokens<'a>),
    /// Strings that are a board each.
    Boards(Vec<Tokens<'a>>),
}

pub(super) struct List<'a> {
    /// The tokens, parted where a line or a row ends.
    pub lines: Tokens<'a>,
    /// Whether a mark ends the rows, and not just the end of a line.
    pub is_marked: bool,
    /// Whether its tokens are the symbols of one word that has no quotes.
    pub is_joined: bool,
}

pub(super) fn read<'a>(group: &Group<'a>, alphabet: &dyn Alphabet) -> Content<'a> {
    let words = || group.tokens().filter(|token| matches!(token.kind, Kind::Word | Kind::Quoted));
    let are_quoted = words().all(|word| word.kind == Kind::Quoted);
    if are_quoted && let Some(rows) = padded_rows(words().map(|word| word.text).collect(), alphabet) {
        return Content::Rows(rows);
    }
    let is_row = |text: &str| match are_quoted {
        true => !alphabet.is_cell(text) && is_drawing(text, alphabet),
        // `[10, 11]` is more likely two wrong cells than two rows.
        false => alphabet.is_joined(text) && (text.len() > 2 || !text.starts_with(['0', '1'])),
    };
    if !is_mostly(words().map(|word| is_row(word.text))) {
        return Content::List(lines(group));
    }
    let mut boards: Vec<_> = words().map(|word| string(word.text, alphabet)).collect();
    match (boards.iter().all(|rows| rows.len() == 1), boards.len()) {
        (true, 1) => {
            Content::List(List { lines: boards.remove(0), is_marked: false, is_joined: !are_quoted })
        }
        (true, _) => Content::Rows(boards.into_iter().flatten().collect()),
        (false, _) => Content::Boards(boards),
    }
}

/// The rows of strings in which a space is off, `["X  ", " X "]`: they are equally long, and have no other off.
fn padded_rows<'a>(strings: Vec<&'a str>, alphabet: &dyn Alphabet) -> Option<Tokens<'a>> {
    if strings.len() < 2 || !strings.iter().any(|text| text.trim() != *text) {
        return None;
    }
    let rows: Tokens = strings.iter().map(|text| symbols(text).map(str::trim).collect()).collect();
    let is_mark = |cell: &&str| cell.is_empty() || alphabet.is_cell(cell) && !alphabet.is_off(cell);
    rows.iter()
        .all(|row| row.len() > 1 && row.len() == rows[0].len() && row.iter().all(is_mark))
        .then_some(rows)
}

/// Whether a string draws cells, in known symbols or in a few others.
pub(super) fn is_drawing(text: &str, alphabet: &dyn Alphabet) -> bool {
    let cells = string(text, alphabet).concat();
    let mut kinds = cells.clone();
    kinds.sort_unstable();
    kinds.dedup();
    cells.len() > 1 && (is_mostly(cells.iter().map(|cell| alphabet.is_cell(cell))) || kinds.len() <= 2)
}

/// The rows of a string.
pub(super) fn string<'a>(text: &'a str, alphabet: &dyn Alphabet) -> Tokens<'a> {
    let row = |text: &'a str| split(text.trim(), alphabet.is_wide()).collect();
    match text.contains(r"\n") {
        true => text.split_terminator(r"\n").map(row).collect(),
        false if has_row_ends(text) => split_rows(text).map(row).collect(),
        false if !is_spaced(text) && !alphabet.is_wide() => vec![symbols(text).collect()],
        false => vec![row(text)],
    }
}

fn lines<'a>(group: &Group<'a>) -> List<'a> {
    let (mut lines, mut line, mut previous) = (Vec::new(), Vec::new(), Kind::RowEnd);
    let is_marked = group.tokens().any(|token| token.kind == Kind::RowEnd);
    // In LaTeX, and after a comma where marks end the rows, the end of a line is only a space.
    let is_latex = group.is_latex() && is_marked;
    for token in group.tokens() {
        let blank = &token.text[..0];
        match (token.kind, previous) {
            (Kind::LineEnd, _) if is_latex || is_marked && previous == Kind::Comma => continue,
            (Kind::Word, _) if token.text == "..." && is_marked => {
                previous = Kind::Comma;
                continue;
            }
            (Kind::Ampersand, Kind::Ampersand | Kind::RowEnd) => line.push(blank),
            (Kind::RowEnd | Kind::LineEnd, _) => {
                line.extend((previous == Kind::Ampersand).then_some(blank));
                lines.extend((!line.is_empty()).then(|| std::mem::take(&mut line)));
            }
            (Kind::Comma, Kind::Comma) | (Kind::Word | Kind::Assign, _) => line.push(token.text),
            (Kind::Quoted, _) => line.push(token.text.trim()),
            _ => {}
        }
        previous = token.kind;
    }
    if previous == Kind::Ampersand {
        line.push(&group.open[..0]);
    }
    lines.extend((!line.is_empty()).then_some(line));
    List { lines, is_marked, is_joined: false }
}

impl<'a> List<'a> {
    pub fn tokens(&self) -> impl Iterator<Item = &'a str> {
        self.lines.iter().flatten().copied()
    }

    /// Whether its lines are rows, and not a row that was too long for one line.
    pub fn is_board(&self) -> bool {
        let (rows, columns) = (self.lines.len(), self.lines.first().map_or(0, Vec::len));
        rows > 1
            && columns > 1
            && (self.is_marked || rows > 2 && self.lines.iter().all(|line| line.len() == rows))
    }
}
