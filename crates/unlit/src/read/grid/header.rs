//! The first line of a grid, which may be a count of boards, a size, or just a row of digits.

use super::classify::{Kind, classify};
use crate::notation::error::counted;
use crate::notation::rows::{Rows, split_rows};
use crate::notation::source::{Input, Promise, Span};
use crate::notation::symbols::{is_digits, is_separator, unquote};
use crate::notation::{MAX_LINE, Note, ReadError};
use crate::read::context::Context;
use crate::{Pattern, Rules};

/// What a first line of digits says, if it is not a row.
#[derive(Clone, Copy, Debug)]
enum Reading {
    Count(u64),
    Size(u64, u64),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    line: u64,
    reading: Option<Reading>,
    /// Whether the line was taken at its word, and not as a row.
    pub is_taken: bool,
    /// What follows the line, as far as it has been read.
    census: Census,
    has_seen_first: bool,
}

/// The boards below the first line.
#[derive(Clone, Copy, Debug, Default)]
struct Census {
    boards: u64,
    /// The rows and columns of the last board.
    size: (u64, u64),
    are_alike: bool,
}

/// The first row below the first line.
struct Below {
    width: usize,
    is_digits: bool,
    /// Whether no blank line or name comes between.
    is_adjacent: bool,
}

impl Header {
    /// Decides what the first line of cells or numbers is. It consumes nothing, but a count becomes the
    /// input's promise.
    pub fn read(
        input: &mut Input,
        span: Span,
        context: &mut Context,
        has_title: bool,
    ) -> Result<Self, ReadError> {
        let line = input.get(span);
        let (text, is_valid) = (unquote(line.content()), classify(&line, context) == Kind::Row);
        let mut header = Self { line: line.number, reading: Reading::parse(text), ..Self::default() };
        let Some(reading) = header.reading else { return Ok(header) };
        let (place, width, starts_with_zero) = (line.place(text), context.cells.len(), text.starts_with('0'));
        let Some(below) = Below::find(input, span, context)? else { return Ok(header) };
        let fit = Fit::of(width, below.width, &context.rules);
        header.is_taken = match fit {
            Fit::Exact if is_valid && (below.is_digits || has_title) => false,
            _ if is_valid && has_title && !below.is_adjacent => false,
            _ if !below.is_digits => below.is_adjacent || !starts_with_zero,
            Fit::No if below.is_adjacent || !is_valid => !starts_with_zero,
            // As a row it is odd or wrong, so it is one only if it is false as a header.
            _ => Census::take(input, span, context)?.is_none_or(|census| reading.holds(census)),
        };
        if header.is_taken && is_valid && !below.is_adjacent {
            let (line, name) = (header.line, reading.name());
            context.notes.add(Note::new(
                "first line",
                format!("line {line} is read as {name}, but could be a board of one row"),
            ));
        }
        match reading {
            Reading::Count(u64::MAX) if header.is_taken => {
                return Err(place.error("this count of boards is too large"));
            }
            Reading::Count(boards) if header.is_taken => input.promise = Some(Promise { boards, place }),
            _ => {}
        }
        Ok(header)
    }

    /// Whether it has no need to see the boards that follow.
    pub fn is_settled(&self) -> bool {
        match self.reading {
            Some(Reading::Size(..)) if self.is_taken => false,
            Some(Reading::Count(count)) if !self.is_taken => self.census.boards > count.max(1),
            Some(size) if !self.is_taken => !size.holds(self.census),
            _ => true,
        }
    }

    /// Checks a board against the size, if one was given, and counts it.
    pub fn check(&mut self, rows: &Rows, context: &Context) -> Result<(), ReadError> {
        let has_first_line = !std::mem::replace(&mut self.has_seen_first, true) && !self.is_taken;
        let size = (rows.count as u64 - u64::from(has_first_line), *rows.widths().end() as u64);
        self.census.add(size);
        match self.reading {
            Some(Reading::Size(rows, columns)) if self.is_taken && size != (rows, columns) => {
                let (line, (found_rows, found_columns)) = (self.line, size);
                let found = format!("{} of {}", counted(found_rows, "row"), counted(found_columns, "cell"));
                Err(context.mark.error(format!(
                    "line {line} gives the size {rows}x{columns}, but this board has {found}"
                )))
            }
            _ => Ok(()),
        }
    }

    /// A note for the end of the input, if the first line was read as a row but is true as a header too.
    pub fn doubt(&self, rules: &Rules) -> Option<String> {
        let reading = self.reading.filter(|reading| {
            !self.is_taken
                && rules.shape().is_none_or(|shape| shape.rows() == 1)
                && reading.holds(self.census)
        })?;
        Some(format!(
            "line {} is read as a row, but could be {}; if it is, remove it",
            self.line,
            reading.name()
        ))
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

impl Below {
    fn find(input: &mut Input, mut span: Span, context: &mut Context) -> Result<Option<Self>, ReadError> {
        let mut is_adjacent = true;
        while let Some(next) = input.line_after(span)? {
            let line = input.get(next);
            match classify(&line, context) {
                Kind::Blank | Kind::Text => is_adjacent = false,
                Kind::Rule => {}
                kind => {
                    let row = split_rows(line.content()).next().unwrap_or_default();
                    return Ok(Some(Self {
                        width: context.symbols.split(row).count(),
                        is_digits: context.symbols.split(row).all(|token| is_digits(token) || token == "~"),
                        is_adjacent: is_adjacent && kind != Kind::Board,
                    }));
                }
            }
            span = next;
        }
        Ok(None)
    }
}

impl Census {
    /// Looks through the rest of the input, unless that is too long to hold.
    fn take(input: &mut Input, mut span: Span, context: &mut Context) -> Result<Option<Self>, ReadError> {
        let (mut census, mut size) = (Self::default(), (0, 0));
        while let Some(next) = input.line_after(span)? {
            if next.next > MAX_LINE / 4 {
                return Ok(None);
            }
            let line = input.get(next);
            let (kind, width) = (classify(&line, context), context.cells.len() as u64);
            match kind {
                Kind::Row | Kind::Number | Kind::Faulty => size = (size.0 + 1, size.1.max(width)),
                Kind::Rule => {}
                Kind::Blank | Kind::Text | Kind::Board => census.add(std::mem::take(&mut size)),
            }
            if kind == Kind::Board {
                census.add((split_rows(line.content()).count() as u64, width));
            }
            span = next;
        }
        census.add(size);
        Ok(Some(census))
    }

    fn add(&mut self, size: (u64, u64)) {
        if size.0 > 0 {
            let are_alike = self.boards == 0 || self.are_alike && self.size == size;
            *self = Self { boards: self.boards + 1, size, are_alike };
        }
    }
}
