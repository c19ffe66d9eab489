//! Grids: rows of symbols as people type and save them, with names, blank lines and perhaps a count.

mod classify;
mod header;
mod undivided;

use self::classify::{Kind, Neighbours, Suspect, classify};
use self::header::Header;
use self::undivided::Undivided;
use super::context::Context;
use crate::notation::error::quote;
use crate::notation::line::Line;
use crate::notation::rows::{Rows, split_rows};
use crate::notation::source::{Input, Span};
use crate::notation::symbols::{is_spaced, unquote};
use crate::notation::{Entry, Note, ReadError};

/// Enough for any heading, and few enough that endless text takes no memory.
const MAX_SUSPECTS: usize = 1000;

/// What is remembered between the boards of a grid.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    header: Option<Header>,
    /// The rows of the last board.
    above: Option<Neighbours>,
    undivided: Option<Undivided>,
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
    pub fn is_settled(&self) -> bool {
        self.undivided.is_none() && self.header.as_ref().is_none_or(Header::is_settled)
    }

    pub fn read(&mut self, input: &mut Input, context: &mut Context) -> Result<Option<Entry>, ReadError> {
        if let Some(undivided) = &mut self.undivided {
            return undivided.next(context);
        }
        let mut heading = Heading::default();
        let Some((span, kind)) = self.find_board(input, context, &mut heading)? else {
            return self.end(context, heading).map(|()| None);
        };
        context.start(input)?;
        let may_divide = input.boards == 0 && kind == Kind::Row && heading.name.is_none();
        let promise = input.promise.as_ref().filter(|promise| may_divide && promise.boards > 1).cloned();
        let line = input.get(span);
        let mut block = Block::new(&line, promise.is_some());
        for row in split_rows(line.content()) {
            context.symbols.read(row, &mut context.cells);
            let width = context.cells.len();
            heading.check(&Neighbours::new(width..=width, block.is_spaced, &context.rules))?;
            block.add(&line, row, context)?;
        }
        if input.boards == 0 && kind == Kind::Board && block.rows.width == 1 && line.content().contains(" | ")
        {
            context.notes.add(Note::new(
                "column",
                "| separates rows, so this line is a column; a row of a table starts with |",
            ));
        }
        input.pass(span);
        if kind == Kind::Row {
            block.read_rest(input, context)?;
        }
        let Block { rows, is_spaced, .. } = block;
        self.above = Some(Neighbours::new(rows.widths(), is_spaced, &context.rules));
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

    /// Consumes all above the next board, and peeks at its first line.
    fn find_board(
        &mut self,
        input: &mut Input,
        context: &mut Context,
        heading: &mut Heading,
    ) -> Result<Option<(Span, Kind)>, ReadError> {
        while let Some(span) = input.peek_text()? {
            let line = input.get(span);
            let mut kind =
                if heading.is_underlined_by(&line) { Kind::Rule } else { classify(&line, context) };
            if self.header.is_none() && !matches!(kind, Kind::Text | Kind::Rule | Kind::Blank) {
                let header = Header::read(input, span, context, heading.name.is_some())?;
                if self.header.insert(header).is_taken {
                    *heading = Heading::default();
                    input.pass(span);
                }
                continue;
            }
            if kind == Kind::Number && classify::is_above_other_rows(input, span, context)? {
                kind = Kind::Text;
            }
            let line = input.get(span);
            match kind {
                Kind::Row | Kind::Board => return Ok(Some((span, kind))),
                Kind::Faulty | Kind::Number => return Err(classify::blame(&line, &context.symbols)),
                Kind::Text => heading.add(&line, context),
                Kind::Blank | Kind::Rule => {}
            }
            input.pass(span);
        }
        Ok(None)
    }

    fn end(&self, context: &mut Context, heading: Heading) -> Result<(), ReadError> {
        if let Some(first) = heading.first {
            match (&self.above, heading.suspects.into_iter().next()) {
                (_, Some(suspect)) => return Err(suspect.fault),
                (Some(above), None) if !first.is_as_wide_as(above) => {
                    let name = quote(&heading.name.unwrap_or_default());
                    context.notes.add(Note::new(
                        "text at the end",
                        format!("the text {name} at the end has no board below it, and is ignored"),
                    ));
                }
                _ => return Err(first.fault),
            }
        }
        context.notes.extend(
            self.header
                .as_ref()
                .and_then(|header| header.doubt(&context.rules))
                .map(|text| Note::new("first line", text)),
        );
        Ok(())
    }
}

/// The rows of a board, as they are read.
struct Block {
    rows: Rows,
    is_spaced: bool,
    /// Whether the rows may yet be divided among several boards.
    may_divide: bool,
    is_under_header: bool,
}

impl Block {
    fn new(first: &Line, may_divide: bool) -> Self {
        let (is_spaced, is_under_header) =
            (is_spaced(first.content()), classify::is_table_header(first.content()));
        Self { rows: Rows::default(), is_spaced, may_divide, is_under_header }
    }

    /// Adds the cells in the context, which were read from `row`.
    fn add(&mut self, line: &Line, row: &str, context: &Context) -> Result<(), ReadError> {
        let Context { cells, rules, symbols, .. } = context;
        self.rows.observe(symbols, row, cells);
        let added = self.rows.admit(cells.len(), rules, self.may_divide).and_then(|()| self.rows.push(cells));
        added.map_err(|message| line.error(row, message))
    }

    /// Reads the rows after the first, up to a line that is none.
    fn read_rest(&mut self, input: &mut Input, context: &mut Context) -> Result<(), ReadError> {
        while let Some(span) = input.peek_line()? {
            let line = input.get(span);
            let is_rule =
                std::mem::take(&mut self.is_under_header) && classify::is_short_rule(line.content());
            match if is_rule { Kind::Rule } else { classify(&line, context) } {
                Kind::Row => self.add(&line, line.content(), context)?,
                Kind::Rule => {}
                Kind::Blank | Kind::Board => break,
                Kind::Faulty => return Err(classify::blame(&line, &context.symbols)),
                Kind::Number | Kind::Text => {
                    let suspect = Suspect::new(&line, &context.symbols);
                    let above = Neighbours::new(self.rows.widths(), self.is_spaced, &context.rules);
                    return if suspect.is_row_among(&above) { Err(suspect.fault) } else { Ok(()) };
                }
            }
            input.pass(span);
        }
        Ok(())
    }
}

impl Heading {
    fn check(&mut self, below: &Neighbours) -> Result<(), ReadError> {
        let row = self.suspects.iter().position(|suspect| suspect.is_row_among(below));
        row.map_or(Ok(()), |index| Err(self.suspects.swap_remove(index).fault))
    }

    /// Whether `line` is the rule under the header of a table.
    fn is_underlined_by(&self, line: &Line) -> bool {
        self.name.as_deref().is_some_and(classify::is_table_header) && classify::is_short_rule(line.content())
    }

    fn add(&mut self, line: &Line, context: &Context) {
        if self.first.is_none() {
            self.first = Some(Suspect::new(line, &context.symbols));
        }
        if self.suspects.len() < MAX_SUSPECTS && classify::is_mostly_cells(line, &context.symbols) {
            self.suspects.push(Suspect::new(line, &context.symbols));
        }
        self.name = Some(unquote(line.content()).to_owned());
    }
}
