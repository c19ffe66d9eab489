//! Joining, dividing and folding boards.

use crate::ReadError;
use crate::notation::layout::two_sizes;
use crate::notation::rows::Rows;
use crate::notation::symbols::Cell;
use crate::read::piece::{Piece, Size};
use unlit_core::{Board, Shape};

fn cells(board: &Board, row: usize) -> impl Iterator<Item = Cell> {
    board.shape().row(row).map(|place| place.map_or(Cell::HOLE, |cell| Cell(board.values().get(cell - 1))))
}

fn of_rows(rows: impl Iterator<Item = impl Iterator<Item = Cell>>) -> Result<Board, String> {
    let mut board = Rows::default();
    for row in rows {
        board.push(&row.collect::<Vec<_>>())?;
    }
    board.into_board().map_err(|error| error.to_string())
}

pub(super) fn join_below(piece: &mut Piece, parts: &[Board]) -> Result<(), ReadError> {
    let boards = std::iter::once(&piece.board).chain(parts);
    let rows = boards.flat_map(|board| (0..board.shape().rows()).map(move |row| cells(board, row)));
    piece.board = of_rows(rows).map_err(|why| piece.mark.error(why))?;
    Ok(())
}

pub(super) fn join_beside(piece: &mut Piece, parts: &[Board]) -> Result<(), ReadError> {
    let height = piece.board.shape().rows();
    if parts.iter().any(|part| part.shape().rows() != height) {
        return Err(piece.mark.error("the parts of this wide matrix differ in their number of rows"));
    }
    let row = |row| std::iter::once(&piece.board).chain(parts).flat_map(move |board| cells(board, row));
    piece.board = of_rows((0..height).map(row)).map_err(|why| piece.mark.error(why))?;
    Ok(())
}

pub(super) fn divided(board: &Board, height: usize) -> Result<Vec<Board>, String> {
    let part = |top| of_rows((top..top + height).map(|row| cells(board, row)));
    (0..board.shape().rows()).step_by(height).map(part).collect()
}

/// Whether a row of this width holds a whole board, with or without its holes, and is no row of it.
pub(in crate::read) fn is_flat(width: usize, shape: &Shape) -> bool {
    let all_places = || (0..shape.rows()).map(|row| shape.row_len(row)).sum::<usize>();
    width != shape.row_len(0) && (width == shape.cells() || !shape.is_rectangle() && width == all_places())
}

/// A board of one row or one column in this shape, if it lists just its cells or its places. Any other is left as it is.
pub(super) fn folded(board: Board, shape: &Shape) -> Board {
    let line = board.shape();
    let places = |shape| (0..Shape::rows(shape)).flat_map(move |row| Shape::row(shape, row));
    let is_line = line.rows() == 1 || line.columns() == 1;
    if !is_line
        || line == shape
        || line.cells() != shape.cells()
        || !line.is_rectangle() && !places(line).eq(places(shape))
    {
        return board;
    }
    Board::from_values(shape.clone(), board.values().clone()).expect("the shape has as many cells")
}

/// Holds a piece to the size that its text states, if it states one, and folds a flat one to that.
pub(super) fn fold_as_stated(piece: &mut Piece) -> Result<bool, ReadError> {
    let (Size { rows, columns, is_either_way, lone }, (height, width)) = (piece.size, piece.sides());
    let lone = lone.filter(|&lone| lone != piece.board.shape().cells() && rows.or(columns).is_none());
    let (rows, columns) = (rows.or(lone), columns.or(lone));
    let is_of = |height, width| {
        rows.is_none_or(|rows| rows == height) && columns.is_none_or(|columns| columns == width)
    };
    if is_of(height, width) || is_either_way && is_of(width, height) {
        return Ok(rows.or(columns).is_some());
    }
    let places = height * width;
    let side = columns
        .or(rows.map(|rows| places / rows.max(1)))
        .filter(|&side| side > 0 && places.is_multiple_of(side));
    match side.filter(|&side| height.min(width) == 1 && is_of(places / side, side)) {
        Some(side) if is_either_way && side * side != places => {
            let readings =
                [("rows first", (places / side, side)), ("the width first", (side, places / side))];
            Err(piece.mark.blame(two_sizes(
                "the size of this flat board may give its rows first, or its width",
                readings,
            )))
        }
        Some(side) => {
            let line: Vec<_> = (0..height).flat_map(|row| cells(&piece.board, row)).collect();
            piece.board = of_rows(line.chunks(side).map(|row| row.iter().copied()))
                .map_err(|why| piece.mark.error(why))?;
            Ok(true)
        }
        None => {
            let side = |side: Option<usize>, own: usize| side.unwrap_or(own);
            let (rows, columns) = (side(rows, height), side(columns, width));
            Err(piece.mark.error(format!(
                "the text gives the size {rows}x{columns}, but this board is {height}x{width}"
            )))
        }
    }
}
