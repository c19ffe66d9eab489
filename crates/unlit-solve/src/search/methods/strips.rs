//! Bounds from strips of a [narrow](crate::search::narrow) board, and a beam that they guide.

use std::ops::RangeInclusive;

use crate::search::method::{Method, Search, Task, Turn};
use crate::search::narrow::Strips;
use unlit_core::Limit;
use unlit_core::control::Work;

pub(in crate::search) struct StripSearch;

impl Method<'_> for StripSearch {
    /// On a grid it is the surest way to a proof, and a round without a gain only means that the next must be longer.
    fn shares(&self, search: &Search) -> RangeInclusive<f64> {
        if search.problem.has_pattern() { 1.0..=1.0 } else { 1.0 / 2.0..=1.0 }
    }

    fn advance(&mut self, search: &mut Search, work: Work) -> Result<Turn, Limit> {
        let (control, is_last) = (search.control, search.is_last_round()?);
        if !search.listing()?.suits_narrow {
            return Ok(Turn::Done);
        }
        // The last round is the one chance of the widest beam.
        let work = if is_last { search.round } else { work };
        search.for_each_instance(|Task { listing, instance, cutoff }| {
            let Some(order) = &listing.order else { return Ok(()) };
            let network = &listing.network;
            let Some(strips) = Strips::plan(network, order, listing.budget(work), control)? else {
                return Ok(());
            };
            control.begin(if strips.beam.is_some() {
                "sweep bounded by strips"
            } else {
                "bounds from strips"
            });
            strips.run(network, order, instance, cutoff, control)
        })?;
        if is_last {
            control.give_up(Limit::Memory { needed: control.memory().times(2).0 });
        }
        Ok(Turn::again_if(!is_last))
    }
}
