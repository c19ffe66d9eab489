//! Graphs, in which a press changes a vertex and its neighbours.
//!
//! How a text opens says which format it has, and that format's grammar then reads all of it or refuses it.

mod counted;
mod dot;
mod edges;
mod json;
mod matrix;
mod mermaid;
mod nauty;
mod rows;
mod table;
mod value;
mod vertices;

use std::io::Read;
use std::iter;

pub use value::Graph;

use super::lists::{Parsed, Text, fault, is_comment};
use crate::diagnostic::ReadError;
use crate::notation::source::Source;

/// How the formats that are not read open, in lower case and without blanks.
const OTHER_FORMATS: [(&[&str], &str); 7] = [
    (&["<?xml", "<graphml", "<gexf"], "GraphML or GEXF"),
    (&["graph[node", "graph[directed", "graph[multigraph", "graph[name", "graph[id", "creator\""], "GML"),
    (&["*vertices", "*network"], "Pajek"),
    (&["leda.graph"], "LEDA"),
    (&["dln="], "UCINET"),
    (&["nodedef>"], "GDF"),
    (&["(tlp"], "Tulip"),
];

impl Graph {
    /// Reads a graph in any of the formats that the manual lists.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        read(Text(text)).map_err(|fault| Text(text).blame(fault))
    }

    /// Whether a file that starts with these bytes has a graph on each line, in graph6, sparse6 or digraph6.
    pub fn starts_stream(start: &[u8]) -> bool {
        Self::stream(start).next().is_some_and(|first| first.is_ok())
    }

    /// The graph on each line of such a file, with its text.
    pub fn stream(input: impl Read) -> impl Iterator<Item = Result<(String, Self), ReadError>> {
        let mut source = Source::new(input);
        let mut next = move || {
            let Some(span) = source.peek_text()? else { return Ok(None) };
            let line = source.get(span);
            let graph = nauty::decode(line.content()).map_err(|fault| fault.in_line(&line));
            let text = nauty::without_header(line.content()).to_owned();
            source.pass(span);
            Ok(Some((text, graph?)))
        };
        iter::from_fn(move || next().transpose())
    }
}

fn read(text: Text<'_>) -> Parsed<'_, Graph> {
    let opening = content(text).flat_map(str::chars).filter(|symbol| !symbol.is_whitespace()).take(20);
    let opening = opening.collect::<String>().to_ascii_lowercase();
    let is_used = |(starts, _): &&(&[&str], _)| starts.iter().any(|start| opening.starts_with(start));
    if let Some((_, name)) = OTHER_FORMATS.iter().find(is_used) {
        return Err(fault(
            text.body(),
            format!("{name} is not read; save the graph as an edge list or node-link JSON"),
        ));
    }
    let formats = [
        counted::matrix_market,
        counted::dimacs,
        nauty::read,
        json::read,
        mermaid::read,
        dot::read,
        table::read,
    ];
    formats.iter().find_map(|format| format(text)).unwrap_or_else(|| edges::read(text))
}

/// The lines that are no comment, no empty row of a spreadsheet and no rule of a drawn table.
fn content(text: Text<'_>) -> impl Iterator<Item = &str> + Clone {
    text.lines().filter(|line| {
        let is_empty = line.chars().all(|symbol| "|+-=:,; \t".contains(symbol));
        !is_empty && !is_comment(line) && !line.starts_with('%') && !line.starts_with("//")
    })
}
