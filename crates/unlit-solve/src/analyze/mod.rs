//! Facts about rules, and about packs of levels.
//!
//! ```
//! # mod unlit { pub use {unlit_core::*, unlit_solve::*}; }
//! use unlit::{Limits, Rules, Solver};
//!
//! let limits = Limits::default();
//! let analysis = Solver::new(&Rules::grid(5, 5))?.analyze(&limits)?;
//! assert_eq!(analysis.nullity(), Some(2));
//! assert_eq!(analysis.solvable_one_in().to_string(), "4");
//! assert_eq!(analysis.distribution(&limits)?.worst_case(), Some(15));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod distribution;
mod hardest;
mod summary;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use distribution::Distribution;
use num_bigint::BigUint;
pub use summary::{Label, Summary};
pub use unlit_core::model::Count;

use crate::solver::Plan;
use crate::{Solver, reduce};
use unlit_core::control::Control;
use unlit_core::packed::Digits;
use unlit_core::{Limit, Limits, Shape};

/// Why rules could not be analysed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rules make no sense, or have no shape.
    #[error(transparent)]
    Rules(#[from] unlit_core::Error),
    /// The algebra does not fit the limits.
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// What algebra says about one set of rules. An order rule plays no part except in the distribution.
#[derive(Clone, Debug)]
pub struct Analysis {
    plan: Arc<Plan>,
    quiet_orders: Vec<u8>,
    witness_orders: Vec<u8>,
}

/// Presses that change nothing that the goal cares about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct QuietPattern(Digits);

impl QuietPattern {
    /// The buttons to press, ascending, with repeats.
    pub fn presses(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.numbers()
    }
}

impl Solver {
    /// The facts of rules that have a shape.
    pub fn analyze(&self, limits: &Limits) -> Result<Analysis, Error> {
        let plan = self.own_plan()?;
        let control = &Control::new(limits);
        let (quiet_orders, witness_orders) = match reduce::nullity(&plan.puzzle, control) {
            Some(nullity) => (vec![2; nullity], vec![2; nullity]),
            None => {
                plan.reduction(control).map(|reduced| (reduced.quiet_orders(), reduced.witness_orders()))?
            }
        };
        Ok(Analysis { plan, quiet_orders, witness_orders })
    }
}

impl Analysis {
    /// The outline of the boards.
    pub fn shape(&self) -> &Shape {
        &self.plan.puzzle.shape
    }

    /// The number of buttons.
    pub fn buttons(&self) -> usize {
        self.plan.puzzle.buttons()
    }

    /// The dimension of the space of quiet patterns. It has one only for a prime number of states.
    pub fn nullity(&self) -> Option<usize> {
        let states = self.plan.puzzle.states();
        (2..states).all(|divisor| !states.is_multiple_of(divisor)).then_some(self.quiet_orders.len())
    }

    /// One board in this many is solvable. With holds or the goal `fewest`, all are. An order rule is set aside.
    pub fn solvable_one_in(&self) -> Count {
        product(if self.plan.puzzle.hold_cost().is_some() { &[] } else { &self.witness_orders })
    }

    /// How many solutions by presses alone a board has if it has any, counting each button's presses modulo
    /// the number of states.
    pub fn solutions_per_board(&self) -> Count {
        product(&self.quiet_orders)
    }

    /// Independent quiet patterns. Adding them to one solution of a board gives all the others.
    pub fn quiet_patterns(&self, limits: &Limits) -> Result<Vec<QuietPattern>, Limit> {
        let control = Control::new(limits);
        Ok(self.plan.reduction(&control)?.quiet_patterns(&control)?.into_iter().map(QuietPattern).collect())
    }

    /// The solvable boards by par. If counting them would take much longer than the time limit, or a day
    /// if there is none, this soon returns with bounds on the worst case instead.
    pub fn distribution(&self, limits: &Limits) -> Result<Distribution, Limit> {
        Distribution::new(&self.plan, limits)
    }
}

fn product(orders: &[u8]) -> Count {
    let powers = orders.chunk_by(u8::eq).map(|run| BigUint::from(run[0]).pow(run.len() as u32));
    Count(powers.product())
}
