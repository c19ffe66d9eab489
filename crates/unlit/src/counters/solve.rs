//! Solving a machine, with a replay of every answer.

use super::{Answer, Machine, Solution, search};
use unlit_core::control::Control;
use unlit_core::{Error, Limits};

impl Machine {
    /// The cheapest solution, or that there is none, however long the proof takes.
    pub fn solve(&self) -> Result<Answer, Error> {
        self.solve_within(&Limits::default())
    }

    /// The best answer within `limits`. A solution is replayed first, and one that fails is an error.
    pub fn solve_within(&self, limits: &Limits) -> Result<Answer, Error> {
        let answer = search::solve(self, &Control::new(limits));
        match answer.solution() {
            Some(solution) if !self.is_solved_by(solution) => {
                Err(Error::Internal { what: format!("the counters' answer {answer} fails its replay") })
            }
            _ => Ok(answer),
        }
    }

    fn is_solved_by(&self, solution: &Solution) -> bool {
        let counts = &solution.presses;
        self.buttons.iter().zip(counts).all(|(button, &times)| times == 0 || !button.is_locked)
            && self.check_goal(counts).is_ok()
            && solution.cost == self.cost_of(counts)
            && solution.lower_bound <= solution.cost
    }
}
