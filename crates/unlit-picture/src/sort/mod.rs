//! Sorts the cells of a board by their look.

mod clusters;
mod light;
mod looks;
mod rank;

pub(crate) use clusters::Divisions;
pub(crate) use looks::Looks;
use rank::Ranking;

use crate::colour::{Colour, Patch, difference};
use crate::geometry::{Frame, Point, point};
use crate::pyramid::Pyramid;
use crate::statistics::mean;

/// The widths of the discs that are compared, in cells: most of a tile, and a small lamp in the middle of one.
const SPANS: [f32; 2] = [0.78, 0.42];
/// Samples across a disc, which are enough to tell digits apart.
const SAMPLES: usize = 12;
/// The confidence of a cell whose look may be an accident.
const SUSPECT: f32 = 0.4;

pub(crate) struct Sorted {
    pub looks: Looks,
    pub ranking: Ranking,
    /// Whether the cells fall clearly into more looks than there are states.
    pub has_more_looks: bool,
}

pub(crate) fn cells(pyramid: &Pyramid, frames: &[Frame], states: u8) -> Sorted {
    let places: Vec<Point> = frames.iter().map(|frame| frame.centre).collect();
    let [(wide, wide_cells), (narrow, narrow_cells)] = SPANS.map(|span| {
        let patches = frames.iter().map(|frame| pyramid.disc(frame, span, SAMPLES)).collect();
        let divisions = Divisions::new(patches, &places);
        (Looks::up_to(states.into(), &divisions), divisions)
    });
    let is_clearer = narrow.templates.len() >= wide.templates.len() && doubt(&narrow) + 0.1 < doubt(&wide);
    let (mut looks, divisions) = if is_clearer { (narrow, narrow_cells) } else { (wide, wide_cells) };

    suspect_covered_cells(&mut looks, &divisions.patches, frames, states);
    let finer = Looks::exactly(usize::from(states) + 1, &divisions);
    let has_more_looks = finer.as_ref().is_some_and(is_plain_division);
    let ranking = match states {
        2 => rank::dark_and_lit(&looks.templates, background(pyramid, frames)),
        _ => rank::by_brightness(&looks.templates, states),
    };
    Sorted { looks, ranking, has_more_looks }
}

/// How unclear the cells' looks are, from 0 to 1.
fn doubt(looks: &Looks) -> f32 {
    if looks.templates.len() == 1 { 0.6 } else { 1.0 - mean(looks.confidences.iter().copied()) }
}

/// Doubts the cells of each look that may be only the commonest look, under a pointer or a toast.
fn suspect_covered_cells(looks: &mut Looks, patches: &[Patch], frames: &[Frame], states: u8) {
    let commonest = (0..looks.templates.len()).max_by_key(|&look| looks.count(look)).unwrap_or(0);
    let usual = looks.templates[commonest].clone();
    for look in (0..looks.templates.len()).filter(|&look| look != commonest) {
        let cells: Vec<usize> = (0..frames.len()).filter(|&cell| looks.labels[cell] == look).collect();
        let is_covered = match cells[..] {
            [] => false,
            [cell] => is_partial(&patches[cell], &usual) && is_lopsided(&patches[cell], &usual),
            // A toast lies along a row, and covers each cell differently.
            [first, ..] => {
                let is_in_row = |cell: usize| frames[first].offset_of(frames[cell].centre).y < 1.5;
                cells.iter().all(|&cell| is_in_row(cell) && is_partial(&patches[cell], &usual))
                    && 4 * cells.len() <= frames.len()
                    && mean(cells.iter().map(|&cell| looks.confidences[cell])) < 0.85
            }
        };
        if is_covered {
            for cell in cells {
                looks.confidences[cell] = SUSPECT;
            }
            // Of more states, each may be just a digit apart from the others.
            if states == 2 {
                (looks.templates, looks.labels) = (vec![usual.clone()], vec![0; frames.len()]);
            }
        }
    }
}

/// Whether a good part of a cell is just as in the usual look.
fn is_partial(patch: &Patch, usual: &Patch) -> bool {
    let slight = 0.15 * difference(patch, usual);
    mean(patch.iter().zip(usual).map(|(own, usual)| f32::from(own.distance(*usual) < slight))) > 0.25
}

/// Whether a cell differs from the usual look off its centre, as it would under a pointer.
fn is_lopsided(patch: &Patch, usual: &Patch) -> bool {
    let change: Patch = patch.iter().zip(usual).map(|(&own, &usual)| own - usual).collect();
    let turned: Patch = change.iter().rev().copied().collect();
    difference(&change, &turned) > 0.9 * difference(patch, usual)
}

/// Whether each look has several cells, and even the nearest two looks are well apart.
fn is_plain_division(looks: &Looks) -> bool {
    let count = looks.templates.len();
    let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    let distances: Vec<f32> =
        pairs.map(|(a, b)| difference(&looks.templates[a], &looks.templates[b])).collect();
    let widest = distances.iter().copied().fold(0.0, f32::max);
    (0..count).all(|look| looks.count(look) >= 2)
        && distances.iter().all(|&distance| distance > 0.6 * widest / count as f32)
        && mean(looks.confidences.iter().copied()) > 0.75
}

/// The usual colour just outside the board. If the board fills the picture, that is the colour of its rim.
fn background(pyramid: &Pyramid, frames: &[Frame]) -> Colour {
    let middle = Point::mean(frames.iter().map(|frame| frame.centre));
    let mut colours = Vec::new();
    for outward in [point(1.0, 0.0), point(-1.0, 0.0), point(0.0, 1.0), point(0.0, -1.0)] {
        let reach = |frame: &Frame| -frame.offset_of(middle).dot(outward);
        let furthest = frames.iter().map(reach).fold(0.0, f32::max);
        for frame in frames.iter().filter(|frame| reach(frame) > furthest - 0.4) {
            colours.extend(pyramid.sample(frame, [0.6, 0.7].into_iter().map(|depth| outward * depth), 0.05));
        }
    }
    Colour::median(&colours)
}
