//! Judges how much a set of sites looks like a board.

use std::collections::BTreeMap;

use super::proposal::prominence;
use super::survey::Survey;
use crate::colour::Patch;
use crate::geometry::Point;
use crate::lattice::{self, Block, Lattice, Site};
use crate::options::{Options, Tiling};
use crate::sort::Looks;
use crate::statistics::mean;

/// A board that the picture may show.
#[derive(Debug)]
pub(crate) struct Candidate {
    pub lattice: Lattice,
    /// In reading order.
    pub sites: Vec<Site>,
    /// How well its cells repeat, and how well a few looks account for them: from 0 to 1.
    pub quality: f32,
    /// Its quality, weighed by how likely such a board is to be the subject of a picture.
    pub score: f32,
    pub is_seamless: bool,
    pub has_doubtful_size: bool,
}

impl Candidate {
    pub(super) fn judge(
        survey: &mut Survey,
        sites: Vec<Site>,
        has_doubtful_size: bool,
        options: &Options,
    ) -> Self {
        let (lattice, is_seamless) = (survey.proposal.lattice, survey.proposal.is_seamless);
        let patches: Vec<Patch> = sites.iter().map(|&site| survey.appearance(site).inside.clone()).collect();
        let centres: Vec<Point> = sites.iter().map(|&site| lattice.centre(site)).collect();
        let looks = Looks::of(&patches, &centres, options.states.into());
        let quality = survey.repetition(&sites) * (0.5 + 0.5 * looks.explained);

        let shape = lattice::shape_of(&lattice::rows(lattice.tiling, &sites));
        let is_oblong = lattice.tiling == Tiling::Square && shape.len() != shape[0].len();
        let odds = [
            (options.shape.as_ref() == Some(&shape), 1.6),
            (options.shape.is_none() && is_oblong, 0.85),
            // Wallpaper, graph paper and rows of icons have one look.
            (looks.templates.len() == 1, 0.6),
            (has_doubtful_size, 0.85),
            (is_seamless, 0.6 * variety(&sites, &looks.labels).powi(2)),
        ];
        let odds: f32 = odds.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
        let area: f32 = sites.iter().map(|&site| lattice.frame(site).area()).sum();
        let share = area / (survey.pyramid.size.x * survey.pyramid.size.y);
        let score = prominence(sites.len(), share) * quality * quality * odds;
        Self { lattice, sites, quality, score, is_seamless, has_doubtful_size }
    }

    /// Whether a place is in one of its cells.
    pub(super) fn covers(&self, place: Point) -> bool {
        self.sites.contains(&self.lattice.nearest(place).0)
    }
}

/// The share of the inner borders between columns and between rows along which the look changes somewhere.
/// Without seams, nothing else shows that those borders exist.
fn variety(sites: &[Site], labels: &[usize]) -> f32 {
    let Some(block) = Block::around(sites.iter().copied()) else { return 0.0 };
    let label_at: BTreeMap<Site, usize> = sites.iter().copied().zip(labels.iter().copied()).collect();
    let changes_after = |axis: usize, line: i32| {
        label_at.iter().filter(|(site, _)| site[axis] == line).any(|(&site, label)| {
            let mut next = site;
            next[axis] += 1;
            label_at.get(&next).is_some_and(|other| other != label)
        })
    };
    let borders =
        [0, 1].into_iter().flat_map(|axis| (block.low[axis]..block.high[axis]).map(move |line| (axis, line)));
    mean(borders.map(|(axis, line)| f32::from(changes_after(axis, line))))
}
