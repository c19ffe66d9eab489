//! How many presses, modulo 4, a playable order can have if it adds up to a given free solution.
//!
//! This often shows at once that a board needs two presses more than its free par, or has no solution at all,
//! where a search would have to try every order.

use crate::Order;
use crate::model::{Effect, Puzzle};
use crate::packed::Digits;

/// Bit `m` is set if the number of presses can be `m` modulo 4.
#[derive(Clone, Copy)]
pub(super) struct Lengths(u8);

fn amount(effects: &[Vec<Effect>], button: usize, cell: usize) -> u64 {
    let found = effects[button].binary_search_by_key(&cell, |effect| effect.cell);
    found.map_or(0, |i| effects[button][i].amount.into())
}

/// Whether there are two states, buttons change each other mutually, and all do the same to their own cell.
pub(super) fn is_mutual(puzzle: &Puzzle, effects: &[Vec<Effect>]) -> bool {
    let is_mutual = |button| {
        amount(effects, button, button) == amount(effects, 0, 0)
            && effects[button].iter().all(|effect| amount(effects, effect.cell, button) == 1)
    };
    puzzle.states() == 2 && (0..effects.len()).all(is_mutual)
}

impl Lengths {
    /// For a board that is not solved yet.
    pub fn of(
        puzzle: &Puzzle,
        effects: &[Vec<Effect>],
        is_mutual: bool,
        start: &[u8],
        presses: &Digits,
    ) -> Self {
        let (states, order) = (u64::from(puzzle.states()), puzzle.rules.order);
        let mut end: Vec<u64> = start.iter().map(|&state| state.into()).collect();
        for (button, times) in presses.nonzero() {
            effects[button].iter().for_each(|e| end[e.cell] += u64::from(e.amount) * u64::from(times));
        }
        let can_be_last = |length: u64| {
            let was_lit =
                |button| !(end[button] + states - amount(effects, button, button)).is_multiple_of(states);
            (0..end.len())
                .any(|button| order.allows(was_lit(button), puzzle.first_turn + length as usize - 1))
        };

        // Extra presses come a full round of the states at a time.
        let period = 1 << states.trailing_zeros().min(2);
        let adds_up = |length: u64| length % period == presses.sum() % period;

        // With two states and mutual wiring in which each button adds `own` to its own cell, let q(x) be the
        // sum over pressed buttons of `own`, twice their starting state, and their pressed neighbours. Any one
        // press changes q by `own`, and by 2 more if it was lit, modulo 4.
        let own = amount(effects, 0, 0);
        let form =
            is_mutual.then(|| presses.nonzero().map(|(at, _)| end[at] + u64::from(start[at])).sum::<u64>());
        let lit_presses = |length: u64| match order {
            Order::LitOnly => length,
            _ => (length - puzzle.first_turn as u64).div_ceil(2),
        };
        let fits_form =
            |length: u64| form.is_none_or(|q| q % 4 == (own * length + 2 * lit_presses(length)) % 4);

        let possible = (4..8).filter(|&length| adds_up(length) && fits_form(length) && can_be_last(length));
        Self(possible.fold(0, |bits, length| bits | 1 << (length % 4)))
    }

    pub fn are_possible(self) -> bool {
        self.0 != 0
    }

    /// How many presses must be added to `length` to make it possible.
    pub fn extra(self, length: u64) -> u64 {
        ((self.0 << 4 | self.0) >> (length % 4)).trailing_zeros().into()
    }
}
