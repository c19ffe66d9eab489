//! Puts looks in order: dark before lit, or by brightness if there are more than two states.

use crate::colour::{Colour, Patch, contrast};
use crate::statistics::mean;

/// The chroma up to which each step adds as much glow as a step of brightness. Yellow outshines white, and so does
/// a vivid blue a pale grey. Beyond it a step adds little, so that a pale yellow outshines that blue.
const VIVID: f32 = 110.0;
/// What standing out from the background adds.
const SALIENCE_WEIGHT: f32 = 0.35;
/// The glow above which a board of one look is taken to be lit.
const LIT_ALONE: f32 = 215.0;

pub(crate) struct Ranking {
    /// Each look's place in the order.
    pub ranks: Vec<u8>,
    /// Whether a player might well order them otherwise.
    pub is_doubtful: bool,
}

/// How much a colour looks like a light.
fn glow(colour: Colour) -> f32 {
    colour.luma + colour.chroma().min(VIVID) + 0.35 * (colour.chroma() - VIVID).max(0.0)
}

/// Ranks one or two looks as dark (0) and lit (1).
///
/// Three signs point to the lit one: it is brighter, it is more vivid, and it is less like the background. Games
/// differ in which they use, so they are added up, and the guess is in doubt if they are at odds.
pub(super) fn dark_and_lit(templates: &[Patch], background: Colour) -> Ranking {
    let [first, second] = templates else {
        let colour = Colour::median(&templates[0]);
        let is_lit = glow(colour) > LIT_ALONE && (glow(colour) > glow(background) || colour.chroma() > 60.0);
        return Ranking { ranks: vec![is_lit.into()], is_doubtful: true };
    };
    // A cell that is only background is dark beside one that has a mark on it, even a dark mark.
    let is_on_background = |patch: &Patch| Colour::median(patch).distance(background) < 10.0;
    if is_on_background(first)
        && is_on_background(second)
        && let Some(bare) = [first, second].iter().position(|patch| contrast(patch) < 4.0)
    {
        let is_doubtful = Colour::mean(&templates[1 - bare]).luma < Colour::mean(&templates[bare]).luma;
        return Ranking { ranks: vec![(bare == 1).into(), (bare == 0).into()], is_doubtful };
    }
    // Only the parts in which the looks differ say anything: the bulb, not its socket.
    let weights: Vec<f32> = first.iter().zip(second).map(|(a, b)| a.squared_distance(*b)).collect();
    let total: f32 = weights.iter().sum();
    let colours = [first, second].map(|patch| {
        patch
            .iter()
            .zip(&weights)
            .fold(Colour::default(), |sum, (&colour, weight)| sum + colour * (weight / total))
    });
    let lead = |measure: &dyn Fn(Colour) -> f32| measure(colours[1]) - measure(colours[0]);
    let salience = lead(&|colour| colour.distance(background));
    let is_red = |colour: Colour| colour.red_green > 0.45 * colour.chroma() && colour.luma > 65.0;
    let is_green = |colour: Colour| colour.red_green < -0.3 * colour.chroma() && colour.blue_yellow < 0.0;
    let are_both_vivid = colours.iter().all(|colour| colour.chroma() > 100.0);
    // Between signal colours, green means on.
    if are_both_vivid && colours.into_iter().any(is_red) && colours.into_iter().any(is_green) {
        return Ranking { ranks: colours.map(|colour| is_green(colour).into()).to_vec(), is_doubtful: true };
    }
    let verdict = lead(&glow) + SALIENCE_WEIGHT * salience;

    let [brighter, more_vivid, more_salient] =
        [lead(&|colour| colour.luma), lead(&Colour::chroma), salience].map(|lead| lead * verdict.signum());
    let distance = colours[0].distance(colours[1]);
    let is_doubtful = verdict.abs() < 0.25 * distance
        || brighter < -10.0 && more_salient < 0.3 * distance
        || more_vivid < 40.0 && more_salient < -0.6 * distance
        || are_both_vivid && brighter < 60.0;
    Ranking { ranks: if verdict > 0.0 { vec![0, 1] } else { vec![1, 0] }, is_doubtful }
}

/// Ranks looks from the darkest. If some states are missing from the board, nothing says which.
pub(super) fn by_brightness(templates: &[Patch], states: u8) -> Ranking {
    // The median is the ground that a digit stands on. The mean tells apart looks that have the same ground.
    let brightness =
        |patch: &Patch| Colour::median(patch).luma + 0.1 * mean(patch.iter().map(|colour| colour.luma));
    let levels: Vec<f32> = templates.iter().map(brightness).collect();
    let mut order: Vec<usize> = (0..levels.len()).collect();
    order.sort_by(|&a, &b| levels[a].total_cmp(&levels[b]));
    let mut ranks = vec![0; order.len()];
    for (&look, rank) in order.iter().zip(0..) {
        ranks[look] = rank;
    }
    let has_tie = order.windows(2).any(|pair| levels[pair[1]] - levels[pair[0]] < 4.0);
    Ranking { ranks, is_doubtful: has_tie || order.len() < states.into() }
}
