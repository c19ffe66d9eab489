//! Counts of the cheapest solutions, and levels that have one.

use anyhow::{Context, Result, ensure};
use unlit::format::{Options, Reader};
use unlit::{Board, Limits, Rules, Solver};

use crate::job::race;
use crate::report;
use crate::workshop::Workshop;

const ROUNDS: usize = 3;

pub fn run(workshop: &Workshop) -> Result<()> {
    count(workshop, "39x39", "--size 39x39", &Rules::default())?;
    count(workshop, "12x12 with holds", "--size 12x12 --hold-cost 2", &Rules::default().with_hold_cost(2))?;

    let job = workshop.unlit("generate --one-solution --par 5..15 --count 300 --seed 1");
    let boards = read(&job.capture()?.1)?;
    ensure!(boards.len() == 300, "levels are missing");
    for board in boards {
        ensure!(ties(&Rules::default(), &board)? == "1", "{board} has several cheapest solutions");
    }
    let [usage] = race(ROUNDS, [&job])?;
    report::figure("300 classic levels with one solution", usage, "");
    Ok(())
}

/// The count is checked against that of the board's transpose, which the search meets in another order.
fn count(workshop: &Workshop, name: &str, options: &str, rules: &Rules) -> Result<()> {
    let text = workshop.unlit(&format!("generate {options} --seed 1")).capture()?.1;
    let file = workshop.input(&format!("Ties {name}.txt"), |out| out.write_all(&text))?;
    let job =
        workshop.unlit(&format!("solve {options} --list 0 --output json --time-limit none")).stdin(&file);

    let board = read(&text)?.pop().context("no board")?;
    let (states, side) = (Vec::from_iter(board.states()), board.shape().rows());
    let transposed = (0..states.len()).map(|cell| states[cell % side * side + cell / side]);
    let count = ties(rules, &Board::new(board.shape().clone(), transposed)?)?;
    let answer = String::from_utf8(job.capture()?.1)?;
    ensure!(answer.contains(&format!(r#""cheapest_count":"{count}""#)), "wrong count for {name}");

    let [usage] = race(ROUNDS, [&job])?;
    report::figure(&format!("Count for a random {name}"), usage, &format!("{count} cheapest"));
    Ok(())
}

fn read(text: &[u8]) -> Result<Vec<Board>> {
    Reader::new(text, &Options::default())?.map(|entry| Ok(entry?.board)).collect()
}

fn ties(rules: &Rules, board: &Board) -> Result<String> {
    let answer = Solver::new(rules)?.solve_within(board.clone(), &Limits::default().with_ties(0))?;
    Ok(answer.solution().and_then(|best| best.ties()).context("no solution")?.count().to_string())
}
