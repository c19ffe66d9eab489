//! Rounds of growing effort on a listed puzzle, until there is a proof or nothing more to try.

use std::sync::OnceLock;

use super::coset::{Coset, MOST_MOVES};
use super::order::Order;
use super::problem::{Attempt, Problem};
use super::regions::Regions;
use super::round::{Budget, Round};
use super::start::{Moves, hold_cost, shifted, shifts};
use super::sweep::widest;
use crate::Limit;
use crate::control::{Control, kept};
use crate::model::Puzzle;
use crate::packed::Digits;

const FIRST_EFFORT: f64 = 250_000.0;
const GROWTH: f64 = 3.0;

/// Listing more links than this would take longer than searching them could repay.
const MOST_LINKS: u64 = 1 << 24;

/// With more buttons, a round on a whole wide board would take minutes.
const MOST_TURNS: usize = 1 << 18;

/// Up to so many cells, a sweep of the whole board does better than regions.
const FEW_CELLS: usize = 500;

/// The sides of successive regions. They vary so that the seams move.
const SIDES: [usize; 6] = [14, 17, 13, 19, 15, 22];

/// Regions with less effort for each cell would achieve nothing.
const LEAST_CELL_EFFORT: f64 = 2_000.0;

/// Where there can be a sweep, it has this long to succeed alone.
const LEAST_COSET_EFFORT: f64 = 5e7;

pub(super) struct Search<'a> {
    puzzle: &'a Puzzle,
    gap: &'a Digits,
    control: &'a Control<'a>,
    problem: Problem,
    /// One for each board that the goal allows.
    attempts: Vec<Attempt>,
    /// What the lists leave of the memory limit.
    memory: f64,
    /// How often regions were made, and how often their sides were halved to fit a sweep.
    coverings: usize,
    halvings: u32,
}

impl<'a> Search<'a> {
    /// Lists the puzzle, unless it is too large.
    pub fn new(puzzle: &'a Puzzle, gap: &'a Digits, control: &'a Control<'a>) -> Result<Option<Self>, Limit> {
        let links = match puzzle.rules.pattern() {
            Some(_) => puzzle.buttons() as u64 * puzzle.most_effects() as u64,
            // These were given as lists, so listing them again is no great burden.
            None => 0,
        };
        let sites = (puzzle.cells() + puzzle.buttons()) as u64;
        let bytes = |links| 16 * links + (48 + shifts(puzzle).len() as u64) * sites;
        if links.max(sites / 2) > MOST_LINKS {
            return Ok(None);
        }
        control.afford(bytes(links))?;
        control.leave_time_to_free(bytes(links));
        let problem = Problem::new(puzzle, hold_cost(puzzle), control)?;
        let attempt = |shift| {
            control.check()?;
            Ok(Attempt::new(&problem, shifted(puzzle, gap, shift).into_bytes(), vec![0; problem.buttons()]))
        };
        let attempts = shifts(puzzle).map(attempt).collect::<Result<_, _>>()?;
        let memory = control.limits.memory as f64 - bytes(problem.links() as u64) as f64;
        Ok(Some(Self { puzzle, gap, control, problem, attempts, memory, coverings: 0, halvings: 0 }))
    }

    /// Improves on these moves and this bound.
    pub fn run(&mut self, moves: &Moves, bound: u64) -> Result<(), Limit> {
        self.attempts.iter_mut().for_each(|attempt| attempt.raise(&self.problem, bound as i64, 1));
        self.offer(moves)?;
        let is_worth_ordering = self.problem.buttons() <= MOST_TURNS || self.is_narrow();
        let order = if is_worth_ordering { Order::new(&self.problem, self.control)? } else { None };
        let can_sweep = order.as_ref().is_some_and(|order| order.width <= widest(self.problem.states));
        let (cells, coset) = (self.problem.cells(), OnceLock::new());
        let is_tangled = self.problem.buttons() + cells <= MOST_MOVES
            && order.as_ref().is_none_or(|order| 2 * order.width as usize > cells);
        // Roughly the effort of the reduction, whose answer is good if holds are dear or were never used.
        let mut algebra = Some(self.problem.links() as f64 * (self.problem.buttons() as f64).sqrt().max(5e3));
        let mut budget = Budget { effort: FIRST_EFFORT, memory: self.memory };
        while self.cost() > self.bound() {
            let is_last = budget.is_spent_on(&self.problem);
            if algebra.take_if(|&mut effort| effort < 16.0 * budget.effort || is_last).is_some()
                && let Ok(moves) = Moves::by_algebra(self.puzzle, self.gap, self.control)
            {
                self.offer(&moves)?;
            }
            if !can_sweep || cells > FEW_CELLS {
                self.try_regions(budget, order.is_some())?;
            }
            if let Some(order) = &order {
                self.try_whole(order, budget, is_last)?;
            }
            if is_tangled && (!can_sweep || budget.effort >= LEAST_COSET_EFFORT) {
                self.try_coset(&coset, budget)?;
            }
            if is_last {
                break;
            }
            budget.effort *= GROWTH;
        }
        Ok(())
    }

    fn is_narrow(&self) -> bool {
        let shape = &self.puzzle.shape;
        shape.rows().min(shape.columns()) <= widest(self.problem.states) as usize
    }

    fn try_whole(&mut self, order: &Order, budget: Budget, is_last: bool) -> Result<(), Limit> {
        let control = self.control;
        let last_resort = Round::programme(&self.problem, order, budget.memory).filter(|_| is_last);
        let round = match last_resort {
            Some((round, _)) => Some(round),
            None => Round::plan((&self.problem, order), budget, control)?,
        };
        let Some(round) = round else { return Ok(()) };
        self.for_each_open(|problem, attempt, cutoff| {
            control.begin(round.name());
            round.run((problem, order), attempt, cutoff, &|done| control.advance(done), control)
        })
    }

    fn try_coset(&mut self, coset: &OnceLock<Coset>, budget: Budget) -> Result<(), Limit> {
        let control = self.control;
        self.for_each_open(|problem, attempt, _| {
            if let Ok(coset) = kept(coset, || Coset::new(problem, control)) {
                coset.improve(problem, attempt, budget.effort, control);
            }
            control.check()
        })
    }

    /// Several quick coverings gain more than one slow one, as long as each has the effort to gain anything.
    fn try_regions(&mut self, budget: Budget, has_order: bool) -> Result<(), Limit> {
        let (control, cells) = (self.control, self.problem.cells());
        let wrong = self.best().gap.iter().filter(|&&gap| gap != 0).count();
        let covered = (8 * wrong).clamp(cells / 50, cells);
        let coverings = (budget.effort / LEAST_CELL_EFFORT / covered as f64).min(3.0) as usize;
        let budget = Budget { effort: budget.effort / coverings as f64, ..budget };
        for covering in 1..=coverings {
            let side = SIDES[self.coverings % SIDES.len()] >> self.halvings;
            let (margin, mut fits) = (1 + self.coverings / 8, true);
            if side == 0 {
                break;
            }
            self.for_each_open(|problem, attempt, _| {
                control.begin("regions");
                let regions = Regions::new(problem, &attempt.gap, (side, margin), control)?;
                fits &= regions.improve(attempt, budget, control)?;
                // Strips across the whole board bound it better, unless it falls into islands.
                if 2 * regions.cells() < cells || !has_order && covering == coverings {
                    regions.bound(attempt, budget, control)?;
                }
                Ok(())
            })?;
            self.coverings += 1;
            self.halvings += u32::from(!fits);
        }
        Ok(())
    }

    /// Works on each attempt that could still beat the best cost, which `work` is given.
    fn for_each_open(
        &mut self,
        mut work: impl FnMut(&Problem, &mut Attempt, u64) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        for at in 0..self.attempts.len() {
            let cutoff = self.cost();
            if self.attempts[at].bound < cutoff {
                work(&self.problem, &mut self.attempts[at], cutoff)?;
                self.control.publish(Some(self.cost()), self.bound());
            }
        }
        Ok(())
    }

    fn offer(&mut self, moves: &Moves) -> Result<(), Limit> {
        for attempt in &mut self.attempts {
            self.control.check()?;
            attempt.offer(&self.problem, moves.presses.iter().collect());
        }
        self.control.publish(Some(self.cost()), self.bound());
        Ok(())
    }

    fn best(&self) -> &Attempt {
        self.attempts.iter().min_by_key(|attempt| attempt.cost).expect("every goal allows a board")
    }

    fn cost(&self) -> u64 {
        self.best().cost
    }

    pub fn bound(&self) -> u64 {
        self.attempts.iter().map(|attempt| attempt.bound).min().unwrap_or(0)
    }

    pub fn moves(&self) -> Moves {
        let Attempt { gap, presses, cost, .. } = self.best();
        let holds = (0..self.problem.cells()).map(|cell| self.problem.holds_on(cell, gap, presses));
        Moves { presses: presses.iter().copied().collect(), holds: holds.collect(), cost: *cost }
    }
}
