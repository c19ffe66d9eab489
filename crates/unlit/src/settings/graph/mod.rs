//! Graphs.

use std::num::NonZeroUsize;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::wiring::number;
use crate::Rules;
use crate::model::Controls;
use crate::notation::line::Line;
use crate::notation::symbols::{is_separator, unquote};
use crate::notation::{MAX_LINKS, ReadError};

/// The value of the option `graph`.
#[derive(Debug)]
pub(super) struct Graph {
    edges: Arc<[(usize, usize)]>,
}

impl Graph {
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        Ok(Self { edges: read_edges(text)?.into() })
    }

    pub fn of(rules: &Rules) -> Option<Self> {
        let Controls::Graph(edges) = &rules.controls else { return None };
        Some(Self { edges: Arc::clone(edges) })
    }

    pub fn added_to(&self, mut rules: Rules) -> Result<Rules, ReadError> {
        rules.controls = Controls::Graph(Arc::clone(&self.edges));
        Ok(rules)
    }
}

impl Serialize for Graph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.edges[..].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Graph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let edges = Vec::<(NonZeroUsize, NonZeroUsize)>::deserialize(deserializer)?;
        Ok(Self { edges: edges.into_iter().map(|(from, to)| (from.get(), to.get())).collect() })
    }
}

/// Reads an edge list: two vertex numbers a line. A `#` starts a comment.
fn read_edges(text: &str) -> Result<Vec<(usize, usize)>, ReadError> {
    let mut edges = Vec::new();
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' });
    for line in (1..).zip(lines).map(|(number, text)| Line::new(number, text)) {
        line.damage().map_or(Ok(()), Err)?;
        let content = line.content().split('#').next().unwrap_or_default();
        let mut tokens = content.split(is_separator).filter(|token| !token.is_empty()).map(unquote);
        let Some(from) = tokens.next() else { continue };
        let to = tokens.next().unwrap_or(&content[content.len()..]);
        edges.push((number(&line, from, "vertex", 1)?, number(&line, to, "vertex", 1)?));
        if let Some(extra) = tokens.next() {
            return Err(line.error(extra, "expected the end of the line, as an edge has two vertices"));
        }
        if edges.len() > MAX_LINKS {
            return Err(line.error(from, format!("a graph has at most {MAX_LINKS} edges")));
        }
    }
    Ok(edges)
}
