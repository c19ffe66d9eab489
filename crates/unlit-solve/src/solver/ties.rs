//! From one cheapest solution to all of them, and from one smallest repair to all of those.

use std::sync::OnceLock;

use super::codes;
use super::presses::PressRoute;
use crate::search::{Code, Tally, Word, narrow_ties};
use unlit_core::control::{Control, Work, kept};
use unlit_core::model::{Class, Count, Play, Presses, Pricing, Puzzle};
use unlit_core::packed::Digits;
use unlit_core::{Error, Limit, Obstacle, Solution, Ties};

/// The work that each method may take at first, and how it grows when none is that quick.
const FIRST_PATIENCE: Work = Work::millis(20.0);
const PATIENCE_GROWTH: f64 = 8.0;

/// The most buttons and cells together for which presses and holds are posed as one code.
const MOST_MOVES: usize = 4096;

/// Suspects that nobody asked to have listed are sought only if that takes a moment and little memory.
const SUSPECT_PATIENCE: Work = Work::millis(100.0);
const SUSPECT_MEMORY: u64 = 32 << 20;
const MOST_SUSPECT_CELLS: usize = 1 << 16;

/// The codes of a puzzle's solutions and repairs, each made when a board first needs it.
#[derive(Default)]
pub(super) struct TieRoute {
    solutions: OnceLock<Code>,
    repairs: OnceLock<Code>,
}

/// Refuses the rules under which a solution is more than a count for each button and cell.
pub(crate) fn admit(puzzle: &Puzzle) -> Result<(), Error> {
    let Class { play, pricing, reach: _, locks: _, target: _ } = puzzle.class;
    match (play, pricing) {
        (Play::Presses | Play::Holds(_), Pricing::OneWay) if !puzzle.rules.both_ways() => Ok(()),
        (Play::Presses | Play::Holds(_), _) => Err(Error::TiesWith { what: "both-ways" }),
        (Play::Ordered, _) => Err(Error::TiesWith { what: "an order rule" }),
        (Play::Counts, _) => {
            Err(Error::TiesWith { what: "counters, or cells that differ or have over 255 states" })
        }
        (Play::Mechanism, _) => Err(Error::TiesWith { what: "rules in which order matters" }),
        (Play::Fewest, _) => Err(Error::TiesWith { what: "the goal fewest" }),
    }
}

impl TieRoute {
    /// The solutions that cost no more than `best`. If that is unproven, there is only known to be one.
    pub fn solutions(
        &self,
        route: &PressRoute,
        gap: &Digits,
        best: &Solution,
        listed: usize,
        control: &Control,
    ) -> Ties<Solution> {
        let (puzzle, buttons) = (&route.puzzle, route.puzzle.buttons());
        let Presses::Counts(presses) = &best.presses else { unreachable!("order rules are refused") };
        let holds = best.holds.nonzero().map(|(cell, times)| (buttons + cell, times));
        let known = Word::new(presses.nonzero().chain(holds));
        let tally = match best.limit {
            Some(limit) => Tally { count: 1u8.into(), limit: Some(limit), ..Tally::default() },
            None => (self.count_solutions(route, gap, &known, best.cost, listed.max(1), control))
                .unwrap_or_else(|limit| Tally { limit: Some(limit), ..Tally::only(known) }),
        };
        let held_cells = if puzzle.hold_cost().is_some() { puzzle.cells() } else { 0 };
        ties(tally, listed, |word| {
            let (presses, holds) = (word.digits(0..buttons), word.digits(buttons..buttons + held_cells));
            Solution::new(best.cost, best.cost, Presses::Counts(presses), holds)
        })
    }

    /// The code can tell its work in advance, and the sweep cannot. So they are asked in turn, with ever more
    /// patience, and the sweep gets the smaller share where it is the less likely to win.
    fn count_solutions(
        &self,
        route: &PressRoute,
        gap: &Digits,
        known: &Word,
        par: u64,
        listed: usize,
        control: &Control,
    ) -> Result<Tally, Limit> {
        let puzzle = &route.puzzle;
        let has_holds = puzzle.hold_cost().is_some();
        let moves = puzzle.buttons() + if has_holds { puzzle.cells() } else { 0 };
        let code = kept(&self.solutions, || match has_holds {
            true if moves > MOST_MOVES => Err(Limit::BEYOND_ANY_MEMORY),
            true => codes::of_moves(puzzle, control),
            false => codes::of_presses(puzzle, route.reduction(control)?, control),
        });
        let by_code = |patience| code?.ties(known.digits(0..moves), listed, patience, control);
        let mut patience = FIRST_PATIENCE;
        loop {
            control.check()?;
            if let Ok(Some(tally)) = by_code(patience)
                && !matches!(tally.limit, Some(Limit::Memory { .. }))
            {
                return Ok(tally);
            }
            let share = if has_holds { patience } else { patience / PATIENCE_GROWTH };
            match narrow_ties(puzzle, gap, par, listed, share, control) {
                Ok(Some(tally)) => return Ok(tally),
                Ok(None) => patience = patience * PATIENCE_GROWTH,
                Err(limit) => return by_code(Work::UNLIMITED).ok().flatten().ok_or(limit),
            }
        }
    }

    /// Names the cells of all the smallest repairs, and lists the repairs too if so many are asked for.
    pub fn add_repairs(&self, route: &PressRoute, obstacle: &mut Obstacle, control: &Control) {
        let cells = route.puzzle.cells();
        let count = |listed: usize, patience, control: &Control| {
            let build = || codes::of_repairs(&route.puzzle, route.reduction(control)?, control);
            let tally =
                kept(&self.repairs, build)?.ties(obstacle.repair.clone(), listed.max(1), patience, control);
            tally?.ok_or(Limit::Time)
        };
        let tally = match control.limits.ties {
            None if control.limits.any_repair || !control.limits.suspects || cells > MOST_SUSPECT_CELLS => {
                return;
            }
            _ if !obstacle.repair_optimal => Err(control.limit_met().unwrap_or(Limit::Time)),
            Some(listed) => count(listed, control.patience(), control),
            None => {
                let limits = control.limits.with_memory(control.memory().0.min(SUSPECT_MEMORY));
                count(0, SUSPECT_PATIENCE, &control.within(limits))
            }
        };
        let mut tally =
            tally.unwrap_or_else(|limit| Tally { count: 1u8.into(), limit: Some(limit), ..Tally::default() });
        if tally.limit.is_none() {
            tally.support.sort_unstable();
            obstacle.suspects = tally.support.iter().map(|cell| cell + 1).collect();
        }
        let holds = |word: &Word| word.digits(0..cells).numbers().collect();
        obstacle.ties = control.limits.ties.map(|listed| Box::new(ties(tally, listed, holds)));
    }
}

fn ties<T>(tally: Tally, listed: usize, convert: impl Fn(&Word) -> T) -> Ties<T> {
    let first = tally.first.iter().take(listed).map(convert).collect();
    Ties { count: Count(tally.count), first, limit: tally.limit }
}
