//! The route of a board whose goal is to leave the fewest lights on.
//!
//! Presses can leave just some lights on exactly when changing those lights makes the board solvable. So the
//! fewest lights are the smallest repair, sought for as long as the limits allow.

use super::presses::PressRoute;
use crate::control::{Control, Work};
use crate::model::Presses;
use crate::packed::Digits;
use crate::reduce::Reduced;
use crate::search::Best;
use crate::{Limit, Limits, Solution};

pub(super) fn solve(route: &PressRoute, lights: Digits, control: &Control) -> Result<Solution, Limit> {
    let reduction = route.reduction(control)?;
    let (presses, left) = match reduction.solve(lights.clone(), control)? {
        Reduced::Solvable(presses) => {
            (presses, Best { word: Digits::zeros(lights.len()), cost: 0, bound: 0 })
        }
        Reduced::Unsolvable { repair, .. } => {
            let mut left = Best { cost: repair.sum(), bound: 1, word: repair };
            if !control.limits.any {
                let report = |cost, bound| control.publish(Some(cost), bound);
                left = route.smallest_repair(left, Work::UNLIMITED, control, &report);
            }
            let mut cleared = lights.into_bits();
            cleared ^= &left.word.to_bits();
            // The search may have used up the time, and what it found must not be lost for that.
            let untimed = Control::new(&Limits::default().with_memory(control.limits.memory));
            match reduction.solve(cleared.into(), &untimed)? {
                Reduced::Solvable(presses) => (presses, left),
                Reduced::Unsolvable { .. } => unreachable!("a repair makes its board solvable"),
            }
        }
    };
    let solution = Solution::new(left.cost, left.bound, Presses::Counts(presses), Digits::default());
    Ok(Solution { left: left.word, ..solution })
}
