//! Finds which sites of a lattice are the board's cells.

mod expected;
mod gaps;
mod honeycomb;
mod rectangle;
mod unseen;

use super::survey::{Evidence, Survey};
use crate::lattice::{Block, MAX_SIDE, Site};
use crate::options::{Options, Tiling};
use gaps::Outline;

/// Evidence that is nearer to zero than this is a close call.
const CLOSE: f32 = 0.3;

pub(super) struct Extent {
    /// In reading order.
    pub sites: Vec<Site>,
    /// Whether the board could well have more cells or fewer.
    pub is_doubtful: bool,
}

pub(super) fn find(survey: &mut Survey, options: &Options) -> Option<Extent> {
    let found = match survey.proposal.lattice.tiling {
        Tiling::Square => squares(survey, options)?,
        Tiling::Hexagonal => honeycomb::find(survey, options)?,
    };
    Some(match &options.shape {
        Some(shape) => expected::fit(survey, found, shape),
        None => found,
    })
}

fn squares(survey: &mut Survey, options: &Options) -> Option<Extent> {
    let block = rectangle::find(survey)?;
    let has_blanks = block.sites().any(|site| survey.evidence(site) == Evidence::Blank);
    let whole = |block: Block, is_doubtful| Extent { sites: block.sites().collect(), is_doubtful };
    let extent = match gaps::outline(survey, block, options.expected_states()) {
        Outline::Shaped(extent) => extent,
        Outline::Full(block) if !has_blanks => {
            let (block, is_doubtful) = rectangle::settled(survey, block, options.size());
            whole(block, is_doubtful)
        }
        Outline::Full(block) | Outline::PartlyUnseen(block) => {
            let (block, is_framed) = unseen::with_blank_lines(survey, block, options.size());
            whole(block, !is_framed)
        }
    };
    let [columns, rows] = Block::around(extent.sites.iter().copied())?.size();
    (columns >= 2 && columns.max(rows) <= MAX_SIDE as usize).then_some(extent)
}
