//! The states that a beam has reached after some turns.

use super::tuning::{CHILDREN_PER_CHECK, CUT_SAMPLES, DEAL_LOOKAHEAD, DEAL_WORK, MOST_SHARDS};
use unlit_core::control::{Bytes, Control};
use unlit_core::{Limit, parallel};

/// The cheapest known way to one state.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The state of every strip, side by side.
    pub key: u128,
    /// The cost so far plus the bound on the rest.
    pub outlook: i64,
    pub trail: Trail,
}

/// The presses that led to a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail {
    /// The latest presses, as the digits of a number.
    pub latest: u32,
    /// Where the trail before those is in the last record.
    earlier: u32,
}

/// How promising a node is; lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    outlook: i64,
    /// Breaks ties without favouring any part of the board.
    hash: u64,
}

impl Rank {
    pub const WORST: Self = Self { outlook: i64::MAX, hash: u64::MAX };
}

impl Node {
    #[inline(always)]
    pub fn rank(&self) -> Rank {
        Rank { outlook: self.outlook, hash: hash(self.key) }
    }
}

/// Nodes are dealt to shards by bits that the next turns leave alone. Two nodes in different shards then never
/// lead to the same state, so each shard advances on its own, within the cache and on any thread.
pub(super) struct Layer {
    shards: Vec<Vec<Node>>,
    /// The nodes that a shard should have.
    shard_nodes: usize,
    dealt_by: u128,
    /// The trail of every node, each time that its `latest` was full.
    records: Vec<Vec<Trail>>,
    /// Nodes that rank worse than this are as good as gone.
    cut: Rank,
}

impl Layer {
    /// The layer before the first turn, with the empty state alone.
    pub fn new(outlook: i64, shard_nodes: usize) -> Self {
        let start = Node { key: 0, outlook, trail: Trail::default() };
        Self { shards: vec![vec![start]], shard_nodes, dealt_by: 0, records: Vec::new(), cut: Rank::WORST }
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(Vec::len).sum()
    }

    /// Replaces each node that makes the cut by the at most `children` that `expand` adds. `unused` yields the
    /// bits of the key that this turn and each later one leave alone.
    pub fn advance(
        &mut self,
        children: usize,
        unused: impl Iterator<Item = u128> + Clone,
        expand: impl Fn(&[Node], Rank, &mut Merger) + Sync,
        control: &Control,
    ) -> Result<(), Limit> {
        self.deal(unused, control)?;
        let cut = std::mem::replace(&mut self.cut, Rank::WORST);
        let advance = |merger: &mut Merger, shard: &mut Vec<Node>| {
            let parents = match cut {
                Rank::WORST => shard.len(),
                _ => shard.iter().filter(|node| node.outlook <= cut.outlook).count(),
            };
            merger.reset(children * parents, control)?;
            for nodes in shard.chunks(CHILDREN_PER_CHECK / children) {
                control.check()?;
                expand(nodes, cut, merger);
            }
            shard.clear();
            let len = merger.nodes.len();
            control.ask_system(Bytes::of::<Node>(len), || shard.try_reserve_exact(len))?;
            shard.extend(&merger.nodes);
            Ok(())
        };
        parallel::try_map(&mut self.shards, Merger::default, advance)?;
        Ok(())
    }

    /// Deals the nodes again if this turn could join two shards, or the shards have grown too large.
    fn deal(&mut self, unused: impl Iterator<Item = u128> + Clone, control: &Control) -> Result<(), Limit> {
        let unused_now = unused.clone().next().unwrap_or(0);
        let count = (self.len() / self.shard_nodes).clamp(1, MOST_SHARDS);
        if self.dealt_by & !unused_now == 0 && count < 2 * self.shards.len() {
            return Ok(());
        }
        self.dealt_by = if count == 1 { 0 } else { lasting_bits(unused_now, unused) };
        let old_shards = std::mem::replace(&mut self.shards, vec![Vec::new(); count]);
        let mut pace = control.pace();
        for node in old_shards.into_iter().flatten().filter(|node| node.rank() <= self.cut) {
            pace.spend(DEAL_WORK)?;
            // The high half of the hash, as a fraction, picks the shard.
            let at = ((hash(node.key & self.dealt_by) >> 32) * count as u64) >> 32;
            let shard = &mut self.shards[at as usize];
            control.ask_system(Bytes::of::<Node>(2 * shard.len()), || shard.try_reserve(1))?;
            shard.push(node);
        }
        Ok(())
    }

    /// Keeps about the best `width` nodes, judged by a sample. If it drops any, it returns an outlook that none
    /// of them beats.
    pub fn cut_to(&mut self, width: usize) -> Option<i64> {
        if self.len() <= width {
            return None;
        }
        // An odd step does not fall in with the pairs of children that nodes have.
        let step = (width / CUT_SAMPLES) | 1;
        let mut sample: Vec<_> = self.shards.iter().flatten().step_by(step).map(Node::rank).collect();
        self.cut = *sample.select_nth_unstable(width / step - 1).1;
        Some(self.cut.outlook)
    }

    /// Moves every node's trail into a record, to make room for more presses.
    pub fn record(&mut self, control: &Control) -> Result<(), Limit> {
        let mut record = control.reserve(self.len())?;
        for shard in &mut self.shards {
            control.check()?;
            shard.retain(|node| node.rank() <= self.cut);
            for node in shard {
                record.push(node.trail);
                node.trail = Trail { latest: 0, earlier: record.len() as u32 - 1 };
            }
        }
        record.shrink_to_fit();
        self.records.push(record);
        Ok(())
    }

    pub fn best(&self) -> Option<&Node> {
        self.shards.iter().flatten().min_by_key(|node| node.rank())
    }

    /// The presses that led to a node, a number for each record from the first.
    pub fn retrace(&self, node: &Node) -> Vec<u32> {
        let mut trail = node.trail;
        let mut presses = vec![trail.latest];
        for record in self.records.iter().rev() {
            trail = record[trail.earlier as usize];
            presses.push(trail.latest);
        }
        presses.reverse();
        presses
    }
}

/// Half or more of the bits that are unused now: those that stay so for the most turns.
fn lasting_bits(unused_now: u128, unused: impl Iterator<Item = u128>) -> u128 {
    let mut lasting = unused_now;
    for bits in unused.take(DEAL_LOOKAHEAD) {
        if 2 * (lasting & bits).count_ones() < unused_now.count_ones() {
            break;
        }
        lasting &= bits;
    }
    lasting
}

/// Gathers the nodes of the next layer, keeping the cheapest for each state.
#[derive(Default)]
pub(super) struct Merger {
    nodes: Vec<Node>,
    /// A hash table with linear probing, at most half full, of positions in `nodes` counted from 1.
    positions: Vec<u32>,
}

impl Merger {
    /// Empties it, and makes room for so many nodes.
    fn reset(&mut self, nodes: usize, control: &Control) -> Result<(), Limit> {
        let positions = (2 * nodes).next_power_of_two();
        self.nodes.clear();
        self.positions.clear();
        control.ask_system(Bytes::of::<Node>(nodes), || self.nodes.try_reserve(nodes))?;
        control.ask_system(Bytes::of::<u32>(positions), || self.positions.try_reserve(positions))?;
        self.positions.resize(positions, 0);
        Ok(())
    }

    #[inline(always)]
    pub fn add(&mut self, node: Node) {
        let mut at = hash(node.key) as usize;
        loop {
            at &= self.positions.len() - 1;
            // An empty place holds 0, which wraps round to a position that no node has.
            match self.nodes.get_mut(self.positions[at].wrapping_sub(1) as usize) {
                None => {
                    self.nodes.push(node);
                    self.positions[at] = self.nodes.len() as u32;
                    return;
                }
                Some(known) if known.key == node.key => {
                    *known = if node.outlook < known.outlook { node } else { *known };
                    return;
                }
                Some(_) => at += 1,
            }
        }
    }
}

/// Multiplies by 2^64 over the golden ratio, and folds the product so that every bit depends on all of the key.
#[inline(always)]
fn hash(key: u128) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(key as u64 ^ ((key >> 64) as u64).wrapping_mul(ODD)) * u128::from(ODD);
    product as u64 ^ (product >> 64) as u64
}
