//! graph6, sparse6 and digraph6, in which each character holds six bits above `?`.

use super::content;
use super::value::{Graph, check_size};
use crate::notation::MAX_LINKS;
use crate::settings::lists::{Parsed, Text, fault};

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

/// A text has one of these formats if its first line says so, or is valid graph6.
pub(super) fn read(text: Text<'_>) -> Option<Parsed<'_, Graph>> {
    let mut lines = content(text);
    let first = lines.next()?;
    let graph = decode(first);
    (graph.is_ok() || first.starts_with(['>', ':', '&'])).then(|| match lines.next() {
        Some(next) if graph.is_ok() => {
            Err(fault(next, "expected the end, since only analyze takes several graphs"))
        }
        _ => graph,
    })
}

pub(super) fn without_header(line: &str) -> &str {
    HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
}

pub(super) fn decode(line: &str) -> Parsed<'_, Graph> {
    let code = without_header(line);
    let (prefix, data) = code.split_at(code.starts_with([':', '&']).into());
    if let Some(at) = data.find(|symbol| !matches!(symbol, '?'..='~')) {
        return Err(fault(&data[at..], "expected graph6 or sparse6, whose characters go from ? to ~"));
    }
    // The number of vertices takes one character, or three after a `~`, or six after two.
    let sizes = match data.as_bytes() {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        all => all.split_at_checked(1),
    };
    let wrong_length = || fault(line, "this graph6 is not as long as its number of vertices demands");
    let (size, body) = sizes.ok_or_else(wrong_length)?;
    let vertices = u32::try_from(bits(size).fold(0, append)).map_err(|_| wrong_length())? as usize;

    let side = vertices as u64;
    let fits = |pairs: u64| {
        body.len() as u64 == pairs.div_ceil(6) && !bits(body).skip(pairs as usize).any(|bit| bit)
    };
    let edges = match prefix {
        ":" => sparse(vertices, body),
        "&" if fits(side * side) => {
            dense((1..=vertices).flat_map(|from| (1..=vertices).map(move |to| (from, to))), body)
        }
        "" if fits(side * side.saturating_sub(1) / 2) => {
            dense((2..=vertices).flat_map(|to| (1..to).map(move |from| (from, to))), body)
        }
        _ => return Err(wrong_length()),
    };
    check_size(edges.len()).map_err(|why| fault(line, why))?;
    Ok(Graph::numbered(vertices, edges, prefix == "&"))
}

fn bits(code: &[u8]) -> impl Iterator<Item = bool> {
    code.iter().flat_map(|byte| (0..6).rev().map(move |at| (byte - b'?') >> at & 1 == 1))
}

fn append(number: u64, bit: bool) -> u64 {
    number << 1 | u64::from(bit)
}

/// A bit for each of the `pairs` says whether it is an edge.
fn dense(pairs: impl Iterator<Item = (usize, usize)>, body: &[u8]) -> Vec<(usize, usize)> {
    pairs.zip(bits(body)).filter_map(|(pair, bit)| bit.then_some(pair)).take(MAX_LINKS + 1).collect()
}

/// Each step is a bit that moves on to the next vertex, and then a vertex: a later one to move on to, or else a
/// neighbour. The padding is a step that is cut short or that goes past the last vertex.
fn sparse(vertices: usize, body: &[u8]) -> Vec<(usize, usize)> {
    let width = (usize::BITS - vertices.saturating_sub(1).leading_zeros()) as usize;
    let (mut bits, mut current, mut edges) = (bits(body), 0, Vec::new());
    for _ in 0..6 * body.len() / (1 + width) {
        current += usize::from(bits.next() == Some(true));
        let other = bits.by_ref().take(width).fold(0, append) as usize;
        if current >= vertices || edges.len() > MAX_LINKS {
            break;
        }
        if other > current { current = other } else { edges.push((other + 1, current + 1)) }
    }
    edges
}
