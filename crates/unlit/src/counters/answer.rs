//! What the solver has to say about a machine.

use std::fmt;

use unlit_core::{Limit, Status};

/// What the solver found for one machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A solution that is proven cheapest.
    Optimal(Solution),
    /// A solution; a cheaper one may exist, down to its [lower bound](Solution::lower_bound).
    Feasible(Solution),
    /// No presses reach the goal.
    Unsolvable,
    /// A limit was met before anything was found.
    Unknown(Limit),
}

impl Answer {
    /// A solution is optimal exactly when its bound meets its cost.
    pub(super) fn new(solution: Solution) -> Self {
        if solution.lower_bound == solution.cost { Self::Optimal(solution) } else { Self::Feasible(solution) }
    }

    /// The solution, proven cheapest or not.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Optimal(solution) | Self::Feasible(solution) => Some(solution),
            Self::Unsolvable | Self::Unknown(_) => None,
        }
    }

    /// The limit that left it unknown or unproven, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match self {
            Self::Feasible(solution) => solution.limit,
            Self::Unknown(limit) => Some(*limit),
            Self::Optimal(_) | Self::Unsolvable => None,
        }
    }

    /// Which of the four it is.
    pub fn status(&self) -> Status {
        match self {
            Self::Optimal(_) => Status::Optimal,
            Self::Feasible(_) => Status::Feasible,
            Self::Unsolvable => Status::Unsolvable,
            Self::Unknown(_) => Status::Unknown,
        }
    }
}

/// The cost and then the buttons, as in `6 1*5 3` for five presses of button 1 and one of button 3; or
/// `unsolvable` or `unknown`.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(solution) = self.solution() else { return self.status().fmt(f) };
        write!(f, "{}", solution.cost)?;
        (1usize..).zip(&solution.presses).try_for_each(|(button, &times)| match times {
            0 => Ok(()),
            1 => write!(f, " {button}"),
            _ => write!(f, " {button}*{times}"),
        })
    }
}

/// Presses that reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) cost: u64,
    pub(crate) lower_bound: u64,
    pub(crate) presses: Vec<u32>,
    pub(crate) limit: Option<Limit>,
}

impl Solution {
    /// What the presses cost.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// No solution costs less than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// How often each button is pressed, button 1 first.
    pub fn counts(&self) -> &[u32] {
        &self.presses
    }
}
