//! `unlit solve --summary`: one report on a pack of levels, in place of an answer for each.

use std::fmt::Display;
use std::io::{self, Write};

use unlit::analyze::Summary;
use unlit::format::{Entry, Options};
use unlit::frontend::{Attempt, BatchError, Histogram, Job, Listener};
use unlit::{Answer, Limits, Solver};

use crate::args::{BoardArgs, Search, Writes};
use crate::console::Stdout;
use crate::{Failure, Status};

#[derive(Default)]
struct Summarize(Summary);

impl Job for Summarize {
    type Extra = ();
    type Outcome = (Entry, Answer);

    fn work(
        &self,
        entry: Entry,
        (): &(),
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Attempt<Self::Outcome>, BatchError> {
        Ok(Attempt::at_par(solver, entry.board.clone(), limits)?.map(|answer| (entry, answer)))
    }

    fn report(&mut self, (entry, answer): Self::Outcome, _: Listener) -> Result<(), BatchError> {
        Ok(self.0.add(&entry.rules, &entry.board, entry.name.as_deref(), &answer)?)
    }
}

/// Reports on the boards that were read, even if a later one is at fault.
pub fn run(boards: &BoardArgs, options: &Options, search: &Search) -> Result<Status, Failure> {
    let mut job = Summarize::default();
    let read = boards.run(&mut job, Writes::AtTheEnd, options, search);
    let Summarize(summary) = job;
    if read.is_ok() || summary.boards() > 0 {
        write(&summary)?;
    }
    read?;
    Ok(match (summary.unproven(), summary.unsolvable()) {
        ([], []) => Status::Success,
        ([], _) => Status::Negative,
        _ => Status::Limited,
    })
}

/// How many boards there are, and how many have each par.
pub fn write_pars(summary: &Summary) -> io::Result<()> {
    writeln!(Stdout, "Boards: {}", summary.boards())?;
    if summary.pars().next().is_some() {
        let histogram: Histogram = summary.pars().map(|(par, boards)| (par, boards as f64, boards)).collect();
        write!(Stdout, "\n{histogram}")?;
    }
    Ok(())
}

fn write(summary: &Summary) -> io::Result<()> {
    write_pars(summary)?;
    list("Unsolvable", summary.unsolvable().iter())?;
    if !summary.unproven().is_empty() {
        list("Par not proven", summary.unproven().iter())?;
    }
    list("Duplicates", summary.duplicates().iter().map(|(copy, first)| format!("{copy} repeats {first}")))
}

pub fn list(heading: &str, mut lines: impl ExactSizeIterator<Item = impl Display>) -> io::Result<()> {
    writeln!(Stdout, "\n{heading}: {}", lines.len())?;
    lines.try_for_each(|line| writeln!(Stdout, "  {line}"))
}
