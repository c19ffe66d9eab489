//! `solve`, `check` and `show` where the cells are counters.

use std::io::{BufReader, Write};

use unlit::counters::{Answer, Machine, Reader};
use unlit::format::{Format, Options, Output};
use unlit::frontend::counters::{Claim, Judge, caption, claims, write_answer, write_grid};
use unlit::frontend::{Event, Remark, Tally, Total, default_output};
use unlit::judge::{Mistake, Verdict};

use crate::args::{BoardArgs, Origin, Search};
use crate::console::{Input, Stdout, note};
use crate::{Failure, Status};

/// A machine, and where it was read.
struct Entry<'a> {
    machine: Machine,
    format: Format,
    input: &'a str,
    line: u64,
}

/// Tells someone at a terminal that input in this format poses a second puzzle.
pub fn mention(format: Format) {
    if format == Format::Aoc && Stdout::is_terminal() {
        note("these answers are for the lights, which is part one; --counters answers part two");
    }
}

/// Writes the answer to each machine.
pub fn solve(
    boards: &BoardArgs,
    mut output: Option<Output>,
    options: &Options,
    search: &Search,
) -> Result<Status, Failure> {
    let (mut total, mut is_first) = (Total::default(), true);
    let solved = for_each(boards, options, |entry| {
        let output = *output.get_or_insert(default_output(entry.format, Stdout::is_terminal()));
        let answer = answer(&entry, &mut total, search)?;
        if !std::mem::take(&mut is_first) && matches!(output, Output::Drawing | Output::Grid) {
            writeln!(Stdout)?;
        }
        write_answer(&mut Stdout, output, &entry.machine, &answer)?;
        remark_on(&entry, &answer, matches!(output, Output::Drawing | Output::Json), search);
        Ok(())
    });
    solved.or_else(Failure::unless_closed)?;
    Ok(search.status(total.tally()))
}

/// Writes the sum of the costs.
pub fn add_up(boards: &BoardArgs, options: &Options, search: &Search) -> Result<Status, Failure> {
    let mut total = Total::default();
    for_each(boards, options, |entry| {
        remark_on(&entry, &answer(&entry, &mut total, search)?, false, search);
        Ok(())
    })?;
    writeln!(Stdout, "{total}")?;
    Ok(search.status(total.tally()))
}

fn answer(entry: &Entry, total: &mut Total, search: &Search) -> Result<Answer, Failure> {
    let answer = entry.machine.solve_within(&search.limits);
    search.monitor.finish();
    let answer = answer?;
    total.add(answer.status(), answer.solution().map_or(0, |solution| solution.cost()));
    Ok(answer)
}

fn remark_on(entry: &Entry, answer: &Answer, shows_proof: bool, search: &Search) {
    let remark = match answer {
        Answer::Unknown(limit) => Remark::Unknown(*limit),
        Answer::Feasible(_) if !shows_proof => Remark::Unproven(caption(answer)),
        _ => return,
    };
    search.announce(Event::Remark(entry.line, remark), Origin::Input(entry.input));
}

/// Writes the counters of each machine, after the presses that `after` lists.
pub fn show(
    boards: &BoardArgs,
    after: &str,
    format: Option<Format>,
    options: &Options,
) -> Result<Status, Failure> {
    if format != Some(Format::Grid) {
        return Err(Failure::new("counters can only be shown as a grid"));
    }
    let presses =
        Claim::from_presses(after).map_err(|error| Failure::new(format!("--after: {}", error.message())))?;
    let mut is_first = true;
    for_each(boards, options, |Entry { machine, .. }| {
        let values = presses.play(&machine).map_err(|mistake| Failure::new(format!("--after: {mistake}")))?;
        if !std::mem::take(&mut is_first) {
            writeln!(Stdout)?;
        }
        Ok(write_grid(&mut Stdout, machine.shape(), &values, 0)?)
    })?;
    Ok(Status::Success)
}

/// Writes a verdict on each answer.
pub fn check(
    judge: Judge,
    boards: Input,
    answers: Input,
    options: &Options,
    search: &Search,
) -> Result<Status, Failure> {
    let name = answers.name.clone();
    let mut claims =
        claims(BufReader::new(answers)).map(|claim| claim.map_err(|error| Failure::reading(&name, error)));
    let (mut tally, mut number, mut on_solver) = (Tally::default(), 0u64, 0);
    let mut report = |verdict: Verdict| {
        search.monitor.finish();
        number += 1;
        tally.negative += u64::from(matches!(verdict, Verdict::Wrong(_)));
        tally.unknown += u64::from(verdict == Verdict::Undecided);
        Ok(writeln!(Stdout, "board {number}: {verdict}")?)
    };
    let judged = read(boards, options, &mut |Entry { machine, .. }| match claims.next() {
        Some(claim) => {
            let ruling = judge.ruling(&machine, &claim?, &search.limits)?;
            on_solver += u64::from(ruling.rests_on_solver);
            report(ruling.verdict)
        }
        None => report(Verdict::Wrong(Mistake::Missing)),
    });
    judged
        .and_then(|()| {
            claims.try_for_each(|claim| claim.and_then(|_| report(Verdict::Wrong(Mistake::Extra))))
        })
        .or_else(Failure::unless_closed)?;
    if judge.demands_par {
        super::check::note_trust(on_solver, number);
    }
    Ok(search.status(tally))
}

fn for_each(
    boards: &BoardArgs,
    options: &Options,
    mut visit: impl FnMut(Entry) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if boards.is_all_on() {
        return Err(Failure::new(
            "--all-on cannot be used with counters: give the number that each starts at",
        ));
    }
    boards.inputs().try_for_each(|input| read(input?, options, &mut visit))
}

fn read(
    input: Input,
    options: &Options,
    visit: &mut dyn FnMut(Entry) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let name = input.name.clone();
    let blame = |error| Failure::reading(&name, error);
    let mut reader = Reader::new(BufReader::new(input), options).map_err(blame)?;
    reader.take_notes().iter().for_each(note);
    while let Some(machine) = reader.next() {
        visit(Entry {
            machine: machine.map_err(blame)?,
            format: reader.format(),
            input: &name,
            line: reader.line(),
        })?;
        Failure::if_interrupted()?;
    }
    Ok(())
}
