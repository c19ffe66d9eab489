//! Pieces that are parts of one board.

use super::Fitter;
use super::shapes::{self, is_flat};
use crate::ReadError;
use crate::notation::layout::labels;
use crate::notation::source::Input;
use crate::read::context::Context;
use crate::read::piece::Piece;
use unlit_core::Shape;

/// Where the labels of one piece put it, beside another.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Right,
    Below,
}

/// Where the labels of `next` go on from those of `piece`, and by what step if they count.
fn side(piece: &Piece, next: &Piece) -> Option<(Side, Option<i128>)> {
    let step = |axis: usize| labels::step(piece.labels[axis].last()?, next.labels[axis].first()?);
    let ([rows, columns], [next_rows, next_columns]) = (&piece.labels, &next.labels);
    let has_other_columns =
        !columns.is_empty() && next_columns.first().is_some_and(|first| !columns.contains(first));
    match has_other_columns {
        true if rows == next_rows && step(1).map_or(!rows.is_empty(), |step| step > 0) => {
            Some((Side::Right, step(1)))
        }
        false if rows != next_rows && step(0).is_some_and(|step| step > 0) => Some((Side::Below, step(0))),
        _ => None,
    }
}

impl Fitter {
    /// Adds the pieces whose labels go on from this one's, as when R or MATLAB wraps a wide matrix.
    pub(super) fn join_labelled(
        &mut self,
        piece: &mut Piece,
        input: &mut Input,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        if piece.labels.iter().all(Vec::is_empty) {
            return Ok(());
        }
        let (mut parts, mut way) = (Vec::new(), None);
        while let Some(next) = self.pieces.peek(input, context)?
            && let Some((side, step)) = side(piece, next)
        {
            if next.name.is_some() || step.is_some_and(|step| step != 1) || *way.get_or_insert(side) != side {
                return Err(next.mark.error("these labels go on from those above, but not at once; a part of the board may be missing"));
            }
            piece.labels = next.labels.clone();
            parts.extend(self.pieces.waiting.pop_front().map(|part| part.board));
        }
        // A part that is refused leaves the rest without an answer.
        self.pieces.check()?;
        match way {
            Some(Side::Right) => shapes::join_beside(piece, &parts),
            Some(Side::Below) => shapes::join_below(piece, &parts),
            None => Ok(()),
        }
    }

    /// Adds the rows that the shape still lacks, from beyond blank lines.
    pub(super) fn join_parts(
        &mut self,
        piece: &mut Piece,
        shape: &Shape,
        input: &mut Input,
        context: &mut Context,
    ) -> Result<(), ReadError> {
        let ((mut rows, width), mut parts) = (piece.sides(), Vec::new());
        let wanted = match width {
            _ if piece.is_whole || rows == 1 && is_flat(width, shape) => 0,
            1 if shape.row_len(0) > 1 => shape.cells(),
            _ => shape.rows(),
        };
        let is_part = |next: &&Piece| !next.is_whole && next.name.is_none() && next.stated.is_empty();
        while rows < wanted
            && let Some(next) = self.pieces.peek(input, context)?.filter(is_part)
        {
            rows += next.sides().0;
            parts.extend(self.pieces.waiting.pop_front().map(|part| part.board));
        }
        if rows < wanted {
            self.pieces.check()?;
        }
        if parts.is_empty() { Ok(()) } else { shapes::join_below(piece, &parts) }
    }
}
