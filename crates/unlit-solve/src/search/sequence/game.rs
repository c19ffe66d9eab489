//! A board under an order rule, with every button's effects listed.

use super::tuning::{BUTTON_BYTES, LISTING_WORK};
use unlit_core::control::{Bytes, Control};
use unlit_core::model::{Effect, Puzzle};
use unlit_core::{Board, Limit, Order};

/// Under an order rule, each button sits on the cell with its number.
pub(super) struct Game<'a> {
    pub puzzle: &'a Puzzle,
    pub rule: Order,
    pub states: u8,
    /// The state of each cell.
    pub start: Vec<u8>,
    /// The buttons that are not locked.
    pub buttons: Vec<usize>,
    pub effects: Vec<Vec<Effect>>,
    pub costs: Vec<u64>,
    pub least_cost: u64,
    /// What every button adds to its own cell, if that is the same for all, there are two states, and buttons
    /// change each other mutually. Then [`lengths`](super::lengths) has an invariant to offer.
    pub mutual_own: Option<u8>,
}

impl<'a> Game<'a> {
    pub fn new(puzzle: &'a Puzzle, board: &Board, control: &Control) -> Result<Self, Limit> {
        control
            .afford((BUTTON_BYTES + Bytes::of::<Effect>(puzzle.most_effects())).times(puzzle.buttons()))?;
        let mut effects = vec![Vec::new(); puzzle.buttons()];
        let mut pace = control.pace();
        for (button, effects) in effects.iter_mut().enumerate() {
            puzzle.effects(button, effects);
            pace.spend(LISTING_WORK.times(effects.len()))?;
        }
        let buttons: Vec<_> = (0..puzzle.buttons()).filter(|&button| !puzzle.is_locked(button)).collect();
        let costs: Vec<u64> = (0..puzzle.buttons()).map(|button| puzzle.press_cost(button).into()).collect();
        let mut game = Self {
            puzzle,
            rule: puzzle.order(),
            states: puzzle.states(),
            start: board.digits().iter().collect(),
            least_cost: buttons.iter().map(|&button| costs[button]).min().unwrap_or(0),
            buttons,
            effects,
            costs,
            mutual_own: None,
        };
        game.mutual_own = game.find_mutual_own();
        Ok(game)
    }

    fn find_mutual_own(&self) -> Option<u8> {
        let &first = self.buttons.first()?;
        let own = self.amount(first, first);
        let is_mutual = |&button: &usize| {
            let is_returned =
                |effect: &Effect| self.puzzle.is_locked(effect.cell) || self.amount(effect.cell, button) == 1;
            self.amount(button, button) == own && self.effects[button].iter().all(is_returned)
        };
        (self.states == 2 && self.buttons.iter().all(is_mutual)).then_some(own)
    }

    /// What a press of `button` adds to `cell`.
    pub fn amount(&self, button: usize, cell: usize) -> u8 {
        let effects = &self.effects[button];
        effects.binary_search_by_key(&cell, |effect| effect.cell).map_or(0, |at| effects[at].amount)
    }

    /// Whether a cell in this state may be pressed after `made` presses.
    pub fn allows(&self, state: u8, made: usize) -> bool {
        self.rule.allows(state != 0, self.puzzle.first_turn + made)
    }

    /// How many of the first `length` presses must be on lit cells.
    pub fn lit_presses(&self, length: usize) -> usize {
        match self.rule {
            Order::Alternate => (length + 1 - self.puzzle.first_turn) / 2,
            _ => length,
        }
    }

    /// Presses a button so many times, whether or not the rule allows it.
    #[inline]
    pub fn press(&self, board: &mut [u8], button: usize, times: u8) {
        for &Effect { cell, amount } in &self.effects[button] {
            board[cell] = match self.states {
                2 => board[cell] ^ times,
                _ => {
                    ((u16::from(board[cell]) + u16::from(amount) * u16::from(times)) % u16::from(self.states))
                        as u8
                }
            };
        }
    }
}
