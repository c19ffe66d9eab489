//! Proposes lattices on which blobs repeat.
//!
//! A blob and two neighbours suggest a lattice, which predicts where the next blobs are. Each ring of blobs that
//! is found corrects the lattice, so that it follows the perspective of a photo as it spreads.

use std::collections::{BTreeMap, BTreeSet};

use super::blobs::{Blob, Family};
use super::proposal::{Proposal, prominence};
use crate::geometry::{Frame, Homography, Point, point};
use crate::lattice::{Block, Lattice, MAX_SIDE, Site};
use crate::options::Tiling;
use crate::statistics::{least, median};

/// How far a blob may be from its site, in cells.
const TOLERANCE: f32 = 0.17;
/// The distances between neighbours, in their own sizes: from tiles that touch to small lamps on a panel.
const SPACING: std::ops::Range<f32> = 0.85..5.5;
/// The most blobs of a family from which a lattice is grown.
const MOST_SEEDS: usize = 40;

/// Blobs by the sites that they are at.
type Members = BTreeMap<Site, usize>;

pub(super) fn propose(blobs: &[Blob]) -> Vec<Proposal> {
    let mut proposals = Vec::new();
    for family in Family::all(blobs) {
        let mut seeds: Vec<usize> = (0..family.blobs.len()).collect();
        seeds.sort_by_key(|&seed| std::cmp::Reverse(family.blobs[seed].votes));
        // A blob gets a second chance, in case the first lattice through it was a poor one.
        let mut uses = vec![0; seeds.len()];
        let mut seeds_left = MOST_SEEDS;
        for seed in seeds {
            if uses[seed] >= 2 || seeds_left == 0 {
                continue;
            }
            let frames = first_frames(&family, &family.blobs[seed]);
            seeds_left -= usize::from(!frames.is_empty());
            let grown = frames.into_iter().map(|frame| grow(&family, seed, frame));
            let Some(members) = least(grown, |members| -density(members) * members.len() as f32) else {
                continue;
            };
            if members.len() >= 4 {
                for &member in members.values() {
                    uses[member] += 1;
                }
                let places: Vec<_> =
                    members.iter().map(|(&site, &blob)| (site, family.blobs[blob].centre)).collect();
                let size = median(members.values().map(|&blob| family.blobs[blob].size));
                proposals.extend(upright(&places, size));
            }
        }
    }
    proposals
}

/// The cells that a seed would have if its nearest likenesses were its neighbours.
fn first_frames(family: &Family, seed: &Blob) -> Vec<Frame> {
    let others = family.near(seed.centre, SPACING.end * seed.size).map(|index| &family.blobs[index]);
    let mut steps: Vec<Point> = others
        .filter(|other| other.resembles(seed) && 3 * other.votes >= seed.votes)
        .map(|other| other.centre - seed.centre)
        .filter(|step| step.length() >= 0.6 * seed.size)
        .collect();
    steps.sort_by(|a, b| a.length().total_cmp(&b.length()));
    let Some(&across) = steps.first() else { return Vec::new() };
    let is_aside = |step: &Point| step.cosine(across).abs() < 0.75 && step.length() < 3.0 * across.length();
    // The square cell serves where dark cells cannot be seen, and the seed has no second neighbour.
    let downs = steps.iter().copied().find(is_aside).into_iter().chain([point(-across.y, across.x)]);
    let frames = downs.map(|down| Frame { centre: seed.centre, across, down });
    frames.filter(|frame| frame.area().sqrt() >= SPACING.start * seed.size).collect()
}

fn grow(family: &Family, seed: usize, frame: Frame) -> Members {
    let mut lattice = Lattice { tiling: Tiling::Square, map: Homography::affine(frame) };
    let mut members = Members::from([([0, 0], seed)]);
    let mut newest = vec![[0, 0]];
    // Look further only when the nearest ring is bare, since a long step magnifies the lattice's error.
    let (mut reach, mut since_last_look) = (1, newest.clone());
    while reach <= 2 {
        let around = |&[column, row]: &Site| {
            Block { low: [column - reach, row - reach], high: [column + reach, row + reach] }.sites()
        };
        let is_open =
            |site: &Site| !members.contains_key(site) && site[0].abs().max(site[1].abs()) < MAX_SIDE;
        let mut ring: Vec<Site> = newest.iter().flat_map(around).collect();
        ring.sort_unstable();
        ring.dedup();
        let blob_at = |site| Some((site, blob_in(family, &lattice.frame(site), &family.blobs[seed])?));
        let found: Members = ring.into_iter().filter(is_open).filter_map(blob_at).collect();
        if found.is_empty() {
            newest = std::mem::take(&mut since_last_look);
            reach += 1;
            continue;
        }
        (newest, reach) = (found.keys().copied().collect(), 1);
        since_last_look.extend(&newest);
        members.extend(found);
        let places = members.iter().map(|(&site, &blob)| (site, family.blobs[blob].centre));
        lattice = Lattice::fit(Tiling::Square, places).unwrap_or(lattice);
    }
    members
}

/// The blob like the seed that is in the middle of a cell. Of several, a steady and central one is best.
fn blob_in(family: &Family, frame: &Frame, seed: &Blob) -> Option<usize> {
    // Towards the horizon, cells shrink until one blob would serve for many.
    if frame.area().sqrt() < 0.7 * seed.size {
        return None;
    }
    let error = |index: usize| frame.offset_of(family.blobs[index].centre).length();
    let near = family.near(frame.centre, TOLERANCE * frame.across.length().max(frame.down.length()));
    let fitting = near.filter(|&index| error(index) <= TOLERANCE && family.blobs[index].resembles(seed));
    least(fitting, |&index| (error(index) + 0.05) / family.blobs[index].votes as f32)
}

/// The share of the members' places to the right and below that hold members too.
fn density(members: &Members) -> f32 {
    let beside = members.keys().flat_map(|&[column, row]| [[column + 1, row], [column, row + 1]]);
    beside.filter(|site| members.contains_key(site)).count() as f32 / (2 * members.len()) as f32
}

/// Renumbers the sites so that rows are the board's rows, for each tiling that they could have.
///
/// Any two steps that span a cell describe the same lattice. A square board's own two are those in which it fills
/// a rectangle. A hexagonal board's rows follow whichever of its three directions is nearest to level or plumb.
fn upright(places: &[(Site, Point)], blob_size: f32) -> Vec<Proposal> {
    let Some(grown) = Lattice::fit(Tiling::Square, places.iter().copied()) else { return Vec::new() };
    let middle = grown.frame(grown.nearest(Point::mean(places.iter().map(|place| place.1))).0);
    let vector = |[columns, rows]: Site| middle.across * columns as f32 + middle.down * rows as f32;
    let determinant = |a: Site, b: Site| a[0] * b[1] - a[1] * b[0];
    let steps = || Block { low: [-1, -1], high: [1, 1] }.sites();
    let bases =
        || steps().flat_map(|a| steps().map(move |b| [a, b])).filter(|&[a, b]| determinant(a, b).abs() == 1);
    let renumbered = |[a, b]: [Site; 2]| {
        let sign = determinant(a, b);
        places
            .iter()
            .map(move |&(site, place)| ([sign * determinant(site, b), sign * determinant(a, site)], place))
    };
    let block_area =
        |basis| Block::around(renumbered(basis).map(|place| place.0)).map_or(0, Block::area) as f32;

    let is_rightward_then_down = |basis: &[Site; 2]| {
        let [across, down] = basis.map(vector);
        across.cross(down) > 0.0 && across.x / across.length() >= (down.x / down.length()).abs()
    };
    let square = least(bases().filter(is_rightward_then_down), |&basis| {
        let skew = vector(basis[0]).cosine(vector(basis[1])).abs();
        if skew < 0.1 { skew } else { block_area(basis) * (1.0 + skew / 2.0) }
    });
    let is_equilateral = |basis: &[Site; 2]| {
        let [along, next] = basis.map(vector);
        let sides = [next.length(), (next - along).length()];
        sides.iter().all(|side| (0.78..1.28).contains(&(side / along.length())))
            && (along.x + along.y > 0.0 && (next - along * 0.5).dot(point(1.0, 1.0)) > 0.0)
    };
    let hexagonal = least(bases().filter(is_equilateral), |basis| {
        let along = vector(basis[0]);
        -along.x.max(along.y) / along.length()
    });

    let proposal = |tiling, basis: Option<[Site; 2]>| {
        let places: Vec<_> = renumbered(basis?).collect();
        let lattice = fit_without_strays(tiling, &places)?;
        let seen: BTreeSet<Site> = places.iter().map(|place| place.0).collect();
        let filled = seen.len() as f32 / block_area(basis?);
        // Of lattices through the same cells, the one through the largest blobs is the best centred.
        let cover = (blob_size / middle.area().sqrt()).min(0.8);
        let promise =
            prominence(seen.len(), seen.len() as f32 * middle.area()) * (filled * cover.sqrt()).sqrt();
        Some(Proposal { lattice, seen: seen.into_iter().collect(), is_seamless: false, promise })
    };
    proposal(Tiling::Square, square).into_iter().chain(proposal(Tiling::Hexagonal, hexagonal)).collect()
}

/// Fits twice, the second time without blobs that a cursor or a glare has pulled aside.
fn fit_without_strays(tiling: Tiling, places: &[(Site, Point)]) -> Option<Lattice> {
    let rough = Lattice::fit(tiling, places.iter().copied())?;
    let error = |&(site, place): &(Site, Point)| (rough.centre(site) - place).length();
    let limit = 2.5 * median(places.iter().map(error));
    Some(Lattice::fit(tiling, places.iter().copied().filter(|place| error(place) <= limit)).unwrap_or(rough))
}
