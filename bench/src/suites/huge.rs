//! Large boards, where the work is algebra and not search.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use unlit::verify::Replay;
use unlit::{Move, Pattern, Rules, Shape, Wrap};

use crate::job::{Job, Usage, race};
use crate::report;
use crate::scramble::scrambled;
use crate::workshop::{self, ROOT, Workshop};

const ROUNDS: usize = 5;

pub fn run(workshop: &Workshop) -> Result<()> {
    // These sizes have one solution for every board. The second has a tenth of the first one's cells.
    for (rows, columns) in [(20_000, 20_000), (6_322, 6_322), (3, 10_000_000), (10_000_000, 3)] {
        let (file, job) = bitmap(workshop, rows, columns)?;
        let [ours, tr] = race(2 * ROUNDS + 1, [&job, &Job::new("tr").args(["X", "Y"]).stdin(&file)])?;
        let size = fs::metadata(&file)?.len() as f64 / f64::from(1 << 20);
        report::compare(&format!("{rows}x{columns} bitmap of {size:.1} MiB"), ours, "tr X Y", tr);
    }
    variants(workshop)?;
    row_column_check(workshop)?;
    let m4ri = workshop.path("m4ri");
    let mut compile = Command::new("cc");
    compile.args(["-O2", "bench/peers/m4ri.c", "-lm4ri", "-lm", "-o"]).arg(&m4ri);
    if workshop::prepare(&mut compile).is_err() {
        eprintln!("M4RI is left out: it needs a C compiler and the library (libm4ri-dev on Debian)");
        return Ok(());
    }
    let (file, job) = bitmap(workshop, 200, 200)?;
    let (theirs, presses) = Job::new(&m4ri).args(["solve"]).stdin(&file).capture()?;
    ensure!(clears(&presses, &fs::read(&file)?, 200, 200), "wrong answer from M4RI");
    let [ours] = race(21, [&job])?;
    report::compare("200x200 bitmap", ours, "M4RI", theirs);
    [4096, 16_384].into_iter().try_for_each(|side| dense(workshop, &m4ri, side))
}

/// A random P4 bitmap, and the job that solves it, once its answer is checked.
fn bitmap(workshop: &Workshop, rows: usize, columns: usize) -> Result<(PathBuf, Job)> {
    let file = workshop.input(&format!("{rows}x{columns}.pbm"), |out| {
        write!(out, "P4\n{columns} {rows}\n")?;
        out.write_all(&random_bytes(rows * columns.div_ceil(8)))
    })?;
    let job = workshop.unlit("solve").stdin(&file);
    ensure!(clears(&job.capture()?.1, &fs::read(&file)?, rows, columns), "wrong answer for {rows}x{columns}");
    Ok((file, job))
}

fn random_bytes(count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    Rng::with_seed(1).fill(&mut bytes);
    bytes
}

/// Whether one P4 bitmap's presses turn off another's lights.
fn clears(presses: &[u8], lights: &[u8], rows: usize, columns: usize) -> bool {
    let stride = columns.div_ceil(8);
    let header = lights.len() - rows * stride;
    let at = |bitmap: &[u8], row: usize, column: usize| {
        row < rows && column < columns && bitmap[header + row * stride + column / 8] << (column % 8) >= 0x80
    };
    let is_off = |row: usize, column: usize| {
        let plus = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)];
        let pressed =
            plus.map(|(y, x)| at(presses, row.wrapping_add_signed(y), column.wrapping_add_signed(x)));
        !pressed.into_iter().fold(at(lights, row, column), |lit, pressed| lit ^ pressed)
    };
    presses.len() == lights.len()
        && presses[..header] == lights[..header]
        && (0..rows).all(|row| (0..columns).all(|column| is_off(row, column)))
}

fn variants(workshop: &Workshop) -> Result<()> {
    let mut rng = Rng::with_seed(2);
    let holes = Shape::from_rows([[(); 300]; 300].map(|row| row.map(|()| rng.u8(..10) > 0)));
    let (holes, grid) = (Rules::default().with_shape(holes), Rules::grid);
    for (name, options, rules) in [
        ("700x701 torus", "--wrap both", grid(700, 701).with_wrap(Wrap::Both)),
        ("700x700 king", "--pattern king", grid(700, 700).with_pattern(Pattern::King)),
        ("400x400 knight", "--pattern knight", grid(400, 400).with_pattern(Pattern::Knight)),
        ("300x300 row-column", "--pattern row-column", grid(300, 300).with_pattern(Pattern::RowColumn)),
        (
            "1000x1000 with locked buttons",
            "--locked 7,500500,999999",
            grid(1000, 1000).with_locked([7, 500_500, 999_999]),
        ),
        ("2000x2000 lines", "--pattern lines", grid(2000, 2000).with_pattern(Pattern::Lines)),
        ("500x500 with 3 states", "--states 3", grid(500, 500).with_states(3)),
        ("500x500 with 6 states", "--states 6", grid(500, 500).with_states(6)),
        ("299x299 with 8 states", "--states 8", grid(299, 299).with_states(8)),
        ("300x300 with a tenth as holes", "", holes.clone()),
        ("300x300 with a tenth as holes and 3 states", "--states 3", holes.with_states(3)),
    ] {
        let (board, _) = scrambled(&rules, 3)?;
        let text = board.to_string().replace('/', "\n");
        let file = workshop.input(&format!("{name}.txt"), |out| writeln!(out, "{text}"))?;
        let job = workshop.unlit(&format!("solve --any --output moves {options}")).stdin(&file);
        let mut replay = Replay::new(&rules, board)?;
        for button in str::from_utf8(&job.capture()?.1)?.split_whitespace().skip(1) {
            replay.play(Move::Press(button.parse()?))?;
        }
        replay.finish().with_context(|| format!("wrong answer for {name}"))?;
        let [ours] = race(ROUNDS, [&job])?;
        report::figure(name, ours, "any solution");
    }
    Ok(())
}

/// Half a million presses, each of which changes 1,999 cells.
fn row_column_check(workshop: &Workshop) -> Result<()> {
    let (board, presses) = scrambled(&Rules::grid(1000, 1000).with_pattern(Pattern::RowColumn), 3)?;
    let text = board.to_string().replace('/', "\n");
    let board = workshop.input("row-column.txt", |out| writeln!(out, "{text}"))?;
    let answer = workshop.input("row-column-answer.txt", |out| {
        write!(out, "{}", presses.len())?;
        presses.iter().try_for_each(|button| write!(out, " {button}"))
    })?;
    let job = workshop.unlit("check --pattern row-column").args([board, answer]);
    ensure!(job.capture()?.1.starts_with(b"board 1: right"), "a right answer was not accepted");
    let [ours] = race(ROUNDS, [&job])?;
    report::figure("Checking a 1000x1000 row-column answer", ours, "");
    Ok(())
}

/// Elimination alone, on one thread. Our kernel is private, so it runs in a unit test that checks a solution.
fn dense(workshop: &Workshop, m4ri: &Path, side: usize) -> Result<()> {
    let file =
        workshop.input(&format!("matrix-{side}"), |out| out.write_all(&random_bytes(side * side / 8)))?;
    let test =
        "--quiet --release --package unlit-solve --lib -- --ignored --nocapture time_binary_elimination";
    let cargo = Job::new(env!("CARGO")).args(["test", "--manifest-path", &format!("{ROOT}/Cargo.toml")]);
    let jobs = [cargo.args(test.split(' ')), Job::new(m4ri).args(["rank"])].map(|job| job.stdin(&file));
    let [ours, theirs] =
        jobs.each_ref().map(|job| (0..3).map(|_| rank_and_time(job)).collect::<Result<Vec<_>>>());
    let [(rank, ours), (their_rank, theirs)] =
        [ours?, theirs?].map(|mut runs| *runs.select_nth_unstable(1).1);
    ensure!(rank == their_rank, "the rank is {rank}, but M4RI finds {their_rank}");
    let [ours, theirs] = [ours, theirs].map(|time| Usage { time, memory: None });
    report::compare(&format!("Dense elimination, {side} unknowns"), ours, "M4RI", theirs);
    Ok(())
}

/// Reads the line `rank R in T ns`.
fn rank_and_time(job: &Job) -> Result<(usize, Duration)> {
    let output = String::from_utf8(job.capture()?.1)?;
    let line =
        output.lines().find_map(|line| line.strip_prefix("rank ")?.strip_suffix(" ns")?.split_once(" in "));
    let (rank, nanos) = line.context("no rank in the output")?;
    Ok((rank.parse()?, Duration::from_nanos(nanos.parse()?)))
}
