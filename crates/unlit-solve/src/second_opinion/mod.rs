//! Par by plain methods that share no code with `algebra`, `reduce` or `search`, so that a fault there cannot
//! vouch for itself.
//!
//! They start from a solution that has been replayed. Every other solution differs from it by moves that together
//! change nothing, so par is the least cost over all such changes. [`enumeration`] weighs every one of them, and
//! [`table`] sweeps a narrow board. Neither prunes, bounds or guesses. Both are for modular puzzles, and for the
//! others [`visit`] plays every move from every position.

mod elimination;
mod enumeration;
mod table;
#[cfg(test)]
mod tests;
mod visit;

use self::enumeration::Enumeration;
use self::table::Table;
pub use self::visit::par_by_play;
use unlit_core::control::{Control, Work};
use unlit_core::equations::{Equations, Role};
use unlit_core::model::Puzzle;
use unlit_core::{Limit, Move, Run};

/// The longest that a plain method is given where there is no time limit. It allows about 2^34 solutions.
const PATIENCE: Work = Work::seconds(60.0);

/// What the plain methods have worked out about a puzzle.
#[derive(Debug)]
pub struct SecondOpinion {
    equations: Equations,
    enumeration: Option<Enumeration>,
    table: Option<Table>,
}

impl SecondOpinion {
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Self, Limit> {
        control.afford(Equations::size(puzzle))?;
        let equations = Equations::of(puzzle);
        let enumeration = Enumeration::new(&equations, budget(control), control)?;
        let table = Table::new(&equations, &puzzle.shape);
        Ok(Self { equations, enumeration, table })
    }

    /// The least cost of solving a board that these moves solve, with any order rule set aside. There is none if
    /// no method fits the limits.
    ///
    /// `left` lists the lights that stay on under the goal `fewest`.
    pub fn least_cost(&self, moves: &[Run], left: &[usize], control: &Control) -> Option<u64> {
        let (equations, start) = (&self.equations, self.values(moves, left));
        let budget = budget(control);
        let table =
            self.table.as_ref().filter(|table| table.work <= budget && table.size <= control.memory());
        let enumeration = self.enumeration.as_ref().filter(|enumeration| enumeration.work <= budget);
        control.begin("a second opinion");
        match (enumeration, table) {
            (Some(enumeration), Some(table)) if table.work < enumeration.work => {
                table.least(equations, &start, control)
            }
            (Some(enumeration), _) => enumeration.least(equations, &start, control),
            (None, Some(table)) => table.least(equations, &start, control),
            (None, None) => return None,
        }
        .ok()
    }

    /// The value that the moves give each unknown. The common state is free, so any value will do for it.
    fn values(&self, moves: &[Run], left: &[usize]) -> Vec<u8> {
        let Equations { modulus, unknowns, .. } = &self.equations;
        // Unknowns ascend by their role, and a move that changes nothing has none.
        let rank = |role| match role {
            Role::Press(button) => (0, button),
            Role::Hold(cell) => (1, cell),
            Role::CommonState => (2, 0),
        };
        let mut values = vec![0; unknowns.len()];
        for Run { step, times } in
            moves.iter().copied().chain(left.iter().map(|&cell| Move::Hold(cell).into()))
        {
            let (role, amount) = match step {
                Move::Press(button) => (Role::Press(button - 1), 1),
                Move::Reverse(button) => (Role::Press(button - 1), modulus - 1),
                Move::Hold(cell) => (Role::Hold(cell - 1), 1),
            };
            if let Ok(index) = unknowns.binary_search_by_key(&rank(role), |unknown| rank(unknown.role)) {
                let modulus = u64::from(*modulus);
                values[index] =
                    ((u64::from(values[index]) + times % modulus * u64::from(amount)) % modulus) as u8;
            }
        }
        values
    }
}

/// The most work that is taken on. Estimates are rough, so it is half the time limit.
fn budget(control: &Control) -> Work {
    control.limits.time.map_or(PATIENCE, |time| (Work::from(time) * 0.5).min(PATIENCE))
}
