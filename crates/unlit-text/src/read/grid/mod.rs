//! Text as people type, save and paste it: boards in any notation, with names, blank lines and perhaps a count.
//!
//! A board is first read as [`plain`] rows, which streams. If that fails or leaves a doubt, the input is wound
//! back and the board is read [`whole`]. If that finds nothing better, the plain reading or its error stands.

mod blocks;
mod census;
mod classify;
mod first_line;
mod header;
mod heading;
mod plain;
mod typography;
mod undivided;

use self::blocks::{Blocks, SPLIT};
use self::classify::{Kind, classify};
use self::header::Header;
use self::heading::Heading;
use self::undivided::Undivided;
use super::context::Context;
use super::misgivings::clash_of_names;
use super::piece::{Piece, expects_rows};
use super::whole::{self, Evidence, Found};
use crate::notation::error::quote;
use crate::notation::layout::matrix;
use crate::notation::source::Input;
use crate::notation::{Entry, Note, ReadError};

/// What is remembered between the boards of a grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    blocks: Blocks,
    undivided: Option<Undivided>,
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
        self.undivided.is_none() && self.blocks.header.is_settled() && !may_be_split()
    }

    pub fn is_like(&self, earlier: &Self) -> bool {
        self.blocks.header.is_like(&earlier.blocks.header)
    }

    pub fn read(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
        if let Some(undivided) = &mut self.undivided {
            if let Some(entry) = undivided.next(context)? {
                return Ok(Some(entry));
            }
            self.undivided = None;
        }
        if input.is_after_text() {
            skip_rest_of_line(input, context)?;
        }
        let (mut heading, mut piece) = (Heading::default(), Piece::default());
        let Some(found) = self.find_board(input, context, &mut heading, &mut piece)? else {
            let note = heading.end(self.blocks.above.as_ref(), input.boards > 0, &context.symbols)?;
            context.notes.extend(
                note.into_iter()
                    .chain(context.held_back.take())
                    .chain(self.blocks.header.doubt(input.boards, &context.rules)),
            );
            return Ok(None);
        };
        if let Some(why) = heading.name.as_deref().and_then(|name| clash_of_names(name, context)) {
            return Err(context.mark.error(why));
        }
        context.notes.extend(context.held_back.take());
        context.notes.extend(heading.missing_row(&piece.rows, &context.symbols));
        if context.queue.is_empty() {
            self.blocks.join_rows(input, context, &mut piece)?;
        }
        self.blocks.header.check(&piece.rows, context)?;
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
        // A count or a size line has said where the boards end.
        let is_announced = input.promise.is_some() || self.blocks.header.height().is_some();
        let (previous, name) = (context.previous, heading.name.or(found.name.clone()));
        let name = if context.queue.is_empty() { name } else { found.name.clone() };
        let entry = Found { name, ..found }.finish(piece, context)?;
        context.notes.extend(heading::goal_doubt(&entry, context.symbols.spelling));
        if let Some(above) = previous.filter(|_| expects_rows(&context.rules) && !is_announced) {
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
            let may_divide = self.blocks.header.is_before_boards()
                && !is_uncounted
                && heading.name.is_none()
                && kind != Kind::Board;
            *piece = Piece::dividing(may_divide);

            // What looks like a gap, a count or a size may be a row whose other cells are blank.
            let is_first_gap =
                kind == Kind::Blank && has_fields && !std::mem::replace(&mut self.is_below_empty_row, true);
            let may_be_header = self.blocks.header.may_take(&line, kind);
            if (is_first_gap || may_be_header && has_fields)
                && let Some(found) = self.blocks.table(input, context, piece, Evidence::Blanks)?
            {
                return Ok(Some(found));
            }
            if may_be_header
                && !(kind == Kind::Number && self.blocks.has_labels(input, context)?)
                && self.blocks.header.takes(input, span, context, heading.name.is_some())?
            {
                *heading = Heading::default();
                input.pass(span);
                continue;
            }
            if has_bracket && let Some(found) = whole::matrix(input, context, piece, false)? {
                self.blocks.above = None;
                piece.may_divide = false;
                context.notes.extend(heading.doubt(piece.rows.width, true, &context.symbols));
                return Ok(Some(found));
            }
            match kind {
                Kind::Row | Kind::Board => {
                    return self.blocks.read_rows(input, (span, kind), context, piece, heading).map(Some);
                }
                Kind::Blank => {}
                Kind::Text if heading::is_plain_name(input.get(span).content(), &context.symbols) => {}
                // An underline, or a divider between boards.
                Kind::Text if input.buffered().starts_with(b"===") => {}
                _ => {
                    if let Some(found) = self.blocks.table(input, context, piece, Evidence::Strong)? {
                        if piece.rows.count == 1 && found.name.is_some() {
                            heading.check_named_row(piece.rows.width)?;
                        }
                        context.notes.extend(heading.doubt(piece.rows.width, true, &context.symbols));
                        return Ok(Some(found));
                    }
                }
            }
            if kind == Kind::Number && classify::is_above_other_rows(input, span, context)? {
                kind = Kind::Text;
            }
            let line = input.get(span);
            match kind {
                Kind::Number if heading::is_size(line.content()) => heading.name(&line),
                Kind::Faulty | Kind::Number => return Err(classify::blame(&line, &context.symbols)),
                Kind::Text => heading.add(&line, context),
                _ => {}
            }
            input.pass(span);
        }
        Ok(None)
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
            (self.blocks.header, self.blocks.above, input.promise, context.previous) =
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
        let is_hex = context.rules.pattern() == Some(&unlit_core::Pattern::Hex);
        // A lone row of a spreadsheet has lost the blank cells at its end.
        let is_trimmed = self.is_sheet && rows_above == 1 && columns < shape.columns();
        if !is_trimmed && (shape.columns().abs_diff(columns) > usize::from(is_hex) || columns < 2) {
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

/// What follows a board in brackets on its last line is the rest of a sentence or of a formula.
fn skip_rest_of_line(input: &mut Input, context: &mut Context) -> Result<(), ReadError> {
    let Some(span) = input.peek_line()? else { return Ok(()) };
    let line = input.get(span);
    if !matches!(line.content(), "" | ".") {
        let text =
            format!("the text {} after the board at line {} is ignored", quote(line.content()), line.number);
        context.notes.add(Note::new("text at the end", text));
    }
    input.pass(span);
    Ok(())
}

/// Whether no more boards can follow.
fn is_at_end(input: &mut Input) -> Result<bool, ReadError> {
    Ok(input.peek_text()?.is_none_or(|span| heading::opens_output(input.get(span).content())))
}
