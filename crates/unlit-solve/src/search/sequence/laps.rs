//! Branch and bound over which laps to add to a free solution.
//!
//! Under `lit-only`, a [cluster](super::clusters) of presses that cannot be played stays so until a lap is added
//! on it or next to it. So the search takes one such *fault*, and tries a lap at each button that could mend it.
//! If a board has five faults and no button touches more than two, it needs at least three laps; with two states
//! that is six presses above the free par, which a search over boards would learn only by trying every sequence.
//!
//! Under `alternate` the clusters share the turns, so presses that cannot be played are one fault, which a lap
//! anywhere might mend.

use std::cmp::Reverse;

use super::clusters::Cluster;
use super::game::Game;
use super::lengths::Target;
use super::scheduler::{Halt, Scheduler};
use super::tuning::{DIVE_SHARE, LEAST_PATIENCE, MOST_DEPTH, MOST_PRESSES, SMALL_CLUSTER, WORK_PER_DEAD_END};
use crate::search::boards::Standing;
use unlit_core::Move;
use unlit_core::control::{Control, Work};
use unlit_core::packed::Bits;
use unlit_core::{Limit, Order};

/// A lap is cut into this many parts, to be shared among the faults that it touches. Any number up to 10 divides it.
const LAP_PARTS: u64 = 2520;

pub(super) struct LapSearch<'a> {
    game: &'a Game<'a>,
    targets: &'a [Target],
    /// What a solution that adds up to no target costs at least, if there can be one.
    others: Option<u64>,
    scheduler: Scheduler<'a>,
    /// No solution that adds up to a target costs less than this.
    proven: u64,
    is_finished: bool,
    /// The buttons whose further laps an earlier branch has covered.
    is_closed: Vec<bool>,
    /// The most that a solution may cost in the present descent.
    ceiling: u64,
    /// The least cost that the present descent has not ruled out.
    least_open: u64,
    /// The dead ends that one set of presses may lead into.
    patience: u64,
}

/// A target with some laps.
#[derive(Clone, Copy)]
struct Branch<'a> {
    target: &'a Target,
    length: u64,
    cost: u64,
}

/// The open buttons at which a lap might mend something that must be mended.
type Fault = Vec<usize>;

enum Diagnosis {
    Playable(Vec<usize>),
    /// At least one.
    Faults(Vec<Fault>),
    /// The scheduler ran out of patience with what might be this fault.
    Undecided(Fault),
}

impl<'a> LapSearch<'a> {
    /// `None` where it has no use: with free presses, laps would have no end.
    pub fn new(
        game: &'a Game,
        targets: &'a [Target],
        others: Option<u64>,
        control: &'a Control<'a>,
    ) -> Option<Self> {
        // Under `alternate` all presses are played in one go.
        let most_presses = if game.rule == Order::Alternate { MOST_DEPTH } else { MOST_PRESSES };
        let is_short = targets.first()?.length <= most_presses as u64 && game.start.len() <= u16::MAX.into();
        (is_short && game.least_cost > 0).then(|| Self {
            game,
            targets,
            others,
            scheduler: Scheduler::new(game, control),
            proven: 0,
            is_finished: false,
            is_closed: vec![false; game.start.len()],
            ceiling: 0,
            least_open: 0,
            patience: 0,
        })
    }

    /// Whether no target leads to a cheaper solution than the best, or the presses have grown too many.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Raises the bound by iterative deepening, and then dives for a cheaper answer.
    pub fn round(&mut self, work: Work, standing: &mut Standing) -> Result<(), Limit> {
        self.patience = (work / WORK_PER_DEAD_END) as u64 + LEAST_PATIENCE;
        self.proven = self.proven.max(standing.bound());
        self.scheduler.work_left = work;
        while self.descend(self.proven, standing)? {}
        self.scheduler.work_left = work * DIVE_SHARE;
        self.descend(u64::MAX, standing)?;
        self.is_finished |= self.proven >= standing.cutoff();
        Ok(())
    }

    /// Looks at every way to cost no more than `ceiling`, if work allows. Returns whether that raised the bound.
    fn descend(&mut self, ceiling: u64, standing: &mut Standing) -> Result<bool, Limit> {
        if self.is_pointless(standing) {
            return Ok(false);
        }
        self.ceiling = ceiling;
        self.least_open = u64::MAX;
        for target in self.targets {
            self.scheduler.pending.aim_at(target);
            match self.explore(Branch { target, length: target.length, cost: target.cost }, standing) {
                Ok(()) => {}
                Err(Halt::OutOfWork | Halt::OutOfPatience) => return Ok(false),
                Err(Halt::TooDeep) => {
                    self.is_finished = true;
                    return Ok(false);
                }
                Err(Halt::Limit(limit)) => return Err(limit),
            }
        }
        let has_risen = self.least_open > self.proven;
        self.proven = self.proven.max(self.least_open);
        standing.raise(self.others.map_or(self.proven, |others| others.min(self.proven)));
        Ok(has_risen)
    }

    fn is_pointless(&self, standing: &Standing) -> bool {
        standing.is_settled() || self.proven >= standing.cutoff()
    }

    /// Tries the pending presses, and then with further laps.
    fn explore(&mut self, branch: Branch, standing: &mut Standing) -> Result<(), Halt> {
        if !self.is_worth(branch, 0, standing) {
            return Ok(());
        }
        let clusters = self.scheduler.split(&self.game.buttons)?;
        let faults = match self.diagnose(&clusters, branch)? {
            Diagnosis::Playable(sequence) => {
                self.least_open = self.least_open.min(branch.cost);
                let presses = sequence.into_iter().map(|button| Move::Press(button + 1).into());
                standing.offer((branch.cost, presses.collect()));
                return Ok(());
            }
            Diagnosis::Faults(faults) => faults,
            Diagnosis::Undecided(fault) => {
                self.least_open = self.least_open.min(branch.cost);
                vec![fault]
            }
        };
        let touched = self.count_at_each_button(&faults);
        let Some(shares) = least_shares(&faults, &touched) else { return Ok(()) };
        let parts: u64 = shares.iter().sum();
        if !self.is_worth(branch, parts.div_ceil(LAP_PARTS), standing) {
            return Ok(());
        }
        // The fault with the fewest choices, and first the laps that touch most faults or join most clusters.
        let mut choices = faults.iter().min_by_key(|fault| fault.len()).expect("there is a fault").clone();
        let surroundings: Vec<_> = clusters.iter().map(|cluster| self.around(cluster)).collect();
        let joined = self.count_at_each_button(&surroundings);
        choices.sort_by_key(|&button| Reverse((touched[button], joined[button])));
        let explored = choices.iter().try_for_each(|&button| {
            // The faults that a lap does not touch remain, which mostly settles it without a look.
            let remaining = faults.iter().zip(&shares).filter(|(fault, _)| !fault.contains(&button));
            let laps = remaining.map(|(_, share)| share).sum::<u64>().div_ceil(LAP_PARTS);
            self.explore_lap(branch, button, laps, standing)
        });
        for &button in &choices {
            self.is_closed[button] = false;
        }
        explored
    }

    /// Tries everything with one more lap at `button`, and at least `more` others, so that later branches need none there.
    fn explore_lap(
        &mut self,
        branch: Branch,
        button: usize,
        more: u64,
        standing: &mut Standing,
    ) -> Result<(), Halt> {
        let lap = self.game.states;
        let length = branch.length + u64::from(lap);
        let cost = branch.cost + u64::from(lap) * self.game.costs[button];
        let branch = Branch { length, cost, ..branch };
        self.scheduler.pending.left[button] += u16::from(lap);
        let explored =
            if self.is_worth(branch, more, standing) { self.explore(branch, standing) } else { Ok(()) };
        self.scheduler.pending.left[button] -= u16::from(lap);
        self.is_closed[button] = true;
        explored
    }

    /// Whether to go on with a branch that needs so many more laps. If not, what it might cost stays open.
    fn is_worth(&mut self, branch: Branch, laps: u64, standing: &Standing) -> bool {
        let mut presses = laps * u64::from(self.game.states);
        presses += branch.target.lengths.extra(branch.length + presses);
        let least = branch.cost + presses * self.game.least_cost;
        // Up to the depth, no cluster can be too large to schedule.
        let (free_length, depth) = (branch.target.length, MOST_DEPTH as u64);
        let is_too_long = branch.length > if free_length <= depth { depth } else { free_length + depth };
        self.is_finished |= is_too_long && least <= self.proven;
        let is_worth = least <= self.ceiling
            && least < standing.cutoff()
            && !is_too_long
            && !self.is_pointless(standing);
        if !is_worth {
            self.least_open = self.least_open.min(least);
        }
        is_worth
    }

    fn diagnose(&mut self, clusters: &[Cluster], branch: Branch) -> Result<Diagnosis, Halt> {
        if self.game.rule == Order::Alternate {
            let mut sequence = Vec::new();
            let is_possible = branch.target.lengths.extra(branch.length) == 0;
            let buttons = &self.game.buttons;
            let played =
                self.briefly(|scheduler| Ok(is_possible && scheduler.alternate(buttons, &mut sequence)?))?;
            let anywhere = buttons.iter().copied().filter(|&button| !self.is_closed[button]).collect();
            return Ok(match played {
                Some(true) => Diagnosis::Playable(sequence),
                Some(false) => Diagnosis::Faults(vec![anywhere]),
                None => Diagnosis::Undecided(anywhere),
            });
        }
        let (hopeful, hopeless): (Vec<_>, Vec<_>) =
            clusters.iter().partition(|cluster| self.scheduler.might_all_be_lit(cluster));
        let mut faults: Vec<_> = hopeless.into_iter().map(|cluster| self.around(cluster)).collect();
        for cluster in hopeful {
            // A large cluster is not worth the work until it alone stands in the way.
            if cluster.presses > SMALL_CLUSTER && !faults.is_empty() {
                break;
            }
            match self.briefly(|scheduler| scheduler.can_all_be_lit(cluster))? {
                Some(false) => faults.push(self.around(cluster)),
                None if faults.is_empty() => return Ok(Diagnosis::Undecided(self.around(cluster))),
                Some(true) | None => {}
            }
        }
        if !faults.is_empty() {
            return Ok(Diagnosis::Faults(faults));
        }
        let mut sequence = Vec::new();
        for cluster in clusters {
            if self.briefly(|scheduler| scheduler.play_lit(cluster, &mut sequence))?.is_none() {
                return Ok(Diagnosis::Undecided(self.around(cluster)));
            }
        }
        Ok(Diagnosis::Playable(sequence))
    }

    /// Asks the scheduler a question, and gives up on it after a round's share of dead ends.
    fn briefly<T>(&mut self, ask: impl FnOnce(&mut Scheduler) -> Result<T, Halt>) -> Result<Option<T>, Halt> {
        self.scheduler.patience = self.patience;
        match ask(&mut self.scheduler) {
            Err(Halt::OutOfPatience) => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// The open buttons on and next to a cluster.
    fn around(&self, cluster: &Cluster) -> Vec<usize> {
        let mut around = Bits::zeros(self.is_closed.len());
        for &button in &cluster.buttons {
            around.set(button, true);
            self.scheduler.pending.neighbours[button].iter().for_each(|&other| around.set(other, true));
        }
        let mut open = Vec::with_capacity(around.count_ones() as usize);
        open.extend(around.ones().filter(|&button| !self.is_closed[button]));
        open
    }

    /// How many of these lists each button is in.
    fn count_at_each_button(&self, lists: &[Vec<usize>]) -> Vec<u64> {
        let mut counts = vec![0; self.game.start.len()];
        for &button in lists.iter().flatten() {
            counts[button] += 1;
        }
        counts
    }
}

/// A lap that touches `n` faults is an `n`th of a lap for each, and every fault needs one that touches it. These are the
/// parts of a lap that each needs at least, unless one cannot be mended.
fn least_shares(faults: &[Fault], touched: &[u64]) -> Option<Vec<u64>> {
    faults.iter().map(|fault| Some(LAP_PARTS / fault.iter().map(|&button| touched[button]).max()?)).collect()
}
