//! Lines of one or two numbers, which may be a count of boards, a size, or just a row of digits.

use super::census::{Below, Census, block_below, text_after};
use super::classify::{Kind, classify};
use super::heading::opens_output;
use crate::notation::error::counted;
use crate::notation::layout::row::is_separator;
use crate::notation::layout::token::{is_digits, unquote};
use crate::notation::line::Line;
use crate::notation::rows::Rows;
use crate::notation::source::{Input, Promise, Span};
use crate::notation::{Note, ReadError};
use crate::read::context::Context;
use crate::read::piece::is_flat;
use crate::{Pattern, Rules};

/// What a line of digits says, if it is not a row.
#[derive(Clone, Copy, Debug)]
enum Reading {
    /// A number of boards, or the side of a square one.
    Count(u64),
    Size(u64, u64),
}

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

fn is_last(input: &mut Input, span: Span) -> Result<bool, ReadError> {
    Ok(text_after(input, span)?.is_none_or(|next| opens_output(input.get(next).content())))
}

/// The first line of cells or numbers.
struct First {
    span: Span,
    reading: Reading,
    /// Whether it is a valid row, and of how many cells.
    is_valid: bool,
    width: usize,
    starts_with_zero: bool,
    has_title: bool,
}

impl First {
    /// Whether it is the size of the board below it alone, since another size follows that, or the rules agree.
    fn is_one_of_many_sizes(&self, input: &mut Input, context: &mut Context) -> Result<bool, ReadError> {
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

    fn is_header(&self, input: &mut Input, context: &mut Context) -> Result<bool, ReadError> {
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
    fn parse(text: &str) -> Option<Self> {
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
    fn size(self) -> (u64, u64) {
        match self {
            Self::Count(side) => (side, side),
            Self::Size(rows, columns) => (rows, columns),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Count(_) => "the number of boards",
            Self::Size(..) => "the size",
        }
    }

    fn holds(self, Census { boards, size, are_alike }: Census) -> bool {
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
