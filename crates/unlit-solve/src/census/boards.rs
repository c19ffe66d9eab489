//! Counts by visiting every board.

use std::collections::BTreeMap;

use super::counts::Census;
use crate::search::boards::{Mechanism, Pars};
use unlit_core::control::{Control, Work};
use unlit_core::model::Puzzle;
use unlit_core::{Board, Limit};

/// More cells than this have too many boards to number.
const MOST_CELLS: usize = 30;

/// The census, if it should take at most `budget`.
pub(super) fn count(puzzle: &Puzzle, budget: Work, control: &Control) -> Result<Option<Census>, Limit> {
    let Some(pars) = visit(puzzle, budget, control)? else { return Ok(None) };
    let (mut counts, mut hardest) = (BTreeMap::new(), (0, 0));
    for (board, par) in pars.solvable() {
        *counts.entry(par).or_insert(0u32) += 1;
        hardest = hardest.max((par, board));
    }
    Ok(Some(Census {
        counts: counts.into_iter().map(|(par, boards)| (par.into(), boards.into())).collect(),
        hardest: Board::new(puzzle.shape.clone(), pars.states(hardest.1)).expect("a state for each cell"),
    }))
}

/// The par of every board, if finding that should take at most `budget`.
pub(crate) fn visit(puzzle: &Puzzle, budget: Work, control: &Control) -> Result<Option<Pars>, Limit> {
    if puzzle.cells() > MOST_CELLS || puzzle.rules.has_counters() {
        return Ok(None);
    }
    let mechanism = Mechanism::new(puzzle, control)?;
    if mechanism.positions().is_none() || Pars::work(&mechanism) > budget {
        return Ok(None);
    }
    control.begin("visiting every board");
    Pars::new(&mechanism, control).map(Some)
}
