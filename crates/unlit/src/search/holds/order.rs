//! The order in which a sweep decides the buttons.
//!
//! A cell is open from the turn of its first button to the turn of its last. The open cells are all that the
//! future needs to know about the past, so a good order keeps them few.

use super::problem::Problem;
use super::sweep;
use crate::Limit;
use crate::control::Control;

pub(super) struct Order {
    /// The buttons that reach anything, by turn.
    pub buttons: Vec<usize>,
    /// The turns of each cell's first and last button.
    pub spans: Vec<(u32, u32)>,
    /// The most cells that are open at once.
    pub width: u32,
    /// The most that close in one turn.
    pub closings: u32,
    /// A number for each cell. Cells with nearby numbers lie along the direction of the sweep.
    pub lanes: Vec<u32>,
}

impl Order {
    /// The narrowest order found. Only along rows or columns may it be too wide for a sweep.
    pub fn new(problem: &Problem, control: &Control) -> Result<Option<Self>, Limit> {
        let mut widest = sweep::widest(problem.states);
        let mut best;
        let (columns, in_order) = (|&button: &usize| problem.button_places[button][1], 0..problem.buttons());
        if problem.cell_places.is_empty() {
            let listed = Self::along(problem, in_order.collect(), None, control)?;
            best = Some(listed).filter(|order| order.width <= widest);
            widest = best.as_ref().map_or(widest, |order| order.width.saturating_sub(1));
        } else {
            let by_rows = Self::along(problem, in_order.clone().collect(), Some(0), control)?;
            let mut buttons: Vec<_> = in_order.collect();
            buttons.sort_by_key(columns);
            let by_columns = Self::along(problem, buttons, Some(1), control)?;
            let straight = if by_columns.width < by_rows.width { by_columns } else { by_rows };
            // Straight lanes give better bounds, which is worth some width.
            widest = widest.min(straight.width / 4 * 3);
            best = Some(straight);
        }
        for is_deep in [false, true] {
            if let Some(buttons) = greedy(problem, is_deep, widest, control)? {
                let order = Self::along(problem, buttons, None, control)?;
                widest = order.width.saturating_sub(1);
                best = Some(order);
            }
        }
        Ok(best)
    }

    fn along(
        problem: &Problem,
        mut buttons: Vec<usize>,
        axis: Option<usize>,
        control: &Control,
    ) -> Result<Self, Limit> {
        buttons.retain(|&button| !problem.cells_of[button].is_empty());
        let mut spans = vec![(u32::MAX, 0); problem.cells()];
        let mut pace = control.pace();
        for (turn, &button) in (0..).zip(&buttons) {
            pace.spend(problem.effort_of(button))?;
            problem.cells_of.ends(button).for_each(|cell| spans[cell] = (spans[cell].0.min(turn), turn));
        }
        let mut closings = vec![0; buttons.len()];
        spans.iter().filter(|(first, last)| first < last).for_each(|&(_, last)| closings[last as usize] += 1);
        let closings = closings.into_iter().max().unwrap_or(0);
        let mut order = Self { buttons, spans, width: 0, closings, lanes: Vec::new() };
        let (slots, widths) = order.slots(problem, 1, |_| 0, control)?;
        order.width = widths[0];
        order.lanes = match axis {
            Some(axis) => {
                let across = problem.cell_places.iter().map(|place| place[1 - axis]);
                let edge = across.clone().min().unwrap_or(0);
                across.map(|at| at.abs_diff(edge) >> (1 - axis)).collect()
            }
            // A cell inherits the slot of one that has just closed, so a slot traces a path along the sweep.
            None => slots,
        };
        Ok(order)
    }

    /// Gives each cell a slot in its group while it is open. Also returns how many slots each group needs.
    pub fn slots(
        &self,
        problem: &Problem,
        groups: usize,
        group_of: impl Fn(usize) -> usize,
        control: &Control,
    ) -> Result<(Vec<u32>, Vec<u32>), Limit> {
        let (mut slots, mut widths) = (vec![0; problem.cells()], vec![0; groups]);
        let (mut free, mut pace) = (vec![Vec::new(); groups], control.pace());
        for (turn, &button) in (0..).zip(&self.buttons) {
            pace.spend(problem.effort_of(button))?;
            let lasting = problem.cells_of.ends(button).filter(|&cell| self.spans[cell] != (turn, turn));
            for cell in lasting.clone().filter(|&cell| self.spans[cell].1 == turn) {
                free[group_of(cell)].push(slots[cell]);
            }
            for cell in lasting.filter(|&cell| self.spans[cell].0 == turn) {
                let group = group_of(cell);
                slots[cell] = free[group].pop().unwrap_or(widths[group]);
                widths[group] = widths[group].max(slots[cell] + 1);
            }
        }
        Ok((slots, widths))
    }

    pub fn lane_count(&self) -> usize {
        self.lanes.iter().max().map_or(1, |&last| last as usize + 1)
    }

    /// How often each button is pressed, from how often the button of each turn is.
    pub fn by_button(&self, problem: &Problem, by_turn: &[u8]) -> Vec<u8> {
        let mut presses = vec![0; problem.buttons()];
        self.buttons.iter().zip(by_turn).for_each(|(&button, &times)| presses[button] = times);
        presses
    }
}

/// Always takes a button next to the open cells that adds least to their number. Ties go to the oldest
/// candidate, which suits meshes, or if `is_deep` to the newest, which suits trees.
fn greedy(
    problem: &Problem,
    is_deep: bool,
    widest: u32,
    control: &Control,
) -> Result<Option<Vec<usize>>, Limit> {
    let degree = |cell: usize| problem.buttons_of[cell].len();
    let mut waiting: Vec<_> = (0..problem.cells()).map(degree).collect();
    let opens = |button| problem.cells_of.ends(button).filter(|&cell| degree(cell) > 1).count() as i64;
    let mut growth: Vec<_> = (0..problem.buttons()).map(opens).collect();
    let mut is_met = vec![false; problem.buttons()];
    let mut seeds: Vec<_> = (0..problem.buttons()).collect();
    seeds.sort_by_key(|&button| growth[button]);
    let (mut order, mut candidates, mut open) = (Vec::new(), Vec::new(), 0);
    let mut pace = control.pace();
    for seed in seeds {
        candidates.extend((!std::mem::replace(&mut is_met[seed], true)).then_some(seed));
        while let Some(at) =
            (0..candidates.len()).min_by_key(|&at| (growth[candidates[at]], if is_deep { !at } else { at }))
        {
            let button = candidates.remove(at);
            pace.spend(problem.effort_of(button) + candidates.len() as f64)?;
            order.push(button);
            open += growth[button];
            if open > widest.into() {
                return Ok(None);
            }
            for cell in problem.cells_of.ends(button) {
                let has_opened = waiting[cell] == degree(cell);
                waiting[cell] -= 1;
                let change = i64::from(has_opened) + i64::from(waiting[cell] == 1);
                for other in problem.buttons_of.ends(cell).take_while(|_| change > 0) {
                    growth[other] -= change;
                    candidates.extend((!std::mem::replace(&mut is_met[other], true)).then_some(other));
                }
            }
        }
    }
    Ok(Some(order))
}
