//! Lines of one or two numbers: a count of boards, the size or the number of one, or just a row of digits.
//!
//! A line that could be a row is one, unless it is true as a count or a size. Where both hold, it is refused.

use super::heading::Heading;
use crate::ReadError;
use crate::notation::layout::kind::{LineKind, Profile};
use crate::notation::layout::token::{is_digits, unquote};
use crate::notation::layout::{row, two_sizes};
use crate::notation::source::{Input, Span};
use crate::read::context::Context;
use crate::read::fit::is_flat;
use unlit_core::Pattern;

/// How much text is looked through to see whether a count is true.
const MOST_SURVEYED: usize = 1 << 20;

/// The longest line that is looked at.
const LONGEST: usize = 80;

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
    /// Whether each board may have numbers above it.
    pub has_sizes: bool,
    /// Whether the last of them had a size, or a number that may have been one.
    had_number: bool,
}

impl Stated {
    fn of(text: &str) -> Option<Self> {
        let mut words = text
            .split(|mark| row::is_separator(mark) || "x×\"".contains(mark))
            .filter(|word| !word.is_empty());
        let number = |word: &str| {
            (is_digits(word) && (word == "0" || !word.starts_with('0')))
                .then(|| word.parse().unwrap_or(u64::MAX))
        };
        let is_times = text.contains(['x', '×']);
        match (number(words.next()?)?, words.next(), words.next()) {
            (count, None, _) if !is_times && !text.starts_with(row::is_separator) => {
                Some(Self::Number(count))
            }
            (rows, Some(columns), None)
                if text.starts_with(|first: char| first.is_ascii_digit() || first == '"')
                    && text.matches('x').count() <= 1
                    && !text.ends_with('x') =>
            {
                let columns = number(columns)?;
                ((rows == 0) == (columns == 0) && !(is_times && rows == 0))
                    .then_some(Self::Size(rows.try_into().ok()?, columns.try_into().ok()?))
            }
            _ => None,
        }
    }

    pub fn is_closing(self) -> bool {
        matches!(self, Self::Number(0) | Self::Size(0, 0))
    }
}

impl Framing {
    pub(super) fn among_sizes(self) -> Self {
        Self { has_begun: true, has_sizes: true, had_number: true }
    }

    pub(super) fn follow(&mut self, heading: &Heading) {
        self.had_number = !heading.stated.is_empty();
        self.has_sizes =
            self.had_number && (self.has_begun || !heading.has_count() || heading.stated.len() > 1);
        self.has_begun = true;
    }

    /// What a line states, unless it is a row or anything else.
    pub(super) fn judge(
        self,
        input: &mut Input,
        span: Span,
        context: &Context,
    ) -> Result<Option<Stated>, ReadError> {
        let (bytes, symbols) = (&input.buffered()[span.start..span.end], &context.symbols);
        let is_expected = !self.has_begun || self.had_number;
        let is_plain_row =
            || bytes.iter().all(|&byte| byte == b' ' || symbols.of_byte(byte).is_known() && byte != b'x');
        if bytes.len() > LONGEST || !bytes.iter().any(u8::is_ascii_digit) || !is_expected && is_plain_row() {
            return Ok(None);
        }
        let line = input.get(span);
        let text = unquote(line.content());
        let Some(stated) = Stated::of(text) else { return Ok(None) };
        let cells = row::cells(text, symbols);
        let is_cells = cells.iter().all(|cell| symbols.is_cell(cell)) && !text.contains('x');
        let (width, indent, end) = (cells.len(), line.offset(text), line.offset(text) + text.len());
        if is_cells
            && (!is_expected
                || context.setup.shape.as_ref().is_some_and(|shape| {
                    is_flat(width, shape) || shape.rows() == 1 && shape.columns() == width
                }))
        {
            return Ok(None);
        }
        let below = Below::of(input, span, context)?;
        let is_stated = match (stated, &below) {
            _ if stated.is_closing() => {
                self.has_begun && below.as_ref().is_none_or(|below| below.kind != LineKind::Row)
            }
            (_, None) => !is_cells,
            // The labels of columns stand further in than those of rows.
            (_, Some(below)) if below.is_adjacent && indent > below.indent && below.end >= end => false,
            // In a sheet whose blanks are off, a row may have only one cell or two that show.
            (_, Some(below)) if is_cells && below.has_blanks => false,
            (Stated::Number(_), _) if !is_cells => {
                !self.has_begun
                    || self.had_number
                    || width == 1 && below.as_ref().is_some_and(|below| below.width > 1)
            }
            (Stated::Size(..), _) if !is_cells => true,
            (Stated::Number(number), Some(below)) => {
                self.is_number(number, width, below, input, span, context)?
            }
            (Stated::Size(rows, columns), Some(below)) => {
                self.is_size((rows, columns), below, input, span, context)?
            }
        };
        Ok(is_stated.then_some(stated))
    }

    /// Whether digits that are `width` valid cells are a number.
    fn is_number(
        self,
        number: u64,
        width: usize,
        below: &Below,
        input: &mut Input,
        span: Span,
        context: &Context,
    ) -> Result<bool, ReadError> {
        let shape = context.setup.shape.as_ref();
        let fits = below.kind == LineKind::Row
            && below.is_digits
            && match shape {
                Some(shape) => {
                    let is_column = width == 1 && below.width == 1 && shape.row_len(0) > 1;
                    is_column || (width, below.width) == (shape.row_len(0), shape.row_len(1 % shape.rows()))
                }
                None if context.rules().pattern() == Some(&Pattern::Hex) => width.abs_diff(below.width) == 1,
                None => width == below.width,
            };
        if below.is_size || !fits && (number == 1 || self.has_begun) {
            return Ok(true);
        }
        if self.has_begun || number < 2 || number > MOST_SURVEYED as u64 && fits {
            return Ok(false);
        }
        let is_odd = match survey(input, span, 2, false, context)?.0[..] {
            [1, second, ..] => second > 1,
            [first, second, ..] => first == second + 1,
            [first] => first > 2 * number && (first - 1) % number == 0,
            [] => false,
        };
        if fits && !is_odd {
            return Ok(false);
        }
        let (mut heights, is_all) = survey(input, span, number as usize + 2, true, context)?;
        heights[0] -= 1;
        heights.retain(|&height| height > 0);
        let is_true = match heights[..] {
            _ if !is_all => !fits && heights.len() as u64 <= number,
            [rows] => rows % number == 0,
            _ => heights.len() as u64 == number,
        };
        if is_true && fits && shape.is_none() && below.is_adjacent {
            let (line, first) = (input.get(span), heights[0] as usize);
            let rows = if heights.len() == 1 { first / number as usize } else { first };
            let readings = [("a count", (rows, width)), ("a row", (first + 1, width))];
            return Err(two_sizes("this line may be the number of boards, or a row", readings)
                .at(line.place(line.content()))
                .into());
        }
        Ok(is_true && (!fits || shape.is_none_or(|shape| heights[0] % shape.rows() as u64 == 0)))
    }

    /// Whether two numbers that are valid cells are a size.
    fn is_size(
        self,
        (rows, columns): (usize, usize),
        below: &Below,
        input: &mut Input,
        span: Span,
        context: &Context,
    ) -> Result<bool, ReadError> {
        if below.width != 2 || columns != 2 {
            let is_flat = rows.checked_mul(columns) == Some(below.width);
            return Ok(below.is_adjacent
                && below.width != 2
                && (below.width == columns || is_flat)
                && !context.setup.expected(&context.symbols, None).is_ragged
                || below.width == columns && columns.abs_diff(2) > 1);
        }
        if self.has_begun || !below.is_spaced {
            return Ok(true);
        }
        let is_true = rows > 1 && survey(input, span, 1, true, context)?.0[0] == rows as u64 + 1;
        match &context.setup.shape {
            Some(shape) => Ok((shape.rows(), shape.columns()) == (rows, columns) && is_true),
            None if is_true => {
                let (line, readings) = (input.get(span), [("a size", (rows, 2)), ("a row", (rows + 1, 2))]);
                Err(two_sizes("this line may be the size of the board, or its first row", readings)
                    .at(line.place(line.content()))
                    .into())
            }
            None => Ok(false),
        }
    }
}

/// The next line with anything in it.
struct Below {
    kind: LineKind,
    width: usize,
    /// Where its text starts and ends.
    indent: usize,
    end: usize,
    has_blanks: bool,
    is_adjacent: bool,
    is_digits: bool,
    is_spaced: bool,
    /// Whether it is one or two numbers that can be no row.
    is_size: bool,
}

impl Below {
    fn of(input: &mut Input, mut span: Span, context: &Context) -> Result<Option<Self>, ReadError> {
        let (number, symbols) = (span.number, &context.symbols);
        let may_be_row =
            row::cells(input.get(span).content(), symbols).iter().all(|cell| symbols.is_cell(cell));
        // Whoever has sent a row and a blank line may be waiting for its answer.
        while !may_be_row || span.number == number || span.next < input.buffered().len() {
            let Some(next) = input.line_after(span)? else { break };
            let line = input.get(next);
            if !line.is_blank() {
                let text = line.content();
                return Ok(Some(Self {
                    kind: LineKind::of(text, symbols),
                    width: Profile::of(text, symbols).width(),
                    indent: line.offset(text),
                    end: line.offset(text) + text.len(),
                    has_blanks: line.text.contains([',', ';', '\t'])
                        && text.contains('1')
                        && !Profile::of(text, symbols).spells_off()
                        && Stated::of(text).is_none_or(|_| {
                            may_be_row && !text.contains(['2', '3', '4', '5', '6', '7', '8', '9'])
                        }),
                    is_adjacent: next.number == number + 1,
                    is_digits: !text.contains(['X', 'x', '#', '*']),
                    is_spaced: text.contains(row::is_separator),
                    is_size: Stated::of(text).is_some()
                        && !row::cells(text, symbols).iter().all(|cell| symbols.is_cell(cell))
                        && (text.len() == 1
                            || text.contains(' ') && !may_be_row
                            || input.get(span).content().len() != text.len()),
                }));
            }
            span = next;
        }
        Ok(None)
    }
}

/// The heights of the blocks from this line on, up to `most` of them, and whether the input ends there.
fn survey(
    input: &mut Input,
    first: Span,
    most: usize,
    may_wait: bool,
    context: &Context,
) -> Result<(Vec<u64>, bool), ReadError> {
    let (mut heights, mut span, mut is_open) = (vec![1], first, true);
    while span.next < MOST_SURVEYED
        && (may_wait || span.next < input.buffered().len().min(MOST_SURVEYED >> 6))
    {
        let Some(next) = input.line_after(span)? else { return Ok((heights, true)) };
        let kind = LineKind::of(&input.get(next).text, &context.symbols);
        match (kind, heights.len()) {
            (LineKind::Row, count) if is_open => heights[count - 1] += 1,
            (_, count) if count == most => break,
            (LineKind::Row | LineKind::Slashes | LineKind::Code, _) => heights.push(1),
            _ => {}
        }
        (span, is_open) = (next, kind == LineKind::Row);
    }
    Ok((heights, false))
}
