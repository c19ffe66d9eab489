//! A board with its rules, name and place.

use std::sync::Arc;

use super::{StateNames, Style};
use unlit_core::model::Puzzle;
use unlit_core::{Board, Rules, Run};

/// Keys of the user's own and their values, in their order, each as the JSON that it was written in.
pub type OwnKeys = Option<Arc<[(String, String)]>>;

/// A board that was read. It fits its rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The board.
    pub board: Board,
    /// Its rules: the same `Arc` as the board before had, unless they changed.
    pub rules: Arc<Rules>,
    /// The name that the input gave it. It may hold any characters.
    pub name: Option<String>,
    /// The par that the input states for it. Nothing has checked that.
    pub par: Option<u64>,
    /// The solution that the input states for it, likewise.
    pub solution: Option<Vec<Run>>,
    /// The line on which it starts, from 1.
    pub line: u64,
    /// How it was typed.
    pub style: Style,
    /// The names that the user gave the states.
    pub names: Option<StateNames>,
    /// The keys of the user's own that it had as a level, and those of its pack. A new pack keeps them.
    pub level_keys: OwnKeys,
    pub pack_keys: OwnKeys,
}

impl Entry {
    /// An entry for a board that was not read from text, if it fits the rules.
    pub fn new(board: Board, rules: Rules) -> Result<Self, unlit_core::Error> {
        Puzzle::for_board(&rules, &board)?;
        Ok(Self {
            board,
            rules: Arc::new(rules),
            name: None,
            par: None,
            solution: None,
            names: None,
            level_keys: None,
            pack_keys: None,
            line: 1,
            style: Style::default(),
        })
    }
}
