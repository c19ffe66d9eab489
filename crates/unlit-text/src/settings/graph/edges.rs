//! Edge lists and lists of neighbours, and the title or the counts above them.

use std::collections::{HashMap, HashSet};

use super::matrix;
use super::rows::{Parting, Row, Rows};
use super::value::{FirstLine, Graph, check_counts, is_mutual};
use super::vertices::{Edges, number, refuse_zero_weight, whole};
use crate::settings::lists::{Parsed, Text, expected, fault, is_digits};

/// What the third of three columns may be called, where the other two have no usual names.
const WEIGHTS: [&str; 8] = ["weight", "w", "wt", "cost", "length", "distance", "value", "capacity"];

/// Reads a text that has none of the formats with an opening of their own.
pub(super) fn read(text: Text<'_>) -> Parsed<'_, Graph> {
    let Rows { rows, declared, is_code, has_one_a_line, .. } = Rows::read(text)?;
    if let Some(graph) = matrix::read(&rows) {
        return graph;
    }
    let (rows, has_weights) = below_heading(&rows)?;
    if let Some(graph) = matrix::read(rows).or_else(|| bare_neighbours(rows).filter(|_| declared.is_none())) {
        return graph;
    }
    let (counts, rows) = declared.map_or_else(|| below_counts(rows), |vertices| (vec![vertices], rows));
    if counts.is_empty() {
        refuse_lists_in_turn(rows)?;
        refuse_lists_in_turn(rows.get(1..).unwrap_or_default())?;
    }
    if !has_weights && counts.len() < 2 {
        refuse_lists_of_two(rows)?;
    }
    let graph = list(rows, is_code)?;
    let count = |word| whole(word).unwrap_or(usize::MAX);
    if counts.is_empty() && !is_code && has_one_a_line && may_name_columns(rows) {
        let below = Box::new(list(&rows[1..], false)?);
        return Ok(Graph { below_names: Some((text.place(rows[0].at()), below)), ..graph });
    }
    match (&counts[..], rows.first().filter(|row| row.is_plain()).map(|row| &*row.words)) {
        ([], Some(&[vertices, edges])) if !graph.is_complete && !is_code && has_one_a_line => {
            let first_line =
                FirstLine { place: text.place(vertices), vertices: count(vertices), edges: count(edges) };
            Ok(Graph { first_line: Some(first_line), ..graph })
        }
        ([], _) => Ok(graph),
        // A lone count may be that of the edges.
        (&[edges], _) if count(edges) == rows.len() && declared.is_none() => Ok(graph),
        (&[word, ref edges @ ..], _) => {
            let (vertices, edges) = (count(word), edges.last().map(|edges| count(edges)));
            check_counts(vertices, edges, &graph.edges).map_err(|why| fault(word, why))?;
            if vertices < graph.vertices
                || vertices > graph.vertices && graph.is_complete
                || vertices >= u32::MAX as usize
            {
                return Err(fault(
                    word,
                    format!("this announces {word:.20} vertices, but the graph names {}", graph.vertices),
                ));
            }
            Ok(Graph { vertices, is_complete: true, has_counts: true, ..graph })
        }
    }
}

/// The rows below words that head numbers, and whether those words name a column of weights.
fn below_heading<'r, 'a>(rows: &'r [Row<'a>]) -> Parsed<'a, (&'r [Row<'a>], bool)> {
    let is_number = |word: &&str| number(word).is_some();
    let Some((first, below @ [second, ..])) = rows.split_first() else { return Ok((rows, false)) };
    let are_numbers = |row: &Row| row.head.iter().chain(&row.words).all(is_number);
    let is_word = |word: &&str| word.starts_with(char::is_alphabetic);
    if first.head.is_some() || !first.words.iter().all(is_word) || !below.iter().all(are_numbers) {
        return Ok((rows, false));
    }
    match *first.words {
        [_, _, third] if second.words.len() == 3 => match WEIGHTS.contains(&&*third.to_ascii_lowercase()) {
            true => Ok((below, true)),
            false => Err(fault(
                first.at(),
                "any two of these columns could be the ends; call them source and target",
            )
            .with_two_readings()),
        },
        _ => Ok((below, false)),
    }
}

/// Whether the first row has two words that no other has, as `person,friend` would. That says nothing where the other
/// edges are apart too, or where all names are as short as `A` and `v1`.
fn may_name_columns(rows: &[Row]) -> bool {
    let Some((first, below)) = rows.split_first() else { return false };
    let (words, names) = (&first.words[..], Vec::from_iter(below.iter().flat_map(|row| &row.words)));
    let distinct = HashSet::<_>::from_iter(names.iter().copied());
    let is_long = |word: &&str| word.chars().filter(|letter| letter.is_alphabetic()).count() > 2;
    first.is_plain()
        && matches!(words, [one, two] if one != two && !distinct.contains(one) && !distinct.contains(two))
        && distinct.len() < names.len()
        && words.iter().chain(names).any(is_long)
}

/// The counts that could be no edge, which are those of the vertices and perhaps of the edges, and the rows below.
fn below_counts<'r, 'a>(rows: &'r [Row<'a>]) -> (Vec<&'a str>, &'r [Row<'a>]) {
    let counts = |at: usize| {
        let row =
            rows.get(at).filter(|row| row.is_plain() && row.words.iter().all(|word| whole(word).is_some()));
        row.map(|row| &*row.words)
    };
    let counts_rest = |word| whole(word) == Some(rows.len() - 1);
    match (counts(0), counts(1)) {
        (Some(&[vertices]), Some(&[edges])) => (vec![vertices, edges], &rows[2..]),
        (Some(&[count]), _) => (vec![count], &rows[1..]),
        // Matrix Market without its banner.
        (Some(&[side, same, edges]), Some([_, _])) if side == same && counts_rest(edges) => {
            (vec![side, edges], &rows[1..])
        }
        (Some(&[_, _]), Some([_, _])) => (Vec::new(), rows),
        (Some(&[vertices, edges]), _) if rows.len() > 1 && counts_rest(edges) => {
            (vec![vertices, edges], &rows[1..])
        }
        _ => (Vec::new(), rows),
    }
}

/// The graph of rows that are all edges, perhaps with a weight, or all a vertex and its neighbours.
pub(super) fn list<'a>(rows: &[Row<'a>], is_code: bool) -> Parsed<'a, Graph> {
    let mut edges = Edges::default();
    for row in rows {
        match (row.head, &*row.words) {
            _ if row.head.is_some() != rows[0].head.is_some() => {
                return Err(fault(row.at(), "expected edges or lists of neighbours, but not both"));
            }
            (Some(head), neighbours) => {
                edges.vertices.push(head);
                edges.add_all(&[head], neighbours, row.is_one_way)?;
            }
            (None, &[from, to]) if rows[0].words.len() == 2 => edges.add(from, to, false)?,
            (None, &[from, to, weight]) if rows[0].words.len() == 3 && number(weight).is_some() => {
                refuse_zero_weight(weight)?;
                edges.add(from, to, false)?;
            }
            (None, [_, _]) => {
                return Err(fault(row.at(), "expected two vertices and a weight, as in the first edge"));
            }
            (None, &[_, _, extra, ..]) => {
                let why = "expected the end of an edge, which has two vertices; write a list of neighbours as \"1: 2 3\"";
                return Err(fault(extra, why));
            }
            (None, _) => return Err(expected("a second vertex", &row.at()[row.at().len()..])),
        }
    }
    edges.refuse_strays(is_code)?;
    if !is_code && edges.words().any(|word| whole(word).is_none()) {
        edges.refuse_twins()?;
        let is_spaced = |row: &Row| row.parting == Parting::Spaces;
        if let Some(row) = rows.iter().find(|row| is_spaced(row)).filter(|_| !rows.iter().all(is_spaced)) {
            return Err(fault(
                row.at(),
                "other edges are not parted by spaces; if this is a title, put # before it",
            ));
        }
    }
    edges.into_graph()
}

/// NetworkX's adjacency list. Each vertex starts one line, and an edge stands in the first line that it can, so
/// that the last vertex stands alone.
fn bare_neighbours<'a>(rows: &[Row<'a>]) -> Option<Parsed<'a, Graph>> {
    let [_, .., last] = rows else { return None };
    if last.words.is_empty()
        || last.words.len() == 2 && last.words[0] != last.words[1]
        || last.words.len() > 2
    {
        return None;
    }
    let heads = rows.iter().map(|row| row.words.first().copied().filter(|_| row.head.is_none()));
    let lines: HashMap<_, _> = heads.collect::<Option<Vec<_>>>()?.into_iter().zip(0..).collect();
    let is_list = |(row, line): (&Row, usize)| row.words.iter().all(|word| lines.get(word) >= Some(&line));
    (lines.len() == rows.len() && rows.iter().zip(0..).all(is_list)).then(|| {
        let lists = rows.iter().map(|row| Row::new(Some(row.words[0]), row.words[1..].iter().copied()));
        list(&lists.collect::<Vec<_>>(), false)
    })
}

/// Refuses `1 2 3` where it could as well be vertex 1 and two neighbours. It could not if a vertex starts two
/// lines or comes twice in one.
fn refuse_lists_of_two<'a>(rows: &[Row<'a>]) -> Parsed<'a, ()> {
    let mut heads = HashSet::new();
    let is_list = |row: &Row<'a>| match *row.words {
        [own, one, two] => {
            let are_vertices = row.words.iter().all(|word| is_digits(word));
            row.head.is_none() && are_vertices && two != own && two != one && heads.insert(own)
        }
        _ => false,
    };
    let why = "each line could be two vertices and a weight, or one and its neighbours; put a header \
               \"source target weight\" above them, or a colon after each vertex, as in \"1: 2 3\"";
    match !rows.is_empty() && rows.iter().all(is_list) {
        true => Err(fault(rows[0].at(), why).with_two_readings()),
        false => Ok(()),
    }
}

/// Refuses rows that also make sense as the neighbours of each vertex in turn, as in METIS. A triangle is the same
/// either way.
fn refuse_lists_in_turn<'a>(rows: &[Row<'a>]) -> Parsed<'a, ()> {
    let is_list = |row: &Row| row.is_plain() && row.words.len() > 1 && row.words[0] != row.words[1];
    let arcs = |first| {
        let arcs = rows
            .iter()
            .zip(first..)
            .flat_map(|(row, own)| row.words.iter().map(move |word| (own, whole(word))));
        let is_vertex =
            |&(own, other): &(usize, usize)| other != own && (first..first + rows.len()).contains(&other);
        arcs.map(|(own, other)| Some((own, other?)).filter(is_vertex)).collect::<Option<Vec<_>>>()
    };
    let why = "these could be edges, or the neighbours of each vertex in turn; put the number of edges above them, \
               or its vertex before each, as in \"1: 2 4\"";
    match rows.len() > 3 && rows.iter().all(is_list) && (0..2).filter_map(arcs).any(|arcs| is_mutual(&arcs)) {
        true => Err(fault(rows[0].at(), why).with_two_readings()),
        false => Ok(()),
    }
}
