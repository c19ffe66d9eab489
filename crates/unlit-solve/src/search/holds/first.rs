//! First answers. They work on the puzzle as it is, so they suit boards that are too large to list.
//!
//! Holding every wrong cell is one. A greedy descent then makes each press that pays for itself: with holds at
//! 2, a press that mends three cells and spoils two costs 1 and saves 2.

use either::Either;

use super::tuning::{DESCENT_PASSES, FIRST_PASS_FIFTHS, HASTY_LOOKS, SPARSE_BUTTONS};
use crate::reduce::{Reduced, Reduction};
use crate::search::narrow::{LINK_WORK, NarrowSearch, shifted, shifts};
use unlit_core::control::Control;
use unlit_core::model::{Effect, Presses, Puzzle};
use unlit_core::packed::{Bits, Digits};
use unlit_core::{Limit, Solution};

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
        let states = usize::from(puzzle.states());
        let cells_by_gap = histogram(gap, states);
        let gap_after = |gap: usize, shift: u8| (gap + usize::from(shift)) % states;
        let holds =
            |shift| (0..states).map(|gap| cells_by_gap[gap] * gap_after(gap, shift) as u64).sum::<u64>();
        let wrong_cells = |shift| -> u64 {
            (0..states).filter(|&gap| gap_after(gap, shift) != 0).map(|gap| cells_by_gap[gap]).sum()
        };
        let shift = shifts(puzzle).min_by_key(|&shift| holds(shift)).unwrap_or(0);
        let moves = Self::new(puzzle, Digits::zeros(puzzle.buttons()), shifted(puzzle, gap, shift));

        let wrong = shifts(puzzle).map(wrong_cells).min().unwrap_or(0);
        let reach = puzzle.most_effects().max(1) as u64;
        let by_presses = (wrong * u64::from(puzzle.least_press_cost())).div_ceil(reach);
        (moves, by_presses.min(wrong * hold_cost(puzzle)))
    }

    /// The best that a search has found.
    pub fn from_search(search: &NarrowSearch) -> Self {
        let best = search.best();
        let presses = best.presses.iter().copied().collect();
        Self { presses, holds: best.holds(search.network()).collect(), cost: best.cost }
    }

    /// The reduction's presses, after its repair if there must be one.
    pub fn by_algebra(puzzle: &Puzzle, gap: &Digits, control: &Control) -> Result<Self, Limit> {
        control.begin("algebra");
        let (reduction, states) = (Reduction::new(puzzle, control)?, puzzle.states());
        let mut holds = Digits::zeros(puzzle.cells());
        loop {
            let mut left = gap.clone();
            for (cell, times) in holds.nonzero() {
                left.add(cell, states - times, states);
            }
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
        for pass in 0..DESCENT_PASSES {
            for (button, _) in self.candidates(puzzle, reach, control)?.zip(&mut looks) {
                pace.spend(LINK_WORK.times(reach).times(puzzle.states().into()))?;
                puzzle.effects(button, &mut effects);
                effects.retain(|effect| puzzle.wanted(effect.cell).is_some());
                let (saving, times) = self.best_change(puzzle, button, &effects);
                let fifths = if pass == 0 { FIRST_PASS_FIFTHS } else { 0 };
                if saving > hold_cost(puzzle) * effects.len() as u64 * fifths / 5 {
                    self.presses.add(button, times, puzzle.states());
                    for effect in &effects {
                        self.holds.set(effect.cell, self.left(puzzle, effect, times));
                    }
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
        if !puzzle.is_mutual() || self.holds.sum() > (puzzle.buttons() / reach / SPARSE_BUTTONS) as u64 {
            return Ok(Either::Left(0..puzzle.buttons()));
        }
        let (mut near, mut effects) = (Bits::zeros(puzzle.buttons()), Vec::new());
        let mut pace = control.pace();
        for (cell, _) in self.holds.nonzero() {
            pace.spend(LINK_WORK.times(reach))?;
            puzzle.effects(cell, &mut effects);
            for effect in &effects {
                near.set(effect.cell, true);
            }
        }
        Ok(Either::Right(near.ones().collect::<Vec<_>>().into_iter()))
    }

    /// The most that further presses of one button save, and how many do it.
    fn best_change(&self, puzzle: &Puzzle, button: usize, effects: &[Effect]) -> (u64, u8) {
        let cost = |times: u8| {
            let presses =
                (u16::from(self.presses.get(button)) + u16::from(times)) % u16::from(puzzle.states());
            let holds: u64 = effects.iter().map(|effect| u64::from(self.left(puzzle, effect, times))).sum();
            puzzle.price(button, presses as u8) + hold_cost(puzzle) * holds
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
        Solution::new(self.cost, lower_bound, Presses::Counts(self.presses), self.holds)
    }
}

pub(super) fn hold_cost(puzzle: &Puzzle) -> u64 {
    puzzle.hold_cost().expect("only rules with holds come here").into()
}

/// How many cells have each gap.
fn histogram(gap: &Digits, states: usize) -> Vec<u64> {
    let mut cells = vec![0; states];
    match gap {
        Digits::Bits(bits) => cells[1] = bits.count_ones(),
        Digits::Bytes(_) => gap.nonzero().for_each(|(_, gap)| cells[usize::from(gap)] += 1),
    }
    cells[0] = gap.len() as u64 - cells.iter().sum::<u64>();
    cells
}
