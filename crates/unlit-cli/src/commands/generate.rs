//! `unlit generate`

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::RangeInclusive;

use clap::ValueEnum;
use unlit::format::{BoardWriter, Entry, Figure, Format, Sheet};
use unlit::frontend::{StateNames, named_figure, named_writer, shaped_rules, state_names};
use unlit::generate::{Error, Level, Request};
use unlit::pack::Pack;
use unlit::{Answer, Limit, Limits, Order, Rules, Solver};

use super::check_sheet;
use crate::args::{BoardOutput, LimitArgs, RuleArgs, parse_range};
use crate::console::{Stdout, note};
use crate::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  unlit generate --count 10                                Ten solvable 5x5 boards
  unlit generate --par 15 --symmetry mirror                A symmetric board that takes 15 presses
  unlit generate --game cube --par 5..9 --count 20 --unique
  unlit generate --par 8 --count 12 --output svg > sheet.svg";

/// Make solvable boards, at an exact par if you like
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// How many different boards to make
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// The proven par of each board: a number, or a range such as 5..8
    #[arg(long, value_parser = parse_range)]
    par: Option<RangeInclusive<u64>>,

    /// The same seed always gives the same boards [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Count a board's rotations and reflections as the same board
    #[arg(long)]
    unique: bool,

    /// Make only boards that have exactly one cheapest solution
    #[arg(long)]
    one_solution: bool,

    /// Make symmetric boards
    #[arg(long, value_name = "KIND")]
    symmetry: Option<Symmetry>,

    /// How to write the boards
    #[arg(long, short, value_name = "FORMAT", default_value = "grid")]
    output: BoardOutput,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Symmetry {
    /// The left is the mirror image of the right
    Mirror,
    /// The same after a half turn
    Rotate,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let options = args.rules.options()?;
    let rules = shaped_rules(&options).map_err(|error| args.rules.blame(error))?;
    let names = state_names(&options);
    let solver = Solver::new(&rules)?;
    let format = args.output.format(Stdout::is_terminal());
    match format {
        Some(format) => drop(BoardWriter::new(Stdout, format, &rules, args.count)?),
        None if args.output == BoardOutput::Pack => {}
        None => check_sheet(&rules, args.count)?,
    }
    // Short enough to type, and exact as a number in JavaScript.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    args.limits.run(|search| {
        let levels = solver.generate(&args.request(seed), &search.limits);
        search.monitor.finish();
        let levels = levels?;
        if args.seed.is_none() {
            note(format_args!("--seed {seed} gives these boards again"));
        }
        let is_sure = args.par.is_none() && !args.unique && !args.one_solution && rules.order() == Order::Any;
        if let Some(format) = format.filter(|_| is_sure && !args.output.shows_par()) {
            levels.write_to(&mut named_writer(
                BoardWriter::new(Stdout, format, &rules, args.count)?,
                names.as_ref(),
            ))?;
            return Ok(Status::Success);
        }
        let levels = levels.inspect(|_| search.monitor.finish());
        match format {
            Some(format) if format != Format::Ecu => {
                write_each(levels, format, &rules, names.as_ref(), args.count)
            }
            None if args.output == BoardOutput::Pack => write_pack(levels, &solver, &search.limits),
            _ => write_whole(levels, format, &rules, names.as_ref()),
        }
    })
}

impl Args {
    fn request(&self, seed: u64) -> Request {
        let mut request = Request::new(seed).with_count(self.count);
        if let Some(par) = &self.par {
            request = request.with_par(par.clone());
        }
        if let Some(symmetry) = self.symmetry {
            request = request.with_symmetry(match symmetry {
                Symmetry::Mirror => unlit::generate::Symmetry::Mirror,
                Symmetry::Rotate => unlit::generate::Symmetry::Rotate,
            });
        }
        if self.one_solution {
            request = request.with_one_solution();
        }
        if self.unique {
            request = request.with_unique();
        }
        if self.output.shows_par() { request.with_find_par() } else { request }
    }
}

fn write_each(
    levels: impl Iterator<Item = Result<Level, Error>>,
    format: Format,
    rules: &Rules,
    names: Option<&StateNames>,
    count: u64,
) -> Result<Status, Failure> {
    let (mut writer, mut status) =
        (named_writer(BoardWriter::new(Stdout, format, rules, count)?, names), Status::Success);
    for (number, level) in (1u64..).zip(levels) {
        let level = level?;
        writer.write(level.board(), level.par())?;
        if format == Format::Json && level.par().is_none() {
            note(format_args!("board {number} has no par, as its proof does not fit the limits"));
            status = Status::Limited;
        }
    }
    Ok(status)
}

/// ECU text starts with the number of boards and a sheet with its size, so both wait for the last board.
fn write_whole(
    mut levels: impl Iterator<Item = Result<Level, Error>>,
    format: Option<Format>,
    rules: &Rules,
    names: Option<&StateNames>,
) -> Result<Status, Failure> {
    let mut made = Vec::new();
    let ending = levels.try_for_each(|level| level.map(|level| made.push(level)));
    if let Some(format) = format {
        let count = made.len() as u64;
        write_each(made.into_iter().map(Ok), format, rules, names, count)?;
    } else if !made.is_empty() {
        let mut sheet = Sheet::default();
        for (number, level) in (1..).zip(&made) {
            let title = level.par().map_or(format!("{number}"), |par| format!("{number}. Par {par}"));
            sheet.add(&named_figure(Figure::new(rules, level.board()), names).with_title(&title));
        }
        write!(Stdout, "{sheet}")?;
    }
    ending?;
    Ok(Status::Success)
}

/// A pack is in rising par, so it waits for the last board too.
fn write_pack(
    levels: impl Iterator<Item = Result<Level, Error>>,
    solver: &Solver,
    limits: &Limits,
) -> Result<Status, Failure> {
    let (mut pack, mut status, mut ending) = (Pack::default(), Status::Success, Ok(()));
    for (number, level) in (1u64..).zip(levels) {
        let level = match level {
            Ok(level) => level,
            Err(error) => {
                ending = Err(error);
                break;
            }
        };
        // A proof that has once been out of reach is not tried again.
        let limits = if level.par().is_some() { *limits } else { limits.with_any_solution() };
        let answer = solver.solve_within(level.board().clone(), &limits)?;
        if !matches!(answer, Answer::Optimal(_)) {
            note(format_args!("board {number} has no par, as its proof does not fit the limits"));
            status = Status::Limited;
        }
        pack.add_solved(Entry::new(level.board().clone(), solver.rules().clone())?, &answer);
    }
    if ending.is_ok() || !pack.is_empty() {
        pack.sort_by_par();
        write!(Stdout, "{pack}")?;
    }
    ending?;
    Ok(status)
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Write(error) => error.into(),
            Error::GaveUp { limit: Some(Limit::Cancelled), .. } => Self::Interrupted,
            Error::GaveUp { limit: Some(Limit::Memory { .. }), .. } => {
                Self::limited(format!("{error}; see --memory-limit"))
            }
            Error::GaveUp { .. } => Self::limited(format!("{error}; see --time-limit")),
            _ => Self::new(error),
        }
    }
}
