//! Random boards that are sure to have a solution.

use anyhow::{Context, Result};
use fastrand::Rng;
use unlit::verify::Replay;
use unlit::{Board, Move, Rules};

/// A dark board after random moves, and the presses among them.
pub fn scrambled(rules: &Rules, seed: u64) -> Result<(Board, Vec<usize>)> {
    let (shape, mut rng) = (rules.shape().context("no shape")?, Rng::with_seed(seed));
    let cells = 1..=shape.cells();
    let repeat = |button| std::iter::repeat_n(button, rng.u8(..rules.states()).into());
    let presses: Vec<_> = cells.clone().flat_map(repeat).collect();
    let holds = cells.filter(|_| rules.hold_cost().is_some() && rng.bool());
    let mut replay = Replay::new(rules, Board::new(shape.clone(), vec![0; shape.cells()])?)?;
    presses
        .iter()
        .copied()
        .map(Move::Press)
        .chain(holds.map(Move::Hold))
        .try_for_each(|step| replay.play(step))?;
    Ok((replay.board().clone(), presses))
}
