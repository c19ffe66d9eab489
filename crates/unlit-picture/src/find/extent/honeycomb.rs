//! The extent of a board of hexagons.

use std::collections::BTreeSet;

use super::{CLOSE, Extent};
use crate::find::survey::Survey;
use crate::lattice::{self, Block, MAX_SIDE, Site};
use crate::options::{Options, Tiling};

/// Spreads from cell to cell, since hexagonal boards come in many outlines.
pub(super) fn find(survey: &mut Survey, options: &Options) -> Option<Extent> {
    let seen: BTreeSet<Site> = survey.proposal.seen.iter().copied().collect();
    let mut queue: Vec<Site> = seen.iter().copied().filter(|&site| company(&seen, site) >= 2).collect();
    survey.learn(&queue);

    let (mut cells, mut is_close) = (BTreeSet::new(), false);
    while let Some(site) = queue.pop() {
        if cells.contains(&site) || site[0].abs().max(site[1].abs()) > MAX_SIDE {
            continue;
        }
        // A site amid cells is one, whatever covers it.
        let weight = survey.evidence(site).weight();
        if weight > 0.0 || company(&cells, site) >= 4 && weight > -1.0 || company(&cells, site) >= 5 {
            cells.insert(site);
            queue.extend(neighbours(site));
        }
        is_close |= weight.abs() < CLOSE / 2.0;
    }
    drop_nooks(survey, &mut cells);
    let mut sites: Vec<Site> = cells.iter().copied().filter(|&site| company(&cells, site) >= 2).collect();
    sites.sort_unstable_by_key(|&[column, row]| [row, column]);

    // A square board seen from a corner is a rhombus on a hexagonal lattice.
    let slanted = sites.iter().map(|&[column, row]| [column + row, row]);
    let tilted = sites.iter().map(|&[column, row]| [column + row, column]);
    let blocks = [Block::around(sites.iter().copied())?, Block::around(slanted)?, Block::around(tilted)?];
    if options.tiling.is_none() && blocks.iter().any(|block| 10 * sites.len() >= 9 * block.area()) {
        return None;
    }
    let shape = lattice::shape_of(Tiling::Hexagonal, &sites);
    let is_symmetric = shape.iter().eq(shape.iter().rev());
    let is_triangle = shape[0].len().abs_diff(shape[shape.len() - 1].len()) == shape.len() - 1;
    let is_irregular = shape.iter().flatten().any(|is_cell| !is_cell) || !(is_symmetric || is_triangle);
    let is_doubtful = is_close || is_irregular;
    Some(Extent { sites, is_doubtful })
}

/// Drops the sites at the rim that only borrow the outlines of the cells beside them. No blob was seen at such a
/// site, and its inside is much more like what is around the board than like any cell.
fn drop_nooks(survey: &mut Survey, cells: &mut BTreeSet<Site>) {
    let (sure, suspect): (Vec<Site>, Vec<Site>) =
        cells.iter().partition(|&&site| survey.proposal.has_seen(site) || company(cells, site) == 6);
    let beside = suspect.iter().flat_map(|&site| neighbours(site));
    let outside: Vec<Site> = beside.filter(|site| !cells.contains(site)).collect();
    for site in suspect {
        let [from_cells, from_outside] =
            [&sure, &outside].map(|sites| survey.novelty(site, sites.iter().copied()));
        if from_cells > 4.0 + 2.0 * from_outside {
            cells.remove(&site);
        }
    }
}

/// On a hexagonal lattice.
fn neighbours([column, row]: Site) -> [Site; 6] {
    [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]].map(|[right, down]| [column + right, row + down])
}

/// How many of a site's neighbours are among these.
fn company(sites: &BTreeSet<Site>, site: Site) -> usize {
    neighbours(site).iter().filter(|other| sites.contains(*other)).count()
}
