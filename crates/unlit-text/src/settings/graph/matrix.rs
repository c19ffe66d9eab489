//! Adjacency matrices, with or without a count above them or labels around them.

use std::collections::HashSet;

use super::rows::Row;
use super::value::{Graph, Labels, check_size, one_way};
use super::vertices::{number, whole};
use crate::settings::lists::{Parsed, fault, is_digits, unescape};

/// Reads an adjacency matrix, if the rows make a square that no edge list could be.
pub(super) fn read<'a>(rows: &[Row<'a>]) -> Option<Parsed<'a, Graph>> {
    let (first, below) = rows.split_first().filter(|_| rows.iter().all(Row::is_plain))?;
    let (top, side) = (&first.words[..], below.len());
    let is_count = top.len() <= 2 && top.iter().all(|count| whole(count) == Some(side));
    // A corner, such as `name`, may stand above the rows' labels.
    let labels = match top {
        [corner, labels @ ..] if labels.len() == side && number(corner).is_none() => labels,
        labels => labels,
    };
    let has_labels = labels.len() == side && !is_count && labels.iter().collect::<HashSet<_>>().len() == side;
    let has_both =
        has_labels && below.iter().zip(labels).all(|(row, label)| row.words.first() == Some(label));

    let bare = square(rows, 0).map(|edges| (rows.len(), edges, None));
    let labelled = || Some((side, has_both.then(|| square(below, 1))??, Some(labels)));
    let headed = || {
        let edges = (is_count || has_labels && side > 2).then(|| square(below, 0))??;
        Some((side, edges, has_labels.then_some(labels)))
    };
    let (side, edges, labels) = bare.or_else(labelled).or_else(headed)?;
    Some(graph(side, edges, labels, first.at()))
}

/// The places of the entries other than 0, if the rows are a square after so many `labels`. Rows of larger numbers
/// could be edges or neighbours, so labels or zeros must show that they are weights.
fn square(rows: &[Row], labels: usize) -> Option<Vec<(usize, usize)>> {
    let (side, mut places, mut has_weights) = (rows.len(), Vec::new(), false);
    for (row, from) in rows.iter().zip(1..) {
        let entries: Vec<f64> = match row.words.get(labels..)? {
            [bits] if bits.len() == side && is_digits(bits) => bits
                .split_inclusive(|_| true)
                .map(|bit| entry(bit).filter(|&bit| bit <= 1.0))
                .collect::<Option<_>>()?,
            words if words.len() == side => words.iter().map(|word| entry(word)).collect::<Option<_>>()?,
            _ => return None,
        };
        has_weights |= entries.iter().any(|&entry| entry != 0.0 && entry != 1.0);
        places.extend(entries.iter().zip(1..).filter(|&(&entry, _)| entry != 0.0).map(|(_, to)| (from, to)));
    }
    let has_zeros =
        side > 3 && places.len() < side * side || side > 2 && places.iter().all(|(from, to)| from != to);
    (side + labels > 1 && (!has_weights || labels > 0 || has_zeros)).then_some(places)
}

fn entry(word: &str) -> Option<f64> {
    let truth = ["false", "true"].iter().position(|truth| truth.eq_ignore_ascii_case(word));
    truth.map(|bit| bit as f64).or_else(|| number(word).filter(|&entry| entry >= 0.0))
}

fn graph<'a>(
    side: usize,
    mut edges: Vec<(usize, usize)>,
    labels: Option<&[&str]>,
    at: &'a str,
) -> Parsed<'a, Graph> {
    if let Some((row, column)) = one_way(&edges) {
        let why = format!(
            "the matrix is not symmetric at row {row}, column {column}; for edges that go both ways, fill in both halves"
        );
        let meaning = "presses that work one way, with a 1 for each button's own cell";
        return Err(fault(at, why).with_two_readings().with_open_fix(meaning, "matrix"));
    }
    edges.retain(|(from, to)| from <= to);
    check_size(edges.len()).map_err(|why| fault(at, why))?;
    let only_count =
        |labels: &&[&str]| labels.iter().zip(1..).all(|(label, number)| whole(label) == Some(number));
    let names = labels.filter(|labels| !only_count(labels));
    let labels =
        names.map(|names| Labels::Names(names.iter().map(|name| unescape(name).into_owned()).collect()));
    Ok(Graph { labels: labels.unwrap_or_default(), ..Graph::numbered(side, edges, false) })
}
