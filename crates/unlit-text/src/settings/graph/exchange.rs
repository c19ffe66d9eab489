//! Two formats in which programs hand each other graphs: graph6, and node-link JSON.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::value::{Graph, Labels};
use crate::notation::line::{is_blank, is_fence};
use crate::notation::{MAX_LINKS, ReadError, tokens};
use crate::settings::lists::Text;

/// Reads graph6, if the text is one word of the length that its first characters announce.
///
/// Each character holds six bits above `?`. First comes the number of vertices, and then a bit for each pair,
/// column by column through the upper triangle of the adjacency matrix.
pub(super) fn graph6(text: Text) -> Option<Result<Graph, ReadError>> {
    let lines = text.lines().map(|line| line.trim_matches(is_blank));
    let mut lines = lines.filter(|line| !line.is_empty() && !is_fence(line) && !line.starts_with('#'));
    let (word, None) = (lines.next()?, lines.next()) else { return None };
    let word = word.strip_prefix(">>graph6<<").unwrap_or(word);
    let sextet = |byte: u8| byte.checked_sub(b'?').filter(|&bits| bits < 64);
    let sextets: Vec<u8> = word.bytes().map(sextet).collect::<Option<_>>()?;
    let (size, body) = match &sextets[..] {
        [63, rest @ ..] => rest.split_at_checked(3)?,
        all => all.split_at_checked(1)?,
    };
    let vertices = size.iter().fold(0, |number, &bits| number << 6 | usize::from(bits));
    let pairs = vertices.checked_mul(vertices.checked_sub(1)?)? / 2;
    let bits = body.iter().flat_map(|sextet| (0..6).rev().map(move |at| sextet >> at & 1 == 1));
    if body.len() != pairs.div_ceil(6) || bits.clone().skip(pairs).any(|padding| padding) {
        return None;
    }
    let pairs = (2..=vertices).flat_map(|to| (1..to).map(move |from| (from, to)));
    let edges: Vec<_> =
        pairs.zip(bits).filter(|&(_, bit)| bit).map(|(edge, _)| edge).take(MAX_LINKS + 1).collect();
    Some(match edges.len() > MAX_LINKS {
        true => Err(text.error(word, format!("a graph has at most {MAX_LINKS} edges"))),
        false => Ok(Graph { edges: edges.into(), vertices: Some(vertices), ..Graph::default() }),
    })
}

/// What NetworkX's `node_link_data` and D3 use.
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
    id: Value,
    label: Option<Value>,
}

#[derive(Deserialize)]
struct Link {
    source: Value,
    target: Value,
}

/// Reads node-link JSON, if the text is an object with nodes. They are the board's cells in their own order.
pub(super) fn node_link(text: Text) -> Option<Result<Graph, ReadError>> {
    let is_node_link = text.0.trim_start_matches(is_blank).starts_with('{') && text.0.contains("\"nodes\"");
    is_node_link.then(|| {
        let NodeLink { directed, nodes, edges } = tokens::parse_text(text.0)?;
        let numbers: HashMap<_, _> = nodes.iter().map(|node| &node.id).zip(1..).collect();
        if numbers.len() < nodes.len() {
            return Err(ReadError::options("two nodes of the graph have the same id".to_owned()));
        }
        let number = |id| {
            let unknown = || ReadError::options(format!("an edge ends at {:?}, which is no node", name(id)));
            numbers.get(id).copied().ok_or_else(unknown)
        };
        let edges = edges.iter().map(|link| Ok((number(&link.source)?, number(&link.target)?)));
        let names = nodes.iter().map(|node| name(node.label.as_ref().unwrap_or(&node.id))).collect();
        Ok(Graph {
            edges: edges.collect::<Result<_, ReadError>>()?,
            is_directed: directed,
            labels: Labels::Names(names),
            vertices: Some(nodes.len()),
            ..Graph::default()
        })
    })
}

fn name(id: &Value) -> String {
    id.as_str().map_or_else(|| id.to_string(), str::to_owned)
}
