//! Random boards that are sure to have a solution.

use anyhow::{Context, Result};
use fastrand::Rng;
use unlit::verify::Replay;
use unlit::{Board, Move, Rules};

/// A dark board after random moves, and the presses among them.
pub fn scrambled(rules: &Rules, seed: u64) -> Result<(Board, Vec<usize>)> {
    let (shape, mut rng) = (rules.shape().context("no shape")?, Rng::with_seed(seed));
    let mut replay = Replay::new(rules, Board::new(shape.clone(), vec![0; shape.cells()])?)?;
    let repeat = |button| std::iter::repeat_n(button, rng.u8(..rules.states() as u8).into());
    let buttons = (1..=rules.buttons(shape)).filter(|&button| !replay.is_locked(button));
    let presses: Vec<_> = buttons.flat_map(repeat).collect();
    let holds = (1..=shape.cells()).filter(|_| rules.hold_cost().is_some() && rng.bool());
    replay.play_all(presses.iter().copied().map(Move::Press).chain(holds.map(Move::Hold)))?;
    Ok((replay.board().clone(), presses))
}
