//! Where a block of lines starts and ends.

use super::framing::{Framing, Stated};
use super::heading::Heading;
use super::{Block, Body, Notation, Splitter};
use crate::ReadError;
use crate::notation::MAX_LINE;
use crate::notation::layout::kind::{LineKind, is_border};
use crate::notation::layout::profile::Profile;
use crate::notation::layout::{Passage, row};
use crate::notation::source::{Input, Span};
use crate::read::context::Context;
use crate::read::fit::is_flat;
use crate::read::quick::{Lines, Plain};
use crate::read::whole_rows;

/// The most bytes of empty rows that may start a table.
const MOST_EMPTY: usize = 1 << 10;

/// Consumes the next line, and more for as long as `goes_on` holds for the last.
pub(super) fn gather(
    input: &mut Input,
    mut goes_on: impl FnMut(&str) -> bool,
) -> Result<Passage<'static>, ReadError> {
    let mut passage = input.passage();
    while let Some(span) = input.peek_line()? {
        let last = push(&mut passage, input, span)?;
        if !goes_on(&passage.text[last]) {
            break;
        }
    }
    Ok(passage)
}

/// Moves a line from the input to a passage, and gives its place there.
fn push(passage: &mut Passage, input: &mut Input, span: Span) -> Result<std::ops::Range<usize>, ReadError> {
    let start = passage.text.len();
    if start + span.end > MAX_LINE {
        return Err(input.error(0, format!("a table or a matrix may be at most {} MiB long", MAX_LINE >> 20)));
    }
    passage.text.to_mut().extend([&*input.get(span).text, "\n"]);
    input.pass(span);
    Ok(start..passage.text.len() - 1)
}

/// Whether a line of nothing but separators is a row that is all off, beside this one.
fn is_empty_row(separators: &str, row: &Profile, row_text: &str) -> bool {
    let Some(mark) = separators.trim_matches(' ').chars().next() else { return false };
    let is_inside = row_text.trim_matches([mark, ' ']).contains(mark);
    !row.spells_off() && (is_inside || row.width() <= 1 && row_text.contains(mark))
}

fn is_all(line: &str, mark: u8) -> bool {
    line.trim().bytes().all(|byte| byte == mark)
}

impl Splitter {
    /// Whether a line that may only be a heading or an ornament is the first of a table.
    pub(super) fn starts_table(
        &self,
        input: &mut Input,
        span: Span,
        kind: LineKind,
        context: &Context,
        heading: &Heading,
    ) -> Result<bool, ReadError> {
        if matches!(kind, LineKind::Blank | LineKind::Comment) {
            return Ok(false);
        }
        let symbols = &context.symbols;
        let mut next = input.line_after(span)?;
        while let Some(empty) = next.filter(|&next| {
            kind == LineKind::Separators
                && next.next < MOST_EMPTY
                && LineKind::of(&input.get(next).text, symbols) == kind
        }) {
            next = input.line_after(empty)?;
        }
        let (line, below) = (input.get(span).text, next.map(|next| input.get(next).text).unwrap_or_default());
        let (profile, lower) = (Profile::of(&line, symbols), Profile::of(&below, symbols));
        let lower_kind = LineKind::of_profile(&lower);
        let is_above_row = lower_kind == LineKind::Row;
        let is_underline =
            heading.is_underlined_by(line.as_bytes()) && !context.setup.is_as_wide_as(profile.width());
        Ok(match kind {
            LineKind::Separators => is_above_row && is_empty_row(&line, &lower, &below),
            LineKind::Text if self.prose.is_in_series(&line) => false,
            LineKind::Text if lower_kind == LineKind::Blank => profile.is_row_alone(),
            LineKind::Text => {
                matches!(lower_kind, LineKind::Row | LineKind::Text | LineKind::Border)
                    && profile.is_row_beside(&lower, is_above_row)
            }
            _ if is_underline || is_all(&line, b'=') => is_above_row && lower.width() == profile.width(),
            LineKind::Row if self.is_rule(&line, heading, context) && (self.had_block || next.is_some()) => {
                is_above_row
                    || lower_kind == LineKind::Border
                    || lower_kind == LineKind::Text && lower.is_row_beside(&profile, true)
            }
            LineKind::Border => lower_kind != LineKind::Blank || line.is_ascii() && profile.is_row_alone(),
            _ => true,
        })
    }

    /// Whether a line of dashes with no row next to it parts boards, as in Markdown, and is no board itself.
    fn is_rule(&self, line: &str, heading: &Heading, context: &Context) -> bool {
        let width = line.trim().len();
        let may_be_board = heading.is_adjacent
            || context.setup.is_as_wide_as(width)
            || whole_rows::are_usual(context.rules());
        width > 2 && is_all(line, b'-') && !may_be_board && self.touching.is_none()
    }

    /// Reads a block of plain rows, unless it has anything else in it.
    pub(super) fn plain_lines(
        &self,
        input: &mut Input,
        span: Span,
        context: &Context,
        heading: &Heading,
    ) -> Result<Option<Block>, ReadError> {
        let is_title_part = heading.may_label() || heading.is_underlined_by(&input.buffered()[..span.end]);
        let Some(mut plain) = Plain::new(context).filter(|_| !is_title_part) else { return Ok(None) };
        let (mark, has_count) = (input.here(), context.promise.is_some() || heading.has_count());
        let is_enough = |rows, width| {
            let is_board = |shape| is_flat(width, shape) || has_count && rows == shape.rows() && width > 1;
            context.setup.shape.as_ref().is_some_and(is_board)
        };
        let Some(Lines { last, next, is_slashed }) = plain.lines(input, span, is_enough)? else {
            return Ok(None);
        };
        if let Some(next) = next.filter(|next| next.start < next.end)
            && let last = input.get(last).text.into_owned()
            && self.continues(input, &last, next, plain.height(), context, heading)?
        {
            let line = input.get(next);
            let why = "expected a row that is as long and as plain as those above";
            return if plain.is_committed { Err(line.error(&line.text, why)) } else { Ok(None) };
        }
        // A lone `1.` or `#1` may be a name, and `---` a rule.
        let is_row = |line: &str| {
            LineKind::of(line, &context.symbols) == LineKind::Row && !self.is_rule(line, heading, context)
        };
        if plain.height() == 1 && !is_slashed && !is_row(&input.get(last).text) {
            return Ok(None);
        }
        let (board, style) = plain.finish().map_err(|error| mark.error(error))?;
        input.pass_through(last);
        let notation = if is_slashed { Notation::Slashes } else { Notation::Table };
        Ok(Some(Block { notation, body: Body::Plain(board, style, None), mark }))
    }

    /// Consumes the lines of a table.
    pub(super) fn table(
        &self,
        input: &mut Input,
        context: &Context,
        heading: &Heading,
    ) -> Result<Passage<'static>, ReadError> {
        let (mut passage, mut lines, mut spells_off) = (input.passage(), 0, false);
        // The last line that has cells, or else the last of any kind.
        let (mut last, mut last_kind, mut has_row) = (0..0, LineKind::Blank, false);
        while let Some(span) = input.peek_line()? {
            let (kind, above) =
                (LineKind::of(&input.get(span).text, &context.symbols), &passage.text[last.clone()]);
            let goes_on = match (last_kind, kind) {
                (LineKind::Blank, _) => true,
                (_, LineKind::Separators) if spells_off || !has_row => !has_row,
                // Two boxes may touch.
                (LineKind::Border, LineKind::Border) if has_row && above.contains(row::is_bar) => false,
                _ => self.continues(input, above, span, lines, context, heading)?,
            };
            if !goes_on {
                break;
            }
            input.get(span).damage().map_or(Ok(()), Err)?;
            let (line, is_row) =
                (push(&mut passage, input, span)?, matches!(kind, LineKind::Row | LineKind::Text));
            spells_off = spells_off
                || is_row && Profile::of(&passage.text[line.clone()], &context.symbols).spells_off();
            if is_row || !has_row {
                last = line;
            }
            (lines, last_kind, has_row) = (lines + 1, kind, has_row || is_row);
        }
        Ok(passage)
    }

    /// Whether the line at `next` belongs to a table that has so many lines, of which this is the last row.
    fn continues(
        &self,
        input: &mut Input,
        last: &str,
        next: Span,
        lines: usize,
        context: &Context,
        heading: &Heading,
    ) -> Result<bool, ReadError> {
        let may_be_full = match heading.stated.last() {
            Some(&(Stated::Size(rows, _), _)) => rows == lines,
            Some(&(Stated::Number(number), _)) => {
                let is_like_last = input.get(next).content().len() == last.trim().len();
                !is_like_last && (number == lines as u64 || number == 1 || self.framing.has_sizes)
            }
            None => false,
        };
        // A lone 0 may be the tip of a shape.
        let is_tip = |stated: Stated| stated.is_closing() && context.setup.is_ragged();
        if may_be_full
            && Framing::AMONG_SIZES.judge(input, next, context)?.is_some_and(|stated| !is_tip(stated))
        {
            return Ok(false);
        }
        let (line, symbols) = (input.get(next).text, &context.symbols);
        let (upper, profile) = (Profile::of(last, symbols), Profile::of(&line, symbols));
        Ok(match LineKind::of_profile(&profile) {
            LineKind::Row => true,
            // Equals signs part boards as a blank line does, unless they are a row or a header's rule.
            LineKind::Border => {
                !is_all(&line, b'=')
                    || profile.width() == upper.width()
                    || last.contains(row::is_bar)
                    || lines == 1
            }
            LineKind::Slashes => last.contains('|') && is_border(&line),
            LineKind::Separators => is_empty_row(&line, &upper, last),
            LineKind::Text => !self.prose.is_in_series(&line) && profile.is_row_beside(&upper, true),
            _ => false,
        })
    }
}
