//! `unlit solve`

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use unlit::format::{AnswerWriter, Entry, Express, Format, Options, Output, Written, summary};
use unlit::frontend::Solvers;
use unlit::frontend::shaped_rules;
use unlit::{Answer, Board, Limits, Shape};

use crate::args::{InputArgs, LimitArgs, RuleArgs, Search, explain};
use crate::boards::Boards;
use crate::console::{Input, Monitor, Stdout, interrupt, note, tell};
use crate::{Failure, Status};

/// A taller drawing would push its own top out of a terminal's history.
const TERMINAL_ROWS: usize = 500;

const EXAMPLES: &str = "\
Examples:
  # A board: X is on, - is off, / ends a row
  unlit solve --board XX---/X----/-----/----X/---XX
  # Every board in a file
  unlit solve levels.txt
  # A named game, answered for a script
  unlit solve --game 2000 --output json levels.txt
  # A fully lit board, as a picture
  unlit solve --all-on 19x19 --output svg > 19.svg
  # Three levers on three lights
  unlit solve --wiring '1,2 2,3 1' --board 101";

/// Find the cheapest solution of each board, or why there is none
#[derive(clap::Args)]
#[command(after_help = format!("{EXAMPLES}\n\n{}", Status::HELP))]
pub struct Args {
    /// Files of boards; with none, or -, standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// A board with / between its rows, such as XX-/X--/---
    #[arg(long, short, value_name = "ROWS", allow_hyphen_values = true, conflicts_with = "files")]
    board: Vec<String>,

    /// A fully lit board of this size, or of the size that the rules have
    #[arg(long, value_name = "ROWSxCOLUMNS", conflicts_with_all = ["files", "board"])]
    all_on: Option<Option<String>>,

    /// How to write the answers [default: what suits the input]
    #[arg(long, short, value_name = "FORMAT")]
    #[arg(value_parser = PossibleValuesParser::new(Output::ALL.iter().map(|output| output.0))
        .try_map(|name| name.parse::<Output>()))]
    output: Option<Output>,

    /// Report on the boards as a pack: how many have each par, and which are unsolvable or duplicates
    #[arg(long, conflicts_with_all = ["output", "all_on", "any"])]
    summary: bool,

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

pub fn run(args: &Args) -> Result<Status, Failure> {
    let options = args.input.options(&args.rules)?;
    if args.all_on.is_none() && args.board.is_empty() && args.files.is_empty() && Input::is_keyboard() {
        tell(format_args!(
            "Give a board or a file, or - to type boards here and end with Ctrl-D.\n\n{EXAMPLES}"
        ));
        return Ok(Status::BadInput);
    }
    args.limits.run(|search| {
        if let Some(size) = &args.all_on {
            let entry = all_on(size.as_deref(), &options, search.memory)?;
            return Job::new(args, &search, Format::Grid).run(|job| job.answer(entry, "--all-on"));
        }
        let mut inputs = inputs(args).map(|input| Boards::new(input?, &options));
        if args.summary {
            return super::summary::run(inputs, &search);
        }
        let first = inputs.next().expect("there is always standard input")?;
        // One stream of answers has one format, so the first input chooses it.
        let job = Job::new(args, &search, first.reader.format());
        job.run(|job| [Ok(first)].into_iter().chain(inputs).try_for_each(|boards| job.answer_all(boards?)))
    })
}

/// Each input is opened only when its turn comes.
fn inputs(args: &Args) -> impl Iterator<Item = Result<Input, Failure>> {
    let stdin = (args.files.is_empty() && args.board.is_empty()).then_some(Path::new("-"));
    let files = args.files.iter().map(PathBuf::as_path).chain(stdin).map(Input::open);
    let writes_at_end = args.summary || args.output == Some(Output::Svg);
    let files = files.map(move |file| if writes_at_end { file.map(Input::interruptible) } else { file });
    args.board.iter().map(|rows| Ok(Input::inline("--board", rows))).chain(files)
}

fn all_on(size: Option<&str>, options: &Options, memory: u64) -> Result<Entry, Failure> {
    let rules = if size.is_some() { options.rules() } else { shaped_rules(options) }.map_err(Failure::new)?;
    let shape =
        size.map_or_else(|| Ok(rules.shape().expect("the rules were given a shape").clone()), rectangle)?;
    let needed = (shape.cells() as u64).div_ceil(8);
    if needed > memory {
        let mebibytes = needed.div_ceil(1 << 20);
        let why = format!("the board alone needs {mebibytes} MiB of memory, which is over the limit");
        return Err(Failure::limited(format!("{why}; see --memory-limit")));
    }
    Ok(Entry::new(Board::all_on(shape)?, rules)?)
}

fn rectangle(size: &str) -> Result<Shape, Failure> {
    let mut options = Options::default();
    let rules = options.set("size", size).and_then(|()| options.rules());
    let rules = rules.map_err(|error| Failure::new(format!("--all-on: {error}")))?;
    Ok(rules.shape().expect("a size was set").clone())
}

/// The answering of all boards.
struct Job<'a> {
    writer: AnswerWriter<Stdout>,
    solvers: Solvers,
    limits: Limits<'a>,
    monitor: &'a Monitor,
    any: bool,
    has_noted_any: bool,
    status: Status,
}

impl<'a> Job<'a> {
    fn new(args: &Args, search: &Search<'a>, format: Format) -> Self {
        let is_terminal = Stdout::is_terminal();
        let output = args.output.unwrap_or(Output::default_for(format, is_terminal));
        let mut writer = AnswerWriter::new(Stdout, output, format).with_color(Stdout::wants_color());
        if is_terminal {
            writer = writer.with_room(Stdout::width().unwrap_or(80), TERMINAL_ROWS);
        }
        let limits = match (args.any, output.shows_repair()) {
            (true, _) => search.limits.with_any_solution(),
            (false, false) => search.limits.with_any_repair(),
            (false, true) => search.limits,
        };
        let (solvers, status) = Default::default();
        Self { writer, solvers, limits, monitor: search.monitor, any: args.any, has_noted_any: false, status }
    }

    /// Ends the output even if the work fails, so that earlier answers are not lost.
    fn run(mut self, work: impl FnOnce(&mut Self) -> Result<(), Failure>) -> Result<Status, Failure> {
        let worked = work(&mut self);
        let finished = self.writer.finish().map(drop).map_err(Failure::from);
        worked.and(finished).or_else(Failure::unless_closed)?;
        Ok(self.status)
    }

    fn answer_all(&mut self, mut boards: Boards) -> Result<(), Failure> {
        let mut express = Express::new(&boards.reader, self.writer.output());
        while let Some(entry) = boards.read()? {
            let line = entry.line;
            self.answer(entry, format_args!("{}, line {line}", boards.name))?;
            if let Some(express) = &mut express
                && express.answer(&mut boards.reader, Stdout)?.unsolvable > 0
            {
                self.status = self.status.max(Status::Negative);
            }
        }
        Ok(())
    }

    /// Solves a board and writes its answer. Notes say that it came from `place`.
    fn answer(&mut self, entry: Entry, place: impl std::fmt::Display) -> Result<(), Failure> {
        let pending = self.writer.start(&entry)?;
        let answer = self.solvers.get(&entry.rules)?.solve_within(entry.board, &self.limits);
        self.monitor.finish();
        let answer = answer?;
        let written = pending.write(&answer)?;
        if let Some(remark) = self.remark(&answer, written) {
            note(format_args!("{place}: {remark}"));
        }
        self.status = self.status.max(match answer {
            Answer::Optimal(_) => Status::Success,
            Answer::Feasible(_) if self.any => Status::Success,
            Answer::Unsolvable(_) => Status::Negative,
            _ => Status::Limited,
        });
        interrupt::check()
    }

    /// What the user should know about an answer, and cannot see in it.
    fn remark(&mut self, answer: &Answer, written: Written) -> Option<String> {
        let is_bare = matches!(self.writer.output(), Output::Moves | Output::Cost | Output::Pbm);
        match (answer, written) {
            (Answer::Unknown(limit), _) => Some(format!("no answer: {}", explain(*limit))),
            (_, Written::Summary) => Some(
                "the drawing does not fit this terminal; send it to a file, or use --output pbm or svg"
                    .to_owned(),
            ),
            (_, Written::Nothing) => Some("the board has no solution, so it gets no bitmap".to_owned()),
            (Answer::Feasible(_), _) if is_bare && self.any => {
                (!std::mem::replace(&mut self.has_noted_any, true))
                    .then(|| "with --any, this cost and later ones are not proven least".to_owned())
            }
            (Answer::Feasible(_), _) if is_bare => Some(summary(answer)),
            _ => None,
        }
    }
}
