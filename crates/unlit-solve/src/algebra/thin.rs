//! Cheap steps of elimination, for matrices that peel badly.
//!
//! Peeling needs a symbol at every fork of a tree and at many holes in a grid, where elimination would add
//! hardly an entry. So while the core looks costly, columns are cleared, cheapest first. A cleared column is
//! left in just one row that matters, and peeling sets such rows aside.

use std::collections::VecDeque;

use super::modulus::Modulus;
use super::peel::{Peeled, Schedule};
use super::{Conflict, Entry, Sparse, System};
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control};

/// About how many processor cycles an entry costs to merge, and to copy and schedule.
const MERGE_WORK: u64 = 25;
const SCHEDULE_WORK: u64 = 200;

/// Factors a matrix modulo a prime power. Thinning may not help, so it gets only half the time that the best
/// core so far would take.
pub(super) fn factor(matrix: &Sparse, modulus: Modulus, control: &Control) -> Result<Box<dyn System>, Limit> {
    let mut best = Schedule::new(matrix, modulus, control)?;
    let budget = |best: &Schedule| best.core_work(modulus) / 2;
    let (mut thinned, mut additions) = (None, Vec::new());
    if budget(&best) > 2 * SCHEDULE_WORK * matrix.entries() as u64 {
        let (mut thinner, mut ceiling, mut has_more) = (Thinner::new(matrix, modulus), 16, true);
        while has_more && thinner.work < budget(&best) {
            let before = thinner.additions.len();
            has_more = thinner.clear_columns(ceiling, budget(&best), control)?;
            ceiling *= 4;
            if thinner.additions.len() > before {
                let matrix = thinner.matrix();
                let schedule = Schedule::new(&matrix, modulus, control)?;
                if budget(&schedule) < budget(&best) {
                    (best, thinned) = (schedule, Some(matrix));
                    additions.extend_from_slice(&thinner.additions[additions.len()..]);
                }
            }
        }
    }
    let peeled = Peeled::new(thinned.as_ref().unwrap_or(matrix), best, modulus, control)?;
    Ok(Box::new(Thinned { modulus, additions, peeled }))
}

/// Row `to` gains `factor` times row `from`.
#[derive(Clone, Copy)]
struct Addition {
    to: u32,
    from: u32,
    factor: u8,
}

struct Thinner {
    modulus: Modulus,
    /// Each in order of column.
    rows: Vec<Vec<Entry>>,
    is_pivot: Vec<bool>,
    /// For each column, the rows that have it and are not pivot rows, among stale ones.
    users: Vec<Vec<u32>>,
    /// For each column, how many of those are not stale.
    counts: Vec<u32>,
    additions: Vec<Addition>,
    entries: usize,
    /// Processor cycles so far, roughly.
    work: u64,
}

impl Thinner {
    fn new(matrix: &Sparse, modulus: Modulus) -> Self {
        let columns = matrix.transpose();
        Self {
            modulus,
            rows: columns.transpose().iter().map(<[_]>::to_vec).collect(),
            is_pivot: vec![false; matrix.rows()],
            users: columns.iter().map(|rows| rows.iter().map(|entry| entry.column).collect()).collect(),
            counts: columns.iter().map(|rows| rows.len() as u32).collect(),
            additions: Vec::new(),
            entries: matrix.entries(),
            work: 0,
        }
    }

    fn fits(&self, control: &Control) -> bool {
        let (lines, entries) = (self.rows.len() + self.users.len(), self.entries + self.additions.len());
        control.afford(Bytes(Sparse::working_bytes(2 * lines as u64, 2 * entries as u64))).is_ok()
    }

    fn matrix(&mut self) -> Sparse {
        self.work += SCHEDULE_WORK * self.entries as u64;
        let mut matrix = Sparse::new(self.users.len());
        self.rows.iter().for_each(|row| matrix.push(row.iter().copied()));
        matrix
    }

    /// Clears each column that takes merging at most `ceiling` entries, until the work reaches `budget`.
    /// Says whether a higher ceiling could clear more.
    fn clear_columns(&mut self, ceiling: u64, budget: u64, control: &Control) -> Result<bool, Limit> {
        let (mut queue, mut queued): (VecDeque<_>, _) =
            ((0..self.users.len()).collect(), vec![true; self.users.len()]);
        let (mut has_more, mut next_check) = (false, 0);
        while let Some(column) = queue.pop_front() {
            if self.work >= next_check {
                control.check()?;
                next_check = self.work + (1 << 20);
                if self.work >= budget || !self.fits(control) {
                    return Ok(false);
                }
            }
            queued[column] = false;
            // Counting alone rules out a crowded column, whose rows would be slow to visit again and again.
            if u64::from(self.counts[column]) > ceiling {
                has_more = true;
                continue;
            }
            match self.best_pivot(column) {
                None => {}
                Some((_, cost)) if cost > ceiling => has_more = true,
                Some((pivot, cost)) => {
                    self.clear(column, pivot);
                    self.work += MERGE_WORK * cost;
                    let changed = self.rows[pivot].iter().map(|entry| entry.column());
                    queue.extend(changed.filter(|&column| !std::mem::replace(&mut queued[column], true)));
                }
            }
        }
        Ok(has_more)
    }

    /// The shortest row with a unit in this column, and how many entries clearing with it would merge.
    fn best_pivot(&mut self, column: usize) -> Option<(usize, u64)> {
        let Self { rows, is_pivot, modulus, .. } = self;
        let users = &mut self.users[column];
        if users.len() > self.counts[column] as usize {
            users.retain(|&row| !is_pivot[row as usize] && value_at(&rows[row as usize], column) != 0);
            users.sort_unstable();
            users.dedup();
        }
        self.work += MERGE_WORK * users.len() as u64;
        let users = users.iter().map(|&row| row as usize);
        let units =
            users.clone().filter(|&row| modulus.value == 2 || modulus.is_unit(value_at(&rows[row], column)));
        let pivot = units.min_by_key(|&row| rows[row].len())?;
        let merged =
            users.filter(|&row| row != pivot).map(|row| (rows[row].len() + rows[pivot].len()) as u64);
        Some((pivot, merged.sum()))
    }

    fn clear(&mut self, column: usize, pivot: usize) {
        let (modulus, source) = (self.modulus, std::mem::take(&mut self.rows[pivot]));
        let scale = modulus.neg(modulus.inverse(value_at(&source, column)));
        self.is_pivot[pivot] = true;
        source.iter().for_each(|entry| self.counts[entry.column()] -= 1);
        for to in std::mem::take(&mut self.users[column]).into_iter().filter(|&row| row as usize != pivot) {
            let factor = modulus.mul(scale, value_at(&self.rows[to as usize], column));
            self.add(to, &source, factor);
            self.additions.push(Addition { to, from: pivot as u32, factor });
        }
        self.rows[pivot] = source;
    }

    fn add(&mut self, to: u32, source: &[Entry], factor: u8) {
        let old = std::mem::take(&mut self.rows[to as usize]);
        let (mut sum, mut rest) = (Vec::with_capacity(old.len() + source.len()), old.iter().peekable());
        for &Entry { column, value } in source {
            sum.extend(std::iter::from_fn(|| rest.next_if(|entry| entry.column < column)));
            let before = rest.next_if(|entry| entry.column == column).map_or(0, |entry| entry.value);
            let value = self.modulus.mul_add(before, factor, value);
            sum.extend((value != 0).then_some(Entry { column, value }));
            self.users[column as usize].extend((before == 0 && value != 0).then_some(to));
            let count = &mut self.counts[column as usize];
            *count = *count + u32::from(value != 0) - u32::from(before != 0);
        }
        sum.extend(rest);
        self.entries = self.entries + sum.len() - old.len();
        self.rows[to as usize] = sum;
    }
}

fn value_at(row: &[Entry], column: usize) -> u8 {
    row.binary_search_by_key(&column, |entry| entry.column()).map_or(0, |at| row[at].value)
}

/// Row operations change no solution, so only what is indexed by equation passes through them.
struct Thinned {
    modulus: Modulus,
    additions: Vec<Addition>,
    peeled: Peeled,
}

impl System for Thinned {
    /// An excess lies on checks, which were added to no other row, so it needs no undoing.
    fn solve(&self, mut target: Vec<u8>) -> Result<Vec<u8>, Conflict> {
        for &Addition { to, from, factor } in &self.additions {
            target[to as usize] = self.modulus.mul_add(target[to as usize], factor, target[from as usize]);
        }
        self.peeled.solve(target)
    }

    fn kernel_orders(&self) -> Vec<u8> {
        self.peeled.kernel_orders()
    }

    fn kernel(&self, index: usize) -> Vec<u8> {
        self.peeled.kernel(index)
    }

    fn cokernel_orders(&self) -> Vec<u8> {
        self.peeled.cokernel_orders()
    }

    fn cokernel(&self, index: usize) -> Vec<u8> {
        let mut weights = self.peeled.cokernel(index);
        for &Addition { to, from, factor } in self.additions.iter().rev() {
            weights[from as usize] =
                self.modulus.mul_add(weights[from as usize], factor, weights[to as usize]);
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use unlit_core::testing::control;

    fn times(matrix: &Sparse, x: &[u8], modulus: Modulus) -> Vec<u8> {
        let add = |sum, entry: &Entry| modulus.mul_add(sum, entry.value, x[entry.column()]);
        matrix.iter().map(|row| row.iter().fold(0, add)).collect()
    }

    #[test]
    fn thinning_any_distance_changes_no_answer() {
        let (mut rng, control) = (Rng::with_seed(10), control());
        for modulus in [2, 3, 4, 8, 9, 251].repeat(50).into_iter().flat_map(Modulus::parts_of) {
            let (rows, columns) = (rng.usize(1..40), rng.usize(1..40));
            let mut matrix = Sparse::new(columns);
            for _ in 0..rows {
                let mut value = || if rng.usize(..columns) < 4 { rng.u8(..modulus.value) } else { 0 };
                matrix.push((0..columns).map(|column| Entry::new(column, value())));
            }
            let peel = |matrix: &Sparse| {
                let schedule = Schedule::new(matrix, modulus, &control).unwrap();
                Peeled::new(matrix, schedule, modulus, &control).unwrap()
            };
            let mut thinner = Thinner::new(&matrix, modulus);
            thinner.clear_columns(4 << rng.u32(..8), u64::MAX, &control).unwrap();
            let thinned = Thinned { modulus, peeled: peel(&thinner.matrix()), additions: thinner.additions };
            assert_eq!(thinned.kernel_orders(), peel(&matrix).kernel_orders());
            for index in 0..thinned.cokernel_orders().len() {
                assert_eq!(times(&matrix.transpose(), &thinned.cokernel(index), modulus), vec![0; columns]);
            }
            let mut target: Vec<_> = (0..rows).map(|_| rng.u8(..modulus.value)).collect();
            if let Err(Conflict { excess, .. }) = thinned.solve(target.clone()) {
                target
                    .iter_mut()
                    .zip(excess)
                    .for_each(|(value, excess)| *value = modulus.sub(*value, excess));
            }
            assert_eq!(times(&matrix, &thinned.solve(target.clone()).unwrap(), modulus), target);
        }
    }
}
