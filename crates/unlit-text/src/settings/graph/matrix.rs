//! Adjacency matrices, with or without a count above them or labels around them.

use super::rows::Rows;
use super::value::{Graph, Labels};
use crate::notation::layout::token::is_digits;
use crate::notation::{Note, ReadError};

/// Reads an adjacency matrix, if the rows are a square of 0 and 1.
pub(super) fn read(rows: &Rows) -> Option<Result<Graph, ReadError>> {
    let first = rows.get(0)?;
    let below = rows.len() - 1;
    // A corner, such as `name`, may stand above the rows' labels.
    let labels =
        first.get(first.len().checked_sub(below).filter(|&corner| corner <= 1).unwrap_or(first.len())..)?;
    let is_counted = first.len() <= 2 && first.iter().all(|count| count.parse() == Ok(below));
    let matrix = square(rows.from(0), rows.len()).map(|matrix| (matrix, None)).or_else(|| {
        // With a number in its corner, it is a matrix of weights.
        let has_corner = first.len() == below || !is_digits(first[0]);
        let is_labelled = has_corner
            && labels.len() == below
            && rows.from(1).zip(labels).all(|(row, label)| row[0] == *label);
        let labelled = is_labelled.then(|| square(rows.from(1).map(|row| &row[1..]), below)).flatten();
        let has_names = labels.len() == below && first.len() == below && !labels.contains(&"0") && below > 2;
        let plain = || (is_counted || has_names).then(|| square(rows.from(1), below)).flatten();
        Some((labelled.or_else(plain)?, Some(labels).filter(|labels| labels.len() == below && !is_counted)))
    });
    let (matrix, labels) = matrix?;
    Some(graph(&matrix, labels).map_err(|why| rows.text.error(first[0], why)))
}

/// The entries, if there are `side` rows of `side` bits each, spaced or in one word.
fn square<'a>(rows: impl Iterator<Item = &'a [&'a str]>, side: usize) -> Option<Vec<Vec<bool>>> {
    let bit = |word: &str| match word.trim_end_matches(".0").trim_end_matches('.') {
        "0" | "False" | "false" | "FALSE" => Some(false),
        "1" | "True" | "true" | "TRUE" => Some(true),
        _ => None,
    };
    let entries = |row: &[&str]| match row {
        [word] if word.len() == side => word.split_inclusive(|_| true).map(bit).collect(),
        _ if row.len() == side => row.iter().copied().map(bit).collect(),
        _ => None,
    };
    if side < 2 { None } else { rows.map(entries).collect() }
}

fn graph(matrix: &[Vec<bool>], labels: Option<&[&str]>) -> Result<Graph, String> {
    let side = matrix.len();
    let pairs = (0..side).flat_map(|row| (row + 1..side).map(move |column| (row, column)));
    let has_upper = pairs.clone().any(|(row, column)| matrix[row][column]);
    let has_lower = pairs.clone().any(|(row, column)| matrix[column][row]);
    let mut notes = Vec::new();
    if let Some((row, column)) =
        pairs.clone().find(|&(row, column)| matrix[row][column] != matrix[column][row])
    {
        let mend =
            "if a press works one way only, give the matrix as a wiring, with a 1 for each button's own cell";
        if has_upper && has_lower {
            let (row, column) = (row + 1, column + 1);
            return Err(format!("the matrix is not symmetric at row {row}, column {column}; {mend}"));
        }
        notes.push(Note::new(
            "one-way edges",
            format!("the graph's triangle is read as going both ways; {mend}"),
        ));
    }
    let edges = pairs.filter(|&(row, column)| matrix[row][column] || matrix[column][row]);
    let only_count =
        |labels: &&[&str]| labels.iter().zip(1..).all(|(label, number)| label.parse() == Ok(number));
    let names = labels.filter(|labels| !only_count(labels));
    Ok(Graph {
        edges: edges.map(|(row, column)| (row + 1, column + 1)).collect(),
        labels: names
            .map_or(Labels::FromOne, |names| Labels::Names(names.iter().map(|&name| name.into()).collect())),
        vertices: Some(side),
        notes,
        ..Graph::default()
    })
}
