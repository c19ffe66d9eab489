//! The dynamic programme over every state of a [narrow](crate::search::narrow) board. It waits for a round that
//! covers its work, and then settles the board.

use crate::search::method::{Method, Search, Task, Turn};
use crate::search::narrow::WholeProgramme;
use unlit_core::Limit;
use unlit_core::control::Work;

pub(in crate::search) struct Programme;

impl Method<'_> for Programme {
    fn advance(&mut self, search: &mut Search, work: Work) -> Result<Turn, Limit> {
        let (control, cost, is_last) = (search.control, search.best.cost, search.is_last_round()?);
        let listing = search.listing()?;
        let Some(order) = listing.order.as_ref().filter(|_| listing.suits_narrow) else {
            return Ok(Turn::Done);
        };
        let planned = WholeProgramme::plan(&listing.network, order, cost, listing.budget(work).memory);
        let proof = planned.map_or(Work::UNLIMITED, |programme| programme.work.times(listing.instances));
        search.narrow_proof = (!is_last).then_some(proof);

        // Once beams can grow no wider, the programme is the only hope of a proof, however long it takes.
        let work = if is_last { Work::UNLIMITED } else { work };
        search.for_each_instance(|Task { listing, instance, cutoff }| {
            let Some(order) = &listing.order else { return Ok(()) };
            let (network, open) = (&listing.network, instance.best.bound..cutoff);
            let Some(programme) = WholeProgramme::within(network, order, open, listing.budget(work)) else {
                return Ok(());
            };
            control.begin("dynamic programme");
            programme.run(network, order, instance, &|done| control.advance(done), control)
        })?;
        Ok(Turn::again_if(!is_last))
    }
}
