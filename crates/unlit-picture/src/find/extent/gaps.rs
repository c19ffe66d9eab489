//! Judges each site in and around a rectangle as a cell or a gap.
//!
//! A site beyond the rectangle is a cell if it is the twin of one within. A site is bare if the background runs into
//! it unbroken. Bare sites are gaps if the others show all the states, and are otherwise dark cells.

use std::collections::BTreeSet;

use super::{CLOSE, Extent};
use crate::find::survey::Survey;
use crate::geometry::{Point, point};
use crate::lattice::{Block, MAX_SIDE, Side, Site, beside};
use crate::sort::{Divisions, Looks};
use crate::statistics::{evenly, mean};

/// The steps of colour that count as a cell's edge: where the outline of a cell is plain to see, and where it is not.
const FAINT_EDGE: f32 = 3.0;
const BOLD_EDGE: f32 = 9.0;
/// With a larger share of bare sites that cut the others apart, they are a state.
const MOST_SCATTERED: f32 = 0.25;

type Sites = BTreeSet<Site>;

pub(super) enum Outline {
    /// Each site of the block holds a cell.
    Full(Block),
    /// The same, but the dark ones cannot be seen.
    PartlyUnseen(Block),
    Shaped(Extent),
}

pub(super) fn outline(survey: &mut Survey, block: Block, states: u8) -> Outline {
    if survey.proposal.is_seamless || block.area() < 4 || survey.weigh(block.sites()) < CLOSE / 2.0 {
        return Outline::Full(block);
    }
    let twins = twins(survey, block);
    let bounds = Block::around(block.sites().chain(twins.iter().copied())).unwrap_or(block);
    let bare = bare_sites(survey, bounds);
    if bare.is_empty() && bounds == block {
        return Outline::Full(block);
    }
    let counts = count_looks(survey, &twins, states);
    let is_scattered = bare.len() as f32 > MOST_SCATTERED * bounds.area() as f32 && !is_connected(&twins);
    if !bare.is_empty() && (counts.len() == 1 || is_scattered) {
        return Outline::PartlyUnseen(bounds);
    }

    // Whatever else is in line with a cell that sticks out is a covered cell, or a title or a button.
    let bounds = Block::around(twins.iter().copied()).unwrap_or(bounds);
    let others: Vec<Site> =
        bounds.sites().filter(|site| !bare.contains(site) && !twins.contains(site)).collect();
    let (covered, foreign): (Vec<Site>, Vec<Site>) = others.iter().partition(|&&site| {
        survey.evidence(site).weight() > 0.0 || survey.showing_through(site, block).is_some()
    });
    let cells: Sites = twins.iter().chain(&covered).copied().collect();
    // Where cells have the background's colour, a gap may be a cell whose outline is faint.
    let examples: Vec<Site> = twins.iter().copied().take(64).collect();
    let may_be_cells = bare.iter().any(|&site| survey.novelty(site, examples.iter().copied()) < FAINT_EDGE);
    let is_sparse = |side| mean(bounds.line(side, 0).map(|site| f32::from(cells.contains(&site)))) < 0.5;
    let is_odd = may_be_cells || !foreign.is_empty() || Side::ALL.into_iter().any(is_sparse);
    let may_be_a_state = cells.len() < bounds.area() && (counts.len() < states.into() || counts.contains(&1));
    let has_weak_cell =
        covered.iter().any(|&site| !block.contains(site) && survey.evidence(site).weight() < CLOSE);
    let mut beyond = cells.iter().flat_map(|&site| beside(site)).filter(|&site| !bounds.contains(site));
    let may_go_on = beyond.any(|site| survey.evidence(site).weight() > CLOSE);
    let is_doubtful = is_odd && !is_symmetric(&cells, bounds) || may_be_a_state || has_weak_cell || may_go_on;
    Outline::Shaped(Extent {
        sites: bounds.sites().filter(|site| cells.contains(site)).collect(),
        is_doubtful,
    })
}

/// The sites in a block, or joined to it, that have both the outline and the inside of another cell.
fn twins(survey: &mut Survey, block: Block) -> Sites {
    let mut examples = survey.examples_in(block);
    examples.retain(|&site| survey.evidence(site).weight() > CLOSE && !is_bare(survey, site));
    let tolerance = survey.tolerance(&examples);
    let surround = survey.surround(block);
    let (mut twins, mut met) = (Sites::new(), block.sites().collect::<Sites>());
    let mut queue: Vec<Site> = block.sites().collect();
    while let Some(site) = queue.pop() {
        // Without neighbours a cell has another outline, so a colour that is not the background's makes up for it.
        let stands_out = survey.appearance(site).colour.distance(surround) > 3.0 * BOLD_EDGE;
        let is_twin = (stands_out || survey.evidence(site).weight() > CLOSE / 2.0)
            && survey.is_in_view(site)
            && survey.novelty(site, examples.iter().copied()) <= tolerance
            && !is_bare(survey, site);
        if is_twin && site[0].abs().max(site[1].abs()) <= MAX_SIDE {
            twins.insert(site);
            queue.extend(beside(site).into_iter().filter(|&next| met.insert(next)));
        }
    }
    twins
}

/// The bare sites of a block, with those that only the cells around them enclose.
fn bare_sites(survey: &mut Survey, block: Block) -> Sites {
    let mut bare: Sites = block.sites().filter(|&site| is_bare(survey, site)).collect();
    let examples: Vec<Site> = evenly(&bare.iter().copied().collect::<Vec<_>>(), 16).copied().collect();
    let enclosed: Sites = block
        .sites()
        .filter(|&site| !bare.contains(&site) && survey.novelty(site, examples.iter().copied()) < FAINT_EDGE)
        .collect();
    // An edge between two sites of the background's colour is no loan from a neighbour: such cells are outlined.
    let is_outlined = |&site: &Site| beside(site).iter().any(|next| enclosed.contains(next));
    if !enclosed.iter().any(is_outlined) {
        bare.extend(enclosed);
    } else if 2 * enclosed.iter().filter(|&&site| is_open(survey, site, 2.0 * BOLD_EDGE)).count()
        > enclosed.len()
    {
        // But if those edges are faint, noise may have hidden others.
        bare.clear();
    }
    bare
}

fn is_bare(survey: &mut Survey, site: Site) -> bool {
    let edge = if survey.evidence(site).weight() > CLOSE { FAINT_EDGE } else { BOLD_EDGE };
    is_open(survey, site, edge)
}

/// Whether no edge so strong is in a site, or parts it from the next site or from the gutters at its corners.
fn is_open(survey: &mut Survey, site: Site, edge: f32) -> bool {
    const STEP: f32 = 0.025;
    let frame = survey.proposal.lattice.frame(site);
    let (pyramid, look) = (survey.pyramid, survey.appearance(site));
    // Each way leads from the inside to a side or a corner, and from there straight on, past where an edge would be.
    let is_clear = |&(exit, onward): &(Point, Point)| {
        let ends = [exit * 0.5, exit * 0.5 + onward * 0.3];
        // Beyond the picture nothing can be seen, which is not the same as no edge. Most ways fail at a glance.
        if !pyramid.contains(frame.at(ends[1]))
            || pyramid
                .sample(&frame, ends.into_iter(), STEP)
                .iter()
                .any(|end| end.distance(look.colour) > 5.0 * edge)
        {
            return false;
        }
        let out = (8..20_u8).map(|step| exit * (f32::from(step) * STEP));
        let on = (0..12_u8).map(|step| ends[0] + onward * (f32::from(step) * STEP));
        pyramid.sample(&frame, out.chain(on), STEP).windows(4).all(|four| four[0].distance(four[3]) < edge)
    };
    let ways = beside([0, 0]).into_iter().flat_map(|[right, down]| {
        let onward = point(right as f32, down as f32);
        [-1.0, 0.0, 1.0].map(|aside| (onward + point(onward.y, onward.x) * aside, onward))
    });
    look.roughness < edge && ways.filter(is_clear).nth(1).is_some()
}

/// How many of some cells have each of their looks.
fn count_looks(survey: &mut Survey, cells: &Sites, states: u8) -> Vec<usize> {
    if cells.is_empty() {
        return vec![0];
    }
    let patches = cells.iter().map(|&cell| survey.appearance(cell).inside.clone()).collect();
    let places: Vec<_> = cells.iter().map(|&cell| survey.proposal.lattice.centre(cell)).collect();
    let looks = Looks::up_to(states.into(), &Divisions::new(patches, &places));
    (0..looks.templates.len()).map(|look| looks.count(look)).collect()
}

fn is_connected(sites: &Sites) -> bool {
    let mut rest = sites.clone();
    let mut queue: Vec<Site> = rest.pop_first().into_iter().collect();
    while let Some(site) = queue.pop() {
        queue.extend(beside(site).into_iter().filter(|next| rest.remove(next)));
    }
    rest.is_empty()
}

/// Whether the cells are the same after a half turn, which chance seldom brings about.
fn is_symmetric(cells: &Sites, Block { low, high }: Block) -> bool {
    cells.iter().all(|cell| cells.contains(&[0, 1].map(|axis| low[axis] + high[axis] - cell[axis])))
}
