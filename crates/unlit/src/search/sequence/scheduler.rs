//! Puts a given set of presses into a legal sequence, or shows that there is none.
//!
//! Under `lit-only` each [cluster](super::clusters) is on its own. Press a lit button; what is left of its
//! cluster falls into smaller ones, and each must be playable in turn. Three buttons in a row, lit at the middle
//! alone, are played from the middle, which lights the other two and leaves them apart.
//!
//! Under `alternate` the clusters share the turns, so they are played together. Half of the presses must be lit,
//! and each cluster can supply only so few or so many. A press is tried only if that still adds up, and the one
//! that leaves most room to spare goes first.
//!
//! What is learnt about a cluster is kept, since the next set of presses has mostly the same ones.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use hashbrown::{HashMap, HashSet};
use rustc_hash::FxBuildHasher;

use super::clusters::{Cluster, Pending, Signature};
use super::game::Game;
use super::tuning::{MEMO_BYTES, SMALL_CLUSTER, SPLIT_WORK};
use crate::Limit;
use crate::control::{Bytes, Control, Pace, Work};

/// Why a question was left open.
pub(super) enum Halt {
    OutOfWork,
    Limit(Limit),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// Every method leaves the pending presses as it found them.
pub(super) struct Scheduler<'a> {
    pub pending: Pending<'a>,
    /// The work done so far, and the total at which to halt.
    pub spent: Work,
    pub allowed: Work,
    control: &'a Control<'a>,
    pace: Pace<'a>,
    /// Under `lit-only`, a first press that works for each cluster tried, if any does.
    first_presses: HashMap<Signature, Option<usize>, FxBuildHasher>,
    /// Under `alternate`, the lit presses that each small cluster can have.
    lit_ranges: HashMap<Signature, RangeInclusive<usize>, FxBuildHasher>,
    /// Under `alternate`, the sets of presses that cannot be played, from an even turn and from an odd one.
    dead_ends: [HashSet<Signature, FxBuildHasher>; 2],
    memo_bytes: Bytes,
}

impl<'a> Scheduler<'a> {
    pub fn new(game: &'a Game, control: &'a Control<'a>) -> Self {
        Self {
            pending: Pending::new(game),
            spent: Work::ZERO,
            allowed: Work::ZERO,
            control,
            pace: control.pace(),
            first_presses: HashMap::default(),
            lit_ranges: HashMap::default(),
            dead_ends: Default::default(),
            memo_bytes: Bytes(0),
        }
    }

    /// The clusters among these buttons, smallest first. All work is counted here.
    pub fn split(&mut self, buttons: &[usize]) -> Result<Vec<Cluster>, Halt> {
        let work = SPLIT_WORK.times(buttons.len() + 1);
        self.pace.spend(work)?;
        self.spent += work;
        if self.spent > self.allowed {
            return Err(Halt::OutOfWork);
        }
        Ok(self.pending.split(buttons))
    }

    /// Asks something about the position after one press.
    fn after_press<T>(&mut self, button: usize, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.pending.press(button);
        let answer = ask(self);
        self.pending.take_back(button);
        answer
    }

    /// Counts the memory for one more entry. The memos have half of the limit, and the search over boards the rest.
    fn afford(&mut self, signature: &Signature) -> Result<(), Limit> {
        self.memo_bytes = self.memo_bytes + MEMO_BYTES + Bytes(size_of_val(&**signature) as u64);
        self.control.afford(self.memo_bytes.times(2))
    }

    /// A quick test that every cluster which [`can_all_be_lit`](Self::can_all_be_lit) passes.
    pub fn might_all_be_lit(&self, cluster: &Cluster) -> bool {
        self.pending.lit_bounds(cluster).contains(&cluster.presses)
    }

    /// Whether a cluster can be played under `lit-only`.
    pub fn can_all_be_lit(&mut self, cluster: &Cluster) -> Result<bool, Halt> {
        Ok(self.first_lit_press(cluster)?.is_some())
    }

    fn first_lit_press(&mut self, cluster: &Cluster) -> Result<Option<usize>, Halt> {
        if let (&[button], 1) = (&cluster.buttons[..], cluster.presses) {
            return Ok(self.pending.is_lit(button).then_some(button));
        }
        let signature = self.pending.signature(&cluster.buttons);
        if let Some(&known) = self.first_presses.get(&signature) {
            return Ok(known);
        }
        let mut first = None;
        for button in self.lit_buttons(cluster) {
            if self.after_press(button, |scheduler| scheduler.can_rest_be_lit(cluster))? {
                first = Some(button);
                break;
            }
        }
        self.afford(&signature)?;
        self.first_presses.insert(signature, first);
        Ok(first)
    }

    /// Those with the most presses around them come first, as they break a cluster up soonest.
    fn lit_buttons(&self, cluster: &Cluster) -> Vec<usize> {
        let Pending { neighbours, left, .. } = &self.pending;
        let mut lit: Vec<_> = cluster.buttons.iter().copied().filter(|&at| self.pending.is_lit(at)).collect();
        lit.sort_by_cached_key(|&button| Reverse(neighbours[button].iter().map(|&at| left[at]).sum::<u16>()));
        lit
    }

    fn can_rest_be_lit(&mut self, cluster: &Cluster) -> Result<bool, Halt> {
        let parts = self.split(&cluster.buttons)?;
        if !parts.iter().all(|part| self.might_all_be_lit(part)) {
            return Ok(false);
        }
        for part in &parts {
            if !self.can_all_be_lit(part)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Adds the sequence of a cluster that [`can_all_be_lit`](Self::can_all_be_lit) has passed.
    pub fn recall(&mut self, cluster: &Cluster, sequence: &mut Vec<usize>) {
        let Ok(Some(button)) = self.first_lit_press(cluster) else { unreachable!("the cluster was played") };
        sequence.push(button);
        self.after_press(button, |scheduler| {
            for part in scheduler.pending.split(&cluster.buttons) {
                scheduler.recall(&part, sequence);
            }
        });
    }

    /// Plays all presses on these buttons under `alternate`, after those in `sequence`. If it can, it leaves them
    /// in `sequence`.
    pub fn alternate(&mut self, buttons: &[usize], sequence: &mut Vec<usize>) -> Result<bool, Halt> {
        let signature = self.pending.signature(buttons);
        let parity = sequence.len() % 2;
        if signature.is_empty() || self.dead_ends[parity].contains(&signature) {
            return Ok(signature.is_empty());
        }
        let Some(presses) = self.alternate_presses(buttons, sequence.len())? else { return Ok(false) };
        for button in presses {
            sequence.push(button);
            if self.after_press(button, |scheduler| scheduler.alternate(buttons, sequence))? {
                return Ok(true);
            }
            sequence.pop();
        }
        self.afford(&signature)?;
        self.dead_ends[parity].insert(signature);
        Ok(false)
    }

    /// The legal presses after which the lit ones can still add up, best first. `None` if they cannot even now.
    fn alternate_presses(&mut self, buttons: &[usize], made: usize) -> Result<Option<Vec<usize>>, Halt> {
        let game = self.pending.game;
        let clusters = self.split(buttons)?;
        let length = made + clusters.iter().map(|cluster| cluster.presses).sum::<usize>();
        let wanted = |made| game.lit_presses(length) - game.lit_presses(made);
        let all = self.lit_range_of_all(&clusters)?;
        if !all.contains(&wanted(made)) {
            return Ok(None);
        }
        let mut presses = Vec::new();
        for cluster in &clusters {
            let own = self.lit_range(cluster)?;
            for &button in &cluster.buttons {
                if !game.allows(self.pending.board[button], made) {
                    continue;
                }
                let rest = self.lit_range_after(button, cluster)?;
                let least = all.start() - own.start() + rest.start();
                let most = all.end() - own.end() + rest.end();
                let wanted = wanted(made + 1);
                if (least..=most).contains(&wanted) {
                    presses.push((Reverse((wanted - least).min(most - wanted)), button));
                }
            }
        }
        presses.sort_by_key(|&(room, _)| room);
        Ok(Some(presses.into_iter().map(|(_, button)| button).collect()))
    }

    /// Bounds on how many of a cluster's presses can be lit. They are exact for a small one.
    fn lit_range(&mut self, cluster: &Cluster) -> Result<RangeInclusive<usize>, Halt> {
        if cluster.presses <= 2 || cluster.presses > SMALL_CLUSTER {
            return Ok(self.pending.lit_bounds(cluster));
        }
        let signature = self.pending.signature(&cluster.buttons);
        if let Some(known) = self.lit_ranges.get(&signature) {
            return Ok(known.clone());
        }
        let (mut least, mut most) = (cluster.presses, 0);
        for &button in &cluster.buttons {
            let lit = usize::from(self.pending.is_lit(button));
            let rest = self.lit_range_after(button, cluster)?;
            least = least.min(lit + rest.start());
            most = most.max(lit + rest.end());
        }
        self.afford(&signature)?;
        self.lit_ranges.insert(signature, least..=most);
        Ok(least..=most)
    }

    /// The same for what is left of a cluster after one press.
    fn lit_range_after(&mut self, button: usize, cluster: &Cluster) -> Result<RangeInclusive<usize>, Halt> {
        self.after_press(button, |scheduler| {
            let parts = scheduler.split(&cluster.buttons)?;
            scheduler.lit_range_of_all(&parts)
        })
    }

    fn lit_range_of_all(&mut self, clusters: &[Cluster]) -> Result<RangeInclusive<usize>, Halt> {
        let (mut least, mut most) = (0, 0);
        for cluster in clusters {
            let range = self.lit_range(cluster)?;
            least += range.start();
            most += range.end();
        }
        Ok(least..=most)
    }
}
