//! The states that a sweep has reached after some turns.

use crate::control::Control;
use crate::{Limit, parallel};

/// The nodes that a shard should have, so that it is merged within the cache.
const SHARD: usize = if cfg!(test) { 16 } else { 4096 };

/// The cheapest known way to one state.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The state of every strip, side by side.
    pub key: u128,
    /// The cost so far plus the estimate of the rest.
    pub outlook: i64,
    /// The latest presses, as the digits of a number.
    pub presses: u32,
    /// Where the presses before those are in the last record.
    pub earlier: u32,
}

impl Node {
    /// Lower is better. The hash breaks ties without favouring any part of the board.
    #[inline(always)]
    pub fn rank(&self) -> (i64, u64) {
        (self.outlook, hash(self.key))
    }
}

/// Nodes are dealt to shards by bits that the next turns leave alone, so shards advance independently.
pub(super) struct Layer {
    shards: Vec<Vec<Node>>,
    dealt_by: u128,
    /// The `presses` and `earlier` of every node, each time that `presses` was full.
    records: Vec<Vec<(u32, u32)>>,
    /// Nodes that rank worse than this are as good as gone.
    cut: (i64, u64),
}

/// Gathers the nodes of the next layer, keeping the cheapest for each state.
#[derive(Default)]
pub(super) struct Merger {
    nodes: Vec<Node>,
    /// An open hash table of positions in `nodes`, counted from 1.
    places: Vec<u32>,
}

const UNCUT: (i64, u64) = (i64::MAX, 0);

impl Layer {
    pub fn new(outlook: i64) -> Self {
        let start = Node { key: 0, outlook, presses: 0, earlier: 0 };
        Self { shards: vec![vec![start]], dealt_by: 0, records: Vec::new(), cut: UNCUT }
    }

    pub fn len(&self) -> usize {
        self.shards.iter().map(Vec::len).sum()
    }

    /// Replaces each node by the at most `children` that `expand` adds. `unused` yields the bits of the key
    /// that this turn and each later one leave alone.
    pub fn advance(
        &mut self,
        children: usize,
        unused: impl Iterator<Item = u128> + Clone,
        expand: impl Fn(&[Node], (i64, u64), &mut Merger) + Sync,
        control: &Control,
    ) -> Result<(), Limit> {
        self.deal(unused, control)?;
        let cut = std::mem::replace(&mut self.cut, UNCUT);
        let advance = |merger: &mut Merger, shard: &mut Vec<Node>| {
            let kept =
                if cut == UNCUT { shard.len() } else { shard.iter().filter(|n| n.outlook <= cut.0).count() };
            merger.nodes.clear();
            merger.places.clear();
            merger.places.resize((2 * children * kept).next_power_of_two(), 0);
            for nodes in shard.chunks((1 << 15) / children) {
                control.check()?;
                expand(nodes, cut, merger);
            }
            shard.clear();
            shard.reserve_exact(merger.nodes.len());
            shard.extend(&merger.nodes);
            Ok(())
        };
        parallel::try_map(&mut self.shards, Merger::default, advance).map(drop)
    }

    /// Deals the nodes again if this turn could join two shards, or their number no longer suits.
    fn deal(&mut self, unused: impl Iterator<Item = u128> + Clone, control: &Control) -> Result<(), Limit> {
        let (now, count) = (unused.clone().next().unwrap_or(0), (self.len() / SHARD).clamp(1, 1024));
        if self.dealt_by & !now == 0 && count < 2 * self.shards.len() {
            return Ok(());
        }
        let lasting = unused.scan(now, |bits, next| {
            *bits &= next;
            Some(*bits)
        });
        let enough = lasting.take(64).take_while(|bits| 2 * bits.count_ones() >= now.count_ones());
        self.dealt_by = if count == 1 { 0 } else { enough.last().unwrap_or(now) };
        let dealt = std::mem::replace(&mut self.shards, vec![Vec::new(); count]);
        let mut pace = control.pace();
        for node in dealt.into_iter().flatten().filter(|node| node.rank() <= self.cut) {
            pace.spend(20.0)?;
            let shard = ((hash(node.key & self.dealt_by) >> 32) * count as u64) >> 32;
            self.shards[shard as usize].push(node);
        }
        Ok(())
    }

    /// Keeps about the best `width` nodes, judged by a sample. No other has a better outlook than the result.
    pub fn narrow(&mut self, width: usize) -> Option<i64> {
        let len = self.len();
        if len <= width {
            return None;
        }
        let every = (width / 128) | 1;
        let mut ranks: Vec<_> = self.shards.iter().flatten().step_by(every).map(Node::rank).collect();
        self.cut = *ranks.select_nth_unstable(width / every - 1).1;
        Some(self.cut.0)
    }

    /// Moves every node's latest presses into a record, to make room for more.
    pub fn record(&mut self, control: &Control) -> Result<(), Limit> {
        let mut record = Vec::new();
        for shard in &mut self.shards {
            control.check()?;
            shard.retain(|node| node.rank() <= self.cut);
            for node in shard {
                record.push((node.presses, node.earlier));
                (node.presses, node.earlier) = (0, record.len() as u32 - 1);
            }
        }
        record.shrink_to_fit();
        self.records.push(record);
        Ok(())
    }

    /// The presses of the best node, record by record from the first.
    pub fn best(&self) -> Option<Vec<u32>> {
        let node = self.shards.iter().flatten().min_by_key(|node| node.rank())?;
        let (mut presses, mut earlier) = (vec![node.presses], node.earlier);
        for record in self.records.iter().rev() {
            presses.push(record[earlier as usize].0);
            earlier = record[earlier as usize].1;
        }
        presses.reverse();
        Some(presses)
    }
}

impl Merger {
    #[inline(always)]
    pub fn add(&mut self, node: Node) {
        let mut at = hash(node.key) as usize;
        loop {
            at &= self.places.len() - 1;
            let Some(known) = self.nodes.get_mut(self.places[at].wrapping_sub(1) as usize) else {
                self.nodes.push(node);
                return self.places[at] = self.nodes.len() as u32;
            };
            if known.key == node.key {
                return *known = if node.outlook < known.outlook { node } else { *known };
            }
            at += 1;
        }
    }
}

#[inline(always)]
fn hash(key: u128) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(key as u64 ^ ((key >> 64) as u64).wrapping_mul(ODD)) * u128::from(ODD);
    product as u64 ^ (product >> 64) as u64
}
