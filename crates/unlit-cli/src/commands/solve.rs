//! `unlit solve`

use std::io::Write;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use unlit::batch::{Solve, Total};
use unlit::format::{Format, Output};
use unlit::session::Session;
use unlit_text::write::{OUTPUTS, Printer, Room};

use crate::args::{BoardArgs, InputArgs, LimitArgs, RuleArgs, Search, Writes};
use crate::console::Stdout;
use crate::{Failure, Status};

/// A taller drawing would push its own top out of a terminal's history.
const TERMINAL_ROWS: usize = 500;

const EXAMPLES: &str = "\
Examples:
  # A board: X is on, - is off, / ends a row
  unlit solve --board XX---/X----/-----/----X/---XX
  # The same, as steps to follow by hand
  unlit solve --board XX---/X----/-----/----X/---XX --output steps
  # A screenshot or a photo, with the presses marked on it
  unlit solve shot.png --output png > answer.png
  # Every board in a file
  unlit solve levels.txt
  # A named game, answered for a script
  unlit solve --game 2000 --output json levels.txt
  # A fully lit board, as a picture
  unlit solve --all-on 19x19 --output svg > 19.svg
  # Three levers on three lights
  unlit solve --wiring '1,2 2,3 1' --board 101
  # Part two of Advent of Code 2025, day 10
  unlit solve --counters --total input.txt";

/// Find the cheapest solution of each board, or why there is none
#[derive(clap::Args)]
#[command(before_help = EXAMPLES, after_help = Status::HELP)]
pub struct Args {
    #[command(flatten)]
    boards: BoardArgs,

    /// How to write the answers [default: what suits the input]
    #[arg(long, short, value_name = "FORMAT")]
    #[arg(value_parser = PossibleValuesParser::new(OUTPUTS.iter().map(|output| output.0).chain(["png"]))
        .map(|name| name.parse().map_or(Form::Png, Form::Printed)))]
    output: Option<Form>,

    /// Write one line: the sum of the costs
    #[arg(long, conflicts_with = "output")]
    total: bool,

    /// Count the cheapest solutions, and list the first N
    #[arg(long, value_name = "N", conflicts_with_all = ["total", "any"])]
    list: Option<usize>,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    pub limits: LimitArgs,

    /// Take the first solution found, with no search for a cheaper one
    #[arg(long)]
    any: bool,
}

/// One of the library's outputs, or the marked picture, which only the command can make.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Printed(Output),
    Png,
}

impl Args {
    fn printed(&self) -> Option<Output> {
        match self.output? {
            Form::Printed(output) => Some(output),
            Form::Png => None,
        }
    }
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = args.input.session(&args.rules)?;
    if args.list.is_some() && args.output == Some(Form::Png) {
        return Err(Failure::new("png shows one solution, so it cannot be used with --list"));
    }
    if let Some(status) = args.boards.explain_if_missing(EXAMPLES) {
        return Ok(status);
    }
    args.limits.run(|search| {
        let mut search = if args.any { search.with_any_solution() } else { search };
        if let Some(listed) = args.list {
            search.limits = search.limits.with_ties(listed);
        }
        if args.output == Some(Form::Png) {
            super::marked::run(&args.boards, &session, &search)
        } else if args.total {
            add_up(args, &session, &search)
        } else {
            answer_each(args, &session, &search)
        }
    })
}

/// Ends the output even if the work fails, so that earlier answers are not lost.
fn answer_each(args: &Args, session: &Session, search: &Search) -> Result<Status, Failure> {
    let choose = |format| {
        mention_counters(format, session);
        printer(args.printed(), format)
    };
    let mut job = Solve::new(Stdout, &choose);
    let writes = if matches!(args.printed(), Some(Output::Svg | Output::StepsSvg)) {
        Writes::AtTheEnd
    } else {
        Writes::AsItGoes
    };
    let ran = args.boards.run(&mut job, writes, session, search);
    let status = search.status(job.tally());
    let finished = job.finish().map(drop).map_err(Failure::from);
    ran.and(finished).or_else(Failure::unless_closed)?;
    Ok(status)
}

/// A sum of some of the boards would pass for the whole, so a batch that ends early gives none.
fn add_up(args: &Args, session: &Session, search: &Search) -> Result<Status, Failure> {
    let mut total = Total::default();
    args.boards.run(&mut total, Writes::AsItGoes, session, search)?;
    if let Some(format) = total.input() {
        mention_counters(format, session);
    }
    writeln!(Stdout, "{total}")?;
    Ok(search.status(total.tally()))
}

/// Tells someone at a terminal that input in this format poses a second puzzle.
fn mention_counters(format: Format, session: &Session) {
    if format == Format::Aoc
        && Stdout::is_terminal()
        && session.options().rules().is_ok_and(|rules| !rules.has_counters())
    {
        crate::console::note(
            "these answers are for the lights, which is part one; --counters answers part two",
        );
    }
}

fn printer(output: Option<Output>, input: Format) -> Printer {
    let is_terminal = Stdout::is_terminal();
    Printer {
        color: Stdout::wants_color(),
        room: is_terminal.then(|| Room { columns: Stdout::width().unwrap_or(80), rows: TERMINAL_ROWS }),
        ..Printer::new(output.unwrap_or(Output::usual_for(input, is_terminal)), input)
    }
}
