//! The rectangle that holds most of a board. Whole lines are weighed, so that noise in a few sites does not count.

use super::CLOSE;
use crate::colour::Colour;
use crate::find::survey::Survey;
use crate::lattice::{Block, MAX_SIDE, Side, Site};
use crate::statistics::{least, mean};

/// The most blank lines that may lie between two parts of a board.
const WIDEST_GAP: i32 = 3;

/// Moves the sides of a rectangle until the lines within look like cells, and those beyond do not.
pub(super) fn find(survey: &mut Survey) -> Option<Block> {
    let mut block = core(survey)?;
    for _ in 0..2 {
        survey.learn(&block.sites().collect::<Vec<_>>());
        block = trim(survey, block);
        block = spread(survey, block);
    }
    Some(without_labels(survey, block))
}

/// The block less its first row and column, if they number the others.
fn without_labels(survey: &mut Survey, block: Block) -> Block {
    let inner = Block { low: block.low.map(|low| low + 1), ..block };
    let mut are_labels = |axis| {
        let line: Vec<Site> = inner.line(Side { axis, outward: -1 }, 1).collect();
        survey.are_foreign(&line, inner)
    };
    if block.size().iter().all(|&side| side > 3) && are_labels(0) && are_labels(1) { inner } else { block }
}

/// The block after close calls are decided for the expected size, or else for a square, and whether it is in doubt.
pub(super) fn settled(survey: &mut Survey, found: Block, expected: Option<[usize; 2]>) -> (Block, bool) {
    let is_expected = |block: Block| {
        let [columns, rows] = block.size();
        expected.map_or(columns == rows || found.size()[1] == 1, |size| size == [columns, rows])
    };
    let block = settle(survey, found, is_expected);
    if let Some(side) = Side::ALL.into_iter().find(|&side| is_covered(survey, block, side, is_expected)) {
        return (block.moved(side, 1), true);
    }
    let close = if is_expected(block) { CLOSE / 2.0 } else { CLOSE * 2.0 };
    let is_doubtful = |side: Side| {
        let [last, next] = [0, 1].map(|lines| block.line(side, lines).collect::<Vec<_>>());
        let is_close = survey.weigh(block.line(side, 0)) < close
            || survey.weigh(block.line(side, 1)) > -close
                && !(is_expected(block) && survey.are_foreign(&next, block));
        let may_be_buttons =
            expected.is_none() && block.size()[side.axis] > 3 && survey.foreign_share(&last, block) > 0.5;
        may_be_buttons
            || if block == found {
                is_close
            } else {
                !is_expected(block) || survey.weigh(block.line(side, 0)) < 0.0
            }
    };
    (block, Side::ALL.into_iter().any(is_doubtful))
}

/// Whether the line beyond a side holds cells under something such as a toast: both looks show through, or else one
/// does and the line is wanted.
fn is_covered(survey: &mut Survey, block: Block, side: Side, is_expected: impl Fn(Block) -> bool) -> bool {
    let showing = |site| {
        let is_drawn = !survey.appearance(site).is_plain && survey.is_in_view(site);
        is_drawn.then(|| survey.showing_through(site, block))?
    };
    let shown: Vec<Colour> = block.line(side, 1).filter_map(showing).collect();
    let has_both = shown.iter().any(|colour| colour.distance(shown[0]) > 40.0);
    let is_wanted = is_expected(block.moved(side, 1)) && !is_expected(block);
    2 * shown.len() >= block.size()[1 - side.axis]
        && block.size()[side.axis] > 1
        && (has_both || is_wanted || block.size()[1] == 1)
}

/// Brings a block of an unexpected size to the expected one, if the evidence allows. An outer line with a look of
/// its own is a row of buttons, and a close call may have gone the wrong way.
fn settle(survey: &mut Survey, mut block: Block, is_expected: impl Fn(Block) -> bool) -> Block {
    for side in Side::ALL {
        let line: Vec<Site> = block.line(side, 0).collect();
        if !is_expected(block) && block.size()[side.axis] > 2 && survey.are_foreign(&line, block) {
            block = block.moved(side, -1);
        }
    }
    let changes = Side::ALL.into_iter().flat_map(|side| [(side, 1), (side, -1)]);
    let priced =
        changes.filter(|&(side, lines)| is_expected(block.moved(side, lines))).map(|(side, lines)| {
            (block.moved(side, lines), -survey.weigh(block.line(side, lines.max(0))) * lines as f32)
        });
    least(priced, |&(_, cost)| cost)
        .filter(|&(_, cost)| cost < 1.5 * CLOSE)
        .map_or(block, |(changed, _)| changed)
}

/// The block of the sites that were seen, less outer lines in which few were. Those may be a title or buttons.
fn core(survey: &Survey) -> Option<Block> {
    let proposal = survey.proposal;
    let mut block = Block::around(proposal.seen.iter().copied())?;
    let share =
        |sites: &mut dyn Iterator<Item = Site>| mean(sites.map(|site| f32::from(proposal.has_seen(site))));
    if proposal.is_seamless {
        return Some(block);
    }
    loop {
        let movable = Side::ALL.into_iter().filter(|side| block.size()[side.axis] > 2);
        match least(movable, |&side| share(&mut block.line(side, 0))) {
            Some(side) if share(&mut block.line(side, 0)) <= 0.55 * share(&mut block.sites()) => {
                block = block.moved(side, -1)
            }
            _ => return Some(block),
        }
    }
}

fn trim(survey: &mut Survey, mut block: Block) -> Block {
    loop {
        let movable = Side::ALL.into_iter().filter(|side| block.size()[side.axis] > 1);
        match least(movable, |&side| survey.weigh(block.line(side, 0))) {
            Some(side) if survey.weigh(block.line(side, 0)) <= 0.0 => block = block.moved(side, -1),
            _ => return block,
        }
    }
}

fn spread(survey: &mut Survey, mut block: Block) -> Block {
    loop {
        let before = block;
        for side in Side::ALL {
            let mut weights =
                (1..=WIDEST_GAP + 1).map(|lines| (lines, survey.weigh(block.line(side, lines))));
            if let Some((lines, weight)) = weights.find(|&(_, weight)| weight != 0.0)
                && weight > 0.0
                && block.size()[side.axis] <= MAX_SIDE as usize
            {
                block = block.moved(side, lines);
            }
        }
        if block == before {
            return block;
        }
    }
}
