//! The inner loop of a [beam](super::beam).

use super::layer::{Merger, Node, Rank};
use super::strip::Transition;
use super::table::CostTable;

/// Children are made so many at a time, in loops without branches. Their look-ups in the tables then overlap.
const BATCH: usize = 256;

/// How one turn leads from a node to its children.
pub(super) struct Expansion<'a> {
    pub fields: Vec<Field<'a>>,
    /// What each number of presses adds to the outlook of any state.
    pub fixed_changes: Vec<i64>,
    /// What one part of a hold adds.
    pub hold: i64,
    /// The worth of a 1 in a table.
    pub table_unit: i64,
    /// The worth of one press in a node's trail.
    pub trail_digit: u32,
    /// The worst that could still beat the cutoff.
    pub worst_outlook: i64,
}

/// What one turn does to one strip's part of the key.
pub(super) struct Field<'a> {
    pub transition: &'a Transition,
    pub shift: u32,
    pub mask: usize,
    pub before: &'a CostTable<u16>,
    pub after: &'a CostTable<u16>,
}

impl Expansion<'_> {
    /// Adds the children of the nodes that make the cut.
    #[inline(always)]
    pub fn expand(&self, nodes: &[Node], cut: Rank, merger: &mut Merger) {
        let (mut parents, mut children) = (Vec::new(), Vec::new());
        for batch in nodes.chunks(BATCH) {
            batch.clone_into(&mut parents);
            if cut != Rank::WORST {
                keep(&mut parents, |node| node.rank() <= cut);
            }
            for (times, fixed_change) in (0..=u8::MAX).zip(&self.fixed_changes) {
                parents.clone_into(&mut children);
                for field in &self.fields {
                    for child in &mut children {
                        (child.key, child.outlook) = self.step(field, child.key, child.outlook, times);
                    }
                }
                keep(&mut children, |child| child.outlook + fixed_change <= self.worst_outlook);
                for &(mut child) in &children {
                    child.outlook += fixed_change;
                    child.trail.latest += u32::from(times) * self.trail_digit;
                    merger.add(child);
                }
            }
        }
    }

    /// The key and the outlook after so many presses, unless that outlook cannot beat the cutoff.
    pub fn child(&self, key: u128, outlook: i64, times: u8) -> Option<(u128, i64)> {
        let start = (key, outlook + self.fixed_changes[usize::from(times)]);
        let child =
            self.fields.iter().fold(start, |(key, outlook), field| self.step(field, key, outlook, times));
        (child.1 <= self.worst_outlook).then_some(child)
    }

    /// The key and the outlook once one strip has moved.
    #[inline(always)]
    fn step(&self, field: &Field, key: u128, outlook: i64, times: u8) -> (u128, i64) {
        let state = (key >> field.shift) as usize & field.mask;
        let arrival = field.transition.apply(state, times);
        let bound_change =
            i64::from(field.after.entries[arrival.state]) - i64::from(field.before.entries[state]);
        let change = self.hold * i64::from(arrival.holds) + self.table_unit * bound_change;
        (key ^ ((state ^ arrival.state) as u128) << field.shift, outlook + change)
    }
}

/// Like `retain`, but with no branch on a test that is hard to predict.
#[inline(always)]
fn keep(nodes: &mut Vec<Node>, is_wanted: impl Fn(&Node) -> bool) {
    let mut kept = 0;
    for at in 0..nodes.len() {
        let node = nodes[at];
        nodes[kept] = node;
        kept += usize::from(is_wanted(&node));
    }
    nodes.truncate(kept);
}
