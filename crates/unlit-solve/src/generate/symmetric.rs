//! The boards that a motion leaves unchanged and that moves can solve, order aside.
//!
//! Such a board has one state on each orbit of cells, and each witness is an equation in those states. We
//! fill the orbits in reading order, each with one of the states that can still be completed. Which those
//! are is a fact of the rules, whatever basis of witnesses the equations came from.

use num_integer::{ExtendedGcd, Integer};

use crate::solver::Plan;
use crate::symmetry::Motion;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control};
use unlit_core::packed::Digits;

/// `equation[0] + equation[1] * state[1] + ...` is 0. Orbits count from 1.
type Equation = Vec<u8>;

pub(super) struct Symmetric {
    pub motion: Motion,
    states: u8,
    orbit_of: Vec<u32>,
    /// For each orbit, the equation that ends there, with a divisor of `states` as its last coefficient.
    /// Together they are a Howell form: all that the equations imply about the first orbits follows from
    /// the first of these.
    endings: Vec<Option<Equation>>,
}

impl Symmetric {
    /// The boards, if there are any.
    pub fn new(plan: &Plan, motion: Motion, control: &Control) -> Result<Option<Self>, Limit> {
        let (puzzle, states) = (&plan.puzzle, plan.puzzle.states());
        control.afford(Bytes(20 * puzzle.cells() as u64))?;
        let (mut orbit_of, mut orbits) = (vec![0; puzzle.cells()], 0);
        for first in 0..puzzle.cells() {
            let mut cell = first;
            orbits += u32::from(orbit_of[cell] == 0);
            while orbit_of[cell] == 0 {
                orbit_of[cell] = orbits;
                cell = motion.cell(cell);
            }
        }
        let mut boards = Self { motion, states, orbit_of, endings: vec![None; orbits as usize + 1] };
        if puzzle.hold_cost().is_none() {
            let witnesses = plan.reduction(control)?.witnesses(control)?;
            control.afford(Bytes(2 * witnesses.len() as u64 * u64::from(orbits)))?;
            for witness in witnesses {
                let mut sums = vec![0; boards.endings.len()];
                for (cell, weight) in witness.nonzero() {
                    sums[boards.orbit_of[cell] as usize] += i64::from(weight);
                    sums[0] -= i64::from(weight) * i64::from(puzzle.wanted(cell).unwrap_or(0));
                }
                boards.insert(
                    sums.into_iter().map(|sum| sum.rem_euclid(states.into()) as u8).collect(),
                    control,
                )?;
            }
        }
        Ok(boards.endings[0].is_none().then_some(boards))
    }

    /// The number of boards, or `u64::MAX` if there are at least so many.
    pub fn len(&self) -> u64 {
        (1..self.endings.len()).fold(1, |len, orbit| len.saturating_mul(self.choices(orbit).into()))
    }

    /// The board that results when `choose` picks, for each orbit in turn, a number below its argument.
    pub fn build(&self, mut choose: impl FnMut(u8) -> u8) -> Digits {
        let states = u64::from(self.states);
        let mut values = vec![1];
        for (orbit, ending) in self.endings.iter().enumerate().skip(1) {
            let terms = ending.iter().flatten().zip(&values);
            let sum: u64 = terms.map(|(&weight, &value)| u64::from(weight) * u64::from(value)).sum();
            let choices = self.choices(orbit);
            let least = ((states - sum % states) % states) as u8 / choices;
            values.push(least + choose(choices) * (self.states / choices));
        }
        self.orbit_of.iter().map(|&orbit| values[orbit as usize]).collect()
    }

    fn choices(&self, orbit: usize) -> u8 {
        self.endings[orbit].as_ref().map_or(self.states, |equation| equation[orbit])
    }

    /// Euclid's algorithm on whole equations. A missing ending stands for `states * state = 0`, so the
    /// remainder is then the multiple of the equation that ends earlier.
    fn insert(&mut self, mut equation: Equation, control: &Control) -> Result<(), Limit> {
        let states = i32::from(self.states);
        while let Some(last) = equation.iter().rposition(|&weight| weight != 0) {
            control.check()?;
            let (old, new) = (i32::from(self.choices(last)), i32::from(equation[last]));
            let ExtendedGcd { gcd, x, y } = old.extended_gcd(&new);
            let ending = self.endings[last].take().unwrap_or_else(|| vec![0; last + 1]);
            let mix = |a: i32, b: i32| -> Equation {
                let terms = ending.iter().zip(&equation).map(|(&e, &f)| a * i32::from(e) + b * i32::from(f));
                terms.map(|sum| sum.rem_euclid(states) as u8).collect()
            };
            self.endings[last] = Some(mix(x, y));
            equation = mix(-new / gcd, old / gcd);
        }
        Ok(())
    }
}
