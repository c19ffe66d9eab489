//! The arguments for reading pictures, and the reading itself.

use std::io::{self, IsTerminal, Read};

use clap::{ArgMatches, Command};
use unlit::format::{Diagnostic, Entry, ReadError};
use unlit::session::Session;
use unlit_picture::{Looks, Options, Picture, Point, Reading};

use crate::Failure;
use crate::console::{Input, flag, interrupt, note, tell};

/// The value of `--from` for pictures, which the library does not read.
pub const PICTURE: &str = "picture";

/// The most bytes in a picture's file.
const MAX_FILE: u64 = 256 << 20;

#[derive(Clone, clap::Args)]
pub struct PictureArgs {
    /// Take the board as it was read, even if that is unsure
    #[arg(help_heading = "Pictures", long)]
    sure: bool,

    /// Swap lit and dark
    #[arg(help_heading = "Pictures", long)]
    invert: bool,

    /// The colour of each state from 0, as messages call them, such as white,purple; any other colour is a gap
    #[arg(help_heading = "Pictures", long, value_name = "COLOURS", value_delimiter = ',')]
    looks: Option<Vec<String>>,

    /// The centres of the corner cells in pixels, clockwise from the top left; or of a lone row's two ends
    #[arg(help_heading = "Pictures", long, value_name = "X,Y,X,Y,X,Y,X,Y", value_parser = parse_corners)]
    corners: Option<[Point; 4]>,

    /// Whether the board is only shown, which needs no confirming.
    #[arg(skip)]
    pub is_only_shown: bool,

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

        let refused = |error| Failure::from(ReadError::from(error)).within(&name);
        let picture = Picture::decode(&file).map_err(refused)?;
        let mut options = Options::for_session(session)?;
        (options.invert, options.corners) = (self.invert, self.corners);
        options.looks = self.looks.as_deref().map(Looks::from_words);
        let reading = picture.read(&options).map_err(refused)?;

        note(format_args!("{name}: read {reading}"));
        let entry = reading.entry(session).map_err(|error| Failure::from(error).within(&name))?;
        match reading.questions().filter(|_| !self.sure) {
            Some(questions) if self.is_only_shown => mention(&name, &questions),
            Some(questions) => confirm(&name, &entry, questions)?,
            None => {}
        }
        session.options().notes().iter().for_each(note);
        Ok(Some(Pictured { picture, reading, entry }))
    }

    /// Fails if any of these flags was given, since the board called `name` would ignore it.
    pub fn refuse_flags(&self, name: &str) -> Result<(), Failure> {
        let flags = [
            ("sure", self.sure),
            ("invert", self.invert),
            ("looks", self.looks.is_some()),
            ("corners", self.corners.is_some()),
        ];
        match flags.into_iter().find(|(_, is_given)| *is_given) {
            Some((flag, _)) => Err(Failure::new(format!("--{flag} is for pictures, and {name} is not one"))),
            None => Ok(()),
        }
    }
}

fn mention(name: &str, questions: &Diagnostic) {
    note(format_args!("{name}: {}", questions.worded(flag)));
}

/// Shows a doubtful board, and fails unless a person at the terminal says that it is right.
fn confirm(name: &str, entry: &Entry, questions: Diagnostic) -> Result<(), Failure> {
    tell(entry.board.to_string().replace('/', "\n"));
    if !Input::is_keyboard() || !io::stderr().is_terminal() {
        let questions = questions.with_fix("the board above", "sure", true);
        return Err(Failure::from(ReadError::from(questions)).within(name));
    }
    mention(name, &questions);
    tell("Is that the board? [y/N]");
    let mut reply = String::new();
    let replied = interrupt::while_waiting(|| io::stdin().read_line(&mut reply));
    replied.map_err(|error| Failure::reading("standard input", error.into()))?;
    match reply.trim().to_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => Err(Failure::new("the board was not confirmed; `unlit show` prints it, for you to correct")
            .within(name)),
    }
}

fn parse_corners(text: &str) -> Result<[Point; 4], &'static str> {
    let numbers = text.split([',', ' ']).filter(|word| !word.is_empty()).map(str::parse);
    let numbers: Vec<f32> = numbers.collect::<Result<_, _>>().unwrap_or_default();
    let (pairs, rest) = numbers.as_chunks();
    let places: Vec<Point> = pairs.iter().map(|&[x, y]| Point { x, y }).collect();
    let corners = Options::corners_from(&places).filter(|_| rest.is_empty());
    corners.ok_or("it takes eight numbers, X and Y for each of four corners, or four for the ends of a row")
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
