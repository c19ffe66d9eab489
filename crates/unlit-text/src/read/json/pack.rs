//! Packs: versioned JSON in which each level has a board, and perhaps a name, a par and rules of its own.

use serde::{Deserialize, Serialize};

use super::members::Member;
use crate::notation::layout::{Fault, Parsed};
use unlit_core::Move;

pub const VERSION: u64 = 1;

/// The options that a pack may have only under `rules`. Later ones are not among them, since stored packs may have
/// keys of their own by those names.
pub(super) const MISPLACED: [&str; 20] = [
    "game", "size", "shape", "pattern", "fit", "no-self", "wrap", "states", "symbols", "both-ways", "counters", "goal",
    "press-cost", "hold-cost", "order", "wiring", "graph", "buttons", "locked", "rule",
];

/// Whether an object has levels and a numbered version, which must then be this one.
pub(super) fn is_pack<'a>(members: &[Member<'a>]) -> Parsed<'a, bool> {
    let find = |key| members.iter().find(|member| member.key == key);
    match find("version").filter(|_| find("levels").is_some()).map(|member| (member.value, member.value.parse())) {
        Some((_, Ok(VERSION))) => Ok(true),
        Some((at, Ok(other))) => {
            let mend = "if these levels are in a format of your own, remove the version";
            Err(Fault::new(at, format!("this release reads packs of version {VERSION}, not version {other}; {mend}")))
        }
        _ => Ok(false),
    }
}

/// A solution, in the keys of an answer.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "a solution, such as {\"presses\": [1, 5]}")]
pub struct Moves {
    presses: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reverses: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    holds: Vec<usize>,
}

impl From<&[Move]> for Moves {
    fn from(steps: &[Move]) -> Self {
        let mut moves = Self::default();
        for step in steps {
            match *step {
                Move::Press(button) => moves.presses.push(button),
                Move::Reverse(button) => moves.reverses.push(button),
                Move::Hold(cell) => moves.holds.push(cell),
            }
        }
        moves
    }
}

impl From<Moves> for Vec<Move> {
    fn from(Moves { presses, reverses, holds }: Moves) -> Self {
        let turns = presses.into_iter().map(Move::Press).chain(reverses.into_iter().map(Move::Reverse));
        turns.chain(holds.into_iter().map(Move::Hold)).collect()
    }
}
