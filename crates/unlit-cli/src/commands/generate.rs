//! `unlit generate`

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use unlit::format::BoardWriter;
use unlit::generate::{Error, Level, Levels, Request, Symmetry};
use unlit::pack::Pack;
use unlit::session::{self, Session};
use unlit::{Limits, Rules};

use crate::args::{LimitArgs, RuleArgs, parse_range};
use crate::console::{Stdout, note};
use crate::gallery::{BoardOutput, Gallery, check_sheet};
use crate::{Failure, Status};

const EXAMPLES: &str = "\
Examples:
  unlit generate --count 10                               Ten solvable 5x5 boards
  unlit generate --par 15 --symmetry mirror               A symmetric one that takes 15 presses
  unlit generate --game 2000 --par 4..12 -n 50 -o pack    Levels for a game, easiest first
  unlit generate --par 8 -n 12 -o svg > sheet.svg         A sheet to print";

/// Make solvable boards, at an exact par if you like
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Args {
    /// How many different boards to make
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,

    /// The proven least cost of each board: a number, or a range such as 5..8
    #[arg(long, value_parser = parse_range)]
    par: Option<RangeInclusive<u64>>,

    /// Make this many at each par of the range, in place of --count
    #[arg(long, value_name = "N", requires = "par", conflicts_with = "count")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    per_par: Option<u64>,

    /// Make boards that have no solution, to test a solver
    #[arg(long, conflicts_with_all = ["par", "one_solution", "symmetry"])]
    unsolvable: bool,

    /// The same seed always gives the same boards [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Count a board's rotations and reflections as the same board
    #[arg(long)]
    unique: bool,

    /// Make only boards that have exactly one cheapest solution
    #[arg(long)]
    one_solution: bool,

    /// Make boards whose left mirrors their right, or that are the same after a half turn
    #[arg(long, value_name = "KIND")]
    #[arg(value_parser = PossibleValuesParser::new(["mirror", "rotate"])
        .map(|kind| if kind == "mirror" { Symmetry::Mirror } else { Symmetry::Rotate }))]
    symmetry: Option<Symmetry>,

    /// How to write the boards
    #[arg(long, short, value_name = "FORMAT", default_value = "grid")]
    output: BoardOutput,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    pub limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<Status, Failure> {
    let session = args.rules.session()?;
    let (rules, names) = (session.options().shaped_rules()?, session.options().state_names());
    // Short enough to type, and exact as a number in JavaScript.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let request = args.request(seed);
    // What the output cannot hold is refused before any search.
    let writer = args.output.format().map(|format| BoardWriter::new(Stdout, format, &rules, request.total()));
    let writer = writer.transpose()?.map(|writer| writer.with_names(names));
    if let (BoardOutput::Svg, Some(shape)) = (args.output, rules.shape()) {
        check_sheet(shape, request.total())?;
    }
    args.output.warn(session.options());
    args.limits.run(|search| {
        let levels = session.generate(&request, &search.limits);
        search.monitor.finish();
        let levels = levels?;
        if args.seed.is_none() {
            note(format_args!("--seed {seed} gives these boards again"));
        }
        let watch = |_: &_| search.monitor.finish();
        match (writer, args.output) {
            (Some(writer), _) if args.needs_no_search(&rules) => write_all(levels, writer, &rules),
            (_, BoardOutput::Pack) => write_pack(levels.inspect(watch), &session, &search.limits),
            (None, _) | (_, BoardOutput::Ecu) => write_whole(levels.inspect(watch), args.output, &session),
            (Some(writer), _) => write_each(levels.inspect(watch), writer, request.find_par),
        }
    })
}

impl Args {
    /// Whether any solvable board will do. All of them then come, so their number can be written first.
    fn needs_no_search(&self, rules: &Rules) -> bool {
        let is_picky =
            self.par.is_some() || self.unique || self.one_solution || self.unsolvable || rules.is_ordered();
        !is_picky && !self.output.shows_par()
    }

    fn request(&self, seed: u64) -> Request {
        let Self { unsolvable, unique, one_solution, symmetry, .. } = *self;
        let (count, per_par) = (self.per_par.unwrap_or(self.count), self.per_par.is_some());
        let (par, find_par) = (self.par.clone(), self.output.shows_par() && !unsolvable);
        Request { seed, count, par, per_par, unsolvable, unique, one_solution, symmetry, find_par }
    }
}

/// Writes boards that are all sure to come, in bulk if they are many and small.
fn write_all(mut levels: Levels, mut writer: BoardWriter<Stdout>, rules: &Rules) -> Result<Status, Failure> {
    if let (Some(mut bulk), Some(shape)) = (levels.in_bulk(), rules.shape()) {
        while let Some(words) = bulk.next_words()? {
            writer.write_words(shape, words)?;
        }
    } else {
        for level in levels {
            writer.write(level?.board(), None)?;
        }
    }
    Ok(Status::Success)
}

fn write_each(
    levels: impl Iterator<Item = Result<Level, Error>>,
    mut writer: BoardWriter<Stdout>,
    needs_par: bool,
) -> Result<Status, Failure> {
    let mut status = Status::Success;
    for (number, level) in (1u64..).zip(levels) {
        let level = level?;
        writer.write(level.board(), level.par())?;
        if needs_par && level.par().is_none() {
            note(format_args!("board {number} has no par, as its proof does not fit the limits"));
            status = Status::Limited;
        }
    }
    Ok(status)
}

/// Writes an output that waits for the last board, with as many as could be made.
fn write_whole(
    levels: impl Iterator<Item = Result<Level, Error>>,
    output: BoardOutput,
    session: &Session,
) -> Result<Status, Failure> {
    let mut gallery = Gallery::new(output);
    let made = (1u64..).zip(levels).try_for_each(|(number, level)| {
        let level = level?;
        let mut entry = session.level_entry(&level)?;
        entry.name = Some(level.par().map_or(format!("{number}"), |par| format!("{number}. Par {par}")));
        Ok::<_, Failure>(gallery.add(entry)?)
    });
    gallery.finish()?;
    made.map(|()| Status::Success)
}

/// The same for a pack, which has each level's solution and is in rising par.
fn write_pack(
    mut levels: impl Iterator<Item = Result<Level, Error>>,
    session: &Session,
    limits: &Limits,
) -> Result<Status, Failure> {
    let (mut pack, mut unproven) = (Pack::default(), 0u64);
    let made = levels.try_for_each(|level| {
        unproven += u64::from(!session.add_to_pack(&mut pack, &level?, limits)?);
        Failure::if_interrupted()
    });
    pack.sort_by_par();
    Gallery::Pack(pack).finish()?;
    if unproven > 0 {
        note(format_args!(
            "the proof of par does not fit the limits for {unproven} of the levels; they come last"
        ));
    }
    made.map(|()| if unproven > 0 { Status::Limited } else { Status::Success })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        session::Error::from(error).into()
    }
}
