//! The parts of the rules that options or a rules file give, and the names of their values.

use std::sync::Arc;

use super::drawn;
use crate::model::Controls;
use crate::notation::ReadError;
use crate::notation::error::{choose, names, quote};
use crate::notation::symbols::Symbols;
use crate::{Button, Game, Goal, Order, Pattern, Rules, Shape, Wrap};

pub(super) const PATTERNS: [(&str, Pattern); 6] = [
    ("plus", Pattern::Plus),
    ("cross", Pattern::Cross),
    ("king", Pattern::King),
    ("knight", Pattern::Knight),
    ("row-column", Pattern::RowColumn),
    ("hex", Pattern::Hex),
];
pub(super) const WRAPS: [(&str, Wrap); 4] = [
    ("none", Wrap::None),
    ("horizontal", Wrap::Horizontal),
    ("vertical", Wrap::Vertical),
    ("both", Wrap::Both),
];
pub(super) const GOALS: [(&str, Goal); 3] = [("off", Goal::Off), ("on", Goal::On), ("same", Goal::Same)];
pub(super) const ORDERS: [(&str, Order); 3] =
    [("any", Order::Any), ("lit-only", Order::LitOnly), ("alternate", Order::Alternate)];

/// Each part that is given replaces that part of other rules. Drawings stay text until the number of states
/// and the symbols are known, so the parts can be given in any order.
#[derive(Clone, Debug, Default)]
pub(super) struct Settings {
    pub game: Option<Game>,
    pub size: Option<Shape>,
    pub shape: Option<String>,
    pub pattern: Option<String>,
    /// Shared with the rules, as is the graph, since either may take hundreds of megabytes.
    pub wiring: Option<Arc<[Button]>>,
    pub graph: Option<Arc<[(usize, usize)]>>,
    pub wrap: Option<Wrap>,
    pub states: Option<u8>,
    pub goal: Option<String>,
    pub press_cost: Option<u32>,
    /// `Some(None)` takes a game's holds away.
    pub hold_cost: Option<Option<u32>>,
    pub order: Option<Order>,
    pub on: String,
    pub off: String,
}

/// An error, and the name of the option or key that is to blame.
pub(super) type Blame = (&'static str, ReadError);

impl Settings {
    /// The game's rules, or else `base`, with each part that is given. They are not yet validated.
    pub fn apply(&self, base: Rules) -> Result<Rules, Blame> {
        self.check_conflicts()?;
        let mut rules = self.game.as_ref().map_or(base, Game::rules);
        rules.shape = self.size.clone().or(rules.shape);
        rules.wrap = self.wrap.unwrap_or(rules.wrap);
        rules.states = self.states.unwrap_or(rules.states);
        rules.press_cost = self.press_cost.unwrap_or(rules.press_cost);
        rules.hold_cost = self.hold_cost.unwrap_or(rules.hold_cost);
        rules.order = self.order.unwrap_or(rules.order);
        if let Some(text) = &self.shape {
            let shape = drawn::shape(text, &self.on, &self.off);
            rules.shape = Some(shape.map_err(|error| ("shape", error.in_option("shape")))?);
        }
        if let Some(text) = &self.goal {
            let symbols = self.symbols(rules.states);
            rules.goal =
                name_or_drawing("goal", text, &GOALS, || drawn::goal(text, symbols).map(Goal::Drawn))?;
        }
        if let Some(text) = &self.pattern {
            if let Some(name) =
                [("x", "cross"), ("X", "cross"), ("+", "plus")].iter().find(|sign| sign.0 == text)
            {
                let why = format!("the pattern that looks like {text} is called {}", name.1);
                return Err(("pattern", ReadError::Options(why)));
            }
            // A pattern is no board, so `1` keeps its meaning even if the user's boards use it for off.
            let drawing =
                || drawn::board(text, &Symbols::new(2)).or_else(|_| drawn::board(text, &self.symbols(2)));
            rules = rules
                .with_pattern(name_or_drawing("pattern", text, &PATTERNS, || drawing().map(Pattern::Drawn))?);
        }
        if let Some(buttons) = &self.wiring {
            rules.controls = Controls::Wiring(Arc::clone(buttons));
        }
        if let Some(edges) = &self.graph {
            rules.controls = Controls::Graph(Arc::clone(edges));
        }
        Ok(rules)
    }

    pub fn symbols(&self, states: u8) -> Symbols {
        Symbols::new(states).with(&self.on, &self.off)
    }

    fn check_conflicts(&self) -> Result<(), Blame> {
        let controls = [
            ("pattern", self.pattern.is_some()),
            ("wiring", self.wiring.is_some()),
            ("graph", self.graph.is_some()),
        ];
        let mut given = controls.iter().filter(|control| control.1).map(|control| control.0);
        let (name, conflict) = if let (Some(one), Some(other)) = (given.next(), given.next()) {
            (other, format!("a {one} cannot be used with a {other}: each says what the buttons do"))
        } else if self.size.is_some() && self.shape.is_some() {
            ("shape", "a size cannot be used with a shape: each says which cells exist".to_owned())
        } else if let Some(symbol) = self.on.chars().find(|&symbol| self.off.contains(symbol)) {
            ("off", format!("{symbol:?} cannot be both on and off"))
        } else {
            return Ok(());
        };
        Err((name, ReadError::Options(conflict)))
    }
}

fn name_or_drawing<T: Clone>(
    what: &'static str,
    text: &str,
    choices: &[(&str, T)],
    drawing: impl FnOnce() -> Result<T, ReadError>,
) -> Result<T, Blame> {
    let is_word =
        text.chars().all(|character| character.is_alphabetic() || matches!(character, '-' | '_' | ' '));
    let explain = |error: ReadError| match is_word {
        true => ReadError::Options(format!(
            "the {what} must be {} or a drawing, not {}",
            names(choices),
            quote(text)
        )),
        false => error.in_option(what),
    };
    choose(what, text, choices).or_else(|_| drawing()).map_err(|error| (what, explain(error)))
}
