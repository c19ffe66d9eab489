//! Options by their long names.

use std::ops::RangeInclusive;

use super::parts::{ORDERS, Settings, WRAPS};
use super::{drawn, wiring};
use crate::model::{Controls, MAX_COST};
use crate::notation::error::{choose, quote};
use crate::notation::symbols::{Symbols, is_reserved};
use crate::notation::{Format, ReadError};
use crate::{Goal, GoalDrawing, Pattern, Rules, Shape, Wrap};

const TOPCODER_HOLD_COST: u32 = 2;

/// The rules, and how to read boards, as text: what a command's flags or a link's keys say.
///
/// The order in which options are set does not matter. Each replaces that part of a game or a rules file.
///
/// ```
/// let mut options = unlit::format::Options::default();
/// options.set("size", "4x4")?;
/// options.set("game", "2000")?;
/// assert_eq!(options.rules()?, unlit::Rules::grid(4, 4).with_states(3));
/// # Ok::<(), unlit::format::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    file: Option<Rules>,
    settings: Settings,
    pub(crate) from: Option<Format>,
}

impl Options {
    /// Every name that [`set`](Self::set) takes.
    ///
    /// Not part of the API: it serves Unlit's own front ends.
    #[doc(hidden)]
    pub const NAMES: &[&str] = &[
        "game",
        "size",
        "shape",
        "pattern",
        "wrap",
        "states",
        "goal",
        "press-cost",
        "hold-cost",
        "order",
        "wiring",
        "graph",
        "rules",
        "on",
        "off",
        "from",
    ];

    /// Sets an option, in place of any value that it had. For `graph` and `rules` the value is the text of
    /// the file, and an error's [place](ReadError::place) is in that text. Drawings are checked by
    /// [`rules`](Self::rules), since their symbols depend on other options.
    ///
    /// The names are `game`, `size`, `shape`, `pattern`, `wrap`, `states`, `goal`, `press-cost`, `hold-cost`,
    /// `order`, `wiring`, `graph` and `rules` for the rules, and `on`, `off` and `from` for reading.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), ReadError> {
        let (settings, word) = (&mut self.settings, value.trim());
        match name {
            "game" => settings.game = Some(word.parse()?),
            "size" => settings.size = Some(drawn::size(word)?),
            "shape" => settings.shape = Some(word.to_owned()),
            "pattern" => settings.pattern = Some(word.to_owned()),
            "wrap" => settings.wrap = Some(choose("the wrap", word, &WRAPS)?),
            "states" => settings.states = Some(number("the number of states", word, 2..=255)? as u8),
            "goal" => settings.goal = Some(word.to_owned()),
            "press-cost" => settings.press_cost = Some(number("the press cost", word, 0..=MAX_COST)?),
            "hold-cost" if word == "none" => settings.hold_cost = Some(None),
            "hold-cost" => settings.hold_cost = Some(Some(number("the hold cost", word, 0..=MAX_COST)?)),
            "order" => settings.order = Some(choose("the order", word, &ORDERS)?),
            "wiring" => {
                settings.wiring =
                    Some(wiring::read_buttons(word).map_err(|error| error.in_option(name))?.into())
            }
            "graph" => settings.graph = Some(wiring::read_edges(value)?.into()),
            "rules" => self.file = Some(Rules::from_json(value)?),
            "on" => settings.on = symbols(name, word)?,
            "off" => settings.off = symbols(name, word)?,
            "from" => self.from = Some(word.parse()?),
            _ => {
                let names = Self::NAMES.join(", ");
                return Err(ReadError::Options(format!(
                    "there is no option {}; there are {names}",
                    quote(name)
                )));
            }
        }
        Ok(())
    }

    /// The rules that the options describe, if they make sense together.
    pub fn rules(&self) -> Result<Rules, ReadError> {
        if self.file.is_some() && self.settings.game.is_some() {
            let why = "a game cannot be used with a rules file: each is a whole set of rules";
            return Err(ReadError::Options(why.to_owned()));
        }
        let rules = self.settings.apply(self.file.clone().unwrap_or_default()).map_err(|blame| blame.1)?;
        rules.validate()?;
        Ok(rules)
    }

    /// The [`rules`](Self::rules), with a shape for when no board supplies one. If the options give none, it
    /// is the goal's, or one row of the cells that a wiring or graph names, or 5x5.
    ///
    /// Not part of the API: it serves Unlit's own front ends.
    #[doc(hidden)]
    pub fn shaped_rules(&self) -> Result<Rules, ReadError> {
        let rules = self.rules()?;
        let row = |cells: Option<usize>| Shape::rectangle(1, cells.unwrap_or(0));
        let shape = match (&rules.shape, &rules.goal, &rules.controls) {
            (Some(shape), ..) | (_, Goal::Drawn(GoalDrawing { shape, .. }), _) => shape.clone(),
            (.., Controls::Wiring(buttons)) => {
                row(buttons.iter().filter_map(|b| Some(b.changes.last()?.0)).max())
            }
            (.., Controls::Graph(edges)) => row(edges.iter().map(|&(a, b)| a.max(b)).max()),
            (.., Controls::Pattern(Pattern::Hex)) => return Err(crate::Error::NoShape.into()),
            _ => Shape::rectangle(5, 5),
        };
        let rules = rules.with_shape(shape);
        rules.validate()?;
        Ok(rules)
    }

    /// Adds to `rules` what a format implies, and refuses what it contradicts.
    pub(crate) fn adapt(&self, mut rules: Rules, format: Format) -> Result<Rules, ReadError> {
        let refuse = |why: &str| Err(ReadError::Options(format!("{format} input {why}")));
        let has_buttons = self.settings.pattern.is_some() || rules.pattern() != Some(&Pattern::Plus);
        match format {
            Format::TopCoder if rules.hold_cost.is_none() && self.settings.hold_cost.is_none() => {
                rules.hold_cost = Some(TOPCODER_HOLD_COST);
                if let Err(error) = rules.validate() {
                    return refuse(&format!("has holds unless the hold cost is none, and {error}"));
                }
            }
            Format::Flip | Format::Aoc if has_buttons || rules.wrap != Wrap::None => {
                return refuse(
                    "says what its buttons do, so it cannot have a pattern, wrap, wiring or graph",
                );
            }
            Format::Flip | Format::Aoc if rules.states != 2 => return refuse("has two states, and no more"),
            Format::Aoc if self.settings.goal.is_some() || rules.goal != Goal::Off => {
                return refuse("has its goal in brackets, so it cannot have another");
            }
            _ => {}
        }
        Ok(rules)
    }

    pub(crate) fn symbols(&self, states: u8) -> Symbols {
        self.settings.symbols(states)
    }
}

/// Options that start from these rules, as they would from a rules file.
impl From<Rules> for Options {
    fn from(rules: Rules) -> Self {
        Self { file: Some(rules), ..Self::default() }
    }
}

fn number(what: &str, text: &str, range: RangeInclusive<u32>) -> Result<u32, ReadError> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        ReadError::Options(format!(
            "{what} must be a whole number from {least} to {most}, not {}",
            quote(text)
        ))
    })
}

fn symbols(name: &str, text: &str) -> Result<String, ReadError> {
    match text.chars().find(|&symbol| is_reserved(symbol) || symbol.is_control()) {
        Some(symbol) => Err(ReadError::Options(format!(
            "{symbol:?} cannot mean {name}, as it lays out a grid; list symbols with nothing between them"
        ))),
        None if text.is_empty() => {
            Err(ReadError::Options(format!("give at least one symbol that means {name}")))
        }
        None => Ok(text.to_owned()),
    }
}
