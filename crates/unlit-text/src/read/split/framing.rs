//! Lines of one or two numbers: a count of boards, the size or the number of one, or just a row of digits.
//!
//! Such a line is a row if it is valid cells and fits the row below. Otherwise it states something, which
//! [`fit`](crate::read::fit) then holds the boards to.

use super::heading::Heading;
use crate::ReadError;
use crate::notation::layout::kind::LineKind;
use crate::notation::layout::profile::Profile;
use crate::notation::layout::token::{is_digits, unquote};
use crate::notation::layout::{row, two_sizes};
use crate::notation::line::Line;
use crate::notation::source::{Input, Span};
use crate::notation::symbols::Symbols;
use crate::read::context::Context;
use crate::read::fit::is_flat;

/// The longest line that may be numbers, with the empty cells that a spreadsheet adds.
const LONGEST: usize = 80;

/// The most lines that are counted to see whether a line of numbers is one too many.
const MOST_COUNTED: usize = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Stated {
    Number(u64),
    /// Rows and columns.
    Size(usize, usize),
}

/// What the blocks so far have shown.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::read) struct Framing {
    pub has_begun: bool,
    /// Whether the last block had numbers above it, and whether they were more than a count.
    had_numbers: bool,
    pub has_sizes: bool,
}

/// What matters about a line of numbers, and about the next line with anything in it.
struct Look {
    span: Span,
    kind: LineKind,
    stated: Option<Stated>,
    width: usize,
    /// Where its text starts and ends.
    columns: (usize, usize),
    is_cells: bool,
    is_spaced: bool,
    /// Whether it is a row of a sheet that has a 1 for on and a blank for off.
    has_blanks: bool,
}

impl Stated {
    fn of(text: &str) -> Option<Self> {
        let number = |word: &str| {
            let word = unquote(word.trim());
            (is_digits(word) && (word == "0" || !word.starts_with('0')))
                .then(|| word.parse().unwrap_or(u64::MAX))
        };
        match text.split_once(['x', '×']).or_else(|| text.split_once(row::is_separator)) {
            None => number(text).map(Self::Number),
            Some((rows, columns)) => {
                match (number(rows)?.try_into().ok()?, number(columns)?.try_into().ok()?) {
                    (0, 0) if text.contains('x') => None,
                    (0, 1..) | (1.., 0) => None,
                    (rows, columns) => Some(Self::Size(rows, columns)),
                }
            }
        }
    }

    /// Whether it is the `0 0` that ends the input of a contest.
    pub fn is_closing(self) -> bool {
        matches!(self, Self::Number(0) | Self::Size(0, 0))
    }
}

impl Look {
    fn of(line: &Line, span: Span, symbols: &Symbols) -> Self {
        let (text, profile) = (unquote(line.content()), Profile::of(line.content(), symbols));
        Self {
            span,
            kind: LineKind::of(text, symbols),
            stated: Stated::of(text).filter(|_| !line.text.starts_with('\t') || !text.contains('1')),
            width: profile.width(),
            columns: (line.offset(text), line.offset(text) + text.len()),
            is_cells: !text.contains('x')
                && row::cells(text, symbols).iter().all(|cell| symbols.is_cell(cell)),
            is_spaced: text.contains(row::is_separator),
            has_blanks: line.text.contains([',', ';', '\t']) && text.contains('1') && !profile.spells_off(),
        }
    }

    /// The next line with anything in it. It is waited for, so that a pause in a pipe cannot change the reading.
    fn below(&self, input: &mut Input, symbols: &Symbols) -> Result<Option<Self>, ReadError> {
        let mut span = self.span;
        while let Some(next) = input.line_after(span)? {
            if !input.get(next).is_blank() {
                return Ok(Some(Self::of(&input.get(next), next, symbols)));
            }
            span = next;
        }
        Ok(None)
    }

    /// The rows of the block that this line starts, itself included.
    fn height(&self, input: &mut Input, symbols: &Symbols) -> Result<usize, ReadError> {
        let (mut span, mut height) = (self.span, 1);
        while height < MOST_COUNTED
            && let Some(next) = input
                .line_after(span)?
                .filter(|&next| LineKind::of(&input.get(next).text, symbols) == LineKind::Row)
        {
            (span, height) = (next, height + 1);
        }
        Ok(height)
    }

    /// The labels of columns stand further in than those of rows.
    fn labels_columns_of(&self, below: &Self) -> bool {
        below.span.number == self.span.number + 1
            && self.columns.0 > below.columns.0
            && self.columns.1 <= below.columns.1
    }
}

impl Framing {
    pub(super) const AMONG_SIZES: Self = Self { has_begun: true, had_numbers: true, has_sizes: true };

    pub(super) fn follow(&mut self, heading: &Heading) {
        let is_count = !self.has_begun && matches!(heading.stated[..], [(Stated::Number(_), _)]);
        let had_numbers = !heading.stated.is_empty();
        *self = Self { has_begun: true, had_numbers, has_sizes: had_numbers && !is_count };
    }

    /// What a line states, unless it is a row or anything else.
    pub(super) fn judge(
        self,
        input: &mut Input,
        span: Span,
        context: &Context,
    ) -> Result<Option<Stated>, ReadError> {
        let (bytes, symbols) = (&input.buffered()[span.start..span.end], &context.symbols);
        let is_expected = !self.has_begun || self.had_numbers;
        let is_plain_row =
            || bytes.iter().all(|&byte| byte == b' ' || byte != b'x' && symbols.of_byte(byte).is_known());
        let starts_with_digit = matches!(bytes.trim_ascii_start(), [b'0'..=b'9' | b'"' | 0xEF, ..]);
        if bytes.len() > LONGEST || !starts_with_digit || !is_expected && is_plain_row() {
            return Ok(None);
        }
        let line = Look::of(&input.get(span), span, symbols);
        let is_board = context.setup.shape.as_ref().is_some_and(|shape| {
            is_flat(line.width, shape) || (shape.rows(), shape.columns()) == (1, line.width)
        });
        let Some(stated) = line.stated.filter(|_| !line.is_cells || is_expected && !is_board) else {
            return Ok(None);
        };
        let is_stated = match (stated, line.below(input, symbols)?) {
            (_, below) if stated.is_closing() => {
                self.has_begun && below.is_none_or(|below| below.kind != LineKind::Row)
            }
            (_, None) => false,
            (_, Some(below)) if line.labels_columns_of(&below) => false,
            (Stated::Number(_), Some(below)) if !line.is_cells => is_expected || line.width < below.width,
            _ if !line.is_cells => true,
            (_, Some(below)) if below.is_cells && below.has_blanks => false,
            (Stated::Number(number), Some(below)) => is_number(number, &line, &below, input, context)?,
            (Stated::Size(rows, columns), Some(below)) => {
                self.is_size((rows, columns), &line, &below, input, context)?
            }
        };
        Ok(is_stated.then_some(stated))
    }

    /// Whether two numbers that are valid cells are a size. Only above two columns can they be a row as well.
    fn is_size(
        self,
        size: (usize, usize),
        line: &Look,
        below: &Look,
        input: &mut Input,
        context: &Context,
    ) -> Result<bool, ReadError> {
        let (rows, columns) = size;
        if below.width != 2 {
            let could_be_row = context.setup.is_ragged() && below.width.abs_diff(2) == 1;
            return Ok(
                !could_be_row && (below.width == columns || rows.checked_mul(columns) == Some(below.width))
            );
        }
        if columns != 2 || self.has_begun || !below.is_spaced {
            return Ok(columns == 2);
        }
        let is_true = rows > 1 && line.height(input, &context.symbols)? == rows + 1;
        match &context.setup.shape {
            None if is_true => {
                let (line, readings) = (input.get(line.span), [("a size", size), ("a row", (rows + 1, 2))]);
                let why = two_sizes("this line may be the size of the board, or its first row", readings);
                Err(why.at(line.place(line.content())).into())
            }
            shape => Ok(is_true && shape.as_ref().is_some_and(|shape| shape.rows() == rows)),
        }
    }
}

/// Whether digits that are valid cells are a number.
fn is_number(
    number: u64,
    line: &Look,
    below: &Look,
    input: &mut Input,
    context: &Context,
) -> Result<bool, ReadError> {
    let widths = (line.width, below.width);
    let fits = match &context.setup.shape {
        _ if below.kind != LineKind::Row
            || below.stated.is_some() && !below.is_cells && widths.0 != widths.1.max(2) =>
        {
            false
        }
        Some(shape) if widths == (1, 1) && shape.row_len(0) > 1 => true,
        Some(shape) if widths == (shape.row_len(0), shape.row_len(1 % shape.rows())) => {
            number < 2
                || line
                    .height(input, &context.symbols)?
                    .checked_sub(1)
                    .is_none_or(|rows| rows == 0 || rows % shape.rows() != 0)
        }
        Some(_) => false,
        None if context.rules().is_hexagonal() => widths.0.abs_diff(widths.1) == 1,
        None => widths.0 == widths.1,
    };
    // A lone row may stand above a name.
    Ok(!fits && (number == 1 || below.kind != LineKind::Text || below.span.number == line.span.number + 1))
}
