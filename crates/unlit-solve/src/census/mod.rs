//! How many boards have each par.
//!
//! With few quiet patterns, [`groups`] counts by how many buttons of each kind are pressed. With free presses,
//! [`repairs`] visits each class of boards that presses connect. With few boards, [`boards`]
//! visits them all, which also suits holds, and any rules in which order matters.

mod boards;
mod ceiling;
mod counts;
mod groups;
mod profiles;
mod quiet;
mod repairs;
mod tally;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use boards::visit;
pub(crate) use ceiling::ceiling;
pub(crate) use counts::Census;
pub(crate) use quiet::QuietList;

use crate::solver::Plan;
use unlit_core::Limit;
use unlit_core::control::{Control, Work};

impl Census {
    /// Counts every board, unless that is estimated to take longer than `budget`. The estimate depends on
    /// the rules alone.
    pub fn take(
        plan: &Plan,
        quiet: Option<&QuietList>,
        budget: Duration,
        control: &Control,
    ) -> Result<Option<Self>, Limit> {
        let budget = Work::from(budget);
        if let Some(quiet) = quiet
            && let Some(census) = fitting(groups::count(&plan.puzzle, quiet, budget, control))?
        {
            return Ok(Some(census));
        }
        if let Some(census) = fitting(repairs::count(plan, budget, control))? {
            return Ok(Some(census));
        }
        boards::count(&plan.puzzle, budget, control)
    }
}

/// A method that does not fit in memory has nothing to say, but another may.
pub(crate) fn fitting<T>(result: Result<Option<T>, Limit>) -> Result<Option<T>, Limit> {
    match result {
        Err(Limit::Memory { .. }) => Ok(None),
        result => result,
    }
}
