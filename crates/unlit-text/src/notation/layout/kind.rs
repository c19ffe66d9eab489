//! What a line is, judged by itself or beside one other.
//!
//! A line that may have been meant as cells counts as a row, so that a slip of the finger is refused by the table's
//! grammar, and is not taken for a name.

use super::labels::Ordinal;
use super::margin::{self, Margins};
use super::token::{self, bare, is_elision, is_one_symbol};
use super::{code, latex, row};
use crate::notation::line::{is_blank, is_fence, offset_in};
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
    /// Anything else: a name, or prose.
    Text,
}

impl LineKind {
    pub fn of(line: &str, symbols: &Symbols) -> Self {
        let text = line.trim_matches(is_blank);
        if text.is_empty() {
            return if line.contains('\t') { Self::Separators } else { Self::Blank };
        }
        if text.chars().all(|mark| matches!(mark, ',' | ';' | '\t' | ' ')) {
            return Self::Separators;
        }
        let profile = Profile::of(line, symbols);
        let Margins { label, body, has_brackets } = profile.margins;
        let is_bare_row =
            profile.is_all_cells() && label.is_none() && !has_brackets && !text.contains([';', '|']);
        match margin::prompt(text).1 {
            _ if is_bare_row => Self::Row,
            text if is_fence(text) || latex::is_frame(text) || text.is_empty() => Self::Blank,
            text if is_comment(text) => Self::Comment,
            text if latex::starts(text) => Self::Latex,
            text if is_border(text) && !profile.is_all_cells() && !is_slashes(text, symbols)
                || is_border(text)
                    && text.contains("- |")
                    && text.contains("--")
                    && !text.starts_with('|') =>
            {
                Self::Border
            }
            _ if profile.is_flat_list() => Self::Row,
            text if code::starts(text, symbols) => Self::Code,
            _ if is_slashes(body.trim(), symbols) && !profile.is_fraction() => Self::Slashes,
            text if text.starts_with(row::is_bar) || profile.is_row() => Self::Row,
            _ => Self::Text,
        }
    }
}

fn is_comment(text: &str) -> bool {
    let is_remark =
        |rest: &str| rest.is_empty() || rest.starts_with(' ') || rest.starts_with(char::is_alphabetic);
    let has_words = || token::name_words(text).any(|word| word.len() > 1 && !is_one_repeated(word));
    text.starts_with("//")
        || text.starts_with('[') && text.ends_with(" columns]")
        || text.starts_with("/*") && text.ends_with("*/") && has_words()
        || text.starts_with("(*") && text.ends_with("*)") && has_words()
        || text.strip_prefix('%').is_some_and(|rest| rest.starts_with('%') || is_remark(rest)) && has_words()
        || text.strip_prefix('#').is_some_and(is_remark) && has_words() && !text.contains(['?', '!', '/'])
        || text.starts_with("# ") && has_words()
}

fn is_one_repeated(text: &str) -> bool {
    text.chars().all(|character| text.starts_with(character))
}

/// Whether a line is made of the marks that borders are.
pub(crate) fn is_border(text: &str) -> bool {
    let is_stroke = |mark: char| "-=+_".contains(mark) || ('─'..='╿').contains(&mark) && !row::is_bar(mark);
    text.contains(is_stroke)
        && text.chars().all(|mark| is_stroke(mark) || row::is_bar(mark) || ": ".contains(mark))
}

fn is_slashes(body: &str, symbols: &Symbols) -> bool {
    row::parts(body, symbols).is_some_and(|parts| {
        let cells = parts.iter().flat_map(|part| row::cells(part, symbols));
        let tally = Tally::of(cells, symbols);
        tally.is_mostly_cells() && !parts[0].contains(char::is_whitespace)
            || tally.is_all_cells()
            || tally.is_pair()
    })
}

/// How much some tokens look like cells.
#[derive(Clone, Copy)]
struct Tally {
    width: usize,
    cells: usize,
    /// The different tokens, up to three.
    kinds: usize,
    are_symbols: bool,
}

impl Tally {
    fn of<'a>(tokens: impl Iterator<Item = &'a str>, symbols: &Symbols) -> Self {
        let (mut tally, mut kinds) = (Self { width: 0, cells: 0, kinds: 0, are_symbols: true }, [""; 3]);
        for token in tokens {
            tally.width += 1;
            tally.cells += usize::from(symbols.resembles_cell(token) || is_elision(token));
            tally.are_symbols &= is_one_symbol(bare(token));
            if tally.kinds < 3 && token != "~" && !kinds.contains(&token) {
                kinds[tally.kinds] = token;
                tally.kinds += 1;
            }
        }
        tally
    }

    fn is_all_cells(self) -> bool {
        self.width > 0 && self.cells == self.width
    }

    fn is_mostly_cells(self) -> bool {
        2 * self.cells > self.width
    }

    /// Whether it could be drawn in two symbols that are not known yet.
    fn is_pair(self) -> bool {
        (1..=2).contains(&self.kinds) && (self.are_symbols || self.width > self.kinds)
    }
}

/// A line, seen as a row.
pub(crate) struct Profile<'a> {
    line: &'a str,
    symbols: &'a Symbols,
    margins: Margins<'a>,
    /// A first word that is no cell, with others after it.
    first_word: Option<&'a str>,
    /// The cells after any label, and all of the line with that first word.
    cells: Tally,
    whole: Tally,
    /// Whether the cells have nothing between them, and whether they come in several such groups.
    is_joined: bool,
    is_grouped: bool,
}

impl<'a> Profile<'a> {
    pub fn of(line: &'a str, symbols: &'a Symbols) -> Self {
        let margins = Margins::of(line, symbols.is_cell(">"));
        let words = row::words(margins.body, symbols).filter(|&word| word != "&");
        let is_run = |word| {
            symbols.resembles_cell(word)
                || is_elision(word)
                || token::symbols(bare(word)).all(|cell| symbols.resembles_cell(cell))
        };
        let first_word = words.clone().next().filter(|&word| !is_run(word) && words.clone().nth(1).is_some());
        let first_word = first_word.filter(|_| margins.label.is_none() && !margins.has_brackets);
        let rest = words.clone().skip(first_word.iter().len());
        let joined = rest.clone().next().filter(|&word| row::is_joined(word, symbols));
        let is_joined = joined.is_some() && rest.clone().nth(1).is_none();
        let mut cells = match joined {
            Some(word) if is_joined => Tally::of(row::cells(word, symbols).into_iter(), symbols),
            _ => Tally::of(rest.clone(), symbols),
        };
        let is_grouped =
            !is_joined && rest.clone().any(|word| !symbols.is_cell(word) && row::is_joined(word, symbols));
        if !cells.is_all_cells() && !is_joined && rest.clone().all(is_run) {
            cells.cells = cells.width;
        }
        let whole = if first_word.is_some() { Tally::of(words, symbols) } else { cells };
        Self { line, symbols, margins, first_word, cells, whole, is_joined, is_grouped }
    }

    fn label(&self) -> Option<&'a str> {
        self.margins.label.or(self.first_word)
    }

    fn is_all_cells(&self) -> bool {
        self.whole.is_all_cells() && !self.is_numbering()
    }

    /// `#7`, `7.` or `(7)`, which is more often the number of a board than its row.
    fn is_numbering(&self) -> bool {
        let Margins { label, body, has_brackets } = self.margins;
        let text = body.trim();
        let number =
            text.strip_prefix('#').or(text.strip_suffix(['.', ')'])).or(has_brackets.then_some(text));
        label.is_none() && number.is_some_and(token::is_digits)
    }

    /// `Level: 1/10`.
    fn is_fraction(&self) -> bool {
        let sides = self.margins.body.trim().split_once('/');
        self.margins
            .label
            .is_some_and(|label| !margin::numbers_board(label) && !margin::introduces_board(label))
            && sides.is_some_and(|(part, all)| token::is_digits(part) && token::is_digits(all))
    }

    /// One row in brackets, as a program prints it, or a row of boxes.
    fn is_flat_list(&self) -> bool {
        let Margins { label, body, has_brackets } = self.margins;
        let is_indexed = label.is_none_or(|label| label.starts_with('[') || token::is_digits(label));
        let has_rows = self.is_grouped
            || body.contains([';', '/'])
            || (self.is_joined || self.symbols.is_wide && self.symbols.names.is_none())
                && body.contains(['"', '\'']);
        let is_list = has_brackets && !body.contains(['[', '(', '{']) && !has_rows;
        let is_row = self.cells.is_all_cells()
            || self.cells.width == 0
            || self.cells.width > 2 && self.cells.is_pair();
        is_indexed
            && (is_list && is_row && !self.is_numbering()
                || !has_brackets && body.contains("][") && self.cells.are_symbols)
    }

    /// Whether it is a row wherever it stands.
    fn is_row(&self) -> bool {
        match self.label() {
            None => self.is_all_cells(),
            Some(label) if label.starts_with('[') => self.margins.label.is_some() && self.cells.width > 0,
            Some(label) if margin::introduces_board(label) || margin::numbers_board(label) => {
                self.cells.is_all_cells()
                    && self.cells.width > 1
                    && self.margins.label.is_some()
                    && !self.is_short_number()
            }
            Some(label) => {
                !margin::ends_in_numbering(label)
                    && self.cells.is_all_cells()
                    && self.cells.width > 1
                    && !self.is_joined
            }
        }
    }

    /// `Puzzle: 12`.
    fn is_short_number(&self) -> bool {
        self.is_joined && self.cells.width < 3
    }

    /// Whether a line that is [text](LineKind::Text) by itself is a row, or was meant as one, next to this other.
    pub fn is_row_beside(&self, other: &Self, is_other_row: bool) -> bool {
        let apart = self.whole.width.abs_diff(other.whole.width);
        let is_alike = self.margins.has_brackets == other.margins.has_brackets;
        let is_label =
            |word| !self.symbols.resembles_cell(word) && Ordinal::of(word).is_some() && word.len() > 1;
        if self.line.starts_with(' ') && !other.is_joined && self.line.split_whitespace().all(is_label)
            || self.line.contains("[,")
        {
            return false;
        }
        if let (Some(label), Some(_)) = (self.label(), other.label()) {
            let are_cells = |cells: Tally| cells.is_mostly_cells() || cells.is_pair() && cells.width > 1;
            let is_even = self.cells.width == other.cells.width || is_other_row && self.cells.is_all_cells();
            if is_even && are_cells(self.cells) && are_cells(other.cells) && !margin::ends_in_numbering(label)
            {
                return true;
            }
        }
        // In a spreadsheet whose rows have labels, a row that is all off has nothing else.
        let ends_blank =
            self.margins.body.ends_with([',', ';', '\t']) && self.margins.body.trim().split(' ').count() == 1;
        if ends_blank && other.first_word.is_some() && other.cells.is_all_cells() {
            return true;
        }
        if is_other_row && !self.is_numbering() && self.hides_row(other) {
            return true;
        }
        if self.is_joined && other.is_joined && apart == 0 && (self.whole.is_pair() || other.whole.is_pair())
        {
            let shared = self.line.trim().chars().filter(|&mark| other.line.contains(mark)).count();
            if 2 * shared > self.whole.width && self.margins.label.is_none() {
                return true;
            }
        }
        let is_cells = |profile: &Self| profile.whole.is_pair() || profile.whole.is_mostly_cells();
        self.margins.label.is_none()
            && !self.first_word.is_some_and(margin::ends_in_numbering)
            && (is_other_row || is_cells(other) && other.margins.label.is_none())
            && match self.is_numbering() {
                true => {
                    apart == 0
                        && is_alike
                        && self
                            .margins
                            .body
                            .trim()
                            .matches(char::is_numeric)
                            .all(|digit| self.symbols.is_cell(digit))
                }
                false => self.whole.is_mostly_cells() && apart <= 1 || self.whole.is_pair() && apart == 0,
            }
    }

    /// Whether it has as many cells as the other row among its words, together or at its two ends.
    fn hides_row(&self, other: &Self) -> bool {
        let (text, width) = (self.line.trim(), other.cells.width);
        let has_digits = other.margins.body.contains(|digit: char| digit.is_ascii_digit());
        let is_cell = |mark: char| {
            mark.is_ascii_digit() == has_digits && self.symbols.is_cell(mark.encode_utf8(&mut [0; 4]))
        };
        let is_part = |mark: char| is_cell(mark) || !other.is_joined && row::is_separator(mark);
        let count = |run: &str| run.chars().filter(|&mark| is_cell(mark)).count();
        let is_row = |run: &str| {
            let run = run.trim_matches(row::is_separator);
            let (before, after) = text.split_at(offset_in(text, run));
            let is_in_word = |mark: char| mark.is_alphanumeric();
            count(run) == width
                && !before.ends_with(is_in_word)
                && !after[run.len()..].starts_with(is_in_word)
                && !margin::ends_in_numbering(before.trim_end())
        };
        let middle = text.trim_matches(is_part);
        let (head, tail) =
            (&text[..offset_in(text, middle)], &text[offset_in(text, middle) + middle.len()..]);
        // An ornament is the same on both sides, as in `-- Easy --`.
        let is_ornament = head.trim() == tail.trim()
            && !has_digits
            && middle.trim().len() < text.len() - 2 * head.trim().len();
        let is_split = count(head) > 0 && count(head) + count(tail) == width;
        width > 1 && !is_ornament && (is_split || text.split(|mark| !is_part(mark)).any(is_row))
    }

    pub fn width(&self) -> usize {
        self.cells.width
    }

    /// Whether a line that is text, with no row next to it, was still meant as one.
    pub fn is_row_alone(&self) -> bool {
        let is_like_cells = self.whole.is_mostly_cells() || self.whole.is_pair();
        self.label().is_none() && self.whole.width > 2 && is_like_cells && !self.is_numbering()
    }

    /// Whether some cell is spelt as off, so that blank ones are not.
    pub fn spells_off(&self) -> bool {
        let symbols = self.symbols;
        row::words(self.margins.body, symbols)
            .flat_map(|word| row::cells(word, symbols))
            .any(|cell| symbols.spells_off(cell))
    }
}
