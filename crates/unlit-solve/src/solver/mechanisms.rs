//! The route of a board under end stops or in a walk.
//!
//! The same puzzle in free order comes first. It may show that there is no solution, and otherwise gives a bound, and
//! often the very moves. The search over boards then runs with ever larger tables to guide it.

use std::sync::{Arc, OnceLock};

use super::forms::Forms;
use super::scaled::Scaled;
use crate::search::boards::{
    BestFirst, CAREFUL_WEIGHT, Estimate, FINE_WEIGHTS, HASTY_WEIGHT, Mechanism, Outcome, Pars, Pass, Regions,
    Standing, Step, TABLE_SIZES, Views, arrange, with_fewer_changes,
};
use crate::search::integer::{Net, Programme};
use unlit_core::control::{Control, Work, kept};
use unlit_core::model::{Change, Puzzle};
use unlit_core::packed::Digits;
use unlit_core::{Answer, Ends, Limit, Order};

/// The most free solutions that guide a walk. Each costs a look at the tables for every step.
const MOST_VIEWS: usize = 256;
/// The most work on the integer programme of a board whose cells stop. An estimate.
const PROGRAMME_WORK: Work = Work::millis(50.0);
/// With each size of table, the look for a good answer gets this share of the work on the proof, but no more than
/// the tables took. An estimate.
const GREEDY_SHARE: f64 = 0.25;
/// The most work on the table of solvable boards from which a repair is taken.
const REPAIR_WORK: Work = Work::millis(200.0);

/// Each part is made when a board first needs it.
pub(super) struct MechanismRoute {
    forms: Forms,
    /// The tables of each size, which look either at the board or at its [`dials`].
    tables: [OnceLock<Regions>; TABLE_SIZES.len()],
    solvable: OnceLock<Pars>,
}

/// What the puzzle in free order says about a board.
#[derive(Default)]
struct Hints {
    /// How often each step is made, but for pairs of a press and its reverse.
    needed: Option<Vec<u64>>,
    /// Every solution, as the dials that count its presses.
    dials: Option<Vec<Vec<u32>>>,
}

impl MechanismRoute {
    pub fn new(puzzle: Arc<Puzzle>) -> Self {
        Self { forms: Forms::new(puzzle), tables: Default::default(), solvable: OnceLock::new() }
    }

    pub fn solve(&self, board: &[u32], control: &Control) -> Result<Answer, Limit> {
        let mechanism = self.forms.mechanism(control)?;
        let mut standing = Standing::new(control);
        let ended = self.search(mechanism, board, &mut standing, control);
        match (standing.into_solution(&self.forms.puzzle.rules), ended) {
            (Some(solution), _) => Ok(solution.into()),
            (None, Err(limit)) => Err(limit),
            (None, Ok(())) => self
                .forms
                .obstacle(board, || self.repair(mechanism, board, control), control)
                .map(Answer::Unsolvable),
        }
    }

    /// If it ends without an error or a solution, there is none.
    fn search(
        &self,
        mechanism: &Mechanism,
        board: &[u32],
        standing: &mut Standing,
        control: &Control,
    ) -> Result<(), Limit> {
        if mechanism.is_solved(board) {
            standing.offer((0, Vec::new()));
            return Ok(());
        }
        control.begin("search for a playable order");
        let mut hints = Hints::default();
        if mechanism.ends == Ends::Stop && !count_moves(mechanism, board, &mut hints, standing, control)? {
            return Ok(());
        }
        if standing.is_settled()
            || hints.needed.is_none() && !self.list_solutions(mechanism, board, &mut hints, control)?
        {
            return Ok(());
        }
        let ended = self.search_boards(mechanism, board, &hints, standing, control);
        if let Some(runs) = standing.runs_mut().filter(|_| is_order_free(mechanism)) {
            *runs = with_fewer_changes(mechanism, board, runs, control)?;
        }
        ended
    }

    /// Solves the board in free order, with cells that come round, and says whether that can be done.
    fn list_solutions(
        &self,
        mechanism: &Mechanism,
        board: &[u32],
        hints: &mut Hints,
        control: &Control,
    ) -> Result<bool, Limit> {
        let is_floor = mechanism.steps.iter().all(|step| step.changes.len() <= 1);
        let Some(scaled) = self.forms.scaled(mechanism).filter(|_| self.forms.puzzle.hold_cost().is_none())
        else {
            return Ok(true);
        };
        let Ok(presses) = scaled.reduce(mechanism, board, control)? else { return Ok(false) };
        if mechanism.has_walk() && mechanism.ends == Ends::Wrap && !is_floor {
            let as_dials = |presses: Digits| presses.iter().map(u32::from).collect();
            let solutions = scaled.solutions(presses, MOST_VIEWS, control)?;
            hints.dials = solutions.map(|all| all.into_iter().map(as_dials).collect());
        }
        Ok(true)
    }

    /// Searches with each size of table for about as long as the next takes to make.
    fn search_boards(
        &self,
        mechanism: &Mechanism,
        board: &[u32],
        hints: &Hints,
        standing: &mut Standing,
        control: &Control,
    ) -> Result<(), Limit> {
        let counting =
            hints.dials.as_ref().and_then(|_| Some(dials(mechanism, self.forms.scaled(mechanism)?)));
        let views =
            Views { mechanism: counting.as_ref().unwrap_or(mechanism), dials: hints.dials.as_deref() };
        let orders = self.cell_orders(mechanism, counting.is_some());
        let mut layouts = Vec::from_iter((self.tables.iter().zip(TABLE_SIZES)).filter_map(
            |(tables, (divisions, size))| {
                Some((
                    tables,
                    Regions::layout(views.mechanism, &orders[..divisions.min(orders.len())], size)?,
                ))
            },
        ));
        layouts.dedup_by(|a, b| a.1 == b.1);
        let (mut layouts, mut regions, mut invested) = (layouts.iter(), None, Work::ZERO);
        loop {
            let next = layouts.next();
            let work = next.map_or(Work::UNLIMITED, |(_, layout)| layout.work(views.mechanism));
            let search = |passes: &[Pass], work: Work, standing: &mut Standing| {
                let guide = Estimate::new(
                    mechanism,
                    hints.needed.as_deref(),
                    regions.map(|regions| (regions, &views)),
                );
                BestFirst::new(mechanism, board, guide, passes, control).round(work, standing)
            };
            let mut ended = Ok(Outcome::Paused);
            if regions.is_some_and(|regions: &Regions| regions.tables() > 1) {
                let weights =
                    [HASTY_WEIGHT, CAREFUL_WEIGHT].into_iter().filter(|_| standing.cost().is_none());
                let passes =
                    Vec::from_iter(weights.chain(FINE_WEIGHTS).map(Pass::Greedy).chain([Pass::Guided]));
                ended = search(&passes, (work * GREEDY_SHARE).min(invested), standing);
            }
            if let Ok(Outcome::Paused) | Err(Limit::Memory { .. }) = ended {
                ended = search(&[Pass::Guided], work, standing);
            }
            let (tables, layout) = match (ended, next) {
                (Ok(Outcome::Paused) | Err(Limit::Memory { .. }), Some(next)) => next,
                (ended, _) => return ended.map(drop),
            };
            match kept(tables, || Regions::new(views.mechanism, layout, control)) {
                Ok(made) => (regions, invested) = (Some(made), work),
                Err(Limit::Memory { .. }) => layouts = [].iter(),
                Err(limit) => return Err(limit),
            }
        }
    }

    /// The cells, or the dials of the buttons, by rows, by columns and by both diagonals. Regions are cut from these lists.
    fn cell_orders(&self, mechanism: &Mechanism, are_dials: bool) -> Vec<Vec<usize>> {
        let presses = mechanism.steps.iter().filter(|step| !step.is_reverse()).filter_map(Step::button);
        let cells = if are_dials { Vec::from_iter(presses) } else { Vec::from_iter(0..mechanism.cells()) };
        let sorted = |(down, right): (i64, i64)| {
            let mut order = Vec::from_iter(0..cells.len());
            order.sort_by_key(|&index| {
                let (row, column) = self.forms.puzzle.shape.place_of(cells[index]);
                down * row as i64 + right * column as i64
            });
            order
        };
        let directions =
            if self.forms.puzzle.shape.rows().min(self.forms.puzzle.shape.columns()) == 1 { 1 } else { 4 };
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().take(directions).map(sorted).collect()
    }

    /// A smallest repair, if all boards can soon be visited.
    fn repair(
        &self,
        mechanism: &Mechanism,
        board: &[u32],
        control: &Control,
    ) -> Result<Option<(Digits, bool)>, Limit> {
        let is_small = self.forms.puzzle.rules.states() <= 256 && Pars::work(mechanism) <= REPAIR_WORK;
        if !is_small || control.limits.any_repair {
            return Ok(None);
        }
        Ok(Some((kept(&self.solvable, || Pars::new(mechanism, control))?.repair(board), true)))
    }
}

/// Whether nothing but the ends restricts the order.
fn is_order_free(mechanism: &Mechanism) -> bool {
    mechanism.order == Order::Any && !mechanism.has_walk()
}

/// Where cells stop, the moves must add up to the gap exactly. This finds the cheapest that do, tries to put them in
/// order, and says whether there may be any.
fn count_moves(
    mechanism: &Mechanism,
    board: &[u32],
    hints: &mut Hints,
    standing: &mut Standing,
    control: &Control,
) -> Result<bool, Limit> {
    let mut counts = vec![0; mechanism.steps.len()];
    match Programme::of_presses(mechanism, board).net(PROGRAMME_WORK, control)? {
        Net::None => return Ok(false),
        Net::One(net) => {
            for (step, times) in net {
                let Some(step) = (if times < 0 { mechanism.reverse_of(step) } else { Some(step) }) else {
                    return Ok(false);
                };
                counts[step] = times.unsigned_abs();
            }
            standing.raise(mechanism.runs(counts.iter().copied().enumerate()).0);
            hints.needed = Some(counts.clone());
        }
        Net::Open => {
            let found = Programme::of_moves(mechanism, board).cheapest(PROGRAMME_WORK, control);
            if found.bound == u64::MAX {
                return Ok(false);
            }
            standing.raise(found.bound);
            let Some(best) = found.best else { return Ok(true) };
            best.into_iter().for_each(|(step, times)| counts[step] = times);
        }
    }
    if is_order_free(mechanism)
        && let Some(order) = arrange(mechanism, board, &counts, control)?
    {
        standing.offer(mechanism.runs(order));
    }
    Ok(true)
}

/// The mechanism with a dial for each button in place of the cells. A press turns its dial back, and the goal is 0.
fn dials(mechanism: &Mechanism, scaled: &Scaled) -> Mechanism {
    let mut counting = Mechanism {
        sizes: vec![scaled.modulus().into(); scaled.steps.len()],
        goal: vec![Some(0); scaled.steps.len()],
        is_goal_same: false,
        order: Order::Any,
        ..mechanism.clone()
    };
    for (cell, &press) in scaled.steps.iter().enumerate() {
        counting.steps[press].changes = vec![Change { cell, amount: -1 }];
        if let Some(reverse) = mechanism.reverse_of(press) {
            counting.steps[reverse].changes = vec![Change { cell, amount: 1 }];
        }
    }
    counting
}
