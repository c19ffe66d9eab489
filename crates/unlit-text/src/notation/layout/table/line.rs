//! One line of a table: a rule, or fields with a delimiter between them.

use either::Either;

use crate::notation::layout::row::{has_row_ends, split_rows};
use crate::notation::layout::token::{is_one_symbol, symbols, unquote};
use crate::notation::layout::{Alphabet, is_mostly};
use crate::notation::line::is_blank;

/// What parts the cells of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delimiter {
    /// Upright borders of any kind.
    Bar,
    /// A character of which two in a row have a blank cell between them.
    Mark(char),
    /// Any amount of white space, or nothing.
    Space,
}

impl Delimiter {
    pub fn of(line: &str, alphabet: &dyn Alphabet) -> Self {
        let is_free = |mark: char| !alphabet.is_cell(mark.encode_utf8(&mut [0; 4]));
        if line.contains(|character| is_bar(character) && is_free(character)) {
            return Self::Bar;
        }
        // The commas of R's labels, `[1,]` and `[,1]`, part nothing.
        let has = |mark: char| line.contains(mark) && !line.contains(",]") && !line.contains("[,");
        let is_one_cell =
            |field: &str| !field.trim().contains([' ', ',', ';']) && !alphabet.is_joined(field.trim());
        let has_tabs = has('\t') && (line.trim().contains('\t') || is_one_cell(line));
        let mark = [';', ',', '，', '、', '&'].into_iter().find(|&mark| has(mark) && is_free(mark));
        match mark {
            _ if has_tabs && !line.contains(",\t") && !line.contains(";\t") => Self::Mark('\t'),
            // One at the end only closes the row.
            Some(';') if has(',') && !line.trim_end().trim_end_matches(';').contains(';') => Self::Mark(','),
            Some(mark) if line.trim().trim_end_matches(mark).contains(mark) || !line.trim().contains(' ') => {
                Self::Mark(mark)
            }
            _ => Self::Space,
        }
    }

    /// The fields of a line. Between bars, those outside the first and the last are included.
    pub fn fields(self, line: &str) -> Vec<&str> {
        let field = |field| unquote(str::trim_matches(field, is_blank)).trim_matches('\'');
        match self {
            Self::Bar => line.split(is_bar).map(field).collect(),
            Self::Mark(',') => unquote(line.trim()).trim_end_matches(';').split(',').map(field).collect(),
            Self::Mark(mark) => line.split(mark).map(field).collect(),
            Self::Space => words(line.trim_end().trim_end_matches([',', ';'])),
        }
    }
}

/// The words of a line. A box such as `[X]` or `[ ]` is a word even if it touches the next.
pub(super) fn words(line: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), line.trim_start_matches(is_blank));
    while !rest.is_empty() {
        let end = box_end(rest).or_else(|| rest.find(is_blank)).unwrap_or(rest.len());
        let word = rest[..end].trim_matches(['"', '\'', '`']);
        words.extend(Some(word).filter(|word| !word.is_empty()));
        rest = rest[end..].trim_start_matches(is_blank);
    }
    words
}

fn box_end(text: &str) -> Option<usize> {
    const LONGEST: usize = 16;
    let close = [('[', ']'), ('(', ')')].into_iter().find(|pair| text.starts_with(pair.0))?.1;
    let (end, _) = text.char_indices().take(LONGEST).find(|&(_, character)| character == close)?;
    let inside = text[1..end].trim();
    (inside.is_empty() || is_one_symbol(inside)).then_some(end + 1)
}

fn is_bar(character: char) -> bool {
    matches!(
        character,
        '|' | '¦' | '｜' | '‖' | '∣' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '⎛'..='⎦'
    )
}

/// How much a line looks like a border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// `├───┼───┤`, `+---+`, `|:-:|` or `=====`.
    Sure,
    /// `|---|`, `- - -` or `_____`, which are also cells that are off.
    Dashes,
}

impl Rule {
    pub fn of(line: &str) -> Option<Self> {
        let line = line.trim_matches(is_blank);
        let is_drawn = |character| matches!(character, '\u{2500}'..='\u{257F}' | '‾') && !is_bar(character);
        let is_part = |character| "-_=+: \t".contains(character) || is_bar(character) || is_drawn(character);
        let inside = if line.contains("--") { line.trim_matches(['.', '\'', '`']) } else { line };
        if matches!(line, r"\hline" | r"\toprule" | r"\midrule" | r"\bottomrule") {
            Some(Self::Sure)
        } else if !inside.chars().all(is_part) {
            None
        } else if line.contains(is_drawn) || line.contains("==") || line.contains(":-") || line.contains("-:")
        {
            Some(Self::Sure)
        } else if line.contains('+') {
            let is_border =
                line.len() > 2 && line.starts_with('+') && line.ends_with('+') && !line.contains(' ');
            (is_border || line.contains("-+-")).then_some(Self::Sure)
        } else {
            (line.contains(['-', '_']) && !line.contains([':', '='])).then_some(Self::Dashes)
        }
    }
}

/// A line of a table without the words around its cells.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    /// What comes before `=` or `:`, with that mark, as in `Row 1: 110`.
    pub lead: Option<&'a str>,
    pub text: &'a str,
}

impl<'a> Body<'a> {
    pub fn of(line: &'a str, alphabet: &dyn Alphabet) -> Self {
        // The marks below may be the user's symbols.
        if symbols(line.trim()).all(|symbol| matches!(symbol, " " | "/" | ",") || alphabet.is_cell(symbol)) {
            return Self { lead: None, text: line };
        }
        let has_words = |at: &usize| line[*at..].contains(char::is_alphabetic) || line[*at..].contains('/');
        let comments = [" //", " <-", " ←", " % "].into_iter().filter_map(|start| line.find(start));
        let text = comments.filter(has_words).min().map_or(line, |at| &line[..at]);
        let text = text.trim_end_matches(' ').strip_suffix(r"\\").unwrap_or(text);
        match text.rfind(['=', ':']).map(|at| text.split_at(at + 1)) {
            Some((lead, text)) if lead.contains(char::is_alphanumeric) && !lead.contains(is_bar) => {
                Self { lead: Some(lead.trim()), text: text.trim_start() }
            }
            _ => Self { lead: None, text },
        }
    }

    /// Its rows, if it is a whole board as in `board = "110/100"`.
    pub fn rows(self, alphabet: &dyn Alphabet) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        let text = self.text.trim().trim_end_matches([',', ';']).trim_matches(['"', '\'', '`']);
        let rows = match [r"\\", r"\n"].into_iter().find(|end| text.contains(end) && !alphabet.is_cell(r"\"))
        {
            Some(end) => Either::Left(text.split_terminator(end).map(str::trim)),
            None if has_row_ends(text) && !text.contains(" |") => Either::Right(split_rows(text)),
            None => return None,
        };
        Some(rows)
    }
}

/// Whether most of the fields that are not blank were meant as cells.
pub(super) fn is_mostly_cells(fields: &[&str], alphabet: &dyn Alphabet) -> bool {
    let words: Vec<_> = fields.iter().flat_map(|field| words(field)).collect();
    // Joined cells stand alone, after a label, or beside other such rows: `--- Easy ---` is none of those.
    let may_be_joined = words.len() <= 2 || words.iter().all(|word| alphabet.is_joined(word));
    let is_cells = |word: &&str| alphabet.resembles_cell(word) || may_be_joined && alphabet.is_joined(word);
    words.is_empty() || is_mostly(words.iter().map(is_cells))
}
