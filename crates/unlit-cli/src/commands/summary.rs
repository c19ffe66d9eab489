//! `unlit solve --summary`: one report on a pack of levels, in place of an answer for each.

use std::fmt::Display;
use std::io::{self, Write};

use unlit::analyze::Summary;
use unlit::format::Histogram;
use unlit::frontend::Solvers;

use crate::args::Search;
use crate::boards::Boards;
use crate::console::{Stdout, interrupt};
use crate::{Failure, Status};

/// Reports on the boards that were read, even if a later one is at fault.
pub fn run(
    mut inputs: impl Iterator<Item = Result<Boards, Failure>>,
    search: &Search,
) -> Result<Status, Failure> {
    let (mut summary, mut solvers) = (Summary::default(), Solvers::default());
    let limits = search.limits.with_any_repair();
    let read = inputs.try_for_each(|boards| {
        let mut boards = boards?;
        while let Some(entry) = boards.read()? {
            let answer = solvers.get(&entry.rules)?.solve_within(entry.board.clone(), &limits);
            search.monitor.finish();
            summary.add(&entry.rules, &entry.board, entry.name.as_deref(), &answer?)?;
            interrupt::check()?;
        }
        Ok::<_, Failure>(())
    });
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

fn write(summary: &Summary) -> io::Result<()> {
    writeln!(Stdout, "Boards: {}", summary.boards())?;
    if summary.pars().next().is_some() {
        let histogram: Histogram = summary.pars().map(|(par, boards)| (par, boards as f64, boards)).collect();
        write!(Stdout, "\n{histogram}")?;
    }
    list("Unsolvable", summary.unsolvable().iter())?;
    if !summary.unproven().is_empty() {
        list("Par not proven", summary.unproven().iter())?;
    }
    list("Duplicates", summary.duplicates().iter().map(|(copy, first)| format!("{copy} repeats {first}")))
}

fn list(heading: &str, mut lines: impl ExactSizeIterator<Item = impl Display>) -> io::Result<()> {
    writeln!(Stdout, "\n{heading}: {}", lines.len())?;
    lines.try_for_each(|line| writeln!(Stdout, "  {line}"))
}
