//! A puzzle as plain equations, for export and for the second opinion. They come from the model alone.
//!
//! Each cell that the goal constrains has one equation, modulo the number of states: the unknowns, times what
//! they add to that cell, must make up the gap between the board and the goal.

use crate::control::Bytes;
use crate::model::{Class, Effect, Play, Pricing, Puzzle, Target};

/// All that does not depend on the board, for a modular puzzle. An order rule is no part of it.
#[derive(Debug)]
pub struct Equations {
    pub modulus: u8,
    pub cells: usize,
    /// Whether a count of `modulus - 1` can be had for the price of 1, by pressing backwards.
    pub is_two_way: bool,
    pub unknowns: Vec<Unknown>,
}

/// How often some move is made.
#[derive(Debug)]
pub struct Unknown {
    pub role: Role,
    pub cost: u32,
    /// What it adds to the cells that the goal constrains. There is at least one.
    pub effects: Vec<Effect>,
}

/// What an unknown counts. Buttons and cells are indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Press(usize),
    /// A hold, or under the goal `fewest`, a light that stays on.
    Hold(usize),
    /// Under the goal `same`, the state in which all cells end.
    CommonState,
}

impl Equations {
    pub fn of(puzzle: &Puzzle) -> Self {
        // The puzzle's effects already allow for the reach and the locks.
        let Class { play, pricing, target, reach: _, locks: _ } = puzzle.class;
        let (modulus, cells) = (puzzle.states(), puzzle.cells());
        let press = |(button, effects)| Unknown {
            role: Role::Press(button),
            cost: puzzle.press_cost(button),
            effects,
        };
        let mut unknowns: Vec<_> = puzzle.all_effects().into_iter().enumerate().map(press).collect();
        let hold_cost = match play {
            Play::Presses | Play::Ordered => None,
            Play::Counts | Play::Mechanism => unreachable!("they have no one modulus"),
            Play::Holds(_) | Play::Fewest => puzzle.hold_cost(),
        };
        if let Some(cost) = hold_cost {
            let hold =
                |cell| Unknown { role: Role::Hold(cell), cost, effects: vec![Effect { cell, amount: 1 }] };
            unknowns.extend((0..cells).map(hold));
        }
        match target {
            Target::Fixed => {}
            Target::Same => {
                let effects = (0..cells).map(|cell| Effect { cell, amount: modulus - 1 }).collect();
                unknowns.push(Unknown { role: Role::CommonState, cost: 0, effects });
            }
            Target::Partial => {
                for unknown in &mut unknowns {
                    unknown.effects.retain(|effect| puzzle.wanted(effect.cell).is_some());
                }
            }
        }
        unknowns.retain(|unknown| !unknown.effects.is_empty());
        Self { modulus, cells, is_two_way: pricing == Pricing::TwoWay, unknowns }
    }

    /// No less than the memory that a puzzle's equations take.
    pub fn size(puzzle: &Puzzle) -> Bytes {
        let links = puzzle.buttons().saturating_mul(puzzle.most_effects());
        let unknowns = puzzle.buttons().saturating_add(puzzle.cells());
        Bytes::of::<Effect>(links.saturating_add(puzzle.cells())) + Bytes::of::<Unknown>(unknowns)
    }

    /// What it costs to give an unknown this value.
    pub fn price(&self, unknown: &Unknown, value: u8) -> u64 {
        let can_reverse = self.is_two_way && matches!(unknown.role, Role::Press(_));
        let moves = if can_reverse { value.min(self.modulus - value) } else { value };
        u64::from(unknown.cost) * u64::from(moves)
    }

    /// For each cell, the unknowns that reach it, by their index, and what they add.
    pub fn rows(&self) -> Vec<Vec<(usize, u8)>> {
        let mut rows = vec![Vec::new(); self.cells];
        for (index, unknown) in self.unknowns.iter().enumerate() {
            unknown.effects.iter().for_each(|effect| rows[effect.cell].push((index, effect.amount)));
        }
        rows
    }
}
