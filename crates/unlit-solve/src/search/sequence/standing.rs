//! The best answer and bound so far, which the searches share.

use unlit_core::control::Control;
use unlit_core::{Move, Solution};

pub(super) struct Standing<'a> {
    /// A cost, and the buttons to press for it.
    best: Option<(u64, Vec<usize>)>,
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

    /// Only what costs less than this is of interest.
    pub fn cutoff(&self) -> u64 {
        self.cost().unwrap_or(u64::MAX)
    }

    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// Whether there is an answer, and no call for a better one.
    pub fn is_settled(&self) -> bool {
        self.cost().is_some_and(|cost| cost <= self.bound || self.control.limits.any)
    }

    /// Takes these presses if they are cheaper.
    pub fn offer(&mut self, cost: u64, buttons: Vec<usize>) {
        if cost < self.cutoff() {
            self.best = Some((cost, buttons));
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

    pub fn into_solution(self) -> Option<Solution> {
        let (cost, buttons) = self.best?;
        let runs = buttons.into_iter().map(|button| Move::Press(button + 1).into());
        Some(Solution::of_runs(cost, self.bound, runs.collect()))
    }
}
