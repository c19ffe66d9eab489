//! Bounds from strips of a [narrow](crate::search::narrow) board, and a beam that they guide.

use crate::search::method::{Method, Search, Task, Turn};
use crate::search::narrow::Strips;
use unlit_core::Limit;
use unlit_core::control::Work;

pub(in crate::search) struct StripSearch;

impl Method<'_> for StripSearch {
    fn advance(&mut self, search: &mut Search, work: Work) -> Result<Turn, Limit> {
        let control = search.control;
        let listing = search.listing()?;
        if !listing.suits_narrow {
            return Ok(Turn::Done);
        }
        let is_last = listing.is_last_round(work);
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
