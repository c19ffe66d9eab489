//! Drawings on one line: boards, shapes and goals as options give them.

use super::draft::Draft;
use crate::notation::ReadError;
use crate::notation::error::quote;
use crate::notation::infer::infer;
use crate::notation::layout::row::split_rows;
use crate::notation::layout::{self, Fault, Passage, matrix};
use crate::notation::line::Line;
use crate::notation::rows::Rows;
use crate::notation::symbols::{Cell, Symbols};
use unlit_core::{Board, GoalDrawing, Shape};

/// States do not matter to a shape, so even `O` will do for a cell.
pub(super) fn shape(text: &str, on: &str, off: &str) -> Result<Shape, ReadError> {
    match Shape::from_size(text) {
        Some(shape) => Ok(shape?),
        None => Ok(board(text, &any_state(text).with("Oo", "").with(on, off))?.shape().clone()),
    }
}

pub(super) fn size(text: &str) -> Result<Shape, ReadError> {
    let shape = Shape::from_size(text).ok_or_else(|| {
        ReadError::options(format!("the size must be ROWSxCOLUMNS, such as 5x5, not {}", quote(text)))
    })?;
    Ok(shape?)
}

/// The symbols of a drawing whose number of states is not known.
fn any_state(text: &str) -> Symbols {
    let mut symbols = Symbols::new(u8::MAX);
    symbols.is_wide = text.contains(',');
    symbols
}

/// Reads plain rows, or failing that a board in any notation.
pub(super) fn board(text: &str, symbols: &Symbols) -> Result<Board, ReadError> {
    let is_odd = |board: &Board| {
        symbols.has_given() && board.states().all(|state| state == board.values().get(0) || state == 255)
    };
    match plain_rows(text, symbols) {
        Ok(board) if !is_odd(&board) => Ok(board),
        plain => whole(&Passage::new(text), symbols.clone()).or_else(|error| match matrix::may_start(text) {
            true => plain.or(Err(error)),
            false => plain,
        }),
    }
}

fn plain_rows(text: &str, symbols: &Symbols) -> Result<Board, ReadError> {
    let (mut rows, mut cells) = (Rows::default(), Vec::new());
    for line in (1..).zip(text.lines()).map(|(number, text)| Line::new(number, text)) {
        for row in split_rows(line.content()).filter(|_| !line.content().is_empty()) {
            if !symbols.read(row, &mut cells).is_valid() {
                return Err(symbols.blame(&line, row));
            }
            rows.push(&cells).map_err(|message| line.error(row, message))?;
        }
    }
    Ok(rows.into_board()?)
}

fn whole(passage: &Passage, mut symbols: Symbols) -> Result<Board, ReadError> {
    let blame = |fault: Fault| passage.error(fault.at, fault.message);
    let tokens = layout::rows(passage.text(), &symbols).map_err(blame)?;
    infer(&mut symbols, &tokens, false).map_err(blame)?;
    if let [[word]] = tokens.iter().map(Vec::as_slice).collect::<Vec<_>>()[..] {
        return Err(passage.error(word, "expected rows of cells"));
    }
    let mut rows = Rows::default();
    for row in &tokens {
        let cells: Vec<_> = row.iter().map(|token| symbols.of_field(token)).collect();
        if let Some((token, _)) = row.iter().zip(&cells).find(|(_, cell)| !cell.is_valid()) {
            return Err(passage.error(token, symbols.explain(token)));
        }
        rows.push(&cells).map_err(ReadError::options)?;
    }
    Ok(rows.into_board()?)
}

/// A drawing that only marks some cells. It is no board, so `1` keeps its meaning even if the user's boards use
/// it for off.
pub(super) fn marks(text: &str, draft: &Draft) -> Result<Board, ReadError> {
    board(text, &Draft::default().symbols(2)).or_else(|_| board(text, &draft.symbols(2)))
}

/// A goal, in which `?` is any state.
pub(super) fn goal(text: &str, mut symbols: Symbols) -> Result<GoalDrawing, ReadError> {
    symbols.define("?", Cell::FREE);
    let board = board(text, &symbols)?;
    Ok(GoalDrawing::new(board.shape().clone(), board.states().map(|state| (state < 255).then_some(state))))
}

/// Draws a shape on one line, given the text of each cell by its index.
pub(super) fn draw(shape: &Shape, is_wide: bool, symbol: impl Fn(usize) -> String) -> String {
    let place = |cell: Option<usize>| cell.map_or_else(|| "~".to_owned(), |cell| symbol(cell - 1));
    let row = |row| shape.row(row).map(place).collect::<Vec<_>>().join(if is_wide { "," } else { "" });
    (0..shape.rows()).map(row).collect::<Vec<_>>().join("/")
}
