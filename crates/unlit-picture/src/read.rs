//! From a picture to a reading.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::find::{self, Candidate, Found};
use crate::geometry::Frame;
use crate::lattice::{self, Block, Site};
use crate::meaning;
use crate::options::{Options, Tiling};
use crate::picture::Picture;
use crate::pyramid::Pyramid;
use crate::reading::{Cell, Doubt, Reading, SURE_CONFIDENCE};
use crate::sort::{self, Sorted};
use crate::statistics::median;

/// A board of less quality may be a chance pattern.
const SURE_QUALITY: f32 = 0.65;
/// Fewer cells than this line up by chance, so they must be flawless and prominent.
const FEW_CELLS: usize = 9;

impl Picture<'_> {
    /// Finds the board and reads its cells. The same pixels and options always give the same reading.
    pub fn read(&self, options: &Options) -> Result<Reading, Error> {
        if options.states.is_some_and(|states| states < 2) {
            return Err(Error::TooFewStates);
        }
        let pyramid = Pyramid::new(self).ok_or(Error::NoBoard)?;
        let Found { board, has_rival } = find::board(&pyramid, options)?;
        let frames: Vec<Frame> = board.sites.iter().map(|&site| board.lattice.frame(site)).collect();
        let sorted = sort::cells(&pyramid, &frames, options.expected_states());
        let may_be_chance = options.corners.is_none() && may_be_chance(&board, &sorted, options)?;
        let meaning = meaning::of(&sorted, options)?;

        // The caller's shape says which sites are cells, whatever they look like.
        let is_shape_given = options.shape == Some(lattice::shape_of(board.lattice.tiling, &board.sites));
        let cell = |index: usize| {
            let (frame, look) = (frames[index], meaning.ranks[sorted.looks.labels[index]]);
            let state = meaning.looks[look].state;
            let is_gap = state.is_none() || sorted.strangers.contains(&index);
            (is_shape_given || !is_gap).then(|| Cell {
                row: 0,
                column: 0,
                centre: frame.centre,
                radius: frame.area() / frame.across.length().max(frame.down.length()) / 2.0,
                look: look as u8,
                state: state.unwrap_or(0),
                confidence: state.map_or(0.0, |_| sorted.looks.confidences[index]),
            })
        };
        let (sites, cells): (Vec<Site>, Vec<Cell>) =
            board.sites.iter().enumerate().filter_map(|(index, &site)| Some((site, cell(index)?))).unzip();
        let has_odd_cells = board.has_odd_cells || !sorted.strangers.is_empty();
        let doubts = [
            (Doubt::Board, has_rival || may_be_chance),
            (Doubt::Size, board.has_doubtful_size || !is_shape_given && has_odd_cells),
            (Doubt::States, meaning.is_count_doubtful),
            (Doubt::Looks, meaning.is_order_doubtful),
            (Doubt::Cells, cells.iter().any(Cell::is_doubtful)),
        ];

        let tiling = board.lattice.tiling;
        let is_in_columns = frames[0].across.cross(frames[0].down) < 0.0;
        let bounds = Block::around(sites.iter().copied()).ok_or(Error::NoBoard)?;
        let filled = if tiling == Tiling::Square { bounds.sites().collect() } else { sites.clone() };
        let mut corners =
            lattice::corner_sites(&filled).ok_or(Error::NoBoard)?.map(|site| board.lattice.centre(site));
        if is_in_columns {
            corners.swap(1, 3);
        }
        Ok(Reading {
            tiling,
            rows: fill(&lattice::shape_of(tiling, &sites), cells),
            corners,
            states: meaning.states,
            looks: meaning.looks,
            is_in_columns,
            doubts: doubts.into_iter().filter(|(_, holds)| *holds).map(|(doubt, _)| doubt).collect(),
        })
    }
}

/// Whether what was found may be something else that repeats. It is an error if it plainly is: a menu or a table.
fn may_be_chance(board: &Candidate, sorted: &Sorted, options: &Options) -> Result<bool, Error> {
    let (cells, looks) = (board.sites.len(), &sorted.looks);
    let doubtful = looks.confidences.iter().filter(|&&confidence| confidence < SURE_CONFIDENCE).count();
    let is_poor = board.quality < if cells < FEW_CELLS { 0.8 } else { SURE_QUALITY };
    // The looks of a table or a menu go by rows or by columns: headings, stripes, and the ends of buttons.
    let is_striped = [0, 1].into_iter().any(|axis| {
        let mut lines = BTreeMap::new();
        board
            .sites
            .iter()
            .zip(&looks.labels)
            .all(|(site, look)| *lines.entry(site[axis]).or_insert(look) == look)
            && lines.len() < cells
    });
    let is_flawed = is_poor || board.has_doubtful_size || 8 * doubtful > cells;
    let is_flawless = board.quality > 0.9 && looks.explained > 0.97;
    let is_only_covered = board.quality > 0.8 && median(looks.confidences.iter().copied()) > 0.9;
    if sorted.is_writing(options.expected_states())
        || (is_poor || board.has_doubtful_size) && 4 * doubtful > cells
        || is_striped && is_flawed && !is_flawless && !is_only_covered
    {
        return Err(Error::NoBoard);
    }
    // Every other cell of a board makes a lattice too, at half a right angle.
    let across = board.lattice.frame(board.sites[0]).across;
    let is_diagonal =
        board.lattice.tiling == Tiling::Square && across.x.abs().min(across.y.abs()) > 0.65 * across.length();
    Ok(is_poor || is_diagonal || is_striped && !is_flawless || cells < FEW_CELLS && board.score < 0.03)
}

/// Puts cells in the places of a shape, and tells each where it is.
fn fill(shape: &[Vec<bool>], cells: Vec<Cell>) -> Vec<Vec<Option<Cell>>> {
    let mut cells = cells.into_iter();
    let row = |(places, row): (&Vec<bool>, usize)| {
        let place =
            |(&is_cell, column)| if is_cell { Some(Cell { row, column, ..cells.next()? }) } else { None };
        places.iter().zip(1..).map(place).collect()
    };
    shape.iter().zip(1..).map(row).collect()
}
