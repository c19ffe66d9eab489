//! What may stand on a line around its cells: a prompt, a label, a bullet, brackets and a comment.

use super::token::{is_among, is_digits, name_words};
use crate::notation::line::{FENCE, is_blank};

/// Words after which a number is no row, as in `Level 101` or `Par: 10`.
const NUMBERING: [&str; 23] = [
    "level", "puzzle", "board", "case", "test", "problem", "stage", "round", "game", "example", "sample",
    "pack", "day", "no", "number", "id", "seed", "par", "moves", "presses", "cost", "size", "shape",
];

/// Words that introduce a whole board, as in `Start: 110`.
const INTRODUCING: [&str; 10] =
    ["board", "grid", "start", "state", "input", "puzzle", "lights", "matrix", "goal", "target"];

/// The brackets that may stand at the ends of each row.
const BRACKETS: [(char, char); 9] = [
    ('[', ']'),
    ('(', ')'),
    ('{', '}'),
    ('⎡', '⎤'),
    ('⎢', '⎥'),
    ('⎣', '⎦'),
    ('⎛', '⎞'),
    ('⎜', '⎟'),
    ('⎝', '⎠'),
];

/// A line of a table, taken apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Margins<'a> {
    /// What stands before a colon or an equals sign, or R's `[2,]`.
    pub label: Option<&'a str>,
    /// The cells, with the spaces and tabs around them.
    pub body: &'a str,
    pub has_brackets: bool,
}

/// Whether a line is typed at the prompt of an interpreter, and the line without its prompt.
pub(crate) fn prompt(line: &str) -> (bool, &str) {
    // In these, `0` stands for any number. Those that say false start what the interpreter printed.
    const PROMPTS: [(&str, bool); 19] = [
        (">>> ", true),
        (">> ", true),
        ("> ", true),
        ("sage: ", true),
        ("julia> ", true),
        ("octave:0> ", true),
        ("gap> ", true),
        ("ghci> ", true),
        ("scala> ", true),
        ("jshell> ", true),
        ("In [0]: ", true),
        ("In[0]:= ", true),
        ("(%i0) ", true),
        ("(%o0) ", false),
        ("Out[0]:", false),
        ("Out[0]=", false),
        ("Out[0]//MatrixForm=", false),
        ("=> ", false),
        ("#> ", false),
    ];
    let start = line.trim_start_matches(' ');
    // R Markdown puts this before what R prints.
    if let Some(printed) =
        start.strip_prefix("## ").filter(|printed| printed.contains(",]") || printed.contains("[,"))
    {
        return (false, printed);
    }
    let after = |(pattern, is_command): (&str, bool)| {
        let rest = match pattern.split_once('0') {
            Some((head, tail)) => {
                start.strip_prefix(head)?.trim_start_matches(char::is_numeric).strip_prefix(tail)
            }
            None => {
                start.strip_prefix(pattern).or((start == pattern.trim_end()).then(|| &start[start.len()..]))
            }
        };
        Some((is_command, rest?))
    };
    let may_match = |(pattern, _): &(&str, bool)| start.as_bytes().first() == pattern.as_bytes().first();
    PROMPTS.into_iter().filter(may_match).find_map(after).unwrap_or((false, line))
}

impl<'a> Margins<'a> {
    /// Takes a line apart. Where `>` is a cell, nothing is a prompt.
    pub fn of(line: &'a str, has_arrows: bool) -> Self {
        let line = if has_arrows { line } else { prompt(line).1 };
        let is_padding = |character| is_blank(character) && character != '\t';
        let line = without_comment(line).trim_end_matches(is_padding).trim_start_matches('\u{FEFF}');
        let line = line.strip_prefix(FENCE).unwrap_or(line);
        let line = line.strip_suffix(FENCE).unwrap_or(line);
        // pandas ends a line with a backslash where the table goes on below.
        let line = line.strip_suffix(" \\").unwrap_or(line);
        let (label, body) = split_label(without_bullet(line));
        match inside_brackets(body) {
            Some(body) => Self { label, body, has_brackets: true },
            None => Self { label, body, has_brackets: false },
        }
    }
}

/// A comment is set off by a space, and has words in it.
fn without_comment(line: &str) -> &str {
    let start = line.match_indices(' ').find(|&(at, _)| {
        let rest = &line[at + 1..];
        let text = ["//", "<-", "←", "# ", "% "].iter().find_map(|mark| rest.strip_prefix(mark));
        text.is_some_and(|text| {
            text.trim_start().bytes().take(2).filter(u8::is_ascii_alphabetic).count() == 2
        }) && !line[..at].trim_start().is_empty()
    });
    start.map_or(line, |(at, _)| &line[..at])
}

/// An item of a list in Markdown or YAML. Before one symbol, the dash is a cell.
fn without_bullet(line: &str) -> &str {
    match line.trim_start().strip_prefix("- ") {
        Some(item) if item.len() > 1 && is_digits(item) || item.starts_with(['[', '"', '\'']) => item,
        _ => line,
    }
}

fn split_label(line: &str) -> (Option<&str>, &str) {
    let text = line.trim_start();
    let index = text.strip_prefix('[').map_or(0, |rest| rest.bytes().take_while(u8::is_ascii_digit).count());
    let number = text.bytes().take_while(u8::is_ascii_digit).count();
    let is_above_cells = |rest: &str| rest.starts_with(' ') && !rest.trim_start().starts_with('[');
    let split_at = |end: usize| (Some(&text[..end]), &text[end..]);
    match text.split_at(if index > 0 { index + 1 } else { number }) {
        (_, rest) if index > 0 && rest.starts_with(",]") => return split_at(index + 3),
        (_, rest) if index > 0 && rest.strip_prefix(']').is_some_and(is_above_cells) => {
            return split_at(index + 2);
        }
        // In `1. 0. 1.`, the first point ends a number as the others do.
        (_, rest)
            if number > 0 && (rest.starts_with(") ") || rest.starts_with(". ") && !is_floats(&rest[1..])) =>
        {
            return (Some(&text[..number]), &rest[1..]);
        }
        _ => {}
    }
    let is_label = |label: &str| {
        label.contains(char::is_alphanumeric) && !label.contains(['|', ',', ';', '\t', '[', '{', '/'])
    };
    match text.split_once([':', '=']) {
        Some((label, body)) if is_label(label) => (Some(label.trim_end()), body),
        _ => (None, line),
    }
}

fn is_floats(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'.')
}

/// What is inside the only pair of brackets of a line, which a comma may follow.
fn inside_brackets(body: &str) -> Option<&str> {
    let text = body.trim().trim_end_matches([',', ';']);
    let inside = |&(open, close): &(char, char)| {
        text.strip_prefix(open)?
            .strip_suffix(close)
            .filter(|inside| !inside.contains([open, close]) && !inside.starts_with(','))
    };
    BRACKETS.iter().find_map(inside)
}

/// Whether the text ends with a word after which a number is no row, or with a number sign.
pub(crate) fn ends_in_numbering(text: &str) -> bool {
    text.ends_with('#') || name_words(text).last().is_some_and(|word| is_among(word, &NUMBERING))
}

/// Whether a label says that a board follows it, and not just a row.
pub(crate) fn introduces_board(label: &str) -> bool {
    name_words(label).any(|word| is_among(word, &INTRODUCING)) && !label.contains(char::is_numeric)
}

/// Whether a label is the number of a board, such as `Level 3`.
pub(crate) fn numbers_board(label: &str) -> bool {
    label.ends_with(char::is_numeric) && ends_in_numbering(label.trim_end_matches(char::is_numeric))
}
