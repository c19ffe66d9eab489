//! An A* search over positions. It goes in passes: greedy ones for an answer, and then an exact one for the proof.

use super::frontier::{Candidate, Frontier, Priority};
use super::mechanism::{Mechanism, Turn};
use super::standing::Standing;
use super::tuning::{BOARD_WORK, CELL_WORK};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

/// What a rule tells about the way from a position to the goal.
pub(crate) trait Guide {
    /// Whether its costs are bounds: never too high, and never lowered by more than a step costs.
    fn is_exact(&self) -> bool;

    /// The work of looking at one position and its steps.
    fn work(&self) -> Work;

    fn bytes(&self) -> Bytes;

    /// Moves to the position with this board, which these steps lead to. The last step comes first.
    fn stand_at(&mut self, board: &[u32], path: impl Iterator<Item = usize> + Clone);

    /// What lies ahead after one more step, which leads to this turn. It is `None` only if no solution does.
    fn after(&mut self, step: usize, turn: Turn) -> Option<Ahead>;
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ahead {
    pub cost: u64,
    /// Of steps with the same estimate of the whole way, the one with the lowest rank is tried first.
    pub rank: u32,
}

/// How a pass ranks the positions that it has reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Counts the way ahead at so many percent: quick to find a solution.
    Greedy(u64),
    /// By the cost so far and the way ahead: exact if the guide is.
    Guided,
    /// By the cost so far: always exact, but only for few boards.
    Blind,
}

#[derive(PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The round's work is spent.
    Paused,
    /// The board is settled, or has no solution.
    Finished,
}

pub(crate) struct BestFirst<'a, G> {
    mechanism: &'a Mechanism,
    start: &'a [u32],
    guide: G,
    /// The running pass, and then those to come. The last is exact.
    passes: &'a [Pass],
    frontier: Frontier,
    board: Vec<u32>,
    control: &'a Control<'a>,
}

impl<'a, G: Guide> BestFirst<'a, G> {
    pub fn new(
        mechanism: &'a Mechanism,
        start: &'a [u32],
        guide: G,
        passes: &'a [Pass],
        control: &'a Control<'a>,
    ) -> Self {
        Self {
            mechanism,
            start,
            guide,
            passes,
            frontier: Frontier::new(mechanism),
            board: start.to_vec(),
            control,
        }
    }

    /// Goes on from where the last round paused.
    pub fn round(&mut self, mut work: Work, standing: &mut Standing) -> Result<Outcome, Limit> {
        let mut pace = self.control.pace();
        let each_board = BOARD_WORK + CELL_WORK.times(self.start.len()) + self.guide.work();
        while !standing.is_settled() {
            if work <= Work::ZERO {
                return Ok(Outcome::Paused);
            }
            work -= each_board;
            pace.spend(each_board)?;
            let is_exact =
                self.passes[0] == Pass::Blind || self.passes[0] == Pass::Guided && self.guide.is_exact();
            // In an exact pass no estimate is too high, so one that reaches the cutoff ends all hope.
            let has_hope = |next: &Candidate| !is_exact || next.priority.estimate < standing.cutoff();
            match (self.frontier.pop().filter(has_hope), standing.cost()) {
                (Some(candidate), _) => {
                    if is_exact {
                        standing.raise(candidate.priority.estimate);
                    }
                    self.try_candidate(&candidate, standing)?;
                }
                // With no cost to beat, a pass leaves out no position from which the goal can be reached.
                (None, None) => break,
                (None, Some(cost)) if is_exact => standing.raise(cost),
                (None, Some(_)) => self.begin_next_pass(),
            }
        }
        Ok(Outcome::Finished)
    }

    /// An exact pass settles the board, so the last one needs none after it.
    fn begin_next_pass(&mut self) {
        self.passes = &self.passes[1..];
        self.frontier = Frontier::new(self.mechanism);
    }

    fn try_candidate(&mut self, candidate: &Candidate, standing: &mut Standing) -> Result<(), Limit> {
        let mechanism = self.mechanism;
        let (turn, cost) = match candidate.origin() {
            Some((node, step)) => {
                let before = self.frontier.load(node, &mut self.board);
                mechanism.play(&mut self.board, step, 1);
                (mechanism.turn_after(before.turn, step), before.cost + u64::from(mechanism.steps[step].cost))
            }
            None => {
                self.board.copy_from_slice(self.start);
                (mechanism.first_turn, 0)
            }
        };
        if mechanism.is_solved(&self.board) {
            let path = Vec::from_iter(self.frontier.path(candidate));
            standing.offer(mechanism.runs(path.into_iter().rev().map(|step| (step, 1))));
            self.begin_next_pass();
            return Ok(());
        }
        self.frontier.reserve(mechanism.steps.len(), self.guide.bytes(), self.control)?;
        if let Some(node) = self.frontier.visit(candidate, &self.board, turn, cost) {
            if self.passes[0] != Pass::Blind {
                self.guide.stand_at(&self.board, self.frontier.path(candidate));
            }
            let least = self.add_candidates(node, turn, cost, standing.cutoff());
            // Even a greedy pass proves what the first step leaves ahead.
            if let (Some(least), None, true) = (least, candidate.origin(), self.guide.is_exact()) {
                standing.raise(least);
            }
        }
        Ok(())
    }

    /// Queues each legal step that could lead to a cost below `cutoff`, and gives the least such cost.
    fn add_candidates(&mut self, node: u32, turn: Turn, cost: u64, cutoff: u64) -> Option<u64> {
        let mut least = None::<u64>;
        let Self { mechanism, guide, frontier, board, passes, .. } = self;
        for step in mechanism.exits(turn).filter(|&step| mechanism.allows(board, turn, step)) {
            let (weight, ahead) = match passes[0] {
                Pass::Greedy(weight) => (weight, guide.after(step, mechanism.turn_after(turn, step))),
                Pass::Guided => (100, guide.after(step, mechanism.turn_after(turn, step))),
                Pass::Blind => (100, Some(Ahead::default())),
            };
            let cost = cost + u64::from(mechanism.steps[step].cost);
            if let Some(Ahead { cost: ahead, rank }) = ahead.filter(|ahead| cost + ahead.cost < cutoff) {
                least = Some(least.map_or(cost + ahead, |least| least.min(cost + ahead)));
                frontier.push(
                    node,
                    step,
                    Priority { estimate: cost + ahead + (weight - 100).saturating_mul(ahead) / 100, rank },
                );
            }
        }
        least
    }
}
