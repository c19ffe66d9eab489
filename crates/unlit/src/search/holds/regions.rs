//! Work on a large board region by region. Each region is a small problem for a [`Round`].
//!
//! With the presses around it fixed, a region gives a better answer. With the cells around it ignored, and the
//! cost of each button shared among the regions that it reaches, it gives a part of a lower bound. Regions
//! cover only the surroundings of wrong cells, so a few scattered faults are proven one by one.

use super::order::Order;
use super::problem::{Attempt, Problem};
use super::round::{Budget, Round};
use super::sweep::widest;
use crate::control::Control;
use crate::{Limit, parallel};

/// The regions that are solved at once.
const BATCH: usize = 16;

/// Costs are multiplied by this before they are shared.
const SHARES: u64 = 20;

/// Disjoint sets of cells.
pub(super) struct Regions<'a> {
    problem: &'a Problem,
    is_covered: Vec<bool>,
    /// Each ascends.
    regions: Vec<Vec<usize>>,
}

impl<'a> Regions<'a> {
    /// Covers the cells within `margin` presses of a wrong one with regions of up to `side` by `side` cells.
    pub fn new(
        problem: &'a Problem,
        gap: &[u8],
        (side, margin): (usize, usize),
        control: &Control,
    ) -> Result<Self, Limit> {
        let mut is_covered: Vec<_> = gap.iter().map(|&gap| gap != 0).collect();
        let mut pace = control.pace();
        for _ in 0..margin {
            let near = is_covered.clone();
            for button in 0..problem.buttons() {
                pace.spend(problem.effort_of(button))?;
                if problem.cells_of.ends(button).any(|cell| near[cell]) {
                    problem.cells_of.ends(button).for_each(|cell| is_covered[cell] = true);
                }
            }
        }
        let place = |cell: usize| problem.cell_places.get(cell).copied().unwrap_or_default();
        let (mut is_left, mut regions) = (is_covered.clone(), Vec::new());
        let mut last_seen_from = vec![usize::MAX; problem.buttons()];
        for seed in 0..problem.cells() {
            if !std::mem::take(&mut is_left[seed]) {
                continue;
            }
            control.check()?;
            let is_near = |cell| {
                let [down, across] =
                    [0, 1].map(|axis| place(cell)[axis].abs_diff(place(seed)[axis]) as usize);
                down < side && across < 2 * side
            };
            let (mut region, mut explored) = (vec![seed], 0);
            while let Some(&from) = region.get(explored) {
                explored += 1;
                let mut is_new = |button: usize| std::mem::replace(&mut last_seen_from[button], seed) != seed;
                let buttons = problem.buttons_of.ends(from).filter(|&button| is_new(button));
                for cell in buttons.flat_map(|button| problem.cells_of.ends(button)) {
                    if is_left[cell] && region.len() < side * side && is_near(cell) {
                        is_left[cell] = false;
                        region.push(cell);
                    }
                }
            }
            region.sort_unstable();
            regions.push(region);
        }
        Ok(Self { problem, is_covered, regions })
    }

    /// Solves again for the buttons that reach each region. Returns whether most were narrow enough to try.
    pub fn improve(&self, attempt: &mut Attempt, budget: Budget, control: &Control) -> Result<bool, Limit> {
        let (problem, batches) = (self.problem, self.regions.len().div_ceil(BATCH));
        let (each, mut too_wide) = (self.share(budget), 0);
        // A batch takes regions that lie far apart, so that their changes seldom collide.
        for batch in 0..batches {
            let solve = |(): &mut (), region: &Vec<usize>| {
                let buttons = joined(region, |cell| problem.buttons_of.ends(cell));
                let cells = joined(&buttons, |button| problem.cells_of.ends(button));
                let costs = buttons.iter().map(|&button| problem.costs[button]).collect();
                let part = problem.part((&buttons, &cells), (costs, problem.hold), control)?;
                let presses = picked(&attempt.presses, &buttons);
                // What is left to hold, plus what the region's own presses add.
                let (none, states) = (vec![0; cells.len()], u16::from(problem.states));
                let gap = cells.iter().enumerate().map(|(at, &cell)| {
                    let left = u16::from(problem.holds_on(cell, &attempt.gap, &attempt.presses));
                    ((left + states - u16::from(part.holds_on(at, &none, &presses))) % states) as u8
                });
                let mut local = Attempt::new(&part, gap.collect(), presses);
                let fits = solve(&part, &mut local, each(region), control)?;
                Ok(fits.then_some((buttons, cells, local.presses)))
            };
            for solved in parallel::try_map(self.regions[batch..].iter().step_by(batches), || (), solve)? {
                match solved {
                    Some((buttons, cells, presses)) => self.adopt(attempt, &buttons, &cells, presses),
                    None => too_wide += 1,
                }
            }
        }
        Ok(2 * too_wide <= self.regions.len())
    }

    /// Makes a change of presses unless, after the rest of its batch, it costs more than it saves.
    fn adopt(&self, attempt: &mut Attempt, buttons: &[usize], cells: &[usize], mut presses: Vec<u8>) {
        let mut swap = |attempt: &mut Attempt| {
            let (these, those) = (buttons.iter().copied(), cells.iter().copied());
            let cost = self.problem.cost_within(these, those, &attempt.gap, &attempt.presses);
            (0..buttons.len())
                .for_each(|at| std::mem::swap(&mut attempt.presses[buttons[at]], &mut presses[at]));
            cost
        };
        let (before, after) = (swap(attempt), swap(attempt));
        if after < before {
            swap(attempt);
            attempt.cost -= before - after;
        }
    }

    /// Raises the bound to the sum of the regions' bounds, or of as many as there is time for.
    pub fn bound(&self, attempt: &mut Attempt, budget: Budget, control: &Control) -> Result<(), Limit> {
        let (problem, each, mut sum) = (self.problem, self.share(budget), 0);
        for batch in self.regions.chunks(BATCH) {
            let solve = |(): &mut (), cells: &Vec<usize>| {
                let buttons = joined(cells, |cell| problem.buttons_of.ends(cell));
                let share = |&button: &usize| {
                    let covered = problem.cells_of.ends(button).filter(|&cell| self.is_covered[cell]);
                    let here = covered.clone().filter(|cell| cells.binary_search(cell).is_ok()).count();
                    problem.costs[button] * SHARES * here as u64 / covered.count() as u64
                };
                let costs = (buttons.iter().map(share).collect(), problem.hold * SHARES);
                let part = problem.part((&buttons, cells), costs, control)?;
                let mut local =
                    Attempt::new(&part, picked(&attempt.gap, cells), picked(&attempt.presses, &buttons));
                solve(&part, &mut local, each(cells), control).map(|_| local.bound)
            };
            sum += parallel::try_map(batch, || (), solve)?.into_iter().sum::<u64>();
            attempt.raise(problem, sum as i64, SHARES);
        }
        Ok(())
    }

    /// The cells in all regions.
    pub fn cells(&self) -> usize {
        self.regions.iter().map(Vec::len).sum()
    }

    fn share(&self, budget: Budget) -> impl Fn(&[usize]) -> Budget + use<> {
        let (effort, at_once) = (budget.effort / self.cells() as f64, self.regions.len().clamp(1, BATCH));
        move |region| Budget { effort: effort * region.len() as f64, memory: budget.memory / at_once as f64 }
    }
}

/// Runs one round, and returns whether the problem is narrow enough for any.
fn solve(problem: &Problem, attempt: &mut Attempt, budget: Budget, control: &Control) -> Result<bool, Limit> {
    let order = Order::new(problem, control)?.filter(|order| order.width <= widest(problem.states));
    let Some(order) = order else { return Ok(false) };
    if let Some(round) = Round::plan((problem, &order), budget, control)? {
        round.run((problem, &order), attempt, attempt.cost, &|_| Ok(()), control)?;
    }
    Ok(true)
}

/// All that these are joined to, ascending.
fn joined<I: Iterator<Item = usize>>(these: &[usize], ends: impl Fn(usize) -> I) -> Vec<usize> {
    let mut all: Vec<_> = these.iter().copied().flat_map(ends).collect();
    all.sort_unstable();
    all.dedup();
    all
}

fn picked(values: &[u8], indices: &[usize]) -> Vec<u8> {
    indices.iter().map(|&index| values[index]).collect()
}
