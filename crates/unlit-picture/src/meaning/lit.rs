//! Guesses which look is the lit one.

use crate::colour::{Colour, Patch, difference, mean_of_pairs};
use crate::sort::Sorted;
use crate::statistics::mean;

/// The least chroma of a colour that is no white, grey or black.
const COLOURFUL: f32 = 50.0;
/// A colour this near to the background is the background.
const SAME: f32 = 14.0;

/// A look that seems lit, if any does.
pub(super) struct Guess {
    pub lit: Option<usize>,
    pub is_sure: bool,
}

/// Decides between two looks, or about a board's only look.
pub(super) fn guess(sorted: &Sorted, looks: &[usize]) -> Guess {
    let background = sorted.background;
    let &[first, second] = looks else {
        let colour = sorted.colours[looks[0]];
        let is_lit = glow(colour) > 215.0 && (glow(colour) > glow(background) || colour.chroma() > COLOURFUL);
        return Guess { lit: is_lit.then_some(looks[0]), is_sure: false };
    };
    if sorted.motley.is_some() {
        return Guess { lit: sorted.motley, is_sure: true };
    }
    let templates = [first, second].map(|look| &sorted.looks.templates[look]);
    let colours = [first, second].map(|look| sorted.colours[look]);
    let (lit, is_sure) = by_ink(templates, background).unwrap_or_else(|| by_colour(colours, background));
    Guess { lit: Some(looks[lit]), is_sure }
}

/// How much a colour looks like a light. Yellow outshines white, and a pale yellow outshines a vivid blue.
fn glow(colour: Colour) -> f32 {
    colour.luma + colour.chroma().min(110.0) + 0.35 * (colour.chroma() - 110.0).max(0.0)
}

/// Between two marks on the background, such as a terminal's `.` and `#`, the bolder one is lit.
fn by_ink(templates: [&Patch; 2], background: Colour) -> Option<(usize, bool)> {
    let ink = |colour: Colour| colour.distance(background);
    if templates
        .iter()
        .any(|template| mean(template.iter().map(|&colour| f32::from(ink(colour) < SAME))) < 0.25)
    {
        return None;
    }
    let inks = templates.map(|template| difference(template, &vec![background; template.len()]));
    let colours = templates.map(|template| Colour::mean(template));
    let chromas = colours.map(|colour| (colour - background).chroma());
    if (chromas[0] - chromas[1]).abs() > 10.0 {
        // A faint colour beside a bold white may as well be the dimmed one.
        let coloured = usize::from(chromas[1] > chromas[0]);
        return Some((coloured, 1.5 * inks[coloured] > inks[1 - coloured]));
    }
    let bold = usize::from(inks[1] > inks[0]);
    let shared = mean_of_pairs(templates[bold], templates[1 - bold], |bold, light| ink(bold).min(ink(light)));
    let is_filled_in = shared > 0.8 * mean(templates[1 - bold].iter().map(|&colour| ink(colour)));
    let lead = inks[bold] / inks[1 - bold].max(f32::EPSILON);
    // Two letters of about one weight are most often `0` and `1`, or `O` and `X`.
    if lead < 1.5 && !is_filled_in {
        return Some((1 - bold, false));
    }
    Some((bold, lead > if is_filled_in { 1.4 } else { 1.7 } && colours[bold].luma > background.luma))
}

/// The lit one of two colours, and whether games agree on that.
fn by_colour(colours: [Colour; 2], background: Colour) -> (usize, bool) {
    let most = |measure: fn(Colour) -> f32| usize::from(measure(colours[1]) > measure(colours[0]));
    let (brighter, more_vivid) = (most(|colour| colour.luma), most(Colour::chroma));
    let (vivid, dull) = (colours[more_vivid], colours[1 - more_vivid]);
    let lead = colours[brighter].luma - colours[1 - brighter].luma;
    let is_page = |colour: Colour| colour.distance(background) < SAME.max(0.2 * vivid.distance(dull));

    if vivid.chroma() < COLOURFUL.max(dull.chroma() + 30.0) && dull.chroma() < COLOURFUL {
        // Of two greys, black is out. But on a white page the white cells may be lit, or the grey ones filled in.
        return (brighter, lead > 25.0 && (colours[1 - brighter].luma < 50.0 || !is_page(colours[brighter])));
    }
    if dull.chroma() >= COLOURFUL.max(0.4 * vivid.chroma()) {
        // Two colours: between signals green means on, and otherwise the one that glows more.
        let is_red = |colour: &Colour| !(20.0..330.0).contains(&colour.hue()) && colour.value() > 150.0;
        let green = colours.iter().position(|colour| (80.0..165.0).contains(&colour.hue()));
        if let Some(green) = green.filter(|_| colours.iter().any(is_red)) {
            return (green, false);
        }
        let lit = if lead > 60.0 { brighter } else { most(glow) };
        let is_stronger = colours[lit].value() > colours[1 - lit].value() + 60.0;
        return (
            lit,
            lit == brighter && (lead > 60.0 || is_stronger) && colours[lit].distance(background) > SAME,
        );
    }
    if brighter == more_vivid || lead < 25.0 {
        return (more_vivid, !is_page(vivid));
    }
    // A colour beside white or a lighter grey is lit, unless it is the deep colour of a night-time theme.
    let is_blue = (195.0..255.0).contains(&vivid.hue());
    let is_theme = background.chroma() > 25.0
        && (background.hue() - vivid.hue()).abs() < 25.0
        && background.luma < dull.luma - 60.0;
    if is_theme || is_page(vivid) {
        return (brighter, is_blue && vivid.luma < 90.0);
    }
    let is_purple_or_red = !(15.0..255.0).contains(&vivid.hue());
    if vivid.value() < if is_purple_or_red { 110.0 } else { 150.0 } {
        return (brighter, lead > 100.0 && dull.distance(background) > SAME && dull.chroma() > 20.0);
    }
    let is_on_dark = background.luma < vivid.luma && dull.luma > 200.0;
    (
        more_vivid,
        !(is_blue && (is_on_dark || vivid.luma < 70.0))
            && (is_purple_or_red || vivid.chroma() > 80.0 || is_page(dull)),
    )
}
