//! Small boards in bulk, beside `tr`, which only reads the same text and writes it out again.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use unlit::{Limits, Rules, Shape, Solver};

use crate::job::{self, Job, race};
use crate::report;
use crate::square::{Square, row, write_ecu};
use crate::workshop::Workshop;

const BOARDS: usize = 10_000_000;
const ROUNDS: usize = 21;

pub fn run(workshop: &Workshop) -> Result<()> {
    let (classic, turn_off) = (Square::new(5, None), Square::new(4, Some(2)));
    let (ecu_boards, topcoder_boards) = (classic.solvable_boards(BOARDS), turn_off.solvable_boards(BOARDS));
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
