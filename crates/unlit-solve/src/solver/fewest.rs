//! The route of a board whose goal is to leave the fewest lights on.
//!
//! Presses can leave just some lights on exactly when changing those lights makes the board solvable. So the
//! fewest lights are the smallest repair, sought for as long as the limits allow. The presses that go with
//! it are free, but a player still prefers few, so they get a moment's search too.

use std::sync::Arc;

use super::presses::PressRoute;
use crate::reduce::Reduced;
use crate::search::{Best, Moves, Purpose};
use unlit_core::control::{Control, Work};
use unlit_core::model::{Presses, Puzzle};
use unlit_core::packed::Digits;
use unlit_core::{Goal, Limit, Limits, Solution};

/// The longest round of the search for few presses. It settles the games that people play by hand.
const TIDYING: Work = Work::millis(2.0);

/// The route of the same buttons with the goal `off`, where each press counts.
pub(super) fn route(puzzle: &Puzzle) -> PressRoute {
    let rules = puzzle.rules.clone().with_goal(Goal::Off).with_press_cost(1);
    PressRoute::new(Arc::new(Puzzle::new(&rules, &puzzle.shape).expect("the goal off suits any rules")))
}

pub(super) fn solve(route: &PressRoute, lights: Digits, control: &Control) -> Result<Solution, Limit> {
    let reduction = route.reduction(control)?;
    let solution = |presses, left: Best| {
        let presses = route.cheapest(presses, 0, Purpose::Aside(TIDYING), control)?.word;
        let solution = Solution::new(left.cost, left.bound, Presses::Counts(presses), Digits::default());
        Ok(Solution { left: left.word, ..solution })
    };
    let leaving = |left: Best| {
        let mut cleared = lights.clone().into_bits();
        cleared ^= &left.word.to_bits();
        // The search may have used up the time, and what it found must not be lost for that.
        let untimed = Control::new(&Limits::default().with_memory(control.limits.memory));
        match reduction.solve(cleared.into(), &untimed)? {
            Reduced::Solvable(presses) => solution(presses, left),
            Reduced::Unsolvable { .. } => unreachable!("a repair makes its board solvable"),
        }
    };
    match reduction.solve(lights.clone(), control)? {
        Reduced::Solvable(presses) => {
            solution(presses, Best { word: Digits::zeros(lights.len()), cost: 0, bound: 0 })
        }
        Reduced::Unsolvable { repair, .. } => {
            let mut left = Best { cost: repair.sum(), bound: 1, word: repair };
            if !control.limits.any {
                let so_far = |best: &Best<Moves>| leaving(best.clone().map(|moves| moves.holds)).ok();
                left = route.smallest_repair(left, Purpose::Answer(&so_far), control);
            }
            leaving(left)
        }
    }
}
