//! Sorts the cells of a board by their look.

mod clusters;
mod colours;
mod light;
mod looks;
mod odd;

pub(crate) use clusters::Divisions;
use colours::Palette;
pub(crate) use looks::Looks;

use crate::colour::{Colour, Patch, contrast, difference};
use crate::geometry::{Frame, Point, point};
use crate::pyramid::Pyramid;
use crate::statistics::{mean, median};

/// The widths of the discs that are compared, in cells: most of a tile, and a small lamp in the middle of one.
const SPANS: [f32; 2] = [0.78, 0.42];
/// Samples across a disc, which are enough to tell digits apart.
const SAMPLES: usize = 12;
/// With fewer colours beside a dark look, each of them may be a state.
const SURELY_DECORATIVE: usize = 6;
/// Looks that account for a smaller share of the cells' variation may hide others.
const WELL_EXPLAINED: f32 = 0.62;

pub(crate) struct Sorted {
    pub looks: Looks,
    /// The colour by which each look is told from the others.
    pub colours: Vec<Colour>,
    /// The look that stands for cells of many colours, if there is one.
    pub motley: Option<usize>,
    /// Whether the cells may have more looks than these.
    pub may_have_more: bool,
    /// The cells that seem to be something else.
    pub strangers: Vec<usize>,
    pub background: Colour,
}

/// Sorts cells into a look for each state, or into more if their colours plainly say so.
pub(crate) fn cells(pyramid: &Pyramid, frames: &[Frame], states: u8) -> Sorted {
    let places: Vec<Point> = frames.iter().map(|frame| frame.centre).collect();
    let [(wide, wide_cells), (narrow, narrow_cells)] = SPANS.map(|span| {
        let patches = frames.iter().map(|frame| pyramid.disc(frame, span, SAMPLES)).collect();
        let divisions = Divisions::new(patches, &places);
        (Looks::up_to(states.into(), &divisions), divisions)
    });
    let is_clearer = narrow.templates.len() >= wide.templates.len() && doubt(&narrow) + 0.1 < doubt(&wide);
    let (mut looks, divisions) = if is_clearer { (narrow, narrow_cells) } else { (wide, wide_cells) };

    let background = background(pyramid, frames);
    let (mut motley, mut may_have_more) = (None, false);
    match palette(&looks, &divisions.patches, states, background) {
        Palette::Usual => match finer(&looks, &divisions, states) {
            Some(finer) => looks = finer,
            None => odd::suspect_covered_looks(&mut looks, frames, states),
        },
        Palette::Shaded => may_have_more = true,
        Palette::More(labels) => looks = by_colour(labels, &divisions).unwrap_or(looks),
        Palette::Motley { labels, colours } => {
            looks = Looks::labelled(labels.clone(), &divisions).unwrap_or(looks);
            (looks.labels, looks.confidences) = (labels, vec![1.0; frames.len()]);
            (motley, may_have_more) = (Some(1), colours < SURELY_DECORATIVE);
        }
    }
    let mut strangers = Vec::new();
    if motley.is_none() {
        odd::weigh_marks(&mut looks);
        strangers = odd::strangers(&mut looks, background);
    }
    Sorted {
        colours: colours::faces(&looks.templates, &looks.templates),
        motley,
        may_have_more: may_have_more || motley.is_none() && looks.explained < WELL_EXPLAINED,
        strangers,
        background,
        looks,
    }
}

/// What the cells' own colours say about the looks that they were sorted into.
fn palette(looks: &Looks, patches: &[Patch], states: u8, background: Colour) -> Palette {
    let [mut faces, evened, usual] =
        [patches, &looks.patches, &looks.templates].map(|patches| colours::faces(patches, &looks.templates));
    let mut strays = 0;
    for (cell, &look) in looks.labels.iter().enumerate() {
        if odd::is_covered(&looks.patches[cell], &looks.templates[look]) {
            faces[cell] = usual[look];
        } else {
            strays += usize::from(evened[cell].distance(usual[look]) > colours::DELIBERATE);
        }
    }
    if strays < 2 { Palette::Usual } else { colours::palette(&faces, states, background) }
}

/// The looks of cells that are grouped by colour, less those that only uneven light set apart.
fn by_colour(labels: Vec<usize>, divisions: &Divisions) -> Option<Looks> {
    let Looks { templates, .. } = Looks::labelled(labels.clone(), divisions)?;
    let merged = colours::group(&colours::faces(&templates, &templates)).1;
    Looks::labelled(labels.iter().map(|&label| merged[label]).collect(), divisions)
}

/// A look or two more than the states, if the cells plainly have them. Colours alone do not show that in a photo,
/// where none is exact, or if the looks differ by their design.
fn finer(looks: &Looks, divisions: &Divisions, states: u8) -> Option<Looks> {
    let misfits = looks.confidences.iter().filter(|&&confidence| confidence < 0.8).count();
    let mut counts = [2, 1].into_iter().filter(|_| misfits >= 2).map(|more| usize::from(states) + more);
    counts
        .find_map(|count| Looks::plainly(count, divisions))
        .filter(|finer| !odd::has_covered_look(finer, looks))
}

/// How unclear the cells' looks are, from 0 to 1.
fn doubt(looks: &Looks) -> f32 {
    if looks.templates.len() == 1 { 0.6 } else { 1.0 - mean(looks.confidences.iter().copied()) }
}

impl Sorted {
    /// Whether the cells differ by marks on one ground, and by many marks, as words and numbers do.
    pub fn is_writing(&self, states: u8) -> bool {
        let Looks { patches, templates, labels, .. } = &self.looks;
        let grounds: Vec<Colour> = templates.iter().map(|template| Colour::median(template)).collect();
        let scale = self.looks.distances().reduce(f32::min).unwrap_or_else(|| contrast(&templates[0]) + 8.0);
        let shared = (0..labels.len()).filter(|&cell| self.looks.count(labels[cell]) > 1);
        let deviations = shared.map(|cell| difference(&patches[cell], &templates[labels[cell]]) / scale);
        // On a board of one look, a toast over a few cells is all the variety that there is.
        let variety = if templates.len() == 1 { median(deviations) } else { mean(deviations) };
        // A few cells can be split into two tidy groups, whatever is written on them.
        let most = if labels.len() < 9 { 0.08 } else { 0.28 };
        let has_many_marks = templates.len() > usize::from(states).max(3.min(labels.len() / 5));
        (variety > most || has_many_marks) && grounds.iter().all(|ground| ground.distance(grounds[0]) < 22.0)
    }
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
