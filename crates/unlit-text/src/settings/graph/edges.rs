//! Edge lists: what stands above the edges, and what their vertices are called.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use super::columns::Columns;
use super::rows::{JOINS, Rows};
use super::value::{FirstLine, Graph, Labels};
use crate::notation::error::quote;
use crate::notation::layout::token::is_digits;
use crate::notation::{MAX_LINKS, Note, ReadError};
use crate::settings::lists::Text;

type Edge<'a> = [&'a str; 2];

pub(super) fn read(rows: &Rows) -> Result<Graph, ReadError> {
    let text = rows.text;
    let head = Head::of(rows);
    let edges = pairs(text, rows.from(head.rows), &head)?;
    let vertices = || edges.iter().flatten().chain(&rows.lonely).copied();
    let mut graph = match vertices().all(is_digits) {
        true => numbered(text, &edges, vertices())?,
        false => named(text, &edges, vertices())?,
    };
    let needed = graph.vertices.unwrap_or(graph.edges.iter().map(|&(a, b)| a.max(b)).max().unwrap_or(0));
    head.count_vertices(rows, &mut graph, needed)?;
    graph.notes.extend(head.columns.and_then(Columns::doubt));
    if head.rows == 0 && may_list_neighbours(&graph.edges) {
        let text = "the graph's pairs are read as edges; if each is the neighbours of a vertex, write them as in \"0: 1 4\"";
        graph.notes.push(Note::new("pairs of neighbours", text));
    }
    if let Some(vertex) = rows.arrow.filter(|_| !is_symmetric(&graph.edges)) {
        let line = text.line_of(vertex).number;
        let why = "is read as going both ways; if a press works one way only, give a wiring";
        graph.notes.push(Note::new("one-way edges", format!("the arrow on line {line} of the graph {why}")));
    }
    Ok(graph)
}

/// What stands above the edges.
#[derive(Default)]
struct Head<'a> {
    rows: usize,
    /// One count, or those of the vertices and the edges.
    counts: Vec<&'a str>,
    /// Whether the counts are on one line with nothing to show that they are no edge.
    may_be_edge: bool,
    /// The columns, if they have names.
    columns: Option<Columns>,
}

impl<'a> Head<'a> {
    fn of(rows: &Rows<'a>) -> Self {
        if let Some(counts) = rows.announced {
            return Self { counts: counts.into(), ..Self::default() };
        }
        let mut head = Self::default();
        if let Some(names) = rows.get(0).filter(|row| is_heading(row, rows)) {
            head = Self { rows: 1, columns: (names.len() > 1).then(|| Columns::new(names)), ..head };
        }
        let counts_rest =
            |word: &str, rows_above| word.parse().ok() == rows.len().checked_sub(head.rows + rows_above);
        match (rows.get(head.rows), rows.get(head.rows + 1)) {
            (Some(&[vertices]), Some(&[edges])) if is_digits(vertices) && is_digits(edges) => {
                Self { rows: head.rows + 2, counts: vec![vertices, edges], ..head }
            }
            (Some(&[count]), _) if is_digits(count) => {
                Self { rows: head.rows + 1, counts: vec![count], ..head }
            }
            // Matrix Market gives the rows, the columns and the entries.
            (Some(&[vertices, same, edges]), Some([_, _])) if vertices == same && counts_rest(edges, 1) => {
                Self { rows: head.rows + 1, counts: vec![vertices, edges], ..head }
            }
            (Some(&[vertices, edges]), _) if head.columns.is_none() && counts_rest(edges, 1) => {
                let Ok(count) = vertices.parse::<usize>() else { return head };
                let ends = rows.from(head.rows + 1).flat_map(|row| row.iter().take(2));
                let numbers = ends.filter_map(|word| word.parse::<usize>().ok());
                let is_from_zero = numbers.clone().any(|number| number == 0);
                match numbers.max().is_none_or(|highest| highest < count || highest == count && !is_from_zero)
                {
                    true => {
                        Self { rows: head.rows + 1, counts: vec![vertices, edges], may_be_edge: true, ..head }
                    }
                    false => head,
                }
            }
            _ => head,
        }
    }

    /// Checks the counts against the edges, which need so many vertices, and tells the graph what they settle.
    fn count_vertices(&self, rows: &Rows, graph: &mut Graph, needed: usize) -> Result<(), ReadError> {
        let Some(&first) = self.counts.first() else { return Ok(()) };
        let (text, found) = (rows.text, graph.edges.len());
        let (vertices, edges) =
            (number(text, first)?, self.counts.get(1).map(|word| number(text, word)).transpose()?);
        let is_named = matches!(graph.labels, Labels::Names(_));
        match edges {
            Some(edges) if self.may_be_edge && !is_named => {
                if edges == 0 {
                    graph.labels = Labels::FromZero;
                }
                graph.first_line = Some(FirstLine { line: text.line_of(first).number, vertices, edges });
            }
            // Some files list each edge both ways, and count it once.
            Some(edges) if edges != found && edges != found / 2 && edges / 2 != found => {
                let why = format!("this announces {edges} edges, but the graph has {found}");
                return Err(text.error(self.counts[1], why));
            }
            // A lone count may be that of the edges.
            None if vertices == found => {}
            _ if vertices < needed || is_named && vertices > needed => {
                let why = format!("this announces {vertices} vertices, but the edges join {needed}");
                return Err(text.error(first, why));
            }
            _ => graph.vertices = Some(vertices),
        }
        Ok(())
    }
}

/// Whether the first row is a title or names the columns: words above numbers, or a usual pair that is no edge.
fn is_heading(first: &[&str], rows: &Rows) -> bool {
    let below = || rows.from(1).flatten();
    let is_number = |word: &&str| word.parse::<f64>().is_ok() || ends(word).all(is_digits);
    let is_new = |column: &usize| !below().any(|word| *word == first[*column]);
    let is_usual = Columns::new(first).ends.is_some_and(|ends| ends.iter().all(is_new));
    let may_be_heading = rows.len() > 1 && !first.iter().any(is_number);
    may_be_heading && (is_usual || below().all(is_number))
}

/// The vertices of a word such as `A-B` or `1--2--3`.
fn ends(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.split(JOINS.into_iter().find(|join| word.contains(join)).unwrap_or(JOINS[0]))
}

fn pairs<'a, 'r>(
    text: Text,
    rows: impl Iterator<Item = &'r [&'a str]> + Clone,
    head: &Head,
) -> Result<Vec<Edge<'a>>, ReadError>
where
    'a: 'r,
{
    let words = rows.clone().flatten().copied();
    let is_path = |word| ends(word).nth(1).is_some() && ends(word).all(|end| !end.is_empty());
    // Names with hyphens recur in a list of pairs, and edges do not.
    let mut seen = HashSet::new();
    let are_paths = words.clone().all(is_path)
        && (rows.clone().any(|row| row.len() != 2) || words.clone().all(|word| seen.insert(word)));
    let mut edges = Vec::new();
    for (index, row) in rows.enumerate() {
        if are_paths {
            let steps = row.iter().flat_map(|word| ends(word).zip(ends(word).skip(1)));
            edges.extend(steps.map(|(from, to)| [from, to]));
        } else {
            let named = head.columns.map(|columns| columns.edge(text, row, index)).transpose()?.flatten();
            edges.push(named.map_or_else(|| edge(text, row), Ok)?);
        }
        if edges.len() > MAX_LINKS {
            return Err(text.error(row[0], format!("a graph has at most {MAX_LINKS} edges")));
        }
    }
    Ok(edges)
}

/// A third word is ignored only where it is plainly no vertex.
fn edge<'a>(text: Text, row: &[&'a str]) -> Result<Edge<'a>, ReadError> {
    let is_weight = |word: &str| word.parse::<f64>().is_ok() && !(is_digits(word) && is_digits(row[0]));
    match *row {
        [from, to] => Ok([from, to]),

        [from, to, weight] if is_weight(weight) => Ok([from, to]),
        [_, _, extra, ..] => Err(text.error(
            extra,
            "expected the end of the line, as an edge has two vertices; \
             write a list of neighbours as \"1: 2 3\", and leave weights out",
        )),
        _ => Err(text.error(&row[0][row[0].len()..], "expected a second vertex, found nothing")),
    }
}

fn number(text: Text, word: &str) -> Result<usize, ReadError> {
    let number = word.parse().ok().filter(|&number| number < usize::MAX);
    number.ok_or_else(|| text.error(word, format!("{} is too large for a graph", quote(word))))
}

fn numbered<'a>(
    text: Text,
    edges: &[Edge],
    mut vertices: impl Iterator<Item = &'a str>,
) -> Result<Graph, ReadError> {
    let is_from_zero = vertices.any(|vertex| vertex.parse() == Ok(0));
    let cell = |vertex| Ok::<_, ReadError>(number(text, vertex)? + usize::from(is_from_zero));
    let edges =
        edges.iter().map(|&[from, to]| Ok((cell(from)?, cell(to)?))).collect::<Result<_, ReadError>>()?;
    let labels = if is_from_zero { Labels::FromZero } else { Labels::FromOne };
    Ok(Graph { edges, labels, ..Graph::default() })
}

fn named<'a>(
    text: Text,
    edges: &[Edge],
    vertices: impl Iterator<Item = &'a str>,
) -> Result<Graph, ReadError> {
    let mut names: Vec<_> = vertices.collect::<HashSet<_>>().into_iter().collect();
    names.sort_unstable_by(|one, other| natural_order(one, other));
    // One word among numbers is a slip, and so is a number that is negative or not whole.
    let odd: Vec<_> = names.iter().filter(|name| !is_digits(name)).collect();
    let is_slip = |name: &&&str| name.parse::<f64>().is_ok_and(f64::is_finite) || 2 * odd.len() < names.len();
    if let Some(name) = odd.iter().copied().find(is_slip) {
        return Err(text.error(name, format!("expected a vertex number, found {}", quote(name))));
    }
    let cells: HashMap<_, _> = names.iter().copied().zip(1..).collect();
    Ok(Graph {
        edges: edges.iter().map(|[from, to]| (cells[from], cells[to])).collect(),
        vertices: Some(names.len()),
        labels: Labels::Names(names.into_iter().map(str::to_owned).collect()),
        ..Graph::default()
    })
}

/// Alphabetical in any case, but for runs of digits, which go by their value: `v2` comes before `v10`.
fn natural_order(one: &str, other: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = (bool, usize, Vec<u8>)> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|run| {
            let is_number = run[0].is_ascii_digit();
            let run = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            (!is_number, if is_number { run.len() } else { 0 }, run.to_ascii_lowercase())
        })
    }
    runs(one).cmp(runs(other)).then(one.cmp(other))
}

fn is_symmetric(edges: &[(usize, usize)]) -> bool {
    let all: HashSet<_> = edges.iter().copied().collect();
    edges.iter().all(|&(from, to)| all.contains(&(to, from)))
}

/// Whether the pairs also make sense as the two neighbours of each vertex in turn. A triangle is the same either way.
fn may_list_neighbours(pairs: &[(usize, usize)]) -> bool {
    let lists = |vertex: usize, other| {
        pairs.get(vertex - 1).is_some_and(|&(one, two)| vertex != other && (one == other || two == other))
    };
    pairs.len() > 3
        && (1..)
            .zip(pairs)
            .all(|(vertex, &(one, two))| one != two && lists(one, vertex) && lists(two, vertex))
}
