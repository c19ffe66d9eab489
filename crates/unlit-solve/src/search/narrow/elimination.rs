//! The order in which the buttons are decided, one a turn.
//!
//! A cell is open from the turn of its first button to the turn of its last. The open cells are all that the
//! future needs to know about the past, so a good order keeps them few; their greatest number is its *width*.
//!
//! On a board of 3 rows and 100 columns, where a press changes a cell and its four neighbours, going row by row
//! keeps 200 cells open. Going column by column keeps 6, and so does going diagonal by diagonal.

use std::cmp::Reverse;

use super::tuning::{GREEDY_WIDTH_QUARTERS, REACH_SAMPLES};
use crate::search::network::{Network, Place};
use unlit_core::Limit;
use unlit_core::control::{Control, Work};

/// The most open cells that 128 bits can describe, as a beam must.
pub(crate) fn widest(states: u8) -> u32 {
    u128::MAX.ilog(states.into())
}

pub(crate) struct EliminationOrder {
    /// The buttons that reach anything, by turn.
    pub buttons: Vec<usize>,
    /// When each cell is open.
    pub spans: Vec<Span>,
    /// The most cells that are open at once.
    pub width: u32,
    /// The most that close in one turn.
    pub closings: u32,
    /// A number for each cell. The cells of one lane lie one after another along the order.
    pub lanes: Vec<u32>,
    pub lane_count: usize,
    /// Whether some button reaches both the first lane and the last, as on a torus.
    pub is_ring: bool,
    /// How many lanes lie between a button's first cell and its last, on average. It is at least 1.
    pub reach: f64,
}

/// The turns of a cell's first and last button.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub first: u32,
    pub last: u32,
}

/// Which digit each cell has while it is open, in the state of each of its groups, which are three at most.
pub(crate) struct Slots {
    pub of_cell: Vec<[u32; 3]>,
    /// How many digits each group needs.
    pub widths: Vec<u32>,
}

/// How an order runs over the board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Course {
    RowByRow,
    ColumnByColumn,
    Winding,
}

impl EliminationOrder {
    /// The narrowest order found. Only one along rows or columns may be wider than [`widest`].
    pub fn new(network: &Network, control: &Control) -> Result<Option<Self>, Limit> {
        let mut wanted_width = widest(network.states);
        let mut best = None;
        if network.cell_places.is_empty() {
            let listed = Self::along(network, (0..network.buttons()).collect(), Course::Winding, control)?;
            if listed.width <= wanted_width {
                wanted_width = listed.width.saturating_sub(1);
                best = Some(listed);
            }
        } else {
            let straight = Self::by_places(network, control)?;
            wanted_width = wanted_width.min(straight.width / 4 * GREEDY_WIDTH_QUARTERS);
            best = Some(straight);
        }
        for ties in [Ties::Oldest, Ties::Newest] {
            if let Some(buttons) = greedy(network, ties, wanted_width, control)? {
                let order = Self::along(network, buttons, Course::Winding, control)?;
                wanted_width = order.width.saturating_sub(1);
                best = Some(order);
            }
        }
        Ok(best.map(|order| order.with_lanes_measured(network)))
    }

    /// Along rows or columns, with a part of the board that nothing joins to the rest all in one go.
    fn by_places(network: &Network, control: &Control) -> Result<Self, Limit> {
        let parts = network.parts(control)?;
        let along = |course, is_slanted| {
            let mut buttons: Vec<_> = (0..network.buttons()).collect();
            buttons.sort_by_cached_key(|&button| {
                let Place { row, half_column } = network.button_places[button];
                let diagonal = if is_slanted { 2 * row + half_column } else { 0 };
                (parts[button], diagonal, if course == Course::RowByRow { row } else { half_column })
            });
            Self::along(network, buttons, course, control)
        };
        let (rows, columns) = (along(Course::RowByRow, false)?, along(Course::ColumnByColumn, false)?);
        let (straight, course) = match columns.width < rows.width {
            true => (columns, Course::ColumnByColumn),
            false => (rows, Course::RowByRow),
        };
        // A beam is widest while its bound on the rest is weakest. From a corner, few cells are open at that time.
        let slanted = along(course, true)?;
        Ok(if slanted.width <= straight.width { slanted } else { straight })
    }

    fn along(
        network: &Network,
        mut buttons: Vec<usize>,
        course: Course,
        control: &Control,
    ) -> Result<Self, Limit> {
        buttons.retain(|&button| !network.cells_of[button].is_empty());
        let mut spans = vec![Span { first: u32::MAX, last: 0 }; network.cells()];
        let mut pace = control.pace();
        for (turn, &button) in (0..).zip(&buttons) {
            pace.spend(network.work_of(button))?;
            for cell in network.cells_of.ends(button) {
                spans[cell] = Span { first: spans[cell].first.min(turn), last: turn };
            }
        }
        let mut closings = vec![0; buttons.len()];
        for span in spans.iter().filter(|span| span.first < span.last) {
            closings[span.last as usize] += 1;
        }
        let closings = closings.into_iter().max().unwrap_or(0);
        let mut order = Self {
            buttons,
            spans,
            width: 0,
            closings,
            lanes: Vec::new(),
            lane_count: 1,
            is_ring: false,
            reach: 1.0,
        };
        let slots = order.slots(network, 1, |_| &[0], control)?;
        let places = network.cell_places.iter();
        order.width = slots.widths[0];
        order.lanes = match course {
            Course::RowByRow => from_edge(places.map(|place| place.half_column)).map(|at| at / 2).collect(),
            Course::ColumnByColumn => from_edge(places.map(|place| place.row)).collect(),
            // A cell inherits the slot of one that has just closed, so a slot traces a path along the order.
            Course::Winding => slots.of_cell.iter().map(|slots| slots[0]).collect(),
        };
        Ok(order)
    }

    fn with_lanes_measured(mut self, network: &Network) -> Self {
        let count = self.lanes.iter().max().map_or(1, |&last| last + 1);
        let lanes_of = |button| network.cells_of.ends(button).map(|cell| self.lanes[cell]);
        let joins_ends =
            |&button: &usize| [0, count - 1].iter().all(|&end| lanes_of(button).any(|lane| lane == end));
        // Turning the lanes by half brings together the cells of a button that wraps round.
        let spread = |button, turn| {
            let lanes = lanes_of(button).map(|lane| (lane + turn) % count);
            lanes.clone().max().unwrap_or(0) - lanes.min().unwrap_or(0)
        };
        let sample = self.buttons.iter().step_by((self.turns() / REACH_SAMPLES) | 1);
        let spreads =
            sample.clone().map(|&button| f64::from(spread(button, 0).min(spread(button, count / 2))));
        let (reach, is_ring) =
            (spreads.sum::<f64>() / sample.len().max(1) as f64, self.buttons.iter().any(joins_ends));
        (self.lane_count, self.is_ring, self.reach) = (count as usize, is_ring, reach.max(1.0));
        self
    }

    /// Gives each cell a slot in each of its groups while it is open. A cell with one button is never open.
    pub fn slots<'a>(
        &self,
        network: &Network,
        groups: usize,
        groups_of: impl Fn(usize) -> &'a [usize],
        control: &Control,
    ) -> Result<Slots, Limit> {
        let mut slots = Slots { of_cell: vec![[0; 3]; network.cells()], widths: vec![0; groups] };
        let mut vacant = vec![Vec::new(); groups];
        let mut pace = control.pace();
        for (turn, &button) in (0..).zip(&self.buttons) {
            pace.spend(network.work_of(button))?;
            let is_lasting = |&cell: &usize| self.spans[cell].first < self.spans[cell].last;
            let lasting = network.cells_of.ends(button).filter(is_lasting);
            for cell in lasting.clone().filter(|&cell| self.spans[cell].last == turn) {
                for (&group, slot) in groups_of(cell).iter().zip(slots.of_cell[cell]) {
                    vacant[group].push(slot);
                }
            }
            for cell in lasting.filter(|&cell| self.spans[cell].first == turn) {
                for (&group, slot) in groups_of(cell).iter().zip(&mut slots.of_cell[cell]) {
                    *slot = vacant[group].pop().unwrap_or(slots.widths[group]);
                    slots.widths[group] = slots.widths[group].max(*slot + 1);
                }
            }
        }
        Ok(slots)
    }

    pub fn turns(&self) -> usize {
        self.buttons.len()
    }

    /// How often each button is pressed, from how often the button of each turn is.
    pub fn by_button(&self, network: &Network, by_turn: impl IntoIterator<Item = u8>) -> Vec<u8> {
        let mut presses = vec![0; network.buttons()];
        for (&button, times) in self.buttons.iter().zip(by_turn) {
            presses[button] = times;
        }
        presses
    }
}

/// Each coordinate's distance from the least.
fn from_edge(coordinates: impl Iterator<Item = i32> + Clone) -> impl Iterator<Item = u32> {
    let edge = coordinates.clone().min().unwrap_or(0);
    coordinates.map(move |at| at.abs_diff(edge))
}

/// Which of equally good buttons a greedy order takes.
#[derive(Clone, Copy)]
enum Ties {
    /// Breadth first, which suits meshes.
    Oldest,
    /// Depth first, which suits trees.
    Newest,
}

/// Always takes a button next to the open cells that adds least to their number. It gives up once more than
/// `widest` are open.
fn greedy(
    network: &Network,
    ties: Ties,
    widest: u32,
    control: &Control,
) -> Result<Option<Vec<usize>>, Limit> {
    let degree = |cell: usize| network.buttons_of[cell].len();
    let opens = |button| network.cells_of.ends(button).filter(|&cell| degree(cell) > 1).count() as i64;
    // How many buttons each cell still waits for, and how many more cells would be open after each button.
    let mut waiting: Vec<_> = (0..network.cells()).map(degree).collect();
    let mut growth: Vec<_> = (0..network.buttons()).map(opens).collect();
    let mut seeds: Vec<_> = (0..network.buttons()).collect();
    seeds.sort_by_key(|&button| growth[button]);

    let mut candidates = Candidates { buttons: Vec::new(), was_met: vec![false; network.buttons()] };
    let mut order = Vec::new();
    let mut open = 0;
    let mut pace = control.pace();
    for seed in seeds {
        candidates.meet(seed);
        while let Some(button) = candidates.take_best(&growth, ties) {
            pace.spend(network.work_of(button) + Work::nanos(1.0).times(candidates.buttons.len()))?;
            order.push(button);
            open += growth[button];
            if open > widest.into() {
                return Ok(None);
            }
            for cell in network.cells_of.ends(button) {
                let has_just_opened = waiting[cell] == degree(cell);
                waiting[cell] -= 1;
                // The cell's other buttons no longer open it, and its last one will close it.
                let change = i64::from(has_just_opened) + i64::from(waiting[cell] == 1);
                if change > 0 {
                    for other in network.buttons_of.ends(cell) {
                        growth[other] -= change;
                        candidates.meet(other);
                    }
                }
            }
        }
    }
    Ok(Some(order))
}

/// The undecided buttons that reach an open cell, oldest first.
struct Candidates {
    buttons: Vec<usize>,
    was_met: Vec<bool>,
}

impl Candidates {
    fn meet(&mut self, button: usize) {
        if !self.was_met[button] {
            self.was_met[button] = true;
            self.buttons.push(button);
        }
    }

    fn take_best(&mut self, growth: &[i64], ties: Ties) -> Option<usize> {
        let candidates = self.buttons.iter().enumerate();
        let (at, _) = match ties {
            Ties::Oldest => candidates.min_by_key(|&(at, &button)| (growth[button], at)),
            Ties::Newest => candidates.min_by_key(|&(at, &button)| (growth[button], Reverse(at))),
        }?;
        Some(self.buttons.remove(at))
    }
}
