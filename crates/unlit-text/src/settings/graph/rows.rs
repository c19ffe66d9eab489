//! From lists to rows, each of which is an edge, a row of a matrix, or a vertex with its neighbours.

use std::collections::HashSet;

use super::content;
use super::value::check_size;
use super::vertices::whole;
use crate::settings::lists::{
    self, Gap, List, Parsed, Subject, Text, Word, fault, is_digits, loosest, split,
};

/// What may stand between two vertices, in one word or as a word of its own. Longer ones come first.
const JOINS: [&str; 10] = ["<-->", "<->", "<=>", "---", "--", "-", "–", "—", "↔", "~"];

/// What stands between the words of a row.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Parting {
    Spaces,
    Separators,
    /// As in `1-2`, which can only be an edge.
    Join,
}

pub(super) struct Row<'a> {
    /// The vertex whose neighbours the words are.
    pub head: Option<&'a str>,
    pub is_one_way: bool,
    pub parting: Parting,
    pub words: Box<[&'a str]>,
}

impl<'a> Row<'a> {
    pub fn new(head: Option<&'a str>, words: impl IntoIterator<Item = &'a str>) -> Self {
        Self { head, is_one_way: false, parting: Parting::Separators, words: words.into_iter().collect() }
    }

    fn edge(from: &'a str, to: &'a str) -> Self {
        Self { parting: Parting::Join, ..Self::new(None, [from, to]) }
    }

    /// Whether it could be counts, or a row of a matrix.
    pub fn is_plain(&self) -> bool {
        self.head.is_none() && self.parting != Parting::Join
    }

    /// Where it starts, for blame.
    pub fn at(&self) -> &'a str {
        self.head.or(self.words.first().copied()).unwrap_or_default()
    }
}

pub(super) struct Rows<'a> {
    text: Text<'a>,
    pub rows: Vec<Row<'a>>,
    /// The number of vertices in `n = 4, edges = [[1, 2]]`.
    pub declared: Option<&'a str>,
    /// Whether they stand in brackets, as in a program.
    pub is_code: bool,
    pub has_one_a_line: bool,
}

impl<'a> Rows<'a> {
    pub fn read(text: Text<'a>) -> Parsed<'a, Self> {
        let mut rows = Self { text, rows: Vec::new(), declared: None, is_code: false, has_one_a_line: true };
        let is_one_line = content(text).nth(1).is_none();
        let (mut block, mut line_starts) = (None, Vec::new());
        lists::read(text, Subject::Graph, content(text), |list| {
            if list.depth > 1 && *block.get_or_insert(list.block) != list.block {
                return Err(coordinates(list.at));
            }
            line_starts.resize(list.line + 1, rows.rows.len());
            rows.is_code = list.depth > 0;
            rows.add(&list, is_one_line)?;
            check_size(rows.rows.len().saturating_sub(2)).map_err(|why| fault(list.at, why))
        })?;
        // As NetworkX writes a grid: `(0, 0) (0, 1)` on each line.
        let is_pair =
            |row: &Row| row.head.is_none() && matches!(*row.words, [x, y] if is_digits(x) && is_digits(y));
        let has_two_a_line = line_starts.iter().copied().eq((0..rows.rows.len()).step_by(2))
            && rows.rows.len().is_multiple_of(2);
        if has_two_a_line && line_starts.len() > 1 && rows.rows.iter().all(is_pair) {
            return Err(coordinates(rows.rows[0].at()));
        }
        rows.has_one_a_line = rows.rows.len() <= line_starts.len();
        rows.drop_title();
        rows.split_paths();
        Ok(rows)
    }

    fn add(&mut self, list: &List<'a>, is_one_line: bool) -> Parsed<'a, ()> {
        match (list.name, &list.words[..]) {
            (Some("n" | "N"), [count])
                if self.rows.is_empty() && list.depth == 0 && !list.has_arrow && is_digits(count.text) =>
            {
                self.declared = Some(count.text);
            }
            (Some(head), [Word { text: "-", .. }]) => self.rows.push(Row::new(Some(head), [])),
            (Some(head), words) => {
                self.rows
                    .push(Row { is_one_way: list.has_arrow, ..Row::new(Some(head), self.fields(words)) });
            }
            (None, []) if list.depth > 1 || !is_one_line => {
                return Err(fault(list.at, "expected an edge, found an empty list"));
            }
            (None, words) => self.add_words(words, is_one_line)?,
        }
        Ok(())
    }

    /// Words with two kinds of gap are several rows, as in `1 2, 2 3`, or else have names with spaces in them.
    fn add_words(&mut self, words: &[Word<'a>], is_one_line: bool) -> Parsed<'a, ()> {
        let is_join = |word: &Word| JOINS.contains(&word.text);
        if words.iter().any(is_join) {
            for path in words.chunk_by(|_, next| next.gap == Gap::Space) {
                let stray = path.iter().enumerate().find(|(at, word)| is_join(word) != (at % 2 == 1));
                if let Some(word) = stray
                    .map(|(_, word)| word)
                    .or(path.last().filter(|last| is_join(last) || path.len() == 1))
                {
                    return Err(fault(word.text, "expected one vertex on each side of each dash"));
                }
                self.rows
                    .extend(path.windows(3).step_by(2).map(|step| Row::edge(step[0].text, step[2].text)));
            }
            return Ok(());
        }
        let are_short =
            words.iter().all(|word| whole(word.text).is_some() || word.text.chars().nth(1).is_none());
        let widest = loosest(words);
        let parts = |gap: Gap| words.chunk_by(move |_, next| next.gap != gap);
        let gaps = [(widest, are_short || is_one_line), (Gap::TightComma, are_short && widest == Gap::Space)];
        let parts_rows = |&(gap, may): &(Gap, bool)| {
            may && parts(gap).nth(1).is_some() && parts(gap).all(|part| part.len() > 1)
        };
        match gaps.into_iter().find(parts_rows) {
            Some((gap, _)) => parts(gap).try_for_each(|part| self.add_words(part, false))?,
            None if words.is_empty() => {}
            None => {
                let is_spaced = words[1..].iter().all(|word| word.gap == Gap::Space);
                let parting = if is_spaced { Parting::Spaces } else { Parting::Separators };
                self.rows.push(Row { parting, ..Row::new(None, self.fields(words)) });
            }
        }
        Ok(())
    }

    /// The text between the loosest separators. Spaces part fields only where nothing else does.
    fn fields(&self, words: &[Word<'a>]) -> Vec<&'a str> {
        let span = |field: &[Word<'a>]| self.text.span(field[0].text, field[field.len() - 1].text);
        match words.iter().skip(1).map(|word| word.gap).filter(|&gap| gap != Gap::Space).max() {
            Some(Gap::TightComma | Gap::Comma) => {
                words.chunk_by(|_, next| next.gap == Gap::Space).map(span).collect()
            }
            gap => split(words, gap.unwrap_or(Gap::Space)).map(span).collect(),
        }
    }

    /// Drops the `edges:` above a list, or before one such as `A-B, B-C`.
    fn drop_title(&mut self) {
        match &mut self.rows[..] {
            [only]
                if !only.is_one_way
                    && !only.words.is_empty()
                    && only.words.iter().all(|word| is_path(word)) =>
            {
                only.head = None;
            }
            [first, second, ..] if first.words.is_empty() && second.head.is_none() => _ = self.rows.remove(0),
            _ => {}
        }
    }

    /// Makes edges of words such as `A-B` and `1--2--3`, if all but a title or a count are such. Names with hyphens
    /// differ from them in that they come in pairs and recur.
    fn split_paths(&mut self) {
        let title =
            self.rows.first().map_or(0, |row| usize::from(!row.words.iter().all(|word| is_path(word))));
        let (rows, mut seen) = (&self.rows[title..], HashSet::new());
        let mut words = rows.iter().flat_map(|row| &row.words);
        let are_paths = rows.iter().all(|row| row.head.is_none()) && words.clone().all(|word| is_path(word));
        let may_be_names = self.rows.iter().all(|row| row.words.len() == 2);
        if are_paths && (!may_be_names || title == 0 && words.all(|word| seen.insert(word))) {
            let paths = self.rows.split_off(title).into_iter().flat_map(|row| row.words);
            let steps = paths.flat_map(|path| ends(path).zip(ends(path).skip(1)));
            self.rows.extend(steps.map(|(from, to)| Row::edge(from, to)));
        }
    }
}

fn ends(word: &str) -> impl Iterator<Item = &str> {
    word.split(JOINS.into_iter().find(|join| word.contains(join)).unwrap_or(JOINS[0]))
}

fn is_path(word: &str) -> bool {
    ends(word).nth(1).is_some() && ends(word).all(|end| !end.is_empty() && !end.contains(' '))
}

fn coordinates(at: &str) -> lists::Fault<'_> {
    fault(at, "expected a number or a name for each vertex, not a pair of coordinates")
}
