//! From a picture to a reading.

use crate::error::Error;
use crate::find::{self, Found};
use crate::geometry::Frame;
use crate::lattice;
use crate::options::Options;
use crate::picture::Picture;
use crate::pyramid::Pyramid;
use crate::reading::{Cell, Doubt, Reading, SURE_CONFIDENCE};
use crate::sort::{self, Sorted};

/// A board of less quality may be a chance pattern, and is taken for one if many of its cells are doubtful too.
const SURE_QUALITY: f32 = 0.65;

impl Picture<'_> {
    /// Finds the board and reads its cells. The same pixels and options always give the same reading.
    pub fn read(&self, options: &Options) -> Result<Reading, Error> {
        if options.states < 2 {
            return Err(Error::TooFewStates);
        }
        let pyramid = Pyramid::new(self).ok_or(Error::NoBoard)?;
        let Found { board, has_rival } = find::board(&pyramid, options)?;
        let frames: Vec<Frame> = board.sites.iter().map(|&site| board.lattice.frame(site)).collect();
        let Sorted { looks, ranking, has_more_looks } = sort::cells(&pyramid, &frames, options.states);
        let doubtful = looks.confidences.iter().filter(|&&confidence| confidence < SURE_CONFIDENCE).count();
        let may_be_chance = board.quality < SURE_QUALITY && options.corners.is_none();
        if may_be_chance && 4 * doubtful > frames.len() {
            return Err(Error::NoBoard);
        }
        let states = states_of_looks(&ranking.ranks, options)?;

        let cell = |index: usize, row, column| {
            let (frame, label) = (frames[index], looks.labels[index]);
            Cell {
                row,
                column,
                centre: frame.centre,
                radius: frame.area() / frame.across.length().max(frame.down.length()) / 2.0,
                look: ranking.ranks[label],
                state: states[label],
                confidence: looks.confidences[index],
            }
        };
        let rows = fill(&lattice::shape_of(board.lattice.tiling, &board.sites), cell);

        let are_looks_given = options.looks.is_some() || options.invert && options.states == 2;
        let doubts = [
            (Doubt::Board, has_rival || may_be_chance),
            (Doubt::Size, board.has_doubtful_size),
            (Doubt::States, has_more_looks),
            (Doubt::Looks, ranking.is_doubtful && !are_looks_given),
            (Doubt::Cells, rows.iter().flatten().flatten().any(Cell::is_doubtful)),
        ];
        let is_in_columns = frames[0].across.cross(frames[0].down) < 0.0;
        let [first, second, third, fourth] =
            lattice::corner_sites(&board.sites).ok_or(Error::NoBoard)?.map(|site| board.lattice.centre(site));
        Ok(Reading {
            tiling: board.lattice.tiling,
            rows,
            corners: if is_in_columns {
                [first, fourth, third, second]
            } else {
                [first, second, third, fourth]
            },
            states: options.states,
            is_in_columns,
            is_ordered_by_brightness: options.looks.is_none(),
            doubts: doubts.into_iter().filter(|(_, holds)| *holds).map(|(doubt, _)| doubt).collect(),
        })
    }
}

/// Makes each cell of a shape from its index, its row and its column. Only the index counts from 0.
fn fill(shape: &[Vec<bool>], cell: impl Fn(usize, usize, usize) -> Cell) -> Vec<Vec<Option<Cell>>> {
    let mut indices = 0..;
    let row = |(places, row): (&Vec<bool>, usize)| {
        let place =
            |(&is_cell, column)| if is_cell { Some(cell(indices.next()?, row, column)) } else { None };
        places.iter().zip(1..).map(place).collect()
    };
    shape.iter().zip(1..).map(row).collect()
}

/// The state of each look, given its rank.
fn states_of_looks(ranks: &[u8], options: &Options) -> Result<Vec<u8>, Error> {
    let order = options.looks.clone().unwrap_or_else(|| (0..options.states).collect());
    let is_sound = (0..order.len()).all(|at| order[at] < options.states && !order[..at].contains(&order[at]));
    let state = |&rank: &u8| {
        let state = *order.get(usize::from(rank)).filter(|_| is_sound)?;
        Some(if options.invert { options.states - 1 - state } else { state })
    };
    let states: Option<Vec<u8>> = ranks.iter().map(state).collect();
    states.ok_or(Error::WrongLooks { looks: ranks.len(), states: options.states })
}
