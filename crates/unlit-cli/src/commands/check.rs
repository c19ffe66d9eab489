//! `unlit check`

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use unlit::batch::{BatchError, Check};
use unlit::session::Demands;
use unlit_text::read::AnswerForm;

use crate::args::{InputArgs, LimitArgs, Origin, PictureArgs, RuleArgs};
use crate::console::{Input, Stdout, note};
use crate::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  unlit check boards.txt answers.txt
  ./my-solver < boards.txt | unlit check --optimal boards.txt -
  unlit check --answers cost boards.txt costs.txt";

/// Judge anyone's answers to a file of boards
#[derive(clap::Args)]
#[command(before_help = EXAMPLES, after_help = Status::HELP)]
pub struct Args {
    /// A file of boards, or - for standard input
    boards: PathBuf,

    /// A file with an answer for each board, or - for standard input
    answers: PathBuf,

    /// The output that the answers are in, if not JSON. A cost alone is right if it is par
    #[arg(long = "answers", value_name = "FORMAT", default_value = "moves")]
    #[arg(value_parser = PossibleValuesParser::new(["moves", "grid", "cost"]).map(|name| match &*name {
        "grid" => AnswerForm::Grid,
        "cost" => AnswerForm::Cost,
        _ => AnswerForm::Moves,
    }))]
    form: AnswerForm,

    /// Allow a solution at most this many presses [default: 200 for ECU boards]
    #[arg(long, value_name = "N")]
    max_presses: Option<usize>,

    /// Demand that every solution is a cheapest one, and confirm that without the solver where a plain method can
    #[arg(long)]
    optimal: bool,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    pictures: PictureArgs,

    #[command(flatten)]
    pub limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    if Input::is_stdin(&args.boards) && Input::is_stdin(&args.answers) {
        return Err(Failure::new("the boards and the answers cannot both come from standard input"));
    }
    let session = args.input.session(&args.rules)?;
    let (mut boards, answers) = (Input::open(&args.boards)?, Input::open(&args.answers)?);
    let (boards_name, answers_name) = (boards.name.clone(), answers.name.clone());
    let demands = Demands { max_presses: args.max_presses, optimal: args.optimal };
    let choose = |format| demands.judge(format);
    let mut job = Check::new(Stdout, &choose).with_form(args.form);
    args.limits.run(|search| {
        let listener = |event| search.announce(event, Origin::Input(&boards_name));
        let mut batch = search.batch();
        let checked = if let Some(pictured) = args.pictures.read(&mut boards, &session)? {
            batch.check_entry(&mut job, pictured.entry, answers, &listener)
        } else {
            batch.check(&mut job, boards, answers, session.options(), &listener)
        };
        let blame = |error| match error {
            BatchError::Answers(_) => Failure::of_batch(&answers_name, error),
            _ => Failure::of_batch(&boards_name, error),
        };
        checked.map_err(blame).or_else(Failure::unless_closed)?;
        if args.optimal {
            let (all, on_solver) = job.verdicts_on_solver();
            note(format_args!("verdicts that rest on the solver alone: {on_solver} of {all}"));
        }
        Ok(search.status(job.tally()))
    })
}
