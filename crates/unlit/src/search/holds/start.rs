//! First answers. They work on the puzzle as it is, so they suit boards that are too large to list.

use either::Either;

use super::problem::LINK_EFFORT;
use crate::control::Control;
use crate::model::{Effect, Presses, Puzzle};
use crate::packed::{Bits, Digits};
use crate::reduce::{Reduced, Reduction};
use crate::{Goal, Limit, Pattern, Solution};

/// Later passes of the descent find next to nothing.
const PASSES: usize = 3;

/// The most effects that a descent looks at when any answer will do.
const HASTY_LOOKS: usize = 1 << 23;

/// A solution in the making.
pub(super) struct Moves {
    pub presses: Digits,
    pub holds: Digits,
    pub cost: u64,
}

impl Moves {
    pub fn new(puzzle: &Puzzle, presses: Digits, holds: Digits) -> Self {
        Self { cost: puzzle.cost_of(&presses) + hold_cost(puzzle) * holds.sum(), presses, holds }
    }

    /// Holds alone, and a bound from them: a move mends no more cells than it reaches.
    pub fn by_holding(puzzle: &Puzzle, gap: &Digits) -> (Self, u64) {
        let (states, mut counts) = (u64::from(puzzle.states()), [0; 256]);
        match gap {
            Digits::Bits(bits) => counts[1] = bits.count_ones(),
            Digits::Bytes(_) => gap.nonzero().for_each(|(_, gap)| counts[usize::from(gap)] += 1),
        }
        counts[0] = gap.len() as u64 - counts.iter().sum::<u64>();
        let total = |shift: u8, weight: fn(u64) -> u64| -> u64 {
            (0..states)
                .zip(counts)
                .map(|(gap, count)| count * weight((gap + u64::from(shift)) % states))
                .sum()
        };
        let shift = shifts(puzzle).min_by_key(|&shift| total(shift, |gap| gap)).unwrap_or(0);
        let wrong = shifts(puzzle).map(|shift| total(shift, |gap| gap.min(1))).min().unwrap_or(0);
        let press = u64::from(puzzle.least_press_cost());
        let bound =
            (wrong * hold_cost(puzzle)).min((wrong * press).div_ceil(puzzle.most_effects().max(1) as u64));
        (Self::new(puzzle, Digits::zeros(puzzle.buttons()), shifted(puzzle, gap, shift)), bound)
    }

    /// The reduction's presses, after its repair if there must be one.
    pub fn by_algebra(puzzle: &Puzzle, gap: &Digits, control: &Control) -> Result<Self, Limit> {
        control.begin("algebra");
        let (reduction, states) = (Reduction::new(puzzle, control)?, puzzle.states());
        let mut holds = Digits::zeros(puzzle.cells());
        loop {
            let mut left = gap.clone();
            holds.nonzero().for_each(|(cell, times)| left.add(cell, states - times, states));
            match reduction.solve(left, control)? {
                Reduced::Solvable(presses) => return Ok(Self::new(puzzle, presses, holds)),
                Reduced::Unsolvable { repair, .. } => holds = repair,
            }
        }
    }

    /// Makes presses that pay for themselves, the most profitable first. The moves are valid throughout.
    pub fn descend(&mut self, puzzle: &Puzzle, control: &Control) -> Result<(), Limit> {
        control.begin("greedy descent");
        let (reach, mut effects) = (puzzle.most_effects().max(1), Vec::new());
        let mut looks = if control.limits.any { 0..HASTY_LOOKS / reach } else { 0..usize::MAX };
        let mut pace = control.pace();
        for pass in 0..PASSES {
            for (button, _) in self.candidates(puzzle, reach, control)?.zip(&mut looks) {
                pace.spend(LINK_EFFORT * reach as f64 * f64::from(puzzle.states()))?;
                puzzle.effects(button, &mut effects);
                effects.retain(|effect| puzzle.wanted(effect.cell).is_some());
                let (saving, times) = self.best_change(puzzle, button, &effects);
                let wanted = if pass == 0 { hold_cost(puzzle) * effects.len() as u64 * 2 / 5 } else { 0 };
                if saving > wanted {
                    self.presses.add(button, times, puzzle.states());
                    effects
                        .iter()
                        .for_each(|effect| self.holds.set(effect.cell, self.left(puzzle, effect, times)));
                    self.cost -= saving;
                }
            }
        }
        Ok(())
    }

    /// The buttons to try. Where few cells are held and reaching is mutual, only those that reach one.
    fn candidates(
        &self,
        puzzle: &Puzzle,
        reach: usize,
        control: &Control,
    ) -> Result<impl Iterator<Item = usize> + use<>, Limit> {
        let is_mutual =
            puzzle.rules.wiring().is_none() && !matches!(puzzle.rules.pattern(), Some(Pattern::Drawn(_)));
        if !is_mutual || self.holds.sum() > (puzzle.buttons() / reach / 8) as u64 {
            return Ok(Either::Left(0..puzzle.buttons()));
        }
        let (mut near, mut effects) = (Bits::zeros(puzzle.buttons()), Vec::new());
        let mut pace = control.pace();
        for (cell, _) in self.holds.nonzero() {
            pace.spend(LINK_EFFORT * reach as f64)?;
            puzzle.effects(cell, &mut effects);
            effects.iter().for_each(|effect| near.set(effect.cell, true));
        }
        Ok(Either::Right(near.ones().collect::<Vec<_>>().into_iter()))
    }

    /// The most that further presses of one button save, and how many do it.
    fn best_change(&self, puzzle: &Puzzle, button: usize, effects: &[Effect]) -> (u64, u8) {
        let cost = |times: u8| {
            let presses =
                (u16::from(self.presses.get(button)) + u16::from(times)) % u16::from(puzzle.states());
            let holds: u64 = effects.iter().map(|effect| u64::from(self.left(puzzle, effect, times))).sum();
            u64::from(puzzle.press_cost(button)) * u64::from(presses) + hold_cost(puzzle) * holds
        };
        let now = cost(0);
        (1..puzzle.states()).map(|times| (now.saturating_sub(cost(times)), times)).max().unwrap_or_default()
    }

    /// The holds that a cell needs after so many more presses.
    fn left(&self, puzzle: &Puzzle, effect: &Effect, times: u8) -> u8 {
        let (held, states) = (self.holds.get(effect.cell), puzzle.states());
        if states == 2 {
            return held ^ times;
        }
        ((u16::from(held) + u16::from(times) * u16::from(states - effect.amount)) % u16::from(states)) as u8
    }

    pub fn or_cheaper(self, other: Option<Self>) -> Self {
        other.filter(|other| other.cost < self.cost).unwrap_or(self)
    }

    pub fn into_solution(self, lower_bound: u64) -> Solution {
        Solution { cost: self.cost, lower_bound, presses: Presses::Counts(self.presses), holds: self.holds }
    }
}

pub(super) fn hold_cost(puzzle: &Puzzle) -> u64 {
    puzzle.rules.hold_cost().expect("only rules with holds come here").into()
}

/// What the goal allows to be added to the gap of every cell.
pub(super) fn shifts(puzzle: &Puzzle) -> std::ops::Range<u8> {
    0..if *puzzle.rules.goal() == Goal::Same { puzzle.states() } else { 1 }
}

pub(super) fn shifted(puzzle: &Puzzle, gap: &Digits, shift: u8) -> Digits {
    match gap {
        _ if shift == 0 => gap.clone(),
        Digits::Bits(bits) if puzzle.states() == 2 => {
            let mut bits = bits.clone();
            bits.invert();
            bits.into()
        }
        _ => {
            let add = |gap| ((u16::from(gap) + u16::from(shift)) % u16::from(puzzle.states())) as u8;
            gap.iter().map(add).collect()
        }
    }
}
