//! An audit as a job for the batch loop.

use super::audit::{Audit, Findings, Flaw};
use crate::batch::{Attempt, BatchError, Job, Listener};
use unlit_core::Limits;
use unlit_solve::Solver;
use unlit_text::notation::Entry;

/// Examines levels on all threads, and records them in order.
#[derive(Debug)]
pub struct Auditing(pub Audit);

impl Job for Auditing {
    type Extra = ();
    type Outcome = (Entry, Findings);

    fn work(
        &self,
        level: Entry,
        (): &(),
        solver: &Solver,
        limits: &Limits,
    ) -> Result<Attempt<Self::Outcome>, BatchError> {
        let findings = self.0.examine(&level, solver, limits)?;
        Ok(Attempt { is_final: !findings.flaws.contains(&Flaw::Undecided), outcome: (level, findings) })
    }

    fn report(&mut self, (level, findings): Self::Outcome, _: Listener) -> Result<(), BatchError> {
        Ok(self.0.record(&level, findings)?)
    }
}
