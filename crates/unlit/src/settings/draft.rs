//! Rules in the making.

use std::sync::Arc;

use super::graph::Graph;
use super::wiring::Wiring;
use crate::model::Controls;
use crate::notation::symbols::Symbols;
use crate::notation::{Format, Note, ReadError, Spelling};
use crate::{Pattern, Rules};

/// What the options that were applied so far have said.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub rules: Rules,
    pub format: Option<Format>,
    pub on: String,
    pub off: String,
    pub spelling: Spelling,
    pub notes: Vec<Note>,
    /// Buttons wait for the last option, since an amount of -1 depends on the number of states.
    buttons: Option<Buttons>,
}

#[derive(Clone, Debug)]
enum Buttons {
    Wiring(Arc<Wiring>),
    Graph(Arc<Graph>),
}

impl Draft {
    pub(super) fn new(spelling: Spelling) -> Self {
        Self { spelling, ..Self::default() }
    }

    pub(super) fn start_from(&mut self, rules: Rules) {
        self.rules = rules;
        self.buttons = None;
    }

    pub(super) fn set_pattern(&mut self, pattern: Pattern) {
        self.rules.controls = Controls::Pattern(pattern);
        self.buttons = None;
    }

    pub(super) fn set_wiring(&mut self, wiring: &Arc<Wiring>) {
        self.buttons = Some(Buttons::Wiring(Arc::clone(wiring)));
    }

    pub(super) fn set_graph(&mut self, graph: &Arc<Graph>) {
        self.buttons = Some(Buttons::Graph(Arc::clone(graph)));
    }

    pub fn symbols(&self, states: u8) -> Symbols {
        let mut symbols = Symbols::new(states).with(&self.on, &self.off);
        symbols.spelling = self.spelling;
        symbols
    }

    /// The rules with their buttons. They are not yet validated.
    pub(super) fn finish(&self) -> Result<Rules, ReadError> {
        let rules = self.rules.clone();
        match &self.buttons {
            Some(Buttons::Wiring(wiring)) => wiring.added_to(rules),
            Some(Buttons::Graph(graph)) => graph.added_to(rules),
            None => Ok(rules),
        }
    }
}
