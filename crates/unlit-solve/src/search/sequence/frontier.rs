//! The boards that a best-first search has visited, and the presses that it has yet to try.
//!
//! Everything lies in a few flat vectors, so that millions of boards are freed at once when time is up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use unlit_core::Limit;
use unlit_core::control::{Bytes, Control};

const NO_NODE: u32 = u32::MAX;

/// How soon a press should be tried; lower is sooner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    /// The cost so far plus the estimate of the rest.
    pub estimate: u64,
    pub presses_ahead: u32,
}

/// A press from a visited board. Of equal priorities, the one from the newest board goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub priority: Priority,
    from: Reverse<u32>,
    button: u32,
}

/// How a visited board was reached.
#[derive(Clone, Copy)]
struct Parent {
    node: u32,
    button: u32,
}

/// A node in the table of visited boards.
struct Visit {
    /// Of the board, with the turn as its lowest bit.
    hash: u32,
    node: u32,
}

pub(super) struct Frontier {
    cells: usize,
    /// The states of each node's cells.
    boards: Vec<u8>,
    parents: Vec<Parent>,
    visited: HashTable<Visit>,
    open: BinaryHeap<Reverse<Candidate>>,
}

impl Frontier {
    /// Its one candidate presses nothing, and arrives at the starting board.
    pub fn new(cells: usize) -> Self {
        let priority = Priority { estimate: 0, presses_ahead: 0 };
        let open = BinaryHeap::from([Reverse(Candidate { priority, from: Reverse(NO_NODE), button: 0 })]);
        Self { cells, boards: Vec::new(), parents: Vec::new(), visited: HashTable::new(), open }
    }

    pub fn push(&mut self, from: u32, button: usize, priority: Priority) {
        self.open.push(Reverse(Candidate { priority, from: Reverse(from), button: button as u32 }));
    }

    pub fn pop(&mut self) -> Option<Candidate> {
        self.open.pop().map(|Reverse(candidate)| candidate)
    }

    /// The board that a candidate presses on, unless it is the first.
    pub fn board_before(&self, candidate: &Candidate) -> Option<&[u8]> {
        let Reverse(node) = candidate.from;
        (node != NO_NODE).then(|| &self.boards[node as usize * self.cells..][..self.cells])
    }

    /// The buttons pressed up to and with a candidate.
    pub fn path(&self, candidate: &Candidate) -> Vec<usize> {
        let mut path = Vec::new();
        let mut parent = Parent { node: candidate.from.0, button: candidate.button };
        while parent.node != NO_NODE {
            path.push(parent.button as usize);
            parent = self.parents[parent.node as usize];
        }
        path.reverse();
        path
    }

    /// Records where a candidate led and returns the new node, unless that board was visited on the same turn.
    pub fn visit(&mut self, candidate: &Candidate, board: &[u8], is_odd_turn: bool) -> Option<u32> {
        let hash = (FxBuildHasher.hash_one(board) as u32) << 1 | u32::from(is_odd_turn);
        let is_same = |visit: &Visit| {
            visit.hash == hash && self.boards[visit.node as usize * self.cells..][..self.cells] == *board
        };
        if self.visited.find(widened(hash), is_same).is_some() {
            return None;
        }
        let node = self.parents.len() as u32;
        self.visited.insert_unique(widened(hash), Visit { hash, node }, |visit| widened(visit.hash));
        self.boards.extend_from_slice(board);
        self.parents.push(Parent { node: candidate.from.0, button: candidate.button });
        Some(node)
    }

    /// The memory in use once every vector has doubled again.
    fn bytes(&self) -> Bytes {
        let node = Bytes::of::<u8>(self.cells) + Bytes::of::<Parent>(1) + Bytes::of::<Visit>(2);
        (node.times(self.parents.len()) + Bytes::of::<Candidate>(self.open.len())).times(2)
    }

    /// Makes room for one more board and its candidates.
    pub fn reserve(&mut self, control: &Control) -> Result<(), Limit> {
        if self.parents.len() == NO_NODE as usize {
            return Err(Limit::BEYOND_ANY_MEMORY);
        }
        let bytes = self.bytes();
        control.afford(bytes)?;
        control.ask_system(bytes, || self.boards.try_reserve(self.cells))?;
        control.ask_system(bytes, || self.parents.try_reserve(1))?;
        control.ask_system(bytes, || self.visited.try_reserve(1, |visit| widened(visit.hash)))?;
        control.ask_system(bytes, || self.open.try_reserve(self.cells))
    }
}

/// The table reads both ends of a 64-bit hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
