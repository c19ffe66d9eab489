//! Plain rows, read as they come. Nearly all boards are such, and they may be of any size.

use super::census::text_after;
use super::classify::{self, Kind, Neighbours, Suspect, classify};
use super::header::Header;
use super::heading::{self, Heading};
use super::typography;
use crate::notation::layout::row::{is_spaced, split_rows};
use crate::notation::line::Line;
use crate::notation::source::{Input, Span};
use crate::notation::{Note, ReadError};
use crate::read::context::Context;
use crate::read::piece::Piece;

/// What plain reading noticed about a board.
#[derive(Default)]
pub(super) struct Plain {
    pub is_spaced: bool,
    /// Whether the board may mean something else when it is seen whole.
    pub is_doubtful: bool,
    /// Whether it may then have more lines, too.
    pub may_go_on: bool,
    /// What to say if this reading stands.
    pub note: Option<Note>,
}

/// Reads the board whose first line is `span`, which is a [`Kind::Row`] or a [`Kind::Board`].
pub(super) fn read(
    input: &mut Input,
    (span, kind): (Span, Kind),
    context: &mut Context,
    piece: &mut Piece,
    (header, heading): (&Header, &Heading),
) -> Result<Plain, ReadError> {
    let line = input.get(span);
    let content = line.content();
    let mut plain = Plain {
        is_spaced: is_spaced(content),
        is_doubtful: starts_oddly(content),
        may_go_on: kind == Kind::Board || line.text.contains(['|', '\t', ',', ';']),
        note: None,
    };
    for row in split_rows(content) {
        context.symbols.read(row, &mut context.cells);
        heading.check(&Neighbours::new(
            context.cells.len()..=context.cells.len(),
            plain.is_spaced,
            &context.rules,
        ))?;
        add(piece, &line, row, context, &mut plain)?;
    }
    plain.note = heading.doubt(piece.rows.width, plain.is_spaced, &context.symbols).or(plain.note);
    plain.is_doubtful |= plain.is_spaced && has_blank_field(&line.text);
    if kind == Kind::Board && piece.rows.width == 1 && content.contains('|') {
        plain.is_doubtful = context.rules.shape().is_none_or(|shape| shape.columns() > 1);
        let text = "| separates rows, so this line is a column; a row of a table starts with |";
        plain.note = content.contains(" | ").then(|| Note::new("column", text));
    }
    // Decimal commas: `1,0;0,0`.
    plain.is_doubtful |= kind == Kind::Board
        && content.contains(';')
        && split_rows(content).all(|row| row.len() == 3 && row.ends_with(",0"));
    let is_dashes = content.starts_with('-') && piece.rows.is_uniform();
    input.pass(span);
    if kind == Kind::Row && !piece.is_flat(&context.rules) {
        read_rest(input, context, piece, header, &mut plain)?;
    }
    // One state alone may be two symbols, or the only cells that are not blank. Dashes among digits may be a rule.
    let is_uniform = piece.rows.is_uniform() && (kind == Kind::Row || piece.rows.count > 1);
    plain.is_doubtful |= is_uniform && context.symbols.states == 2 || is_dashes && piece.rows.is_in_digits();
    Ok(plain)
}

/// Reads the rows after the first, up to a line that is none.
fn read_rest(
    input: &mut Input,
    context: &mut Context,
    piece: &mut Piece,
    header: &Header,
    plain: &mut Plain,
) -> Result<(), ReadError> {
    while let Some(span) = input.peek_line()? {
        if header.height() == Some(piece.rows.count) && header.is_size_next(input, span, context)? {
            break;
        }
        let line = input.get(span);
        match classify(&line, context) {
            Kind::Row => add(piece, &line, line.content(), context, plain)?,
            Kind::Blank if plain.is_spaced && !line.text.is_empty() => {
                plain.is_doubtful |= line.text.contains('\t');
                break;
            }
            Kind::Blank | Kind::Board => break,
            Kind::Faulty | Kind::Rule => return Err(classify::blame(&line, &context.symbols)),
            Kind::Number | Kind::Text => {
                let suspect = Suspect::new(&line, &context.symbols);
                let above = Neighbours::new(piece.rows.widths(), plain.is_spaced, &context.rules);
                if suspect.is_row_among(&above) {
                    return Err(suspect.fault);
                }
                // With no board below to name, it is the last row of this one, which must then get no answer.
                if suspect.is_as_wide_as(&above)
                    && !heading::is_closing_word(line.content())
                    && text_after(input, span)?.is_none()
                {
                    return Err(suspect.fault);
                }
                let line = input.get(span);
                let doubt = heading::doubt(
                    line.content(),
                    line.number,
                    piece.rows.width,
                    plain.is_spaced,
                    &context.symbols,
                );
                plain.may_go_on = doubt.is_some() || context.symbols.has_given() || line.text.contains('|');
                plain.is_doubtful |= plain.may_go_on;
                plain.note = plain.note.take().or(doubt);
                break;
            }
        }
        plain.is_doubtful |= plain.is_spaced && (has_blank_field(&line.text) || line.text.contains('|'));
        input.pass(span);
    }
    Ok(())
}

/// Adds the cells in the context, which were read from `row`.
#[inline]
fn add(
    piece: &mut Piece,
    line: &Line,
    row: &str,
    context: &Context,
    plain: &mut Plain,
) -> Result<(), ReadError> {
    if plain.note.is_none() && !context.symbols.has_given() && context.symbols.names.is_none() {
        plain.note = typography::doubt(line, row);
    }
    piece.rows.observe(&context.symbols, row, &context.cells);
    context.push_row(piece, |message| line.error(row, message))
}

/// Whether a valid row starts with a border, a label, a comment's mark or a number such as `1.0`.
fn starts_oddly(content: &str) -> bool {
    matches!(
        content.as_bytes(),
        [b'|' | b'[' | b'(', ..] | [b'0'..=b'9', b'.', ..] | [b'#' | b'*' | b'-', b' ', .., b'0'..=b'9']
    )
}

/// Whether a row has a blank between tabs, or beyond one, as a spreadsheet copies an empty cell.
fn has_blank_field(line: &str) -> bool {
    line.contains("\t\t") || (line.starts_with('\t') || line.ends_with('\t')) && line.trim().contains('\t')
}
