//! `unlit export`

use clap::ValueEnum;
use unlit::format::{Entry, Options};
use unlit::frontend::{Attempt, BatchError, Job, Listener, option_notes, shaped_rules};
use unlit::{Limits, Solver, export};

use crate::args::{BoardArgs, InputArgs, RuleArgs, Search, Writes};
use crate::console::{Input, Stdout, note};
use crate::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  unlit export --to lp --all-on 9x9 > board.lp          For HiGHS, CPLEX, Gurobi or SCIP
  unlit export --to wcnf board.txt > board.wcnf         For a MaxSAT solver
  unlit export --to matrix --game classic > rules.mtx   For SciPy, Julia or MATLAB";

/// Write a board as a model for another solver, or the rules as a matrix
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArgs,

    /// What to write
    #[arg(long, value_name = "FORMAT")]
    to: Target,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    /// An integer programme whose least objective is par, in the LP format of CPLEX
    Lp,
    /// The same for a MaxSAT solver, with two states
    Wcnf,
    /// What each button adds to each cell, in Matrix Market form; it needs no board
    Matrix,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let options = args.input.options(&args.rules)?;
    if args.to == Target::Matrix && args.boards.names_none() && needs_no_board(&options) {
        let rules = shaped_rules(&options).map_err(|error| args.rules.blame(error))?;
        option_notes(&options).iter().for_each(note);
        export::matrix(&rules)?.write(Stdout)?;
        return Ok(Status::Success);
    }
    if let Some(status) = args.boards.explain_if_missing(EXAMPLES) {
        return Ok(status);
    }
    let mut job = TakeOne(None);
    Search::run(Limits::default(), None, false, |search| {
        args.boards.run(&mut job, Writes::AtTheEnd, &options, &search)
    })?;
    let Entry { board, rules, .. } = job.0.ok_or_else(|| Failure::new("there is no board to export"))?;
    match args.to {
        Target::Lp => export::lp(Stdout, &rules, &board)?,
        Target::Wcnf => export::wcnf(Stdout, &rules, &board)?,
        Target::Matrix => {
            export::matrix(&(*rules).clone().with_shape(board.shape().clone()))?.write(Stdout)?
        }
    }
    Ok(Status::Success)
}

/// A board is awaited only where one may be piped in, and the rules do not say how many cells there are.
fn needs_no_board(options: &Options) -> bool {
    Input::is_keyboard()
        || options.rules().is_ok_and(|rules| rules.shape().is_some() || rules.pattern().is_none())
}

struct TakeOne(Option<Entry>);

impl Job for TakeOne {
    type Extra = ();
    type Outcome = Entry;

    fn work(&self, entry: Entry, (): &(), _: &Solver, _: &Limits) -> Result<Attempt<Entry>, BatchError> {
        Ok(Attempt { outcome: entry, is_final: true })
    }

    fn report(&mut self, entry: Entry, _: Listener) -> Result<(), BatchError> {
        let why = format!("a model holds one board, but another starts on line {}", entry.line);
        match self.0.replace(entry) {
            Some(_) => Err(unlit::format::WriteError::Unfit(why).into()),
            None => Ok(()),
        }
    }
}
