//! Making levels, and the facts of rules.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use unlit::format::{Options, Reader};
use unlit::{Answer, Game, Rules, Solver};

use crate::job::{Job, race};
use crate::report;
use crate::workshop::Workshop;

const ROUNDS: usize = 3;

pub fn run(workshop: &Workshop) -> Result<()> {
    nullities(workshop, "squares", 25_000, false)?;
    nullities(workshop, "tori", 1_000, true)?;
    levels(workshop, 5, 15, 7_350)?;
    levels(workshop, 9, 33, 10)?;
    levels(workshop, 9, 37, 1)?;
    in_bulk(workshop, 5_000_000)?;
    distribution(workshop, "2000", 3u64.pow(22))?;
    distribution(workshop, "cube", 1 << 48)
}

/// Small sizes are checked by elimination. Large ones obey known laws that tie each size to about its half.
fn nullities(workshop: &Workshop, name: &str, sides: usize, wraps: bool) -> Result<()> {
    let wrap = if wraps { "both" } else { "none" };
    let job = workshop.unlit(&format!("analyze --size 1..{sides} --wrap {wrap} --output csv"));
    let found = column(&job, "nullity")?;
    ensure!(found.len() == sides, "{} {name} are missing", sides - found.len());
    for (side, &nullity) in (1..).zip(&found) {
        let half = || found[side / 2 - 1];
        let is_right = match (side, wraps, side % 2) {
            (..=11, ..) => nullity == plain_nullity(side, wraps),
            (_, true, 0) => nullity == 2 * half(),
            (_, false, 1) => nullity == 2 * half() + if side % 3 == 2 { 2 } else { 0 },
            _ => nullity % 4 == 0 && nullity <= 2 * side as u64,
        };
        ensure!(is_right, "wrong nullity for {name} of side {side}");
    }
    let [usage] = race(ROUNDS, [&job])?;
    report::figure(&format!("Nullities of all {name} to {sides}"), usage, "");
    Ok(())
}

fn plain_nullity(side: usize, wraps: bool) -> u64 {
    let apart =
        |a: usize, b: usize| if wraps { a.abs_diff(b).min(side - a.abs_diff(b)) } else { a.abs_diff(b) };
    let cells = 0..side * side;
    let mut basis: Vec<u128> = Vec::new();
    for a in cells.clone() {
        let plus = cells.clone().filter(|b| apart(a / side, b / side) + apart(a % side, b % side) <= 1);
        let rest = basis.iter().fold(plus.map(|b| 1 << b).sum(), |rest: u128, row| rest.min(rest ^ row));
        basis.extend((rest != 0).then_some(rest));
    }
    (cells.end - basis.len()) as u64
}

fn levels(workshop: &Workshop, side: usize, par: u64, count: usize) -> Result<()> {
    let job = workshop.unlit(&format!("generate --size {side}x{side} --par {par} --count {count} --seed 1"));
    let pars = pars_of_distinct(&job.capture()?.1, &Rules::grid(side, side))?;
    ensure!(pars == vec![par; count], "wrong boards for par {par}");
    let [usage] = race(ROUNDS, [&job])?;
    report::figure(&format!("Generate {count} of {side}x{side} at par {par}"), usage, "");
    Ok(())
}

fn in_bulk(workshop: &Workshop, count: usize) -> Result<()> {
    let generate = workshop.unlit(&format!("generate --count {count} --seed 1 --output ecu"));
    let text = generate.capture()?.1;
    ensure!(pars_of_distinct(&text, &Rules::grid(5, 5))?.len() == count, "boards are missing");
    let file = workshop.input("generated.txt", |out| out.write_all(&text))?;
    let [generate, solve] = race(2 * ROUNDS + 1, [&generate, &workshop.unlit("solve").stdin(&file)])?;
    report::compare(&format!("Generate {} M ECU boards", count / 1_000_000), generate, "solving them", solve);
    Ok(())
}

fn distribution(workshop: &Workshop, game: &str, solvable: u64) -> Result<()> {
    let job = workshop.unlit(&format!("analyze --game {game} --distribution --output csv"));
    let boards = column(&job, "boards")?;
    let buttons = game.parse::<Game>()?.rules().shape().context("a game has a shape")?.cells() as u64;
    ensure!(boards.iter().sum::<u64>() == solvable && boards[..2] == [1, buttons], "wrong counts for {game}");
    let [usage] = race(1, [&job])?;
    report::figure(&format!("Boards by par, {game}"), usage, &format!("worst case {}", boards.len() - 1));
    Ok(())
}

/// The proven par of each board, if all are different and solvable.
fn pars_of_distinct(text: &[u8], rules: &Rules) -> Result<Vec<u64>> {
    let (solver, mut seen) = (Solver::new(rules)?, HashSet::new());
    let par = |entry: Result<unlit::format::Entry, _>| {
        let board = entry?.board;
        let lights = board.states().fold(0, |lights, state| lights << 1 | u128::from(state));
        ensure!(seen.insert(lights), "{board} came out twice");
        match solver.solve(&board)? {
            Answer::Optimal(solution) => Ok(solution.cost()),
            answer => anyhow::bail!("{board} is {answer}"),
        }
    };
    Reader::new(text, &Options::default())?.map(par).collect()
}

/// A column of numbers from a job that writes CSV.
fn column(job: &Job, name: &str) -> Result<Vec<u64>> {
    let text = String::from_utf8(job.capture()?.1)?;
    let mut rows = text.lines().map(|line| line.split(','));
    let index =
        rows.next().and_then(|mut names| names.position(|field| field == name)).context("no such column")?;
    rows.map(|mut row| Ok(row.nth(index).context("a short row")?.parse()?)).collect()
}
