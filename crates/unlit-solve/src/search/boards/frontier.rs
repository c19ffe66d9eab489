//! The positions that a best-first search has visited, and the steps that it has yet to try.
//!
//! Everything lies in a few flat vectors, so that millions of boards are freed at once when time is up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::mechanism::{Mechanism, Turn};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control};

const NO_NODE: u32 = u32::MAX;

/// How soon a step should be tried; lower is sooner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    /// The cost so far plus the estimate of the rest.
    pub estimate: u64,
    pub rank: u32,
}

/// A step from a visited position. Of equal priorities, the one from the newest position goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub priority: Priority,
    from: Reverse<u32>,
    step: u32,
}

/// A visited position, but for its board, and how it was reached.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub cost: u64,
    pub turn: Turn,
    parent: u32,
    step: u32,
}

/// A node in the table of visited positions.
struct Visit {
    hash: u32,
    node: u32,
}

pub(super) struct Frontier {
    /// The bits that a cell takes, and the words that a board does.
    bits: usize,
    words: usize,
    boards: Vec<u64>,
    nodes: Vec<Node>,
    visited: HashTable<Visit>,
    open: BinaryHeap<Reverse<Candidate>>,
}

impl Candidate {
    /// The visited position and the step from it, unless this is the first candidate.
    pub fn origin(&self) -> Option<(u32, usize)> {
        (self.from.0 != NO_NODE).then_some((self.from.0, self.step as usize))
    }
}

impl Frontier {
    /// Its one candidate makes no step, and arrives at the starting position.
    pub fn new(mechanism: &Mechanism) -> Self {
        let bits = mechanism.sizes.iter().max().map_or(1, |most| (most - 1).ilog2() as usize + 1);
        let first =
            Candidate { priority: Priority { estimate: 0, rank: 0 }, from: Reverse(NO_NODE), step: 0 };
        Self {
            bits,
            words: mechanism.cells().div_ceil(64 / bits),
            boards: Vec::new(),
            nodes: Vec::new(),
            visited: HashTable::new(),
            open: BinaryHeap::from([Reverse(first)]),
        }
    }

    pub fn push(&mut self, from: u32, step: usize, priority: Priority) {
        self.open.push(Reverse(Candidate { priority, from: Reverse(from), step: step as u32 }));
    }

    pub fn pop(&mut self) -> Option<Candidate> {
        self.open.pop().map(|Reverse(candidate)| candidate)
    }

    /// Writes the board of a node into `board`.
    pub fn load(&self, node: u32, board: &mut [u32]) -> Node {
        for (cells, mut word) in board.chunks_mut(64 / self.bits).zip(self.words_of(node).iter().copied()) {
            for state in cells {
                *state = (word & ((1 << self.bits) - 1)) as u32;
                word >>= self.bits;
            }
        }
        self.nodes[node as usize]
    }

    /// The steps that lead to a candidate's position, the last one first.
    pub fn path(&self, candidate: &Candidate) -> impl Iterator<Item = usize> + Clone {
        let earlier = |&(node, _): &(u32, usize)| {
            let Node { parent, step, .. } = self.nodes[node as usize];
            (parent != NO_NODE).then_some((parent, step as usize))
        };
        std::iter::successors(candidate.origin(), earlier).map(|(_, step)| step)
    }

    /// Records where a candidate led and returns the new node, unless that position was visited before.
    pub fn visit(&mut self, candidate: &Candidate, board: &[u32], turn: Turn, cost: u64) -> Option<u32> {
        let (node, bits) = (self.nodes.len() as u32, self.bits);
        let pack = |cells: &[u32]| cells.iter().rfold(0, |word, &state| word << bits | u64::from(state));
        self.boards.extend(board.chunks(64 / bits).map(pack));
        let words = self.words_of(node);
        let hash = FxBuildHasher.hash_one((words, turn.place, turn.is_dark)) as u32;
        let is_same = |visit: &Visit| {
            visit.hash == hash
                && self.words_of(visit.node) == words
                && self.nodes[visit.node as usize].turn == turn
        };
        if self.visited.find(widened(hash), is_same).is_some() {
            self.boards.truncate(node as usize * self.words);
            return None;
        }
        self.visited.insert_unique(widened(hash), Visit { hash, node }, |visit| widened(visit.hash));
        self.nodes.push(Node { cost, turn, parent: candidate.from.0, step: candidate.step });
        Some(node)
    }

    fn words_of(&self, node: u32) -> &[u64] {
        &self.boards[node as usize * self.words..][..self.words]
    }

    /// Makes room for one more position and so many candidates, beside the bytes that the guide takes.
    pub fn reserve(&mut self, candidates: usize, beside: Bytes, control: &Control) -> Result<(), Limit> {
        if self.nodes.len() == NO_NODE as usize {
            return Err(Limit::BEYOND_ANY_MEMORY);
        }
        // This is the memory in use once every vector has doubled again.
        let node = Bytes::of::<u64>(self.words) + Bytes::of::<Node>(1) + Bytes::of::<Visit>(2);
        let bytes = (node.times(self.nodes.len()) + Bytes::of::<Candidate>(self.open.len())).times(2);
        control.afford(bytes + beside)?;
        control.ask_system(bytes, || self.boards.try_reserve(self.words))?;
        control.ask_system(bytes, || self.nodes.try_reserve(1))?;
        control.ask_system(bytes, || self.visited.try_reserve(1, |visit| widened(visit.hash)))?;
        control.ask_system(bytes, || self.open.try_reserve(candidates))
    }
}

/// The table reads both ends of a 64-bit hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
