//! The cheapest solution with given totals in the shorter family of lines, by a programme along the longer one.
//!
//! On a board of 6 rows and 131 columns, dozens of columns tie for their best total, and no list of guesses could
//! cover them. But all that the columns so far pass on is how often each row has been pressed: 2^6 states.

use super::mend::Mending;
use super::tuning;
use unlit_core::Limit;
use unlit_core::control::{Pace, Work};
use unlit_core::packed::Digits;

const UNREACHED: u32 = u32::MAX;

/// A state is a number with a digit for each row: its presses so far.
pub(super) struct RowProgramme<'a> {
    mending: &'a Mending<'a>,
    row_totals: &'a [u8],
    radix: usize,
    states: usize,
    /// The least cost of each state before each column, and after the last.
    layers: Vec<Vec<u32>>,
}

impl<'a> RowProgramme<'a> {
    pub fn work(mending: &Mending) -> Work {
        let [rows, columns] = mending.sides;
        tuning::STATE.times(rows * columns) * f64::from(mending.states).powi(rows as i32 + 3)
    }

    pub fn run(mending: &'a Mending<'a>, row_totals: &'a [u8], pace: &mut Pace) -> Result<Self, Limit> {
        let (radix, columns) = (usize::from(mending.states), mending.sides[1]);
        let states = radix.pow(row_totals.len() as u32);
        let mut programme =
            Self { mending, row_totals, radix, states, layers: vec![vec![UNREACHED; states]] };
        programme.layers[0][0] = 0;
        for column in 0..columns {
            pace.spend(Self::work(mending) / columns as f64)?;
            programme.layers.push(programme.advance(&programme.layers[column], column));
        }
        Ok(programme)
    }

    /// The state in which every row has its total.
    fn last_state(&self) -> usize {
        self.row_totals.iter().rfold(0, |state, &total| state * self.radix + usize::from(total))
    }

    pub fn least_cost(&self) -> u64 {
        self.layers[self.mending.sides[1]][self.last_state()].into()
    }

    /// The presses and then the holds that have the least cost.
    pub fn cheapest(&self) -> Digits {
        let ([rows, columns], layers) = (self.mending.sides, &self.layers);
        let mut state = self.last_state();
        let (mut totals, mut presses) = (self.row_totals.to_vec(), vec![0; rows * columns]);
        totals.resize(rows + columns, 0);
        for column in (0..columns).rev() {
            let explains = |&before: &usize| {
                let counts = self.counts_between(before, state);
                let total = self.mending.sum(&counts);
                let costs = (0..rows).map(|row| self.cost(row, column, total, counts[row]));
                costs.fold(layers[column][before], u32::saturating_add) == layers[column + 1][state]
            };
            let before = (0..self.states).find(explains).expect("some state led here");
            let counts = self.counts_between(before, state);
            totals[rows + column] = self.mending.sum(&counts);
            for (row, count) in counts.into_iter().enumerate() {
                presses[self.mending.cell(row, rows + column)] = count;
            }
            state = before;
        }
        self.mending.solution(&totals, &presses).1
    }

    /// Takes in one column at each of its totals, a cell at a time. Meanwhile its own presses are one more digit.
    fn advance(&self, before: &[u32], column: usize) -> Vec<u32> {
        let (radix, states) = (self.radix, self.states);
        let mut after = vec![UNREACHED; states];
        let (mut costs, mut next) = (vec![UNREACHED; radix * states], vec![UNREACHED; radix * states]);
        for total in 0..radix {
            costs.fill(UNREACHED);
            costs[..states].copy_from_slice(before);
            for row in 0..self.row_totals.len() {
                next.fill(UNREACHED);
                for presses in 0..radix {
                    let cost = self.cost(row, column, total as u8, presses as u8);
                    for (own, from) in costs.chunks_exact(states).enumerate() {
                        let to = &mut next[(own + presses) % radix * states..][..states];
                        self.press(from, to, radix.pow(row as u32), presses, cost);
                    }
                }
                std::mem::swap(&mut costs, &mut next);
            }
            relax(&costs[total * states..], &mut after, 0);
        }
        after
    }

    /// Adds presses to the digit whose place is `stride`, which turns each block of states round.
    fn press(&self, from: &[u32], to: &mut [u32], stride: usize, presses: usize, cost: u32) {
        let block = stride * self.radix;
        for (from, to) in from.chunks_exact(block).zip(to.chunks_exact_mut(block)) {
            let (low, high) = to.split_at_mut(presses * stride);
            relax(from, high, cost);
            relax(&from[high.len()..], low, cost);
        }
    }

    fn cost(&self, row: usize, column: usize, total: u8, presses: u8) -> u32 {
        let mending = self.mending;
        let (cell, added) =
            (mending.cell(row, mending.sides[0] + column), mending.sum(&[self.row_totals[row], total]));
        mending.cost(cell, added, presses, mending.hold_cost).try_into().unwrap_or(UNREACHED)
    }

    /// The presses in each row that lead from one state to another.
    fn counts_between(&self, before: usize, after: usize) -> Vec<u8> {
        let digit = |state: usize, row: usize| state / self.radix.pow(row as u32) % self.radix;
        let count = |row| ((digit(after, row) + self.radix - digit(before, row)) % self.radix) as u8;
        (0..self.row_totals.len()).map(count).collect()
    }
}

#[inline]
fn relax(from: &[u32], to: &mut [u32], cost: u32) {
    for (from, to) in from.iter().zip(to) {
        *to = from.saturating_add(cost).min(*to);
    }
}
