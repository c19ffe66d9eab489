//! The order in which buttons and cells are eliminated.
//!
//! Eliminating a vertex makes a table over its neighbours, which are all neighbours of each other from then on. The
//! next to go is always one that adds the fewest such edges. In a tree that is a leaf, which adds none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::edges;
use crate::search::network::Network;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

/// Adding or looking up one edge, and the memory for a vertex or for an edge with those that it will cause. Both
/// are estimates.
const EDGE_WORK: Work = Work::nanos(8.0);
const EDGE_BYTES: Bytes = Bytes(100);

/// How many edges the elimination of a vertex would add, and how many neighbours it has.
type Score = (usize, usize);

/// An order in the making. It can be put down and taken up again.
pub(crate) struct TreeOrder {
    neighbours: Vec<FxHashSet<u32>>,
    /// `None` once a vertex has gone. The queue also holds older scores, which are passed over.
    scores: Vec<Option<Score>>,
    queue: BinaryHeap<Reverse<(Score, u32)>>,
    /// The most digits that a table may have.
    widest: usize,
    vertices: Vec<usize>,
    is_too_wide: bool,
}

impl TreeOrder {
    /// The work of [`new`](Self::new).
    pub fn setup_work(network: &Network) -> Work {
        EDGE_WORK.times(16 * (network.links() + network.cells()))
    }

    pub fn new(network: &Network, widest: usize, control: &Control) -> Result<Self, Limit> {
        let count = network.buttons() + network.cells();
        control.secure(EDGE_BYTES.times(count + network.links()))?;
        let mut pace = control.pace();
        let mut neighbours = Vec::new();
        for vertex in 0..count {
            let own: FxHashSet<_> = edges(network, vertex).map(|(other, _)| other as u32).collect();
            pace.spend(EDGE_WORK.times(4 + own.len()))?;
            neighbours.push(own);
        }
        let (scores, queue) = (vec![None; count], BinaryHeap::new());
        let mut order = Self { neighbours, scores, queue, widest, vertices: Vec::new(), is_too_wide: false };
        for vertex in 0..count as u32 {
            pace.spend(order.score(vertex))?;
        }
        Ok(order)
    }

    /// Whether every vertex that is left has too many neighbours.
    pub fn is_too_wide(&self) -> bool {
        self.is_too_wide
    }

    /// Goes on for about `work`, and returns all the vertices once it has ordered them.
    pub fn advance(&mut self, mut work: Work, control: &Control) -> Result<Option<&[usize]>, Limit> {
        let mut pace = control.pace();
        while work > Work::ZERO && !self.is_too_wide {
            let Some(Reverse((score, vertex))) = self.queue.pop() else { return Ok(Some(&self.vertices)) };
            if self.scores[vertex as usize] == Some(score) {
                self.is_too_wide = score.1 > self.widest;
                let spent = if self.is_too_wide { Work::ZERO } else { self.eliminate(vertex) };
                pace.spend(spent)?;
                work -= spent;
            }
        }
        Ok(None)
    }

    /// Returns the work that it took.
    fn eliminate(&mut self, vertex: u32) -> Work {
        self.scores[vertex as usize] = None;
        self.vertices.push(vertex as usize);
        let around = std::mem::take(&mut self.neighbours[vertex as usize]);
        for &neighbour in &around {
            let own = &mut self.neighbours[neighbour as usize];
            own.remove(&vertex);
            own.extend(around.iter().filter(|&&other| other != neighbour));
            // A set that was once large would be slow to go through.
            if own.capacity() > 8 * (own.len() + 8) {
                own.shrink_to_fit();
            }
        }
        let scoring: f64 = around.iter().map(|&neighbour| (self.score(neighbour) / EDGE_WORK).round()).sum();
        EDGE_WORK * (scoring + around.len().pow(2) as f64)
    }

    /// Scores a vertex afresh, and returns the work that it took.
    fn score(&mut self, vertex: u32) -> Work {
        let around = &self.neighbours[vertex as usize];
        let missing =
            |&a: &u32| around.iter().filter(|&&b| a < b && !self.neighbours[a as usize].contains(&b)).count();
        let (added, looks) = match around.len() {
            degree if degree > self.widest => (usize::MAX, 0),
            degree => (around.iter().map(missing).sum(), degree * degree / 2),
        };
        self.scores[vertex as usize] = Some((added, around.len()));
        self.queue.push(Reverse(((added, around.len()), vertex)));
        EDGE_WORK.times(8 + looks)
    }
}
