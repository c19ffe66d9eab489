//! The route of a board through the methods, for one puzzle.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::counts::CountRoute;
use super::holds::HoldRoute;
use super::mechanisms::MechanismRoute;
use super::ordered::OrderRoute;
use super::presses::PressRoute;
use super::ties::{self, TieRoute};
use super::{DialKernel, Kernel, fewest, guard};
use crate::reduce::Reduction;
use crate::second_opinion::SecondOpinion;
use unlit_core::control::{Control, kept};
use unlit_core::model::{Play, Presses, Pricing, Puzzle};
use unlit_core::packed::Digits;
use unlit_core::{Answer, Board, Error, Limit, Limits, Obstacle, Solution};

/// From this many cells on, a bitmap is solved in place, and a copy to replay on would be a large part of the job.
const HUGE_BITMAP: usize = 1 << 16;

/// A puzzle, with whatever has been worked out about it so far. Where each board brings its own rules, each gets a
/// plan, so the parts that few boards need are boxed.
pub struct Plan {
    pub puzzle: Arc<Puzzle>,
    kernel: OnceLock<Option<Box<Kernel>>>,
    dial_kernel: OnceLock<Option<Box<DialKernel>>>,
    route: Route,
    /// Where presses count down, the route of the same puzzle counting up, which has methods for its pattern.
    upwards: Option<Box<PressRoute>>,
    second_opinion: OnceLock<Box<SecondOpinion>>,
    ties: OnceLock<Box<TieRoute>>,
}

/// The way to an answer for each kind of [`Play`], with the work that it keeps between boards.
enum Route {
    Presses(PressRoute),
    Holds(HoldRoute),
    Ordered(OrderRoute),
    Fewest(PressRoute),
    Counts(CountRoute),
    Mechanism(MechanismRoute),
}

impl Plan {
    pub fn new(puzzle: Puzzle) -> Self {
        let puzzle = Arc::new(puzzle);
        let presses = || PressRoute::new(Arc::clone(&puzzle));
        let route = match puzzle.class.play {
            Play::Presses => Route::Presses(presses()),
            Play::Holds(cost) => Route::Holds(HoldRoute::new(presses(), cost)),
            Play::Ordered => Route::Ordered(OrderRoute::new(presses())),
            Play::Fewest => Route::Fewest(fewest::route(&puzzle)),
            Play::Counts => Route::Counts(CountRoute::new(Arc::clone(&puzzle))),
            Play::Mechanism => Route::Mechanism(MechanismRoute::new(Arc::clone(&puzzle))),
        };
        let has_pattern = puzzle.rules.pattern().is_some() && puzzle.class.play == Play::Presses;
        let upwards = (has_pattern && puzzle.rules.down && puzzle.states() > 2).then(|| {
            let upwards = Puzzle::new(&puzzle.rules.clone().with_down(false), &puzzle.shape);
            PressRoute::new(Arc::new(upwards.expect("the direction makes no rules invalid"))).into()
        });
        Self {
            upwards,
            puzzle,
            kernel: OnceLock::new(),
            second_opinion: OnceLock::new(),
            dial_kernel: OnceLock::new(),
            route,
            ties: OnceLock::new(),
        }
    }

    pub fn kernel(&self) -> Option<&Kernel> {
        self.kernel.get_or_init(|| Kernel::new(&self.puzzle).map(Box::new)).as_deref()
    }

    pub fn dial_kernel(&self) -> Option<&DialKernel> {
        self.dial_kernel.get_or_init(|| DialKernel::new(&self.puzzle).map(Box::new)).as_deref()
    }

    /// What the route of a modular puzzle starts from: the puzzle with presses alone, in any order.
    pub fn presses(&self) -> &PressRoute {
        match &self.route {
            Route::Presses(presses) | Route::Fewest(presses) => presses,
            Route::Holds(route) => &route.presses,
            Route::Ordered(route) => &route.presses,
            Route::Counts(_) | Route::Mechanism(_) => {
                unreachable!("only a modular puzzle has one modulus to reduce by")
            }
        }
    }

    pub fn reduction(&self, control: &Control) -> Result<&Reduction, Limit> {
        self.presses().reduction(control)
    }

    /// What the judge's plain methods have worked out. It is only kept here: no route uses it.
    pub fn second_opinion(&self, control: &Control) -> Result<&SecondOpinion, Limit> {
        Ok(kept(&self.second_opinion, || SecondOpinion::new(&self.puzzle, control).map(Box::new))?)
    }

    fn ties(&self) -> &TieRoute {
        self.ties.get_or_init(Box::default)
    }

    /// Answers a board that the puzzle admits. Unless ties are asked for, the only error is [`Error::Internal`].
    pub fn solve(&self, board: Board, control: &Control) -> Result<Answer, Error> {
        let Some(listed) = control.limits.ties else { return self.solve_once(board, control) };
        ties::admit(&self.puzzle)?;
        let mut answer = self.solve_once(board.clone(), control)?;
        if let Answer::Optimal(best) | Answer::Feasible(best) = &mut answer {
            let ties =
                self.ties().solutions(self.presses(), &self.puzzle.gap(board.clone()), best, listed, control);
            for tie in &ties.first {
                guard::check(&self.puzzle, board.clone(), &tie.clone().into())?;
            }
            best.ties = Some(Box::new(ties));
        }
        Ok(answer)
    }

    /// The same, and meanwhile gives `listener` each better answer that passes its replay.
    pub fn solve_aloud(
        &self,
        board: Board,
        limits: &Limits,
        listener: &(dyn Fn(Answer) + Sync),
    ) -> Result<Answer, Error> {
        let pass_on = |mut answer| {
            if let Answer::Optimal(solution) | Answer::Feasible(solution) = &mut answer {
                self.take_shorter_ways(solution);
            }
            // A route may work on a simpler puzzle for a while, whose answers are not this one's.
            if guard::check(&self.puzzle, board.clone(), &answer).is_ok() {
                listener(answer);
            }
        };
        self.solve(board.clone(), &Control::new(limits).with_listener(&pass_on))
    }

    fn solve_once(&self, board: Board, control: &Control) -> Result<Answer, Error> {
        // The kernels give no reasons, so a small board that is unsolvable goes the long way too.
        let quick = match self.kernel() {
            Some(kernel) => kernel.solve(control.simd(), &board),
            None => self.dial_kernel().and_then(|kernel| kernel.solve(control.simd(), &board)),
        };
        if let Some(solution) = quick {
            control.begin("tables for small boards");
            return Ok(solution.into());
        }
        self.solve_by_route(board, control)
    }

    pub(super) fn solve_by_route(&self, board: Board, control: &Control) -> Result<Answer, Error> {
        let start = (!self.is_huge_chase(control)).then(|| board.clone());
        let mut answer = self.follow_route(board, control).unwrap_or_else(Answer::Unknown);
        if let Answer::Optimal(solution) | Answer::Feasible(solution) = &mut answer {
            self.take_shorter_ways(solution);
        }
        if let Answer::Feasible(solution) = &mut answer {
            solution.limit = limit_behind_doubt(control);
        }
        if let (Answer::Unsolvable(obstacle), Route::Presses(presses)) = (&mut answer, &self.route) {
            self.ties().add_repairs(presses, obstacle, control);
        }
        if let (Answer::Unsolvable(obstacle), Some(board)) = (&mut answer, &start) {
            self.blame_slips(obstacle, board, &control.limits);
        }
        match start {
            Some(board) => guard::check(&self.puzzle, board, &answer).map(|()| answer),
            None => Ok(answer),
        }
    }

    /// With two states, the cells of the smallest repairs are already those that could be the only wrong one.
    fn blame_slips(&self, obstacle: &mut Obstacle, board: &Board, limits: &Limits) {
        let rules = &self.puzzle.rules;
        let is_wanted = limits.suspects && !limits.any_repair && rules.states() > 2 && !rules.is_ordered();
        if let Some(slips) =
            is_wanted.then(|| self.slips(board, limits)).flatten().filter(|all| !all.is_empty())
        {
            obstacle.suspects = slips.into_iter().map(|(cell, _)| cell).collect();
            obstacle.suspects.dedup();
        }
    }

    fn follow_route(&self, board: Board, control: &Control) -> Result<Answer, Limit> {
        let puzzle = &self.puzzle;
        // The same presses make up the opposite gap. A repair would be the opposite too, so it is not taken.
        if let Some(upwards) = &self.upwards {
            let opposite = |gap: u8| (puzzle.states() - gap) % puzzle.states();
            let answer = upwards.solve(puzzle.gap(board.clone()).iter().map(opposite).collect(), control)?;
            if answer.solution().is_some() {
                return Ok(answer);
            }
        }
        match &self.route {
            Route::Presses(presses) => {
                // Rules that are too large are refused before the gap takes a byte for each cell.
                presses.reduction(control)?;
                presses.solve(puzzle.gap(board), control)
            }
            Route::Counts(route) => route.solve(&Vec::from_iter(board.states()), control),
            Route::Mechanism(route) => route.solve(&Vec::from_iter(board.states()), control),
            Route::Holds(route) => route.solve(puzzle.gap(board), control),
            Route::Ordered(route) => route.solve(&board, control),
            Route::Fewest(presses) => fewest::solve(presses, puzzle.gap(board), control).map(Answer::from),
        }
    }

    /// Whether a huge bitmap gets its answer by chasing the lights, with no search after that. Such answers
    /// and the kernels' are the only ones that are not replayed: their tests compare them with plain methods.
    fn is_huge_chase(&self, control: &Control) -> bool {
        let has_one_solution = || self.reduction(control).is_ok_and(|it| it.quiet_orders().is_empty());
        matches!(self.route, Route::Presses(_))
            && self.puzzle.cells() >= HUGE_BITMAP
            && Reduction::is_quick(&self.puzzle)
            && (control.limits.any || has_one_solution())
    }

    /// Searches count every press forwards. This puts reverses in their place wherever those are fewer.
    fn take_shorter_ways(&self, solution: &mut Solution) {
        let (Pricing::TwoWay, Presses::Counts(counts)) = (self.puzzle.class.pricing, &mut solution.presses)
        else {
            return;
        };
        solution.reverses = Digits::zeros(counts.len());
        for button in 0..counts.len() {
            let fewest = self.puzzle.moves_for(counts.get(button));
            if fewest < counts.get(button) {
                counts.set(button, 0);
                solution.reverses.set(button, fewest);
            }
        }
    }
}

/// The limit that left a solution unproven. A search that is not stopped goes on while any method fits in
/// memory, so if no limit was recorded, none did.
fn limit_behind_doubt(control: &Control) -> Option<Limit> {
    let no_method_fits = Limit::Memory { needed: control.limits.memory.saturating_add(1) };
    (!control.limits.any).then(|| control.check().err().or(control.limit_met()).unwrap_or(no_method_fits))
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("shape", &self.puzzle.shape).finish_non_exhaustive()
    }
}
