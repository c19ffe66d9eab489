//! Covers a large board with [regions](crate::search::narrow::Regions), several times in each round.

use std::ops::RangeInclusive;

use crate::search::method::{Method, Search, Task, Turn};
use crate::search::narrow::{Covering, Regions};
use unlit_core::Limit;
use unlit_core::control::Work;

// All of these are estimates.

/// Up to so many cells, a beam over the whole board does better than regions.
const FEW_CELLS: usize = 500;
/// The sides of the regions in successive coverings. They vary so that the seams move.
const SIDES: [usize; 6] = [14, 17, 13, 19, 15, 22];
/// The margin around wrong cells grows by one press after this many coverings.
const COVERINGS_PER_MARGIN: usize = 8;
/// Several quick coverings gain more than one slow one, up to this many in a round.
const MOST_COVERINGS: f64 = 3.0;
/// A covering with less work for each cell would achieve nothing.
const LEAST_CELL_WORK: Work = Work::micros(2.0);
/// A covering is expected to take in this many cells for each wrong one, and making it costs as much as solving
/// one cell in so many.
const COVERED_PER_FAULT: usize = 8;
const CELLS_PER_COVERED: usize = 50;

#[derive(Default)]
pub(in crate::search) struct RegionSearch {
    /// How often regions were made, and how often their sides were halved to fit a beam.
    coverings: usize,
    halvings: u32,
}

impl Method<'_> for RegionSearch {
    fn shares(&self, _: &Search) -> RangeInclusive<f64> {
        1.0 / 8.0..=1.0
    }

    fn advance(&mut self, search: &mut Search, work: Work) -> Result<Turn, Limit> {
        let (control, is_last) = (search.control, search.is_last_round()?);
        let listing = search.listing()?;
        let cells = listing.network.cells();
        if !listing.suits_narrow || listing.fits_beam() && cells <= FEW_CELLS {
            return Ok(Turn::Done);
        }
        let covered = (COVERED_PER_FAULT * listing.wrong_cells).clamp(cells / CELLS_PER_COVERED, cells);
        let count = (work / LEAST_CELL_WORK.times(covered)).min(MOST_COVERINGS) as usize;
        if count == 0 && !is_last {
            return Ok(Turn::Waiting);
        }
        for number in 1..=count {
            let Some(covering) = self.next_covering() else { return Ok(Turn::Done) };
            let mut were_narrow = true;
            search.for_each_instance(|Task { listing, instance, .. }| {
                control.begin("regions");
                let budget = listing.budget(work / count as f64);
                let regions = Regions::new(&listing.network, &instance.gap, covering, control)?;
                were_narrow &= regions.improve(instance, budget, control)?;
                // Strips across the whole board bound it better, unless it falls into islands.
                let are_islands = 2 * regions.cells() < cells;
                if are_islands || listing.order.is_none() && number == count {
                    regions.raise_bound(instance, budget, control)?;
                }
                Ok(())
            })?;
            self.coverings += 1;
            self.halvings += u32::from(!were_narrow);
        }
        Ok(Turn::again_if(!is_last))
    }
}

impl RegionSearch {
    /// `None` once even single cells have proved too wide.
    fn next_covering(&self) -> Option<Covering> {
        let side = SIDES[self.coverings % SIDES.len()] >> self.halvings;
        (side > 0).then_some(Covering { side, margin: 1 + self.coverings / COVERINGS_PER_MARGIN })
    }
}
