//! The boards that a search has visited and the presses that it has yet to try.
//!
//! Everything lies in a few flat vectors, so that millions of boards are freed at once when time is up.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const NO_NODE: u32 = u32::MAX;

/// A press from a visited board. The least rank goes first, and of equals the newest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step {
    pub rank: (u64, u32),
    from: Reverse<u32>,
    button: u32,
}

impl Step {
    /// Arrives at the starting board.
    pub const FIRST: Self = Self { rank: (0, 0), from: Reverse(NO_NODE), button: 0 };
}

pub(super) struct Frontier {
    cells: usize,
    /// The states of each node's cells.
    positions: Vec<u8>,
    /// Each node's parent, and the button pressed there.
    links: Vec<(u32, u32)>,
    /// Each node beside its hash, whose lowest bit is its turn.
    visited: HashTable<(u32, u32)>,
    open: BinaryHeap<Reverse<Step>>,
}

impl Frontier {
    pub fn new(cells: usize) -> Self {
        Self {
            cells,
            positions: Vec::new(),
            links: Vec::new(),
            visited: HashTable::new(),
            open: BinaryHeap::new(),
        }
    }

    pub fn push(&mut self, from: u32, button: usize, rank: (u64, u32)) {
        self.open.push(Reverse(Step { rank, from: Reverse(from), button: button as u32 }));
    }

    pub fn pop(&mut self) -> Option<Step> {
        self.open.pop().map(|step| step.0)
    }

    /// The buttons pressed up to and with `step`. Sets `position` to the board before that last press.
    pub fn retrace(&self, step: &Step, position: &mut [u8]) -> Vec<usize> {
        if step.from.0 != NO_NODE {
            position.copy_from_slice(&self.positions[step.from.0 as usize * self.cells..][..self.cells]);
        }
        let links = std::iter::successors(Some((step.from.0, step.button)), |&(node, _)| {
            self.links.get(node as usize).copied()
        });
        let mut path: Vec<_> =
            links.take_while(|&(node, _)| node != NO_NODE).map(|(_, button)| button as usize).collect();
        path.reverse();
        path
    }

    /// Records where `step` led and returns the new node, unless that board was visited on the same turn.
    pub fn visit(&mut self, step: &Step, position: &[u8], turn: bool) -> Option<u32> {
        let hash = (FxBuildHasher.hash_one(position) as u32) << 1 | u32::from(turn);
        let widen = |hash: u32| u64::from(hash) * 0x1_0000_0001;
        let is_same = |&(other, node): &(u32, u32)| {
            other == hash && self.positions[node as usize * self.cells..][..self.cells] == *position
        };
        if self.visited.find(widen(hash), is_same).is_some() {
            return None;
        }
        let node = self.links.len() as u32;
        self.visited.insert_unique(widen(hash), (hash, node), |&(hash, _)| widen(hash));
        self.positions.extend_from_slice(position);
        self.links.push((step.from.0, step.button));
        Some(node)
    }

    /// The memory in use once every vector has doubled again, or more than any limit if nodes run out.
    pub fn bytes(&self) -> u64 {
        let used = self.positions.len() + 24 * self.links.len() + size_of::<Step>() * self.open.len();
        if self.links.len() < NO_NODE as usize { 2 * used as u64 } else { u64::MAX }
    }
}
