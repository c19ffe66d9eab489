//! The route of a board whose moves may come in any order, where the cells are counters, differ in their states, or
//! have more than 255.

use std::sync::{Arc, OnceLock};

use super::forms::Forms;
use super::scaled::Scaled;
use crate::search::boards::{Mechanism, Standing, Step};
use crate::search::dials::Dials;
use crate::search::integer::{Found, Net, Programme};
use unlit_core::control::{Control, Work, kept};
use unlit_core::model::{Change, Presses, Puzzle};
use unlit_core::packed::Digits;
use unlit_core::{Answer, Limit, Move};

/// The first round of the search through the solutions. It settles what people play by hand. An estimate.
const FIRST_ROUND: Work = Work::millis(20.0);
const ROUND_GROWTH: f64 = 4.0;
/// The most work on a triangle that the route could do without. It allows about 200 cells.
const SPARE_WORK: Work = Work::millis(100.0);

/// Each part is made when a board first needs it.
pub(super) struct CountRoute {
    forms: Forms,
    dials: OnceLock<Option<Dials>>,
    /// The same cells with free presses and holds at 1, whose par is the size of a smallest repair.
    repairs: OnceLock<Option<(Mechanism, Dials)>>,
}

impl CountRoute {
    pub(super) fn new(puzzle: Arc<Puzzle>) -> Self {
        Self { forms: Forms::new(puzzle), dials: OnceLock::new(), repairs: OnceLock::new() }
    }

    pub(super) fn solve(&self, board: &[u32], control: &Control) -> Result<Answer, Limit> {
        let mechanism = self.forms.mechanism(control)?;
        let mut standing = Standing::new(control);
        let ended = match self.forms.puzzle.rules.has_counters() {
            true => count_up(mechanism, board, &mut standing, control),
            false => self.come_round(mechanism, board, &mut standing, control),
        };
        // A bound without a solution says that any solution is dearer than a cost can say.
        let is_beyond_reach = (1..u64::MAX).contains(&standing.bound());
        match (standing.into_solution(&self.forms.puzzle.rules), ended) {
            (Some(solution), _) => Ok(solution.into()),
            (None, Err(limit)) => Err(limit),
            (None, Ok(())) if is_beyond_reach => Err(Limit::BEYOND_ANY_MEMORY),
            (None, Ok(())) => self
                .forms
                .obstacle(board, || self.repair(mechanism, board, control), control)
                .map(Answer::Unsolvable),
        }
    }

    /// A short search through the solutions comes first. The methods for modular puzzles then take over if they can,
    /// and otherwise that search takes turns with the integer programme, which suits few cells with many states.
    fn come_round(
        &self,
        mechanism: &Mechanism,
        board: &[u32],
        standing: &mut Standing,
        control: &Control,
    ) -> Result<(), Limit> {
        let is_worthwhile = Dials::work(mechanism) <= SPARE_WORK || self.forms.scaled(mechanism).is_none();
        let dials =
            kept(&self.dials, || if is_worthwhile { Dials::new(mechanism, control) } else { Ok(None) })?;
        let solution = match dials.as_ref().map(|dials| (dials, dials.solve(mechanism, board))) {
            Some((_, None)) => return Ok(()),
            Some((dials, Some(solution))) => Some((dials, solution)),
            None => None,
        };
        let mut work = FIRST_ROUND;
        loop {
            if let Some((dials, solution)) = &solution {
                control.begin("trying the solutions from the cheapest up");
                if dials.search(mechanism, solution, work, standing, control)? {
                    return Ok(());
                }
            }
            if let Some(scaled) = self.forms.scaled(mechanism) {
                return by_scaling(scaled, mechanism, board, standing, control);
            }
            control.begin("branch and bound over the whole-number solutions");
            let programme = Programme::of_moves(mechanism, board);
            if solution.is_none() && programme.net(Work::UNLIMITED, control)? == Net::None {
                return Ok(());
            }
            let found = programme.cheapest(if solution.is_some() { work } else { Work::UNLIMITED }, control);
            let is_complete = found.is_complete;
            take(found, mechanism, standing)?;
            if standing.is_settled() || is_complete && (solution.is_none() || standing.bound() == u64::MAX) {
                return Ok(());
            }
            work = work * ROUND_GROWTH;
        }
    }

    /// Holds that make a board solvable, and whether no fewer would, if their counts fit a byte.
    fn repair(
        &self,
        mechanism: &Mechanism,
        board: &[u32],
        control: &Control,
    ) -> Result<Option<(Digits, bool)>, Limit> {
        let make = || {
            let mut mending = mechanism.clone();
            mending.steps.retain(|step| matches!(step.name, Move::Press(_)));
            mending.steps.iter_mut().for_each(|step| step.cost = 0);
            let changes = |cell| vec![Change { cell, amount: 1 }];
            let hold = |cell| Step { name: Move::Hold(cell + 1), cost: 1, changes: changes(cell) };
            mending.steps.extend((0..board.len()).map(hold));
            if self.forms.puzzle.rules.states() > 256 || Dials::work(&mending) > SPARE_WORK.times(8) {
                return Ok(None);
            }
            Ok(Dials::new(&mending, control)?.map(|dials| (mending, dials)))
        };
        let Some((mending, dials)) = kept(&self.repairs, make)? else { return Ok(None) };
        let limits =
            if control.limits.any_repair { control.limits.with_any_solution() } else { control.limits };
        let control = &control.within(limits);
        let (mut standing, mut repair) = (Standing::new(control), Digits::zeros(board.len()));
        let solution = dials.solve(mending, board).expect("holds solve any board");
        standing.raise(1);
        let ended = dials.search(mending, &solution, control.patience(), &mut standing, control);
        let is_smallest = standing.cost() == Some(standing.bound());
        let Some(runs) = standing.runs_mut() else { return ended.map(|_| None) };
        for run in runs {
            if let Move::Hold(cell) = run.step {
                repair.set(cell - 1, run.times as u8);
            }
        }
        Ok(Some((repair, is_smallest)))
    }
}

fn count_up(
    mechanism: &Mechanism,
    board: &[u32],
    standing: &mut Standing,
    control: &Control,
) -> Result<(), Limit> {
    control.begin("branch and bound over the whole-number solutions");
    take(Programme::of_counters(mechanism, board).cheapest(Work::UNLIMITED, control), mechanism, standing)
}

fn take(found: Found, mechanism: &Mechanism, standing: &mut Standing) -> Result<(), Limit> {
    if let Some(counts) = found.best {
        standing.offer(mechanism.runs(counts));
    }
    standing.raise(found.bound);
    found.limit.map_or(Ok(()), Err)
}

fn by_scaling(
    scaled: &Scaled,
    mechanism: &Mechanism,
    board: &[u32],
    standing: &mut Standing,
    control: &Control,
) -> Result<(), Limit> {
    if let Some(solution) = scaled.presses.solve(scaled.gap(mechanism, board), control)?.solution() {
        let Presses::Counts(presses) = &solution.presses else { unreachable!("order is free") };
        standing.offer(mechanism.runs(scaled.counts(mechanism, presses)));
        standing.raise(solution.lower_bound);
    }
    Ok(())
}
