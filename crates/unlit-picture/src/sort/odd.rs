//! Weighs the cells that are not quite like any look: under a pointer, a toast or a tint, or no cells at all.

use super::Looks;
use crate::colour::{Colour, Patch, contrast, difference};
use crate::geometry::Frame;
use crate::statistics::{mean, median};

/// The confidence of a cell whose look may be an accident.
const SUSPECT: f32 = 0.4;
/// The difference of colour between a design and its ground.
const BOLD: f32 = 50.0;

/// Corrects each cell's confidence by the kind of its difference from its look.
///
/// A label such as all cells have, or a pointer off the centre, leaves the rest of the cell to decide. A tint or a
/// mark in the middle of just one cell may mean something, so it weighs double.
pub(super) fn weigh_marks(looks: &mut Looks) {
    let Looks { patches, templates, labels, confidences, .. } = looks;
    let deviations: Vec<f32> =
        patches.iter().zip(&*labels).map(|(patch, &look)| difference(patch, &templates[look])).collect();
    for (look, template) in templates.iter().enumerate() {
        let cells = || (0..labels.len()).filter(|&cell| labels[cell] == look);
        let usual = median(cells().map(|cell| deviations[cell])).max(median(deviations.iter().copied()));
        let others = || templates.iter().enumerate().filter(|other| other.0 != look).map(|other| other.1);
        for cell in cells() {
            let patch = &patches[cell];
            let is_odd = deviations[cell] > 4.0 + 4.0 * usual;
            if is_odd && !is_lopsided(patch, template) {
                confidences[cell] *= confidences[cell];
            } else if let Some(lead) = others().map(|other| lead(patch, template, other)).reduce(f32::min) {
                confidences[cell] = confidences[cell].max(lead);
            }
        }
    }
}

/// Of the part in which two looks differ, the share in which a cell is just like the first, less that for the second.
fn lead(patch: &Patch, first: &Patch, second: &Patch) -> f32 {
    let (mut votes, mut total) = (0.0, f32::EPSILON);
    for ((own, &first), &second) in patch.iter().zip(first).zip(second) {
        let apart = first.distance(second);
        votes += apart
            * (f32::from(own.distance(first) < 0.25 * apart)
                - f32::from(own.distance(second) < 0.25 * apart));
        total += apart;
    }
    votes / total
}

/// The cells that seem to be something else: the background, or a key for "reset" among switches.
/// A cell that is only somewhat like the background is doubted, and so are cells that share a ground of their own: a
/// cursor tints only one.
pub(super) fn strangers(looks: &mut Looks, background: Colour) -> Vec<usize> {
    let Looks { patches, templates, labels, confidences, .. } = looks;
    let grounds: Vec<Colour> = patches.iter().map(|patch| Colour::median(patch)).collect();
    let usual: Vec<Colour> = templates.iter().map(|template| Colour::median(template)).collect();
    let drift = |cell: usize| grounds[cell].distance(usual[labels[cell]]);
    let least_drift = 5.0 + 4.0 * median((0..labels.len()).map(drift));
    let mut strangers = Vec::new();
    let has_drifted = |cell: usize, least: f32| drift(cell) > least.max(contrast(&patches[cell]));
    let drifted: Vec<usize> =
        (0..labels.len()).filter(|&cell| has_drifted(cell, 0.9 * least_drift)).collect();
    for &cell in &drifted {
        let (distance, is_far) = (grounds[cell].distance(background), has_drifted(cell, least_drift));
        let is_alike =
            |&other: &usize| other != cell && grounds[cell].distance(grounds[other]) < 0.3 * drift(cell);
        if is_far && distance < (0.2 * drift(cell)).min(6.0) {
            strangers.push(cell);
        } else if is_far && distance < drift(cell) / 1.5 || drifted.iter().any(is_alike) {
            confidences[cell] = confidences[cell].min(SUSPECT);
        }
    }

    // A bold design that is the same in all the looks is what makes a cell.
    let lacks_design = |cell: usize| {
        let (patch, template) = (&patches[cell], &templates[labels[cell]]);
        let is_design = |&at: &usize| {
            template[at].distance(usual[labels[cell]]) > BOLD
                && templates.iter().all(|other| other[at].distance(template[at]) < BOLD)
        };
        let design: Vec<usize> = (0..patch.len()).filter(is_design).collect();
        let kept = design.iter().filter(|&&at| patch[at].distance(template[at]) < BOLD).count();
        templates.len() > 1
            && 12 * design.len() > patch.len()
            && 2 * kept < design.len()
            && !is_lopsided(patch, template)
    };
    strangers.extend((0..labels.len()).filter(|&cell| confidences[cell] < SUSPECT && lacks_design(cell)));
    strangers
}

/// Doubts the cells of each look that may be only the commonest look, under a pointer or a toast.
pub(super) fn suspect_covered_looks(looks: &mut Looks, frames: &[Frame], states: u8) {
    let commonest = (0..looks.templates.len()).max_by_key(|&look| looks.count(look)).unwrap_or(0);
    let usual = looks.templates[commonest].clone();
    for look in (0..looks.templates.len()).filter(|&look| look != commonest) {
        let cells: Vec<usize> = (0..frames.len()).filter(|&cell| looks.labels[cell] == look).collect();
        let is_suspect = match cells[..] {
            [] => false,
            [cell] => is_covered(&looks.patches[cell], &usual),
            // A toast lies along a row, and covers each cell differently.
            [first, ..] => {
                let is_in_row = |cell: usize| frames[first].offset_of(frames[cell].centre).y < 1.5;
                cells.iter().all(|&cell| is_in_row(cell) && is_partial(&looks.patches[cell], &usual))
                    && 4 * cells.len() <= frames.len()
                    && mean(cells.iter().map(|&cell| looks.confidences[cell])) < 0.85
            }
        };
        if is_suspect {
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

/// Whether a look of a finer division is only a coarser look, with something over one side of its cells.
pub(super) fn has_covered_look(finer: &Looks, coarser: &Looks) -> bool {
    let is_hidden =
        |cell: usize| is_covered(&coarser.patches[cell], &coarser.templates[coarser.labels[cell]]);
    let is_rare = |look: usize| 5 * finer.count(look) <= finer.labels.len();
    (0..finer.templates.len()).any(|look| {
        is_rare(look) && (0..finer.labels.len()).filter(|&cell| finer.labels[cell] == look).all(is_hidden)
    })
}

/// Whether a cell has the usual look, but for something that lies over one side of it.
pub(super) fn is_covered(patch: &Patch, usual: &Patch) -> bool {
    is_partial(patch, usual) && is_lopsided(patch, usual)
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
