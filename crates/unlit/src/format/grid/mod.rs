//! Grids: rows of symbols as people type and save them, with names, blank lines and perhaps a count.

mod header;
mod line;

use std::io::{self, Write};

use self::header::Header;
use self::line::{Kind, Suspect};
use super::error::{counted, quote};
use super::reader::Context;
use super::rows::{Rows, split_rows};
use super::source::{Input, Line, Promise, Span};
use super::symbols::{Cell, is_spaced, unquote};
use super::{Entry, ReadError};
use crate::Board;

/// What is remembered between the boards of a grid.
#[derive(Debug, Default)]
pub(super) struct Grid {
    header: Option<Header>,
    /// The rows of the last board.
    above: Option<line::Neighbours>,
    undivided: Option<Undivided>,
}

/// The rows of several boards, which nothing separated.
#[derive(Debug)]
struct Undivided {
    all: Entry,
    rows_each: usize,
    next_row: usize,
}

/// The lines of text above a board.
#[derive(Default)]
struct Heading {
    name: Option<String>,
    /// Those that are mistyped rows if they are as wide as the rows below.
    suspects: Vec<Suspect>,
    /// The first, which is to blame if no board follows.
    first: Option<Suspect>,
}

impl Grid {
    pub fn read(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
        if let Some(undivided) = &mut self.undivided {
            return undivided.next(context);
        }
        let mut heading = Heading::default();
        let Some((span, kind)) = self.find_board(input, context, &mut heading)? else {
            return self.end(input, context, heading).map(|()| None);
        };
        context.start(input)?;
        let promise = input.promise.clone().filter(|promise| {
            promise.boards > 1 && input.boards == 0 && kind == Kind::Row && heading.name.is_none()
        });
        let mut rows = Rows::default();
        let line = input.get(span);
        let is_spaced = is_spaced(line.content());
        for row in split_rows(line.content()) {
            if kind == Kind::Board {
                context.symbols.read(row, &mut context.cells);
            }
            let below =
                line::Neighbours::new(context.cells.len()..=context.cells.len(), is_spaced, &context.rules);
            if let Some(index) = heading.suspects.iter().position(|suspect| suspect.is_row_among(&below)) {
                return Err(heading.suspects.swap_remove(index).fault);
            }
            add_row(&mut rows, &line, row, context, false)?;
        }
        input.pass(span);
        if kind == Kind::Row {
            read_rows(input, context, &mut rows, is_spaced, promise.is_some())?;
        }
        self.above = Some(line::Neighbours::new(rows.widths(), is_spaced, &context.rules));
        if let Some(header) = &mut self.header {
            header.check(&rows, context)?;
        }
        match promise {
            Some(promise) if input.peek_text()?.is_none() => {
                self.undivided.insert(Undivided::new(rows, promise, context)?).next(context)
            }
            _ => Ok(Some(Entry { name: heading.name, ..context.finish(rows)? })),
        }
    }

    /// Consumes all above the next board, and leaves the cells of its first line in the context.
    fn find_board(
        &mut self,
        input: &mut Input,
        context: &mut Context,
        heading: &mut Heading,
    ) -> Result<Option<(Span, Kind)>, ReadError> {
        while let Some(span) = input.peek_text()? {
            let mut kind = line::classify(&input.get(span), context);
            if self.header.is_none() && !matches!(kind, Kind::Text | Kind::Rule) {
                let is_row = self.header.insert(Header::read(input, span, context)?).is_row();
                if !is_row {
                    *heading = Heading::default();
                    input.pass(span);
                }
                continue;
            }
            if kind == Kind::Number && line::is_above_other_rows(input, span, context)? {
                kind = Kind::Text;
            }
            let line = input.get(span);
            match kind {
                Kind::Row | Kind::Board => return Ok(Some((span, kind))),
                Kind::Faulty | Kind::Number => return Err(line::blame(&line, &context.symbols)),
                Kind::Text => heading.add(&line, context),
                Kind::Blank | Kind::Rule => {}
            }
            input.pass(span);
        }
        Ok(None)
    }

    fn end(&mut self, input: &Input, context: &mut Context, heading: Heading) -> Result<(), ReadError> {
        if let Some(first) = heading.first {
            match (&self.above, heading.suspects.into_iter().next()) {
                (_, Some(suspect)) => return Err(suspect.fault),
                (Some(above), None) if !first.is_as_wide_as(above) => {
                    let name = quote(&heading.name.unwrap_or_default());
                    context
                        .notes
                        .push(format!("the text {name} at the end has no board below it, and is ignored"));
                }
                _ => return Err(first.fault),
            }
        }
        context.notes.extend(self.header.as_ref().and_then(|header| header.doubt(input.boards)));
        Ok(())
    }
}

/// Reads the rows after a board's first, up to a line that is none.
fn read_rows(
    input: &mut Input,
    context: &mut Context,
    rows: &mut Rows,
    is_spaced: bool,
    several: bool,
) -> Result<(), ReadError> {
    while let Some(span) = input.peek_line()? {
        let line = input.get(span);
        match line::classify(&line, context) {
            Kind::Row => add_row(rows, &line, line.content(), context, several)?,
            Kind::Rule => {}
            Kind::Blank | Kind::Board => break,
            Kind::Faulty => return Err(line::blame(&line, &context.symbols)),
            Kind::Number | Kind::Text => {
                let suspect = Suspect::new(&line, &context.symbols);
                let above = line::Neighbours::new(rows.widths(), is_spaced, &context.rules);
                return if suspect.is_row_among(&above) { Err(suspect.fault) } else { Ok(()) };
            }
        }
        input.pass(span);
    }
    Ok(())
}

fn add_row(
    rows: &mut Rows,
    line: &Line,
    row: &str,
    context: &Context,
    several: bool,
) -> Result<(), ReadError> {
    let added =
        rows.admit(context.cells.len(), &context.rules, several).and_then(|()| rows.push(&context.cells));
    rows.observe(&context.symbols, row, &context.cells);
    added.map_err(|message| line.error(row, message))
}

impl Heading {
    fn add(&mut self, line: &Line, context: &Context) {
        if self.first.is_none() {
            self.first = Some(Suspect::new(line, &context.symbols));
        }
        if self.suspects.len() < 1000 && line::is_mostly_cells(line, &context.symbols) {
            self.suspects.push(Suspect::new(line, &context.symbols));
        }
        self.name = Some(unquote(line.content()).to_owned());
    }
}

impl Undivided {
    fn new(rows: Rows, Promise { boards, place }: Promise, context: &mut Context) -> Result<Self, ReadError> {
        let (count, style) = (rows.count as u64, rows.style(&context.symbols));
        if !count.is_multiple_of(boards) {
            let rows = counted(count, "row");
            return Err(
                place.error(format!("this line announces {boards} boards, which cannot share {rows} evenly"))
            );
        }
        let board = rows.into_board().map_err(|error| context.mark.error(error))?;
        let (rows_each, columns) = ((count / boards) as usize, board.shape().columns());
        context.notes.push(format!("the {count} rows are read as {boards} boards of {rows_each}x{columns}"));
        let all = Entry { board, rules: context.rules.clone(), name: None, line: context.mark.line, style };
        Ok(Self { all, rows_each, next_row: 0 })
    }

    fn next(&mut self, context: &mut Context) -> Result<Option<Entry>, ReadError> {
        let (shape, states) = (self.all.board.shape(), self.all.board.digits());
        if self.next_row == shape.rows() {
            return Ok(None);
        }
        let (mut rows, line) = (Rows::default(), self.all.line + self.next_row as u64);
        for row in self.next_row..self.next_row + self.rows_each {
            let cell = |number: usize| Cell(states.get(number - 1).into());
            context.cells.clear();
            context.cells.extend(shape.row(row).map(|place| place.map_or(Cell::HOLE, cell)));
            rows.push(&context.cells).map_err(|message| context.mark.error(message))?;
        }
        self.next_row += self.rows_each;
        let in_board = |error: ReadError| context_error(error, line);
        Ok(Some(Entry { line, style: self.all.style, ..context.finish(rows).map_err(in_board)? }))
    }
}

/// The text of a board among undivided rows is gone, so its error shows the first row and names its line.
fn context_error(error: ReadError, line: u64) -> ReadError {
    match error.place() {
        Some(place) if place.line != line => {
            place.clone().error(format!("in the board that starts on line {line}: {}", error.message()))
        }
        _ => error,
    }
}

/// Writes rows of digits, with spaces between them where a state can have two.
pub(super) fn write(out: &mut dyn Write, board: &Board, is_wide: bool) -> io::Result<()> {
    let (shape, mut text) = (board.shape(), Vec::new());
    // A first row of one or two numbers could be taken for a count or a size, but a whole board on a line cannot.
    let is_one_line =
        !shape.is_rectangle() && (!is_wide || shape.row_len(0) <= 2) && shape.row_len(0) != shape.row_len(1);
    for places in board.rows() {
        push_row(&mut text, places, if is_wide { " " } else { "" }, "~");
        text.push(if is_one_line { b'/' } else { b'\n' });
        out.write_all(&text)?;
        text.clear();
    }
    if is_one_line { writeln!(out) } else { Ok(()) }
}

pub(super) fn push_row(
    text: &mut Vec<u8>,
    places: impl Iterator<Item = Option<u8>>,
    separator: &str,
    hole: &str,
) {
    for (column, place) in places.enumerate() {
        text.extend(separator.bytes().filter(|_| column > 0));
        match place {
            Some(state @ ..10) => text.push(b'0' + state),
            Some(state) => text.extend(state.to_string().bytes()),
            None => text.extend(hole.bytes()),
        }
    }
}
