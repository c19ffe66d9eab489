//! Where a block of lines ends.

use super::heading::Heading;
use super::{Body, Notation, Splitter};
use crate::ReadError;
use crate::notation::MAX_LINE;
use crate::notation::layout::kind::{LineKind, Profile, is_border};
use crate::notation::layout::{Passage, row};
use crate::notation::source::{Input, Mark, Span};
use crate::read::context::Context;
use crate::read::fit::is_flat;
use crate::read::quick::{Lines, Plain};

/// Consumes the next line, and more for as long as `goes_on` holds for the last.
pub(super) fn gather(
    input: &mut Input,
    mut goes_on: impl FnMut(&str) -> bool,
) -> Result<Passage<'static>, ReadError> {
    let mut passage = input.passage();
    while let Some(span) = input.peek_line()? {
        let last = push(&mut passage, input, span)?;
        if !goes_on(&passage.text[last..passage.text.len() - 1]) {
            break;
        }
    }
    Ok(passage)
}

/// Moves a line from the input to a passage, and gives its offset there.
fn push(passage: &mut Passage, input: &mut Input, span: Span) -> Result<usize, ReadError> {
    let start = passage.text.len();
    if start + span.end > MAX_LINE {
        return Err(input.error(0, format!("a table or a matrix may be at most {} MiB long", MAX_LINE >> 20)));
    }
    passage.text.to_mut().extend([&*input.get(span).text, "\n"]);
    input.pass(span);
    Ok(start)
}

/// Whether a line of nothing but separators has those of a row.
pub(super) fn shares_separator(separators: &str, row: &str) -> bool {
    separators.trim_matches(' ').chars().next().is_some_and(|mark| {
        let row = if mark == '\t' { row.trim_matches(' ') } else { row };
        row.trim_matches(mark).contains(mark)
            || row.matches(mark).count() == separators.matches(mark).count()
                && row.trim_matches(mark).chars().count() == 1
    })
}

/// A line of equals signs, which parts boards as a blank line does.
pub(super) fn is_divider(line: &str) -> bool {
    line.trim().bytes().all(|mark| mark == b'=')
}

impl Splitter {
    /// Reads a block of plain rows, unless it has anything else in it.
    pub(super) fn plain_lines(
        &self,
        input: &mut Input,
        span: Span,
        context: &Context,
        heading: &Heading,
        mark: &Mark,
    ) -> Result<Option<(Notation, Body)>, ReadError> {
        let Some(mut plain) =
            Plain::new(context).filter(|_| !heading.may_be_of_table(&input.buffered()[..span.end]))
        else {
            return Ok(None);
        };
        let has_count = context.promise.is_some() || heading.has_count();
        let is_enough =
            |rows, width| {
                context.setup.shape.as_ref().is_some_and(|shape| {
                    is_flat(width, shape) || has_count && rows == shape.rows() && width > 1
                })
            };
        let Some(Lines { last, next, is_slashed }) = plain.lines(input, span, is_enough)? else {
            return Ok(None);
        };
        if let Some(next) = next.filter(|next| next.start < next.end)
            && let last = input.get(last).text.into_owned()
            && self.continues(input, &last, next, plain.height(), context, heading)?
        {
            let line = input.get(next);
            return match plain.is_committed {
                true => {
                    Err(line.error(&line.text, "expected a row that is as long and as plain as those above"))
                }
                false => Ok(None),
            };
        }
        // A lone `1.` or `#1` may be a name, and `---` a rule.
        if plain.height() == 1
            && !is_slashed
            && let line = input.get(last).text
            && (LineKind::of(&line, &context.symbols) != LineKind::Row
                || self.is_rule(&line, heading, context))
        {
            return Ok(None);
        }
        let (board, style) = plain.finish().map_err(|error| mark.error(error))?;
        input.pass_through(last);
        Ok(Some((
            if is_slashed { Notation::Slashes } else { Notation::Table },
            Body::Plain(board, style, None),
        )))
    }

    /// Consumes the lines of a table.
    pub(super) fn table(
        &self,
        input: &mut Input,
        context: &Context,
        heading: &Heading,
    ) -> Result<Passage<'static>, ReadError> {
        let (mut passage, mut rows, mut spells_off) = (input.passage(), 0, false);
        // The last line that has cells, and the last of any kind.
        let (mut last_row, mut last) = (0..0, 0..0);
        while let Some(span) = input.peek_line()? {
            let kind = LineKind::of(&input.get(span).text, &context.symbols);
            let (row, above) = (&passage.text[last_row.clone()], &passage.text[last]);
            let goes_on = match kind {
                _ if rows == 0 => true,
                LineKind::Separators => {
                    !spells_off && (row.is_empty() || shares_separator(&input.get(span).text, row))
                }
                // Two boxes may touch.
                LineKind::Border
                    if row.contains(row::is_bar) && LineKind::of(above, &context.symbols) == kind =>
                {
                    false
                }
                _ => self.continues(
                    input,
                    if row.is_empty() { above } else { row },
                    span,
                    rows,
                    context,
                    heading,
                )?,
            };
            if !goes_on {
                break;
            }
            input.get(span).damage().map_or(Ok(()), Err)?;
            last = push(&mut passage, input, span)?..passage.text.len() - 1;
            if matches!(kind, LineKind::Row | LineKind::Text) {
                spells_off =
                    spells_off || Profile::of(&passage.text[last.clone()], &context.symbols).spells_off();
                last_row = last.clone();
            }
            rows += 1;
        }
        Ok(passage)
    }

    /// Whether the line at `next` belongs to a table that has so many rows, of which this is the last.
    fn continues(
        &self,
        input: &mut Input,
        last: &str,
        next: Span,
        rows: usize,
        context: &Context,
        heading: &Heading,
    ) -> Result<bool, ReadError> {
        let is_full = heading.stated.last().is_some_and(|(stated, _)| {
            stated.rows() == Some(rows)
                || *stated == super::Stated::Number(1)
                || self.framing.has_sizes && matches!(stated, super::Stated::Number(_))
        });
        // A lone 0 may be the tip of a shape.
        let is_tip = |stated: &super::Stated| {
            stated.is_closing() && context.setup.expected(&context.symbols, None).is_ragged
        };
        if is_full
            && self.framing.among_sizes().judge(input, next, context)?.is_some_and(|stated| !is_tip(&stated))
        {
            return Ok(false);
        }
        let (line, symbols) = (input.get(next).text, &context.symbols);
        let (upper, profile) = (Profile::of(last, symbols), Profile::of(&line, symbols));
        Ok(match LineKind::of(&line, symbols) {
            LineKind::Row => true,
            LineKind::Border => {
                !is_divider(&line)
                    || profile.width() == upper.width()
                    || last.contains(row::is_bar)
                    || rows == 1
            }
            LineKind::Slashes => last.contains('|') && is_border(&line),
            LineKind::Separators => !upper.spells_off() && shares_separator(&line, last),
            LineKind::Text => !self.prose.is_in_series(&line) && profile.is_row_beside(&upper, true),
            _ => false,
        })
    }
}
