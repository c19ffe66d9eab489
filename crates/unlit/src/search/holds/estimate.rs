//! A lower bound on the cost of finishing from any state: the sum over strips, each solved alone.
//!
//! A button that reaches several strips is pressed in each as that strip likes, at a share of its cost. Any
//! shares that add up to the cost give a true bound, even negative ones. They are tuned by subgradient ascent:
//! a strip that presses a button more than the others takes on more of its cost.

use super::order::Order;
use super::problem::Problem;
use super::programme::Programme;
use super::strip::Strip;
use super::table::{Entry, Table};
use crate::control::Control;
use crate::{Limit, parallel};

/// The first and last change to a share in one round of tuning, as parts of a typical move's cost.
const STRIDES: (f32, f32) = (0.2, 0.02);

/// How much of a share's last change carries over to the next.
const MOMENTUM: f32 = 0.5;

/// A table counts a typical move as `scale`, so that its cost can be split finely.
#[derive(Clone, Copy)]
pub(super) struct Units {
    pub typical: u64,
    pub scale: u64,
    /// Whether a byte holds the costs that matter.
    pub is_small: bool,
}

impl Units {
    pub fn new(problem: &Problem) -> Self {
        let sample = problem.costs.iter().step_by(problem.buttons() / 256 + 1);
        let mut costs: Vec<_> = sample.copied().filter(|&cost| cost > 0).collect();
        costs.sort_unstable();
        let typical = costs.get(costs.len() / 2).map_or(problem.hold, |&median| median.min(problem.hold));
        let is_small = problem.states == 2 && problem.hold <= 3 * typical;
        let (finest, grains) = (if is_small { 20 } else { 60 }, typical / problem.grain);
        Self { typical, scale: if grains <= finest { finest / grains * grains } else { finest }, is_small }
    }

    /// Rounding down keeps bounds true.
    fn in_table(self, cost: u64) -> i64 {
        (cost * self.scale / self.typical) as i64
    }
}

/// Strips, with the costs of their buttons shared out.
pub(super) struct Estimate {
    pub units: Units,
    pub strips: Vec<Strip>,
    /// For each turn, the strips that its button reaches, with the number of its step in each.
    pub turns: Vec<Vec<(usize, usize)>>,
    /// The sum of the strips' least costs in table units, if the shares were tuned.
    pub tuned_sum: Option<i64>,
    hold: i64,
    /// The cost of a press at each step of each strip.
    costs: Vec<Vec<i64>>,
}

/// One strip's part of one button's cost.
#[derive(Clone, Copy, Default)]
struct Share {
    cost: f32,
    trend: f32,
}

impl Estimate {
    pub fn new<E: Entry>(
        (problem, order): (&Problem, &Order),
        strips: Vec<Strip>,
        tunings: usize,
        control: &Control,
    ) -> Result<Self, Limit> {
        let units = Units::new(problem);
        let mut turns = vec![Vec::new(); order.buttons.len()];
        for (strip, Strip { steps, .. }) in strips.iter().enumerate() {
            control.check()?;
            steps.iter().enumerate().for_each(|(at, step)| turns[step.turn].push((strip, at)));
        }
        let whole: Vec<_> =
            order.buttons.iter().map(|&button| units.in_table(problem.costs[button])).collect();
        let hold = units.in_table(problem.hold);
        let mut estimate = Self { units, strips, turns, tuned_sum: None, hold, costs: Vec::new() };
        (estimate.tuned_sum, estimate.costs) = estimate.tuned::<E>(&whole, tunings, control)?;
        Ok(estimate)
    }

    /// For each strip, the table before each step and the one after the last.
    pub fn tables<E: Entry>(&self, control: &Control) -> Result<Vec<Vec<Table<E>>>, Limit> {
        self.for_each_strip(self.strips.iter().zip(&self.costs), |(strip, costs)| {
            let mut tables = vec![Table::zeros(strip.size)];
            for (step, &press) in strip.steps.iter().zip(costs).rev() {
                let mut table = Table::default();
                table.fill(&tables[tables.len() - 1], step, (press, self.hold), control)?;
                tables.push(table);
            }
            tables.reverse();
            Ok(tables)
        })
    }

    /// The bound on a whole solution that this sum over the strips gives, times the scale.
    pub fn bound(&self, problem: &Problem, gap: &[u8], sum: i64) -> i64 {
        self.units.typical as i64 * sum + (problem.unavoidable(gap) * self.units.scale) as i64
    }

    /// The highest sum that was met, and the costs that gave it.
    fn tuned<E: Entry>(
        &self,
        whole: &[i64],
        tunings: usize,
        control: &Control,
    ) -> Result<(Option<i64>, Vec<Vec<i64>>), Limit> {
        let mut shares = self.for_each_step(Share::default());
        for (turn, steps) in self.turns.iter().enumerate() {
            let reach = |&(strip, at): &(usize, usize)| self.strips[strip].steps[at].reach() as f32;
            let each = whole[turn] as f32 / steps.iter().map(reach).sum::<f32>();
            steps.iter().for_each(|step @ &(strip, at)| shares[strip][at].cost = each * reach(step));
        }
        let mut best = (None, self.rounded(&shares, whole));
        let mut programmes: Vec<_> = self
            .strips
            .iter()
            .map(|strip| Programme::<E>::new(strip, self.hold, strip.steps.len() + 2))
            .collect();
        for tuning in 0..tunings {
            let costs = self.rounded(&shares, whole);
            let solve = |(programme, costs): (&mut Programme<E>, &Vec<i64>)| {
                programme.solve(costs, &|_| Ok(()), control)
            };
            let solved = self.for_each_strip(programmes.iter_mut().zip(&costs), solve)?;
            let sum = Some(solved.iter().map(|(cost, _)| cost).sum());
            if sum > best.0 {
                best = (sum, costs);
            }
            let slowing = 1.0 + (STRIDES.0 / STRIDES.1 - 1.0) * tuning as f32 / tunings as f32;
            let stride = self.units.scale as f32 * STRIDES.0 / slowing;
            for steps in self.turns.iter().filter(|steps| steps.len() > 1) {
                let times = |&(strip, at): &(usize, usize)| f32::from(solved[strip].1[at]);
                let mean = steps.iter().map(times).sum::<f32>() / steps.len() as f32;
                for step @ &(strip, at) in steps {
                    let share = &mut shares[strip][at];
                    share.trend = MOMENTUM * share.trend + times(step) - mean;
                    share.cost += stride * share.trend;
                }
            }
        }
        Ok(best)
    }

    /// Whole numbers near the shares that add up exactly to each button's cost.
    fn rounded(&self, shares: &[Vec<Share>], whole: &[i64]) -> Vec<Vec<i64>> {
        let mut costs = self.for_each_step(0);
        for (steps, mut left) in self.turns.iter().zip(whole.iter().copied()) {
            for (index, &(strip, at)) in steps.iter().enumerate().rev() {
                costs[strip][at] = if index == 0 { left } else { shares[strip][at].cost.round() as i64 };
                left -= costs[strip][at];
            }
        }
        costs
    }

    fn for_each_step<T: Clone>(&self, value: T) -> Vec<Vec<T>> {
        self.strips.iter().map(|strip| vec![value.clone(); strip.steps.len()]).collect()
    }

    /// On all threads, unless the strips are too small to repay waking them.
    fn for_each_strip<T: Send, R: Send>(
        &self,
        items: impl Iterator<Item = T>,
        work: impl Fn(T) -> Result<R, Limit> + Sync,
    ) -> Result<Vec<R>, Limit> {
        if self.strips.iter().all(|strip| strip.size.saturating_mul(strip.steps.len()) < 1 << 19) {
            return items.map(work).collect();
        }
        parallel::try_map(items, || (), |(), item| work(item))
    }
}
