//! The row-column pattern, with an equation for each line (a row or a column) instead of each cell.
//!
//! A cell changes by the presses in its row, plus those in its column, minus its own. So the lines' totals
//! give every press: `press = row + column + slack - gap`, where the slack is what the goal leaves free.
//! It remains that the presses in each line add up to its total, and that each locked button's press is 0.

use super::linear::{Encoding, free_cells, locked_buttons};
use crate::algebra::{Entry, Sparse};
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;
use unlit_core::{Limit, Shape};

/// The unknowns are the totals of the rows and then of the columns; the sum of each of those two kinds; one
/// slack for all cells if the goal is `same`; and a slack for each free cell.
pub(super) struct ByLine {
    shape: Shape,
    states: u8,
    same: bool,
    free: Vec<usize>,
    /// Their equations come last.
    locked: Vec<usize>,
}

impl ByLine {
    fn lines(&self) -> usize {
        self.shape.rows() + self.shape.columns()
    }

    /// Visits each cell in reading order, with the two lines through it.
    fn each_crossing(
        &self,
        control: &Control,
        mut visit: impl FnMut(usize, [usize; 2]),
    ) -> Result<(), Limit> {
        let (rows, columns, mut pace) = (self.shape.rows(), self.shape.columns(), control.pace());
        for row in 0..rows {
            pace.spend(Work::nanos(5.0 * columns as f64))?;
            for column in 0..columns {
                if let Some(cell) = self.shape.cell_at(row, column) {
                    visit(cell, [row, rows + column]);
                }
            }
        }
        Ok(())
    }

    /// Each line that crosses this one, with the cell there unless it is a hole.
    fn across(&self, line: usize) -> impl Iterator<Item = (usize, Option<usize>)> {
        let rows = self.shape.rows();
        let others = if line < rows { rows..self.lines() } else { 0..rows };
        others.map(move |other| (other, self.shape.cell_at(line.min(other), line.max(other) - rows)))
    }

    fn reduce(&self, number: u64) -> u8 {
        (number % u64::from(self.states)) as u8
    }
}

impl Encoding for ByLine {
    fn new(puzzle: &Puzzle, control: &Control) -> Result<(Self, Sparse), Limit> {
        let (shape, same) = (puzzle.shape.clone(), puzzle.is_goal_same());
        let this = Self {
            shape,
            states: puzzle.states(),
            same,
            free: free_cells(puzzle),
            locked: locked_buttons(puzzle),
        };
        let (rows, columns, lines) = (this.shape.rows(), this.shape.columns(), this.lines());
        let equations = (lines + this.locked.len()) as u64;
        control.afford(Bytes(Sparse::working_bytes(2 * equations, 4 * equations)))?;
        let (slacks, minus_one) = (lines + 2, this.states - 1);
        let mut matrix = Sparse::new(slacks + usize::from(same) + this.free.len());
        for line in 0..lines {
            let (mut cells, crossing_sum) = if line < rows { (columns, lines + 1) } else { (rows, lines) };
            let mut terms = vec![Entry::new(crossing_sum, 1)];
            if !this.shape.is_rectangle() || !this.free.is_empty() {
                control.check()?;
                for (other, cell) in this.across(line) {
                    match cell.map(|cell| this.free.binary_search(&cell)) {
                        Some(Ok(free)) => terms.push(Entry::new(slacks + free, 1)),
                        Some(Err(_)) => {}
                        None => {
                            cells -= 1;
                            terms.push(Entry::new(other, minus_one));
                        }
                    }
                }
            }
            terms.push(Entry::new(line, this.reduce(cells as u64 + u64::from(minus_one))));
            terms.extend(same.then(|| Entry::new(slacks, this.reduce(cells as u64))));
            matrix.push(terms);
        }
        for (kind, sum) in [(0..rows, lines), (rows..lines, lines + 1)] {
            matrix.push(kind.map(|line| Entry::new(line, 1)).chain([Entry::new(sum, minus_one)]));
        }
        for &button in &this.locked {
            let (row, column) = this.shape.place_of(button);
            let slack = if same { Some(0) } else { this.free.binary_search(&button).ok() };
            let unknowns = [row, rows + column].into_iter().chain(slack.map(|slack| slacks + slack));
            matrix.push(unknowns.map(|unknown| Entry::new(unknown, 1)));
        }
        Ok((this, matrix))
    }

    fn target(&self, gap: &Digits, control: &Control) -> Result<Vec<u8>, Limit> {
        let mut sums = vec![0; self.lines() + 2];
        self.each_crossing(control, |cell, lines| {
            lines.into_iter().for_each(|line| sums[line] += u64::from(gap.get(cell)));
        })?;
        let at_locks = self.locked.iter().map(|&button| gap.get(button));
        Ok(sums.into_iter().map(|sum| self.reduce(sum)).chain(at_locks).collect())
    }

    fn presses(&self, solution: Vec<u8>, gap: Option<&Digits>, control: &Control) -> Result<Digits, Limit> {
        let (totals, slacks) = solution.split_at(self.lines() + 2);
        let base = u64::from(self.states) + if self.same { u64::from(slacks[0]) } else { 0 };
        let mut presses = Digits::default();
        self.each_crossing(control, |cell, [row, column]| {
            let gap = gap.map_or(0, |gap| gap.get(cell));
            presses.push(
                self.reduce(base + u64::from(totals[row]) + u64::from(totals[column]) - u64::from(gap)),
            );
        })?;
        self.free.iter().zip(slacks).for_each(|(&cell, &slack)| presses.add(cell, slack, self.states));
        Ok(presses)
    }

    fn witness(&self, weights: Vec<u8>, control: &Control) -> Result<Digits, Limit> {
        let mut witness = Digits::default();
        self.each_crossing(control, |_, [row, column]| {
            witness.push(self.reduce(u64::from(weights[row]) + u64::from(weights[column])));
        })?;
        for (&button, &weight) in self.locked.iter().zip(&weights[self.lines() + 2..]) {
            witness.add(button, weight, self.states);
        }
        Ok(witness)
    }

    /// A gap is solvable if it is 0 at each locked button and its lines all sum to 0. Lines joined by the other
    /// cells form a graph, and the cells of a spanning forest can take up every sum, from the leaves in.
    fn repair(&self, _: Vec<u8>, gap: &Digits, control: &Control) -> Result<Digits, Limit> {
        let (mut seen, mut forest) = (vec![false; self.lines()], Vec::new());
        for root in 0..self.lines() {
            let mut reached = Vec::from_iter((!std::mem::replace(&mut seen[root], true)).then_some(root));
            while let Some(parent) = reached.pop() {
                control.check()?;
                for (line, cell) in self.across(parent) {
                    let cell = cell.filter(|cell| !seen[line] && self.locked.binary_search(cell).is_err());
                    if let Some(cell) = cell {
                        seen[line] = true;
                        forest.push((line, parent, cell));
                        reached.push(line);
                    }
                }
            }
        }
        let (mut rest, mut repair) = (gap.clone(), Digits::zeros(gap.len()));
        for &button in &self.locked {
            repair.set(button, gap.get(button));
            rest.set(button, 0);
        }
        let mut sums = self.target(&rest, control)?;
        for (line, parent, cell) in forest.into_iter().rev() {
            sums[parent] = self.reduce(u64::from(sums[parent]) + u64::from(self.states - sums[line]));
            repair.set(cell, sums[line]);
        }
        self.free.iter().for_each(|&cell| repair.set(cell, 0));
        Ok(repair)
    }
}
