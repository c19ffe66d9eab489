//! Rules in the making.

use std::sync::Arc;

use super::buttons::Buttons;
use super::graph::Graph;
use crate::Diagnostic;
use crate::notation::symbols::Symbols;
use crate::notation::{Format, ReadError, StateNames};
use unlit_core::model::{Controls, States};
use unlit_core::{Board, Goal, Pattern, Rules, Shape, Tile};

/// What the options that were applied so far have said.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub rules: Rules,
    pub format: Option<Format>,
    pub on: String,
    pub off: String,
    pub names: Option<StateNames>,
    pub notes: Vec<Diagnostic>,
    /// Whether cells are counters. The first word on it stands, since it decides how every goal is read.
    pub(super) counters: Option<bool>,
    pub(super) goal_text: Option<String>,
    /// The shape on which the locked buttons were drawn, if they were.
    pub(super) locks_shape: Option<Shape>,
    /// Listed buttons wait for the last option, and perhaps for the board.
    pub(super) buttons: Buttons,
    /// The latest graph, which a walk may follow even where a pattern has taken its place for the presses.
    pub(super) graph: Option<Arc<Graph>>,
    pub(super) graph_header: Option<bool>,
    pub(super) is_walk_on_graph: bool,
    pub(super) legend: Option<Vec<(char, Tile)>>,
}

impl Draft {
    pub(super) fn start_from(&mut self, rules: Rules) {
        self.rules = rules;
        self.locks_shape = None;
        (self.graph, self.is_walk_on_graph, self.legend) = (None, false, None);
        self.buttons = Buttons::default();
    }

    pub(super) fn set_pattern(&mut self, pattern: Pattern) {
        self.rules.controls = Controls::Pattern(pattern);
        self.rules.on_cells = None;
        self.buttons = Buttons::default();
    }

    pub(super) fn set_graph_header(&mut self, is_header: bool) {
        self.graph_header = Some(is_header);
        if !self.is_walk_on_graph || self.buttons.is_graph() {
            self.buttons.graph_header = Some(is_header);
        }
    }

    pub fn symbols(&self, states: u32) -> Symbols {
        let mut symbols = match &self.names {
            Some(names) => Symbols::named(names),
            None => Symbols::new(states).with(&self.on, &self.off),
        };
        // Counters with no separator at all are a digit each, unless a row has only one.
        symbols.is_wide &= !self.rules.has_counters() || super::default_shape(&self.rules).columns() == 1;
        symbols
    }

    /// Refuses names for another number of states than this.
    pub(super) fn check_names(&self, states: u32) -> Result<(), ReadError> {
        match self.names.as_ref().map(StateNames::states) {
            Some(named) if u32::from(named) != states => Err(ReadError::options(format!(
                "the option symbols names {named} states, but the rules have {states}"
            ))),
            _ => Ok(()),
        }
    }

    /// The goals `off` and `on` are the states 0 and 1, so they must not be the names of others.
    pub(super) fn check_goal_word(&self) -> Result<(), ReadError> {
        let (Some(names), Some(word)) = (&self.names, self.goal_text.as_deref()) else { return Ok(()) };
        let meant =
            ["off", "on"].into_iter().zip(names.all()).find(|&(goal, name)| goal == word && name != word);
        match meant.filter(|_| names.all().iter().any(|name| name == word)) {
            Some((_, name)) => Err(ReadError::options(format!(
                "the goal {word} would mean that every cell is {name}; to end with every cell {word}, \
                 start the cycle of the symbols there, and give no goal"
            ))),
            None => Ok(()),
        }
    }

    /// Gives the rules their buttons, for a board of this shape if one is at hand. They are not yet validated.
    pub(super) fn finish(&mut self, board: Option<&Shape>) -> Result<(), ReadError> {
        self.settle_counters();
        self.finish_tiles()?;
        self.take_shape_from_states();
        self.check_locks()?;
        self.fold_goal();
        let board = board.or(self.stated_shape()).cloned();
        self.buttons.add_to(&mut self.rules, board.as_ref())?;
        self.finish_walk(board.as_ref())?;
        self.check_lone_number(board.as_ref())
    }

    /// States that are drawn in rows, or else the goal of counters, give the boards their shape, so that a board on
    /// one line is folded to it.
    fn take_shape_from_states(&mut self) {
        let drawn =
            self.rules.cell_states().map(|numbers| numbers.shape()).filter(|shape| shape.rows() > 1).cloned();
        let counted = self.stated_shape().filter(|_| self.rules.has_counters()).cloned();
        self.rules.shape = self.rules.shape.take().or(drawn).or(counted);
    }

    /// Drawn locks mean nothing on another shape, which a later layer may have given.
    fn check_locks(&self) -> Result<(), ReadError> {
        let (Some(drawn), Some(shape)) = (&self.locks_shape, self.rules.shape()) else { return Ok(()) };
        if drawn.depicts(shape) {
            return Ok(());
        }
        Err(ReadError::options(format!("the locked buttons are drawn {drawn}, but the board is {shape}")))
    }

    /// A goal on one line takes the rules' shape, as a board does.
    fn fold_goal(&mut self) {
        if let (Goal::Drawn(goal), Some(shape)) = (&mut self.rules.goal, &self.rules.shape)
            && goal.shape == Shape::rectangle(1, shape.cells())
        {
            goal.shape = shape.clone();
        }
    }

    /// Makes the cells counters, or two-state again, if an option has said so.
    pub(super) fn settle_counters(&mut self) {
        match self.counters {
            Some(true) => self.rules.states = States::Counters,
            Some(false) if self.rules.has_counters() => self.rules.states = States::All(2),
            _ => {}
        }
    }

    /// Whether each board has a say in the rules, as when it gives a graph vertices that have no edge.
    pub fn depends_on_board(&self) -> bool {
        self.likely_cells().is_some()
    }

    /// This draft as it is for a board of this shape.
    pub fn for_board(&self, shape: &Shape) -> Result<Self, ReadError> {
        let mut draft = self.clone();
        if self.depends_on_board() {
            draft.finish(Some(shape))?;
        }
        Ok(draft)
    }

    /// The number of cells that the buttons' text suggests, where the rules do not say.
    pub(super) fn likely_cells(&self) -> Option<usize> {
        self.buttons.cells().filter(|_| self.stated_shape().is_none())
    }

    /// Whether the buttons are a graph that names no vertex, and nothing else gives a shape.
    pub(super) fn has_unknown_cells(&self) -> bool {
        matches!(&self.rules.controls, Controls::Graph(edges) if edges.is_empty())
            && self.stated_shape().or(self.rules.cell_states().map(Board::shape)).is_none()
            && self.likely_cells().unwrap_or(0) == 0
    }

    fn stated_shape(&self) -> Option<&Shape> {
        match &self.rules.goal {
            Goal::Drawn(goal) => self.rules.shape().or(Some(goal.shape())),
            _ => self.rules.shape(),
        }
    }
}
