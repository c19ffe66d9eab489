//! The text of a graph as rows of words, without its comments and its edges' data.

use crate::notation::layout::kind::is_border;
use crate::notation::layout::token::is_digits;
use crate::notation::{MAX_LINKS, ReadError};
use crate::settings::lists::{Gap, List, Name, Text, Word};

/// What may stand between two vertices, in one word or as a word of its own. Longer ones come first.
pub(super) const JOINS: [&str; 10] = ["<-->", "<->", "<=>", "---", "--", "-", "–", "—", "↔", "~"];

/// What shows that vertices are coordinates, in a list of edges or of neighbours.
const BETWEEN_PAIRS_OF_PAIRS: [&str; 6] = [")), ((", ")),((", "]], [[", "]],[[", "): [(", "):[("];

/// The most words in a graph: an edge has two vertices and perhaps a weight.
const MAX_WORDS: usize = 3 * MAX_LINKS;

pub(super) struct Rows<'a> {
    pub text: Text<'a>,
    words: Vec<&'a str>,
    /// Where each row starts in `words`.
    starts: Vec<usize>,
    /// The number of vertices in a DIMACS problem line, and that of the edges.
    pub announced: Option<[&'a str; 2]>,
    /// The first vertex that is followed by an arrow.
    pub arrow: Option<&'a str>,
    /// Vertices that head an empty list of neighbours.
    pub lonely: Vec<&'a str>,
}

impl<'a> Rows<'a> {
    pub fn read(text: Text<'a>) -> Result<Self, ReadError> {
        if let Some(at) = BETWEEN_PAIRS_OF_PAIRS.iter().find_map(|gap| text.0.find(gap)) {
            return Err(tuple_error(text, &text.0[at..]));
        }
        let announced = text.lines().find_map(problem_line);
        let mut rows =
            Self { text, words: Vec::new(), starts: Vec::new(), announced, arrow: None, lonely: Vec::new() };
        let is_dot = text.0.contains('{') && text.lines().any(|line| opens_drawing(line.trim()));
        let trim = |line: &'a str| match announced {
            _ if line.len() > 2 && is_border(line.trim()) => Ok(&line[..0]),
            None if opens_drawing(line) => Ok(&line[line.find('{').unwrap_or(line.len())..]),
            None if is_dot => without_attributes(text, without_comment(line)),
            Some(_) => Ok(without_dimacs_letter(without_comment(line))),
            None => without_data(text, without_comment(line)),
        };
        text.read_lists(trim, |list| rows.add(list))?;
        Ok(rows)
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn get(&self, row: usize) -> Option<&[&'a str]> {
        let end = self.starts.get(row + 1).copied().unwrap_or(self.words.len());
        Some(&self.words[*self.starts.get(row)?..end])
    }

    /// The rows from this one on. None is empty.
    pub fn from(&self, first: usize) -> impl Iterator<Item = &[&'a str]> + Clone {
        (first..self.len()).filter_map(|row| self.get(row))
    }

    fn add(&mut self, list: &List<'a>) -> Result<(), ReadError> {
        let Some(first) = list.words.first() else {
            // In `{1: {2: {}}}`, the 2 is a neighbour of 1, and its braces hold the data of their edge.
            let has_braces = |name: &Name| {
                self.text.after(name.text).trim_start_matches(['"', '\'', ':', ' ']).starts_with('{')
            };
            if let Some(name) = list.name.filter(|name| list.depth > 2 && has_braces(name)) {
                return Err(self.text.error(
                    name.text,
                    "expected a list of neighbours, not a dictionary; give the edges as pairs",
                ));
            }
            self.lonely.extend(list.name.map(|name| name.text));
            return Ok(());
        };
        match (list.name, &list.words[..]) {
            // The count in `n = 4, edges = [[1, 2]]`.
            (Some(Name { text: "n" | "N", .. }), [count])
                if self.starts.is_empty() && is_digits(count.text) =>
            {
                self.push([count.text])
            }
            // A call, such as `Edge(1, 2)`, names no vertex.
            (Some(name), words)
                if !self.text.span(name.text, first.text)[name.text.len()..].starts_with('(') =>
            {
                self.add_neighbours(name.text, words);
                self.arrow = self.arrow.or(name.is_arrow.then_some(name.text));
            }
            // A spreadsheet's `1;2`.
            (None, [word])
                if list.follows_stop && !self.starts.is_empty() && self.is_on_last_line(word.text) =>
            {
                self.words.push(word.text);
            }
            (_, words) => self.add_words(words),
        }
        match self.words.len() > MAX_WORDS {
            true => Err(self.text.error(first.text, format!("a graph has at most {MAX_LINKS} edges"))),
            false => Ok(()),
        }
    }

    fn is_on_last_line(&self, word: &str) -> bool {
        self.words.last().is_some_and(|last| !self.text.span(last, word).contains(['\n', '\r']))
    }

    fn add_neighbours(&mut self, vertex: &'a str, neighbours: &[Word<'a>]) {
        match neighbours {
            [Word { text: "-", .. }] => self.lonely.push(vertex),
            _ => neighbours.iter().for_each(|neighbour| self.push([vertex, neighbour.text])),
        }
    }

    /// Where a list has both commas and spaces, one of them parts edges, or else the spaces are inside names.
    fn add_words(&mut self, words: &[Word<'a>]) {
        let is_join = |word: &Word| JOINS.contains(&word.text);
        let has = |gap| words.iter().any(|word| word.gap == gap);
        let fields = || words.chunk_by(|_, next| next.gap == Gap::Space);
        let texts = |words: &[Word<'a>]| {
            words.iter().filter(|word| !is_join(word)).map(|word| word.text).collect::<Vec<_>>()
        };
        let are_short = words.iter().all(|word| is_digits(word.text) || word.text.chars().count() == 1);
        if !has(Gap::Space) || !has(Gap::Comma) && !has(Gap::TightComma) {
            self.push(words.iter().filter(|word| !is_join(word)).map(|word| word.text));
        } else if are_short && !has(Gap::Comma) && fields().any(|field| field.len() == 1) {
            words.chunk_by(|_, next| next.gap != Gap::Space).for_each(|edge| self.push(texts(edge)));
        } else if are_short || words.iter().any(is_join) {
            fields().for_each(|edge| self.push(texts(edge)));
        } else {
            let text = self.text;
            self.push(fields().map(|field| text.span(field[0].text, field[field.len() - 1].text)));
        }
    }

    fn push(&mut self, words: impl IntoIterator<Item = &'a str>) {
        let start = self.words.len();
        self.words.extend(words);
        if self.words.len() > start {
            self.starts.push(start);
        }
    }
}

/// The counts in `p edge 6 7`.
fn problem_line(line: &str) -> Option<[&str; 2]> {
    let mut words = line.trim_start_matches('\u{FEFF}').strip_prefix("p ")?.split_whitespace().skip(1);
    Some([words.next()?, words.next()?]).filter(|counts| counts.iter().all(|count| is_digits(count)))
}

fn without_dimacs_letter(line: &str) -> &str {
    match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
        ("c" | "p", _) => &line[..0],
        ("e", edge) => edge,
        _ => line,
    }
}

/// Whether a line is the `graph G {` of Graphviz or the `graph LR` of Mermaid.
fn opens_drawing(line: &str) -> bool {
    let mut words = line.split(['{', ' ', '\t']).filter(|word| !matches!(*word, "" | "strict"));
    let is_direction = |word| matches!(word, "TD" | "TB" | "BT" | "LR" | "RL");
    matches!(words.next(), Some("graph" | "digraph" | "flowchart"))
        && (line.split_once('{').is_some_and(|(start, _)| !start.contains(['=', ':']))
            || words.next().is_some_and(is_direction))
}

/// Graphviz ends a statement with its looks, as in `a -- b [color=red];`.
fn without_attributes<'a>(text: Text, line: &'a str) -> Result<&'a str, ReadError> {
    let Some((statement, rest)) = line.split_once('[') else { return Ok(line) };
    match rest.trim_end_matches([';', ' ']).strip_suffix(']').filter(|inside| !inside.contains(']')) {
        None => Err(text.error(rest, "expected these attributes to end their line")),
        Some(_) if matches!(statement.trim(), "node" | "edge" | "graph") => Ok(&line[..0]),
        Some(_) => Ok(statement),
    }
}

fn without_comment(line: &str) -> &str {
    let is_comment = line.starts_with('%') || line.starts_with("//");
    &line[..if is_comment { 0 } else { line.find('#').unwrap_or(line.len()) }]
}

/// NetworkX ends each line of an edge list with the edge's data, as in `0 1 {'weight': 3}`.
fn without_data<'a>(text: Text, line: &'a str) -> Result<&'a str, ReadError> {
    let Some((edge, data)) = line.split_once('{') else { return Ok(line) };
    let is_data = data.trim_end().ends_with('}') && data.starts_with(['}', '\'']);
    match edge.trim_end_matches([' ', ',', '\t']) {
        edge if !is_data || edge.is_empty() || edge.contains(['=', ':']) => Ok(line),
        edge if edge.contains('(') => Err(tuple_error(text, edge)),
        edge => Ok(edge),
    }
}

fn tuple_error(text: Text, vertex: &str) -> ReadError {
    text.error(vertex, "expected a number or a name for each vertex, not a pair of coordinates")
}
