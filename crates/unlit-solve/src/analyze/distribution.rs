//! Boards by par, or where they cannot be counted, proven bounds on the worst case.

use std::time::Duration;

use either::{Either, for_both};

use super::Count;
use super::hardest::HardestSearch;
use crate::census::{self, Census, QuietList, fitting};
use crate::generate::{Climb, Dice, any_board, solvable};
use crate::search::boards::Mechanism;
use crate::solver::Plan;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::{Class, Locks, Play};
use unlit_core::packed::Digits;
use unlit_core::{Board, Limit, Limits};

/// How long a count may take when there is no time limit.
const COUNTING: Duration = Duration::from_secs(24 * 60 * 60);
/// The least time to look for a hard board when the boards cannot be counted.
const LOOKING: Duration = Duration::from_secs(1);
/// The look takes a quarter of a time limit up to this, and a twentieth of the rest.
const SHORT_LIMIT: Duration = Duration::from_secs(10);
/// The first, short look, which comes before any count.
const GLANCE: Duration = Duration::from_millis(5);
/// How many random boards to solve when there is no better way to look.
const SAMPLES: usize = 1000;

/// What is proven about the pars of the solvable boards.
#[derive(Clone, Debug)]
pub struct Distribution {
    counts: Option<Vec<(u64, Count)>>,
    hardest: Board,
    at_least: u64,
    at_most: Option<u64>,
}

impl Distribution {
    /// Each par that some board has, ascending, with the exact number of those boards. Absent if the count is
    /// out of reach.
    pub fn counts(&self) -> Option<&[(u64, Count)]> {
        self.counts.as_deref()
    }

    /// The highest par of any board, if it is proven.
    pub fn worst_case(&self) -> Option<u64> {
        self.at_most.filter(|&most| most == self.at_least)
    }

    /// The worst case is at least this: no solution of the [hardest board](Self::hardest_board) costs less.
    pub fn worst_case_at_least(&self) -> u64 {
        self.at_least
    }

    /// No board has a higher par than this.
    pub fn worst_case_at_most(&self) -> Option<u64> {
        self.at_most
    }

    /// A board that reaches the worst case, or if that is not proven, the hardest that was found.
    pub fn hardest_board(&self) -> &Board {
        &self.hardest
    }

    pub(super) fn new(plan: &Plan, limits: &Limits) -> Result<Self, Limit> {
        let limits = limits.for_par();
        let control = &Control::new(&limits);
        control.afford(Bytes(4 * plan.puzzle.buttons().max(plan.puzzle.cells()) as u64))?;
        let mut known = Self::nothing(plan);
        match known.learn(plan, control) {
            Err(Limit::Cancelled) => Err(Limit::Cancelled),
            _ => Ok(known),
        }
    }

    /// What is known before any work.
    fn nothing(plan: &Plan) -> Self {
        let puzzle = &plan.puzzle;
        let goal = (0..puzzle.cells()).map(|cell| puzzle.rules.goal.state_of(cell).unwrap_or(0));
        let goal = || Board::new(puzzle.shape.clone(), goal).expect("a state for each cell");
        Self {
            counts: None,
            hardest: if puzzle.is_modular() { puzzle.board(puzzle.goal_states()) } else { goal() },
            at_least: 0,
            at_most: None,
        }
    }

    /// All that it has recorded is true whenever a limit stops it.
    fn learn(&mut self, plan: &Plan, control: &Control) -> Result<(), Limit> {
        fitting(self.press_everything(plan, control).map(Some))?;
        if self.worst_case().is_none() {
            self.at_most = fitting(census::ceiling(plan, control))?;
        }
        let quiet = fitting(QuietList::new(plan, control))?;
        let quiet = quiet.as_ref();
        let time = control.limits.time.unwrap_or(COUNTING);
        // A count that runs out of time gives nothing. So only a quick one comes before the look for a hard board,
        // and a longer limit never reports less.
        self.look(plan, quiet, GLANCE, control)?;
        let quick = LOOKING.min(time / 4);
        if self.count(plan, quiet, quick, control)? {
            return Ok(());
        }
        let limit = control.limits.time.unwrap_or_default();
        let longer = LOOKING.max(limit.min(SHORT_LIMIT) / 5 + limit / 20);
        self.look(plan, quiet, longer.min(time / 2), control)?;
        self.count(plan, quiet, time, control)?;
        Ok(())
    }

    /// Counts every board if that should take at most `budget`, and says whether it did.
    fn count(
        &mut self,
        plan: &Plan,
        quiet: Option<&QuietList>,
        budget: Duration,
        control: &Control,
    ) -> Result<bool, Limit> {
        let Some(census) = fitting(Census::take(plan, quiet, budget, control))? else { return Ok(false) };
        (self.at_least, self.at_most) = (census.worst_case(), Some(census.worst_case()));
        self.counts = Some(census.counts.into_iter().map(|(par, boards)| (par, Count(boards))).collect());
        self.hardest = census.hardest;
        Ok(true)
    }

    /// Looks for a hard board for about this long.
    fn look(
        &mut self,
        plan: &Plan,
        quiet: Option<&QuietList>,
        time: Duration,
        control: &Control,
    ) -> Result<(), Limit> {
        if self.worst_case().is_some() {
            return Ok(());
        }
        control.begin("looking for a hard board");
        if let Some(quiet) = quiet {
            return self.climb(plan, quiet, time, control);
        }
        let left = control.limits.time.map_or(time, |limit| limit.saturating_sub(control.elapsed()));
        match self.sample(plan, &Control::new(&control.limits.with_time(time.min(left)))) {
            Err(Limit::Cancelled) => Err(Limit::Cancelled),
            _ => control.check(),
        }
    }

    /// Where every board has one solution, the hardest is the one that needs every button at its dearest count.
    fn press_everything(&mut self, plan: &Plan, control: &Control) -> Result<(), Limit> {
        let puzzle = &plan.puzzle;
        let Class { play: Play::Presses, locks: Locks::None, pricing: _, reach: _, target: _ } = puzzle.class
        else {
            return Ok(());
        };
        if plan.reduction(control)?.quiet_orders().is_empty() {
            let presses = Digits::filled(puzzle.dearest_count(), puzzle.buttons());
            self.at_least = puzzle.cost_of(&presses);
            (self.at_most, self.hardest) = (Some(self.at_least), puzzle.board_solved_by(&presses));
        }
        Ok(())
    }

    fn climb(
        &mut self,
        plan: &Plan,
        quiet: &QuietList,
        effort: Duration,
        control: &Control,
    ) -> Result<(), Limit> {
        let mut dice = Dice::new(0);
        // With more than two states, the climb that makes levels serves.
        let mut search = match HardestSearch::new(quiet, control.simd()) {
            Some(search) => Either::Left(search),
            None => Either::Right(Climb::new(quiet, self.at_most.unwrap_or(0), &mut dice, control)?),
        };
        let (mut work, mut best) = (Work::ZERO, None);
        let result = loop {
            let par = for_both!(&search, search => search.par());
            if par > self.at_least {
                (self.at_least, best) = (par, Some(for_both!(&search, search => search.presses())));
            }
            let result = control.check();
            if result.is_err() || work >= effort.into() || self.worst_case().is_some() {
                break result;
            }
            work += match &mut search {
                Either::Left(search) => search.step(),
                Either::Right(climb) => match climb.step(self.at_least + u64::from(quiet.unit), &mut dice) {
                    Ok(nanoseconds) => Work::nanos(nanoseconds as f64),
                    Err(limit) => break Err(limit),
                },
            };
        };
        if let Some(presses) = best {
            self.hardest = plan.puzzle.board_solved_by(&presses);
        }
        result
    }

    fn sample(&mut self, plan: &Plan, control: &Control) -> Result<(), Limit> {
        let (puzzle, mut dice) = (&plan.puzzle, Dice::new(0));
        let mechanism = (!puzzle.is_modular()).then(|| Mechanism::new(puzzle, control)).transpose()?;
        for _ in 0..SAMPLES {
            control.check()?;
            let board = match &mechanism {
                Some(mechanism) => Board::new(puzzle.shape.clone(), any_board(mechanism, &mut dice))
                    .expect("a state for each cell"),
                None => puzzle.board(solvable(puzzle, &mut dice)),
            };
            // A distribution has no way to report a bug but this.
            let answer = plan.solve(board.clone(), control).unwrap_or_else(|bug| panic!("{bug}"));
            let bound = answer.solution().map(|found| found.lower_bound());
            if let Some(bound) = bound.filter(|&bound| bound > self.at_least) {
                (self.at_least, self.hardest) = (bound, board);
            }
        }
        control.check()
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::Solver;
    use unlit_core::testing::plain_par;
    use unlit_core::{Progress, Rules};

    #[test]
    fn a_count_that_is_stopped_leaves_the_bounds() {
        let cases = [
            (Rules::grid(3, 4).with_wrap(unlit_core::Wrap::Both), "counting boards by groups of buttons"),
            (Rules::grid(3, 3).with_hold_cost(2), "visiting every board"),
        ];
        for (rules, count) in cases {
            let plan = Solver::new(&rules).unwrap().own_plan().unwrap();
            let worst_case = Distribution::new(&plan, &Limits::default()).unwrap().worst_case().unwrap();

            let stop = |progress: &Progress| {
                if progress.method == count { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let mut known = Distribution::nothing(&plan);
            let learnt = known.learn(&plan, &Control::new(&Limits::default().with_progress(&stop)));
            assert_eq!((learnt, known.counts()), (Err(Limit::Cancelled), None));
            assert!(known.at_least > 0 && known.at_most >= Some(worst_case));
            assert_eq!(plain_par(&rules, &known.hardest), Some(known.at_least));
        }
    }
}
