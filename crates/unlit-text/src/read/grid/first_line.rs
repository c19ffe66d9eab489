//! Whether the first line of digits is a row, judged by what lies below it.

use super::census::{Below, Census, block_below, text_after};
use super::classify::{Kind, classify};
use super::heading::opens_output;
use crate::notation::layout::row::is_separator;
use crate::notation::layout::token::{is_digits, unquote};
use crate::notation::source::{Input, Span};
use crate::notation::{Note, ReadError};
use crate::read::context::Context;
use crate::read::piece::is_flat;
use unlit_core::{Pattern, Rules};

/// What a line of digits says, if it is not a row.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reading {
    /// A number of boards, or the side of a square one.
    Count(u64),
    Size(u64, u64),
}

pub(super) fn is_last(input: &mut Input, span: Span) -> Result<bool, ReadError> {
    Ok(text_after(input, span)?.is_none_or(|next| opens_output(input.get(next).content())))
}

/// The first line of cells or numbers.
pub(super) struct First {
    pub span: Span,
    pub reading: Reading,
    /// Whether it is a valid row, and of how many cells.
    pub is_valid: bool,
    pub width: usize,
    pub starts_with_zero: bool,
    pub has_title: bool,
}

impl First {
    /// Whether it is the size of the board below it alone, since another size follows that, or the rules agree.
    pub fn is_one_of_many_sizes(&self, input: &mut Input, context: &mut Context) -> Result<bool, ReadError> {
        let size = self.reading.size();
        if self.is_valid && self.width as u64 == size.1 {
            return Ok(false);
        }
        let Some(last) = block_below(input, self.span, size, context)? else { return Ok(false) };
        if matches!(self.reading, Reading::Size(..)) {
            return Ok(!self.is_valid);
        }
        let Some(next) = text_after(input, last)?.filter(|&next| !opens_output(input.get(next).content()))
        else {
            return Ok(context
                .rules
                .shape()
                .is_some_and(|shape| (shape.rows() as u64, shape.columns() as u64) == size));
        };
        let line = input.get(next);
        Ok(match Reading::parse(line.content()) {
            Some(Reading::Count(0)) => line.content() == "0" && is_last(input, next)?,
            Some(Reading::Count(side)) if side < 10 || classify(&line, context) == Kind::Number => {
                block_below(input, next, (side, side), context)?.is_some()
            }
            _ => false,
        })
    }

    pub fn is_header(&self, input: &mut Input, context: &mut Context) -> Result<bool, ReadError> {
        let Self { span, reading, is_valid, width, starts_with_zero, has_title } = *self;
        let Some(below) = Below::find(input, span, context)? else { return Ok(false) };
        if let Some(shape) = context
            .rules
            .shape()
            .filter(|shape| is_valid && below.width == width && shape.row_len(0) != width)
        {
            let is_column = width == 1 && below.is_digits && shape.cells() > 1;
            if is_flat(width, shape) || is_column {
                return Ok(false);
            }
        }
        let is_header = match Fit::of(width, below.width, &context.rules) {
            _ if !below.is_plain => !is_valid || matches!(reading, Reading::Count(1)) && width == 1,
            // A count above the size of the first board.
            _ if !is_valid && width == 1 && below.is_number => true,
            Fit::Exact if is_valid && (below.is_digits || has_title || context.symbols.names.is_some()) => {
                false
            }
            _ if is_valid && has_title && !below.is_adjacent => false,
            _ if !below.is_digits => below.is_adjacent || !starts_with_zero,
            Fit::No if below.is_adjacent || !is_valid => !starts_with_zero,
            // As a row it is odd or wrong, so it is one only if it is false as a header.
            _ => Census::take(input, span, context)?.is_none_or(|census| reading.holds(census)),
        };
        if is_header && is_valid && !below.is_adjacent {
            let text =
                format!("line {} is read as {}, but could be a board of one row", input.line, reading.name());
            context.notes.add(Note::new("first line", text));
        }
        Ok(is_header)
    }
}

impl Reading {
    pub fn parse(text: &str) -> Option<Self> {
        let mut tokens = text.split(is_separator).filter(|token| !token.is_empty()).map(unquote);
        let number = |token: &str| is_digits(token).then(|| token.parse().unwrap_or(u64::MAX));
        match (tokens.next()?, tokens.next(), tokens.next()) {
            _ if text.contains('|') => None,
            (count, None, _) => Some(Self::Count(number(count)?)),
            (rows, Some(columns), None) => Some(Self::Size(number(rows)?, number(columns)?)),
            _ => None,
        }
    }

    /// The rows and columns, if it is a size.
    pub fn size(self) -> (u64, u64) {
        match self {
            Self::Count(side) => (side, side),
            Self::Size(rows, columns) => (rows, columns),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Count(_) => "the number of boards",
            Self::Size(..) => "the size",
        }
    }

    pub fn holds(self, Census { boards, size, are_alike }: Census) -> bool {
        match self {
            _ if boards == 0 => false,
            Self::Count(count) => count == boards || boards == 1 && size.0.is_multiple_of(count),
            Self::Size(rows, columns) => are_alike && size == (rows, columns),
        }
    }
}

/// Whether the first line is as wide as a row above the next one would be.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Exact,
    /// It fits the row below or the rules' shape, but not both; or it is just as wide, which `hex` forbids.
    Partial,
    No,
}

impl Fit {
    fn of(width: usize, below: usize, rules: &Rules) -> Self {
        let is_hex = rules.pattern() == Some(&Pattern::Hex);
        let fits_below = width == below || is_hex && width.abs_diff(below) == 1;
        match rules.shape() {
            Some(shape) if width == shape.row_len(0) && below == shape.row_len(1 % shape.rows()) => {
                Self::Exact
            }
            Some(shape) if width == shape.row_len(0) || fits_below => Self::Partial,
            None if is_hex && width == below => Self::Partial,
            None if fits_below => Self::Exact,
            _ => Self::No,
        }
    }
}
