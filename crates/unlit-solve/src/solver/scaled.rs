//! Any puzzle whose cells have a common multiple of at most 255 states, as a modular one in free order.
//!
//! Among six states, a two-state cell is one that only ever shows 0 and 3. So each cell's state, and each amount for
//! it, is multiplied by its *scale*: the common multiple divided by its own number of states.

use std::sync::Arc;

use super::presses::PressRoute;
use crate::reduce::Reduced;
use crate::search::boards::{Mechanism, Step};
use unlit_core::control::Control;
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::{Button, Ends, Goal, Limit, Rules};

pub(super) struct Scaled {
    pub presses: PressRoute,
    /// The scale of each cell, or 0 for one that the goal leaves free.
    scales: Vec<u8>,
    /// The step of each of its buttons.
    pub steps: Vec<usize>,
}

impl Scaled {
    /// It is `None` if there is no such multiple, or if scaling would lose solutions or the meaning of the goal.
    pub fn new(puzzle: &Puzzle, mechanism: &Mechanism) -> Option<Self> {
        let (rules, is_same) = (&puzzle.rules, mechanism.is_goal_same);
        let keeps_solutions = rules.ends != Ends::Clamp && (!is_same || rules.are_cells_alike());
        let modulus = rules.modulus().filter(|_| keeps_solutions)?;
        let scale = |(&size, goal): (&u32, &Option<u32>)| {
            if is_same || goal.is_some() { modulus / size as u8 } else { 0 }
        };
        let scales = Vec::from_iter(mechanism.sizes.iter().zip(&mechanism.goal).map(scale));
        // A hold becomes a button, which must not go both ways. Each reverse then needs a button of its own.
        let both_ways = rules.both_ways && rules.hold_cost.is_none();
        let steps = Vec::from_iter(
            (0..mechanism.steps.len()).filter(|&at| !(both_ways && mechanism.steps[at].is_reverse())),
        );
        let button = |Step { changes, cost, .. }: &Step| {
            let scaled = |cell: usize, amount: i32| {
                amount.rem_euclid(mechanism.sizes[cell] as i32) as u8 * scales[cell]
            };
            Button::with_amounts(changes.iter().map(|at| (at.cell + 1, scaled(at.cell, at.amount))))
                .with_cost(*cost)
        };
        let modular = Rules::default()
            .with_states(modulus)
            .with_wiring(steps.iter().map(|&step| button(&mechanism.steps[step])))
            .with_both_ways(both_ways)
            .with_goal(if is_same { Goal::Same } else { Goal::Off });
        let modular = Puzzle::new(&modular, &puzzle.shape).expect("scaled rules are valid");
        Some(Self { presses: PressRoute::new(Arc::new(modular)), scales, steps })
    }

    pub fn modulus(&self) -> u8 {
        self.presses.puzzle.states()
    }

    /// What the moves must add to each cell, scaled.
    pub fn gap(&self, mechanism: &Mechanism, board: &[u32]) -> Digits {
        let gap = |cell: usize| {
            let size = mechanism.sizes[cell];
            ((mechanism.goal[cell].unwrap_or(0) + size - board[cell]) % size) as u8 * self.scales[cell]
        };
        (0..board.len()).map(gap).collect()
    }

    /// How often to press each button for some solution, or else a witness in the cells' own states.
    pub fn reduce(
        &self,
        mechanism: &Mechanism,
        board: &[u32],
        control: &Control,
    ) -> Result<Result<Digits, Digits>, Limit> {
        Ok(match self.presses.reduction(control)?.solve(self.gap(mechanism, board), control)? {
            Reduced::Solvable(presses) => Ok(presses),
            Reduced::Unsolvable { witness, .. } => {
                let own = |(weight, &scale)| {
                    (u16::from(weight) * u16::from(scale) % u16::from(self.modulus())) as u8
                };
                Err(witness.iter().zip(&self.scales).map(own).collect())
            }
        })
    }

    /// The steps that advance each button by its count, by the shorter way round, ascending.
    pub fn counts(&self, mechanism: &Mechanism, presses: &Digits) -> Vec<(usize, u64)> {
        let shorter = |(button, times): (usize, u8)| {
            let (step, fewest) = (self.steps[button], self.presses.puzzle.moves_for(times));
            (mechanism.reverse_of(step).filter(|_| fewest < times).unwrap_or(step), u64::from(fewest))
        };
        let mut counts = Vec::from_iter(presses.nonzero().map(shorter));
        counts.sort_unstable();
        counts
    }

    /// Every solution, given one, unless there are more than `most`.
    pub fn solutions(
        &self,
        one: Digits,
        most: usize,
        control: &Control,
    ) -> Result<Option<Vec<Digits>>, Limit> {
        let reduction = self.presses.reduction(control)?;
        let orders = reduction.quiet_orders();
        if orders.iter().fold(1, |count: usize, &order| count.saturating_mul(order.into())) > most {
            return Ok(None);
        }
        let mut solutions = vec![one];
        for (pattern, order) in reduction.quiet_patterns(control)?.iter().zip(orders) {
            for earlier in 0..solutions.len() * usize::from(order - 1) {
                let mut next = solutions[earlier].clone();
                pattern.nonzero().for_each(|(button, times)| next.add(button, times, self.modulus()));
                solutions.push(next);
            }
        }
        Ok(Some(solutions))
    }
}
