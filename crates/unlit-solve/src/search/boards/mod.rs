//! The one search over boards, for every rule under which the order of moves matters.
//!
//! A [`Mechanism`] lists the moves, each with a condition and an effect. [`BestFirst`] is an A* search from the
//! board, led by a [`Guide`] that knows the rule. [`Pars`] searches back from the goal to every position of a small
//! mechanism: that counts boards by par, finds repairs, and on parts of a board gives the bounds of [`Regions`].

mod arrange;
mod best_first;
mod estimate;
mod frontier;
mod mechanism;
mod pars;
mod regions;
mod standing;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use arrange::{arrange, with_fewer_changes};
pub(crate) use best_first::{Ahead, BestFirst, Guide, Outcome, Pass};
pub(crate) use estimate::{Estimate, Views};
pub(crate) use mechanism::{Mechanism, Step, Turn};
pub(crate) use pars::Pars;
pub(crate) use regions::Regions;
pub(crate) use standing::Standing;
pub(crate) use tuning::{CAREFUL_WEIGHT, FINE_WEIGHTS, HASTY_WEIGHT, TABLE_SIZES};
