//! Lines of one or two numbers, which may be a count of boards, a size, or just a row of digits.

use super::census::{Census, block_below};
use super::classify::{Kind, classify};
use super::first_line::{First, Reading, is_last};
use crate::notation::error::counted;
use crate::notation::layout::token::unquote;
use crate::notation::line::Line;
use crate::notation::rows::Rows;
use crate::notation::source::{Input, Promise, Span};
use crate::notation::{Note, ReadError};
use crate::read::context::Context;
use unlit_core::Rules;

/// A size that a line gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Size {
    line: u64,
    rows: u64,
    columns: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    /// Whether the first line of cells or numbers has been judged.
    has_begun: bool,
    has_boards: bool,
    /// The first line and what it would say, if it was read as a row.
    passed: Option<(u64, Reading)>,
    /// What follows that line, as far as it has been seen.
    census: Census,
    /// How many boards the census has missed, as the first was that line alone.
    uncounted: u64,
    /// The size of the boards from here on.
    size: Option<Size>,
}

impl Header {
    pub fn is_before_boards(&self) -> bool {
        !self.has_boards
    }

    /// How many rows the next board must have.
    pub fn height(&self) -> Option<usize> {
        self.size.map(|size| size.rows.try_into().unwrap_or(usize::MAX))
    }

    /// A quick test that spares most lines [`takes`](Self::takes).
    pub fn may_take(&self, line: &Line, kind: Kind) -> bool {
        let is_expected = !self.has_boards || self.size.is_some();
        (kind == Kind::Number || kind == Kind::Row && is_expected)
            && Reading::parse(unquote(line.content())).is_some()
    }

    /// Decides whether a line of numbers is a count or a size. A count becomes the input's promise.
    pub fn takes(
        &mut self,
        input: &mut Input,
        span: Span,
        context: &mut Context,
        has_title: bool,
    ) -> Result<bool, ReadError> {
        let line = input.line;
        let size = |(rows, columns)| Some(Size { line, rows, columns }).filter(|_| rows > 0);
        if std::mem::replace(&mut self.has_begun, true) {
            let given = self.later_size(input, span, context)?;
            self.size = given.map_or(self.size, size);
            return Ok(given.is_some());
        }
        let text = input.get(span);
        let (digits, is_valid) = (unquote(text.content()), classify(&text, context) == Kind::Row);
        let Some(reading) = Reading::parse(digits) else { return Ok(false) };
        let first = First {
            span,
            reading,
            is_valid,
            has_title,
            width: context.cells.len(),
            starts_with_zero: digits.starts_with('0'),
        };
        let place = text.place(digits);
        if first.is_one_of_many_sizes(input, context)? {
            self.size = size(reading.size());
            return Ok(true);
        }
        if !first.is_header(input, context)? {
            self.passed = Some((line, reading)).filter(|_| !first.starts_with_zero);
            return Ok(false);
        }
        match reading {
            Reading::Count(u64::MAX) => return Err(place.error("this count of boards is too large")),
            Reading::Count(boards) => {
                input.promise = Some(Promise { boards: boards.saturating_add(input.boards), place })
            }
            Reading::Size(rows, columns) => self.size = Some(Size { line, rows, columns }),
        }
        Ok(true)
    }

    pub fn is_size_next(
        &self,
        input: &mut Input,
        span: Span,
        context: &mut Context,
    ) -> Result<bool, ReadError> {
        Ok(self.size.is_some() && self.later_size(input, span, context)?.is_some())
    }

    /// The size that a line after the first gives, if the rows below agree with it. The closing one is zero.
    fn later_size(
        &self,
        input: &mut Input,
        span: Span,
        context: &mut Context,
    ) -> Result<Option<(u64, u64)>, ReadError> {
        let line = input.get(span);
        let Some(reading) = Reading::parse(unquote(line.content())) else { return Ok(None) };
        let (is_row, width) = (classify(&line, context) == Kind::Row, context.cells.len() as u64);
        let size = reading.size();
        let is_next_board = match self.size.filter(|size| is_row && size.columns == width) {
            Some(Size { rows: ..=1, .. }) => true,
            Some(Size { rows, columns, .. }) => {
                block_below(input, span, (rows - 1, columns), context)?.is_some()
            }
            None => false,
        };
        let line = input.get(span);
        let holds = match reading {
            _ if is_next_board => false,
            _ if size == (0, 0) => self.size.is_some() && line.content().len() <= 3 && is_last(input, span)?,
            // A lone number is as likely the board's name, unless sizes have come before.
            Reading::Count(_) if self.size.is_none() && self.has_boards => false,
            _ if is_row && width == size.1 && self.size.is_none() => false,
            _ if is_row
                && self.size.is_some_and(|size| size.columns == width)
                && width == size.1
                && size.0 > 1 =>
            {
                false
            }
            _ => block_below(input, span, size, context)?.is_some(),
        };
        Ok(holds.then_some(size))
    }

    /// Whether it has no need to see the boards that follow.
    pub fn is_settled(&self) -> bool {
        !matches!(self.passed, Some((_, size @ Reading::Size(..))) if size.holds(self.census))
    }

    pub fn is_like(&self, earlier: &Self) -> bool {
        self.size == earlier.size && self.has_begun == earlier.has_begun
    }

    /// Checks a board against the size, if one was given, and counts it.
    pub fn check(&mut self, rows: &Rows, context: &Context) -> Result<(), ReadError> {
        let has_first_line = !self.has_boards && self.passed.is_some();
        (self.has_begun, self.has_boards) = (true, true);
        let found = (rows.count as u64, *rows.widths().end() as u64);
        self.uncounted += u64::from(has_first_line && found.0 == 1);
        self.census.add((found.0 - u64::from(has_first_line), found.1));
        match self.size {
            Some(Size { line, rows, columns }) if found != (rows, columns) => {
                let found = format!("{} of {}", counted(found.0, "row"), counted(found.1, "cell"));
                Err(context.mark.error(format!(
                    "line {line} gives the size {rows}x{columns}, but this board has {found}"
                )))
            }
            _ => Ok(()),
        }
    }

    /// A note for the end of the input, if the first line was read as a row but is true as a header too.
    pub fn doubt(&self, boards: u64, rules: &Rules) -> Option<Note> {
        let census = Census { boards: boards.saturating_sub(self.uncounted), ..self.census };
        let (line, reading) = self.passed.filter(|(_, reading)| {
            rules.shape().is_none_or(|shape| shape.rows() == 1) && reading.holds(census)
        })?;
        Some(Note::new(
            "first line",
            format!("line {line} is read as a row, but could be {}; if it is, remove it", reading.name()),
        ))
    }
}
