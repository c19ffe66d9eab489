//! Moves as text and as JSON.

use std::fmt;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use unlit_core::{Move, Run};

use crate::notation::layout::row::is_separator;

/// Moves as an answer lists them after its cost, such as `5 1 h3 r2*40`. A drawing's `5×2` will do too.
pub fn parse_moves(text: &str) -> Result<Vec<Run>, String> {
    let words = text.split(|symbol: char| is_separator(symbol) || symbol.is_whitespace());
    let runs = words.filter(|word| !word.is_empty()).map(str::parse);
    runs.collect::<Result<_, unlit_core::Error>>().map_err(|error| error.to_string())
}

/// A run in JSON: a number for a single press, and otherwise a string such as `"r3"` or `"7*250"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JsonRun(pub Run);

impl Serialize for JsonRun {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Run { step: Move::Press(button), times: 1 } => button.serialize(serializer),
            run => serializer.collect_str(&run),
        }
    }
}

impl<'de> Deserialize<'de> for JsonRun {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RunVisitor).map(Self)
    }
}

struct RunVisitor;

impl Visitor<'_> for RunVisitor {
    type Value = Run;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a move, such as 7, \"h7\", \"r7\" or \"7*250\"")
    }

    fn visit_u64<E: de::Error>(self, button: u64) -> Result<Run, E> {
        Ok(Move::Press(button.try_into().map_err(E::custom)?).into())
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Run, E> {
        word.parse().map_err(E::custom)
    }
}

/// The solution of a level, in the keys of an answer. It has `moves` only where the lists would lose something.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "a solution, such as {\"presses\": [1, 5]}")]
pub struct Moves {
    #[serde(skip_serializing_if = "Option::is_none")]
    presses: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reverses: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    holds: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<JsonRun>>,
}

impl Moves {
    fn runs(&self) -> Vec<Run> {
        if let Some(moves) = &self.moves {
            return moves.iter().map(|run| run.0).collect();
        }
        let presses = self.presses.iter().flatten().copied().map(Move::Press);
        let turns = presses.chain(self.reverses.iter().copied().map(Move::Reverse));
        turns.chain(self.holds.iter().copied().map(Move::Hold)).map(Run::from).collect()
    }
}

impl From<&[Run]> for Moves {
    fn from(runs: &[Run]) -> Self {
        let (mut lists, mut presses) = (Self::default(), Vec::new());
        for run in runs {
            match run.step {
                Move::Press(button) => presses.push(button),
                Move::Reverse(button) => lists.reverses.push(button),
                Move::Hold(cell) => lists.holds.push(cell),
            }
        }
        lists.presses = Some(presses);
        match lists.runs() == runs {
            true => lists,
            false => Self { moves: Some(runs.iter().copied().map(JsonRun).collect()), ..Self::default() },
        }
    }
}

impl From<Moves> for Vec<Run> {
    fn from(moves: Moves) -> Self {
        moves.runs()
    }
}
