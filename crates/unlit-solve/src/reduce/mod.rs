//! From rules to one solution, the quiet patterns and the witnesses.
//!
//! A puzzle is `A x = gap` modulo the number of states, where column `j` of `A` is what button `j` does.
//! A locked button is no unknown: solutions and quiet patterns leave it at 0.
//! Holds, costs and order are no concern of this module. The goal is: a free cell gives no equation, and
//! with the goal `same` the equations hold up to one constant added to every cell.
//!
//! For a table of nullities over many sizes, try [`nullity`] before making a [`Reduction`]: it builds nothing.

mod linear;
mod lines;
mod method;
#[cfg(test)]
mod plain;
mod rectangle;
mod row_column;
#[cfg(test)]
mod tests;

use linear::{ByCell, Linear};
use lines::Lines;
use method::Method;
pub(crate) use method::Reduced;
pub(crate) use rectangle::nullity;
use rectangle::{LockedRectangle, Rectangle};
use row_column::ByLine;

use unlit_core::control::Control;
use unlit_core::model::{Class, Locks, Puzzle, Reach, Target};
use unlit_core::packed::Digits;
use unlit_core::{Limit, Wrap};

/// The work on a puzzle that no board affects.
pub struct Reduction(Box<dyn Method>);

/// The methods, from the most special.
#[derive(PartialEq)]
enum Choice {
    Rectangle,
    LockedRectangle,
    Lines,
    ByLine,
    ByCell,
}

impl Choice {
    fn of(puzzle: &Puzzle) -> Self {
        let Class { reach, locks, target, play: _, pricing: _ } = puzzle.class;
        match (reach, locks, target) {
            (Reach::Plus(Wrap::None), Locks::None, Target::Fixed | Target::Same) => Self::Rectangle,
            (Reach::Plus(Wrap::None), Locks::Named, Target::Fixed | Target::Same) => Self::LockedRectangle,
            (Reach::Lines, Locks::None, Target::Same) => Self::Lines,
            (Reach::Lines, Locks::None | Locks::Named, Target::Fixed | Target::Partial) => Self::Lines,
            (
                Reach::RowColumn,
                Locks::None | Locks::Named,
                Target::Fixed | Target::Same | Target::Partial,
            ) => Self::ByLine,
            _ => Self::ByCell,
        }
    }
}

impl Reduction {
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Self, Limit> {
        Ok(Self(match Choice::of(puzzle) {
            Choice::Rectangle => Box::new(Rectangle::new(puzzle, control)?),
            Choice::LockedRectangle => Box::new(LockedRectangle::new(puzzle, control)?),
            Choice::Lines => Box::new(Lines::new(puzzle, control)?),
            Choice::ByLine => Box::new(Linear::<ByLine>::new(puzzle, control)?),
            Choice::ByCell => Box::new(Linear::<ByCell>::new(puzzle, control)?),
        }))
    }

    /// Whether reducing and solving take little longer than reading the board, however large it is.
    pub fn is_quick(puzzle: &Puzzle) -> bool {
        Choice::of(puzzle) == Choice::Rectangle
    }

    /// Solves for a [`Puzzle::gap`], in its storage where the method can.
    pub fn solve(&self, gap: Digits, control: &Control) -> Result<Reduced, Limit> {
        self.0.solve(gap, control)
    }

    /// The order of each of the [`quiet_patterns`](Self::quiet_patterns), a prime power. Their product is
    /// the number of solutions of a solvable board.
    pub fn quiet_orders(&self) -> Vec<u8> {
        self.0.quiet_orders()
    }

    /// Independent presses that take every solution to another: each solution is one of them plus a unique
    /// combination of these, with every coefficient below its pattern's order.
    pub fn quiet_patterns(&self, control: &Control) -> Result<Vec<Digits>, Limit> {
        self.0.quiet_patterns(control)
    }

    /// The order of each of the [`witnesses`](Self::witnesses), a prime power. One board in their product is
    /// solvable.
    pub fn witness_orders(&self) -> Vec<u8> {
        self.0.witness_orders()
    }

    /// Independent weights on the cells: a gap is solvable exactly when it sums to 0 under each.
    pub fn witnesses(&self, control: &Control) -> Result<Vec<Digits>, Limit> {
        self.0.witnesses(control)
    }
}
