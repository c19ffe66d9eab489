//! The programme along a [tree decomposition](crate::search::tree). It looks for an order with a part of each round,
//! waits for a round that covers its work, and then settles the board.

use crate::search::method::{Method, Search, Task, Turn};
use crate::search::tree::{Decomposition, TreeOrder};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Work};

// All of these are estimates.

/// The part of a round that goes into the order, where a pattern says what the buttons do and where they are listed.
const PATTERN_SHARE: f64 = 1.0 / 16.0;
const LIST_SHARE: f64 = 1.0 / 2.0;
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
    fn advance(&mut self, search: &mut Search, work: Work) -> Result<Turn, Limit> {
        let (control, cost) = (search.control, search.best.cost);
        let listing = search.listing()?;
        let (network, memory) = (&listing.network, listing.budget(work).memory);
        let share = work * if network.is_listed() { LIST_SHARE } else { PATTERN_SHARE };
        if matches!(self, Self::Waiting) && TreeOrder::setup_work(network) <= share {
            let entries = (memory * LARGEST_TABLE / Bytes::of::<u32>(1)) as u64;
            let widest = entries.max(1).ilog(network.states.into());
            control.begin("looking for a tree decomposition");
            *self = Self::Ordering(TreeOrder::new(network, widest as usize, control)?);
        }
        if let Self::Ordering(order) = self {
            control.begin("looking for a tree decomposition");
            if let Some(vertices) = order.advance(share, control)? {
                *self = Self::Planned(Decomposition::new(network, vertices, control)?);
            } else if order.is_too_wide() {
                return Ok(Turn::Done);
            }
        }
        let Self::Planned(decomposition) = self else { return Ok(Turn::Again) };
        if decomposition.memory > memory || !Decomposition::can_count(network, cost) {
            return Ok(Turn::Done);
        } else if decomposition.work > work * PROOF_ROUNDS {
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
