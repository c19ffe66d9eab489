//! Proofs where the solutions are far too many to weigh: rows and columns, and many buttons on few cells.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use unlit::verify::Replay;
use unlit::{Answer, Board, Button, Goal, Move, Pattern, Rules, Shape, Solver};

use crate::job::Usage;
use crate::report;
use crate::workshop::Workshop;

/// Boards of each kind. The slowest is reported.
const SEEDS: u64 = 3;

pub fn run(_: &Workshop) -> Result<()> {
    for side in [32, 40, 44, 48] {
        let rules = Rules::grid(side, side).with_pattern(Pattern::Lines).with_goal(Goal::Fewest);
        slowest(&format!("Lines, fewest lights, {side}x{side}"), |rng| {
            Ok((rules.clone(), random(&rules, rng)?))
        })?;
    }
    let crosses = |rows, columns| Rules::grid(rows, columns).with_pattern(Pattern::RowColumn);
    for (rows, columns, states) in [(3, 101, 2), (31, 31, 2), (41, 41, 2), (19, 19, 3)] {
        let rules = crosses(rows, columns).with_states(states);
        let name = format!("Row-column, {rows}x{columns}, {states} states");
        slowest(&name, |rng| Ok((rules.clone(), pressed(&rules, rows * columns, rng)?)))?;
    }
    for (side, hold_cost) in [(30, 1), (20, 2)] {
        let rules = crosses(side, side).with_hold_cost(hold_cost);
        let name = format!("Row-column, {side}x{side}, holds at {hold_cost}");
        slowest(&name, |rng| Ok((rules.clone(), random(&rules, rng)?)))?;
    }
    let lit = Board::all_on(Shape::rectangle(60, 60))?;
    slowest("Row-column, lit 60x60, holds at 1", |_| Ok((crosses(60, 60).with_hold_cost(1), lit.clone())))?;
    slowest("128 random buttons on 64 cells", |rng| {
        let buttons: Vec<_> = (0..128).map(|_| Button::new((1..=64).filter(|_| rng.bool()))).collect();
        let rules = Rules::grid(8, 8).with_wiring(buttons);
        let board = pressed(&rules, 128, rng)?;
        Ok((rules, board))
    })
}

/// Proves a board for each seed, replays the answers, and reports the longest time.
fn slowest(name: &str, draw: impl Fn(&mut Rng) -> Result<(Rules, Board)>) -> Result<()> {
    let mut proofs = Vec::new();
    for seed in 0..SEEDS {
        let (rules, board) = draw(&mut Rng::with_seed(seed))?;
        let started = Instant::now();
        let answer = Solver::new(&rules)?.solve(&board)?;
        let time = started.elapsed();
        ensure!(matches!(answer, Answer::Optimal(_)), "{name} is not proven");
        let solution = answer.solution().context("no solution")?;
        let mut replay = Replay::new(&rules, board)?;
        solution.moves().try_for_each(|step| replay.play(step))?;
        ensure!(replay.finish()? == solution.cost(), "the moves of {name} have another cost");
        proofs.push((time, solution.cost()));
    }
    let (time, par) = proofs.into_iter().max().context("no seeds")?;
    report::figure(name, Usage { time, memory: None }, &format!("par {par}"));
    Ok(())
}

fn random(rules: &Rules, rng: &mut Rng) -> Result<Board> {
    let shape = rules.shape().context("no shape")?;
    Ok(Board::new(shape.clone(), (0..shape.cells()).map(|_| rng.u8(..rules.states() as u8)))?)
}

/// A dark board after each button is pressed a random number of times.
fn pressed(rules: &Rules, buttons: usize, rng: &mut Rng) -> Result<Board> {
    let shape = rules.shape().context("no shape")?;
    let mut replay = Replay::new(rules, Board::new(shape.clone(), vec![0; shape.cells()])?)?;
    for button in 1..=buttons {
        for _ in 0..rng.u8(..rules.states() as u8) {
            replay.play(Move::Press(button))?;
        }
    }
    Ok(replay.board().clone())
}
