//! The lines of one board, read plainly or as a table.

use super::classify::{Kind, Neighbours, Suspect, classify};
use super::header::Header;
use super::heading::Heading;
use super::{heading, plain};
use crate::notation::layout::matrix;
use crate::notation::source::{Input, Span};
use crate::notation::{Note, ReadError};
use crate::read::context::Context;
use crate::read::piece::Piece;
use crate::read::whole::{self, Candidate, Evidence, Found};

/// How often the lines of one run may be tried as a table, each time from a later line.
const MAX_ATTEMPTS: usize = 4;

/// The kind of note for two boards that may be one.
pub(super) const SPLIT: &str = "split board";

#[derive(Clone, Debug, Default)]
pub(super) struct Blocks {
    pub header: Header,
    /// The rows of the last board, unless it was a matrix.
    pub above: Option<Neighbours>,
    /// The end of the last run of lines that was no table, and how often it was tried. This keeps the work linear.
    declined: (u64, usize),
}

impl Blocks {
    /// Reads a board whose first line is valid: plainly, or if need be whole.
    pub fn read_rows(
        &mut self,
        input: &mut Input,
        first: (Span, Kind),
        context: &mut Context,
        piece: &mut Piece,
        heading: &Heading,
    ) -> Result<Found, ReadError> {
        context.start(input)?;
        input.pin();
        let is_bordered = input.buffered().trim_ascii_start().starts_with(b"|");
        let (line, may_divide) = (input.line, piece.may_divide);
        let mut plain = plain::read(input, first, context, piece, (&self.header, heading));
        let is_clear = match &plain {
            // Rows of unequal length that the rules allow are not to be filled up with blanks.
            Ok(plain) => !plain.is_doubtful || piece.rows.is_ragged() && !context.symbols.has_given(),
            Err(error) => matches!(error, ReadError::Io(_)),
        };
        let may_go_on = plain.as_ref().map_or(true, |plain| plain.may_go_on);
        let lines = if may_go_on { usize::MAX } else { piece.rows.count };
        if !is_clear && input.rewind() {
            *piece = Piece::dividing(may_divide);
            match self.table_within(lines, input, context, piece, Evidence::Any) {
                Ok(Some(found)) => {
                    let is_spaced = plain.map_or(true, |plain| plain.is_spaced);
                    heading.check(&Neighbours::new(piece.rows.widths(), is_spaced, &context.rules))?;
                    context.notes.extend(heading.doubt(piece.rows.width, is_spaced, &context.symbols));
                    return Ok(found);
                }
                Err(error)
                    if plain.is_err()
                        || matches!(error, ReadError::Io(_))
                        || is_bordered
                        || input.line != line =>
                {
                    return Err(error);
                }
                _ => {}
            }
            *piece = Piece::dividing(may_divide);
            plain = plain::read(input, first, context, piece, (&self.header, heading));
        }
        input.unpin();
        let plain = plain?;
        context.notes.extend(plain.note);
        self.above = Some(Neighbours::new(piece.rows.widths(), plain.is_spaced, &context.rules));
        Ok(Found { name: None, line, is_literal: false })
    }

    /// Reads the table that starts here, if one does.
    pub fn table(
        &mut self,
        input: &mut Input,
        context: &mut Context,
        piece: &mut Piece,
        evidence: Evidence,
    ) -> Result<Option<Found>, ReadError> {
        self.table_within(usize::MAX, input, context, piece, evidence)
    }

    fn table_within(
        &mut self,
        lines: usize,
        input: &mut Input,
        context: &mut Context,
        piece: &mut Piece,
        evidence: Evidence,
    ) -> Result<Option<Found>, ReadError> {
        let (end, attempts) = Some(self.declined).filter(|&(end, _)| input.line < end).unwrap_or((0, 0));
        if attempts >= MAX_ATTEMPTS {
            return Ok(None);
        }
        let candidate = Candidate::gather(input, &context.symbols, self.header.height(), lines)?;
        self.declined = (end.max(input.line + candidate.lines()), attempts + 1);
        let (may_divide, is_fresh) = (piece.may_divide, piece.rows.count == 0);
        let Some(found) = candidate.read(input, context, piece, evidence)? else {
            if is_fresh {
                *piece = Piece::dividing(may_divide);
            }
            return Ok(None);
        };
        let above = Neighbours::new(piece.rows.widths(), candidate.is_spaced(), &context.rules);
        if !candidate.is_closed
            && let Some(span) = input.peek_line()?
        {
            let line = input.get(span);
            match classify(&line, context) {
                Kind::Text | Kind::Faulty => {
                    let suspect = Suspect::new(&line, &context.symbols);
                    if suspect.is_row_among(&above) || line.damage().is_some() {
                        return Err(suspect.fault);
                    }
                    context.notes.extend(heading::doubt(
                        line.content(),
                        line.number,
                        piece.rows.width,
                        candidate.is_spaced(),
                        &context.symbols,
                    ));
                }
                Kind::Row if !self.header.is_size_next(input, span, context)? => {
                    let text = format!(
                        "line {} is written unlike the rows above it, and is read as another board",
                        input.line
                    );
                    context.notes.add(Note::new(SPLIT, text));
                }
                _ => {}
            }
        }
        self.above = Some(above);
        Ok(Some(found))
    }

    /// Whether the numbers on this line label the columns of a table whose rows have labels too.
    pub fn has_labels(&self, input: &mut Input, context: &Context) -> Result<bool, ReadError> {
        let Some(span) = input.peek_line()? else { return Ok(false) };
        let has_corner = input.get(span).text.starts_with([' ', '\t', ',', ';']);
        Ok(has_corner
            && Candidate::gather(input, &context.symbols, None, usize::MAX)?.is_framed(&context.symbols))
    }

    /// Adds the rows that follow after blank lines, while the rules' shape has room for them.
    pub fn join_rows(
        &mut self,
        input: &mut Input,
        context: &mut Context,
        piece: &mut Piece,
    ) -> Result<(), ReadError> {
        if !piece.is_incomplete(&context.rules) {
            return Ok(());
        }
        let start = context.mark.clone();
        while piece.is_incomplete(&context.rules)
            && context.queue.is_empty()
            && let Some(span) = input.peek_text()?
        {
            let line = input.get(span);
            let (kind, has_bracket) = (classify(&line, context), matrix::may_start(&line.text));
            let is_joined = has_bracket && whole::matrix(input, context, piece, false)?.is_some()
                || kind != Kind::Board
                    && self
                        .table(
                            input,
                            context,
                            piece,
                            if kind == Kind::Text { Evidence::Strong } else { Evidence::Any },
                        )?
                        .is_some();
            if !is_joined {
                break;
            }
        }
        context.mark = start;
        Ok(())
    }
}
