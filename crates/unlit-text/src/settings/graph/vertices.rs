//! Edges between vertices as a text spells them, and the order of those vertices on the board.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use unlit_core::words::quote;

use super::value::{Graph, Labels, check_size, highest};
use crate::notation::layout::token::decimal;
use crate::settings::lists::{Parsed, expected, fault, is_comment, is_digits, unescape};

#[derive(Default)]
pub(super) struct Edges<'a> {
    ends: Vec<[&'a str; 2]>,
    /// For each edge, whether it works only from its first end.
    is_one_way: Vec<bool>,
    /// Vertices that may have no edge.
    pub vertices: Vec<&'a str>,
}

impl<'a> Edges<'a> {
    pub fn add(&mut self, from: &'a str, to: &'a str, is_one_way: bool) -> Parsed<'a, ()> {
        self.ends.push([from, to]);
        self.is_one_way.push(is_one_way);
        check_size(self.ends.len()).map_err(|why| fault(from, why))
    }

    /// Joins each of some vertices to each of some others.
    pub fn add_all(&mut self, from: &[&'a str], to: &[&'a str], is_one_way: bool) -> Parsed<'a, ()> {
        from.iter().try_for_each(|from| to.iter().try_for_each(|to| self.add(from, to, is_one_way)))
    }

    pub fn words(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.ends.iter().flatten().chain(&self.vertices).copied()
    }

    /// Refuses words that are more likely something else than vertices, for formats in which nothing shows which
    /// they are. Where numbers and names `may_mix`, the names must be at least half.
    pub fn refuse_strays(&self, may_mix: bool) -> Parsed<'a, ()> {
        let Some(first_name) = self.words().find(|word| whole(word).is_none()) else { return Ok(()) };
        if let Some(word) = self
            .words()
            .flat_map(|name| name.split(' '))
            .find(|word| word.starts_with('#') && !is_comment(word))
        {
            return Err(fault(
                word,
                format!("{word:.20} is a spreadsheet's error value; format the cells as text"),
            ));
        }
        let all: HashSet<_> = self.words().collect();
        let numbers = all.iter().filter(|word| whole(word).is_some()).count();
        if 2 * numbers > all.len() || numbers > 0 && !may_mix {
            return Err(expected("a vertex number, since others are numbers", first_name));
        }
        let is_filler = |word: &str| {
            word.chars().all(|symbol| symbol.is_ascii_punctuation() || matches!(symbol, '…' | '─'..='╿'))
        };
        let is_stray = |word: &&str| {
            let are_numbers =
                word.split([' ', '\t', ',', ';']).all(|part| part.is_empty() || number(part).is_some());
            let are_vertices =
                word.contains(['-', ' ']) && word.split(['-', ' ']).all(|part| all.contains(part));
            let has_filler = word.split_whitespace().any(is_filler);
            whole(word).is_none()
                && (is_filler(word) || are_numbers || !may_mix && (are_vertices || has_filler))
        };
        self.words().find(is_stray).map_or(Ok(()), |word| Err(expected("one vertex", word)))
    }

    /// Refuses names that were typed by hand, where two are likely one: `Den`, `den` and `den.`. Short ones such as `a1`
    /// and `A1` often differ on purpose.
    pub fn refuse_twins(&self) -> Parsed<'a, ()> {
        let having = |range: RangeInclusive<char>| {
            self.words().find(|word| word.contains(|symbol| range.contains(&symbol)))
        };
        if let Some((word, _)) = having('\u{300}'..='\u{36F}').zip(having('À'..='ž')) {
            return Err(fault(
                word,
                "this name keeps its accents apart from their letters, and others do not; retype it",
            ));
        }
        let (mut spellings, mut seen) = (HashMap::new(), HashSet::new());
        let is_long = |word: &&str| word.chars().filter(|letter| letter.is_alphabetic()).count() > 2;
        for word in self.words().filter(is_long).filter(|&word| seen.insert(word)) {
            let key: String =
                word.trim_end_matches('.').chars().map(narrow).flat_map(char::to_lowercase).collect();
            if let Some(twin) = spellings.insert(key, word) {
                let why = format!(
                    "this could be {} or another vertex; spell them alike, or further apart",
                    quote(twin)
                );
                return Err(fault(word, why).with_two_readings());
            }
        }
        Ok(())
    }

    /// Numbers are cells, from 0 if a 0 occurs. Names are sorted.
    pub fn into_graph(self) -> Parsed<'a, Graph> {
        if self.words().all(|word| whole(word).is_some()) {
            if let Some(word) = self.words().find(|word| whole(word) >= Some(u32::MAX as usize)) {
                return Err(fault(word, "this number is too large for a vertex"));
            }
            let is_from_zero = self.words().any(|word| whole(word) == Some(0));
            let labels = if is_from_zero { Labels::FromZero } else { Labels::FromOne };
            let graph = self.numbered(|word| whole(word).unwrap_or_default() + usize::from(is_from_zero));
            return Ok(Graph { labels, is_complete: false, ..graph });
        }
        let distinct: HashSet<_> = self.words().collect();
        let mut names: Vec<_> = distinct.into_iter().map(|word| (unescape(word), word)).collect();
        names.sort_by_cached_key(|&(ref name, word)| (natural_key(name), word));
        let cells: HashMap<_, _> = names.iter().map(|&(_, word)| word).zip(1..).collect();
        let labels = Labels::Names(names.into_iter().map(|(name, _)| name.into_owned()).collect());
        Ok(Graph { labels, ..self.numbered(|word| cells[word]) })
    }

    /// If any edge is one-way, each of the others becomes two.
    fn numbered(&self, cell: impl Fn(&str) -> usize) -> Graph {
        let is_directed = self.is_one_way.contains(&true);
        let mut edges = Vec::with_capacity(self.ends.len());
        for (&[from, to], &is_one_way) in self.ends.iter().zip(&self.is_one_way) {
            edges.push((cell(from), cell(to)));
            edges.extend((is_directed && !is_one_way).then(|| (cell(to), cell(from))));
        }
        let vertices = self.vertices.iter().map(|word| cell(word)).fold(highest(&edges), usize::max);
        Graph::numbered(vertices, edges, is_directed)
    }
}

/// The ASCII character for a full-width one.
fn narrow(symbol: char) -> char {
    if matches!(symbol, '！'..='～') { char::from((u32::from(symbol) - 0xFEE0) as u8) } else { symbol }
}

/// The value of a number, which may have a decimal comma. `nan` and `inf` are none.
pub(super) fn number(word: &str) -> Option<f64> {
    decimal(&word.replace(',', "."))
}

/// The value of `3`, or of the `3.0` and `3.000e+00` that NumPy and pandas write for it.
pub(super) fn whole(word: &str) -> Option<usize> {
    if is_digits(word) {
        return Some(word.parse().unwrap_or(usize::MAX));
    }
    let value =
        decimal(word).filter(|value| word.contains(['.', '+']) && *value >= 0.0 && value.fract() == 0.0);
    value.map(|value| value as usize)
}

/// A weight has no effect, unless it is 0, which some programs write for a pair that is no edge.
pub(super) fn refuse_zero_weight(word: &str) -> Parsed<'_, ()> {
    match number(word) == Some(0.0) {
        true => Err(fault(word, "a weight of 0 could mean an edge or none; remove the weights, or this row")
            .with_two_readings()),
        false => Ok(()),
    }
}

/// Sorts alphabetically in any case, but for runs of digits, which go by their value: `v2` comes before `v10`.
fn natural_key(name: &str) -> Vec<(bool, usize, Vec<u8>)> {
    let key = |run: &[u8]| {
        let is_number = run[0].is_ascii_digit();
        let run = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
        (!is_number, if is_number { run.len() } else { 0 }, run.to_ascii_lowercase())
    };
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(key).collect()
}
