//! The best use of a given effort on one problem: the whole programme, or strips and a sweep.

use super::estimate::{Estimate, Units};
use super::layer::Node;
use super::order::Order;
use super::problem::{Attempt, Problem};
use super::programme::{self, FEWEST_TABLES, Tick};
use super::strip::Strip;
use super::sweep::{key_bits, sweep, turns_per_record};
use super::table::Entry;
use crate::Limit;
use crate::control::Control;

/// Effort is in rough nanoseconds of one thread. This is for one child of one node of a sweep.
const CHILD_EFFORT: f64 = 15.0;
/// For a step of a strip, whatever its size.
const STEP_EFFORT: f64 = 800.0;
const STEP_BYTES: f64 = 400.0;

/// The rounds of tuning that a strip must leave time for, and the most that help.
const TUNINGS: (f64, f64) = (8.0, 100.0);

/// Nodes are numbered in 32 bits.
const MOST_NODES: f64 = 1e9;

/// What a round may spend.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub effort: f64,
    pub memory: f64,
}

impl Budget {
    /// Whether a sweep with more effort would be no wider, for want of memory.
    pub fn is_spent_on(self, problem: &Problem) -> bool {
        self.effort / (problem.buttons() + 1) as f64 > CHILD_EFFORT * self.memory / size_of::<Node>() as f64
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Round {
    Programme { tables: usize },
    Strips(Strips),
}

/// Strips to bound the cost, and a sweep guided by them unless its `width` is 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strips {
    pub count: usize,
    pub tunings: usize,
    pub width: usize,
}

impl Round {
    /// `None` if the budget is too small for anything.
    pub fn plan(
        (problem, order): (&Problem, &Order),
        budget: Budget,
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
        let turns = order.buttons.len().max(1) as f64;
        let budget = Budget { memory: budget.memory - turns * STEP_BYTES, ..budget };
        // The programme is sure to end the search, so on a long board, where a sweep seldom does, it may take
        // more than its turn.
        let share = if turns > 8.0 * f64::from(order.width) { 4.0 } else { 1.0 };
        match Self::programme(problem, order, budget.memory) {
            Some((round, effort)) if effort <= share * budget.effort => Ok(Some(round)),
            _ => Ok(Strips::plan(problem, order, budget, control)?.map(Self::Strips)),
        }
    }

    /// The whole programme and the effort that it takes, if it fits in memory.
    pub fn programme(problem: &Problem, order: &Order, memory: f64) -> Option<(Self, f64)> {
        let size = usize::from(problem.states).checked_pow(order.width)? as f64;
        let (bytes, turns) = (programme::entry_bytes(problem, order)?, order.buttons.len());
        let legs = turns.div_ceil(programme::leg(size, problem.states));
        let tables = ((memory / size / bytes as f64) as usize).min(legs + FEWEST_TABLES);
        let passes = programme::passes(legs, tables.checked_sub(FEWEST_TABLES)? + 1);
        Some((Self::Programme { tables }, (passes * turns) as f64 * step_effort(size, problem.states, bytes)))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Programme { .. } => "dynamic programme",
            Self::Strips(Strips { width: 0, .. }) => "bounds from strips",
            Self::Strips(_) => "sweep bounded by strips",
        }
    }

    /// Improves the attempt. Answers that cost `cutoff` or more are of no interest.
    pub fn run(
        self,
        on: (&Problem, &Order),
        attempt: &mut Attempt,
        cutoff: u64,
        tick: Tick,
        control: &Control,
    ) -> Result<(), Limit> {
        match self {
            Self::Programme { tables } => programme::prove(on, attempt, tables, tick, control),
            Self::Strips(strips) if Units::new(on.0).is_small => {
                strips.run::<u8>(on, attempt, cutoff, control)
            }
            Self::Strips(strips) => strips.run::<u16>(on, attempt, cutoff, control),
        }
    }
}

impl Strips {
    /// The fewest strips that leave half of the budget to the sweep.
    fn plan(
        problem: &Problem,
        order: &Order,
        budget: Budget,
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
        let (states, bytes) = (problem.states, if Units::new(problem).is_small { 1 } else { 2 });
        let within = |widths: &[u32]| Self::within(problem, order, (widths, bytes), budget);
        let most = order.lane_count().min(order.width.max(1) as usize);
        for count in (1..=most).filter(|&count| table_size(states, order.width / count as u32).is_some()) {
            // An even split is the best that can be hoped for, and takes no time to judge.
            if within(&vec![order.width / count as u32; count]).is_some()
                && let Some(strips) = within(&Strip::widths(problem, order, count, control)?)
            {
                return Ok(Some(strips));
            }
        }
        Ok(None)
    }

    /// What the budget allows with strips of these widths and entries of so many bytes.
    fn within(
        problem: &Problem,
        order: &Order,
        (widths, bytes): (&[u32], usize),
        budget: Budget,
    ) -> Option<Self> {
        let (states, count, turns) = (problem.states, widths.len(), order.buttons.len().max(1) as f64);
        let sizes: Vec<_> = widths.iter().map(|&width| table_size(states, width)).collect::<Option<_>>()?;
        // A strip has its own buttons and those along its edges.
        let steps =
            (turns / count as f64 + problem.links() as f64 / f64::from(order.width.max(1))).min(turns);
        let effort: f64 = sizes.iter().map(|&size| steps * step_effort(size as f64, states, bytes)).sum();
        let memory: f64 = sizes.iter().map(|&size| steps * size as f64 * bytes as f64).sum();
        let passes = budget.effort / 2.0 / effort;
        // Tiny strips cannot be made much cheaper, so they need not leave time for tuning.
        let least_passes = if sizes.iter().all(|&size| size <= 1024) { 0.5 } else { TUNINGS.0 };
        if passes < least_passes || memory > budget.memory / 2.0 {
            return None;
        }
        if sizes.iter().map(|&size| key_bits(size)).sum::<u32>() > u128::BITS {
            return Some(Self { count, tunings: (2.0 * passes).min(TUNINGS.1) as usize, width: 0 });
        }
        let tunings = if count > 1 && passes >= 3.0 { (passes - 1.0).min(TUNINGS.1) as usize } else { 0 };
        let (children, records) = (f64::from(states), turns / turns_per_record(states) as f64);
        let node_bytes = 1.5 * children * (size_of::<Node>() + 8) as f64 + 8.0 * records;
        let by_effort = budget.effort / 2.0 / (turns * children * CHILD_EFFORT);
        let width = by_effort.min((budget.memory - memory) / node_bytes).min(MOST_NODES / children) as usize;
        (width > 0).then_some(Self { count, tunings, width })
    }

    fn run<E: Entry>(
        self,
        on @ (problem, order): (&Problem, &Order),
        attempt: &mut Attempt,
        cutoff: u64,
        control: &Control,
    ) -> Result<(), Limit> {
        let strips = Strip::cut(problem, order, &attempt.gap, self.count, control)?;
        let estimate = Estimate::new::<E>(on, strips, self.tunings, control)?;
        if let Some(sum) = estimate.tuned_sum {
            attempt.raise(problem, estimate.bound(problem, &attempt.gap, sum), estimate.units.scale);
        }
        if self.width == 0 || attempt.bound >= cutoff {
            return Ok(());
        }
        sweep::<E>(on, &estimate, attempt, (cutoff, self.width), control)
    }
}

fn table_size(states: u8, width: u32) -> Option<usize> {
    usize::from(states).checked_pow(width).filter(|&size| size < 1 << 30)
}

/// The effort of making one table.
fn step_effort(size: f64, states: u8, bytes: usize) -> f64 {
    let each = if states == 2 { 0.08 * bytes as f64 } else { f64::from(states) };
    STEP_EFFORT * f64::from(states) / 2.0 + size * each
}
