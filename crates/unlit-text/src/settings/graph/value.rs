//! A graph as it was read, and the rules that it makes for a board.

use std::fmt;
use std::sync::Arc;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::notation::error::counted;
use crate::notation::{MAX_BUTTONS, Note, ReadError};
use unlit_core::model::Controls;
use unlit_core::{Button, Rules};

/// The value of the option `graph`.
#[derive(Debug, Default, PartialEq)]
pub(in crate::settings) struct Graph {
    /// Between cell numbers. Shared with the rules, since they may take hundreds of megabytes.
    pub(super) edges: Arc<[(usize, usize)]>,
    pub(super) is_directed: bool,
    pub(super) labels: Labels,
    /// The number of vertices, if the text settles it.
    pub(super) vertices: Option<usize>,
    pub(super) first_line: Option<FirstLine>,
    pub(super) notes: Vec<Note>,
}

/// What the text calls the vertices.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) enum Labels {
    #[default]
    FromOne,
    FromZero,
    Names(Vec<String>),
}

/// A first line `N M` that counts the vertices and the lines below it, but may be an edge all the same. It is
/// not among the edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FirstLine {
    pub line: u64,
    pub vertices: usize,
    pub edges: usize,
}

impl Graph {
    pub fn of(rules: &Rules) -> Option<Self> {
        let Controls::Graph(edges) = &rules.controls else { return None };
        Some(Self { edges: Arc::clone(edges), ..Self::default() })
    }

    /// Whether the number of a board's cells is checked against the graph, or has a say in it.
    pub fn depends_on_board(&self) -> bool {
        self.vertices.is_some() || self.first_line.is_some() || self.labels != Labels::FromOne
    }

    /// The number of cells that the text suggests.
    pub fn likely_cells(&self) -> Option<usize> {
        self.vertices.or(self.first_line.map(|first| first.vertices))
    }

    /// Gives `rules` this graph's buttons, for a board of so many `cells` if that is known.
    pub fn add_to(&self, rules: &mut Rules, cells: Option<usize>) -> Result<Vec<Note>, ReadError> {
        let (mut edges, mut vertices, mut notes) =
            (Arc::clone(&self.edges), self.vertices, self.notes.clone());
        if let Some(first @ FirstLine { line, .. }) = self.first_line {
            let shift = usize::from(self.labels == Labels::FromZero);
            let edge = (first.vertices + shift, first.edges + shift);
            if edge.0.max(edge.1) <= cells.unwrap_or(first.vertices) {
                edges = [edge].into_iter().chain(edges.iter().copied()).collect();
                let why = "is read as an edge; if it counts the vertices and the edges, put # before it";
                notes.push(Note::new("graph header", format!("line {line} of the graph {why}")));
            } else {
                vertices = Some(first.vertices);
            }
        }
        if let Some((vertices, cells)) = vertices.zip(cells).filter(|(vertices, cells)| vertices != cells) {
            let (noun, cells) = (if vertices == 1 { "vertex" } else { "vertices" }, counted(cells, "cell"));
            return Err(ReadError::options(format!(
                "the graph has {vertices} {noun}, but the board has {cells}"
            )));
        }
        let highest = edges.iter().map(|&(from, to)| from.max(to)).max().unwrap_or(0);
        let size = vertices.or(cells).unwrap_or(highest);
        if self.labels == Labels::FromOne && !self.is_directed {
            rules.controls = Controls::Graph(edges);
        } else if highest > size {
            let (highest, last) = (highest - 1, size - 1);
            let why = format!("the graph has a vertex {highest}, but the board's cells are 0 to {last}");
            return Err(ReadError::options(why));
        } else {
            *rules = rules.clone().with_wiring(self.named_buttons(&edges, size)?).with_buttons_on_cells(true);
        }
        Ok(notes)
    }

    /// A button on each vertex, so that answers can call it what the text does.
    fn named_buttons(&self, edges: &[(usize, usize)], vertices: usize) -> Result<Vec<Button>, ReadError> {
        if vertices > MAX_BUTTONS {
            let why = format!("a graph of more than {MAX_BUTTONS} vertices must number them from 1");
            return Err(ReadError::options(why));
        }
        let mut reached: Vec<_> = (1..=vertices).map(|vertex| vec![vertex]).collect();
        for &(from, to) in edges {
            reached[from - 1].push(to);
            if !self.is_directed {
                reached[to - 1].push(from);
            }
        }
        let button = |(index, cells): (usize, _)| match &self.labels {
            Labels::FromOne => Button::new(cells),
            Labels::FromZero => Button::new(cells).with_name(index.to_string()),
            Labels::Names(names) => Button::new(cells).with_name(&names[index]),
        };
        Ok(reached.into_iter().enumerate().map(button).collect())
    }
}

/// In a rules file, a graph is pairs of cell numbers.
impl Serialize for Graph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.edges[..].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Graph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let edges = Vec::<(Vertex, Vertex)>::deserialize(deserializer)?;
        let edges = edges.into_iter().map(|(from, to)| (from.0, to.0)).collect();
        Ok(Self { edges, ..Self::default() })
    }
}

struct Vertex(usize);

impl<'de> Deserialize<'de> for Vertex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_u64(VertexVisitor)
    }
}

struct VertexVisitor;

impl Visitor<'_> for VertexVisitor {
    type Value = Vertex;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a vertex, counting from 1")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Vertex, E> {
        let vertex = usize::try_from(number).ok().filter(|&vertex| vertex > 0);
        vertex.map(Vertex).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(number), &self))
    }
}
