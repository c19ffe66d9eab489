//! What one line of a grid is, and how a name is told from a mistyped row.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::notation::ReadError;
use crate::notation::layout::row::split_rows;
use crate::notation::layout::row::{has_row_ends, is_separator, is_spaced};
use crate::notation::line::{Line, is_fence};
use crate::notation::source::{Input, Span};
use crate::notation::symbols::{Cell, Symbols};
use crate::read::context::Context;
use unlit_core::{Rules, Shape};

/// Lines that only open or close a long string or a formula, and empty prompts.
const QUOTES: [&str; 7] = [">>", ">>>", "\"\"\"", "'''", "$$", r"\[", r"\]"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Nothing, or the fence of a Markdown code block.
    Blank,
    /// A line that only decorates a table.
    Rule,
    Row,
    /// Rows with `/` or `|` between them.
    Board,
    /// A row but for a state that is too high. It may be a count, a size, or a name such as `#7`.
    Number,
    /// Surely meant as cells, but wrong.
    Faulty,
    /// A name or a mistyped row.
    Text,
}

/// Leaves the cells of the line's last row in the context.
pub(super) fn classify(line: &Line, context: &mut Context) -> Kind {
    let (content, symbols) = (line.content(), &context.symbols);
    if content.is_empty() || is_fence(content) || QUOTES.contains(&content) {
        return Kind::Blank;
    }
    let is_board = has_row_ends(content);
    let worst = match is_board {
        true => {
            split_rows(content).map(|row| symbols.read(row, &mut context.cells)).fold(Cell::OFF, Cell::max)
        }
        false => symbols.read(content, &mut context.cells),
    };
    match worst {
        _ if (!worst.is_valid() || content.starts_with('|')) && is_rule(content) => Kind::Rule,
        // Alone on a line, `(2)` and `None` are more likely names than cells.
        _ if context.cells.len() == 1 && !is_board && is_like_name(content, symbols) => Kind::Text,
        _ if worst.is_valid() && is_board => Kind::Board,
        _ if worst.is_valid() => Kind::Row,
        Cell::TOO_HIGH if !is_board => Kind::Number,
        Cell::UNKNOWN if content.contains('\0') || line.damage().is_some() => Kind::Faulty,
        Cell::UNKNOWN if !is_board || !is_mistyped_board(content, symbols) => Kind::Text,
        _ => Kind::Faulty,
    }
}

/// `|---|:-:|`, an empty header `|  |  |`, or `+---+---+`; but `| - | - |` is a row of cells that are off.
fn is_rule(content: &str) -> bool {
    let is_of = |characters: &str| content.chars().all(|character| characters.contains(character));
    match content.as_bytes()[0] {
        b'|' => is_of("| \t") || is_of("|-:+ \t") && (content.contains("--") || content.contains(':')),
        b'+' => is_of("+-=") && content.len() > 2 && content.ends_with('+'),
        _ => false,
    }
}

fn is_like_name(cell: &str, symbols: &Symbols) -> bool {
    symbols.names.is_none()
        && cell.len() > 1
        && cell.starts_with(|first: char| first.is_ascii_alphabetic() || first == '(' || first == '[')
        && symbols.of_token(cell) <= Cell::TOO_HIGH
}

/// A line with slashes brings its own rows to compare with: one is whole, or all are nearly one width.
fn is_mistyped_board(content: &str, symbols: &Symbols) -> bool {
    let rows = || split_rows(content).map(|row| Measure::of_tokens(row, symbols));
    let (narrowest, widest) =
        rows().fold((usize::MAX, 0), |(low, high), row| (row.width.min(low), row.width.max(high)));
    Measure::of_characters(content, symbols, |character| character != '/' && !is_separator(character))
        .is_mostly_cells()
        && (widest - narrowest <= 1 || rows().any(|row| row.cells == row.width))
}

pub(super) fn blame(line: &Line, symbols: &Symbols) -> ReadError {
    if let Some(null) = line.text.matches('\0').next() {
        return line
            .error(null, "expected text, but this is binary data; save the boards as plain text or PBM");
    }
    if let Some(tag) = line
        .content()
        .strip_prefix('<')
        .filter(|tag| tag.starts_with(char::is_alphabetic) && tag.contains('>'))
    {
        return line.error(
            tag,
            "expected a board, but this is XML or HTML; copy the board's rows out of it as plain text",
        );
    }
    if let Some(damage) = line.damage() {
        return damage;
    }
    let is_faulty = |row: &&str| !symbols.split(row).all(|token| symbols.of_token(token).is_valid());
    symbols.blame(line, split_rows(line.content()).find(is_faulty).unwrap_or(line.content()))
}

/// Whether a line stands right above a row that is too unlike it for the two to be of one board.
pub(super) fn is_above_other_rows(
    input: &mut Input,
    span: Span,
    context: &mut Context,
) -> Result<bool, ReadError> {
    classify(&input.get(span), context);
    let width = context.cells.len();
    let Some(next) = input.line_after(span)? else { return Ok(false) };
    let is_row = matches!(classify(&input.get(next), context), Kind::Row | Kind::Board);
    Ok(is_row && context.cells.len().abs_diff(width) > 1)
}

/// How many cells a line would have as a row, and how many of those are symbols.
#[derive(Clone, Copy, Debug)]
struct Measure {
    width: usize,
    cells: usize,
}

impl Measure {
    fn new(cells: impl Iterator<Item = Cell>) -> Self {
        let (width, cells) =
            cells.fold((0, 0), |(width, valid), cell| (width + 1, valid + usize::from(cell.is_valid())));
        Self { width, cells }
    }

    fn of_tokens(row: &str, symbols: &Symbols) -> Self {
        let is_name = is_like_name(row, symbols);
        Self::new(
            symbols.split(row).map(|token| if is_name { Cell::UNKNOWN } else { symbols.of_token(token) }),
        )
    }

    fn of_characters(row: &str, symbols: &Symbols, counts: impl Fn(char) -> bool) -> Self {
        Self::new(row.chars().filter(|&character| counts(character)).map(|symbol| symbols.of(symbol)))
    }

    /// By its own separators; as a row without any, which has a stray one; and as a row with them, which lacks one.
    fn all(row: &str, symbols: &Symbols) -> [Self; 3] {
        let row = &as_typed(row, symbols);
        let solid = Self::of_characters(row, symbols, |character| !is_separator(character));
        [Self::of_tokens(row, symbols), Self::of_characters(row, symbols, |_| true), solid]
    }

    fn is_mostly_cells(self) -> bool {
        2 * self.cells > self.width
    }
}

/// Undoes what a word processor makes of hyphens and dots, so that such a row is not taken for a name.
fn as_typed<'a>(row: &'a str, symbols: &Symbols) -> Cow<'a, str> {
    let corrections = [('–', "-"), ('−', "-"), ('—', "--"), ('…', "...")];
    let found = corrections
        .into_iter()
        .filter(|&(made, _)| !row.is_ascii() && row.contains(made) && !symbols.of(made).is_valid());
    found.fold(row.into(), |row, (made, typed)| row.replace(made, typed).into())
}

pub(super) fn is_mostly_cells(line: &Line, symbols: &Symbols) -> bool {
    Measure::all(line.content(), symbols).into_iter().any(Measure::is_mostly_cells)
}

/// The rows next to a line of text.
#[derive(Clone, Debug)]
pub(super) struct Neighbours {
    /// The widths that are within one of theirs.
    near: RangeInclusive<usize>,
    is_spaced: bool,
}

impl Neighbours {
    pub fn new(widths: RangeInclusive<usize>, is_spaced: bool, rules: &Rules) -> Self {
        let widest = rules.shape().map_or(0, Shape::columns).max(*widths.end());
        Self { near: widths.start().saturating_sub(1)..=widest + 1, is_spaced }
    }
}

/// A line of text, with the error that it gets if it turns out to be a row.
#[derive(Debug)]
pub(super) struct Suspect {
    measures: [Measure; 3],
    /// `# Level 1` has three items, two of them symbols, but is no mistyped `#.#`.
    has_word: bool,
    pub fault: ReadError,
}

impl Suspect {
    pub fn new(line: &Line, symbols: &Symbols) -> Self {
        let mut measures = Measure::all(line.content(), symbols);
        if !is_like_name(line.content(), symbols)
            && symbols.split(line.content()).all(|token| symbols.of_token(token) <= Cell::TOO_HIGH)
        {
            measures[0].cells = measures[0].width;
        }
        // Without separators, the characters of a line have been measured already.
        if !is_spaced(line.content()) && !symbols.is_wide {
            measures = [measures[0]; 3];
        }
        let is_word = |token: &str| {
            token.len() > 2 && token.chars().all(|c| c.is_alphabetic() && !symbols.of(c).is_valid())
        };
        Self { measures, has_word: symbols.split(line.content()).any(is_word), fault: blame(line, symbols) }
    }

    pub fn error(&self) -> ReadError {
        match self.fault.place() {
            Some(place) => place.clone().error(self.fault.message()),
            None => ReadError::options(self.fault.message()),
        }
    }

    pub fn is_row_among(&self, rows: &Neighbours) -> bool {
        self.near(rows).any(Measure::is_mostly_cells)
    }

    pub fn is_as_wide_as(&self, rows: &Neighbours) -> bool {
        self.near(rows).next().is_some()
    }

    fn near(&self, rows: &Neighbours) -> impl Iterator<Item = Measure> {
        let measures = [self.measures[0], self.measures[if rows.is_spaced { 2 } else { 1 }]];
        let skipped = usize::from(self.has_word && !rows.is_spaced);
        measures.into_iter().skip(skipped).filter(|measure| rows.near.contains(&measure.width))
    }
}
