//! What the commands do differently where the cells are counters.

use std::io::Write;

use unlit::Limits;
use unlit::batch::{Attempt, BatchError, Job, Listener};
use unlit::counters::judge::Claim;
use unlit::counters::kit::{Blueprint, Kit};
use unlit::counters::write::write_grid;
use unlit::format::{Format, WriteError};
use unlit::session::Session;

use crate::args::{BoardArgs, Origin, Search};
use crate::console::{Stdout, note};
use crate::{Failure, Status};

/// Tells someone at a terminal that input in this format poses a second puzzle.
pub fn mention(format: Format) {
    if format == Format::Aoc && Stdout::is_terminal() {
        note("these answers are for the lights, which is part one; --counters answers part two");
    }
}

/// Does a job for every machine.
pub fn run(
    boards: &BoardArgs,
    job: &mut impl Job<Kit, Extra = ()>,
    session: &Session,
    search: &Search,
) -> Result<(), Failure> {
    if boards.is_all_on() {
        return Err(Failure::new(
            "--all-on cannot be used with counters: give the number that each starts at",
        ));
    }
    let mut batch = search.batch();
    boards.inputs().try_for_each(|input| {
        let input = input?;
        let name = input.name.clone();
        let listener = |event| search.announce(event, Origin::Input(&name));
        batch
            .run_machines(job, input, session.options(), &listener)
            .map_err(|error| Failure::of_batch(&name, error))
    })
}

/// Writes the counters of each machine, after the presses that `after` lists.
pub fn show(
    boards: &BoardArgs,
    after: &str,
    format: Option<Format>,
    session: &Session,
) -> Result<Status, Failure> {
    if format != Some(Format::Grid) {
        return Err(Failure::new("counters can only be shown as a grid"));
    }
    let presses = Claim::from_presses(after).map_err(|error| Failure::new(format!("--after: {error}")))?;
    let mut job = Show { presses, is_first: true };
    Search::run_unlimited(|search| run(boards, &mut job, session, &search))?;
    Ok(Status::Success)
}

struct Show {
    presses: Claim,
    is_first: bool,
}

impl Job<Kit> for Show {
    type Extra = ();
    type Outcome = Vec<u8>;

    fn work(
        &self,
        kit: Kit,
        (): &(),
        blueprint: &Blueprint,
        _: &Limits,
    ) -> Result<Attempt<Vec<u8>>, BatchError> {
        let machine = blueprint.assemble(kit).map_err(BatchError::Boards)?;
        let values = self
            .presses
            .play(&machine)
            .map_err(|mistake| WriteError::Unfit(format!("--after: {mistake}")))?;
        let mut text = Vec::new();
        write_grid(&mut text, machine.shape(), &values, 0)?;
        Ok(Attempt { outcome: text, is_final: true })
    }

    fn report(&mut self, text: Vec<u8>, _: Listener) -> Result<(), BatchError> {
        if !std::mem::take(&mut self.is_first) {
            writeln!(Stdout)?;
        }
        Ok(Stdout.write_all(&text)?)
    }
}
