//! The first stage: the input is cut into blocks, each with the [heading](heading) above it.
//!
//! A block is the lines of a table, a line with slashes, a statement, or a value of JSON.

mod extent;
pub(super) mod framing;
pub(super) mod heading;
pub(super) mod plain_names;
mod prose;
mod values;

use self::framing::Framing;
use self::heading::Heading;
use self::prose::Prose;
use super::context::Context;
use crate::notation::Style;
use crate::notation::layout::kind::{LineKind, is_border};
use crate::notation::layout::{Passage, code, latex, margin};
use crate::notation::source::{Input, Mark, Span};
use crate::{Diagnostic, Kind, ReadError};
use unlit_core::Board;

pub(super) struct Block {
    pub notation: Notation,
    pub body: Body,
    pub mark: Mark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    Table,
    Slashes,
    Code,
    /// Code at the prompt of an interpreter.
    Command,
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
    had_block: bool,
    /// The notation of the last block, until a line parts it from the next.
    touching: Option<Notation>,
    /// Whether the last block ended within its line.
    is_after_value: bool,
    pub is_in_list: bool,
}

impl Notation {
    /// Whether a block may start on the line after another. Among rows, a line in another notation is likely a slip.
    fn may_touch(self, next: Self) -> bool {
        let is_rows = |notation| matches!(notation, Self::Table | Self::Slashes);
        self == next
            || matches!(self, Self::Command | Self::Literal)
            || next == Self::Command
            || !is_rows(self) && !is_rows(next)
    }
}

impl Splitter {
    pub fn is_settled(&self) -> bool {
        !self.framing.has_sizes && !self.prose.is_in_output
    }

    /// Whether both would read on alike, wherever in its last line each stands.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.prose, self.framing) == (&other.prose, other.framing)
    }

    pub fn next(
        &mut self,
        input: &mut Input,
        context: &mut Context,
    ) -> Result<Option<(Heading, Block)>, ReadError> {
        let mut heading = Heading::default();
        let block = loop {
            if let Some(block) = self.value(input, context, &mut heading)? {
                break block;
            }
            let Some(span) = input.peek_line()? else { return heading.close(self.had_block).map(|()| None) };
            if let Some(block) = self.line(input, span, context, &mut heading)? {
                break block;
            }
            self.touching = None;
        };
        if self.touching.replace(block.notation).is_some_and(|last| !last.may_touch(block.notation)) {
            let why = "this line is unlike the one above, so it may be a row with a mistake; put a blank line between two boards";
            return Err(block.mark.blame(Diagnostic::new(Kind::TwoReadings, why)));
        }
        self.framing.follow(&heading);
        self.had_block = true;
        Ok(Some((heading, block)))
    }

    /// Reads the block that starts with this line, or adds the line to the heading.
    fn line(
        &mut self,
        input: &mut Input,
        span: Span,
        context: &mut Context,
        heading: &mut Heading,
    ) -> Result<Option<Block>, ReadError> {
        if span.start == span.end {
            heading.add_blank();
        } else if self.prose.is_in_output {
            if !self.prose.stays_in_output(input.get(span).content()) {
                (*heading, self.framing) = Default::default();
                (heading.parting.starts_example, heading.parting.has_blank) = (true, true);
                return Ok(None);
            }
        } else if !heading.has_size()
            && let Some(stated) = self.framing.judge(input, span, context)?
        {
            heading.add_stated(stated, input.here())?;
        } else if let Some(block) = self.plain_lines(input, span, context, heading)? {
            return Ok(Some(block));
        } else if !self.prose.starts_output(&input.get(span), self.had_block, context) {
            let kind = kind_below(heading, input, span, context)?;
            if let Some(block) = self.block(input, span, kind, context, heading)? {
                return Ok(Some(block));
            }
            let line = input.get(span);
            match kind {
                LineKind::Text | LineKind::Comment => {
                    self.prose.add(&line, kind, heading, &context.symbols)?
                }
                _ if heading.is_underlined_by(line.text.as_bytes()) => heading.add_comment(),
                _ => heading.add_blank(),
            }
            heading.parting.has_empty_row |= kind == LineKind::Separators && !line.text.trim().is_empty();
        }
        input.pass(span);
        Ok(None)
    }

    /// Consumes the text of the block that starts with this line, if one does.
    fn block(
        &self,
        input: &mut Input,
        span: Span,
        kind: LineKind,
        context: &Context,
        heading: &Heading,
    ) -> Result<Option<Block>, ReadError> {
        let mark = input.here();
        let (notation, passage) = match kind {
            LineKind::Slashes => (Notation::Slashes, extent::gather(input, |_| false)?),
            LineKind::Latex => {
                let first = input.get(span).text.into_owned();
                (Notation::Latex, extent::gather(input, |last| latex::goes_on(&first, last))?)
            }
            LineKind::Code => {
                let mut nesting = code::Nesting::default();
                let passage = extent::gather(input, |last| nesting.stays_open_after(last))?;
                let notation = match margin::prompt(&passage.text) {
                    (true, _) => Notation::Command,
                    (_, code) if values::is_literal(code) => Notation::Literal,
                    _ => Notation::Code,
                };
                (notation, passage)
            }
            _ if self.starts_table(input, span, kind, context, heading)? => {
                (Notation::Table, self.table(input, context, heading)?)
            }
            _ => return Ok(None),
        };
        Ok(Some(Block { notation, body: Body::Text(passage), mark }))
    }
}

/// The kind of a line below a heading. A rule that the options give too is only a comment.
fn kind_below(
    heading: &Heading,
    input: &Input,
    span: Span,
    context: &Context,
) -> Result<LineKind, ReadError> {
    let line = input.get(span);
    line.damage().map_or(Ok(()), Err)?;
    let kind = LineKind::of(&line.text, &context.symbols);
    Ok(match (prose::check_rules(&line, kind, context)?, kind) {
        (true, LineKind::Text) => LineKind::Comment,
        (_, LineKind::Slashes)
            if heading.title().is_some_and(|title| title.contains('|')) && is_border(&line.text) =>
        {
            LineKind::Border
        }
        _ => kind,
    })
}
