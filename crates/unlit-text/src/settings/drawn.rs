//! Drawings on one line: boards, shapes and goals as options give them.

use super::draft::Draft;
use crate::notation::error::quote;
use crate::notation::layout::Expected;
use crate::notation::symbols::{Cell, Symbols};
use crate::notation::{Given, ReadError, interpret};
use unlit_core::{Board, GoalDrawing, Shape};

/// States do not matter to a shape, so even `O` will do for a cell.
pub(super) fn shape(given: Given, on: &str, off: &str) -> Result<Shape, ReadError> {
    match given.text().and_then(Shape::from_size) {
        Some(shape) => Ok(shape?),
        None => Ok(board(given, &any_state(given).with(on, off).shapeless())?.shape().clone()),
    }
}

pub(super) fn size(text: &str) -> Result<Shape, ReadError> {
    let shape = Shape::from_size(text).ok_or_else(|| {
        ReadError::options(format!("the size must be ROWSxCOLUMNS, such as 5x5, not {}", quote(text)))
    })?;
    Ok(shape?)
}

/// The symbols of a drawing whose number of states is not known.
fn any_state(given: Given) -> Symbols {
    let mut symbols = Symbols::new(Cell::HOLE.0);
    symbols.is_wide = given.has_commas();
    symbols
}

/// Reads a board in any notation.
pub(super) fn board(given: Given, symbols: &Symbols) -> Result<Board, ReadError> {
    given.read(Expected::any(symbols), |grid| Ok(interpret::board(&grid, &mut symbols.clone(), None)?.0))
}

/// Whether a slash or nested brackets show that the drawing is not flat, even if it has one row.
pub(super) fn is_whole(given: Given, draft: &Draft) -> bool {
    given.read(Expected::any(&draft.symbols(2)), |grid| Ok(grid.is_whole)).unwrap_or(true)
}

/// A drawing that only marks some cells. It is no board, so `1` keeps its meaning even if the user's boards use
/// it for off.
pub(super) fn marks(given: Given, draft: &Draft) -> Result<Board, ReadError> {
    board(given, &Draft::default().symbols(2)).or_else(|_| board(given, &draft.symbols(2)))
}

/// A goal, in which `?` is any state.
pub fn goal(given: Given, mut symbols: Symbols) -> Result<GoalDrawing, ReadError> {
    symbols.define("?", Cell::FREE);
    let board = board(given, &symbols)?;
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
