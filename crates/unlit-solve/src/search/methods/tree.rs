//! The programme along a [tree decomposition](crate::search::tree). It looks for an order with a part of each round,
//! waits for a round that covers its work, and then settles the board.

use std::ops::RangeInclusive;

use crate::search::method::{Method, Search, Task, Turn};
use crate::search::tree::{Decomposition, TreeOrder};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Work};

// All of these are estimates.

/// The proof may take this many of the present round.
const PROOF_ROUNDS: f64 = 4.0;
/// An order is given up once one table would take this part of the memory.
const LARGEST_TABLE: f64 = 1.0 / 16.0;

#[derive(Default)]
pub(in crate::search) enum TreeProgramme {
    #[default]
    Waiting,
    Ordering(TreeOrder),
    Planned(Decomposition),
}

impl Method<'_> for TreeProgramme {
    /// Only the search for an order is held to these.
    fn shares(&self, search: &Search) -> RangeInclusive<f64> {
        if search.problem.has_pattern() { 1.0 / 16.0..=1.0 / 16.0 } else { 1.0 / 2.0..=1.0 / 2.0 }
    }

    fn advance(&mut self, search: &mut Search, work: Work) -> Result<Turn, Limit> {
        let (control, cost, round) = (search.control, search.best.cost, search.round);
        let listing = search.listing()?;
        let (network, memory) = (&listing.network, listing.budget(work).memory);
        if matches!(self, Self::Waiting) && TreeOrder::setup_work(network) <= work {
            let entries = (memory * LARGEST_TABLE / Bytes::of::<u32>(1)) as u64;
            let widest = entries.max(1).ilog(network.states.into());
            control.begin("looking for a tree decomposition");
            *self = Self::Ordering(TreeOrder::new(network, widest as usize, control)?);
        }
        if let Self::Ordering(order) = self {
            control.begin("looking for a tree decomposition");
            if let Some(vertices) = order.advance(work, control)? {
                *self = Self::Planned(Decomposition::new(network, vertices, control)?);
            } else if order.is_too_wide() {
                return Ok(Turn::Done);
            }
        }
        let Self::Planned(decomposition) = self else { return Ok(Turn::Again) };
        if decomposition.memory > memory || !Decomposition::can_count(network, cost) {
            return Ok(Turn::Done);
        } else if decomposition.work > round * PROOF_ROUNDS {
            return Ok(Turn::Waiting);
        }
        control.begin("dynamic programme on a tree");
        let mut finished = Ok(());
        search.for_each_instance(|Task { listing, instance, .. }| {
            // Its plan does not shrink with the memory, so it is not tried again.
            finished = finished.and_then(|()| decomposition.solve(&listing.network, instance, control));
            Ok(())
        })?;
        finished.map(|()| Turn::Done)
    }
}
