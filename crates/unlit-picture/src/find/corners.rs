//! Lays a lattice between corners that the user gives.

use super::candidate::Candidate;
use super::extent::Extent;
use super::proposal::Proposal;
use super::survey::Survey;
use crate::error::Error;
use crate::geometry::{Frame, Homography, Point, point};
use crate::lattice::{self, Block, Lattice, MAX_SIDE, Site};
use crate::options::{Options, Tiling};
use crate::pyramid::Pyramid;
use crate::statistics::{least, mean};

/// The number of steps in which the edges between two corners are measured.
const STEPS: usize = 512;
/// How many of the likeliest numbers of columns, and of rows, are tried in full.
const TRIES: usize = 4;

pub(super) fn between(pyramid: &Pyramid, corners: [Point; 4], options: &Options) -> Result<Candidate, Error> {
    if let Some(&corner) = corners.iter().find(|&&corner| !pyramid.contains(corner)) {
        return Err(Error::CornerOutside {
            corner,
            width: pyramid.size.x as u32,
            height: pyramid.size.y as u32,
        });
    }
    let is_row = corners[0] == corners[3] && corners[1] == corners[2]
        || options.size().is_some_and(|[_, rows]| rows == 1);
    let [first, last] = [corners[0] + corners[3], corners[1] + corners[2]].map(|sum| sum * 0.5);
    let corners = if is_row { [first, last, last, first] } else { corners };
    let side = |index: usize| corners[(index + 1) % 4] - corners[index % 4];
    let is_turn = |index| side(index).cross(side(index + 1)) >= 1.0;
    if !(is_row && side(0).length() >= 1.0 || (0..4).all(is_turn)) {
        return Err(Error::CornersOutOfOrder);
    }
    // Hexagons that stand in columns are read a column a row, which mirrors the corners.
    let mirrored = [corners[0], corners[3], corners[2], corners[1]];

    let mut layouts = Vec::new();
    if is_row {
        let lengths = options.size().map_or(2..=MAX_SIDE as usize, |[columns, _]| columns..=columns);
        layouts.extend(lengths.map(|length| (Tiling::Square, vec![vec![true; length]], corners)));
    } else if let Some(shape) = &options.shape {
        let is_ragged = shape.iter().any(|row| row.len() != shape[0].len());
        match options.tiling.unwrap_or(if is_ragged { Tiling::Hexagonal } else { Tiling::Square }) {
            Tiling::Square => layouts.push((Tiling::Square, shape.clone(), corners)),
            tiling => layouts.extend([corners, mirrored].map(|corners| (tiling, shape.clone(), corners))),
        }
    } else if options.tiling == Some(Tiling::Hexagonal) {
        for side in 2..=10_usize {
            let shape: Vec<_> =
                (1..2 * side).map(|row| vec![true; 2 * side - 1 - row.abs_diff(side)]).collect();
            layouts.extend([corners, mirrored].map(|corners| (Tiling::Hexagonal, shape.clone(), corners)));
        }
    } else {
        let [columns, rows] = [corners, mirrored].map(|corners| likely_counts(pyramid, corners));
        let sizes = rows.iter().flat_map(|&rows| columns.iter().map(move |&columns| [columns, rows]));
        layouts
            .extend(sizes.map(|[columns, rows]| (Tiling::Square, vec![vec![true; columns]; rows], corners)));
    }

    let mut candidates = Vec::new();
    for (tiling, shape, corners) in layouts {
        let Some(lattice) = stretch(tiling, &shape, corners) else { continue };
        let sites = lattice::sites_of(tiling, &shape);
        let mut seen = sites.clone();
        seen.sort_unstable();
        for is_seamless in [false, true] {
            let proposal = Proposal { lattice, seen: seen.clone(), is_seamless, promise: 0.0 };
            let mut survey = Survey::new(pyramid, &proposal);
            survey.learn(&sites);
            candidates.push(Candidate::judge(
                &mut survey,
                Extent { sites: sites.clone(), is_doubtful: false },
                options,
            ));
        }
    }
    // The corners fix the cells' centres, so a coarse lattice must not gain by the wider rim that it has.
    let worth = |candidate: &Candidate| candidate.score / candidate.area.sqrt();
    let mut best = least(candidates, |candidate| -worth(candidate)).ok_or(Error::NoBoard)?;
    best.has_doubtful_size = options.shape.is_none() && best.quality < 0.7;
    Ok(best)
}

/// The lattice that puts the ends of a shape's first and last rows at the corners.
fn stretch(tiling: Tiling, shape: &[Vec<bool>], corners: [Point; 4]) -> Option<Lattice> {
    let filled: Vec<Vec<bool>> = shape.iter().map(|row| vec![true; row.len()]).collect();
    let ends = lattice::corner_sites(&lattice::sites_of(tiling, &filled))?;
    let has_cells = shape.iter().flatten().any(|&is_cell| is_cell);
    let is_in_reach = Block::around(ends)?.size().iter().all(|&side| side <= 2 * MAX_SIDE as usize);
    let pair = |(site, corner): (Site, Point)| (lattice::position(tiling, site), corner);
    let mut pairs: Vec<_> = ends.into_iter().zip(corners).map(pair).collect();
    if let [row] = shape {
        // Nothing gives the height of a lone row, so its cells are taken to be square.
        let across = (corners[1] - corners[0]) * (row.len() as f32 - 1.0).recip();
        for (site, place) in &mut pairs[2..] {
            (site.y, *place) = (1.0, *place + point(-across.y, across.x));
        }
    }
    Some(Lattice { tiling, map: Homography::fit(&pairs, 0.0).filter(|_| has_cells && is_in_reach)? })
}

/// The numbers of cells from the first corner to the second at whose pitch the edges repeat best.
fn likely_counts(pyramid: &Pyramid, corners: [Point; 4]) -> Vec<usize> {
    let Some(unit) = stretch(Tiling::Square, &[vec![true; 2], vec![true; 2]], corners) else {
        return Vec::new();
    };
    let mut edges = [0.0; STEPS];
    for line in 0..=96 {
        let place = |step: usize| unit.map.apply(point(step as f32 / STEPS as f32, line as f32 / 96.0));
        let pixel = Frame { centre: Point::default(), across: point(1.0, 0.0), down: point(0.0, 1.0) };
        let colours =
            pyramid.sample(&pixel, (0..=STEPS).map(place), (place(STEPS) - place(0)).length() / 200.0);
        for (edge, pair) in edges.iter_mut().zip(colours.windows(2)) {
            *edge += pair[0].distance(pair[1]).sqrt();
        }
    }
    let level = mean(edges.iter().copied());
    // The strength of a pitch is that of its first few harmonics. Cells are symmetric, so cosines are enough.
    let wave = |cycles: usize| {
        let phase = |step: usize| std::f32::consts::TAU * cycles as f32 * (step as f32 + 0.5) / STEPS as f32;
        mean(edges.iter().enumerate().map(|(step, edge)| (edge - level) * phase(step).cos())).abs()
    };
    let strength =
        |count: usize| (1..=4).map(|harmonic| wave(harmonic * (count - 1)) / (harmonic as f32).sqrt()).sum();
    let mut counts: Vec<(f32, usize)> =
        (2..=MAX_SIDE as usize).map(|count| (strength(count), count)).collect();
    counts.sort_by(|a, b| b.0.total_cmp(&a.0));
    counts.iter().take(TRIES).map(|&(_, count)| count).collect()
}
