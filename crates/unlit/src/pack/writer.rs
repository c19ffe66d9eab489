//! Packs of levels.

use std::fmt;

use serde::Serialize;

use crate::notation::Entry;
use crate::read::pack::{Moves, VERSION};
use crate::settings::Layer;
use crate::{Answer, Board};

/// Levels, each with its name, rules, par and solution. It is displayed as JSON, which a
/// [`Reader`](crate::format::Reader) reads back.
///
/// ```
/// use unlit::format::{Entry, Options, Reader};
/// use unlit::pack::Pack;
/// use unlit::{Rules, Solver};
///
/// let level = Entry::new("22/20".parse()?, Rules::default().with_states(3))?;
/// let answer = Solver::new(&level.rules)?.solve(&level.board)?;
/// let mut pack = Pack::default();
/// pack.add_solved(level, &answer);
///
/// let text = pack.to_string();
/// let level = Reader::new(text.as_bytes(), &Options::default())?.next().unwrap()?;
/// assert_eq!((level.rules.states(), level.par), (3, Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pack {
    levels: Vec<Entry>,
}

impl Pack {
    /// Adds a level, with the par and the solution that it states.
    pub fn add(&mut self, level: Entry) {
        self.levels.push(level);
    }

    /// Adds a level with the solution of this answer, and its par if that is proven.
    pub fn add_solved(&mut self, mut level: Entry, answer: &Answer) {
        level.solution = answer.solution().map(|solution| solution.moves().collect());
        level.par = if let Answer::Optimal(solution) = answer { Some(solution.cost()) } else { None };
        self.add(level);
    }

    /// Whether it has no level.
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    /// Puts the levels in order of rising par, with those that have none last.
    pub fn sort_by_par(&mut self) {
        self.levels.sort_by_key(|level| level.par.unwrap_or(u64::MAX));
    }
}

/// A level takes one line, so that a change to it shows as one.
impl fmt::Display for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_mixed = self.levels.iter().any(|level| level.rules != self.levels[0].rules);
        let shared = self.levels.first().filter(|_| !is_mixed).map(|level| Layer::of(&level.rules));
        let shared = json(&shared.unwrap_or_default());
        write!(f, "{{\n  \"version\": {VERSION},\n  \"rules\": {shared},\n  \"levels\": [")?;
        for (index, entry) in self.levels.iter().enumerate() {
            let level = Level {
                name: entry.name.as_deref(),
                board: rows(&entry.board, entry.rules.states()),
                par: entry.par,
                solution: entry.solution.as_deref().map(Moves::from),
                rules: is_mixed.then(|| Layer::of(&entry.rules)),
            };
            write!(f, "{}\n    {}", if index > 0 { "," } else { "" }, json(&level))?;
        }
        f.write_str("\n  ]\n}\n")
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the keys are strings")
}

#[derive(Serialize)]
struct Level<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    board: Vec<Row>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Layer>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Row {
    Digits(String),
    Numbers(Vec<Option<u8>>),
}

fn rows(board: &Board, states: u8) -> Vec<Row> {
    let digit = |place: Option<u8>| place.map_or('~', |state| char::from(b'0' + state));
    board
        .rows()
        .map(
            |row| {
                if states <= 10 { Row::Digits(row.map(digit).collect()) } else { Row::Numbers(row.collect()) }
            },
        )
        .collect()
}
