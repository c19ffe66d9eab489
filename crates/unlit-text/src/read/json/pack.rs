//! Packs: versioned JSON in which each level has a board, and perhaps a name, a par and rules of its own.

use super::members::Member;
use crate::notation::layout::{Fault, Parsed};

pub const VERSION: u64 = 1;

/// The options that a pack may have only under `rules`. Later ones are not among them, since stored packs may have
/// keys of their own by those names.
pub(super) const MISPLACED: [&str; 20] = [
    "game",
    "size",
    "shape",
    "pattern",
    "fit",
    "no-self",
    "wrap",
    "states",
    "symbols",
    "both-ways",
    "counters",
    "goal",
    "press-cost",
    "hold-cost",
    "order",
    "wiring",
    "graph",
    "buttons",
    "locked",
    "rule",
];

/// Whether an object has levels and a numbered version, which must then be this one.
pub(super) fn is_pack<'a>(members: &[Member<'a>]) -> Parsed<'a, bool> {
    let find = |key| members.iter().find(|member| member.key == key);
    match find("version")
        .filter(|_| find("levels").is_some())
        .map(|member| (member.value, member.value.parse()))
    {
        Some((_, Ok(VERSION))) => Ok(true),
        Some((at, Ok(other))) => {
            let mend = "if these levels are in a format of your own, remove the version";
            Err(Fault::new(
                at,
                format!("this release reads packs of version {VERSION}, not version {other}; {mend}"),
            ))
        }
        _ => Ok(false),
    }
}
