//! The [dual bound](crate::search::dual), which starts afresh in each round but keeps its cuts.

use std::ops::RangeInclusive;

use crate::search::dual::{self, Check};
use crate::search::method::{Method, Search, Task, Turn};
use unlit_core::Limit;
use unlit_core::control::Work;

// All of these are estimates.

/// Fewer sweeps achieve nothing, and more add nothing.
const FEWEST_SWEEPS: usize = 16;
const MOST_SWEEPS: usize = 1 << 14;
/// If so many sweeps leave the bound below that of another method, more will not catch up.
const FAIR_TRIAL: usize = 128;

#[derive(Default)]
pub(in crate::search) struct DualBound {
    cuts: Vec<Check>,
}

impl Method<'_> for DualBound {
    fn shares(&self, search: &Search) -> RangeInclusive<f64> {
        if search.problem.has_pattern() { 1.0 / 64.0..=1.0 / 8.0 } else { 1.0 / 2.0..=1.0 }
    }

    fn advance(&mut self, search: &mut Search, work: Work) -> Result<Turn, Limit> {
        let control = search.control;
        let sweep = dual::sweep_work(&search.listing()?.network, &self.cuts);
        let sweeps = ((work / sweep) as usize).min(MOST_SWEEPS);
        if sweeps < FEWEST_SWEEPS {
            return Ok(Turn::Waiting);
        }
        control.begin("sharing each button's cost among its cells");
        let mut keeps_up = Ok(false);
        search.for_each_instance(|Task { listing, instance, cutoff }| {
            // Its needs do not shrink with the memory, so it is not tried again.
            keeps_up = keeps_up.and_then(|has_kept_up| {
                let known = instance.best.bound;
                let bound =
                    dual::improve(&listing.network, instance, &mut self.cuts, cutoff, sweeps, control)?;
                Ok(has_kept_up || bound >= known)
            });
            Ok(())
        })?;
        let keeps_up = keeps_up?;
        Ok(Turn::again_if(sweeps < MOST_SWEEPS && (keeps_up || sweeps < FAIR_TRIAL)))
    }
}
