//! A solver for whatever rules come next.

use std::sync::Arc;

use crate::Solver;
use unlit_core::{Error, Rules};

/// Keeps a solver, and the work that it has done, for as long as the rules stay the same.
#[derive(Clone, Debug, Default)]
pub struct Solvers {
    last: Option<(Arc<Rules>, Arc<Solver>)>,
}

impl Solvers {
    /// The solver for these rules. Rules that share their `Arc` with the last ones are not even compared.
    pub fn get(&mut self, rules: &Arc<Rules>) -> Result<&Arc<Solver>, Error> {
        let solver = match self.last.take() {
            Some((last, solver)) if Arc::ptr_eq(&last, rules) || last == *rules => solver,
            _ => Arc::new(Solver::new(rules)?),
        };
        Ok(&self.last.insert((Arc::clone(rules), solver)).1)
    }
}
