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

use crate::search::boards::Mechanism;
use crate::search::dials::Dials;
use crate::solver::Plan;
use crate::{Solver, census, reduce};
use unlit_core::control::{Control, Work};
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::{Limit, Limits, Move, Shape};

/// The most work on visiting every board, to learn how many are solvable where algebra cannot tell.
const VISITING: Work = Work::seconds(1.0);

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

/// What is known about one set of rules. The algebra takes order to be free and cells to come round; the
/// [share](Self::share) and the [distribution](Self::distribution) follow all the rules.
#[derive(Clone, Debug)]
pub struct Analysis {
    plan: Arc<Plan>,
    quiet_orders: Vec<u64>,
    witness_orders: Vec<u64>,
    share: Option<Share>,
}

/// How many of all boards are solvable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Share {
    /// Exactly one in so many.
    OneIn(Count),
    /// So many of so many, which is not one in a whole number.
    #[allow(missing_docs, reason = "the variant's line explains its fields")]
    Counted { solvable: u64, boards: u64 },
}

impl Share {
    /// One board in how many is solvable, if that is a whole number.
    pub fn one_in(&self) -> Option<&Count> {
        if let Self::OneIn(count) = self { Some(count) } else { None }
    }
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
        if plan.puzzle.rules.has_counters() {
            return Err(unlit_core::Error::Unsupported {
                job: "analysing",
                what: "counters: they have no last state",
            }
            .into());
        }
        Ok(Analysis::new(plan, &Control::new(limits))?)
    }
}

impl Analysis {
    pub(crate) fn new(plan: Arc<Plan>, control: &Control) -> Result<Self, Limit> {
        let puzzle = &plan.puzzle;
        let widened = |orders: Vec<u8>| Vec::from_iter(orders.into_iter().map(u64::from));
        let (quiet_orders, witness_orders) = if !puzzle.is_modular() {
            let (_, dials) = presses_as_dials(puzzle, control)?;
            let above_one = |order: &u64| *order > 1;
            (
                dials.quiet_orders().filter(above_one).collect(),
                dials.witness_orders().filter(above_one).collect(),
            )
        } else if let Some(nullity) = reduce::nullity(puzzle, control) {
            (vec![2; nullity], vec![2; nullity])
        } else {
            let reduction = plan.reduction(control)?;
            (widened(reduction.quiet_orders()), widened(reduction.witness_orders()))
        };
        let mut analysis = Self { plan, quiet_orders, witness_orders, share: None };
        analysis.share = analysis.find_share(control)?;
        Ok(analysis)
    }

    /// The outline of the boards.
    pub fn shape(&self) -> &Shape {
        &self.plan.puzzle.shape
    }

    /// The number of buttons.
    pub fn buttons(&self) -> usize {
        self.plan.puzzle.buttons()
    }

    /// The dimension of the space of quiet patterns. It has one only where all cells have the same, prime
    /// number of states.
    pub fn nullity(&self) -> Option<usize> {
        let rules = &self.plan.puzzle.rules;
        let is_prime = (2..=rules.states().isqrt()).all(|divisor| !rules.states().is_multiple_of(divisor));
        (is_prime && rules.are_cells_alike()).then_some(self.quiet_orders.len())
    }

    /// How many boards are solvable under all the rules. Where order matters, that is known only if the boards are
    /// few enough to visit in about a second.
    pub fn share(&self) -> Option<&Share> {
        self.share.as_ref()
    }

    fn find_share(&self, control: &Control) -> Result<Option<Share>, Limit> {
        let (puzzle, rules) = (&self.plan.puzzle, &self.plan.puzzle.rules);
        // Where cells differ, the boards whose cells are all alike are no group, so algebra counts too many.
        if !rules.is_ordered() && (rules.are_cells_alike() || !puzzle.is_goal_same()) {
            return Ok(Some(Share::OneIn(self.solvable_one_in())));
        }
        let pars = match census::visit(puzzle, VISITING, control) {
            Ok(Some(pars)) => pars,
            Err(Limit::Cancelled) => return Err(Limit::Cancelled),
            Ok(None) | Err(_) => return Ok(None),
        };
        let boards: u64 = (0..puzzle.cells()).map(|cell| u64::from(rules.states_of(cell))).product();
        Ok(Some(match pars.solvable().count() as u64 {
            solvable if boards.is_multiple_of(solvable) => Share::OneIn(Count((boards / solvable).into())),
            solvable => Share::Counted { solvable, boards },
        }))
    }

    /// One board in this many is solvable by the algebra, which [`share`](Self::share) corrects where order matters.
    /// With holds or the goal `fewest`, all are.
    pub fn solvable_one_in(&self) -> Count {
        product(if self.plan.puzzle.hold_cost().is_some() { &[] } else { &self.witness_orders })
    }

    /// How many solutions by presses alone a board has if it has any, counting each button's presses modulo
    /// the number of states, or where cells differ, modulo the number after which that button has changed nothing.
    pub fn solutions_per_board(&self) -> Count {
        product(&self.quiet_orders)
    }

    /// Independent quiet patterns. Adding them to one solution of a board gives all the others. They cannot be
    /// listed if one presses a button more than 255 times.
    pub fn quiet_patterns(&self, limits: &Limits) -> Result<Vec<QuietPattern>, Limit> {
        let (puzzle, control) = (&self.plan.puzzle, Control::new(limits));
        if !puzzle.is_modular() {
            let (mechanism, dials) = presses_as_dials(puzzle, &control)?;
            let pattern = |steps: Vec<(usize, u64)>| {
                let mut presses = Digits::zeros(puzzle.buttons());
                for (step, times) in steps {
                    let button = mechanism.steps[step].button().expect("the steps are presses");
                    presses.set(button, times.try_into().map_err(|_| Limit::BEYOND_ANY_MEMORY)?);
                }
                Ok(QuietPattern(presses))
            };
            return dials.quiet_patterns().map(pattern).collect();
        }
        Ok(self.plan.reduction(&control)?.quiet_patterns(&control)?.into_iter().map(QuietPattern).collect())
    }

    /// The solvable boards by par. If counting them would take much longer than the time limit, or a day
    /// if there is none, this soon returns with bounds on the worst case instead.
    pub fn distribution(&self, limits: &Limits) -> Result<Distribution, Limit> {
        Distribution::new(&self.plan, limits)
    }
}

/// The algebra of a puzzle that has no one modulus.
fn presses_as_dials(puzzle: &Puzzle, control: &Control) -> Result<(Mechanism, Dials), Limit> {
    let mut mechanism = Mechanism::new(puzzle, control)?;
    mechanism.steps.retain(|step| matches!(step.name, Move::Press(_)));
    let dials = Dials::new(&mechanism, control)?.ok_or(Limit::BEYOND_ANY_MEMORY)?;
    Ok((mechanism, dials))
}

fn product(orders: &[u64]) -> Count {
    let powers = orders.chunk_by(u64::eq).map(|run| BigUint::from(run[0]).pow(run.len() as u32));
    Count(powers.product())
}
