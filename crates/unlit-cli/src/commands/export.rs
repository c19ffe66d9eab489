//! `unlit export`

use std::path::Path;

use clap::ValueEnum;
use unlit::batch::{Attempt, BatchError, Job, Listener};
use unlit::format::{Entry, WriteError};
use unlit::session::Session;
use unlit::{Limits, Rules, Solver, export};

use crate::args::{BoardArgs, InputArgs, RuleArgs, Search, Writes};
use crate::console::{Input, Stdout, interrupt};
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

    /// A model whose least objective is par, or what each button adds to each cell
    #[arg(long, value_name = "FORMAT")]
    to: Target,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    Lp,
    Wcnf,
    Matrix,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = args.input.session(&args.rules)?;
    let mut job = TakeOne(None);
    if args.to == Target::Matrix && args.boards.names_none() {
        let Some(input) = piped_board(&session)? else {
            export::matrix(args.rules.session()?.shaped_solver()?.rules())?.write(Stdout)?;
            return Ok(Status::Success);
        };
        Search::run_unlimited(|search| args.boards.run_on([Ok(input)], &mut job, &session, &search))?;
    } else if let Some(status) = args.boards.explain_if_missing(EXAMPLES) {
        return Ok(status);
    } else {
        Search::run_unlimited(|search| args.boards.run(&mut job, Writes::AsItGoes, &session, &search))?;
    }
    let entry = job.0.ok_or_else(|| Failure::new("there is no board to export"))?;
    // Part of a model is of no use, so Ctrl-C need not wait for the rest.
    interrupt::while_waiting(|| write(args.to, &entry))?;
    Ok(Status::Success)
}

fn write(target: Target, Entry { board, rules, .. }: &Entry) -> Result<(), Failure> {
    match target {
        Target::Lp => export::lp(Stdout, rules, board)?,
        Target::Wcnf => export::wcnf(Stdout, rules, board)?,
        Target::Matrix => {
            export::matrix(&Rules::clone(rules).with_shape(board.shape().clone()))?.write(Stdout)?
        }
    }
    Ok(())
}

/// Standard input, if the rules leave the shape open and something is piped in to give it. Otherwise it is left
/// alone, since a script may hold it open for other commands.
fn piped_board(session: &Session) -> Result<Option<Input>, Failure> {
    let has_shape =
        session.options().rules().is_ok_and(|rules| rules.shape().is_some() || rules.pattern().is_none());
    if has_shape || Input::is_keyboard() {
        return Ok(None);
    }
    let mut input = Input::open(Path::new("-"))?;
    let start = input.peek(1).map_err(|error| Failure::reading(&input.name, error.into()))?;
    Ok((!start.is_empty()).then_some(input))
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
            Some(_) => Err(WriteError::Unfit(why).into()),
            None => Ok(()),
        }
    }
}
