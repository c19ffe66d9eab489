//! Puts a given set of presses into a legal sequence, or shows that there is none.
//!
//! Under `lit-only` each [cluster](super::clusters) is on its own. Press a lit button; what is left of its
//! cluster falls into smaller ones, and each must be playable in turn. Three buttons in a row, lit at the middle
//! alone, are played from the middle, which lights the other two and leaves them apart. A cluster with a
//! [bridge](super::bridges) is split there first, so that trouble on one side is not met anew for every sequence of
//! the other.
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

use super::bridges::{Bridge, most_even_bridge};
use super::clusters::{Cluster, Pending, Signature};
use super::game::Game;
use super::tuning::{MEMO_BYTES, MOST_DEPTH, SMALL_CLUSTER, SPLIT_WORK};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Pace, Work};

/// Why a question was left open.
pub(super) enum Halt {
    OutOfWork,
    OutOfPatience,
    /// It would take more calls than the stack may hold.
    TooDeep,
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
    pub work_left: Work,
    /// How many more dead ends it may meet.
    pub patience: u64,
    /// How many presses are being tried, each within the last.
    depth: usize,
    control: &'a Control<'a>,
    pace: Pace<'a>,
    /// Under `lit-only`, whether each cluster tried can be played.
    verdicts: HashMap<Signature, bool, FxBuildHasher>,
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
            work_left: Work::ZERO,
            patience: 0,
            depth: 0,
            control,
            pace: control.pace(),
            verdicts: HashMap::default(),
            lit_ranges: HashMap::default(),
            dead_ends: Default::default(),
            memo_bytes: Bytes(0),
        }
    }

    /// The clusters among these buttons, smallest first.
    pub fn split(&mut self, buttons: &[usize]) -> Result<Vec<Cluster>, Halt> {
        self.spend(buttons.len())?;
        Ok(self.pending.split(buttons))
    }

    /// Counts the work of looking at a cluster of so many buttons.
    fn spend(&mut self, buttons: usize) -> Result<(), Halt> {
        let work = SPLIT_WORK.times(buttons + 1);
        self.pace.spend(work)?;
        self.work_left -= work;
        if self.work_left < Work::ZERO { Err(Halt::OutOfWork) } else { Ok(()) }
    }

    fn meet_dead_end(&mut self) -> Result<(), Halt> {
        self.patience = self.patience.checked_sub(1).ok_or(Halt::OutOfPatience)?;
        Ok(())
    }

    fn deeper<T>(&mut self, ask: impl FnOnce(&mut Self) -> Result<T, Halt>) -> Result<T, Halt> {
        // Each call holds a few lists of a cluster's buttons.
        let lists = Bytes::of::<[usize; 3]>(self.pending.left.len()).times(self.depth);
        self.control.afford(self.memo_bytes.times(2) + lists)?;
        self.depth += 1;
        let answer = if self.depth > MOST_DEPTH { Err(Halt::TooDeep) } else { ask(self) };
        self.depth -= 1;
        answer
    }

    /// Asks something about the position after one press.
    fn after_press<T>(
        &mut self,
        button: usize,
        ask: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.pending.press(button);
        let answer = self.deeper(ask);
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
        if cluster.presses == 1 {
            return Ok(self.pending.is_lit(cluster.buttons[0]));
        }
        let signature = self.pending.signature(&cluster.buttons);
        if let Some(&known) = self.verdicts.get(&signature) {
            return Ok(known);
        }
        let is_playable = match most_even_bridge(&self.pending, cluster) {
            Some(Bridge { near, far }) => {
                self.can_cross(near, far, true)? || self.can_cross(near, far, false)?
            }
            None => self.first_lit_press(cluster)?.is_some(),
        };
        self.afford(&signature)?;
        self.verdicts.insert(signature, is_playable);
        if !is_playable {
            self.meet_dead_end()?;
        }
        Ok(is_playable)
    }

    /// Whether both sides of a bridge can be played, given which end is pressed first. That is all that either side
    /// sees of the other, and any two such sequences can be merged.
    fn can_cross(&mut self, near: usize, far: usize, is_near_first: bool) -> Result<bool, Halt> {
        Ok(self.can_side_be_lit(near, far, is_near_first)?
            && self.can_side_be_lit(far, near, !is_near_first)?)
    }

    fn can_side_be_lit(&mut self, end: usize, other_end: usize, is_first: bool) -> Result<bool, Halt> {
        let play = |scheduler: &mut Self| {
            let side = scheduler.pending.cluster_at(end);
            scheduler.spend(side.buttons.len())?;
            Ok(scheduler.might_all_be_lit(&side) && scheduler.can_all_be_lit(&side)?)
        };
        if !is_first {
            return self.after_press(other_end, play);
        }
        self.pending.postpone(other_end);
        let is_playable = self.deeper(play);
        self.pending.resume(other_end);
        is_playable
    }

    /// A lit button after which the rest of its cluster can be played.
    fn first_lit_press(&mut self, cluster: &Cluster) -> Result<Option<usize>, Halt> {
        for button in self.lit_buttons(cluster) {
            if self.after_press(button, |scheduler| scheduler.can_rest_be_lit(cluster))? {
                return Ok(Some(button));
            }
        }
        Ok(None)
    }

    /// Those with the fewest presses around them come first. On dense 6x6 and 8x8 boards that met a quarter to a half
    /// as many clusters as starting from the middle did.
    fn lit_buttons(&self, cluster: &Cluster) -> Vec<usize> {
        let Pending { neighbours, left, .. } = &self.pending;
        let mut lit: Vec<_> = cluster.buttons.iter().copied().filter(|&at| self.pending.is_lit(at)).collect();
        lit.sort_by_cached_key(|&button| neighbours[button].iter().map(|&at| left[at]).sum::<u16>());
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
    pub fn play_lit(&mut self, cluster: &Cluster, sequence: &mut Vec<usize>) -> Result<(), Halt> {
        let button = self.first_lit_press(cluster)?.expect("the cluster is playable");
        sequence.push(button);
        self.after_press(button, |scheduler| {
            let parts = scheduler.split(&cluster.buttons)?;
            parts.iter().try_for_each(|part| scheduler.play_lit(part, sequence))
        })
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
        self.meet_dead_end()?;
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
