//! The header of a table of edges, which says in which columns their ends are.

use crate::notation::{Note, ReadError};
use crate::settings::lists::Text;

/// How the names of those two columns start. What follows is the same in both, as in `from_id` and `to_id`.
const SOURCES: [&str; 5] = ["source", "src", "from", "start", "origin"];
const TARGETS: [&str; 7] = ["target", "tgt", "destination", "dest", "dst", "to", "end"];

/// Or both start with one of these, as `node1` and `node2` do.
const EITHER: [&str; 2] = ["node", "vertex"];

#[derive(Clone, Copy)]
pub(super) struct Columns {
    count: usize,
    /// The columns of the two ends, if their names are usual ones.
    pub ends: Option<[usize; 2]>,
}

impl Columns {
    pub fn new(names: &[&str]) -> Self {
        /// A longer first row is no header, and is not worth searching.
        const MOST: usize = 64;
        let lower: Vec<_> = names.iter().take(MOST).map(|name| name.to_lowercase()).collect();
        let are_ends = |&[one, other]: &[usize; 2]| {
            let (one, other) = (&lower[one], &lower[other]);
            let is_target = |rest| TARGETS.iter().any(|target| other.strip_prefix(target) == Some(rest));
            SOURCES.iter().filter_map(|source| one.strip_prefix(source)).any(is_target)
                || one < other
                    && EITHER.iter().any(|start| one.starts_with(start) && other.starts_with(start))
        };
        let mut pairs = (0..lower.len()).flat_map(|one| (0..lower.len()).map(move |other| [one, other]));
        Self { count: names.len(), ends: pairs.find(are_ends) }
    }

    /// The ends in the row with this index, unless the row does not fit the header.
    pub fn edge<'a>(
        self,
        text: Text,
        row: &[&'a str],
        index: usize,
    ) -> Result<Option<[&'a str; 2]>, ReadError> {
        // A data frame numbers its rows, from 0 or from 1, in a column with no name.
        let is_indexed = row.len() == self.count + 1
            && row[0].parse().is_ok_and(|number| (index..=index + 1).contains(&number));
        let fields = &row[usize::from(is_indexed)..];
        // An empty field is no word, so only the first two keep their columns in a short row.
        match self.ends.unwrap_or([0, 1]) {
            ends if fields.len() == self.count => Ok(Some(ends.map(|end| fields[end]))),
            [0, 1] | [1, 0] => Ok((2..self.count).contains(&fields.len()).then(|| [fields[0], fields[1]])),
            _ => Err(text.error(row[0], format!("expected a value in each of the {} columns", self.count))),
        }
    }

    pub fn doubt(self) -> Option<Note> {
        let text = "the first two columns of the graph are read as the ends of its edges; to choose others, call them source and target";
        (self.count > 2 && self.ends.is_none()).then(|| Note::new("graph columns", text))
    }
}
