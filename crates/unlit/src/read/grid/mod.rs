//! Text as people type, save and paste it: boards in any notation, with names, blank lines and perhaps a count.
//!
//! A board is first read as [`plain`] rows, which streams. If that fails or leaves a doubt, the input is wound
//! back and the board is read [`whole`]. If that finds nothing better, the plain reading or its error stands.

mod census;
mod classify;
mod header;
mod heading;
mod plain;
mod undivided;

use self::classify::{Kind, Neighbours, Suspect, classify};
use self::header::Header;
use self::heading::Heading;
use self::undivided::Undivided;
use super::context::Context;
use super::piece::{Piece, expects_rows};
use super::whole::{self, Candidate, Evidence, Found};
use crate::notation::layout::matrix;
use crate::notation::source::{Input, Span};
use crate::notation::{Entry, Note, ReadError};

/// How often the lines of one run may be tried as a table, each time from a later line.
const MAX_ATTEMPTS: usize = 4;

const SPLIT: &str = "split board";

/// What is remembered between the boards of a grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    header: Header,
    /// The rows of the last board, if they were plain.
    above: Option<Neighbours>,
    undivided: Option<Undivided>,
    /// The end of the last run of lines that was no table, and how often it was tried. This keeps the work linear.
    declined: (u64, usize),
    /// Whether a spreadsheet's empty row came before the board that is being read.
    is_below_empty_row: bool,
    /// Whether that board has the delimiters of a spreadsheet.
    is_sheet: bool,
}

impl Grid {
    /// Whether boards like the last one can go by without its seeing them.
    pub fn is_settled(&self, context: &Context) -> bool {
        let may_be_split = || {
            context.previous.is_some_and(|(rows, _)| rows == 1)
                && expects_rows(&context.rules)
                && !context.notes.has(SPLIT)
        };
        self.undivided.is_none() && self.header.is_settled() && !may_be_split()
    }

    pub fn is_like(&self, earlier: &Self) -> bool {
        self.header.is_like(&earlier.header)
    }

    pub fn read(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
        if let Some(undivided) = &mut self.undivided {
            if let Some(entry) = undivided.next(context)? {
                return Ok(Some(entry));
            }
            self.undivided = None;
        }
        let (mut heading, mut piece) = (Heading::default(), Piece::default());
        let Some(found) = self.find_board(input, context, &mut heading, &mut piece)? else {
            let note = heading.end(self.above.as_ref(), input.boards > 0)?;
            context.notes.extend(
                note.into_iter()
                    .chain(context.held_back.take())
                    .chain(self.header.doubt(input.boards, &context.rules)),
            );
            return Ok(None);
        };
        context.notes.extend(context.held_back.take());
        if context.queue.is_empty() {
            self.join_rows(input, context, &mut piece)?;
        }
        self.header.check(&piece.rows, context)?;
        if piece.may_divide
            && piece.fits()
            && context.queue.is_empty()
            && is_at_end(input)?
            && let Some(promise) = input.promise.clone()
        {
            return self
                .undivided
                .insert(Undivided::new(piece.rows, promise, input.boards, context)?)
                .next(context);
        }
        let (previous, name) = (context.previous, heading.name.or(found.name.clone()));
        let name = if context.queue.is_empty() { name } else { found.name.clone() };
        let entry = Found { name, ..found }.finish(piece, context)?;
        if let Some(above) = previous.filter(|_| expects_rows(&context.rules)) {
            context.notes.extend(self.split_note(above, &entry, input.boards, context));
        }
        Ok(Some(entry))
    }

    /// Consumes all above the next board, and reads that into `piece`.
    fn find_board(
        &mut self,
        input: &mut Input,
        context: &mut Context,
        heading: &mut Heading,
        piece: &mut Piece,
    ) -> Result<Option<Found>, ReadError> {
        self.is_below_empty_row = false;
        while let Some(span) = input.peek_line()? {
            let line = input.get(span);
            let mut kind = classify(&line, context);
            if line.text.is_empty() {
                input.pass(span);
                continue;
            }
            let (has_fields, has_bracket) =
                (line.text.contains([',', ';', '\t']), kind != Kind::Board && matrix::may_start(&line.text));
            if kind == Kind::Text && input.boards > 0 && heading::opens_output(line.content()) {
                self.skip_output(input, context)?;
                *heading = Heading::default();
                continue;
            }
            self.is_sheet = has_fields;
            let is_uncounted = input.promise.as_ref().is_none_or(|promise| promise.boards - input.boards < 2);
            let may_divide = self.header.is_before_boards()
                && !is_uncounted
                && heading.name.is_none()
                && kind != Kind::Board;
            *piece = Piece::dividing(may_divide);

            // What looks like a gap, a count or a size may be a row whose other cells are blank.
            let is_first_gap =
                kind == Kind::Blank && has_fields && !std::mem::replace(&mut self.is_below_empty_row, true);
            let may_be_header = self.header.may_take(&line, kind);
            if (is_first_gap || may_be_header && has_fields)
                && let Some(found) = self.table(input, context, piece, Evidence::Blanks)?
            {
                return Ok(Some(found));
            }
            if may_be_header
                && !(kind == Kind::Number && self.has_labels(input, context)?)
                && self.header.takes(input, span, context, heading.name.is_some())?
            {
                *heading = Heading::default();
                input.pass(span);
                continue;
            }
            if has_bracket && let Some(found) = whole::matrix(input, context, piece, false)? {
                self.above = None;
                piece.may_divide = false;
                return Ok(Some(found));
            }
            match kind {
                Kind::Row | Kind::Board => {
                    return self.read_rows(input, (span, kind), context, piece, heading).map(Some);
                }
                Kind::Blank => {}
                // An underline, or a divider between boards.
                Kind::Text if input.buffered().starts_with(b"===") => {}
                _ => {
                    if let Some(found) = self.table(input, context, piece, Evidence::Strong)? {
                        return Ok(Some(found));
                    }
                }
            }
            if kind == Kind::Number && classify::is_above_other_rows(input, span, context)? {
                kind = Kind::Text;
            }
            let line = input.get(span);
            match kind {
                Kind::Faulty | Kind::Number => return Err(classify::blame(&line, &context.symbols)),
                Kind::Text => heading.add(&line, context),
                _ => {}
            }
            input.pass(span);
        }
        Ok(None)
    }

    /// Reads a board whose first line is valid: plainly, or if need be whole.
    fn read_rows(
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
    fn table(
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
    fn has_labels(&self, input: &mut Input, context: &Context) -> Result<bool, ReadError> {
        let Some(span) = input.peek_line()? else { return Ok(false) };
        let has_corner = input.get(span).text.starts_with([' ', '\t', ',', ';']);
        Ok(has_corner
            && Candidate::gather(input, &context.symbols, None, usize::MAX)?.is_framed(&context.symbols))
    }

    /// Adds the rows that follow after blank lines, while the rules' shape has room for them.
    fn join_rows(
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

    /// Passes over the answers of a contest's example, which may look like boards.
    fn skip_output(&mut self, input: &mut Input, context: &mut Context) -> Result<(), ReadError> {
        let text = format!("line {} starts the output of an example, which is ignored", input.line);
        context.notes.add(Note::new("sample output", text));
        input.skip_line()?;
        while let Some(span) = input.peek_line()?.filter(|&span| !heading::opens_input(&input.get(span).text))
        {
            input.pass(span);
        }
        if input.promise.as_ref().is_none_or(|promise| promise.boards == input.boards) {
            (self.header, self.above, input.promise, context.previous) =
                (Header::default(), None, None, None);
        }
        Ok(())
    }

    /// A note if a board and the one `above` it, of so many rows and columns, may be one that a gap has split.
    fn split_note(
        &self,
        above: (usize, usize),
        entry: &Entry,
        boards: u64,
        context: &Context,
    ) -> Option<Note> {
        let (shape, (rows_above, columns)) = (entry.board.shape(), above);
        let is_hex = context.rules.pattern() == Some(&crate::Pattern::Hex);
        if shape.columns().abs_diff(columns) > usize::from(is_hex) || columns < 2 {
            return None;
        }
        let are_unlike = shape.rows() != rows_above;
        let make_square = boards == 1 && shape.rows() + rows_above == columns;
        let is_split = rows_above == 1
            || shape.rows() == 1
            || entry.name.is_none()
                && (make_square && (are_unlike || self.is_sheet)
                    || boards == 1 && self.is_below_empty_row && are_unlike);
        let option = context.symbols.spelling.name(if is_hex { "shape" } else { "size" });
        is_split.then(|| Note::new(SPLIT, format!("line {} starts a new board, but could go on with the one above it; {option} joins such rows", entry.line)))
    }
}

/// Whether no more boards can follow.
fn is_at_end(input: &mut Input) -> Result<bool, ReadError> {
    Ok(input.peek_text()?.is_none_or(|span| heading::opens_output(input.get(span).content())))
}
