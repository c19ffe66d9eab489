//! `unlit analyze`

mod data;
mod pictures;
mod text;

use std::io::Write;
use std::path::Path;

use clap::ValueEnum;
use unlit::format::{Options, ReadError, Sheet};
use unlit::session::{Facts, Questions, Variant, sweep};
use unlit_text::settings::Graph;

use crate::args::{LimitArgs, RuleArgs, parse_sizes, set_from_file};
use crate::console::{Input, Stdout, note};
use crate::gallery::check_sheet;
use crate::{Failure, Status};

/// How much of a file of graphs is looked at to tell its format.
const FIRST_LINE: usize = 1 << 16;

const EXAMPLES: &str = "\
Examples:
  unlit analyze --size 9x9                               How many of its boards can be solved
  unlit analyze --game 2000 --distribution               How many there are at each par
  unlit analyze --size 1..100 --wrap both -o csv         A row for each square torus in a range
  unlit analyze --size 2..9x3..5                         A row for each rectangle
  geng -c 8 | unlit analyze --graph - -o csv             A row for each graph
  unlit analyze --quiet-patterns -o svg > quiet.svg      The presses that change nothing";

/// Give the facts of some rules: solvable boards, quiet patterns, boards by par
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// Count the boards at each par, and show one of the hardest
    #[arg(long, short)]
    distribution: bool,

    /// Show the sets of presses that change nothing
    #[arg(long, short)]
    quiet_patterns: bool,

    /// How to write the facts
    #[arg(long, short, value_name = "FORMAT", default_value = "text")]
    output: Output,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Output {
    Text,
    Json,
    Csv,
    Svg,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    match args.output {
        Output::Csv if args.quiet_patterns => {
            return Err(Failure::new("quiet patterns do not fit in csv; use --output json"));
        }
        Output::Svg if !args.quiet_patterns && !args.distribution => {
            return Err(Failure::new("svg needs --distribution or --quiet-patterns"));
        }
        _ => {}
    }
    let (options, series) = options(&args.rules)?;
    options.notes().iter().for_each(note);
    let asked = Questions { distribution: args.distribution, quiet_patterns: args.quiet_patterns };
    let mut printer = Printer { args, is_table: series.is_some(), is_first: true, sheet: Sheet::default() };
    let ran = args.limits.run(|search| {
        let Some(Series { source, variants }) = series else {
            let facts = args.rules.start(options)?.analyze(asked, &search.limits);
            search.monitor.finish();
            return printer.print(&facts?);
        };
        let mut status = Status::Success;
        for row in sweep(&options, variants, asked, &search.limits) {
            search.monitor.finish();
            let (variant, facts) = row.map_err(|error| Failure::reading(&source, error))?;
            let facts = facts.map_err(|error| Failure::from(error).within(&variant.to_string()))?;
            status = status.max(printer.print(&facts)?);
            Failure::if_interrupted()?;
        }
        Ok(status)
    });
    if args.output == Output::Svg && !printer.is_first {
        write!(Stdout, "{}", printer.sheet)?;
    }
    ran
}

/// Many sizes or graphs, and the flag or the file that gives them.
struct Series {
    source: String,
    variants: Box<dyn Iterator<Item = Result<Variant, ReadError>>>,
}

/// The options, but for a range of sizes or a stream of graphs.
fn options(flags: &RuleArgs) -> Result<(Options, Option<Series>), Failure> {
    let mut flags = flags.clone();
    if let Some(range) = flags.take_if("size", |size| size.contains("..")) {
        let sizes =
            parse_sizes(&range.to_string_lossy()).map_err(|why| Failure::new(why).within("--size"))?;
        let variants = Box::new(sizes.map(|(rows, columns)| Ok(Variant::Size { rows, columns })));
        return Ok((flags.options()?, Some(Series { source: "--size".to_owned(), variants })));
    }
    let Some(path) = flags.take_if("graph", |_| true) else { return Ok((flags.options()?, None)) };
    let (mut options, mut input) = (flags.options()?, Input::open(Path::new(&path))?);
    let source = input.name.clone();
    if !Graph::starts_stream(
        &input.peek(FIRST_LINE).map_err(|error| Failure::reading(&source, error.into()))?,
    ) {
        set_from_file(&mut options, "graph", input)?;
        return Ok((options, None));
    }
    Ok((options, Some(Series { source, variants: Box::new(Variant::graphs(input)) })))
}

/// What a report is about: a graph of a stream, or else a size.
fn title(facts: &Facts) -> String {
    facts.graph.clone().unwrap_or_else(|| size(facts))
}

fn size(Facts { analysis, .. }: &Facts) -> String {
    format!("{}x{}", analysis.shape().rows(), analysis.shape().columns())
}

struct Printer<'a> {
    args: &'a Args,
    is_table: bool,
    is_first: bool,
    sheet: Sheet,
}

impl Printer<'_> {
    fn print(&mut self, report: &Facts) -> Result<Status, Failure> {
        let (out, is_first) = (&mut Stdout, self.is_first);
        match self.args.output {
            Output::Json => data::json(out, report)?,
            Output::Csv => data::csv(out, report, is_first)?,
            Output::Text if self.is_table && !self.args.quiet_patterns => text::row(out, report, is_first)?,
            Output::Text => text::page(out, report, is_first)?,
            Output::Svg => {
                let boards = 1 + report.quiet_patterns.as_ref().map_or(0, Vec::len);
                check_sheet(report.analysis.shape(), boards as u64)?;
                pictures::add_to(&mut self.sheet, report)?;
            }
        }
        if is_first && report.rules.is_ordered() {
            note("the nullity and the solutions a board are counted as if order were free");
        }
        self.is_first = false;
        if report.distribution.as_ref().is_some_and(|distribution| distribution.counts().is_none()) {
            note(format_args!(
                "{}: counting the boards by par is out of reach within the limits; see --time-limit",
                title(report)
            ));
            return Ok(Status::Limited);
        }
        Ok(Status::Success)
    }
}
