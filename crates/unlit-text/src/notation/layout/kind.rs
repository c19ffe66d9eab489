//! What a line is, judged by itself.

use super::profile::{Profile, Tally};
use super::{code, latex, margin, row, token};
use crate::notation::line::{is_blank, is_fence};
use crate::notation::symbols::Symbols;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// Nothing, or only the marks around a block of code or mathematics.
    Blank,
    /// Nothing but commas, semicolons or tabs.
    Separators,
    Comment,
    /// A border such as `+---+`.
    Border,
    Row,
    /// A whole board, with slashes or their like between its rows.
    Slashes,
    /// The start of code that has a literal.
    Code,
    Latex,
    /// Anything else: a name, or prose. Next to a row, it may [still be one](Profile::is_row_beside).
    Text,
}

impl LineKind {
    pub fn of(line: &str, symbols: &Symbols) -> Self {
        Self::of_profile(&Profile::of(line, symbols))
    }

    pub fn of_profile(profile: &Profile) -> Self {
        let Profile { line, symbols, .. } = *profile;
        let text = line.trim_matches(is_blank);
        if text.chars().all(|mark| matches!(mark, ',' | ';' | '\t' | ' ')) {
            return if line.contains([',', ';', '\t']) { Self::Separators } else { Self::Blank };
        }
        match margin::prompt(text).1 {
            _ if profile.is_bare_row() => Self::Row,
            text if text.is_empty() || is_fence(text) || latex::is_frame(text) => Self::Blank,
            text if is_comment(text) => Self::Comment,
            text if latex::starts(text) => Self::Latex,
            text if is_border(text)
                && (is_markdown_rule(text) || !profile.is_row() && !is_slashes(text, symbols)) =>
            {
                Self::Border
            }
            _ if profile.is_in_brackets() => Self::Row,
            text if code::starts(text, symbols) => Self::Code,
            _ if is_slashes(profile.body(), symbols) => Self::Slashes,
            text if text.starts_with(row::is_bar) || profile.is_row() => Self::Row,
            _ => Self::Text,
        }
    }
}

/// A comment starts with a mark that could be a cell, so it must have a word to show that it is none.
fn is_comment(text: &str) -> bool {
    const STARTS: [&str; 7] = ["# ", "#!", "%", "/*", "(* ", r"\caption", r"\label"];
    let is_word = |word: &str| !word.chars().all(|letter| word.starts_with(letter));
    let is_directive = text.strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_lowercase));
    // pandas prints the size of a frame below it.
    let is_footer = text.starts_with('[') && text.ends_with(" columns]");
    let is_marked = is_directive || STARTS.iter().any(|start| text.starts_with(start));
    text.starts_with("//") || is_footer || is_marked && token::name_words(text).any(is_word)
}

/// Whether a line is made of the marks that borders are.
pub(crate) fn is_border(text: &str) -> bool {
    let is_stroke = |mark: char| "-=+_".contains(mark) || ('─'..='╿').contains(&mark) && !row::is_bar(mark);
    text.contains(is_stroke)
        && text.chars().all(|mark| is_stroke(mark) || row::is_bar(mark) || ": ".contains(mark))
}

/// `--- | ---`, which would otherwise be the rows of a dark board.
fn is_markdown_rule(text: &str) -> bool {
    text.starts_with("--") && text.contains("- |")
}

fn is_slashes(text: &str, symbols: &Symbols) -> bool {
    row::parts(text, symbols).is_some_and(|parts| {
        let tally = Tally::of(parts.iter().flat_map(|part| row::cells(part, symbols)), symbols);
        // `Level 1/10` is mostly cells too.
        let has_slip = tally.is_mostly_cells() && !parts[0].contains(char::is_whitespace);
        tally.is_all_cells() || tally.is_pair() || has_slip
    })
}
