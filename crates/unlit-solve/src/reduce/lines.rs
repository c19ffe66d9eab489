//! A button for each line (a row or a column), in time linear in the cells.
//!
//! Take the lines as the vertices of a graph, and each cell that the goal constrains as an edge between its row
//! and its column. An edge demands that the presses of its two ends add up to its gap. So in a spanning forest,
//! leaving the roots unpressed fixes every other line, and each edge outside the forest is a test that the
//! board passes or fails. Locked lines must stay unpressed, so all of them are roots.

use std::collections::VecDeque;

use super::method::{Method, Reduced};
use crate::algebra::prime_powers;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};
use unlit_core::model::Puzzle;
use unlit_core::packed::Digits;

/// How often rows and columns take turns to shrink a repair. Later turns gain little.
const MENDING_TURNS: usize = 4;

const CELL_WORK: Work = Work::nanos(5.0);

/// Lines are numbered as their buttons are: the rows and then the columns.
pub(super) struct Lines {
    puzzle: Puzzle,
    /// Every line, each after its parent.
    from_roots: Vec<usize>,
    /// For each line but the roots, the way towards its root.
    branches: Vec<Option<Branch>>,
    /// For each line, the root that is not locked above it, if there is one.
    loose_roots: Vec<Option<usize>>,
}

#[derive(Clone, Copy)]
struct Branch {
    parent: usize,
    cell: usize,
}

/// A cell that the goal constrains, and the two lines through it.
#[derive(Clone, Copy)]
struct Edge {
    cell: usize,
    lines: [usize; 2],
}

impl Lines {
    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Self, Limit> {
        let lines = puzzle.buttons();
        control.afford(Bytes(64).times(lines))?;
        let mut forest = Self {
            puzzle: puzzle.clone(),
            from_roots: Vec::new(),
            branches: vec![None; lines],
            loose_roots: vec![None; lines],
        };
        let mut is_seen: Vec<_> = (0..lines).map(|line| puzzle.is_locked(line)).collect();
        forest.grow((0..lines).filter(|&line| is_seen[line]).collect(), &mut is_seen, control)?;
        for root in 0..lines {
            if !is_seen[root] {
                is_seen[root] = true;
                forest.loose_roots[root] = Some(root);
                forest.grow([root].into(), &mut is_seen, control)?;
            }
        }
        Ok(forest)
    }

    /// Adds all that can be reached from these lines, breadth first, which keeps witnesses short.
    fn grow(
        &mut self,
        mut queue: VecDeque<usize>,
        is_seen: &mut [bool],
        control: &Control,
    ) -> Result<(), Limit> {
        let (shape, mut pace) = (&self.puzzle.shape, control.pace());
        let rows = shape.rows();
        while let Some(parent) = queue.pop_front() {
            self.from_roots.push(parent);
            let crossing = if parent < rows { rows..is_seen.len() } else { 0..rows };
            pace.spend(CELL_WORK.times(crossing.len()))?;
            for line in crossing {
                if !is_seen[line]
                    && let Some(cell) = shape.cell_at(parent.min(line), parent.max(line) - rows)
                    && self.puzzle.wanted(cell).is_some()
                {
                    is_seen[line] = true;
                    self.branches[line] = Some(Branch { parent, cell });
                    self.loose_roots[line] = self.loose_roots[parent];
                    queue.push_back(line);
                }
            }
        }
        Ok(())
    }

    fn edges(&self) -> impl Iterator<Item = Edge> {
        let places = self.puzzle.shape.places().filter(|&(cell, ..)| self.puzzle.wanted(cell).is_some());
        places.map(|(cell, row, column)| Edge { cell, lines: [row, self.puzzle.shape.rows() + column] })
    }

    /// The edges outside the forest.
    fn tests(&self) -> impl Iterator<Item = Edge> {
        let is_branch = |line: usize, cell| self.branches[line].is_some_and(|branch| branch.cell == cell);
        self.edges().filter(move |edge| !edge.lines.iter().any(|&line| is_branch(line, edge.cell)))
    }

    fn minus(&self, a: u8, b: u8) -> u8 {
        if a >= b { a - b } else { self.puzzle.states() - b + a }
    }

    /// What a cell still lacks after these presses.
    fn lack(&self, Edge { cell, lines: [row, column] }: Edge, gap: &Digits, presses: &[u8]) -> u8 {
        self.minus(self.minus(gap.get(cell), presses[row]), presses[column])
    }

    /// Weighs an edge by `weight`, and the ways from both its ends to their roots by turns against and for, so
    /// that the weights along each line cancel. Where the two ways meet, they cancel each other.
    fn witness(&self, edge: Edge, weight: u8) -> Digits {
        let mut weights = Digits::zeros(self.puzzle.cells());
        weights.set(edge.cell, weight);
        for mut line in edge.lines {
            let mut weight = weight;
            while let Some(Branch { parent, cell }) = self.branches[line] {
                (line, weight) = (parent, self.minus(0, weight));
                weights.add(cell, weight, self.puzzle.states());
            }
        }
        weights
    }

    /// The holds that finish what presses leave, after rows and columns in turn have each taken their best count.
    fn repair(&self, gap: &Digits, mut presses: Vec<u8>, control: &Control) -> Result<Digits, Limit> {
        let states = self.puzzle.states();
        control.afford(Bytes::of::<u32>(presses.len()).times(states.into()))?;
        for side in [0, 1].into_iter().cycle().take(MENDING_TURNS) {
            control.check()?;
            // For each line of this side, how many of its cells lack each amount.
            let mut tallies = vec![0u32; presses.len() * usize::from(states)];
            for edge in self.edges() {
                tallies
                    [edge.lines[side] * usize::from(states) + usize::from(self.lack(edge, gap, &presses))] +=
                    1;
            }
            for (line, tally) in tallies.chunks(states.into()).enumerate() {
                let holds_after = |more: &u8| -> u64 {
                    (0..states)
                        .zip(tally)
                        .map(|(lack, &cells)| u64::from(self.minus(lack, *more)) * u64::from(cells))
                        .sum()
                };
                if !self.puzzle.is_locked(line) {
                    let more = (0..states).min_by_key(holds_after).unwrap_or(0);
                    presses[line] = self.minus(presses[line], self.minus(0, more));
                }
            }
        }
        let mut holds = Digits::zeros(gap.len());
        self.edges().for_each(|edge| holds.set(edge.cell, self.lack(edge, gap, &presses)));
        Ok(holds)
    }

    fn roots(&self) -> impl Iterator<Item = usize> {
        (0..self.loose_roots.len()).filter(|&line| self.loose_roots[line] == Some(line))
    }

    /// A generator whose order is the number of states splits into one for each prime power in that number.
    fn orders(&self, generators: usize) -> Vec<u8> {
        prime_powers(self.puzzle.states())
            .into_iter()
            .flat_map(|order| std::iter::repeat_n(order, generators))
            .collect()
    }
}

impl Method for Lines {
    fn solve(&self, gap: Digits, control: &Control) -> Result<Reduced, Limit> {
        control.begin("following rows and columns");
        let mut presses = vec![0; self.branches.len()];
        for &line in &self.from_roots {
            if let Some(Branch { parent, cell }) = self.branches[line] {
                presses[line] = self.minus(gap.get(cell), presses[parent]);
            }
        }
        let failed = self.edges().find(|&edge| self.lack(edge, &gap, &presses) != 0);
        Ok(match failed {
            None => Reduced::Solvable(presses.into_iter().collect()),
            Some(edge) => Reduced::Unsolvable {
                witness: self.witness(edge, 1),
                repair: self.repair(&gap, presses, control)?,
            },
        })
    }

    fn quiet_orders(&self) -> Vec<u8> {
        self.orders(self.roots().count() + usize::from(self.puzzle.is_goal_same()))
    }

    /// In each tree with a loose root, press the rows and take the columns back. With the goal `same`, under
    /// which no line is locked here, pressing every row is quiet too.
    fn quiet_patterns(&self, control: &Control) -> Result<Vec<Digits>, Limit> {
        let (states, rows, lines) = (self.puzzle.states(), self.puzzle.shape.rows(), self.branches.len());
        control.afford(Bytes::of::<u8>(lines).times(self.quiet_orders().len()))?;
        let mut patterns = Vec::new();
        for times in prime_powers(states).into_iter().map(|order| states / order) {
            for root in self.roots() {
                let count = |line| match self.loose_roots[line] == Some(root) {
                    true if line < rows => times,
                    true => states - times,
                    false => 0,
                };
                patterns.push((0..lines).map(count).collect());
            }
            if self.puzzle.is_goal_same() {
                patterns.push((0..lines).map(|line| if line < rows { times } else { 0 }).collect());
            }
        }
        Ok(patterns)
    }

    fn witness_orders(&self) -> Vec<u8> {
        self.orders(self.edges().count() - self.branches.iter().flatten().count())
    }

    fn witnesses(&self, control: &Control) -> Result<Vec<Digits>, Limit> {
        let states = self.puzzle.states();
        control.afford(Bytes(self.puzzle.board_bytes()).times(self.witness_orders().len()))?;
        let mut witnesses = Vec::new();
        for order in prime_powers(states) {
            for edge in self.tests() {
                control.check()?;
                witnesses.push(self.witness(edge, states / order));
            }
        }
        Ok(witnesses)
    }
}
