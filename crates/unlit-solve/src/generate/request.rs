//! What to generate, and why that may fail.

use std::ops::RangeInclusive;

use serde::Deserialize;
use unlit_core::Limit;

use super::refusal::Pars;

/// Which boards to make, and how many. By default: one solvable board.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Request {
    /// Picks the boards.
    pub seed: u64,
    /// See [`with_count`](Self::with_count).
    pub count: u64,
    /// See [`with_par`](Self::with_par).
    pub par: Option<RangeInclusive<u64>>,
    /// See [`with_per_par`](Self::with_per_par).
    #[serde(default)]
    pub per_par: bool,
    /// See [`with_unsolvable`](Self::with_unsolvable).
    #[serde(default)]
    pub unsolvable: bool,
    /// See [`with_unique`](Self::with_unique).
    pub unique: bool,
    /// See [`with_one_solution`](Self::with_one_solution).
    pub one_solution: bool,
    /// See [`with_symmetry`](Self::with_symmetry).
    pub symmetry: Option<Symmetry>,
    /// See [`with_find_par`](Self::with_find_par).
    pub find_par: bool,
}

/// How a board looks like itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Symmetry {
    /// Its left is the mirror image of its right.
    Mirror,
    /// It is the same after a half turn, or on a shape such as a triangle, a third of a turn.
    Rotate,
}

impl Request {
    /// The same rules, request and seed give the same boards on every platform and in every release.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            count: 1,
            par: None,
            per_par: false,
            unsolvable: false,
            unique: false,
            one_solution: false,
            symmetry: None,
            find_par: false,
        }
    }

    /// Asks for this many different boards. A higher count only adds boards at the end.
    #[must_use]
    pub fn with_count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// Asks for boards whose proven par is in this range, spread over its pars.
    #[must_use]
    pub fn with_par(self, par: RangeInclusive<u64>) -> Self {
        Self { par: Some(par), ..self }
    }

    /// Asks for this many boards at each par of the range, in rising par, in place of a count of all.
    #[must_use]
    pub fn with_per_par(self, count: u64) -> Self {
        Self { count, per_par: true, ..self }
    }

    /// Asks for boards that have no solution, each as likely as the next.
    #[must_use]
    pub fn with_unsolvable(self) -> Self {
        Self { unsolvable: true, ..self }
    }

    /// Counts boards as the same if a rotation or reflection that the rules respect takes one to the other.
    #[must_use]
    pub fn with_unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// Asks for boards with exactly one cheapest solution, which takes rules under which
    /// [ties](unlit_core::Limits::with_ties) are counted. Pars of the range that have no such board are skipped.
    #[must_use]
    pub fn with_one_solution(self) -> Self {
        Self { one_solution: true, ..self }
    }

    /// Asks for symmetric boards.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Solves each board to learn its par, even if none is asked for. The boards stay the same.
    #[must_use]
    pub fn with_find_par(self) -> Self {
        Self { find_par: true, ..self }
    }

    /// How many boards it asks for in all.
    pub fn total(&self) -> u64 {
        let pars = self.par.as_ref().filter(|_| self.per_par);
        let more_pars = pars.map_or(0, |pars| pars.end().saturating_sub(*pars.start()));
        self.count.saturating_mul(more_pars.saturating_add(1))
    }

    /// Refuses parts that contradict each other.
    pub(super) fn check(&self) -> Result<(), Error> {
        let reason = match &self.par {
            Some(pars) if pars.is_empty() => format!("no board has {}: the range is empty", Pars(pars)),
            None if self.per_par => "a number of boards for each par needs a range of pars".to_owned(),
            _ if self.unsolvable && (self.par.is_some() || self.one_solution || self.symmetry.is_some()) => {
                "unsolvable boards cannot be asked for with a par, one solution or a symmetry".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Error::Impossible { reason })
    }
}

/// Why there are no more boards.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rules make no sense, or have no shape.
    #[error(transparent)]
    Rules(#[from] unlit_core::Error),
    /// It is proven that the request cannot be met.
    #[error("{reason}")]
    #[non_exhaustive]
    Impossible {
        /// What is possible instead, in words that are for people and may change.
        reason: String,
    },
    /// The search ended without another board, though there may be one.
    #[error("{reason}")]
    #[non_exhaustive]
    GaveUp {
        /// What is known, in words that are for people and may change.
        reason: String,
        /// The limit that ended the search, if one did.
        limit: Option<Limit>,
    },
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::GaveUp { reason: limit.to_string(), limit: Some(limit) }
    }
}
