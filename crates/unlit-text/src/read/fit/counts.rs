//! Numbers above a piece, and pieces that are several boards.

use super::Fitter;
use super::shapes::{self, is_flat};
use crate::ReadError;
use crate::notation::error::counted;
use crate::notation::layout::two_sizes;
use crate::notation::source::Input;
use crate::read::context::{Context, Promise};
use crate::read::piece::{Piece, Size};
use crate::read::split::Notation;
use crate::read::split::framing::Stated;
use crate::read::whole_rows;
use unlit_core::Shape;

impl Fitter {
    /// Accounts for the numbers above a piece. One alone may be a count of boards, a number of rows, or this board's turn.
    pub(super) fn follow_numbers(
        &mut self,
        piece: &mut Piece,
        has_shape: bool,
        input: &mut Input,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        let stated = std::mem::take(&mut piece.stated);
        if std::mem::take(&mut self.is_count_unsure) && (!stated.is_empty() || piece.parting.starts_example) {
            context.promise = None;
        }
        if piece.parting.starts_example && context.boards > self.earlier {
            context.check_count()?;
            (context.promise, self.earlier) = (None, context.boards);
        }
        let (turn, (rows, width)) = (context.boards - self.earlier + 1, piece.sides());
        for (index, (stated_here, mark)) in stated.iter().enumerate() {
            let Stated::Number(number) = *stated_here else { continue };
            let is_side = number == rows as u64 && rows > 1
                || rows == 1 && number > 1 && number.checked_pow(2) == Some(width as u64);

            if turn == 1 && index == 0 {
                context.promise =
                    Some(Promise { boards: self.earlier.saturating_add(number), mark: mark.clone() });
                self.is_count_unsure = stated.len() == 1 && (is_side || number == 1);
                if stated.len() == 1 && number > 1 && !has_shape && !piece.is_whole {
                    self.share_rows(piece, number, input, context)?;
                }
            } else if is_side && rows == 1 {
                piece.size = Size::exactly(number as usize, number as usize);
            } else if !is_side && number != turn && (number, rows) != (1, 1) {
                return Err(mark.error(format!(
                    "expected a board of {} below this line, found {rows}",
                    counted(number, "row")
                )));
            }
        }
        Ok(())
    }

    /// Shares the rows of the only block below a count evenly.
    fn share_rows(
        &mut self,
        piece: &mut Piece,
        count: u64,
        input: &mut Input,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        let (rows, width) = piece.sides();
        let is_even = (rows as u64).is_multiple_of(count);
        if !(is_even || input.is_drained())
            || self.pieces.peek(input, context)?.is_some_and(|next| !next.parting.starts_example)
            || self.pieces.failure.is_some()
        {
            return Ok(());
        }
        if !is_even {
            if self.is_count_unsure {
                piece.size = Size::exactly(count as usize, count as usize);
                return Ok(());
            }
            let why = format!(
                "this line announces {count} boards, but the input has 1, whose {} do not divide",
                counted(rows, "row")
            );
            return Err(context.promise.as_ref().map_or(&piece.mark, |promise| &promise.mark).error(why));
        }
        let (count, height) = (count as usize, rows / count as usize);
        let is_side = match (height, count == width) {
            (1, true) if !whole_rows::are_usual(context.rules()) => return Ok(()),
            (1, is_square) => is_square || !whole_rows::are_usual(context.rules()),
            (_, is_square) => is_square && height != count && piece.board.shape().short_row().is_none(),
        };
        if is_side {
            let readings = [("a number of rows", (count, width)), ("a number of boards", (height, width))];
            let why =
                two_sizes(format!("the {count} above may be the number of rows, or of boards"), readings);
            return Err(piece.mark.blame(why));
        }
        self.is_count_unsure = false;
        context.note(format_args!(
            "nothing separates the boards, so they are read as {count} boards of {height}x{width}"
        ));
        self.divide(piece, height)
    }

    /// Divides a piece whose rows are flat boards, or that is several boards below a count.
    pub(super) fn divide_to(
        &mut self,
        piece: &mut Piece,
        shape: &Shape,
        context: &Context,
    ) -> Result<(), ReadError> {
        let (rows, width) = piece.sides();
        let is_counted = context.promise.is_some() && piece.size.rows.is_none();
        match shape.rows() {
            _ if rows > 1 && is_flat(width, shape) && piece.board.shape().short_row().is_none() => {
                self.divide(piece, 1)
            }
            height
                if rows > height
                    && rows.is_multiple_of(height)
                    && width == shape.columns()
                    && !piece.is_whole
                    && (is_counted || height == 1 && piece.size.rows.is_none()) =>
            {
                self.divide(piece, height)
            }
            _ => Ok(()),
        }
    }

    /// Leaves a piece its first rows, and lets the others wait.
    fn divide(&mut self, piece: &mut Piece, height: usize) -> Result<(), ReadError> {
        let boards = shapes::divided(&piece.board, height).map_err(|error| piece.mark.error(error))?;
        for (index, board) in boards.into_iter().enumerate().rev() {
            if index == 0 {
                (piece.board, piece.is_whole) = (board, true);
            } else {
                let mut part = piece.with_board(board);
                part.mark.line += if piece.notation == Notation::Table { (index * height) as u64 } else { 0 };
                self.pieces.waiting.push_front(part);
            }
        }
        Ok(())
    }
}
