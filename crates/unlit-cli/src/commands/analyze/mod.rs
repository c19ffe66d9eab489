//! `unlit analyze`

mod data;
mod pictures;
mod text;

use std::io::Write;
use std::ops::RangeInclusive;

use clap::ValueEnum;
use rayon::prelude::*;
use unlit::format::{Options, Sheet};
use unlit::session::{self, Facts, Questions, Session};

use crate::args::{LimitArgs, RuleArgs, parse_range};
use crate::console::{Stdout, note};
use crate::gallery::check_sheet;
use crate::{Failure, Status};

/// How many sizes are worked on at once, when each is quick.
const BATCH: usize = 128;

const EXAMPLES: &str = "\
Examples:
  unlit analyze --size 9x9                               How many of its boards can be solved
  unlit analyze --game 2000 --distribution               How many there are at each par
  unlit analyze --size 1..100 --wrap both -o csv         A row for each square torus in a range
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
    let mut rule_args = args.rules.clone();
    let sides =
        rule_args.take_if("size", |size| size.contains("..")).map(|range| sides(args, &range)).transpose()?;
    let options = rule_args.options()?;
    options.notes().iter().for_each(note);
    let asked = Questions { distribution: args.distribution, quiet_patterns: args.quiet_patterns };
    let mut printer = Printer { args, is_range: sides.is_some(), is_first: true, sheet: Sheet::default() };
    let sizes: Vec<_> = sides.map_or(vec![None], |sides| sides.map(Some).collect());
    let ran = args.limits.run(|search| {
        let mut status = Status::Success;
        let is_quick = !args.distribution && !args.quiet_patterns;
        for batch in sizes.chunks(if is_quick { BATCH } else { 1 }) {
            let report = |&side| {
                let session = session(args, &options, side)?;
                session.analyze(asked, &search.limits).map_err(|error| match (&error, side) {
                    (session::Error::GaveUp { .. }, Some(side)) => {
                        Failure::from(error).within(&format!("{side}x{side}"))
                    }
                    _ => error.into(),
                })
            };
            let reports: Vec<_> = batch.par_iter().map(report).collect();
            search.monitor.finish();
            for report in reports {
                status = status.max(printer.print(&report?)?);
            }
            Failure::if_interrupted()?;
        }
        Ok(status)
    });
    if args.output == Output::Svg && !printer.is_first {
        write!(Stdout, "{}", printer.sheet)?;
    }
    ran
}

fn sides(args: &Args, range: &str) -> Result<RangeInclusive<u64>, Failure> {
    let sides = parse_range(range).map_err(|why| Failure::new(format!("--size: {why}")))?;
    for side in [sides.start(), sides.end()] {
        session(args, &Options::default(), Some(*side))?;
    }
    Ok(sides)
}

/// The session for a square of this side, or for the rules as they are.
fn session(args: &Args, options: &Options, side: Option<u64>) -> Result<Session, Failure> {
    let mut options = options.clone();
    if let Some(side) = side {
        options
            .set("size", &format!("{side}x{side}"))
            .map_err(|error| Failure::from(error).within("--size"))?;
    }
    args.rules.start(options)
}

fn size(Facts { analysis, .. }: &Facts) -> String {
    format!("{}x{}", analysis.shape().rows(), analysis.shape().columns())
}

struct Printer<'a> {
    args: &'a Args,
    is_range: bool,
    is_first: bool,
    sheet: Sheet,
}

impl Printer<'_> {
    fn print(&mut self, report: &Facts) -> Result<Status, Failure> {
        let (out, is_first) = (&mut Stdout, self.is_first);
        match self.args.output {
            Output::Json => data::json(out, report)?,
            Output::Csv => data::csv(out, report, is_first)?,
            Output::Text if self.is_range && !self.args.quiet_patterns => text::row(out, report, is_first)?,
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
                size(report)
            ));
            return Ok(Status::Limited);
        }
        Ok(Status::Success)
    }
}
