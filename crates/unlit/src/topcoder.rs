//! TopCoder's TurnOffLights, with the signature and constraints of its statement.

use unlit_core::{Board, Rules, Shape};
use unlit_solve::Solver;

const SIDE: usize = 4;

/// A way in which a board breaks the statement's constraints. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "a variant's line explains its fields")]
pub enum ConstraintError {
    /// There are not four rows.
    #[error("the board must have 4 rows, not {rows}")]
    #[non_exhaustive]
    RowCount { rows: usize },
    /// A row does not have four characters.
    #[error("row {row} must have 4 characters, not {length}")]
    #[non_exhaustive]
    RowLength { row: usize, length: usize },
    /// A character is neither `0` nor `1`.
    #[error("row {row}, column {column} must be '0' or '1', not {found:?}")]
    #[non_exhaustive]
    Character { row: usize, column: usize, found: char },
}

/// The least cost of turning off a 4x4 board, where a press costs 1 and a hold costs 2.
///
/// ```
/// assert_eq!(unlit::topcoder::fewest_moves(&["1100", "1000", "0000", "0001"]), Ok(3));
/// ```
pub fn fewest_moves(board: &[impl AsRef<str>]) -> Result<u32, ConstraintError> {
    if board.len() != SIDE {
        return Err(ConstraintError::RowCount { rows: board.len() });
    }
    let mut lights = Vec::new();
    for (row, text) in (1..).zip(board.iter().map(AsRef::as_ref)) {
        let length = text.chars().count();
        if length != SIDE {
            return Err(ConstraintError::RowLength { row, length });
        }
        for (column, found) in (1..).zip(text.chars()) {
            lights.push(found.to_digit(2).ok_or(ConstraintError::Character { row, column, found })? as u8);
        }
    }
    let answer = Board::new(Shape::rectangle(SIDE, SIDE), lights)
        .and_then(|board| Solver::new(&Rules::grid(SIDE, SIDE).with_hold_cost(2))?.solve(&board))
        .expect("the board was checked");
    Ok(answer.solution().expect("holds can clear any board").cost() as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_constraint_has_its_error() {
        assert_eq!(fewest_moves(&["0000"; 3]), Err(ConstraintError::RowCount { rows: 3 }));
        assert_eq!(
            fewest_moves(&["0000", "00000", "0000", "0000"]),
            Err(ConstraintError::RowLength { row: 2, length: 5 })
        );
        assert_eq!(
            fewest_moves(&["0000", "0000", "0é00", "0000"]),
            Err(ConstraintError::Character { row: 3, column: 2, found: 'é' })
        );
    }
}
