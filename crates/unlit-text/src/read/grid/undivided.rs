//! The rows of several boards, with a count above them and nothing between them.

use crate::notation::error::counted;
use crate::notation::rows::Rows;
use crate::notation::source::Promise;
use crate::notation::symbols::Cell;
use crate::notation::{Entry, Note, ReadError, Style};
use crate::read::context::Context;
use crate::read::piece::Piece;
use unlit_core::Board;

#[derive(Clone, Debug)]
pub(super) struct Undivided {
    all: Board,
    style: Style,
    rows_each: usize,
    next_row: usize,
}

impl Undivided {
    pub fn new(
        rows: Rows,
        Promise { boards, place }: Promise,
        earlier: u64,
        context: &mut Context,
    ) -> Result<Self, ReadError> {
        let boards = boards - earlier;
        let (count, style) = (rows.count as u64, rows.style(&context.symbols));
        if !count.is_multiple_of(boards) {
            let rows = counted(count, "row");
            return Err(
                place.error(format!("this line announces {boards} boards, which cannot share {rows} evenly"))
            );
        }
        let all = rows.into_board().map_err(|error| context.mark.error(error))?;
        let (rows_each, columns) = ((count / boards) as usize, all.shape().columns());
        let text = format!("the {count} rows are read as {boards} boards of {rows_each}x{columns}");
        let size = format!("{count}x{count}");
        context.notes.add(
            match rows_each == 1 && columns as u64 == count && context.rules.shape().is_none() {
                true => {
                    let option = context.symbols.spelling.set("size", &size);
                    Note::new(
                        "undivided",
                        format!("{text}; if line {} is the side of one board, give {option}", place.line),
                    )
                    .advising("size", size)
                }
                false => Note::new("undivided", text),
            },
        );
        Ok(Self { all, style, rows_each, next_row: 0 })
    }

    pub fn next(&mut self, context: &mut Context) -> Result<Option<Entry>, ReadError> {
        let (shape, states) = (self.all.shape(), self.all.digits());
        if self.next_row == shape.rows() {
            return Ok(None);
        }
        let (mut piece, line) = (Piece::default(), context.mark.line + self.next_row as u64);
        for row in self.next_row..self.next_row + self.rows_each {
            let cell = |number: usize| Cell(states.get(number - 1).into());
            context.cells.clear();
            context.cells.extend(shape.row(row).map(|place| place.map_or(Cell::HOLE, cell)));
            piece.rows.push(&context.cells).map_err(|message| context.mark.error(message))?;
        }
        self.next_row += self.rows_each;
        // The board's own text is gone, so an error shows the first row of all, and names the board's line.
        let entry = context.finish(piece);
        let entry = entry.map_err(|error| {
            context.mark.error(format!("in the board at line {line}: {}", error.message()))
        })?;
        Ok(Some(Entry { line, style: self.style, ..entry }))
    }
}
