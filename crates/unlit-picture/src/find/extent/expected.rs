//! Extends or trims the cells that were found to the shape that the caller expects.

use std::collections::BTreeSet;

use super::{CLOSE, Extent};
use crate::find::survey::Survey;
use crate::lattice::{self, Block, Site};
use crate::statistics::least;

/// Lays the shape where the evidence for its cells is greatest. If it would leave the picture, or has little to do
/// with what was found, that stays as it is.
pub(super) fn fit(survey: &mut Survey, found: Extent, shape: &[Vec<bool>]) -> Extent {
    let cells = lattice::sites_of(survey.proposal.lattice.tiling, shape);
    let (Some(from), Some(to)) = (Block::around(cells.clone()), Block::around(found.sites.clone())) else {
        return found;
    };
    if cells.len() > 3 * found.sites.len() || found.sites.len() > 2 * cells.len() {
        return found;
    }
    // Along each axis, the shorter of the two lies within the longer.
    let flush =
        [[from.low, to.low], [from.high, to.high]].map(|[from, to]| [to[0] - from[0], to[1] - from[1]]);
    let shifts = Block::around(flush).into_iter().flat_map(Block::sites);
    let shifted = |[right, down]: Site| cells.iter().map(move |&[column, row]| [column + right, row + down]);
    let in_view: Vec<Site> =
        shifts.filter(|&shift| shifted(shift).all(|site| survey.is_in_view(site))).collect();
    let mut worth = |shift| shifted(shift).map(|site| survey.evidence(site).weight()).sum::<f32>();
    let places: Vec<(Site, f32)> = in_view.into_iter().map(|shift| (shift, worth(shift))).collect();
    let Some(&(shift, best)) = least(&places, |place| -place.1) else { return found };

    let sites: Vec<Site> = shifted(shift).collect();
    let is_tied = places.iter().filter(|place| place.1 > best - 1.0).count() > 1;
    // A hole in the shape may hide anything, but cells beyond its bounds mean that it is for another board.
    let bounds = Block::around(shifted(shift)).unwrap_or(to);
    let (kept, dropped): (Vec<Site>, Vec<Site>) =
        found.sites.iter().partition(|&&site| bounds.contains(site));
    let drops_cells = !dropped.is_empty() && !survey.are_foreign(&dropped, bounds);
    let kept: BTreeSet<Site> = kept.into_iter().collect();
    let adds_others = survey.weigh(sites.iter().copied().filter(|site| !kept.contains(site))) < -2.0 * CLOSE;
    if adds_others && 2 * sites.len() > 3 * found.sites.len() {
        return found;
    }
    // Where dark cells cannot be seen, the size leaves open which blank lines are the board's.
    let may_slide = found.is_doubtful && survey.can_slide(bounds);
    Extent { sites, is_doubtful: is_tied || drops_cells || adds_others || may_slide }
}
