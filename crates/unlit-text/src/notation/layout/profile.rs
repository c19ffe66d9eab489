//! How much a line looks like a row.
//!
//! A line that may have been meant as cells counts as a row, so that a slip of the finger is refused by the table's
//! grammar, and is not taken for a name.

use super::labels::{self, Ordinal};
use super::margin::{self, Margins};
use super::row;
use super::token::{self, bare, is_elision, is_one_symbol};
use crate::notation::line::offset_in;
use crate::notation::symbols::Symbols;

/// How much some tokens look like cells.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    width: usize,
    cells: usize,
    /// The different tokens, up to three.
    kinds: usize,
    are_symbols: bool,
}

/// A line, seen as a row.
pub(crate) struct Profile<'a> {
    pub(super) line: &'a str,
    pub(super) symbols: &'a Symbols,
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

impl Tally {
    pub fn of<'a>(tokens: impl Iterator<Item = &'a str>, symbols: &Symbols) -> Self {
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

    pub fn is_all_cells(self) -> bool {
        self.width > 0 && self.cells == self.width
    }

    pub fn is_mostly_cells(self) -> bool {
        2 * self.cells > self.width
    }

    /// Whether it could be drawn in two symbols that are not known yet.
    pub fn is_pair(self) -> bool {
        (1..=2).contains(&self.kinds) && (self.are_symbols || self.width > self.kinds)
    }

    pub fn is_like_cells(self) -> bool {
        self.is_mostly_cells() || self.is_pair()
    }
}

impl<'a> Profile<'a> {
    pub fn of(line: &'a str, symbols: &'a Symbols) -> Self {
        let margins = Margins::of(line, symbols.is_cell(">"));
        let words = row::words(margins.body, symbols).filter(|&word| word != "&");
        let is_cell = |token| symbols.resembles_cell(token) || is_elision(token);
        let is_cells = |word| is_cell(word) || token::symbols(bare(word)).all(is_cell);
        let may_have_word =
            margins.label.is_none() && !margins.has_brackets && words.clone().nth(1).is_some();
        let first_word = words.clone().next().filter(|&word| may_have_word && !is_cells(word));
        let rest = words.clone().skip(first_word.iter().len());
        let is_alone = rest.clone().nth(1).is_none();
        let joined = rest.clone().next().filter(|&word| is_alone && row::is_joined(word, symbols));
        let mut cells = match joined {
            Some(word) => Tally::of(row::cells(word, symbols).into_iter(), symbols),
            None => Tally::of(rest.clone(), symbols),
        };
        let is_grouped =
            !is_alone && rest.clone().any(|word| !symbols.is_cell(word) && row::is_joined(word, symbols));
        if joined.is_none() && rest.clone().all(is_cells) {
            cells.cells = cells.width;
        }
        let whole = if first_word.is_some() { Tally::of(words, symbols) } else { cells };
        Self { line, symbols, margins, first_word, cells, whole, is_joined: joined.is_some(), is_grouped }
    }

    /// Its cells, without its margins.
    pub fn body(&self) -> &'a str {
        self.margins.body.trim()
    }

    pub fn width(&self) -> usize {
        self.cells.width
    }

    /// Whether some cell is spelt as off, so that blank ones are not.
    pub fn spells_off(&self) -> bool {
        let cells = |word| row::cells(word, self.symbols);
        row::words(self.body(), self.symbols).flat_map(cells).any(|cell| self.symbols.spells_off(cell))
    }

    fn label(&self) -> Option<&'a str> {
        self.margins.label.or(self.first_word)
    }

    /// The 7 of `#7`, `7.` or `(7)`, which is more often the number of a board than its row.
    fn number(&self) -> Option<&'a str> {
        let text = self.body();
        let number = text
            .strip_prefix('#')
            .or(text.strip_suffix(['.', ')']))
            .or(self.margins.has_brackets.then_some(text));
        number.filter(|number| self.margins.label.is_none() && token::is_digits(number))
    }

    /// Whether it is cells, and nothing that another notation uses.
    pub fn is_bare_row(&self) -> bool {
        self.label().is_none()
            && !self.margins.has_brackets
            && !self.line.contains([';', '|'])
            && self.is_row()
    }

    /// Whether it is one row in brackets, as a program prints it, or a row of boxes.
    pub fn is_in_brackets(&self) -> bool {
        let (text, cells) = (self.body(), self.cells);
        if self.margins.label.is_some_and(|label| !label.starts_with('[') && !token::is_digits(label)) {
            return false;
        }
        if !self.margins.has_brackets {
            return text.contains("][") && cells.are_symbols;
        }
        let has_digits_in_quotes = self.symbols.is_wide && self.symbols.names.is_none();
        let has_strings = text.contains(['"', '\'']) && (self.is_joined || has_digits_in_quotes);
        let has_rows = has_strings || self.is_grouped || text.contains([';', '/', '[', '(', '{']);
        let is_cells = cells.is_all_cells() || cells.width == 0 || cells.width > 2 && cells.is_pair();
        is_cells && !has_rows && self.number().is_none()
    }

    /// Whether it is a row wherever it stands. After a label, joined digits may as well be a number in a name.
    pub fn is_row(&self) -> bool {
        let is_cells = self.cells.is_all_cells() && self.cells.width > 1;
        match (self.margins.label, self.first_word) {
            (Some(label), _) if label.starts_with('[') => self.cells.width > 0,
            (Some(label), _) if margin::introduces_board(label) || margin::numbers_board(label) => {
                is_cells && (!self.is_joined || self.cells.width > 2)
            }
            _ if self.is_sparse_row() => true,
            (Some(label), _) | (_, Some(label)) => {
                is_cells && !self.is_joined && !margin::ends_in_numbering(label)
            }
            (None, None) => self.cells.is_all_cells() && self.number().is_none(),
        }
    }

    /// The marks on the line that part the fields of a sheet.
    fn fields(&self) -> usize {
        self.margins.body.matches([',', ';', '\t', '|']).count()
    }

    /// `B,,X,`: a label that counts, and fields that are cells or blank.
    fn is_sparse_row(&self) -> bool {
        let mut words = row::words(self.body(), self.symbols);
        let is_label = |word: &str| {
            Ordinal::of(word).is_some()
                && !token::is_digits(word)
                && self.margins.body.trim_start_matches(' ').starts_with(word)
        };
        self.fields() > 1
            && self.margins.label.is_none()
            && words.next().is_some_and(is_label)
            && words.all(|word| self.symbols.is_cell(word))
    }

    /// Whether a line of text, with no row next to it, was still meant as one.
    pub fn is_row_alone(&self) -> bool {
        self.label().is_none()
            && self.whole.width > 2
            && self.whole.is_like_cells()
            && self.number().is_none()
    }

    /// Whether a line of text is a row, or was meant as one, next to this other line.
    pub fn is_row_beside(&self, other: &Self, is_other_row: bool) -> bool {
        if let Some(number) = self.number() {
            let is_alike = self.whole.width == other.whole.width
                && self.margins.has_brackets == other.margins.has_brackets;
            return (is_other_row || other.number().is_some())
                && is_alike
                && token::symbols(number).all(|digit| self.symbols.is_cell(digit));
        }
        !self.is_column_labels(other)
            && (self.is_labelled_like(other)
                || self.is_drawn_like(other, is_other_row)
                || is_other_row && self.hides_row(other))
    }

    /// `V3` or `[,3]`, standing in from the labels of the rows.
    fn is_column_labels(&self, other: &Self) -> bool {
        let is_label =
            |word: &str| word.len() > 1 && !self.symbols.resembles_cell(word) && Ordinal::of(word).is_some();
        self.line.starts_with(' ') && !other.is_joined && self.line.split_whitespace().all(is_label)
    }

    /// Whether both have labels, which are in turn or have as many cells after them.
    fn is_labelled_like(&self, other: &Self) -> bool {
        let Some(others) = other.label().filter(|_| other.cells.is_like_cells()) else { return false };
        match self.label() {
            Some(label) if margin::ends_in_numbering(label) => false,
            Some(label) => {
                let is_as_wide = self.cells.width == other.cells.width
                    && self.cells.width > 1
                    && self.cells.is_like_cells();
                is_as_wide
                    || self.cells.is_all_cells() && other.is_row()
                    || labels::step(label, others).is_some_and(|step| step.abs() == 1)
            }
            // In a spreadsheet, a row that is all off has nothing but its label.
            None => self.margins.body.ends_with([',', ';', '\t']) && !self.body().contains(' '),
        }
    }

    /// Whether it is about as wide as the other, and mostly cells or mostly the other's symbols.
    fn is_drawn_like(&self, other: &Self, is_other_row: bool) -> bool {
        if self.margins.label.is_some() || self.first_word.is_some_and(margin::ends_in_numbering) {
            return false;
        }
        let apart = self.whole.width.abs_diff(other.whole.width);
        let is_other_cells = is_other_row || other.whole.is_like_cells() && other.margins.label.is_none();
        let shared = || self.body().chars().filter(|&mark| other.line.contains(mark)).count();
        let has_slip = || {
            self.is_joined
                && other.is_joined
                && (self.whole.is_pair() || other.whole.is_pair())
                && 2 * shared() > self.whole.width
        };
        let starts_with_cell = || {
            row::words(self.body(), self.symbols).next().is_some_and(|word| self.symbols.resembles_cell(word))
        };
        let is_near = match apart {
            _ if self.fields() > 1
                && self.fields() == other.fields()
                && self.whole.width > 1
                && starts_with_cell() =>
            {
                true
            }
            0 => self.whole.is_like_cells() || !self.is_joined && 2 * self.whole.cells == self.whole.width,
            1 => self.whole.is_mostly_cells(),
            // A slip with spaces in it adds several words.
            _ => {
                self.whole.is_mostly_cells()
                    && !self.is_joined
                    && self.whole.cells >= other.whole.width.max(3)
            }
        };
        is_other_cells && is_near || apart == 0 && has_slip()
    }

    /// Whether it has as many cells as the other row among its words, together or at its two ends.
    fn hides_row(&self, other: &Self) -> bool {
        let (text, width) = (self.line.trim(), other.cells.width);
        let has_digits = other.body().contains(|digit: char| digit.is_ascii_digit());
        let is_cell = |mark: char| {
            mark.is_ascii_digit() == has_digits && self.symbols.is_cell(mark.encode_utf8(&mut [0; 4]))
        };
        let is_part = |mark: char| is_cell(mark) || !other.is_joined && row::is_separator(mark);
        let count = |run: &str| run.chars().filter(|&mark| is_cell(mark)).count();
        let around =
            |part: &str| (&text[..offset_in(text, part)], &text[offset_in(text, part) + part.len()..]);
        let is_row = |run: &str| {
            let (before, after) = around(run.trim_matches(row::is_separator));
            let is_in_word =
                before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
            count(run) == width && !is_in_word && !margin::ends_in_numbering(before.trim_end())
        };
        let (head, tail) = around(text.trim_matches(is_part));
        // An ornament is the same on both sides, as in `-- Easy --`.
        let is_ornament =
            !has_digits && head.trim() == tail.trim() && text[head.trim().len()..].starts_with(' ');
        let is_split = count(head) > 0 && count(head) + count(tail) == width;
        width > 1 && !is_ornament && (is_split || text.split(|mark| !is_part(mark)).any(is_row))
    }
}
