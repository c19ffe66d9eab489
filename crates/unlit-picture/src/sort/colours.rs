//! Counts the looks by colour alone, which labels and pointers do not disturb.

use crate::colour::{Colour, Patch};
use crate::statistics::{evenly, least, mean};

/// The most looks that are found where the rules do not call for them.
const MOST_FOUND: usize = 8;
/// The least distance between two colours that are both meant.
pub(super) const DELIBERATE: f32 = 10.0;
/// Colours that are this far apart have different names.
const UNRELATED: f32 = 45.0;

/// How the colours of the cells compare with the number of states.
pub(super) enum Palette {
    /// They are no more than the states, but for a lone cell.
    Usual,
    /// They are more, but some are only shades of others.
    Shaded,
    /// They are more, and this is each cell's.
    More(Vec<usize>),
    /// The cells with the label 0 have one dull colour, and the others have so many vivid ones.
    Motley { labels: Vec<usize>, colours: usize },
}

/// The colour of each patch where the looks differ: that of the bulb, and not of its socket.
pub(super) fn faces(patches: &[Patch], templates: &[Patch]) -> Vec<Colour> {
    let spread = |at: usize| mean(templates.iter().map(|template| template[at].distance(templates[0][at])));
    let spreads: Vec<f32> = (0..templates[0].len()).map(spread).collect();
    let least = 0.5 * mean(spreads.iter().copied());
    let face = |patch: &Patch| {
        let telling = patch.iter().zip(&spreads).filter(|pair| *pair.1 >= least);
        Colour::median(&telling.map(|pair| *pair.0).collect::<Vec<_>>())
    };
    patches.iter().map(face).collect()
}

pub(super) fn palette(faces: &[Colour], states: u8, background: Colour) -> Palette {
    let states = usize::from(states);
    let (colours, labels) = group(faces);
    let is_common = |&at: &usize| labels.iter().filter(|&&label| label == at).count() > 1;
    let common: Vec<Colour> = (0..colours.len()).filter(is_common).map(|at| colours[at]).collect();
    // Uneven light and glare give a smear of colours, where a game gives a few exact ones.
    let blur = mean(faces.iter().zip(&labels).map(|(face, &label)| face.distance(colours[label])));
    let is_exact = distances(&common).all(|distance| distance > 8.0 * blur);
    // Three colours that each recur are more likely states.
    let fewest = if common.len() <= states { 3 } else { 4 };
    if let Some(motley) = motley(faces, fewest).filter(|_| states == 2) {
        motley
    } else if common.len() <= states || colours.len() > MOST_FOUND.max(states + 1) || !is_exact {
        Palette::Usual
    } else if leaders(&common, 0.18 * distances(&common).fold(0.0, f32::max)).len() <= states
        && common.iter().all(|colour| colour.distance(background) > DELIBERATE / 2.0)
    {
        Palette::Shaded
    } else {
        Palette::More(labels)
    }
}

/// The different colours among some, and which of them each is.
pub(super) fn group(faces: &[Colour]) -> (Vec<Colour>, Vec<usize>) {
    let colours = leaders(faces, DELIBERATE);
    let nearest = |face: &Colour| least(0..colours.len(), |&at| colours[at].distance(*face)).unwrap_or(0);
    let labels = faces.iter().map(nearest).collect();
    (colours, labels)
}

fn motley(faces: &[Colour], fewest: usize) -> Option<Palette> {
    let dull = *least(evenly(faces, 256), |face| face.value())?;
    let is_dull = |face: &Colour| face.distance(dull) < 2.0 * DELIBERATE;
    let vivid: Vec<Colour> = faces.iter().copied().filter(|face| !is_dull(face)).collect();
    // Hues are counted, since a glow or a shadow gives one hue many strengths.
    let hues: Vec<Colour> =
        vivid.iter().map(|&face| Colour { luma: 0.0, ..face } * (200.0 / face.chroma().max(60.0))).collect();
    let colours = leaders(&hues, UNRELATED).len();
    let is_motley = colours >= fewest
        && dull.chroma() < 60.0
        && vivid.len() + 2 <= faces.len()
        && vivid.iter().all(|face| face.value() > dull.value() + UNRELATED);
    is_motley.then(|| Palette::Motley {
        labels: faces.iter().map(|face| usize::from(!is_dull(face))).collect(),
        colours,
    })
}

/// The distance between each two colours.
fn distances(colours: &[Colour]) -> impl Iterator<Item = f32> {
    (0..colours.len()).flat_map(move |a| colours[..a].iter().map(move |b| colours[a].distance(*b)))
}

/// The colours that are not within a distance of an earlier such colour.
fn leaders(colours: &[Colour], distance: f32) -> Vec<Colour> {
    let mut leaders: Vec<Colour> = Vec::new();
    for &colour in colours {
        if leaders.iter().all(|leader| leader.distance(colour) >= distance) {
            leaders.push(colour);
        }
    }
    leaders
}
