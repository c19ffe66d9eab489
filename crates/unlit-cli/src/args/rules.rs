//! The options that describe a puzzle. They stay text here: the library says what they mean.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use unlit::Game;
use unlit::format::{Format, Options, ReadError};

use crate::console::{Input, note};
use crate::failure::Failure;

/// The most bytes in a rules file or a graph.
const MAX_FILE: u64 = 256 << 20;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// A named game (see `unlit games`); other options replace that part of it
    #[arg(long, value_name = "NAME", hide_possible_values = true)]
    #[arg(value_parser = Suggest(Game::all().iter().map(Game::name).collect()))]
    game: Option<String>,

    /// The size of every board, such as 5x5 [default: each board's own]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    pub size: Option<String>,

    /// The shape of every board, drawn with ~ for a hole: 000/0~0/000
    #[arg(long, value_name = "DRAWING", allow_hyphen_values = true)]
    shape: Option<String>,

    /// What a press changes: plus, cross, king, knight, row-column, hex, or a drawing such as 010/101/010
    /// [default: plus]
    #[arg(long, allow_hyphen_values = true, hide_possible_values = true)]
    #[arg(value_parser = Suggest(vec!["plus", "cross", "king", "knight", "row-column", "hex"]))]
    pattern: Option<String>,

    /// Which opposite edges meet
    #[arg(long, value_name = "EDGES", value_parser = Suggest(vec!["none", "horizontal", "vertical", "both"]))]
    wrap: Option<String>,

    /// How many states a cell cycles through, from 2 to 255 [default: 2]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    states: Option<String>,

    /// What counts as solved: off, on, same, or a drawing in which ? is any state [default: off]
    #[arg(long, allow_hyphen_values = true, hide_possible_values = true)]
    #[arg(value_parser = Suggest(vec!["off", "on", "same"]))]
    goal: Option<String>,

    /// The cost of a press [default: 1]
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    press_cost: Option<String>,

    /// Allow holds, which change one cell alone, at this cost; or `none`
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    hold_cost: Option<String>,

    /// Which buttons may be pressed next
    #[arg(long, value_parser = Suggest(vec!["any", "lit-only", "alternate"]))]
    order: Option<String>,

    /// The cells that each button changes: "1,3 1,2,3 3,4" is three buttons
    #[arg(long, value_name = "BUTTONS")]
    wiring: Option<String>,

    /// An edge list, two vertices a line; a press changes a vertex and its neighbours
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,

    /// Rules as JSON, which can also give each button a name, a cost and amounts
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// The format of the boards [default: recognised from the content]
    #[arg(long, value_name = "FORMAT")]
    #[arg(value_parser = Suggest(Format::NAMED.map(Format::name).into()))]
    from: Option<String>,

    /// Symbols that mean on, such as O
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    on: Option<String>,

    /// Symbols that mean off
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    off: Option<String>,
}

impl RuleArgs {
    pub fn options(&self) -> Result<Options, Failure> {
        let mut options = Options::default();
        let words = [
            ("game", &self.game),
            ("size", &self.size),
            ("shape", &self.shape),
            ("pattern", &self.pattern),
            ("wrap", &self.wrap),
            ("states", &self.states),
            ("goal", &self.goal),
            ("press-cost", &self.press_cost),
            ("hold-cost", &self.hold_cost),
            ("order", &self.order),
            ("wiring", &self.wiring),
        ];
        set_all(&mut options, &words)?;
        for (name, path) in [("graph", &self.graph), ("rules", &self.rules)] {
            path.as_ref().map_or(Ok(()), |path| set_from_file(&mut options, name, path))?;
        }
        Ok(options)
    }

    /// Says that the options make no sense together, and names the file that is among them.
    pub fn blame(&self, error: ReadError) -> Failure {
        match self.rules.as_ref().or(self.graph.as_ref()) {
            Some(path) => Failure::new(format!("with {}: {error}", Input::name_of(path))),
            None => Failure::new(error),
        }
    }
}

impl InputArgs {
    /// The options for reading boards under `rules`. They are checked now, before any input is awaited.
    pub fn options(&self, rules: &RuleArgs) -> Result<Options, Failure> {
        let mut options = rules.options()?;
        set_all(&mut options, &[("from", &self.from), ("on", &self.on), ("off", &self.off)])?;
        options.rules().map_err(|error| rules.blame(error))?;
        Ok(options)
    }
}

fn set_all(options: &mut Options, values: &[(&str, &Option<String>)]) -> Result<(), Failure> {
    let mut given = values.iter().filter_map(|&(name, value)| Some((name, value.as_ref()?)));
    given.try_for_each(|(name, value)| {
        options.set(name, value).map_err(|error| Failure::new(format!("--{name}: {error}")))
    })
}

fn set_from_file(options: &mut Options, name: &str, path: &Path) -> Result<(), Failure> {
    let (mut input, mut bytes) = (Input::open(path)?, Vec::new());
    let read = input.by_ref().take(MAX_FILE + 1).read_to_end(&mut bytes);
    let file = &input.name;
    if read.map_err(|error| Failure::reading(file, error.into()))? as u64 > MAX_FILE {
        return Err(Failure::new(format!("{file} is over {} MiB, the most for --{name}", MAX_FILE >> 20)));
    }
    let text = decode(bytes);
    if name == "graph" && text.trim_start_matches('\u{FEFF}').trim().is_empty() {
        note(format_args!("{file} is empty, so each press changes only its own cell"));
    }
    options.set(name, &text).map_err(|error| match error {
        ReadError::Options(why) => Failure::new(format!("{file}: {why}")),
        error => Failure::reading(file, error),
    })
}

/// UTF-8, or UTF-16 with a byte-order mark, as Windows saves it.
fn decode(bytes: Vec<u8>) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect::<Vec<_>>())
    };
    match &bytes[..] {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => {
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())
        }
    }
}

/// Offers these words to help and to shell completion, but lets any text through for the library to judge.
#[derive(Clone)]
struct Suggest(Vec<&'static str>);

impl TypedValueParser for Suggest {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}
