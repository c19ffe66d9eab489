//! Graphs as JSON: node-link files, the values of Python and JavaScript, and the key of a rules file.

use std::collections::HashMap;
use std::fmt;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use unlit_core::words::quote;

use super::rows::Row;
use super::value::{Graph, Labels, check_size};
use super::{edges, matrix};
use crate::diagnostic::ReadError;
use crate::settings::lists::{Parsed, Text, fault};

/// What NetworkX's `node_link_data` and D3 use. Other keys hold data that has no effect on the puzzle.
#[derive(Deserialize)]
struct NodeLink {
    #[serde(default)]
    directed: bool,
    nodes: Vec<Node>,
    #[serde(alias = "links")]
    edges: Vec<Link>,
}

#[derive(Deserialize)]
struct Node {
    id: Option<Value>,
    name: Option<Value>,
    label: Option<Value>,
}

#[derive(Deserialize)]
struct Link {
    source: Value,
    target: Value,
    directed: Option<bool>,
}

/// Any other object is lists of neighbours.
pub(super) fn read(text: Text<'_>) -> Option<Parsed<'_, Graph>> {
    let body = text.body();
    let has_nodes = body.starts_with('{') && body.contains("\"nodes\"");
    has_nodes.then(|| text.json::<NodeLink>()?.into_graph().map_err(|why| fault(body, why)))
}

impl NodeLink {
    /// The nodes are the cells, in their own order. One with no id goes by its index, as in D3.
    fn into_graph(self) -> Result<Graph, String> {
        let id = |(index, node): (usize, &Node)| node.id.clone().unwrap_or(index.into());
        let ids: Vec<_> = self.nodes.iter().enumerate().map(id).collect();
        let cells: HashMap<_, _> = ids.iter().zip(1..).collect();
        if cells.len() < ids.len() {
            return Err("two nodes have the same id".to_owned());
        }
        let cell = |id| {
            cells
                .get(id)
                .copied()
                .ok_or_else(|| format!("an edge ends at {}, which is no node", quote(&word(id))))
        };
        let is_one_way = |link: &Link| link.directed.unwrap_or(self.directed);
        let is_directed = self.edges.iter().any(is_one_way);
        let mut edges = Vec::new();
        for link in &self.edges {
            let (from, to) = (cell(&link.source)?, cell(&link.target)?);
            edges.push((from, to));
            edges.extend((is_directed && !is_one_way(link)).then_some((to, from)));
        }
        check_size(edges.len())?;
        let name = |(node, id): (&Node, _)| {
            word([&node.label, &node.id, &node.name].into_iter().flatten().next().unwrap_or(id))
        };
        let labels = Labels::Names(self.nodes.iter().zip(&ids).map(name).collect());
        Ok(Graph { labels, ..Graph::numbered(ids.len(), edges, is_directed) })
    }
}

fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Graph {
    /// Takes node-link data, a map from each vertex to its neighbours, an adjacency matrix, or a list of edges.
    /// Pairs are always edges.
    pub fn from_value(value: &Value) -> Result<Self, ReadError> {
        let lists: Vec<(Option<&str>, &Value)> = match value {
            Value::Object(keys)
                if keys.get("nodes").is_some_and(|nodes| nodes.get(0).is_none_or(Value::is_object)) =>
            {
                return NodeLink::deserialize(value)
                    .map_err(ReadError::options)?
                    .into_graph()
                    .map_err(ReadError::options);
            }
            Value::Object(keys) => keys.iter().map(|(vertex, list)| (Some(vertex.as_str()), list)).collect(),
            Value::Array(lists) => lists.iter().map(|list| (None, list)).collect(),
            _ => {
                return Err(ReadError::options(
                    "a graph is a list of edges, a matrix, or a map of neighbours",
                ));
            }
        };
        let words = |list: &Value| {
            let items = list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice);
            // An edge's data may follow its ends.
            let items = if let [ends @ .., Value::Object(_)] = items { ends } else { items };
            match items.iter().find(|item| item.is_array() || item.is_object() || item.is_null()) {
                Some(item) => Err(ReadError::options(format!(
                    "a vertex is a number or a name, not {}",
                    quote(&word(item))
                ))),
                None => Ok(items.iter().map(word).collect::<Vec<_>>()),
            }
        };
        let words = lists.iter().map(|(_, list)| words(list)).collect::<Result<Vec<_>, _>>()?;
        let rows = lists
            .iter()
            .zip(&words)
            .map(|(&(head, _), words)| Row::new(head, words.iter().map(String::as_str)));
        let rows: Vec<_> = rows.collect();
        let matrix = words.iter().any(|list| list.len() != 2).then(|| matrix::read(&rows)).flatten();
        matrix
            .unwrap_or_else(|| edges::list(&rows, true))
            .map_err(|fault| ReadError::Refused(fault.diagnostic))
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
        Ok(Self::of_edges(edges.into_iter().map(|(from, to)| (from.0, to.0)).collect()))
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
