//! From rules to one solution, the quiet patterns and the witnesses.
//!
//! A puzzle is `A x = gap` modulo the number of states, where column `j` of `A` is what button `j` does.
//! Holds, costs and order are no concern of this module. The goal is: a free cell gives no equation, and
//! with the goal `same` the equations hold up to one constant added to every cell.

mod plain;

use crate::Limit;
use crate::control::Control;
use crate::model::Puzzle;
use crate::packed::Digits;

/// The work on a puzzle that no board affects.
pub(crate) struct Reduction(plain::Plain);

/// What algebra says about one board.
pub(crate) enum Reduced {
    /// How often to press each button.
    Solvable(Digits),
    /// A weight for each cell, and holds after which there is a solution (few, but not proven fewest).
    Unsolvable { witness: Digits, repair: Digits },
}

impl Reduction {
    pub fn new(puzzle: &Puzzle, _control: &Control) -> Result<Self, Limit> {
        Ok(Self(plain::Plain::new(puzzle)))
    }

    /// Solves for a [`Puzzle::gap`], in its storage where the method can.
    pub fn solve(&self, gap: Digits, _control: &Control) -> Result<Reduced, Limit> {
        Ok(self.0.solve(&gap))
    }

    /// The order of each of the [`quiet_patterns`](Self::quiet_patterns), a prime power. Their product is
    /// the number of solutions of a solvable board.
    pub fn quiet_orders(&self) -> Vec<u8> {
        self.0.quiet_patterns().into_iter().map(|(_, order)| order).collect()
    }

    /// Independent presses that take every solution to another: each solution is one of them plus a unique
    /// combination of these, with every coefficient below its pattern's order.
    pub fn quiet_patterns(&self, _control: &Control) -> Result<Vec<Digits>, Limit> {
        Ok(self.0.quiet_patterns().into_iter().map(|(pattern, _)| pattern).collect())
    }

    /// The order of each of the [`witnesses`](Self::witnesses), a prime power. One board in their product is
    /// solvable.
    pub fn witness_orders(&self) -> Vec<u8> {
        self.0.witnesses().into_iter().map(|(_, order)| order).collect()
    }

    /// Independent weights on the cells: a gap is solvable exactly when it sums to 0 under each.
    pub fn witnesses(&self, _control: &Control) -> Result<Vec<Digits>, Limit> {
        Ok(self.0.witnesses().into_iter().map(|(weights, _)| weights).collect())
    }
}
