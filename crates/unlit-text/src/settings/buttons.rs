//! Buttons that a wiring, a matrix or a graph lists, and the options that say how to take them.

use std::sync::Arc;

use unlit_core::{Rules, Shape};

use super::graph::Graph;
use super::wiring::Wiring;
use crate::diagnostic::ReadError;

/// The options below `source` describe it, so a later layer that replaces the buttons starts them afresh.
#[derive(Clone, Debug, Default)]
pub(super) struct Buttons {
    source: Option<Source>,
    pub by_cell: bool,
    pub cells_from: Option<usize>,
    pub graph_header: Option<bool>,
}

#[derive(Clone, Debug)]
enum Source {
    Wiring(Arc<Wiring>),
    Graph(Arc<Graph>),
    /// Once the options have been applied, so that each board only checks them.
    SettledWiring(Wiring),
    /// It keeps `no_self`, which the rules lose where a graph with loops becomes a wiring.
    SettledGraph {
        graph: Arc<Graph>,
        no_self: bool,
    },
}

impl Buttons {
    pub fn wiring(wiring: &Arc<Wiring>) -> Self {
        Self { source: Some(Source::Wiring(Arc::clone(wiring))), ..Self::default() }
    }

    pub fn graph(graph: &Arc<Graph>) -> Self {
        Self { source: Some(Source::Graph(Arc::clone(graph))), ..Self::default() }
    }

    /// Gives `rules` the buttons, for a board of this shape if that is known.
    pub fn add_to(&mut self, rules: &mut Rules, board: Option<&Shape>) -> Result<(), ReadError> {
        self.settle(rules.no_self)?;
        match &self.source {
            Some(Source::SettledWiring(wiring)) => wiring.add_to(rules, board),
            Some(Source::SettledGraph { graph, no_self }) => {
                rules.no_self = *no_self;
                graph.add_to(rules, board.map(Shape::cells))
            }
            _ => Ok(()),
        }
    }

    /// Uses up the options that describe the source, and refuses those that are left.
    fn settle(&mut self, no_self: bool) -> Result<(), ReadError> {
        self.source = match self.source.take() {
            Some(Source::Wiring(wiring)) => {
                let wiring = Wiring::clone(&wiring).counted_from(self.cells_from.take().unwrap_or(1))?;
                Some(Source::SettledWiring(if std::mem::take(&mut self.by_cell) {
                    wiring.transposed()?
                } else {
                    wiring
                }))
            }
            Some(Source::Graph(graph)) => {
                let graph = graph.settle(self.graph_header.take())?.map_or(graph, Arc::new);
                Some(Source::SettledGraph { graph, no_self })
            }
            settled => settled,
        };
        let left = [
            (self.by_cell, "only a wiring or a matrix can be listed by cell"),
            (self.cells_from.is_some(), "only the cells of a wiring can be said to count from 0 or 1"),
            (self.graph_header.is_some(), "only a graph has a header"),
        ];
        left.iter().find(|(is_left, _)| *is_left).map_or(Ok(()), |(_, why)| Err(ReadError::options(why)))
    }

    /// The number of cells that the buttons suggest, if a board's is checked against them or has a say in them.
    pub fn cells(&self) -> Option<usize> {
        match self.source.as_ref()? {
            Source::SettledWiring(wiring) => wiring.cells(),
            Source::SettledGraph { graph, .. } => graph.depends_on_board().then(|| graph.vertices()),
            Source::Wiring(_) | Source::Graph(_) => None,
        }
    }
}
