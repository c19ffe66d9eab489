//! Weighs the evidence that each site of a lattice holds a cell.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::appearance::Appearance;
use super::proposal::Proposal;
use crate::colour::{Colour, Patch, contrast, difference, mean_of_pairs, median_patch};
use crate::lattice::{Block, Side, Site};
use crate::pyramid::Pyramid;
use crate::statistics::{evenly, least, mean, median};

/// The most cells that a site is compared with.
const MOST_EXAMPLES: usize = 40;
/// A site counts as a cell if it is this much as like the examples as they are like each other.
const LIKE_ENOUGH: f32 = 0.7;
/// What a blob at a site adds to its evidence.
const SEEN_BONUS: f32 = 0.6;

/// What a site seems to hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Evidence {
    /// From -1 for surely no cell to 1 for surely a cell.
    Weight(f32),
    /// Nothing to see, just as at some sites within the board: a dark cell or bare background.
    Blank,
}

impl Evidence {
    pub fn weight(self) -> f32 {
        match self {
            Self::Weight(weight) => weight,
            Self::Blank => 0.0,
        }
    }
}

pub(super) struct Survey<'a> {
    pub pyramid: &'a Pyramid,
    pub proposal: &'a Proposal,
    appearances: BTreeMap<Site, Rc<Appearance>>,
    /// What has been weighed against the present examples.
    evidence: BTreeMap<Site, Evidence>,
    examples: Vec<(Site, Rc<Appearance>)>,
    /// The likeness that a cell of this board usually has to the nearest example.
    usual: f32,
    /// The inside of cells that have no edges of their own, and how far from it they may be.
    blank: Option<(Patch, f32)>,
}

impl<'a> Survey<'a> {
    pub fn new(pyramid: &'a Pyramid, proposal: &'a Proposal) -> Self {
        Self {
            pyramid,
            proposal,
            appearances: BTreeMap::new(),
            evidence: BTreeMap::new(),
            examples: Vec::new(),
            usual: 1.0,
            blank: None,
        }
    }

    pub fn appearance(&mut self, site: Site) -> Rc<Appearance> {
        let look = || Rc::new(Appearance::of(self.pyramid, &self.proposal.lattice.frame(site)));
        self.appearances.entry(site).or_insert_with(look).clone()
    }

    pub fn is_in_view(&self, site: Site) -> bool {
        self.pyramid.contains(self.proposal.lattice.centre(site))
    }

    /// The number of sites that have been looked at.
    pub fn work(&self) -> usize {
        self.appearances.len()
    }

    /// Learns what cells look like from sites that are taken to be on the board.
    pub fn learn(&mut self, sites: &[Site]) {
        let proposal = self.proposal;
        self.evidence.clear();
        let chosen = evenly(sites, MOST_EXAMPLES).map(|&site| (site, self.appearance(site)));
        let (shown, plain): (Vec<_>, Vec<_>) = chosen
            .partition(|(site, look)| proposal.has_seen(*site) || !(look.is_plain || proposal.is_seamless));
        self.examples = shown;
        let seen = self.examples.iter().filter(|(site, _)| proposal.has_seen(*site));
        self.usual = median(seen.map(|(site, look)| self.likeness(*site, look))).max(0.4);

        let blanks =
            plain.iter().filter(|(site, look)| self.likeness(*site, look) < LIKE_ENOUGH * self.usual);
        let blanks: Vec<&Patch> = blanks.map(|(_, look)| &look.inside).collect();
        let is_a_state =
            !blanks.is_empty() && (proposal.is_seamless || 8 * blanks.len() >= self.examples.len());
        self.blank = is_a_state.then(|| {
            let usual = median_patch(&blanks);
            let spread = median(blanks.iter().map(|blank| difference(blank, &usual)));
            (usual, 6.0 + 3.0 * spread.min(6.0))
        });
    }

    /// The likeness of a site to the nearest example at another site.
    fn likeness(&self, site: Site, look: &Appearance) -> f32 {
        let to = |example: &Appearance| match self.proposal.is_seamless {
            true => 1.0 / (1.0 + (difference(&look.inside, &example.inside) / 15.0).powi(2)),
            false => look.likeness(example),
        };
        self.examples
            .iter()
            .filter(|example| example.0 != site)
            .map(|example| to(&example.1))
            .fold(0.0, f32::max)
    }

    pub fn evidence(&mut self, site: Site) -> Evidence {
        if let Some(&known) = self.evidence.get(&site) {
            return known;
        }
        let evidence = self.examine(site);
        self.evidence.insert(site, evidence);
        evidence
    }

    fn examine(&mut self, site: Site) -> Evidence {
        if !self.is_in_view(site) {
            return Evidence::Weight(-1.0);
        }
        let look = self.appearance(site);
        let excess = (self.likeness(site, &look) / self.usual - LIKE_ENOUGH) / (1.0 - LIKE_ENOUGH);
        let weight = match self.proposal.has_seen(site) {
            true => excess.max(-0.8) + SEEN_BONUS,
            false if excess < 0.0 && self.is_blank(&look.inside) => {
                return Evidence::Blank;
            }
            false => excess,
        };
        Evidence::Weight(weight.clamp(-1.0, 1.0))
    }

    fn is_blank(&self, inside: &[Colour]) -> bool {
        self.blank.as_ref().is_some_and(|(blank, slack)| difference(inside, blank) <= *slack)
    }

    /// Whether these colours are all that of a blank cell.
    pub fn continues_blank(&self, colours: &[Colour]) -> bool {
        self.blank.as_ref().is_some_and(|(blank, slack)| {
            Colour::mean(colours).distance(Colour::mean(blank)).max(2.0 * contrast(colours)) <= *slack
        })
    }

    /// Whether a block could move by a line and only trade blank sites for others.
    pub fn can_slide(&mut self, block: Block) -> bool {
        let mut is_blank =
            |side, lines| block.line(side, lines).all(|site| self.evidence(site) == Evidence::Blank);
        Side::ALL
            .into_iter()
            .any(|side| is_blank(side, 1) && is_blank(Side { outward: -side.outward, ..side }, 0))
    }

    /// The mean evidence for some sites.
    pub fn weigh(&mut self, sites: impl Iterator<Item = Site>) -> f32 {
        mean(sites.map(|site| self.evidence(site).weight()))
    }

    /// How far the inside of a site is from the most alike of those of some others.
    pub fn novelty(&mut self, site: Site, others: impl Iterator<Item = Site>) -> f32 {
        let look = self.appearance(site);
        let others = others.filter(|&other| other != site);
        others.map(|other| difference(&look.inside, &self.appearance(other).inside)).fold(f32::MAX, f32::min)
    }

    /// The usual colour around a block.
    pub fn surround(&mut self, block: Block) -> Colour {
        let ring = Side::ALL.into_iter().flat_map(|side| block.line(side, 1));
        Colour::median(&ring.map(|site| self.appearance(site).colour).collect::<Vec<_>>())
    }

    /// The colour of a cell of a block, if a good part of a site is just as in that cell and not mere background.
    pub fn showing_through(&mut self, site: Site, block: Block) -> Option<Colour> {
        let (look, surround) = (self.appearance(site), self.surround(block));
        let shows = |own: Colour, other| f32::from(own.distance(other) < 7.0 && own.distance(surround) > 7.0);
        let share = |cell: &Appearance| mean_of_pairs(&look.inside, &cell.inside, shows);
        let cells = self.examples_in(block).into_iter().filter(|&cell| cell != site);
        let best = least(cells.map(|cell| self.appearance(cell)), |cell| -share(cell))?;
        (share(&best) > 0.1).then_some(best.colour)
    }

    /// The sites of the examples that are in a block.
    pub fn examples_in(&self, block: Block) -> Vec<Site> {
        self.examples.iter().map(|example| example.0).filter(|&site| block.contains(site)).collect()
    }

    /// The most novelty that one of these cells can have among the others, if it has one of their looks.
    pub fn tolerance(&mut self, cells: &[Site]) -> f32 {
        8.0 + 2.0 * median(cells.iter().map(|&cell| self.novelty(cell, cells.iter().copied())))
    }

    /// The share of some sites that have an inside which is found at none of the other sites of a block. Buttons bear
    /// labels, so if all the sites are plain they are cells in a new colour, and none counts.
    pub fn foreign_share(&mut self, sites: &[Site], block: Block) -> f32 {
        if sites.iter().all(|&site| self.appearance(site).is_plain) {
            return 0.0;
        }
        let mut others = self.examples_in(block);
        others.retain(|site| !sites.contains(site));
        let tolerance = self.tolerance(&others);
        mean(sites.iter().map(|&site| f32::from(self.novelty(site, others.iter().copied()) > tolerance)))
    }

    /// Whether that is true of most.
    pub fn are_foreign(&mut self, sites: &[Site], block: Block) -> bool {
        self.foreign_share(sites, block) > 0.7
    }
}
