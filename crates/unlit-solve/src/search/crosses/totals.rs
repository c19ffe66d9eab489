//! The totals that the columns may have once those of the rows are chosen, one guess after another.
//!
//! A guess is a set of changes to the columns' best totals. The sets are visited depth first and in place, since a
//! long board has thousands of changes that cost nothing.

use super::super::lines::Leaf;
use super::mend::Mending;

pub(super) struct Guess {
    /// The rows' totals, and then the columns'.
    pub totals: Vec<u8>,
    /// No solution with these totals costs less.
    pub cost: u64,
    best_totals: Vec<u8>,
    /// Every way to move a column off its best total, cheapest first.
    changes: Vec<Change>,
    /// The indices of the changes in force, ascending.
    made: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    regret: u64,
    line: usize,
    total: u8,
}

impl Guess {
    /// The first guess, with every column at its best.
    pub fn best(mending: &Mending, leaf: &Leaf) -> Self {
        let [rows, columns] = mending.sides;
        let (mut totals, mut changes) = (leaf.rows[..rows].to_vec(), Vec::new());
        for column in 0..columns {
            let change = |(regret, total)| Change { regret, line: rows + column, total };
            let mut ranked: Vec<_> = leaf.regrets(column).zip(0u8..).map(change).collect();
            ranked.sort_unstable();
            totals.push(ranked[0].total);
            changes.extend(&ranked[1..]);
        }
        changes.sort_unstable();
        Self { best_totals: totals.clone(), totals, cost: leaf.cost, changes, made: Vec::new() }
    }

    /// Moves to the next guess that costs less than `ceiling`, and says whether there is one.
    pub fn advance(&mut self, ceiling: u64) -> bool {
        let mut next = self.made.last().map_or(0, |last| last + 1);
        loop {
            match self.changes.get(next).filter(|change| self.cost + change.regret < ceiling) {
                Some(&Change { regret, line, total }) if self.totals[line] == self.best_totals[line] => {
                    self.totals[line] = total;
                    self.cost += regret;
                    self.made.push(next);
                    return true;
                }
                Some(_) => next += 1,
                None => {
                    let Some(undone) = self.made.pop() else { return false };
                    let Change { regret, line, .. } = self.changes[undone];
                    self.totals[line] = self.best_totals[line];
                    self.cost -= regret;
                    next = undone + 1;
                }
            }
        }
    }

    /// This guess and all later ones cost at least so much more than the first.
    pub fn least_regret_ahead(&self) -> u64 {
        self.made.first().map_or(0, |&first| self.changes[first].regret)
    }
}
