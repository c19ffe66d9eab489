//! How many boards have each par.
//!
//! With few quiet patterns, [`groups`] counts by how many buttons of each kind are pressed. With few boards,
//! [`boards`] visits them all, which also suits holds and order rules.

mod boards;
mod ceiling;
mod group;
mod groups;
mod quiet;
mod tally;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use ceiling::ceiling;
use num_bigint::BigUint;
pub(crate) use quiet::QuietList;

use crate::control::Control;
use crate::solver::Plan;
use crate::{Board, Limit};

/// The solvable boards of a puzzle, by par.
pub(crate) struct Census {
    /// Each par that some board has, ascending, with the number of those boards.
    pub counts: Vec<(u64, BigUint)>,
    /// A board with the last of those pars.
    pub hardest: Board,
}

impl Census {
    /// Counts every board, unless that is estimated to take longer than `budget`. The estimate depends on
    /// the rules alone.
    pub fn take(
        plan: &Plan,
        quiet: Option<&QuietList>,
        budget: Duration,
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
        let nanoseconds = budget.as_nanos() as f64;
        match quiet.map(|quiet| groups::count(&plan.puzzle, quiet, nanoseconds, control)).transpose()? {
            Some(Some(census)) => Ok(Some(census)),
            _ => boards::count(&plan.puzzle, nanoseconds, control),
        }
    }

    pub fn worst_case(&self) -> u64 {
        self.counts.last().map_or(0, |&(par, _)| par)
    }
}
