//! `unlit check`

use std::io::Write;
use std::path::PathBuf;

use unlit::format::AnswerReader;
use unlit::frontend::Solvers;
use unlit::judge::{Judge, Mistake, Verdict};

use crate::args::{InputArgs, LimitArgs, RuleArgs, Search};
use crate::boards::Boards;
use crate::console::{Input, Stdout, interrupt};
use crate::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  unlit check boards.txt answers.txt
  ./my-solver < boards.txt | unlit check --optimal boards.txt -";

/// Judge anyone's answers to a file of boards
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", Status::HELP))]
pub struct Args {
    /// A file of boards, or - for standard input
    boards: PathBuf,

    /// An answer for each board, as moves (3 1 h16) or as JSON; - for standard input
    answers: PathBuf,

    /// Allow a solution at most this many presses [default: 200 for ECU boards]
    #[arg(long, value_name = "N")]
    max_presses: Option<usize>,

    /// Demand that every solution is a cheapest one
    #[arg(long)]
    optimal: bool,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    pub limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    if Input::is_stdin(&args.boards) && Input::is_stdin(&args.answers) {
        return Err(Failure::new("the boards and the answers cannot both come from standard input"));
    }
    let options = args.input.options(&args.rules)?;
    let (boards, answers) = (Input::open(&args.boards)?, Input::open(&args.answers)?);
    let boards = Boards::new(boards, &options)?;
    let judge = Judge::for_format(boards.reader.format());
    let judge = args.max_presses.map_or(judge, |most| judge.with_max_presses(most));
    let judge = if args.optimal { judge.with_optimal() } else { judge };
    let mut status = Status::Success;
    args.limits
        .run(|search| judge_all(&judge, boards, answers, &search, &mut status))
        .or_else(Failure::unless_closed)?;
    Ok(status)
}

fn judge_all(
    judge: &Judge,
    mut boards: Boards,
    answers: Input,
    search: &Search,
    status: &mut Status,
) -> Result<(), Failure> {
    let name = answers.name.clone();
    let mut claims = AnswerReader::new(answers.buffered());
    let mut solvers = Solvers::default();
    for number in 1u64.. {
        let entry = boards.read()?;
        let claim = claims.next().transpose().map_err(|error| Failure::reading(&name, error))?;
        let verdict = match (entry, claim) {
            (Some(entry), Some(claim)) => {
                judge.verdict(solvers.get(&entry.rules)?, &entry.board, &claim, &search.limits)?
            }
            (Some(_), None) => Verdict::Wrong(Mistake::Missing),
            (None, Some(_)) => Verdict::Wrong(Mistake::Extra),
            (None, None) => break,
        };
        search.monitor.finish();
        *status = (*status).max(match verdict {
            Verdict::Right => Status::Success,
            Verdict::Wrong(_) => Status::Negative,
            _ => Status::Limited,
        });
        writeln!(Stdout, "board {number}: {verdict}")?;
        interrupt::check()?;
    }
    Ok(())
}
