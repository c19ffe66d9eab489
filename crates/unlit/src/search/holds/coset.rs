//! The problem as a code, for wiring so tangled that no order of its buttons is narrow.

use super::problem::{Attempt, Problem};
use crate::Limit;
use crate::control::Control;
use crate::packed::Digits;
use crate::search::{Best, Code, Layout};

/// The most buttons and cells for which rows over all of them are quick to work with.
pub(super) const MOST_MOVES: usize = 4096;

/// The presses and holds, in that order, that together change nothing.
pub(super) struct Coset(Code);

impl Coset {
    pub fn new(problem: &Problem, control: &Control) -> Result<Self, Limit> {
        let (buttons, modulus) = (problem.buttons(), problem.states);
        let len = buttons + problem.cells();
        let undone_press = |button| {
            let mut word = Digits::zeros(len);
            word.set(button, 1);
            problem.cells_of[button]
                .iter()
                .for_each(|link| word.set(buttons + link.to as usize, modulus - link.amount));
            word
        };
        let costs = (0..len).map(|at| *problem.costs.get(at).unwrap_or(&problem.hold) as u32).collect();
        let layout = Layout { modulus, len, costs: Some(costs), unit: 1, shape: None };
        Code::spanned_by(layout, (0..buttons).map(undone_press).collect(), control).map(Self)
    }

    pub fn improve(&self, problem: &Problem, attempt: &mut Attempt, effort: f64, control: &Control) {
        let holds = (0..problem.cells()).map(|cell| problem.holds_on(cell, &attempt.gap, &attempt.presses));
        let word = attempt.presses.iter().copied().chain(holds).collect();
        let start = Best { word, cost: attempt.cost, bound: attempt.bound };
        let Best { word, bound, .. } = self.0.lightest(start, effort / 2.0, control, &|_, _| {});
        attempt.offer(problem, word.iter().take(problem.buttons()).collect());
        attempt.raise(problem, bound as i64, 1);
    }
}
