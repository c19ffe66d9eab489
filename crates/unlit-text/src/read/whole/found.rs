//! From the tokens of a board to its states, judged on the whole board.

use crate::notation::infer::{Remark, infer, opposite};
use crate::notation::layout::{Passage, Tokens};
use crate::notation::line::offset_in;
use crate::notation::symbols::{Cell, sign};
use crate::notation::{Entry, Note, ReadError};
use crate::read::context::Context;
use crate::read::misgivings::{clash_of_names, rules_in_link};
use crate::read::piece::Piece;
use unlit_core::Goal;

/// A board that was read into a [`Piece`].
pub(in crate::read) struct Found {
    pub name: Option<String>,
    pub line: u64,
    /// Whether it is TopCoder's literal, which brings holds.
    pub is_literal: bool,
}

impl Found {
    pub fn finish(self, piece: Piece, context: &mut Context) -> Result<Entry, ReadError> {
        let start = std::mem::replace(&mut context.mark.line, self.line);
        let entry = context
            .finish(piece)
            .and_then(|entry| if self.is_literal { context.with_holds(entry) } else { Ok(entry) });
        context.mark.line = start;
        Ok(Entry { name: self.name, ..entry? })
    }
}

/// Refuses labels that contradict the graph. It reads the whole passage, so call it once for all its boards.
pub(super) fn check_labels(passage: &Passage, context: &Context) -> Result<(), ReadError> {
    clash_of_names(passage.text(), context).map_or(Ok(()), |why| Err(passage.error(passage.text(), why)))
}

/// Gives each token its state, and adds the rows to a board. What the symbols turn out to mean holds from here on.
pub(super) fn fill(
    piece: &mut Piece,
    rows: &Tokens,
    passage: &Passage,
    context: &mut Context,
) -> Result<(), ReadError> {
    let text = passage.text();
    let before = rows.iter().flatten().next().map_or("", |first| &text[..offset_in(text, first)]);
    if let Some(why) = rules_in_link(before) {
        return Err(passage.error(text, why));
    }
    let (mut symbols, is_either_way) = (context.symbols.clone(), *context.rules.goal() == Goal::Same);
    let remark =
        infer(&mut symbols, rows, is_either_way).map_err(|fault| passage.error(fault.at, fault.message))?;
    for row in rows {
        context.cells.clear();
        for token in row {
            let cell = symbols.of_field(token);
            if !cell.is_valid() {
                return Err(passage.error(token, symbols.explain(token)));
            }
            piece.rows.observe_cell(cell, || sign(token));
            context.cells.push(cell);
        }
        let at =
            row.first().ok_or_else(|| passage.error(passage.text(), "this board has a row with no cells"))?;
        piece.push(&context.cells, &context.rules, symbols.spelling, |message| passage.error(at, message))?;
    }
    let line = passage.line_of(rows[0][0]);
    // Under the goal `same` a guess may be the wrong way round, which is harmless only within one board.
    if !is_either_way || remark.is_some() {
        context.symbols = symbols;
    }
    let note = remark.and_then(|remark| symbol_note(remark, line, context));
    context.notes.extend(note);
    Ok(())
}

fn symbol_note(remark: Remark, line: u64, context: &Context) -> Option<Note> {
    let word = |cell| if cell == Cell::ON { "on" } else { "off" };
    let (kind, symbol, wanted, text) = match remark {
        Remark::Turned(..)
            if context.previous.is_none() && !matches!(context.rules.goal(), Goal::Drawn(_)) =>
        {
            return None;
        }
        Remark::Turned(symbol, cell) => {
            let text = format!("from line {line} on, {symbol} is {}, though before it was not", word(cell));
            ("symbol alone", symbol, cell, text)
        }
        Remark::Alone(symbol, cell) => {
            let text =
                format!("the board at line {line} is all {symbol}, which is still read as {}", word(cell));
            ("symbol alone", symbol, opposite(cell), text)
        }
        Remark::Alike([one, other], cell) => {
            let text =
                format!("in the board at line {line}, {one} and {other} are both read as {}", word(cell));
            ("symbols alike", other, opposite(cell), text)
        }
    };
    let option = context.symbols.spelling.set(word(wanted), &symbol);
    Some(
        Note::new(kind, format!("{text}; {option} makes it {} throughout", word(wanted)))
            .advising(word(wanted), symbol),
    )
}
