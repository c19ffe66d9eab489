//! How many presses, modulo 4, a playable sequence can have if it adds up to a given free solution.
//!
//! This often shows at once that a board needs two presses more than its free par, or has no solution at all,
//! where a search would have to try every sequence. Three facts are used.
//!
//! 1. Presses are added a lap at a time.
//! 2. The last press must be legal on the board just before the goal.
//! 3. Take two states and mutual wiring, in which each button adds `own` to its own cell. Let `q` be the sum, over
//!    the buttons pressed an odd number of times, of `own`, twice their starting state, and their neighbours among
//!    those. Modulo 4, any one press changes `q` by `own`, and by 2 more if it was lit. So `q`, which the sequence
//!    does not affect, tells whether the number of lit presses is odd.
//!
//! For example, two lit neighbours that are pressed once each have `q = 2 * (1 + 2 + 1)`. The two presses explain
//! 2 of that, modulo 4, so one of them is lit and the other is not: the first press darkens the second button.

use super::game::Game;
use super::tuning::LISTING_WORK;
use unlit_core::control::{Bytes, Control};
use unlit_core::packed::Digits;
use unlit_core::{Limit, Order};

/// Bit `m` is set if the number of presses can be `m` modulo 4.
#[derive(Clone, Copy)]
pub(super) struct Lengths(u8);

impl Lengths {
    /// How many presses must be added to `length` to make it possible.
    pub fn extra(self, length: u64) -> u64 {
        ((self.0 << 4 | self.0) >> (length % 4)).trailing_zeros().into()
    }
}

/// A free solution that some number of legal presses could add up to.
pub(super) struct Target {
    /// How often each button is pressed.
    pub presses: Vec<u8>,
    pub length: u64,
    pub cost: u64,
    pub lengths: Lengths,
    /// The state of each button's cell if it is the last press to change that cell.
    pub before_last: Vec<u8>,
}

impl Target {
    /// The targets among these free solutions, for a board that is not solved yet.
    pub fn all(game: &Game, solutions: &[Digits], control: &Control) -> Result<Vec<Self>, Limit> {
        control.afford(Bytes::of::<u8>(2 * game.start.len()).times(solutions.len()))?;
        let mut targets = Vec::new();
        let mut pace = control.pace();
        for presses in solutions {
            pace.spend(LISTING_WORK.times(game.start.len()))?;
            targets.extend(Self::new(game, presses));
        }
        Ok(targets)
    }

    fn new(game: &Game, solution: &Digits) -> Option<Self> {
        let presses: Vec<u8> = solution.iter().collect();
        let mut end = game.start.clone();
        for (button, times) in solution.nonzero() {
            game.press(&mut end, button, times);
        }
        let states = u16::from(game.states);
        let undone =
            |(button, &state)| (u16::from(state) + states - u16::from(game.amount(button, button))) % states;
        let before_last: Vec<_> = end.iter().enumerate().map(|cell| undone(cell) as u8).collect();

        let free_length = solution.sum();
        let lap_modulo_4 = 1 << states.trailing_zeros().min(2);
        let adds_up = |length: usize| length as u64 % lap_modulo_4 == free_length % lap_modulo_4;
        let can_end =
            |length: usize| game.buttons.iter().any(|&last| game.allows(before_last[last], length - 1));
        let pressed = solution.nonzero().map(|(button, _)| button);
        let form = quadratic_form(game, &game.start, pressed, |button| presses[button] == 1);
        let fits_form = |length| {
            lit_parity(game, form, length).is_none_or(|parity| parity == game.lit_presses(length) % 2)
        };

        // Any four lengths in a row stand for all, as long as they have a last press.
        let possible = (4..8).filter(|&length| adds_up(length) && can_end(length) && fits_form(length));
        let lengths = Lengths(possible.map(|length| 1 << (length % 4)).sum());
        let cost = game.puzzle.cost_of(solution);
        (lengths.0 != 0).then_some(Self { presses, length: free_length, cost, lengths, before_last })
    }

    /// No playable solution that adds up to this one costs less.
    pub fn least_cost(&self, game: &Game) -> u64 {
        self.cost + self.lengths.extra(self.length) * game.least_cost
    }
}

/// Whether any legal press could end the game, as far as the goal alone tells. Under `lit-only` with all lights on
/// as the goal none can, however many free solutions there are.
pub(super) fn has_last_press(game: &Game) -> bool {
    let can_be_last = |&button: &usize| {
        // A cell was dark before the press exactly if it ends with what the press added.
        let was_dark = game.puzzle.wanted(button) == Some(game.amount(button, button));
        game.rule != Order::LitOnly || game.puzzle.is_goal_same() || !was_dark
    };
    game.buttons.iter().any(can_be_last)
}

/// The sum `q` from `board` on, over `odd_buttons`, which are those that pass `is_odd`.
pub(super) fn quadratic_form(
    game: &Game,
    board: &[u8],
    odd_buttons: impl Iterator<Item = usize>,
    is_odd: impl Fn(usize) -> bool,
) -> usize {
    // A button's effect on its own cell is among its effects.
    let odd_cells_reached =
        |button: usize| game.effects[button].iter().filter(|effect| is_odd(effect.cell)).count();
    odd_buttons.map(|button| 2 * usize::from(board[button]) + odd_cells_reached(button)).sum()
}

/// The number of lit presses modulo 2, among `length` presses with this `q`, if the game has the invariant.
pub(super) fn lit_parity(game: &Game, form: usize, length: usize) -> Option<usize> {
    let own = usize::from(game.mutual_own?);
    Some((form + 3 * own * length) % 4 / 2)
}
