//! Matrices and tables in LaTeX.

use super::{Expected, Fault, Grid, Parsed, code, table};
use crate::notation::error::quote;

/// The environments that hold cells, and whether the alignment of their columns follows.
const ENVIRONMENTS: [(&str, bool); 9] = [
    ("matrix", false),
    ("pmatrix", false),
    ("bmatrix", false),
    ("Bmatrix", false),
    ("vmatrix", false),
    ("Vmatrix", false),
    ("smallmatrix", false),
    ("array", true),
    ("tabular", true),
];

/// What may stand around a matrix and says nothing about it. Of two that start alike, the longer comes first.
const FRAME: [&str; 26] = [
    "$",
    r"\[",
    r"\]",
    r"\(",
    r"\)",
    r"\left(",
    r"\left[",
    r"\left|",
    r"\left\{",
    r"\right)",
    r"\right]",
    r"\right|",
    r"\right\}",
    r"\begin{equation}",
    r"\end{equation}",
    r"\begin{equation*}",
    r"\end{equation*}",
    r"\begin{align*}",
    r"\end{align*}",
    r"\begin{center}",
    r"\end{center}",
    r"\begin{table}",
    r"\end{table}",
    r"\centering",
    r"\displaystyle",
    r"\,",
];

const TRANSPOSES: [&str; 6] = ["T", "t", r"\top", r"\intercal", r"\mathsfT", r"\mathrmT"];

/// The lines between rows.
const RULES: [&str; 4] = [r"\hline", r"\toprule", r"\midrule", r"\bottomrule"];

/// Commands that only change how a cell looks. Those with a colour have it as their first argument.
const STYLES: [&str; 7] = [r"\mathbf", r"\textbf", r"\mathrm", r"\text", r"\boxed", r"\color", r"\textcolor"];

fn skip<'a>(mut text: &'a str, words: &[&str]) -> &'a str {
    loop {
        text = text.trim_start();
        match words.iter().find_map(|word| text.strip_prefix(word)) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// Whether a line only opens or closes mathematics.
pub(crate) fn is_frame(line: &str) -> bool {
    line.starts_with(['$', '\\']) && skip(line, &FRAME).is_empty()
}

/// Where a matrix starts in a text, where its cells do, and what closes it.
fn opening(text: &str) -> Option<(usize, &str, String)> {
    text.match_indices('\\').find_map(|(at, _)| {
        let (name, rest) = text[at..].strip_prefix(r"\begin{")?.split_once('}')?;
        let (_, has_columns) = ENVIRONMENTS.iter().find(|known| known.0 == name.trim_end_matches('*'))?;
        let cells = if *has_columns { group(rest)?.1 } else { rest };
        Some((at, cells, format!(r"\end{{{name}}}")))
    })
}

/// Whether a line starts a matrix, or rows with no environment around them.
pub(crate) fn starts(line: &str) -> bool {
    line.contains('\\')
        && (opening(line).is_some()
            || line.contains(r"\pmatrix{")
            || line.contains('&') && line.contains(r"\\"))
}

/// Whether a matrix that starts with the line `first` goes on past the line `last`.
pub(crate) fn goes_on(first: &str, last: &str) -> bool {
    match opening(first) {
        Some((_, _, end)) => !last.contains(&end),
        None if first.contains(r"\pmatrix{") => !last.trim_end().ends_with(['}', '$']),
        None => last.contains(r"\\") && !last.rsplit(r"\\").next().is_some_and(|row| row.contains('&')),
    }
}

/// What is inside the braces that a text starts with, and what follows them.
fn group(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start().strip_prefix('{')?;
    let mut depth = 1;
    let end = text.find(|mark| {
        depth += i32::from(mark == '{') - i32::from(mark == '}');
        depth == 0
    })?;
    Some((&text[..end], &text[end + 1..]))
}

/// What is declared before a matrix, as in `B =`.
pub(crate) fn declaration(text: &str) -> &str {
    let head = &text[..opening(text).map_or(0, |(start, ..)| start)];
    head.rsplit_once(['=', ':']).map_or(&head[..0], |(name, _)| name)
}

pub(crate) fn parse<'a>(text: &'a str, expected: Expected) -> Parsed<'a, Grid<'a>> {
    let unknown = |at: &'a str| {
        let word = at.split_whitespace().next().unwrap_or(at);
        Fault::new(
            at,
            format!(
                "{} may change the matrix, and LaTeX is not worked out; give only the matrix",
                quote(word)
            ),
        )
    };
    let (head, cells, tail) = match (opening(text), text.split_once(r"\pmatrix")) {
        (Some((start, rest, end)), _) => {
            let unclosed = || Fault::new(&text[start..], format!("expected {end} to close this"));
            let (cells, tail) = rest.split_once(&end).ok_or_else(unclosed)?;
            (&text[..start], cells, tail)
        }
        (None, Some((head, rest))) => {
            let (cells, tail) = group(rest).ok_or_else(|| Fault::new(rest, "expected } to close this"))?;
            (head, cells, tail)
        }
        (None, None) => (&text[..0], text, &text[text.len()..]),
    };
    let before = skip(head.rsplit(['=', ':']).next().unwrap_or(head), &FRAME);
    if !before.is_empty() {
        return Err(unknown(before));
    }
    let row = |row: &'a str| {
        // A row may start with the space that is left above it, as in `\\[2pt]`.
        let row = row.strip_prefix('[').and_then(|row| row.split_once(']')).map_or(row, |(_, row)| row);
        let row = skip(row, &RULES);
        (!row.is_empty()).then(|| row.split('&').map(unstyled).collect())
    };
    let rows: Vec<_> = cells.split(r"\\").flat_map(|row| row.split(r"\cr")).filter_map(row).collect();
    if rows.is_empty() {
        return Err(Fault::new(cells, "expected rows of cells"));
    }
    let mut grid = table::of_fields(rows, expected)?;
    let mut after = skip(tail, &FRAME);
    if let Some(power) = after.strip_prefix('^') {
        let end =
            || power.find(|mark: char| mark.is_whitespace() || "$.,".contains(mark)).unwrap_or(power.len());
        let (power, rest) = group(power).unwrap_or_else(|| power.split_at(end()));
        if !TRANSPOSES.contains(&&*power.replace(['{', '}', ' '], "")) {
            return Err(unknown(after));
        }
        grid = Grid::new(code::transposed(&grid.rows)?, false);
        after = rest;
    }
    match skip(skip(after, &[".", ","]), &FRAME) {
        "" => Ok(grid),
        rest => Err(unknown(rest)),
    }
}

fn unstyled(field: &str) -> &str {
    let field = field.trim().trim_matches('$');
    let inside = STYLES.iter().find_map(|style| {
        let (first, rest) = group(field.strip_prefix(style)?)?;
        match style.ends_with("color") {
            true => Some(group(rest).filter(|(_, after)| after.is_empty()).map_or(rest, |(cell, _)| cell)),
            false => rest.is_empty().then_some(first),
        }
    });
    inside.unwrap_or(field).trim()
}
