//! Game IDs of Simon Tatham's Flip.

use std::io::Write;

use super::WriteError;
use crate::notation::MAX_LINE;
use unlit_core::model::Puzzle;
use unlit_core::packed::Bits;
use unlit_core::{Board, Goal, Rules};

/// Writes a game ID. Flip's goal is fixed, so the grid shows where the board differs from ours.
pub(super) fn write(out: &mut dyn Write, rules: &Rules, board: &Board) -> Result<(), WriteError> {
    let puzzle = Puzzle::for_board(rules, board).map_err(|error| WriteError::Unfit(error.to_string()))?;
    let (shape, cells) = (board.shape(), puzzle.cells());
    let lacks = [
        (!shape.is_rectangle(), "holes or unequal rows"),
        (puzzle.buttons() != cells, "more or fewer buttons than cells"),
        (
            rules.goal == Goal::Same || (0..cells).any(|cell| rules.goal.state_of(cell).is_none()),
            "a choice of goals",
        ),
        (rules.goal == Goal::Fewest, "the goal fewest"),
        (rules.hold_cost.is_some(), "holds"),
        ((0..puzzle.buttons()).any(|button| puzzle.is_locked(button)), "locked buttons"),
        (puzzle.uniform_cost().is_none(), "buttons of different costs"),
        (rules.is_ordered(), "an order rule, a walk or end stops"),
        (cells.saturating_mul(cells) / 4 > MAX_LINE - cells.min(MAX_LINE), "so many cells"),
    ];
    if let Some((_, what)) = lacks.iter().find(|lack| lack.0) {
        return Err(WriteError::Unfit(format!("a Flip game cannot have {what}")));
    }
    let (mut matrix, mut effects) = (Bits::zeros(cells * cells), Vec::new());
    for button in 0..cells {
        puzzle.effects(button, &mut effects);
        effects.iter().for_each(|effect| matrix.set(button * cells + effect.cell, true));
    }
    let grid = puzzle.gap(board.clone()).into_bits();
    Ok(writeln!(out, "{}x{}:{},{}", shape.columns(), shape.rows(), hex(&matrix), hex(&grid))?)
}

fn hex(bits: &Bits) -> String {
    let mut text: String = bits.words().iter().map(|word| format!("{:016x}", word.reverse_bits())).collect();
    text.truncate(bits.len().div_ceil(4));
    text
}
