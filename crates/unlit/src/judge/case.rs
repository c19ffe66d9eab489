//! The questions about one board that a replay cannot answer.

use super::mistake::Mistake;
use unlit_core::control::Control;
use unlit_core::verify::Fault;
use unlit_core::{Answer, Board, Error, Goal, Limit, Limits, Run};
use unlit_solve::Solver;
use unlit_solve::second_opinion::par_by_play;

/// How a board is solved. Tests put a faulty solver here.
pub(super) type Solve<'a> = &'a dyn Fn(Board, &Limits) -> Result<Answer, Error>;

/// The board is known to fit its rules.
pub(super) struct Case<'a> {
    pub solver: &'a Solver,
    pub board: &'a Board,
    solve: Solve<'a>,
    limits: &'a Limits<'a>,
    /// Whether a limit left some question open.
    pub is_doubtful: bool,
    /// Whether the solver's word was taken for something.
    pub has_asked: bool,
    /// The solver's internal error, if it had one. The verdict is then void.
    pub bug: Option<Error>,
}

impl<'a> Case<'a> {
    pub fn new(solver: &'a Solver, solve: Solve<'a>, board: &'a Board, limits: &'a Limits<'a>) -> Self {
        Self { solver, board, solve, limits, is_doubtful: false, has_asked: false, bug: None }
    }

    /// Like [`solution_below`](Self::solution_below) the cost of moves that solve the board and leave it as `end`,
    /// but by a second opinion where there is one.
    pub fn solution_below_these(&mut self, moves: &[Run], end: &Board, cost: u64) -> Option<u64> {
        if cost == 0 {
            return None;
        }
        let plan = self.solver.plan(self.board.shape()).ok().filter(|plan| !plan.puzzle.is_modular());
        if let Some(plan) = plan {
            let par = par_by_play(&plan.puzzle, self.board, cost, &Control::new(self.limits));
            return par.map_or_else(|| self.solution_below(cost), |par| (par < cost).then_some(par));
        }
        match self.second_opinion(moves, end) {
            Some(least) if least == cost => None,
            // A cheaper set of presses may have no order that the rule allows.
            Some(least) if !self.solver.rules().is_ordered() => Some(least),
            _ => self.solution_below(cost),
        }
    }

    fn second_opinion(&self, moves: &[Run], end: &Board) -> Option<u64> {
        let (plan, control) = (self.solver.plan(self.board.shape()).ok()?, Control::new(self.limits));
        let is_fewest = *self.solver.rules().goal() == Goal::Fewest;
        let left: Vec<_> = end.digits().numbers().take_while(|_| is_fewest).collect();
        plan.second_opinion(&control).ok()?.least_cost(moves, &left, &control)
    }

    fn ask(&mut self, board: Board, limits: &Limits) -> Answer {
        self.has_asked = true;
        (self.solve)(board, &limits.without_ties()).unwrap_or_else(|bug| {
            self.bug = Some(bug);
            Answer::Unknown(Limit::Cancelled)
        })
    }

    /// The cost of a solution that is cheaper than `bound`, if one is found.
    pub fn solution_below(&mut self, bound: u64) -> Option<u64> {
        if bound == 0 {
            return None;
        }
        let answer = self.ask(self.board.clone(), self.limits);
        self.is_doubtful |= answer.solution().is_none_or(|best| best.lower_bound() < bound);
        answer.solution().map(|best| best.cost()).filter(|&cost| cost < bound)
    }

    pub fn check_par(&mut self, stated: u64) -> Result<(), Mistake> {
        let answer = self.ask(self.board.clone(), self.limits);
        let (least, most) = match &answer {
            Answer::Optimal(best) | Answer::Feasible(best) => (best.lower_bound(), best.cost()),
            Answer::Unsolvable(_) => return Err(Mistake::NoSolution),
            Answer::Unknown(_) => (0, u64::MAX),
        };
        self.is_doubtful |= least < most;
        if (least..=most).contains(&stated) { Ok(()) } else { Err(Mistake::NotPar { stated, least, most }) }
    }

    pub fn is_solvable(&mut self, board: Board) -> Option<bool> {
        let answer = self.ask(board, &self.limits.with_any_solution());
        let is_known = !matches!(answer, Answer::Unknown(_));
        self.is_doubtful |= !is_known;
        is_known.then(|| answer.solution().is_some())
    }

    pub fn check_repair(&mut self, repair: &[usize], is_smallest: bool) -> Result<(), Mistake> {
        let mut mended = self.board.clone();
        for &cell in repair {
            if !(1..=mended.shape().cells()).contains(&cell) {
                return Err(Fault::NoSuchCell { cell }.into());
            }
            let state = (mended.values().get(cell - 1) + 1) % self.solver.rules().states_of(cell - 1);
            mended.values_mut().set(cell - 1, state);
        }
        if self.is_solvable(mended) == Some(false) {
            return Err(Mistake::UselessRepair);
        }
        // An unsolvable board needs at least one hold.
        if is_smallest && repair.len() > 1 {
            match self.ask(self.board.clone(), self.limits) {
                Answer::Unsolvable(best) if best.repair().count() < repair.len() => {
                    return Err(Mistake::RepairNotSmallest {
                        holds: repair.len(),
                        fewer: best.repair().count(),
                    });
                }
                Answer::Unsolvable(best) if best.is_repair_optimal() => {}
                _ => self.is_doubtful = true,
            }
        }
        Ok(())
    }
}
