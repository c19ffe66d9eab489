//! The arguments for reading pictures, and the reading itself.

use std::io::Read;

use clap::{ArgMatches, Command};
use unlit::format::Entry;
use unlit::session::Session;
use unlit_picture::{Doubt, Error, Picture, Point, Reading};

use crate::Failure;
use crate::console::{Input, note};

/// The value of `--from` for pictures, which the library does not read.
pub const PICTURE: &str = "picture";

/// The most bytes in a picture's file.
const MAX_FILE: u64 = 256 << 20;

#[derive(Clone, clap::Args)]
pub struct PictureArgs {
    /// Swap lit and dark
    #[arg(help_heading = "Pictures", long)]
    invert: bool,

    /// The state for each way that a cell looks, from the darkest, such as 0,2,1
    #[arg(help_heading = "Pictures", long, value_name = "STATES", value_delimiter = ',')]
    looks: Option<Vec<u8>>,

    /// The centres of the corner cells in pixels, clockwise from the top left
    #[arg(help_heading = "Pictures", long, value_name = "X,Y,X,Y,X,Y,X,Y", value_parser = parse_corners)]
    corners: Option<[Point; 4]>,

    #[command(flatten)]
    from: GivenFormat,
}

/// A board, and the picture that it was read from.
pub struct Pictured {
    pub picture: Picture<'static>,
    pub reading: Reading,
    pub entry: Entry,
}

impl PictureArgs {
    /// Reads an input if it is a picture, and tells the user what was read. Text is left as it was.
    pub fn read(&self, input: &mut Input, session: &Session) -> Result<Option<Pictured>, Failure> {
        let name = input.name.clone();
        let unreadable = |error: std::io::Error| Failure::reading(&name, error.into());
        let is_picture = match self.from.0.as_deref() {
            Some(format) => format == PICTURE,
            None => Picture::is_recognised(&input.peek(12).map_err(unreadable)?),
        };
        if !is_picture {
            return self.refuse_flags(&name).map(|()| None);
        }
        let mut file = Vec::new();
        if input.take(MAX_FILE + 1).read_to_end(&mut file).map_err(unreadable)? as u64 > MAX_FILE {
            return Err(Failure::new(format!(
                "{name} is over {} MiB, the most for a picture",
                MAX_FILE >> 20
            )));
        }

        let refused = |error| refusal(&name, error);
        let picture = Picture::decode(&file).map_err(refused)?;
        let rules = session.options().rules()?;
        let mut hints = unlit_picture::Options::for_rules(&rules);
        (hints.invert, hints.looks, hints.corners) = (self.invert, self.looks.clone(), self.corners);
        let reading = picture.read(&hints).map_err(refused)?;
        let board = reading.board(&rules).map_err(refused)?;

        note(format_args!("{name}: read {reading}"));
        for &doubt in reading.doubts() {
            note(format_args!(
                "{name}: {}; {}",
                reading.explain(doubt),
                mend(doubt, rules.states().try_into().unwrap_or(u8::MAX))
            ));
        }
        session.options().notes().iter().for_each(note);
        let entry = session.entry(board)?;
        Ok(Some(Pictured { picture, reading, entry }))
    }

    /// Fails if any of these flags was given, since the board called `name` would ignore it.
    pub fn refuse_flags(&self, name: &str) -> Result<(), Failure> {
        let flags =
            [("invert", self.invert), ("looks", self.looks.is_some()), ("corners", self.corners.is_some())];
        match flags.into_iter().find(|(_, is_given)| *is_given) {
            Some((flag, _)) => Err(Failure::new(format!("--{flag} is for pictures, and {name} is not one"))),
            None => Ok(()),
        }
    }
}

fn mend(doubt: Doubt, states: u8) -> &'static str {
    match doubt {
        Doubt::Board | Doubt::Size => "--size or --corners says where it is",
        Doubt::States => "--states says how many there are",
        Doubt::Looks if states == 2 => "--invert swaps them",
        Doubt::Looks => "--looks gives the state of each",
        _ => "`unlit show` prints the board, for you to correct",
    }
}

fn refusal(name: &str, error: Error) -> Failure {
    let mend = match error {
        Error::NoBoard => "; crop it to the board, or give --corners",
        Error::UnexpectedHexagons => "; add --pattern hex",
        Error::UnexpectedShape { .. } => "; if that is misread, give --corners",
        Error::WrongLooks { .. } => "; see --looks",
        _ => "",
    };
    Failure::new(format!("{name}: {error}{mend}"))
}

fn parse_corners(text: &str) -> Result<[Point; 4], &'static str> {
    let numbers = text.split([',', ' ']).filter(|word| !word.is_empty()).map(str::parse);
    match numbers.collect::<Result<Vec<f32>, _>>() {
        Ok(numbers) if numbers.len() == 8 => {
            Ok([0, 2, 4, 6].map(|at| Point { x: numbers[at], y: numbers[at + 1] }))
        }
        _ => Err("it takes eight numbers: X and Y for each of four corners"),
    }
}

/// The value of `--from`, a flag that [`InputArgs`](super::InputArgs) declares.
#[derive(Clone)]
struct GivenFormat(Option<String>);

impl clap::Args for GivenFormat {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl clap::FromArgMatches for GivenFormat {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.try_get_one("from").ok().flatten().cloned()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}
