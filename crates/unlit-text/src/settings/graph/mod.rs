//! Graphs, in which a press changes a vertex and its neighbours.

mod columns;
mod edges;
mod exchange;
mod matrix;
mod rows;
#[cfg(test)]
mod tests;
mod value;

pub(super) use value::Graph;

use self::rows::Rows;
use super::lists::Text;
use crate::notation::ReadError;

impl Graph {
    /// Reads a graph in any of the notations that people have one in.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let text = Text(text);
        if let Some(graph) = exchange::graph6(text).or_else(|| exchange::node_link(text)) {
            return graph;
        }
        let rows = Rows::read(text)?;
        matrix::read(&rows).unwrap_or_else(|| edges::read(&rows))
    }
}
