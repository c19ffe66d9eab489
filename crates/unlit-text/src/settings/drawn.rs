//! Drawings on one line: boards, shapes and goals as options give them.

use super::draft::Draft;
use crate::notation::ReadError;
use crate::notation::error::quote;
use crate::notation::interpret;
use crate::notation::layout::{self, Expected, Passage};
use crate::notation::symbols::{Cell, Symbols};
use unlit_core::{Board, GoalDrawing, Shape};

/// States do not matter to a shape, so even `O` will do for a cell.
pub(super) fn shape(text: &str, on: &str, off: &str) -> Result<Shape, ReadError> {
    match Shape::from_size(text) {
        Some(shape) => Ok(shape?),
        None => Ok(board(text, &any_state(text).with(on, off).shapeless())?.shape().clone()),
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
    let mut symbols = Symbols::new(Cell::HOLE.0);
    symbols.is_wide = text.contains(',');
    symbols
}

/// Reads a board in any notation.
pub(super) fn board(text: &str, symbols: &Symbols) -> Result<Board, ReadError> {
    let grid = layout::only_grid(text, Expected::any(symbols));
    let board = grid.and_then(|grid| interpret::board(&grid, &mut symbols.clone(), None));
    board.map(|(board, _)| board).map_err(|fault| Passage::new(text).error(fault))
}

/// A drawing that only marks some cells. It is no board, so `1` keeps its meaning even if the user's boards use
/// it for off.
pub(super) fn marks(text: &str, draft: &Draft) -> Result<Board, ReadError> {
    board(text, &Draft::default().symbols(2)).or_else(|_| board(text, &draft.symbols(2)))
}

/// A goal, in which `?` is any state.
pub fn goal(text: &str, mut symbols: Symbols) -> Result<GoalDrawing, ReadError> {
    symbols.define("?", Cell::FREE);
    let board = board(text, &symbols)?;
    Ok(GoalDrawing::new(
        board.shape().clone(),
        board.states().map(|state| (state != Cell::FREE.0).then_some(state)),
    ))
}

/// Draws a shape on one line, given the text of each cell by its index.
pub(super) fn draw(shape: &Shape, is_wide: bool, symbol: impl Fn(usize) -> String) -> String {
    let place = |cell: Option<usize>| cell.map_or_else(|| "~".to_owned(), |cell| symbol(cell - 1));
    let row = |row| shape.row(row).map(place).collect::<Vec<_>>().join(if is_wide { "," } else { "" });
    (0..shape.rows()).map(row).collect::<Vec<_>>().join("/")
}
