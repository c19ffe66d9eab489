//! The flags that describe a puzzle and how its boards are written. They come from the library's table of
//! options, and stay text here: the library says what they mean.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::path::Path;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};
use unlit::format::{Options, ReadError};
use unlit_text::notation::decode;
use unlit_text::settings::{SETTINGS, Setting, Topic};

use unlit::session::Session;

use super::pictures::PICTURE;
use crate::Failure;
use crate::console::{Input, note};

/// The flags for the rules.
pub type RuleArgs = Flags<true>;

/// The flags for reading boards.
pub type InputArgs = Flags<false>;

/// The values given for the options of one topic, by name.
#[derive(Clone)]
pub struct Flags<const ARE_RULES: bool>(BTreeMap<&'static str, OsString>);

impl<const ARE_RULES: bool> Flags<ARE_RULES> {
    fn settings() -> impl Iterator<Item = &'static Setting> {
        SETTINGS
            .iter()
            .filter(|setting| (setting.topic == Topic::Rules) == ARE_RULES && !setting.is_only_in_files())
    }

    /// Takes the value of a flag away if it passes `test`, for a command that gives it a meaning of its own.
    pub fn take_if(&mut self, name: &str, test: impl FnOnce(&str) -> bool) -> Option<OsString> {
        test(&self.0.get(name)?.to_string_lossy()).then(|| self.0.remove(name))?
    }

    fn add_to(&self, options: &mut Options) -> Result<(), Failure> {
        for setting @ Setting { name, .. } in Self::settings() {
            match (self.0.get(name), setting.is_file()) {
                (Some(format), _) if *name == "from" && format == PICTURE => {}
                (Some(path), true) => set_from_file(options, name, Input::open(Path::new(path))?)?,
                (Some(value), false) => (options.set(name, &value.to_string_lossy())).map_err(|error| {
                    self.file_for_text().unwrap_or_else(|| Failure::from(error).within(&format!("--{name}")))
                })?,
                (None, _) => {}
            }
        }
        Ok(())
    }

    /// The likely cause of a failure, if a flag that takes text was given the name of a file.
    fn file_for_text(&self) -> Option<Failure> {
        let is_file = |name: &&str| {
            self.0.get(name).map(Path::new).is_some_and(|path| path.extension().is_some() && path.is_file())
        };
        let name = ["shape", "pattern", "goal", "wiring", "locked"].into_iter().find(is_file)?;
        Some(Failure::new(format!("--{name} takes text, and no file; try --{name} \"$(cat FILE)\"")))
    }
}

impl RuleArgs {
    pub fn options(&self) -> Result<Options, Failure> {
        let mut options = Options::default();
        self.add_to(&mut options)?;
        Ok(options)
    }

    /// The session for a command that reads no board. It gives the notes on the options, as a reader would.
    pub fn session(&self) -> Result<Session, Failure> {
        let session = self.start(self.options()?)?;
        session.options().shaped_rules().map_err(|error| self.blame(error))?;
        session.options().notes().iter().for_each(note);
        Ok(session)
    }

    /// A session under these options, of which the flags are a part.
    pub fn start(&self, options: Options) -> Result<Session, Failure> {
        Session::new(options).map_err(|error| self.blame(error))
    }

    /// Says that the options make no sense together, and names the file that is among them.
    fn blame(&self, error: ReadError) -> Failure {
        match self.0.get("rules").or(self.0.get("graph")) {
            Some(path) => Failure::from(error).within(&format!("with {}", Input::name_of(Path::new(path)))),
            None => self.file_for_text().unwrap_or_else(|| error.into()),
        }
    }
}

impl InputArgs {
    /// The session for boards under `rules`. The options are checked now, before any input is awaited.
    pub fn session(&self, rules: &RuleArgs) -> Result<Session, Failure> {
        let mut options = rules.options()?;
        self.add_to(&mut options)?;
        rules.start(options)
    }
}

impl<const ARE_RULES: bool> clap::Args for Flags<ARE_RULES> {
    fn augment_args(command: Command) -> Command {
        command.next_help_heading(if ARE_RULES { "Rules" } else { "Input" }).args(Self::settings().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const ARE_RULES: bool> clap::FromArgMatches for Flags<ARE_RULES> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let value = |setting: &Setting| match setting.is_switch() {
            true => matches.get_flag(setting.name).then(|| "true".into()),
            false => matches.get_raw(setting.name)?.next().map(OsStr::to_owned),
        };
        Ok(Self(Self::settings().filter_map(|setting| Some((setting.name, value(setting)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}

fn flag(setting: &'static Setting) -> Arg {
    let flag = Arg::new(setting.name).long(setting.name).help(setting.help);
    if setting.is_switch() {
        return flag.action(ArgAction::SetTrue);
    }
    let flag = flag.value_name(setting.placeholder);
    if setting.is_file() {
        return flag.value_parser(clap::value_parser!(OsString)).value_hint(ValueHint::FilePath);
    }
    let mut words = setting.words();
    words.extend((setting.name == "from").then_some(PICTURE));
    // A drawing may start with `-`, and a negative number deserves the library's message.
    flag.value_parser(Suggest(words))
        .hide_possible_values(!setting.is_choice())
        .allow_negative_numbers(setting.is_number())
        .allow_hyphen_values(!setting.is_number() && !setting.is_choice())
}

pub fn set_from_file(options: &mut Options, name: &str, mut input: Input) -> Result<(), Failure> {
    let setting = SETTINGS.iter().find(|setting| setting.name == name);
    let (most, mut bytes) = (setting.and_then(Setting::max_file_size).expect("it takes a file"), Vec::new());
    let read = input.by_ref().take(most as u64 + 1).read_to_end(&mut bytes);
    let file = &input.name;
    if read.map_err(|error| Failure::reading(file, error.into()))? > most {
        return Err(Failure::new(format!("{file} is over {} MiB, the most for --{name}", most >> 20)));
    }
    let text = decode(bytes);
    if name == "graph" && text.trim_start_matches('\u{FEFF}').trim().is_empty() {
        return Err(Failure::new(format!("{file} is empty; a graph with no edges is written []")));
    }
    options.set(name, &text).map_err(|error| Failure::from(error).within(file))
}

/// Offers these words to help and to shell completion, but lets any text through for the library to judge.
#[derive(Clone)]
struct Suggest(Vec<&'static str>);

impl TypedValueParser for Suggest {
    type Value = String;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let words = self.0.iter().map(PossibleValue::new);
        (!self.0.is_empty()).then(|| Box::new(words) as _)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn an_endless_rules_file_is_refused_with_its_own_limit() {
        let flags: RuleArgs = Flags([("rules", "/dev/zero".into())].into());
        let Err(failure) = flags.options() else { panic!("it was read") };
        assert!(format!("{failure:?}").contains("over 32 MiB, the most for --rules"), "{failure:?}");
    }
}
