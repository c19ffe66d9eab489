//! One try at a board that a request allows.
//!
//! What comes out depends on the rules, the request and the dice, and on the solver only through proven
//! pars. A limit ends the run and never skips a board, so the clock has no say either.

use std::ops::RangeInclusive;

use super::playable::Playable;
use super::played;
use super::pool::{self, Pool};
use super::walk::Walk;
use super::{Climb, Dice, Error, Request};
use crate::census::QuietList;
use crate::search::boards::Mechanism;
use crate::solver::Plan;
use unlit_core::control::Control;
use unlit_core::packed::{Digits, Values};
use unlit_core::{Answer, Board, Limit, Order};

/// A walk takes one in this many of the steps that lead away from its target.
const DETOURS: u64 = 16;
/// After so many boards in a row that had no solution, one is made by a long scramble.
const SCARCE: u64 = 64;
const LONG_SCRAMBLE: u64 = 1 << 30;

pub(super) enum Source {
    /// Any solvable board of the pool. It needs no search for cheap solutions.
    Uniform,
    /// Any board that has no solution.
    Unsolvable,
    /// By the quiet patterns, without the solver.
    Climb(QuietList),
    /// By the solver.
    Walk(Walk),
    /// The same for a puzzle that has no one modulus, with a par or without.
    Played { mechanism: Mechanism, has_par: bool },
}

impl Source {
    pub fn new(plan: &Plan, request: &Request, pool: &Pool, control: &Control) -> Result<Self, Limit> {
        if request.unsolvable {
            return Ok(Self::Unsolvable);
        }
        if !plan.puzzle.is_modular() {
            return Ok(Self::Played {
                mechanism: Mechanism::new(&plan.puzzle, control)?,
                has_par: request.par.is_some(),
            });
        }
        if request.par.is_none() {
            return Ok(Self::Uniform);
        }
        let motion = pool.symmetric().map(|boards| &boards.motion);
        if motion.is_none()
            && let Some(quiet) = QuietList::new(plan, control)?
        {
            return Ok(Self::Climb(quiet));
        }
        Walk::new(&plan.puzzle, motion, control).map(Self::Walk)
    }
}

/// How the search for the next board has gone so far.
#[derive(Default)]
pub(super) struct Hunt {
    /// The tries that gave no new board, and those among them that gave none at all.
    tries: u64,
    misses: u32,
    pub highest_par: Option<u64>,
}

/// What one try works with.
pub(super) struct Attempt<'a> {
    pub plan: &'a Plan,
    pub pool: &'a Pool,
    pub playable: Option<&'a Playable>,
    pub dice: &'a mut Dice,
    pub hunt: &'a mut Hunt,
    pub control: &'a Control<'a>,
}

impl Attempt<'_> {
    /// A board and, where the source proves it, its par.
    pub fn run(
        mut self,
        source: &Source,
        pars: &RangeInclusive<u64>,
    ) -> Result<Option<(Values, Option<u64>)>, Error> {
        self.control.check()?;
        let with_par = |(board, par): (Digits, u64)| (board.into(), Some(par));
        let found = match source {
            Source::Uniform => self.draw()?.map(|board| (board.into(), None)),
            Source::Unsolvable => self.draw_unsolvable()?.map(|board| (board, None)),
            Source::Climb(quiet) => self.climb(quiet, pars)?.map(with_par),
            Source::Walk(walk) => self.walk(walk, pars)?.map(with_par),
            Source::Played { mechanism, has_par: false } => {
                self.draw_played(mechanism)?.map(|board| (board, None))
            }
            Source::Played { mechanism, has_par: true } => {
                self.play(mechanism, pars)?.map(|(board, par)| (board, Some(par)))
            }
        };
        self.hunt.tries += 1;
        self.hunt.misses = self.hunt.misses.saturating_add(found.is_none().into());
        Ok(found)
    }

    fn draw(&mut self) -> Result<Option<Digits>, Error> {
        if let Some(playable) = self.playable {
            return Ok(playable.draw(self.pool, &self.plan.puzzle, self.dice));
        }
        let board = self.pool.draw(&self.plan.puzzle, self.dice);
        if self.plan.puzzle.order() == Order::Any {
            return Ok(Some(board));
        }
        Ok(solve(self.plan, &board.clone().into(), self.control)?.solution().map(|_| board))
    }

    fn draw_unsolvable(&mut self) -> Result<Option<Values>, Error> {
        let puzzle = &self.plan.puzzle;
        let state = |cell| self.dice.below(puzzle.rules.states_of(cell).into()) as u32;
        let board = (0..puzzle.cells()).map(state).collect();
        Ok(solve(self.plan, &board, self.control)?.solution().is_none().then_some(board))
    }

    fn draw_played(&mut self, mechanism: &Mechanism) -> Result<Option<Values>, Error> {
        let board = Values::from_iter(match self.hunt.tries % SCARCE == SCARCE - 1 {
            true => played::scramble(
                mechanism,
                1 + self.dice.below(LONG_SCRAMBLE >> (self.hunt.tries / SCARCE % 30)),
                self.dice,
            ),
            false => played::any_board(mechanism, self.dice),
        });
        let is_solvable = !self.plan.puzzle.rules.is_ordered()
            || solve(self.plan, &board, self.control)?.solution().is_some();
        Ok(is_solvable.then_some(board))
    }

    /// Aims at one par of the range, and settles for the last that it passed if it does not get there.
    fn climb(
        &mut self,
        quiet: &QuietList,
        pars: &RangeInclusive<u64>,
    ) -> Result<Option<(Digits, u64)>, Limit> {
        let target = self.target(pars, quiet.costs.iter().map(|cost| cost * quiet.unit));
        let mut climb = Climb::new(quiet, target, self.dice, self.control)?;
        let mut found = None;
        for step in 0..self.length(quiet.costs.len()) {
            self.hunt.highest_par = self.hunt.highest_par.max(Some(climb.par()));
            if pars.contains(&climb.par()) {
                found = Some((climb.presses(), climb.par()));
            }
            if climb.par() == target {
                break;
            }
            if step % 16 == 15 {
                self.control.check()?;
            }
            climb.step(target, self.dice)?;
        }
        Ok(found.map(|(presses, par)| (pool::solved_by(&self.plan.puzzle, &presses, self.dice), par)))
    }

    fn walk(&mut self, walk: &Walk, pars: &RangeInclusive<u64>) -> Result<Option<(Digits, u64)>, Error> {
        let target = self.target(pars, walk.costs.iter().copied());
        // A symmetric board need not have a symmetric solution, and then no scramble leads to it.
        let is_restart = self.pool.symmetric().is_some() && self.hunt.tries % 4 == 3;
        let first = match is_restart || !self.pool.admits(&walk.goal) {
            true => self.pool.draw(&self.plan.puzzle, self.dice),
            false => walk.scramble(target, self.dice, self.control)?,
        };
        let (plan, playable, control) = (self.plan, self.playable, self.control);
        let par_of = |board: &Digits| match playable.is_none_or(|playable| playable.contains(board)) {
            true => par(plan, &board.clone().into(), control),
            false => Ok(None),
        };
        self.approach(first, target, pars, walk.moves(), par_of, |board, _, dice| walk.neighbour(board, dice))
    }

    fn play(
        &mut self,
        mechanism: &Mechanism,
        pars: &RangeInclusive<u64>,
    ) -> Result<Option<(Values, u64)>, Error> {
        let target = self.target(pars, mechanism.steps.iter().map(|step| step.cost));
        // Where moves are free or order matters, a scramble of that cost need not lead to every board of that par.
        let first = match self.hunt.tries % 4 {
            3 => played::any_board(mechanism, self.dice),
            _ => played::scramble(mechanism, target, self.dice),
        };
        let (plan, control) = (self.plan, self.control);
        let par_of = |board: &Vec<u32>| par(plan, &board.iter().copied().collect(), control);
        let neighbour = |board: &Vec<u32>, distance: u64, dice: &mut Dice| {
            played::neighbour(mechanism, board, distance.min(target), dice)
        };
        let found = self.approach(first, target, pars, mechanism.steps.len(), par_of, neighbour)?;
        Ok(found.map(|(board, par)| (board.into_iter().collect(), par)))
    }

    /// Goes from board to neighbouring board towards a par, and settles for the last in the range if it does not
    /// get there. `neighbour` is told how far the par still is.
    fn approach<B: Clone>(
        &mut self,
        mut next: B,
        target: u64,
        pars: &RangeInclusive<u64>,
        moves: usize,
        par_of: impl Fn(&B) -> Result<Option<u64>, Error>,
        neighbour: impl Fn(&B, u64, &mut Dice) -> B,
    ) -> Result<Option<(B, u64)>, Error> {
        let (mut board, mut distance, mut found) = (next.clone(), u64::MAX, None);
        for _ in 0..self.length(moves) {
            self.control.check()?;
            if let Some(par) = par_of(&next)? {
                self.hunt.highest_par = self.hunt.highest_par.max(Some(par));
                if pars.contains(&par) {
                    found = Some((next.clone(), par));
                }
                if par == target {
                    break;
                }
                if par.abs_diff(target) <= distance || self.dice.below(DETOURS) == 0 {
                    (board, distance) = (next, par.abs_diff(target));
                }
            }
            next = neighbour(&board, distance, self.dice);
        }
        Ok(found)
    }

    /// A par in the range that moves of these costs might add up to, or else the start of the range.
    fn target(&mut self, pars: &RangeInclusive<u64>, costs: impl Iterator<Item = u32> + Clone) -> u64 {
        if pars.start() == pars.end() {
            return *pars.start();
        }
        let unit = u64::from(costs.clone().fold(0, num_integer::gcd).max(1));
        let puzzle = &self.plan.puzzle;
        let most = match puzzle.is_modular() {
            true => costs.map(u64::from).sum::<u64>() * u64::from(puzzle.states() - 1),
            // No par is too high for some such puzzle, so only tries that have missed lower the aim.
            false => self.hunt.highest_par.map_or(u64::MAX, |par| par.max(*pars.start())),
        };
        let (first, last) = (pars.start().div_ceil(unit), most.min(*pars.end()) / unit);
        match last.checked_sub(first) {
            Some(span) => (first + self.dice.below(span.saturating_add(1))) * unit,
            None => *pars.start(),
        }
    }

    /// The steps in a try. Mostly short, and ever longer now and then while tries keep missing.
    fn length(&self, moves: usize) -> u64 {
        (16 + 2 * moves as u64) << self.hunt.misses.saturating_add(1).trailing_zeros().min(10)
    }
}

/// The proven par of a board, or `None` if it is unsolvable.
pub(super) fn par(plan: &Plan, board: &Values, control: &Control) -> Result<Option<u64>, Error> {
    let answer = solve(plan, board, control)?;
    match answer.solution().and_then(|solution| solution.limit()) {
        Some(limit) => Err(limit.into()),
        None => Ok(answer.solution().map(|solution| solution.cost())),
    }
}

fn solve(plan: &Plan, states: &Values, control: &Control) -> Result<Answer, Error> {
    control.check()?;
    match plan.solve(Board::from_values(plan.puzzle.shape.clone(), states.clone())?, control)? {
        Answer::Unknown(limit) => Err(limit.into()),
        answer => Ok(answer),
    }
}
