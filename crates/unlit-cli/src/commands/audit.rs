//! `unlit audit`

use std::io::Write;

use unlit::batch::Auditing;
use unlit::pack::{Audit, Flaw};
use unlit_text::write::Histogram;

use crate::args::{BoardArgs, InputArgs, LimitArgs, RuleArgs, Writes};
use crate::console::Stdout;
use crate::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  unlit audit pack.json                     Fail for a wrong par, a repeat or an unsolvable level
  unlit audit --one-solution pack.json      Also fail for a level with several cheapest solutions
  unlit audit --game 2000 levels.txt        Any file of boards will do";

const STATUSES: &str = "\
Exit status:
  0    Every level is sound
  1    A level has a flaw
  2    Bad input or usage, or the output could not be written
  3    No flaw was found, but a limit left a level unsettled";

/// Find what is wrong with a pack of levels
#[derive(clap::Args)]
#[command(before_help = EXAMPLES, after_help = STATUSES)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArgs,

    /// Demand that each level has exactly one cheapest solution
    #[arg(long)]
    one_solution: bool,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    pub limits: LimitArgs,
}

/// Reports on the levels that were read, even if a later one is at fault.
pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = args.input.session(&args.rules)?;
    if let Some(status) = args.boards.explain_if_missing(EXAMPLES) {
        return Ok(status);
    }
    let mut job =
        Auditing(if args.one_solution { Audit::default().with_one_solution() } else { Audit::default() });
    let read = args.limits.run(|search| args.boards.run(&mut job, Writes::AtTheEnd, &session, &search));
    let Auditing(audit) = job;
    if read.is_ok() || audit.summary().boards() > 0 {
        write(&audit).or_else(Failure::unless_closed)?;
    }
    read?;
    Ok(match audit.flaws() {
        [] => Status::Success,
        flaws if flaws.iter().all(|(_, flaw)| *flaw == Flaw::Undecided) => Status::Limited,
        _ => Status::Negative,
    })
}

fn write(audit: &Audit) -> Result<(), Failure> {
    let summary = audit.summary();
    writeln!(Stdout, "Boards: {}", summary.boards())?;
    if summary.pars().next().is_some() {
        let histogram: Histogram = summary.pars().map(|(par, boards)| (par, boards as f64, boards)).collect();
        write!(Stdout, "\n{histogram}")?;
    }
    writeln!(Stdout, "\nFlaws: {}", audit.flaws().len())?;
    Ok(audit.flaws().iter().try_for_each(|(level, flaw)| writeln!(Stdout, "  {level} {flaw}"))?)
}
