//! A greedy descent from the answer that holds every wrong cell. It makes each press that pays for itself: with
//! holds at 2, a press that mends three cells and spoils two costs 1 and saves 2.
//!
//! It works on the puzzle as it is, so it suits boards that are too large to list.

use either::Either;

use crate::search::best::Best;
use crate::search::links::LINK_WORK;
use crate::search::method::{Method, Search, Turn};
use crate::search::problem::Moves;
use unlit_core::Limit;
use unlit_core::control::{Control, Work};
use unlit_core::model::{Effect, Puzzle};
use unlit_core::packed::{Bits, Digits};

// All of these are estimates.

/// Later passes find next to nothing.
const PASSES: usize = 3;
/// The first pass makes only presses that save this many fifths of a hold for each cell that they reach, so that
/// a poor press does not spoil a better one beside it.
const FIRST_PASS_FIFTHS: u64 = 2;
/// The most effects that a descent looks at when any answer will do: about a tenth of a second.
const HASTY_LOOKS: usize = 1 << 23;
/// The descent looks only near held cells while that leaves out all but one button in so many.
const SPARSE_BUTTONS: usize = 8;

pub(in crate::search) struct Descent;

impl Method<'_> for Descent {
    fn first_round(&self, search: &Search) -> Option<Work> {
        search.problem.holds().map(|_| Work::ZERO)
    }

    fn advance(&mut self, search: &mut Search, _: Work) -> Result<Turn, Limit> {
        let Some(rules) = search.problem.holds() else { return Ok(Turn::Done) };
        let (puzzle, hold_cost) = (search.problem.puzzle, rules.hold_cost);
        let Best { word: Moves { presses, holds }, cost, .. } =
            Moves::by_holding(puzzle, rules.gap, hold_cost);
        let mut answer = Answer { presses, holds, cost, hold_cost };
        let finished = answer.descend(puzzle, search.control);
        search.offer(answer.cost, 0, || Moves { presses: answer.presses, holds: answer.holds });
        finished.map(|()| Turn::Done)
    }
}

/// The moves that the descent has reached.
struct Answer {
    presses: Digits,
    holds: Digits,
    cost: u64,
    hold_cost: u64,
}

impl Answer {
    /// Makes presses that pay for themselves, the most profitable first. The moves are valid throughout.
    fn descend(&mut self, puzzle: &Puzzle, control: &Control) -> Result<(), Limit> {
        control.begin("greedy descent");
        let (reach, mut effects) = (puzzle.most_effects().max(1), Vec::new());
        let mut looks = if control.limits.any { 0..HASTY_LOOKS / reach } else { 0..usize::MAX };
        let mut pace = control.pace();
        for pass in 0..PASSES {
            for (button, _) in self.candidates(puzzle, reach, control)?.zip(&mut looks) {
                pace.spend(LINK_WORK.times(reach).times(puzzle.states().into()))?;
                puzzle.effects(button, &mut effects);
                effects.retain(|effect| puzzle.wanted(effect.cell).is_some());
                let (saving, times) = self.best_change(puzzle, button, &effects);
                let fifths = if pass == 0 { FIRST_PASS_FIFTHS } else { 0 };
                if saving > self.hold_cost * effects.len() as u64 * fifths / 5 {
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
            puzzle.price(button, presses as u8) + self.hold_cost * holds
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
}
