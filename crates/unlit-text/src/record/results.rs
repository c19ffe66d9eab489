//! The records of jobs other than solving.

use serde::Serialize;
use serde_json::Value;

use super::Status;

/// What a judge makes of an answer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "VerdictRecord", optional_fields))]
pub struct Verdict {
    /// `undecided` if a limit kept the solver from confirming all that the answer claims.
    #[cfg_attr(test, ts(type = r#""right" | "wrong" | "undecided""#))]
    pub status: &'static str,
    /// The first thing wrong, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistake: Option<String>,
    /// Whether some part of the verdict has only the solver's word.
    #[serde(skip)]
    pub rests_on_solver: bool,
}

/// How to go on with a game.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HintRecord", optional_fields))]
pub struct Hint {
    pub status: Status,
    /// The next move of a cheapest win. There is none if the game is won, or cannot be.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "number | `h${number}` | `r${number}`"))]
    pub next: Option<Value>,
    /// What the rest of that win costs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<u64>,
}

/// A board that was generated.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LevelRecord", optional_fields))]
pub struct Level {
    /// Rows of states, or of their names, with `null` for a hole.
    #[cfg_attr(test, ts(type = "(number | string | null)[][]"))]
    pub board: Vec<Vec<Value>>,
    /// Absent if it was not asked for, and could not be proven within the limits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<u64>,
}

/// A level of a pack, which needs nothing else of the pack.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PackLevelRecord", optional_fields))]
pub struct PackLevel {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Rows of states, or of their names, with `null` for a hole.
    #[cfg_attr(test, ts(type = "(number | string | null)[][]"))]
    pub board: Vec<Vec<Value>>,
    /// The par that the pack states. Nothing has checked it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<u64>,
    /// Its whole rules, as a rules file.
    #[cfg_attr(test, ts(type = "Record<string, unknown>"))]
    pub rules: Value,
}

/// Where some moves have led.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PositionRecord"))]
pub struct Position {
    /// Rows of states, or of their names, with `null` for a hole.
    #[cfg_attr(test, ts(type = "(number | string | null)[][]"))]
    pub board: Vec<Vec<Value>>,
    /// Whether the goal is reached. Under `fewest`, that is when no light is on.
    pub won: bool,
    /// What the moves cost, or under `fewest`, how many lights are on.
    pub cost: u64,
}
