//! Options by their long names.

use std::sync::OnceLock;

use super::draft::Draft;
use super::graph::Graph;
use super::layer::{Blame, Layer};
use super::rules_file::RulesFile;
use super::setting::{Kind, Setting, Topic, Value};
use super::table::{SETTINGS, find};
use super::typed;
use crate::notation::error::quote;
use crate::notation::{Format, ReadError, StateNames};
use crate::{Diagnostic, diagnostic};
use unlit_core::model::Controls;
use unlit_core::{Error, Game, Goal, GoalDrawing, Pattern, Rules, Shape, Wrap};

/// Why a format that lists its buttons refuses rules that [have their own](has_own_buttons).
pub const HAS_BUTTONS: &str = "says what its buttons do, so it cannot have a pattern, wrap, wiring or graph";

/// The rules, and how to read boards, as text: what a command's flags or a link's keys say.
///
/// The order in which options are set does not matter. Each replaces that part of a game or a rules file.
///
/// ```
/// # mod unlit { pub use {unlit_core::*, unlit_text::{export, format}}; }
/// let mut options = unlit::format::Options::default();
/// options.set("size", "4x4")?;
/// options.set("game", "2000")?;
/// assert_eq!(options.rules()?, unlit::Rules::grid(4, 4).with_states(3));
/// # Ok::<(), unlit::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What a pack and its level say. All else replaces parts of that.
    below: Vec<Layer>,
    base: Base,
    given: Layer,
    /// All that the fields above come to, from when it is first needed until one of them changes.
    resolved: OnceLock<Draft>,
}

/// The rules whose parts the options replace.
#[derive(Clone, Debug, Default)]
enum Base {
    #[default]
    Plain,
    Rules(Box<Rules>),
    File(RulesFile),
}

impl Options {
    /// Sets an option, in place of any value that it had. For `graph` and `rules` the value is the text of
    /// the file, and an error's [place](ReadError::place) is in that text. Drawings are checked by
    /// [`rules`](Self::rules), since their symbols depend on other options.
    ///
    /// The names are the command's long flags for the rules and for reading, without their dashes: `game`,
    /// `size`, `hold-cost`, `on` and so on. A flag that takes no value is `true` or `false`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ReadError> {
        let setting = named(name)?;
        match setting.kind {
            Kind::RulesFile => self.start_from_file(RulesFile::parse(value)?),
            _ => self.give(setting, setting.parse(value)?),
        }
    }

    /// Sets an option to a program's own value: text as for [`set`](Self::set), or numbers, lists and objects.
    pub fn set_value(&mut self, name: &str, value: &serde_json::Value) -> Result<(), ReadError> {
        let setting = named(name)?;
        match (value, &setting.kind) {
            (serde_json::Value::Null, _) => Ok(()),
            (serde_json::Value::String(text), _) => self.set(name, text),
            (file, Kind::RulesFile) => self.set(name, &file.to_string()),
            _ => self.give(setting, typed::value(setting, value).map_err(|why| why.in_option(name))?),
        }
    }

    /// Sets the option `graph` to one that has been read.
    #[doc(hidden)]
    pub fn set_graph(&mut self, graph: Graph) -> Result<(), ReadError> {
        self.give(named("graph")?, Value::Graph(graph.into()))
    }

    fn give(&mut self, setting: &Setting, value: Value) -> Result<(), ReadError> {
        setting.check(&value)?;
        self.given.insert(setting, value);
        self.resolved.take();
        Ok(())
    }

    fn start_from_file(&mut self, file: RulesFile) -> Result<(), ReadError> {
        self.base = Base::File(file);
        self.resolved.take();
        Ok(())
    }

    /// The rules that the options describe, if they make sense together.
    pub fn rules(&self) -> Result<Rules, ReadError> {
        Ok(self.resolved()?.rules.clone())
    }

    /// The rules on their default shape, for jobs that read no board.
    #[doc(hidden)]
    pub fn shaped_rules(&self) -> Result<Rules, ReadError> {
        let draft = self.resolved()?;
        let one_row = draft.likely_cells().map(|cells| Shape::rectangle(1, cells));
        let rules = draft.rules.clone().with_shape(one_row.unwrap_or_else(|| default_shape(&draft.rules)));
        rules.validate()?;
        Ok(rules)
    }

    /// The rules for a board of this shape that no reader gave.
    #[doc(hidden)]
    pub fn rules_for(&self, shape: &Shape) -> Result<Rules, ReadError> {
        Ok(self.resolved()?.for_board(shape)?.rules)
    }

    /// The names that the options give the states.
    #[doc(hidden)]
    pub fn state_names(&self) -> Option<&StateNames> {
        self.resolved().ok()?.names.as_ref()
    }

    /// Remarks on the options, for jobs that read no board. A reader gives them with its own.
    #[doc(hidden)]
    pub fn notes(&self) -> &[Diagnostic] {
        self.resolved().map_or(&[], |draft| &draft.notes)
    }

    /// What the options, or else their rules file, say about counters.
    fn counters(&self) -> Option<bool> {
        let in_file = || if let Base::File(file) = &self.base { file.layer.get("counters") } else { None };
        self.given.get("counters").or_else(in_file).map(|value| *value == Value::Switch(true))
    }

    /// The same options, replacing parts of these rules.
    pub fn starting_from(self, rules: Rules) -> Self {
        Self { base: Base::Rules(rules.into()), resolved: OnceLock::new(), ..self }
    }

    /// These options, over the rules of a pack and then those of one of its levels.
    pub(crate) fn over(&self, below: Vec<Layer>) -> Self {
        Self { below, ..self.unresolved() }
    }

    /// All that the options say, with rules that are finished and valid.
    pub fn resolve(&self) -> Result<Draft, ReadError> {
        self.resolved().cloned()
    }

    fn resolved(&self) -> Result<&Draft, ReadError> {
        match self.resolved.get() {
            Some(draft) => Ok(draft),
            None => self.blaming_file(Self::validated).map(|draft| self.resolved.get_or_init(|| draft)),
        }
    }

    /// A copy that is about to be changed.
    fn unresolved(&self) -> Self {
        let Self { below, base, given, resolved: _ } = self;
        let (below, base, given) = (below.clone(), base.clone(), given.clone());
        Self { below, base, given, resolved: OnceLock::new() }
    }

    fn validated(&self) -> Result<Draft, ReadError> {
        let mut draft = self.draft()?;
        draft.finish(None)?;
        if let Some(name) = ["states", "symbols", "on", "off"]
            .into_iter()
            .find(|name| draft.rules.has_counters() && self.says(name))
        {
            let why = format!(
                "counters cannot be used with the option {name}: they are numbers that count up and never wrap"
            );
            return Err(ReadError::options(why));
        }
        draft.rules.validate().map_err(|error| match &error {
            Error::PatternShape { shape } if shape.is_rectangle() => {
                let why = Diagnostic::new(diagnostic::Kind::Options, error);
                why.with_fix("presses that lie wholly on the board, whose sides may be even", "fit", true)
                    .into()
            }
            _ => ReadError::from(error),
        })?;
        draft.notes.extend(self.idle_options(&draft.rules));
        Ok(draft)
    }

    /// A note for each option that has no effect on these rules.
    fn idle_options(&self, rules: &Rules) -> Vec<Diagnostic> {
        let is_wrap_idle = self.says("wrap")
            && rules.wrap != Wrap::None
            && rules.pattern().is_none()
            && !rules.has_walk()
            && rules.tiles().is_none();
        let is_place_idle =
            self.given.has("buttons") && (rules.wiring().is_none() || self.given.has("graph"));
        let options = [
            (is_wrap_idle, "wrap", "a wiring or a graph already lists all that a press changes"),
            (is_place_idle, "buttons", "it only places a wiring's buttons"),
        ];
        let note = |(_, name, why)| {
            Diagnostic::new(
                diagnostic::Kind::Note,
                format!("the option {name} changes nothing here, as {why}"),
            )
        };
        options.into_iter().filter(|option| option.0).map(note).collect()
    }

    fn draft(&self) -> Result<Draft, ReadError> {
        let mut draft = Draft { counters: self.counters(), ..Draft::default() };
        for layer in &self.below {
            layer.apply(&mut draft).map_err(|blame| blame.error)?;
        }
        match &self.base {
            Base::Plain => {}
            _ if self.given.has("game") => {
                let why = "a game cannot be used with a rules file: each is a whole set of rules";
                return Err(ReadError::options(why.to_owned()));
            }
            Base::Rules(rules) if self.below.is_empty() => draft.start_from(Rules::clone(rules)),
            Base::Rules(rules) => Layer::of(rules).apply(&mut draft).map_err(|blame| blame.error)?,
            Base::File(file) => file.apply(&mut draft)?,
        }
        self.given.apply(&mut draft).map_err(|blame| blame.error)?;
        self.check_names(&draft)?;
        Ok(draft)
    }

    /// The names of the states say what `states`, `on` and `off` do.
    fn check_names(&self, draft: &Draft) -> Result<(), ReadError> {
        draft.check_names(draft.rules.states())?;
        draft.check_goal_word()?;
        match ["on", "off"].into_iter().find(|name| draft.names.is_some() && self.given.has(name)) {
            Some(name) => Err(ReadError::options(format!(
                "the option symbols names every state, so it cannot be used with the option {name}"
            ))),
            None => Ok(()),
        }
    }

    /// What `make` gives for these options. Its error blames the last key of the rules file without which all
    /// would be well, if there is one.
    pub fn blaming_file<T>(&self, make: impl Fn(&Self) -> Result<T, ReadError>) -> Result<T, ReadError> {
        let Base::File(file) = &self.base else { return make(self) };
        let is_well_without = |name: &&str| {
            let mut file = file.clone();
            file.layer.remove(name);
            make(&Self { base: Base::File(file), ..self.unresolved() }).is_ok()
        };
        make(self).map_err(|error| {
            match file.layer.iter().rev().map(|(setting, _)| setting.name).find(is_well_without) {
                Some(name) => file.place_in_words(Blame { name, error }),
                None => error,
            }
        })
    }

    /// Whether an option or the rules file gives this part of the rules.
    #[doc(hidden)]
    pub fn says(&self, name: &str) -> bool {
        self.given.has(name) || matches!(&self.base, Base::File(file) if file.layer.has(name))
    }

    /// Whether a game, a rules file or their like gives a whole set of rules.
    pub(crate) fn has_whole_rules(&self) -> bool {
        match &self.base {
            Base::Plain => self.given.has("game"),
            Base::Rules(rules) => **rules != Rules::default(),
            Base::File(_) => true,
        }
    }

    /// Whether they say anything about the rules.
    pub(crate) fn has_rules(&self) -> bool {
        self.has_whole_rules() || self.given.iter().any(|(setting, _)| setting.topic == Topic::Rules)
    }

    /// Refuses rules that a format contradicts.
    pub(crate) fn check_format(&self, rules: &Rules, format: Format) -> Result<(), ReadError> {
        let refuse = |why: &str| Err(ReadError::options(format!("{format} input {why}")));
        match format {
            Format::Flip | Format::Aoc if self.given.has("pattern") || has_own_buttons(rules) => {
                return refuse(HAS_BUTTONS);
            }
            Format::Aoc if rules.has_counters() && self.says("goal") => {
                return refuse("has its goal in braces, so it cannot have another");
            }
            Format::Aoc if rules.has_counters() => {}
            Format::Grid if rules.has_counters() && rules.goal == Goal::Off && !self.says("goal") => {
                return Err(ReadError::options(
                    "counters need a goal with a number for each cell, such as 5,3/0,12",
                ));
            }
            Format::Ecu | Format::TopCoder | Format::Pbm | Format::PlainPbm if rules.has_counters() => {
                return refuse("has lights, and no counters");
            }
            Format::Flip | Format::Aoc if rules.states() != 2 => {
                return refuse("has two states, and no more");
            }
            Format::Aoc if self.given.has("goal") || rules.goal != Goal::Off => {
                return refuse("has its goal in brackets, so it cannot have another");
            }
            _ => {}
        }
        Ok(())
    }
}

/// Options that start from these rules, as they would from a rules file.
impl From<Rules> for Options {
    fn from(rules: Rules) -> Self {
        Self { base: Base::Rules(rules.into()), ..Self::default() }
    }
}

fn named(name: &str) -> Result<&'static Setting, ReadError> {
    find(name).ok_or_else(|| {
        let names: Vec<_> = SETTINGS.iter().map(|setting| setting.name).collect();
        ReadError::options(format!("there is no option {}; there are {}", quote(name), names.join(", ")))
    })
}

/// Whether the rules say what a press changes, beyond the default.
pub fn has_own_buttons(rules: &Rules) -> bool {
    rules.pattern() != Some(&Pattern::Plus) || rules.wrap != Wrap::None
}

/// The shape to use when no board supplies one: the rules' own, the goal's, that of the states, one row of the cells
/// that a wiring or a graph names, or else five rows.
pub fn default_shape(rules: &Rules) -> Shape {
    if let (None, Some(numbers), false) =
        (&rules.shape, rules.cell_states(), matches!(rules.goal, Goal::Drawn(_)))
    {
        return numbers.shape().clone();
    }
    // A walk says more about the shape than a pattern does.
    let controls = rules.walk.as_ref().filter(|_| rules.pattern().is_some()).unwrap_or(&rules.controls);
    let last_cell = match (&rules.shape, &rules.goal, controls) {
        (Some(shape), ..) | (_, Goal::Drawn(GoalDrawing { shape, .. }), _) => return shape.clone(),
        (.., Controls::Pattern(Pattern::Hex)) => {
            return Shape::from_rows([3, 4, 5, 4, 3].map(|cells| vec![true; cells]));
        }
        (.., Controls::Pattern(_)) => None,
        (.., Controls::Wiring(buttons)) => {
            buttons.iter().filter_map(|button| button.changes.last()).map(|&(cell, _)| cell).max()
        }
        (.., Controls::Graph(edges)) => edges.iter().map(|&(from, to)| from.max(to)).max(),
    };
    last_cell.map_or(Shape::rectangle(5, 5), |cells| Shape::rectangle(1, cells))
}

/// Names and values for [`Options::set`] that give these rules, as a link holds them: a game's name if one has
/// just these rules, or else an option for each part, or else a whole rules file.
pub fn option_values(rules: &Rules) -> Vec<(&'static str, String)> {
    if let Some(game) = Game::all().iter().find(|game| game.rules() == *rules) {
        return vec![("game", game.name().to_owned())];
    }
    let layer = Layer::of(rules);
    let parts = layer.iter().map(|(setting, value)| Some((setting.name, value.to_text()?)));
    parts.collect::<Option<_>>().unwrap_or_else(|| vec![("rules", rules.to_json())])
}
