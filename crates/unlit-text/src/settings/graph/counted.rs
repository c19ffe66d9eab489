//! DIMACS and Matrix Market, which count their vertices and entries, and then give an entry a line.

use super::content;
use super::value::{Graph, check_counts, check_size};
use super::vertices::{number, whole};
use crate::settings::lists::{Parsed, Text, expected, fault};

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn count(word: &str) -> Parsed<'_, usize> {
    whole(word).filter(|&count| count < u32::MAX as usize).ok_or_else(|| expected("a count", word))
}

fn edge<'a>(from: &'a str, to: &'a str, vertices: usize) -> Parsed<'a, (usize, usize)> {
    let vertex = |word| {
        let vertex = whole(word).filter(|vertex| (1..=vertices).contains(vertex));
        vertex.ok_or_else(|| expected(&format!("a vertex from 1 to {vertices}"), word))
    };
    Ok((vertex(from)?, vertex(to)?))
}

/// `p edge N M`, and then `e 1 2` for each edge or `a 1 2` for each arc. The PACE challenges leave the `e` out.
pub(super) fn dimacs(text: Text<'_>) -> Option<Parsed<'_, Graph>> {
    let mut lines = content(text).filter(|line| line.split_whitespace().next() != Some("c"));
    let problem = lines.next()?;
    let ["p", kind, vertices, announced] = words(problem)[..] else { return None };
    if whole(kind).is_some() || whole(vertices).is_none() {
        return None;
    }
    let read = || {
        let (vertices, mut edges, mut letter) = (count(vertices)?, Vec::new(), None);
        for line in lines {
            let (this, from, to) = match words(line)[..] {
                // The weight of a vertex.
                ["n", _, _] => continue,
                [this @ ("e" | "a"), from, to] => (this, from, to),
                [this @ ("e" | "a"), from, to, weight] if number(weight).is_some() => (this, from, to),
                [from, to] => ("", from, to),
                _ => return Err(expected("a line of DIMACS such as \"e 1 2\"", line)),
            };
            if *letter.get_or_insert(this) != this {
                return Err(expected("a line of the same kind as those above", line));
            }
            edges.push(edge(from, to, vertices)?);
            check_size(edges.len()).map_err(|why| fault(line, why))?;
        }
        check_counts(vertices, Some(count(announced)?), &edges).map_err(|why| fault(announced, why))?;
        Ok(Graph::numbered(vertices, edges, letter == Some("a")))
    };
    Some(read())
}

/// A square matrix, in which an entry other than 0 is an edge from its row to its column.
pub(super) fn matrix_market(text: Text<'_>) -> Option<Parsed<'_, Graph>> {
    let banner = text.lines().next()?;
    let start = banner.trim_start_matches('%').get(..12).filter(|_| banner.starts_with('%'))?;
    start.eq_ignore_ascii_case("MatrixMarket").then(|| read_matrix(banner, content(text)))
}

fn read_matrix<'a>(banner: &'a str, mut lines: impl Iterator<Item = &'a str>) -> Parsed<'a, Graph> {
    let lower = banner.to_ascii_lowercase();
    let [_, "matrix", layout @ ("coordinate" | "array"), field, symmetry] = words(&lower)[..] else {
        return Err(expected("\"matrix coordinate\" or \"matrix array\", a field and a symmetry", banner));
    };
    let ("pattern" | "integer" | "unsigned-integer" | "real" | "double", "general" | "symmetric") =
        (field, symmetry)
    else {
        return Err(fault(banner, format!("a graph is no {field:.20} {symmetry:.20} matrix")));
    };
    let (is_general, size) = (symmetry == "general", lines.next().unwrap_or(&banner[banner.len()..]));
    let (side, announced) = match (layout, &words(size)[..]) {
        ("coordinate", &[rows, columns, entries]) if rows == columns => {
            (count(rows)?, count(entries)? as u64)
        }
        ("array", &[rows, columns]) if rows == columns => {
            let side = count(rows)? as u64;
            (side as usize, if is_general { side * side } else { side * (side + 1) / 2 })
        }
        _ => return Err(expected("the size of a square matrix", size)),
    };
    // An array goes down each column, from the diagonal if it is symmetric.
    let rows = |column| (if is_general { 1 } else { column }..=side).map(move |row| (row, column));
    let mut places = (1..=side).flat_map(rows);
    let (mut edges, mut found) = (Vec::new(), 0);
    for line in lines {
        let (place, value) = match (layout, field, &words(line)[..]) {
            ("coordinate", "pattern", &[row, column]) => (Some(edge(row, column, side)?), "1"),
            ("coordinate", _, &[row, column, value]) => (Some(edge(row, column, side)?), value),
            ("array", _, &[value]) => (places.next(), value),
            _ => return Err(expected("one entry of the matrix", line)),
        };
        let value = number(value).ok_or_else(|| expected("a number", value))?;
        edges.extend(place.filter(|_| value != 0.0));
        check_size(edges.len()).map_err(|why| fault(line, why))?;
        found += 1;
    }
    match found == announced {
        true => Ok(Graph::numbered(side, edges, is_general)),
        false => Err(fault(size, format!("this announces {announced} entries, but the matrix has {found}"))),
    }
}
