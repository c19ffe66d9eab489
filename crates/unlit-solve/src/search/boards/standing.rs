//! The best list of moves and the bound so far, which the searches for one board share.

use unlit_core::control::Control;
use unlit_core::{Rules, Run, Solution};

pub(crate) struct Standing<'a> {
    /// A cost, and the moves for it.
    best: Option<(u64, Vec<Run>)>,
    bound: u64,
    control: &'a Control<'a>,
}

impl<'a> Standing<'a> {
    pub fn new(control: &'a Control<'a>) -> Self {
        Self { best: None, bound: 0, control }
    }

    pub fn cost(&self) -> Option<u64> {
        self.best.as_ref().map(|&(cost, _)| cost)
    }

    /// Only what costs less than this is of interest. Any count of such moves fits an `i64`, unless they are free.
    pub fn cutoff(&self) -> u64 {
        self.cost().unwrap_or(1 << 62)
    }

    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// Whether there is an answer, and no call for a better one.
    pub fn is_settled(&self) -> bool {
        self.cost().is_some_and(|cost| cost <= self.bound || self.control.limits.any)
    }

    /// Takes these moves if they are cheaper.
    pub fn offer(&mut self, (cost, runs): (u64, Vec<Run>)) {
        if cost < self.cutoff() {
            self.control.hand_over(|| Some(Solution::of_runs(cost, self.bound, runs.clone()).into()));
            self.best = Some((cost, runs));
            self.control.publish(self.cost(), self.bound);
        }
    }

    /// Notes that nothing costs less than `bound`.
    pub fn raise(&mut self, bound: u64) {
        if bound > self.bound {
            self.bound = bound;
            self.control.publish(self.cost(), self.bound);
        }
    }

    pub fn runs_mut(&mut self) -> Option<&mut Vec<Run>> {
        self.best.as_mut().map(|(_, runs)| runs)
    }

    /// The best so far, with its moves counted or one by one as these rules have it.
    pub fn into_solution(self, rules: &Rules) -> Option<Solution> {
        let (cost, runs) = self.best?;
        let join = |same: &[Run]| Run { step: same[0].step, times: same.iter().map(|run| run.times).sum() };
        let runs = match rules.has_large_counts() {
            true => runs.chunk_by(|a, b| a.step == b.step).map(join).collect(),
            false => runs.into_iter().flat_map(Run::moves).map(Run::from).collect(),
        };
        Some(Solution::of_runs(cost, self.bound, runs))
    }
}
