//! Small boards in bulk, beside `tr`, which only reads the same text and writes it out again.

use std::collections::VecDeque;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use fastrand::Rng;
use unlit::{Limits, Rules, Shape, Solver};

use crate::job::{self, Job, race};
use crate::report;
use crate::workshop::Workshop;

const BOARDS: usize = 10_000_000;
const ROUNDS: usize = 21;

pub fn run(workshop: &Workshop) -> Result<()> {
    let (classic, turn_off) = (Square::new(5, None), Square::new(4, Some(2)));
    let (ecu_boards, topcoder_boards) = (classic.solvable_boards(), turn_off.solvable_boards());
    let compare = |case: &str, file, job: Job, check: &dyn Fn(&str) -> bool| {
        let job = job.stdin(file);
        ensure!(check(str::from_utf8(&job.capture()?.1)?), "wrong answers for {case}");
        let [ours, tr] = race(ROUNDS, [&job, &Job::new("tr").args(["X", "Y"]).stdin(file)])?;
        report::compare(case, ours, "tr X Y", tr);
        Ok(())
    };
    let ecu = workshop.input("ecu.txt", |out| write_ecu(out, &ecu_boards, "\n", ""))?;
    let spaced = workshop.input("ecu-crlf.txt", |out| write_ecu(out, &ecu_boards, "\r\n", "\r\n"))?;
    let topcoder = workshop.input("topcoder.txt", |out| write_topcoder(out, &topcoder_boards))?;
    let moves = |text: &str| classic.accepts_moves(&ecu_boards, text);
    let costs = |text: &str| turn_off.accepts_costs(&topcoder_boards, text);
    compare("10 M ECU boards", &ecu, workshop.unlit("solve"), &moves)?;
    compare("10 M ECU boards, one thread", &ecu, workshop.unlit("solve --threads 1"), &moves)?;
    compare("10 M ECU boards, CRLF and blank lines", &spaced, workshop.unlit("solve"), &moves)?;
    compare("10 M TopCoder boards", &topcoder, workshop.unlit("solve"), &costs)?;

    library("classic", &classic, &ecu_boards)?;
    library("TurnOffLights", &turn_off, &topcoder_boards)?;

    let one_ecu = workshop.input("ecu-1.txt", |out| write_ecu(out, &ecu_boards[..1], "\n", ""))?;
    let one_topcoder = workshop.input("topcoder-1.txt", |out| write_topcoder(out, &topcoder_boards[..1]))?;
    let [one_ecu, one_topcoder] = [one_ecu, one_topcoder].map(|file| workshop.unlit("solve").stdin(&file));
    ensure!(classic.accepts_moves(&ecu_boards[..1], str::from_utf8(&one_ecu.capture()?.1)?));
    ensure!(turn_off.accepts_costs(&topcoder_boards[..1], str::from_utf8(&one_topcoder.capture()?.1)?));
    let [one_ecu, one_topcoder, nothing] = race(101, [&one_ecu, &one_topcoder, &Job::new("/bin/true")])?;
    report::compare("One ECU board from a cold start", one_ecu, "/bin/true", nothing);
    report::compare("One TopCoder board from a cold start", one_topcoder, "/bin/true", nothing);
    Ok(())
}

/// Times `solve_many` from a byte a cell to a byte a button, the making of its arrays included.
fn library(name: &str, square: &Square, boards: &[u32]) -> Result<()> {
    let (shape, rules) = (Shape::rectangle(square.side, square.side), Rules::default());
    let solver =
        Solver::new(&square.hold_cost.into_iter().fold(rules, |r, cost| r.with_hold_cost(cost.into())))?;
    let cells = |&board: &u32| (0..shape.cells()).map(move |cell| (board >> cell & 1) as u8);
    let states: Vec<_> = boards.iter().flat_map(cells).collect();
    let solve = || solver.solve_many(&shape, &states, &Limits::default());
    let pars = boards.iter().map(|&board| u64::from(square.pars[board as usize]));
    ensure!(solve()?.costs.into_iter().eq(pars), "wrong costs from solve_many");
    let usage = job::time(ROUNDS, solve);
    let rate = boards.len() as f64 / usage.time.as_secs_f64() / 1e6;
    report::figure(
        &format!("10 M {name} boards, solve_many"),
        usage,
        &format!("{rate:.0} M boards a second"),
    );
    Ok(())
}

/// Plain Lights Out on a square, with the par of every board from a search that knows no algebra.
struct Square {
    side: usize,
    hold_cost: Option<u8>,
    pluses: Vec<u32>,
    pars: Vec<u8>,
}

impl Square {
    fn new(side: usize, hold_cost: Option<u8>) -> Self {
        let cells = 0..side * side;
        let near = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) <= 1;
        let plus = |button| cells.clone().filter(|&cell| near(button, cell)).map(|cell| 1 << cell).sum();
        let pluses: Vec<u32> = cells.clone().map(plus).collect();
        let holds = cells.clone().filter_map(|cell| Some((1 << cell, hold_cost?)));
        let moves: Vec<_> = pluses.iter().map(|&plus| (plus as usize, 1)).chain(holds).collect();
        let mut pars = vec![u8::MAX; 1 << cells.end];
        pars[0] = 0;
        let mut queue = VecDeque::from([0]);
        while let Some(board) = queue.pop_front() {
            for &(toggled, cost) in &moves {
                if pars[board] + cost < pars[board ^ toggled] {
                    pars[board ^ toggled] = pars[board] + cost;
                    queue.push_back(board ^ toggled);
                }
            }
        }
        Self { side, hold_cost, pluses, pars }
    }

    fn solvable_boards(&self) -> Vec<u32> {
        let mut rng = Rng::with_seed(1);
        let boards = std::iter::repeat_with(|| rng.u32(..self.pars.len() as u32));
        boards.filter(|&board| self.pars[board as usize] != u8::MAX).take(BOARDS).collect()
    }

    fn accepts_moves(&self, boards: &[u32], text: &str) -> bool {
        each_line(boards, text, |board, line| {
            let mut numbers = line.split(' ').map(|number| number.parse::<usize>().ok());
            let (cost, par) = (numbers.next()??, usize::from(self.pars[board as usize]));
            let press = |(left, count), button: Option<usize>| {
                Some((left ^ self.pluses.get(button?.checked_sub(1)?)?, count + 1))
            };
            Some(cost == par && numbers.try_fold((board, 0), press)? == (0, par))
        })
    }

    fn accepts_costs(&self, boards: &[u32], text: &str) -> bool {
        each_line(boards, text, |board, line| Some(self.pars[board as usize] == line.parse::<u8>().ok()?))
    }
}

fn each_line(boards: &[u32], text: &str, is_right: impl Fn(u32, &str) -> Option<bool>) -> bool {
    text.lines().count() == boards.len()
        && boards.iter().zip(text.lines()).all(|(&board, line)| is_right(board, line) == Some(true))
}

fn row<const SIDE: usize>(board: u32, row: usize, symbols: &[u8; 2]) -> [u8; SIDE] {
    std::array::from_fn(|column| symbols[(board >> (SIDE * row + column) & 1) as usize])
}

fn write_ecu(out: &mut dyn Write, boards: &[u32], newline: &str, between: &str) -> io::Result<()> {
    write!(out, "{}{newline}", boards.len())?;
    for (index, &board) in boards.iter().enumerate() {
        out.write_all(if index > 0 { between.as_bytes() } else { b"" })?;
        for at in 0..5 {
            out.write_all(&row::<5>(board, at, b"-X"))?;
            out.write_all(newline.as_bytes())?;
        }
    }
    Ok(())
}

fn write_topcoder(out: &mut dyn Write, boards: &[u32]) -> io::Result<()> {
    for &board in boards {
        for at in 0..4 {
            out.write_all(if at == 0 { b"{\"" } else { b"\", \"" })?;
            out.write_all(&row::<4>(board, at, b"01"))?;
        }
        out.write_all(b"\"}\n")?;
    }
    Ok(())
}
