//! Looks at what lies below a line of numbers, to tell what that line is. It consumes nothing.

use super::classify::{Kind, classify};
use crate::notation::layout::row::split_rows;
use crate::notation::layout::token::is_digits;
use crate::notation::layout::{MAX_PASSAGE, matrix, table};
use crate::notation::source::{Input, Span};
use crate::notation::{MAX_LINE, ReadError};
use crate::read::context::Context;

/// The first row below a line.
pub(super) struct Below {
    pub width: usize,
    pub is_digits: bool,
    /// Whether it has a digit that is no state.
    pub is_number: bool,
    /// Whether no blank line or name comes between.
    pub is_adjacent: bool,
    /// Whether it is a plain row. If not, there is none, and this is text that may be a board.
    pub is_plain: bool,
}

impl Below {
    pub fn find(input: &mut Input, mut span: Span, context: &mut Context) -> Result<Option<Self>, ReadError> {
        let (mut is_adjacent, mut other) = (true, None);
        while let Some(next) = input.line_after(span)? {
            let line = input.get(next);
            match classify(&line, context) {
                Kind::Blank => is_adjacent = false,
                Kind::Text => {
                    if other.is_none()
                        && (matrix::may_start(&line.text)
                            || table::Extent::new(&context.symbols, None).takes(&line.text))
                    {
                        other = Some(Self {
                            width: 0,
                            is_digits: false,
                            is_adjacent,
                            is_number: false,
                            is_plain: false,
                        });
                    }
                    is_adjacent = false;
                }
                Kind::Rule => {}
                kind => {
                    let row = split_rows(line.content()).next().unwrap_or_default();
                    return Ok(Some(Self {
                        width: context.symbols.split(row).count(),
                        is_digits: context.symbols.split(row).all(|token| is_digits(token) || token == "~"),
                        is_adjacent: is_adjacent && kind != Kind::Board,
                        is_number: kind == Kind::Number,
                        is_plain: kind != Kind::Board
                            || !line.text.contains('|')
                            || context.symbols.split(row).count() > 1,
                    }));
                }
            }
            span = next;
        }
        Ok(other)
    }
}

/// The last of `rows` lines of `columns` tokens each, if such lines come next.
pub(super) fn block_below(
    input: &mut Input,
    mut span: Span,
    (rows, columns): (u64, u64),
    context: &Context,
) -> Result<Option<Span>, ReadError> {
    for row in 0..rows {
        let next = if row == 0 { text_after(input, span)? } else { input.line_after(span)? };
        let Some(next) = next else { return Ok(None) };
        let line = input.get(next);
        if line.is_blank() || context.symbols.split(line.content()).count() as u64 != columns {
            return Ok(None);
        }
        span = next;
        if span.next > MAX_PASSAGE {
            break;
        }
    }
    Ok(Some(span).filter(|_| rows > 0))
}

/// The next line that is not blank.
pub(super) fn text_after(input: &mut Input, span: Span) -> Result<Option<Span>, ReadError> {
    let mut next = input.line_after(span)?;
    while let Some(span) = next.filter(|&span| input.get(span).is_blank()) {
        next = input.line_after(span)?;
    }
    Ok(next)
}

/// The boards below a line.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    pub boards: u64,
    /// The rows and columns of the last board.
    pub size: (u64, u64),
    pub are_alike: bool,
}

impl Census {
    /// Looks through the rest of the input, unless that is too long to hold.
    pub fn take(input: &mut Input, mut span: Span, context: &mut Context) -> Result<Option<Self>, ReadError> {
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

    pub fn add(&mut self, size: (u64, u64)) {
        if size.0 > 0 {
            let are_alike = self.boards == 0 || self.are_alike && self.size == size;
            *self = Self { boards: self.boards + 1, size, are_alike };
        }
    }
}
