//! The extent of a board whose dark cells cannot be told from the background.

use crate::find::survey::{Evidence, Survey};
use crate::geometry::point;
use crate::lattice::{Block, MAX_SIDE, Side};
use crate::statistics::mean;

/// The widest gap between a board and its frame, in cells.
const FRAME_GAP: f32 = 0.45;

/// Adds the lines of blank cells that go on beyond the last that can be seen, and says whether a frame bears that
/// out. Without one, the board is taken to be as small as it can be, square, and in the middle of the free space.
pub(super) fn with_blank_lines(
    survey: &mut Survey,
    block: Block,
    expected: Option<[usize; 2]>,
) -> (Block, bool) {
    let mut panel = block;
    for side in Side::ALL {
        let is_open = |lines: &i32| {
            let blanks =
                block.line(side, lines + 1).map(|site| f32::from(survey.evidence(site) == Evidence::Blank));
            mean(blanks) >= 0.75 && !ends_within(survey, block.moved(side, *lines), side, FRAME_GAP)
        };
        panel = panel.moved(side, (0..MAX_SIDE).take_while(is_open).count() as i32);
    }
    let [columns, rows] = panel.size();
    let depth = if expected.map_or(columns == rows, |size| size == panel.size()) {
        FRAME_GAP
    } else {
        FRAME_GAP / 4.0
    };
    let is_framed = |axis| {
        Side::ALL
            .into_iter()
            .filter(|side| side.axis == axis)
            .all(|side| ends_within(survey, panel, side, depth))
    };
    let framed = [0, 1].map(is_framed);
    if framed == [true; 2] && expected.is_none_or(|size| size == panel.size()) {
        return (panel, true);
    }

    let least_side = |axis: usize| if framed[axis] { panel.size()[axis] } else { block.size()[axis] };
    let size = expected.unwrap_or([least_side(0).max(least_side(1)); 2]);
    let place = |axis: usize| {
        let last = size[axis] as i32 - 1;
        let starts =
            panel.low[axis].max(block.high[axis] - last)..=block.low[axis].min(panel.high[axis] - last);
        let start =
            starts.min_by_key(|start| (2 * start + last - panel.low[axis] - panel.high[axis]).abs())?;
        Some([start, start + last])
    };
    match [0, 1].map(place) {
        [Some([left, right]), Some([top, bottom])] => {
            (Block { low: [left, top], high: [right, bottom] }, false)
        }
        _ => (block, false),
    }
}

/// Whether the blank colour stops within `depth` cells of a side, at a frame or at the picture's edge.
fn ends_within(survey: &Survey, block: Block, side: Side, depth: f32) -> bool {
    let outward = [point(1.0, 0.0), point(0.0, 1.0)][side.axis] * side.outward as f32;
    let ends = |site| {
        let frame = survey.proposal.lattice.frame(site);
        let offsets = (0..=8).map(|step| outward * (0.5 + depth * step as f32 / 8.0));
        let ray = survey.pyramid.sample(&frame, offsets, depth / 8.0);
        let is_inside = |depth| survey.pyramid.contains(frame.at(outward * depth));
        is_inside(0.4) && (!is_inside(0.5 + depth) || !survey.continues_blank(&ray))
    };
    mean(block.line(side, 0).map(|site| f32::from(ends(site)))) >= 0.9
}
