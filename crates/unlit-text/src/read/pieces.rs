//! The second and third stage for each block, which give its pieces.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::context::Context;
use super::json;
use super::piece::{Level, Piece, Size};
use super::split::framing::Stated;
use super::split::heading::Heading;
use super::split::{Block, Body, Notation, Splitter};
use crate::notation::layout::margin::{self, Margins};
use crate::notation::layout::{Expected, Grid, Passage, code, latex, row, table};
use crate::notation::line::Line;
use crate::notation::source::Input;
use crate::{Diagnostic, ReadError};

/// The pieces of an input, in order.
#[derive(Clone, Default)]
pub(super) struct Pieces {
    pub splitter: Splitter,
    pub waiting: VecDeque<Piece>,
    /// A refusal that comes after the waiting pieces.
    pub failure: Option<Box<Diagnostic>>,
    /// The refusal of a command, which does not matter if the interpreter goes on to print a board.
    unread_command: Option<Box<Diagnostic>>,
    levels: json::Levels,
}

impl Pieces {
    /// The next piece. A refusal waits until it is [taken](Self::next).
    pub fn peek(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<&Piece>, ReadError> {
        while self.waiting.is_empty() && self.failure.is_none() {
            let added = self
                .splitter
                .next(input, context)
                .and_then(|next| next.map(|(heading, block)| self.add(heading, block, context)).transpose());
            match added {
                Ok(Some(())) => {}
                Ok(None) => {
                    self.failure = self.unread_command.take();
                    break;
                }
                Err(ReadError::Refused(why)) => self.failure = Some(why),
                Err(error) => return Err(error),
            }
        }
        Ok(self.waiting.front())
    }

    pub fn next(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<Piece>, ReadError> {
        self.peek(input, context)?;
        self.check()?;
        Ok(self.waiting.pop_front())
    }

    /// Gives the refusal that comes next, if one does.
    pub fn check(&mut self) -> Result<(), ReadError> {
        self.failure.take_if(|_| self.waiting.is_empty()).map_or(Ok(()), |why| Err(ReadError::Refused(why)))
    }

    fn add(
        &mut self,
        mut heading: Heading,
        Block { notation, body, mark }: Block,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        let size = match (heading.stated.last(), &heading.text) {
            (Some(&(Stated::Size(rows, columns), _)), _) => Size::exactly(rows, columns),
            (_, text) => text.as_ref().map(|(text, _)| Size::in_text(text)).unwrap_or_default(),
        };
        let parsed = match body {
            Body::Plain(board, style, par) => {
                let (level, piece) = (
                    Level { par, ..Level::default() },
                    Piece::new(board, style, mark, notation != Notation::Table),
                );
                self.waiting.push_back(Piece { level, is_level: heading.own_name.is_some(), ..piece });
                Ok(())
            }
            Body::Text(passage)
                if matches!(notation, Notation::Code | Notation::Command | Notation::Literal) =>
            {
                self.add_code(&passage, size, context)
            }
            Body::Text(passage) => parse(passage, notation, &mut heading, size, context)
                .map(|piece| self.waiting.push_back(piece)),
        };
        self.waiting.iter_mut().for_each(|piece| piece.notation = notation);
        if let Some(first) = self.waiting.front_mut() {
            head(first, heading, size);
            self.splitter.prose.variable = first.variable.clone().or(self.splitter.prose.variable.take());
        }
        match (parsed, notation) {
            (Err(ReadError::Refused(why)), Notation::Command) if self.splitter.prose.variable.is_none() => {
                _ = self.unread_command.get_or_insert(why)
            }
            (parsed @ Err(_), _) | (parsed, Notation::Command) => parsed?,
            (Ok(()), _) => self.unread_command = None,
        }
        Ok(())
    }

    /// Parses statements, each of which may declare a variable or have a name and a colon before it.
    fn add_code(&mut self, passage: &Passage, size: Size, context: &mut Context) -> Result<(), ReadError> {
        let (mut rest, setup) = (margin::prompt(&passage.text).1, Arc::clone(&context.setup));
        while !code::Cursor::new(rest).is_at_end() {
            let (declared, value) = code::declaration(rest);
            if code::is_object(value) || json::is_array_with_escapes(value) {
                return self.levels.read(passage, value, context, &mut self.waiting);
            }
            let mut parser = code::Parser::new(value, setup.expected(&context.symbols, size.both()));
            let grids = parser.statement(declared).map_err(|fault| passage.error(fault))?;
            let is_named =
                rest[..rest.len() - value.len()].trim_end().ends_with(':') && !declared.contains('=');
            let variable =
                Some(code::variable(declared)).filter(|variable| !is_named && !variable.is_empty());
            // Sage shows a variable that is named after its statement.
            rest = Some(parser.cursor.rest).filter(|rest| Some(rest.trim()) != variable).unwrap_or_default();
            for grid in &grids {
                let mark = passage.mark(if grids.len() == 1 { value } else { grid.rows[0][0] });
                let piece = Piece::of(grid, mark, &mut context.symbols, &setup)
                    .map_err(|fault| passage.error(fault))?;
                let (name, variable) = (is_named.then(|| declared.to_owned()), variable.map(str::to_owned));
                self.waiting.push_back(Piece { name, variable, ..piece });
            }
        }
        Ok(())
    }
}

/// Parses a block that is one grid. If the title of a table turns out to label its columns, the heading loses it.
fn parse(
    mut passage: Passage,
    notation: Notation,
    heading: &mut Heading,
    size: Size,
    context: &mut Context,
) -> Result<Piece, ReadError> {
    let title = heading.text.as_ref().filter(|_| heading.is_adjacent && notation == Notation::Table);
    if let Some((title, line)) = title {
        passage = Passage::at(format!("{title}\n{}", passage.text), *line, 0);
    }
    let mut lines = passage.text.lines();
    let (title, lines) = (title.and_then(|_| lines.next()), Vec::from_iter(lines));
    let expected = Expected {
        is_unlabelled: context.boards > 0 && !context.had_labels,
        ..context.setup.expected(&context.symbols, size.both())
    };
    let Margins { label, body, .. } = Margins::of(lines[0], expected.symbols.is_cell(">"));
    let (name, variable, grid) = match notation {
        Notation::Latex => (
            None,
            Some(code::variable(latex::declaration(&passage.text))),
            latex::parse(&passage.text, expected),
        ),
        Notation::Slashes => {
            (label, None, row::slashed(body.trim(), expected.symbols).map(|rows| Grid::new(rows, true)))
        }
        _ => (
            label.filter(|label| margin::introduces_board(label)),
            None,
            table::parse(title, &lines, expected),
        ),
    };
    let grid = grid.map_err(|fault| passage.error(fault))?;
    context.had_labels |= !grid.column_labels.is_empty();
    let piece = Piece::of(&grid, passage.mark(lines[0].trim_start()), &mut context.symbols, &context.setup);
    if title.is_some_and(|title| {
        grid.column_labels
            .first()
            .is_some_and(|label| title.as_bytes().as_ptr_range().contains(&label.as_ptr()))
    }) {
        heading.text = heading.earlier.take().map(|text| (text, 0));
    }
    let variable = variable.filter(|variable| !variable.is_empty()).map(str::to_owned);
    Ok(Piece { name: name.map(str::to_owned), variable, ..piece.map_err(|fault| passage.error(fault))? })
}

/// Gives the first piece of a block what its heading says.
fn head(piece: &mut Piece, Heading { text, own_name, stated, parting, .. }: Heading, size: Size) {
    let mut name = text.map(|(text, _)| Line::new(0, &text).content().to_owned());
    if let Some(columns) = name.as_deref().and_then(columns_in) {
        piece.labels[1] = columns.take(piece.sides().1 + 1).map(|column| column.to_string()).collect();
        name = None;
    }
    (piece.stated, piece.parting) = (stated, parting);
    piece.name = piece.name.take().or(own_name).or(name);
    piece.parting.has_text |= piece.name.is_some();
    if piece.size.rows.or(piece.size.columns).or(piece.size.lone).is_none() {
        piece.size = size;
    }
}

/// The `Columns 14 through 20` above a part of a wide matrix in MATLAB and Octave.
fn columns_in(text: &str) -> Option<RangeInclusive<usize>> {
    let words: Vec<_> = text.strip_prefix("Column")?.trim_end_matches(':').split(' ').collect();
    match words[..] {
        ["", only] => only.parse().ok().map(|only| only..=only),
        ["s", first, "through" | "and", last] => Some(first.parse().ok()?..=last.parse().ok()?),
        _ => None,
    }
}
