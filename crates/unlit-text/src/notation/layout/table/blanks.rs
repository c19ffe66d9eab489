//! Which blank fields of a table are cells.
//!
//! A table that has a symbol for off needs no blanks, so there they are margins and padding. In a table that has
//! none, a blank is how off is written.

use super::line::Delimiter;
use super::{Doubt, Line, Size, Table};
use crate::notation::layout::token::{bare, symbols};
use crate::notation::layout::{Alphabet, Fault, Tokens};

/// What else is known about a table.
pub(super) struct Setting {
    pub delimiter: Delimiter,
    /// Whether its first row stands above its only inner rule, as a header must in Markdown.
    pub is_headed: bool,
    pub size: Size,
}

/// Where every band between two rules has several lines and one at most has cells, keeps one line of each.
pub(super) fn drop_padding(lines: &mut Vec<Line>) {
    let bands = || lines.split(|line| line.rule.is_some()).filter(|band| !band.is_empty());
    let is_padded =
        |band: &[Line]| band.len() > 1 && band.iter().filter(|line| !is_blank(&line.fields)).count() <= 1;
    if bands().count() > 1 && bands().all(is_padded) {
        let kept = |band: &[Line]| band.iter().position(|line| !is_blank(&line.fields)).unwrap_or(0);
        let keeps: Vec<_> = bands()
            .flat_map(|band| {
                let kept = kept(band);
                (0..band.len()).map(move |index| index == kept)
            })
            .collect();
        let mut keeps = keeps.into_iter();
        lines.retain(|line| line.rule.is_some() || keeps.next() == Some(true));
    }
}

/// Drops the columns that are blank in every row, if off has a symbol.
pub(super) fn drop_margins(Table { rows, doubts, .. }: &mut Table, alphabet: &dyn Alphabet) {
    if !spells_off(rows, alphabet) {
        return;
    }
    let mut is_used = vec![false; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (column, field) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        is_used[column] |= !field.is_empty();
    }
    let runs = is_used.split(|&is_used| !is_used).filter(|run| run.len() > 1);
    if let Some(first) = rows.iter().flatten().next().filter(|_| runs.count() > 1) {
        let doubt = "starts a table with an empty column, which is left out; put boards one below the other";
        doubts.push((Doubt::Gutter, Fault::new(first, doubt)));
    }
    for row in rows {
        let mut is_used = is_used.iter();
        row.retain(|_| is_used.next() == Some(&true));
    }
}

/// Leaves the blanks that are cells, in a table without its labels.
pub(super) fn settle(table: &mut Table, setting: Setting, alphabet: &dyn Alphabet) {
    let Table { rows, doubts, .. } = table;
    if spells_off(rows, alphabet) {
        rows.retain(|row| !is_blank(row));
        if let Some(blank) = rows.iter().flatten().find(|field| field.is_empty()) {
            doubts.push((
                Doubt::BlankCell,
                Fault::new(blank, "has a blank cell, which is read as off; a hole is ~"),
            ));
        }
        return;
    }
    let Setting { delimiter, is_headed, size } = setting;
    // Tabs before rows that have no other blanks are indentation.
    let indent = |row: &Vec<&str>| row.iter().take_while(|field| field.is_empty()).count();
    let first_indent = rows.first().map_or(0, indent);
    let is_indented = |row: &Vec<&str>| {
        indent(row) == first_indent
            && !row[first_indent..].contains(&"")
            && size.is_none_or(|size| size.1 != row.len())
    };
    if delimiter == Delimiter::Mark('\t') && rows.iter().all(is_indented) {
        rows.iter_mut().for_each(|row| drop(row.drain(..first_indent)));
    }
    let fields = rows.iter().map(Vec::len).max().unwrap_or(0);
    let filled = rows.iter().filter_map(|row| row.iter().rposition(|field| !field.is_empty())).max();
    let mut width = fields;
    if let (Delimiter::Mark(mark), Some(last)) = (delimiter, filled) {
        let most = if mark == '\t' { usize::MAX } else { fields };
        width =
            size.map(|size| size.1).filter(|columns| (last + 1..=most).contains(columns)).unwrap_or(last + 1);
        let has_blanks = rows.iter().any(|row| row.iter().take(width).any(|field| field.is_empty()));
        if width < fields && size.is_none() && has_blanks {
            let doubt = "starts a table whose last columns are empty, and are left out";
            doubts.push((Doubt::BlankEdge, Fault::new(rows[0][0], doubt)));
        }
        // Editors trim the tabs at the end of a line. The limit keeps one wide row from widening millions.
        let may_widen =
            mark == '\t' && width.saturating_mul(rows.len()) <= crate::notation::layout::MAX_PASSAGE;
        for row in rows.iter_mut() {
            // The blanks lie at the row's end, so that they have a place to be blamed at.
            let Some(&last) = row.last() else { continue };
            row.resize(if may_widen { width } else { width.min(row.len()) }, &last[last.len()..]);
        }
    }
    // The lines between the rows of a matrix in tall brackets are no rows.
    rows.retain(|row| !is_blank(row) || row.len() >= width);

    let blank_rows = rows.iter().filter(|row| is_blank(row)).count();
    let Some(first) = rows.iter().find(|row| is_blank(row)).and_then(|row| row.first().copied()) else {
        return;
    };
    let height = size.map_or(width, |size| size.0);
    let has_blank_cells = rows.iter().any(|row| !is_blank(row) && row.iter().any(|field| field.is_empty()));
    let message = match delimiter {
        _ if rows.len() == height && !is_headed => return,
        Delimiter::Bar if !is_headed || !is_blank(&rows[0]) => return,
        _ if rows.len() == height => "is read as a row of cells that are off",
        Delimiter::Bar => {
            rows.remove(0);
            if !has_blank_cells && rows.len() == height {
                return;
            }
            "is read as an empty header, and not as a row of cells that are off"
        }
        _ if has_blank_cells && rows.len() - blank_rows != height => "is read as a row of cells that are off",
        _ if has_blank_cells
            && rows.iter().skip_while(|row| is_blank(row)).take(height).all(|row| !is_blank(row)) =>
        {
            rows.retain(|row| !is_blank(row));
            "is read as a gap, and not as a row of cells that are off"
        }
        _ if has_blank_cells => "is read as a row of cells that are off",
        _ => return rows.clear(),
    };
    if size.is_none() {
        doubts.push((Doubt::BlankEdge, Fault::new(first, message)));
    }
}

fn is_blank(row: &[&str]) -> bool {
    row.iter().all(|field| field.is_empty())
}

fn spells_off(rows: &Tokens, alphabet: &dyn Alphabet) -> bool {
    let is_off = |field: &&str| {
        !bare(field).is_empty() && alphabet.is_off(field)
            || alphabet.is_joined(field) && symbols(field).any(|symbol| alphabet.is_off(symbol))
    };
    rows.iter().flatten().any(is_off)
}
