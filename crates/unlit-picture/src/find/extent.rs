//! Finds where on a lattice the board ends.

use std::collections::BTreeSet;

use super::survey::{Evidence, Survey};
use crate::geometry::point;
use crate::lattice::{self, Block, MAX_SIDE, Side, Site};
use crate::options::{Options, Tiling};
use crate::statistics::{least, mean};

/// Evidence for a line that is nearer to zero than this is a close call.
const CLOSE: f32 = 0.3;
/// The most blank lines that may lie between two parts of a board.
const WIDEST_GAP: i32 = 3;
/// The widest gap between a board and its frame, in cells.
const FRAME_GAP: f32 = 0.45;

pub(super) struct Extent {
    /// In reading order.
    pub sites: Vec<Site>,
    /// Whether the board could well have a line more or less.
    pub is_doubtful: bool,
}

pub(super) fn find(survey: &mut Survey, options: &Options) -> Option<Extent> {
    match survey.proposal.lattice.tiling {
        Tiling::Square => rectangle(survey, options),
        Tiling::Hexagonal => honeycomb(survey, options),
    }
}

/// Moves the sides of a rectangle until the lines within look like cells, and those beyond do not.
fn rectangle(survey: &mut Survey, options: &Options) -> Option<Extent> {
    let mut block = core(survey)?;
    for _ in 0..2 {
        survey.learn(&block.sites().collect::<Vec<_>>());
        block = trim(survey, block);
        block = spread(survey, block);
    }
    let is_expected =
        |block: Block| options.size().map_or(block.size()[0] == block.size()[1], |size| size == block.size());
    let found = block;
    let has_blanks = block.sites().any(|site| survey.evidence(site) == Evidence::Blank);

    let is_doubtful = if has_blanks {
        let is_framed;
        (block, is_framed) = with_blank_lines(survey, block, options.size());
        !is_framed
    } else {
        block = settle(survey, block, is_expected);
        let close = if is_expected(block) { CLOSE / 2.0 } else { CLOSE * 2.0 };
        let is_close =
            |side| survey.weigh(block.line(side, 0)) < close || survey.weigh(block.line(side, 1)) > -close;
        if block == found { Side::ALL.into_iter().any(is_close) } else { !is_expected(block) }
    };

    let known_shape = options.shape.as_ref().filter(|_| options.size() == Some(block.size()));
    let is_settled = known_shape.is_some() && (block == found || !has_blanks);
    let shifted = |[column, row]: Site| [block.low[0] + column, block.low[1] + row];
    let sites = match known_shape {
        Some(shape) => lattice::sites_of(Tiling::Square, shape).into_iter().map(shifted).collect(),
        None => block.sites().collect(),
    };
    let is_board = block.size().iter().all(|side| (2..=MAX_SIDE as usize).contains(side));
    is_board.then_some(Extent { sites, is_doubtful: is_doubtful && !is_settled })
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

/// Adds the lines of blank cells that go on beyond the last that can be seen, and says whether a frame bears that
/// out. Without one, the board is taken to be as small as it can be, square, and in the middle of the free space.
fn with_blank_lines(survey: &mut Survey, block: Block, expected: Option<[usize; 2]>) -> (Block, bool) {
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

/// Spreads from cell to cell, since hexagonal boards come in many outlines.
fn honeycomb(survey: &mut Survey, options: &Options) -> Option<Extent> {
    let seen: BTreeSet<Site> = survey.proposal.seen.iter().copied().collect();
    let mut queue: Vec<Site> = seen.iter().copied().filter(|&site| company(&seen, site) >= 2).collect();
    survey.learn(&queue);

    let (mut cells, mut is_close) = (BTreeSet::new(), false);
    while let Some(site) = queue.pop() {
        if cells.contains(&site) || site[0].abs().max(site[1].abs()) > MAX_SIDE {
            continue;
        }
        // A site amid cells is one, whatever covers it.
        let weight = survey.evidence(site).weight();
        if weight > 0.0 || company(&cells, site) >= 4 && weight > -1.0 || company(&cells, site) >= 5 {
            cells.insert(site);
            queue.extend(neighbours(site));
        }
        is_close |= weight.abs() < CLOSE / 2.0;
    }
    drop_nooks(survey, &mut cells);
    let mut sites: Vec<Site> = cells.iter().copied().filter(|&site| company(&cells, site) >= 2).collect();
    sites.sort_unstable_by_key(|&[column, row]| [row, column]);

    // A square board seen from a corner is a rhombus on a hexagonal lattice.
    let slanted = sites.iter().map(|&[column, row]| [column + row, row]);
    let tilted = sites.iter().map(|&[column, row]| [column + row, column]);
    let blocks = [Block::around(sites.iter().copied())?, Block::around(slanted)?, Block::around(tilted)?];
    if options.tiling.is_none() && blocks.iter().any(|block| 10 * sites.len() >= 9 * block.area()) {
        return None;
    }
    let shape = lattice::shape_of(Tiling::Hexagonal, &sites);
    let is_symmetric = shape.iter().eq(shape.iter().rev());
    let is_triangle = shape[0].len().abs_diff(shape[shape.len() - 1].len()) == shape.len() - 1;
    let is_irregular = shape.iter().flatten().any(|is_cell| !is_cell) || !(is_symmetric || is_triangle);
    let is_doubtful = options.shape.as_ref() != Some(&shape) && (is_close || is_irregular);
    Some(Extent { sites, is_doubtful })
}

/// Drops the sites at the rim that only borrow the outlines of the cells beside them. No blob was seen at such a
/// site, and its inside is much more like what is around the board than like any cell.
fn drop_nooks(survey: &mut Survey, cells: &mut BTreeSet<Site>) {
    let (sure, suspect): (Vec<Site>, Vec<Site>) =
        cells.iter().partition(|&&site| survey.proposal.has_seen(site) || company(cells, site) == 6);
    let beside = suspect.iter().flat_map(|&site| neighbours(site));
    let outside: Vec<Site> = beside.filter(|site| !cells.contains(site)).collect();
    for site in suspect {
        let [from_cells, from_outside] =
            [&sure, &outside].map(|sites| survey.novelty(site, sites.iter().copied()));
        if from_cells > 4.0 + 2.0 * from_outside {
            cells.remove(&site);
        }
    }
}

/// On a hexagonal lattice.
fn neighbours([column, row]: Site) -> [Site; 6] {
    [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]].map(|[right, down]| [column + right, row + down])
}

/// How many of a site's neighbours are among these.
fn company(sites: &BTreeSet<Site>, site: Site) -> usize {
    neighbours(site).iter().filter(|other| sites.contains(*other)).count()
}
