//! Counts by visiting every board.

use std::collections::BTreeMap;

use super::counts::Census;
use crate::search::{Backward, Numbering};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::Puzzle;

const MAX_BOARDS: u32 = (1 << 30) - 1;

/// The census, if it should take at most `budget`.
pub(super) fn count(puzzle: &Puzzle, budget: Work, control: &Control) -> Result<Option<Census>, Limit> {
    let Some(numbering) = Numbering::new(puzzle, MAX_BOARDS) else { return Ok(None) };
    let search = Backward::new(puzzle, &numbering, puzzle.all_moves());
    if search.work() > budget {
        return Ok(None);
    }
    control.secure(Bytes(16).times(search.positions()))?;
    control.begin("visiting every board");
    let (mut counts, mut hardest) = (BTreeMap::new(), 0);
    let is_complete = search.run(control, |board, par| {
        *counts.entry(par).or_insert(0u32) += 1;
        hardest = board;
    })?;
    Ok(is_complete.then(|| Census {
        counts: counts.into_iter().map(|(par, boards)| (par.into(), boards.into())).collect(),
        hardest: puzzle.board(numbering.states(hardest).collect()),
    }))
}
