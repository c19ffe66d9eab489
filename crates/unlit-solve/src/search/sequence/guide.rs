//! The guide of the search over boards under an order rule: the free solutions.
//!
//! Say that a free solution has 20 presses, and the way so far has made 5 of them and one other. Then 15 are
//! lacking, and the other must be undone, so with two states at least 16 presses lie ahead by way of that
//! solution. The least such count over all free solutions never overestimates.

use super::game::Game;
use super::lengths::{Lengths, Target};
use super::tuning::CELL_WORK;
use crate::search::boards::{Ahead, Guide, Turn};
use unlit_core::control::{Bytes, Work};

pub(super) struct ByTargets<'a> {
    game: &'a Game<'a>,
    targets: &'a [Target],
    is_list_whole: bool,
    /// How often each button has been pressed, modulo the number of states, and how many presses that took.
    pressed: Vec<u8>,
    made: u64,
    remainders: Vec<Remainder>,
}

/// The presses that a target still lacks.
#[derive(Clone, Copy)]
struct Remainder {
    cost: u64,
    presses: u64,
    lengths: Lengths,
}

impl<'a> ByTargets<'a> {
    pub fn new(game: &'a Game, targets: &'a [Target], is_list_whole: bool) -> Self {
        let pressed = vec![0; game.costs.len()];
        Self { game, targets, is_list_whole, pressed, made: 0, remainders: Vec::new() }
    }
}

/// An order rule has no reverses or holds, so the steps are the presses of the game's buttons.
impl Guide for ByTargets<'_> {
    fn is_exact(&self) -> bool {
        self.is_list_whole
    }

    fn work(&self) -> Work {
        CELL_WORK.times(self.game.start.len() * self.targets.len())
    }

    fn bytes(&self) -> Bytes {
        Bytes(0)
    }

    fn stand_at(&mut self, _: &[u32], path: impl Iterator<Item = usize> + Clone) {
        let Self { game, targets, pressed, made, remainders, .. } = self;
        pressed.fill(0);
        *made = 0;
        for button in path.map(|step| game.buttons[step]) {
            pressed[button] = (pressed[button] + 1) % game.states;
            *made += 1;
        }
        remainders.clear();
        remainders.extend(targets.iter().map(|target| Remainder::new(game, target, pressed)));
    }

    fn after(&mut self, step: usize, _: Turn) -> Option<Ahead> {
        let (game, button) = (self.game, self.game.buttons[step]);
        let by_way_of = |(remainder, target): (&Remainder, &Target)| {
            let is_lacking = target.presses[button] != self.pressed[button];
            remainder.after(game, button, is_lacking).least_ahead(game, self.made + 1)
        };
        let (cost, presses) = self.remainders.iter().zip(self.targets).map(by_way_of).min().unwrap_or((0, 0));
        Some(Ahead { cost, rank: presses as u32 })
    }
}

impl Remainder {
    fn new(game: &Game, target: &Target, pressed: &[u8]) -> Self {
        let mut remainder = Self { cost: 0, presses: 0, lengths: target.lengths };
        for ((&wanted, &made), cost) in target.presses.iter().zip(pressed).zip(&game.costs) {
            let lacking = u64::from(if wanted >= made { wanted - made } else { game.states - made + wanted });
            remainder.cost += lacking * cost;
            remainder.presses += lacking;
        }
        remainder
    }

    /// A press that is not lacking must be undone by finishing its lap.
    fn after(self, game: &Game, button: usize, is_lacking: bool) -> Self {
        let change = if is_lacking { -1 } else { i64::from(game.states) - 1 };
        Self {
            cost: self.cost.wrapping_add_signed(change * game.costs[button] as i64),
            presses: self.presses.wrapping_add_signed(change),
            ..self
        }
    }

    /// The least cost and number of presses still to come, after `made` presses.
    fn least_ahead(self, game: &Game, made: u64) -> (u64, u64) {
        let extra = self.lengths.extra(made + self.presses);
        (self.cost + extra * game.least_cost, self.presses + extra)
    }
}
