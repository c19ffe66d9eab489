//! Finds the board's cells in the picture.
//!
//! `regions` cuts the picture up. From the pieces, `repeats` and `seamless` propose lattices, most of them wrong.
//! `extent` finds how much of each lattice holds cells, and `candidate` scores the result.

mod appearance;
mod blobs;
mod candidate;
mod corners;
mod extent;
mod proposal;
mod regions;
mod repeats;
mod seamless;
mod survey;

use std::collections::BTreeMap;

use blobs::Blob;
pub(crate) use candidate::Candidate;
use candidate::LEAST_SCORE;
use proposal::Proposal;
use survey::Survey;

use crate::error::Error;
use crate::options::Options;
use crate::pyramid::Pyramid;

/// The number of sites of about one area after which no more are looked at. Each doubling of area has this to
/// itself, so that a patterned background does not use up the board's share.
const MOST_WORK: usize = 600;
/// A candidate elsewhere in the picture is a rival if it has this share of the best score.
const RIVALRY: f32 = 0.7;
/// A score or a line of buttons can pass for a lone row, so less will do there.
const ROW_RIVALRY: f32 = 0.4;
/// A candidate of another size puts the size in doubt if it has this share of the best score.
const DEAD_HEAT: f32 = 0.9;
/// A proposal is passed over if its promise is less than this share of the best score so far.
const HOPELESS: f32 = 0.3;

pub(crate) struct Found {
    pub board: Candidate,
    /// Whether the picture has a second board, nearly as good.
    pub has_rival: bool,
}

pub(crate) fn board(pyramid: &Pyramid, options: &Options) -> Result<Found, Error> {
    if let Some(corners) = options.corners {
        return Ok(Found { board: corners::between(pyramid, corners, options)?, has_rival: false });
    }
    let mut candidates = candidates(pyramid, options);
    candidates.retain(Candidate::is_credible);
    while let Some(alias) =
        candidates.iter().position(|one| candidates.iter().any(|other| one.is_alias_of(other)))
    {
        candidates.swap_remove(alias);
    }
    candidates.sort_by(|a, b| a.score.total_cmp(&b.score));
    let mut board = candidates.pop().ok_or(Error::NoBoard)?;
    let is_row = board.sites.iter().all(|site| site[1] == board.sites[0][1]);
    let rivalry = if is_row { ROW_RIVALRY } else { RIVALRY };
    let has_rival =
        candidates.iter().any(|other| other.score >= rivalry * board.score && !board.covers(other));
    board.has_doubtful_size |= candidates
        .iter()
        .any(|other| other.score >= DEAD_HEAT * board.score && other.sites.len() != board.sites.len());
    Ok(Found { board, has_rival })
}

fn candidates(pyramid: &Pyramid, options: &Options) -> Vec<Candidate> {
    let (mut blobs, mut proposals) = (Vec::new(), Vec::new());
    regions::for_each(pyramid, |region| {
        blobs.extend(Blob::of(region));
        proposals.extend(seamless::propose(region));
    });
    proposals.extend(repeats::propose(&blobs));
    proposals.retain(|proposal| options.allows(proposal.lattice.tiling));
    proposals.sort_by(|a, b| b.promise.total_cmp(&a.promise));

    let mut candidates: Vec<Candidate> = Vec::new();
    let mut work_by_octave = BTreeMap::new();
    for (index, proposal) in proposals.iter().enumerate() {
        let best = candidates.iter().map(|candidate| candidate.score).fold(LEAST_SCORE, f32::max);
        if proposal.promise / pyramid.area().sqrt() < HOPELESS * best {
            break;
        }
        let octave = proposal.lattice.frame(proposal.seen[0]).area().log2() as i32;
        let work = work_by_octave.entry((octave, proposal.is_seamless)).or_insert(0);
        if *work > MOST_WORK || proposals[..index].iter().any(|earlier| repeats_earlier(proposal, earlier)) {
            continue;
        }
        let mut survey = Survey::new(pyramid, proposal);
        if let Some(extent) = extent::find(&mut survey, options).filter(|extent| extent.sites.len() >= 4) {
            candidates.push(Candidate::judge(&mut survey, extent, options));
        }
        *work += survey.work();
    }
    candidates
}

/// Whether a proposal has seen nothing that an earlier one, on the same lattice, has not.
fn repeats_earlier(proposal: &Proposal, earlier: &Proposal) -> bool {
    let is_known = |&site| {
        let frame = proposal.lattice.frame(site);
        let (twin, error) = earlier.lattice.nearest(frame.centre);
        error < 0.06
            && earlier.has_seen(twin)
            && (earlier.lattice.frame(twin).area() / frame.area() - 1.0).abs() < 0.2
    };
    proposal.is_seamless == earlier.is_seamless
        && proposal.lattice.tiling == earlier.lattice.tiling
        && proposal.seen.iter().all(is_known)
}
