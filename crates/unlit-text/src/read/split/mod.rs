//! The first stage: the input is cut into blocks, each with the [heading](heading) above it.
//!
//! A block is the lines of a table, a line with slashes, a statement, or a value of JSON.

mod extent;
pub(super) mod framing;
pub(super) mod heading;
mod values;

use self::framing::{Framing, Stated};
use self::heading::{Heading, Prose};
use super::context::Context;
use super::whole_rows;
use crate::notation::Style;
use crate::notation::layout::kind::{LineKind, Profile, is_border};
use crate::notation::layout::{Passage, code, latex, margin};
use crate::notation::source::{Input, Mark, Span};
use crate::{Diagnostic, Kind, ReadError};
use unlit_core::Board;

pub(super) struct Block {
    pub heading: Heading,
    pub notation: Notation,
    pub body: Body,
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    Table,
    Slashes,
    Code,
    /// TopCoder's bare braces around strings.
    Literal,
    Latex,
}

pub(super) enum Body {
    Text(Passage<'static>),
    /// A board that was [plain](super::quick), with the par beside it.
    Plain(Board, Style, Option<u64>),
}

#[derive(Clone, Default)]
pub(super) struct Splitter {
    pub prose: Prose,
    framing: Framing,
    /// The notation of the last block, until a line parts it from the next.
    touching: Option<Notation>,
    /// Whether the last block ended within its line.
    is_after_value: bool,
    pub is_in_list: bool,
}

impl Splitter {
    pub fn is_settled(&self) -> bool {
        !self.framing.has_sizes && self.prose.is_settled()
    }

    /// Whether both would read on alike, wherever in its last line each stands.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.prose, self.framing) == (&other.prose, other.framing)
    }

    pub fn next(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<Block>, ReadError> {
        let mut heading = Heading::default();
        let (notation, body, mark) = loop {
            if let Some(found) = self.value(input, context, &mut heading)? {
                break found;
            }
            let Some(span) = input.peek_line()? else { return heading.close(context).map(|()| None) };
            if span.start == span.end {
                heading.add_blank();
            } else if self.prose.is_in_output {
                if !self.prose.pass_output(&input.get(span), &mut heading, &mut self.framing) {
                    continue;
                }
            } else if !heading.has_size()
                && let Some(stated) = self.framing.judge(input, span, context)?
            {
                heading.add_stated(stated, input.here())?;
            } else if let Some(found) = self.lines(input, span, context, &mut heading)? {
                break found;
            } else {
                self.touching = None;
                continue;
            }
            input.pass(span);
            self.touching = None;
        };
        let is_in_lines = |notation| matches!(notation, Notation::Table | Notation::Slashes);
        if self.touching.replace(notation).is_some_and(|last| {
            last != notation && last != Notation::Literal && (is_in_lines(last) || is_in_lines(notation))
        }) {
            let why = "this line is unlike the one above, so it may be a row with a mistake; put a blank line between two boards";
            return Err(mark.blame(Diagnostic::new(Kind::TwoReadings, why)));
        }
        // What an interpreter prints starts on the line after the command.
        self.touching.take_if(|_| matches!(&body, Body::Text(code) if notation == Notation::Code && margin::prompt(&code.text).0));
        self.framing.follow(&heading);
        Ok(Some(Block { heading, notation, body, mark }))
    }

    /// Reads the block that starts with this line, or adds the line to the heading.
    fn lines(
        &mut self,
        input: &mut Input,
        span: Span,
        context: &mut Context,
        heading: &mut Heading,
    ) -> Result<Option<(Notation, Body, Mark)>, ReadError> {
        let mark = input.here();
        if let Some((notation, body)) = self.plain_lines(input, span, context, heading, &mark)? {
            return Ok(Some((notation, body, mark)));
        }
        let line = input.get(span);
        line.damage().map_or(Ok(()), Err)?;
        if self.prose.starts_output(&line, context) {
            input.pass(span);
            return Ok(None);
        }
        let mut kind = LineKind::of(&line.text, &context.symbols);
        if kind == LineKind::Slashes
            && heading.is_adjacent
            && heading.text.as_ref().is_some_and(|(title, _)| title.contains('|'))
            && is_border(&line.text)
        {
            kind = LineKind::Border;
        }
        if self.prose.take_option(&line, kind, context)? {
            kind = LineKind::Comment;
        }
        let (notation, passage) = match kind {
            LineKind::Slashes => (Notation::Slashes, extent::gather(input, |_| false)?),
            LineKind::Latex => {
                let first = line.text.into_owned();
                (Notation::Latex, extent::gather(input, |last| latex::goes_on(&first, last))?)
            }
            LineKind::Code => {
                let mut nesting = code::Nesting::default();
                let is_open = |last: &str| {
                    nesting.add_line(last);
                    nesting.is_open()
                };
                let passage = extent::gather(input, is_open)?;
                (if values::is_literal(&passage.text) { Notation::Literal } else { Notation::Code }, passage)
            }
            _ if self.starts_table(input, span, kind, context, heading)? => {
                (Notation::Table, self.table(input, context, heading)?)
            }
            _ => {
                self.prose.add(&input.get(span), kind, heading, context)?;
                input.pass(span);
                return Ok(None);
            }
        };
        Ok(Some((notation, Body::Text(passage), mark)))
    }

    /// Whether a line of dashes with no row next to it parts boards, as in Markdown, and is no board itself.
    fn is_rule(&self, line: &str, heading: &Heading, context: &Context) -> bool {
        let may_be_board = heading.is_adjacent
            || context.setup.shape.as_ref().is_some_and(|shape| shape.columns() == line.trim().len())
            || whole_rows::are_usual(context.rules());
        line.trim().len() > 2
            && line.trim().bytes().all(|mark| mark == b'-')
            && !may_be_board
            && self.touching.is_none()
    }

    /// Whether a line that may only be a heading or an ornament is the first of a table.
    fn starts_table(
        &self,
        input: &mut Input,
        span: Span,
        kind: LineKind,
        context: &Context,
        heading: &Heading,
    ) -> Result<bool, ReadError> {
        let symbols = &context.symbols;
        let mut below = match kind {
            LineKind::Row | LineKind::Border | LineKind::Text | LineKind::Separators => {
                input.line_after(span)?
            }
            _ => return Ok(false),
        };
        let kind_at = |input: &Input, span| LineKind::of(&input.get(span).text, symbols);
        while let Some(next) = below.filter(|&next| {
            kind == LineKind::Separators && kind_at(input, next) == kind && next.next < 1 << 12
        }) {
            below = input.line_after(next)?;
        }
        let is_followed = below.is_some();
        let (line, below) =
            (input.get(span).text, below.map(|below| input.get(below).text).unwrap_or_default());
        let (profile, lower, lower_kind) =
            (Profile::of(&line, symbols), Profile::of(&below, symbols), LineKind::of(&below, symbols));
        let is_above_row = lower_kind == LineKind::Row;
        Ok(match kind {
            LineKind::Separators => {
                is_above_row && !lower.spells_off() && extent::shares_separator(&line, &below)
            }
            LineKind::Row | LineKind::Border
                if heading.is_underlined_by(&line)
                    && !context
                        .setup
                        .shape
                        .as_ref()
                        .is_some_and(|shape| shape.columns() == profile.width()) =>
            {
                is_above_row && lower.width() == profile.width()
            }
            LineKind::Row
                if self.is_rule(&line, heading, context) && (self.framing.has_begun || is_followed) =>
            {
                matches!(lower_kind, LineKind::Row | LineKind::Border)
                    || lower_kind == LineKind::Text && lower.is_row_beside(&profile, true)
            }
            LineKind::Border if extent::is_divider(&line) => is_above_row && lower.width() == profile.width(),
            LineKind::Border => {
                lower_kind != LineKind::Blank || profile.is_row_alone() && !line.contains(['─', '═', ' '])
            }
            LineKind::Text if self.prose.is_in_series(&line) => false,
            LineKind::Text if matches!(lower_kind, LineKind::Row | LineKind::Text | LineKind::Border) => {
                profile.is_row_beside(&lower, is_above_row)
            }
            LineKind::Text => lower_kind == LineKind::Blank && profile.is_row_alone(),
            _ => true,
        })
    }
}

impl Stated {
    /// The rows that a board below this line has, if it is a size.
    fn rows(self) -> Option<usize> {
        match self {
            Self::Number(rows) => rows.try_into().ok(),
            Self::Size(rows, _) => Some(rows),
        }
    }
}
