//! Judges how much a set of sites looks like a board.

use std::collections::BTreeMap;

use super::appearance::{Appearance, agreements};
use super::extent::Extent;
use super::proposal::prominence;
use super::survey::{Evidence, Survey};
use crate::colour::{Colour, Patch, contrast, difference, median_patch};
use crate::geometry::{Frame, Point};
use crate::lattice::{self, Block, Lattice, Side, Site};
use crate::options::{Options, Tiling};
use crate::sort::{Divisions, Looks};
use crate::statistics::{evenly, mean};

/// A candidate with less quality or a lower score is no board.
const LEAST_QUALITY: f32 = 0.45;
pub(super) const LEAST_SCORE: f32 = 0.022;
/// What a cell that cannot be seen counts for, beside one that can.
const BLANK_WORTH: f32 = 0.5;
/// A cell whose outline agrees less than this with the others of its look is a misfit.
const LEAST_AGREEMENT: f32 = 0.4;
/// One with nothing on it agrees better than this, unless its outline is only that of the cells around it.
const PLAIN_AGREEMENT: f32 = 0.7;
/// What cells count for that are one design in any number of colours, beside cells that have just a few looks.
const RECOLOURED_WORTH: f32 = 0.85;

/// A board that the picture may show.
#[derive(Debug)]
pub(crate) struct Candidate {
    pub lattice: Lattice,
    /// In reading order.
    pub sites: Vec<Site>,
    /// In pixels.
    pub area: f32,
    /// How well its cells repeat, and how well a few looks account for them: from 0 to 1.
    pub quality: f32,
    /// Its quality, weighed by how likely such a board is to be the subject of a picture.
    pub score: f32,
    pub has_doubtful_size: bool,
    /// Whether some of its sites may be no cells. That is no reason to pass it over.
    pub has_odd_cells: bool,
}

impl Candidate {
    pub(super) fn judge(survey: &mut Survey, extent: Extent, options: &Options) -> Self {
        let Extent { sites, is_doubtful: has_doubtful_size, .. } = extent;
        let (lattice, is_seamless) = (survey.proposal.lattice, survey.proposal.is_seamless);
        let frames: Vec<Frame> = sites.iter().map(|&site| lattice.frame(site)).collect();
        let appearances: Vec<_> = sites.iter().map(|&site| survey.appearance(site)).collect();
        let patches: Vec<Patch> = appearances.iter().map(|look| look.inside.clone()).collect();
        let centres: Vec<Point> = frames.iter().map(|frame| frame.centre).collect();
        // A large honeycomb is no accident, so it is found even under rules with too few states, and then refused.
        let is_honeycomb = lattice.tiling == Tiling::Hexagonal && sites.len() >= 19;
        let most_looks = options.expected_states().max(if is_honeycomb { 6 } else { 2 });
        let recoloured = RECOLOURED_WORTH * explained_by_colour(&patches);
        let looks = Looks::up_to(most_looks.into(), &Divisions::new(patches, &centres));

        let shown: Vec<usize> = (0..sites.len())
            .filter(|&cell| is_seamless || survey.evidence(sites[cell]) != Evidence::Blank)
            .collect();
        let outlines: Vec<_> = shown.iter().map(|&cell| (&*appearances[cell], looks.labels[cell])).collect();
        let fits = if is_seamless { Vec::new() } else { fits(&outlines) };
        let repetition = if is_seamless {
            variety(&sites, &looks.labels)
                * mean(looks.confidences.iter().map(|&confidence| f32::from(confidence > 0.7)))
        } else {
            // Misfits count a second time: a board has one or two, under a cursor, and a chance pattern has many.
            mean(fits.iter().copied()).max(0.0)
                * mean(fits.iter().map(|&fit| f32::from(fit >= LEAST_AGREEMENT)))
        };
        let quality =
            repetition * (0.3 + 0.7 * looks.explained.max(if is_seamless { 0.0 } else { recoloured }));

        let shape = lattice::shape_of(lattice.tiling, &sites);
        let is_square = lattice.tiling == Tiling::Square;
        let is_oblong =
            options.shape.is_none() && is_square && shape.len() != shape[0].len() && shape.len() > 1;
        let filled = sites.len() as f32 / shape.iter().map(Vec::len).sum::<usize>() as f32;
        let Frame { across, down, .. } = frames[frames.len() / 2];
        let is_level =
            across.x.abs().max(across.y.abs()) > 0.995 * across.length() && across.cosine(down).abs() < 0.1;
        let aspect = (across.length() / down.length()).min(down.length() / across.length());
        let odds = [
            (options.shape.as_ref() == Some(&shape), 1.6),
            (is_oblong, 0.8),
            (shape.len() == 1, if looks.templates.len() == 1 { 0.2 } else { 0.6 }),
            (is_square, filled.sqrt()),
            // A hexagon is also a slanted square without two of its corners.
            (is_square && filled < 1.0 && across.cosine(down).abs() > 0.25, 0.5),
            (has_doubtful_size, if is_square { 0.85 } else { 0.6 }),
            (is_seamless, 0.6),
            // Graph paper and rows of icons have one look, and wallpaper has no end.
            (looks.templates.len() == 1, 0.6),
            (sites.len() > 64 && runs_off(survey, &sites), 0.4),
            // A slanted or stretched lattice can be drawn through any board, taking in some of its cells.
            (!is_level, if shown.len() < sites.len() { 0.5 } else { 0.9 }),
            (is_square, (aspect / 0.7).min(1.0)),
        ];
        let odds: f32 = odds.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
        let seen = BLANK_WORTH + (1.0 - BLANK_WORTH) * shown.len() as f32 / sites.len() as f32;
        let area: f32 = frames.iter().map(Frame::area).sum();
        let share = seen * area / survey.pyramid.area();
        let score = prominence(shown.len(), share) * quality.powi(3) * odds;
        // Most boards are square, so a poor fit that is not has likely lost or gained a line.
        let has_doubtful_size = has_doubtful_size || is_oblong && (quality < 0.85 || is_seamless);
        let may_have_gap =
            fits.iter().zip(&outlines).any(|(&fit, (cell, _))| fit < PLAIN_AGREEMENT && cell.is_plain);
        // These may be a lone row and its buttons.
        let is_ragged = shape.len() == 2 && filled < 1.0;
        Self {
            lattice,
            sites,
            area,
            quality,
            score,
            has_doubtful_size,
            has_odd_cells: may_have_gap || is_ragged,
        }
    }

    /// Whether it is only a coarser lattice through the cells of a better candidate.
    pub(super) fn is_alias_of(&self, other: &Self) -> bool {
        other.quality > self.quality + 0.1
            && other.sites.len() > 2 * self.sites.len()
            && other.area > 0.5 * self.area
            && other.covers(self)
    }

    /// Whether it is a board at all. A few rows of unsure extent are more likely buttons or text.
    pub(super) fn is_credible(&self) -> bool {
        let thinnest =
            Block::around(self.sites.iter().copied()).map_or(0, |block| block.size()[0].min(block.size()[1]));
        let is_sketchy = self.has_doubtful_size && (thinnest < 3 || self.score < 2.0 * LEAST_SCORE);
        self.quality >= LEAST_QUALITY && self.score >= LEAST_SCORE && !is_sketchy
    }

    /// Whether most cells of another candidate are in its own.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let is_within = |site| self.sites.contains(&self.lattice.nearest(other.lattice.centre(site)).0);
        mean(evenly(&other.sites, 16).map(|&site| f32::from(is_within(site)))) >= 0.5
    }
}

/// How well the outline of each cell agrees with those of its own look, or else with all.
fn fits(cells: &[(&Appearance, usize)]) -> Vec<f32> {
    let mut best = agreements(&cells.iter().map(|cell| cell.0).collect::<Vec<_>>());
    for look in 0..=cells.iter().map(|cell| cell.1).max().unwrap_or(0) {
        let members: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell].1 == look).collect();
        let outlines: Vec<&Appearance> = members.iter().map(|&cell| cells[cell].0).collect();
        for (cell, agreement) in members.into_iter().zip(agreements(&outlines)) {
            best[cell] = best[cell].max(agreement);
        }
    }
    best
}

/// The share of the variation in some cells that one design accounts for, if each cell may have its own colour.
fn explained_by_colour(patches: &[Patch]) -> f32 {
    let design = |patch: &Patch| {
        let colour = Colour::mean(patch);
        patch.iter().map(|&sample| sample - colour).collect()
    };
    let designs: Vec<Patch> = patches.iter().map(design).collect();
    let usual = median_patch(&evenly(&designs, 9).collect::<Vec<_>>());
    let error = mean(designs.iter().map(|design| difference(design, &usual).powi(2)));
    (1.0 - error / (contrast(&patches.concat()).powi(2) + 1.0)).max(0.0)
}

/// Whether the sites reach the picture's edge on three sides.
fn runs_off(survey: &Survey, sites: &[Site]) -> bool {
    let Some(block) = Block::around(sites.iter().copied()) else { return false };
    let is_outside = |site| !survey.is_in_view(site);
    Side::ALL.into_iter().filter(|&side| block.line(side, 1).any(is_outside)).count() >= 3
}

/// How well changes of look bear out a lattice without seams, from 0 to 1. On a board they are common, and nearly
/// every line between rows or columns has some. A few plain panels fit a fine lattice too, but not in that way.
fn variety(sites: &[Site], labels: &[usize]) -> f32 {
    let label_at: BTreeMap<Site, usize> = sites.iter().copied().zip(labels.iter().copied()).collect();
    let mut changes: BTreeMap<(usize, i32), usize> = BTreeMap::new();
    for (&site, label) in &label_at {
        for axis in 0..2 {
            let mut next = site;
            next[axis] += 1;
            if let Some(other) = label_at.get(&next) {
                *changes.entry((axis, site[axis])).or_default() += usize::from(other != label);
            }
        }
    }
    let per_cell = changes.values().sum::<usize>() as f32 / sites.len() as f32;
    mean(changes.values().map(|&count| f32::from(count > 0))).sqrt() * (per_cell / 0.4).min(1.0)
}
