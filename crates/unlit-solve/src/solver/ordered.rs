//! The route of a board under an order rule.

use std::sync::OnceLock;

use super::codes;
use super::presses::PressRoute;
use crate::reduce::Reduced;
use crate::search::boards::{Mechanism, Pars};
use crate::search::{Best, Code, FreeSolutions, Purpose, cheapest_sequence, play_backwards};
use unlit_core::control::{Control, Work, kept};
use unlit_core::packed::Digits;
use unlit_core::{Answer, Board, Limit, Obstacle, Order, Solution};

/// How many of the cheapest free solutions guide the search, and how much work may go into listing them.
const LISTED: usize = 256;
const MAX_LISTING: Work = Work::millis(300.0);
/// Every step of the search reads all that is listed, so large boards list fewer.
const MAX_LISTED_CELLS: usize = 1 << 20;

/// How many repairs are tried, the memory for trying each, and how many trials may run out of it.
const REPAIR_TRIALS: usize = 2000;
const TRIAL_MEMORY: u64 = 8 << 20;
const MAX_UNDECIDED: usize = 8;
/// This many boards are listed in about a tenth of a second. An estimate.
const MOST_LISTED_BOARDS: u32 = 1 << 18;

enum Attempt {
    Solved(Solution),
    /// Algebra finds no solution.
    Blocked {
        witness: Digits,
        repair: Digits,
    },
    /// No free solution can be played.
    Unplayable,
}

pub(super) struct OrderRoute {
    pub presses: PressRoute,
    /// Made for the first unsolvable board of a small puzzle.
    playable: OnceLock<Pars>,
    /// Every solvable board, where the rules may leave only a few, and do.
    scarce: OnceLock<Option<Vec<Digits>>>,
}

impl OrderRoute {
    pub fn new(presses: PressRoute) -> Self {
        Self { presses, playable: OnceLock::new(), scarce: OnceLock::new() }
    }

    pub fn solve(&self, board: &Board, control: &Control) -> Result<Answer, Limit> {
        let free = match self.attempt(board, control)? {
            Attempt::Solved(solution) => return Ok(solution.into()),
            Attempt::Blocked { witness, repair } => Some(self.presses.obstacle(witness, repair, control)),
            Attempt::Unplayable => None,
        };
        Ok(Answer::Unsolvable(self.playable_repair(board, free, control)))
    }

    fn attempt(&self, board: &Board, control: &Control) -> Result<Attempt, Limit> {
        let (puzzle, reduction) = (&self.presses.puzzle, self.presses.reduction(control)?);
        let presses = match reduction.solve(puzzle.gap(board.clone()), control)? {
            Reduced::Solvable(presses) => presses,
            Reduced::Unsolvable { witness, repair } => return Ok(Attempt::Blocked { witness, repair }),
        };
        if puzzle.states() > 2
            && puzzle.order() == Order::Alternate
            && let Some(solvable) = kept(&self.scarce, || play_backwards(puzzle, control))?
            && !solvable.contains(board.digits())
        {
            return Ok(Attempt::Unplayable);
        }
        let count: f64 = reduction.quiet_orders().into_iter().map(f64::from).product();
        let solutions = if Code::listing_work(puzzle.states(), puzzle.buttons(), count) <= MAX_LISTING {
            let most = LISTED.min(MAX_LISTED_CELLS.div_ceil(puzzle.cells()));
            let quiet = reduction.quiet_patterns(control)?;
            let mut listed = Code::list(codes::presses(puzzle), quiet, presses, most + 1, control)?;
            let others = listed.drain(most.min(listed.len())..).next().map(|next| puzzle.cost_of(&next));
            FreeSolutions { listed, others }
        } else {
            let best = self.presses.cheapest(presses, 0, Purpose::Aside(control.patience()), control)?;
            FreeSolutions { listed: vec![best.word], others: Some(best.bound) }
        };
        Ok(cheapest_sequence(puzzle, board, &solutions, control)?
            .map_or(Attempt::Unplayable, Attempt::Solved))
    }

    /// Tries the repair that ignores order; then, for a small puzzle, every playable board; and otherwise sets of
    /// holds one by one. Holding every cell to its goal always works, and is the last resort.
    fn playable_repair(&self, board: &Board, free: Option<Obstacle>, control: &Control) -> Obstacle {
        let bound = free.as_ref().filter(|free| free.repair_optimal).map_or(1, |free| free.repair.sum());
        let (witness, free) = free.map_or((None, None), |free| (free.witness, Some(free.repair)));
        let playable = free.filter(|repair| self.is_playable(board, repair, control) == Ok(true));
        let word = playable.unwrap_or_else(|| self.presses.puzzle.gap(board.clone()));
        let mut best = Best { cost: word.sum(), bound, word };
        if !best.is_proven() && !control.limits.any_repair {
            control.hand_over(|| {
                Some(Answer::Unsolvable(Obstacle { witness: witness.clone(), ..Obstacle::bare() }))
            });
            best = match self.repair_by_list(board, control) {
                Ok(best) => best,
                Err(_) => self.repair_by_trial(board, best, control),
            };
        }
        let is_smallest = best.is_proven();
        Obstacle::new(witness, best.word, is_smallest)
    }

    /// Takes the nearest of all the playable boards, if the puzzle is small.
    pub fn repair_by_list(&self, board: &Board, control: &Control) -> Result<Best, Limit> {
        let list = || {
            let puzzle = &self.presses.puzzle;
            let boards = u32::from(puzzle.states()).checked_pow(puzzle.cells() as u32);
            boards.filter(|&boards| boards <= MOST_LISTED_BOARDS).ok_or(Limit::BEYOND_ANY_MEMORY)?;
            let mut mechanism = Mechanism::new(puzzle, control)?;
            // Costs do not decide what is playable, and without them no par can outgrow the search.
            mechanism.steps.iter_mut().for_each(|step| step.cost = 0);
            Pars::new(&mechanism, control)
        };
        let word = kept(&self.playable, list)?.repair(&Vec::from_iter(board.states()));
        Ok(Best { cost: word.sum(), bound: word.sum(), word })
    }

    /// Tries sets of holds from the fewest up.
    pub fn repair_by_trial(&self, board: &Board, mut best: Best, control: &Control) -> Best {
        let (cells, states) = (self.presses.puzzle.cells(), self.presses.puzzle.states());
        let (mut holds, mut undecided) = (vec![0; best.bound as usize], 0);
        for _ in 0..REPAIR_TRIALS {
            if holds.len() as u64 >= best.cost || undecided > MAX_UNDECIDED || control.check().is_err() {
                break;
            }
            let mut word = Digits::zeros(cells);
            holds.iter().for_each(|&cell| word.add(cell, 1, states));
            match self.is_playable(board, &word, control) {
                Ok(true) => (best.cost, best.word) = (word.sum(), word),
                Ok(false) => {}
                Err(_) => undecided += 1,
            }
            next_multiset(&mut holds, cells);
            if undecided == 0 {
                best.bound = (holds.len() as u64).min(best.cost);
            }
        }
        best
    }

    /// Whether the board can be played once these holds are made, if a short search can tell.
    fn is_playable(&self, board: &Board, holds: &Digits, control: &Control) -> Result<bool, Limit> {
        let limits = control.limits.with_any_solution().with_memory(TRIAL_MEMORY.min(control.limits.memory));
        let mut mended = board.clone();
        holds
            .nonzero()
            .for_each(|(cell, times)| mended.digits_mut().add(cell, times, self.presses.puzzle.states()));
        Ok(matches!(self.attempt(&mended, &control.within(limits))?, Attempt::Solved(_)))
    }
}

/// Steps through the ascending lists of numbers below `limit`, shorter lists first.
fn next_multiset(list: &mut Vec<usize>, limit: usize) {
    match list.iter().rposition(|&number| number + 1 < limit) {
        Some(at) => {
            let number = list[at] + 1;
            list[at..].fill(number);
        }
        None => *list = vec![0; list.len() + 1],
    }
}
