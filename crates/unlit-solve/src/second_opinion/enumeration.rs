//! Weighs every solution.

use super::elimination::{Echelon, add_multiple};
use unlit_core::control::{Control, Work};
use unlit_core::equations::Equations;
use unlit_core::{Limit, parallel};

/// Past so many solutions, the changes are not even worked out.
const MAX_SOLUTIONS: f64 = (1u64 << 36) as f64;

/// A block of two-state solutions has at least this many bits. Its sums then fill half of a first-level cache.
const BLOCK_BITS: usize = 12;

/// Measured on one core: a two-state solution in a block, and a value of any other solution.
const BLOCK_SOLUTION: Work = Work::nanos(3.0);
const VALUE: Work = Work::nanos(4.0);

/// All solutions: a given one, plus each change taken fewer times than its count.
#[derive(Debug)]
pub(super) struct Enumeration {
    changes: Vec<(Vec<u8>, u8)>,
    by_blocks: bool,
    pub work: Work,
}

impl Enumeration {
    /// There is none if the solutions are too many.
    pub fn new(equations: &Equations, budget: Work, control: &Control) -> Result<Option<Self>, Limit> {
        let unknowns = equations.unknowns.len();
        // Each equation leaves at least one in `modulus` of all values.
        let surplus = unknowns.saturating_sub(equations.cells) as f64;
        if f64::from(equations.modulus).powf(surplus) > MAX_SOLUTIONS {
            return Ok(None);
        }
        let echelon = Echelon::new(equations, budget, control)?;
        let solutions: f64 = echelon.choices().map(|(_, values)| f64::from(values)).product();
        if solutions > MAX_SOLUTIONS {
            return Ok(None);
        }
        let mut changes = Vec::new();
        for (unknown, values) in echelon.choices() {
            control.check()?;
            changes.push((echelon.change(unknown, values), values));
        }
        let all_costs: u64 = equations.unknowns.iter().map(|unknown| u64::from(unknown.cost)).sum();
        let by_blocks = equations.modulus == 2 && i32::try_from(all_costs).is_ok();
        let work = if by_blocks { BLOCK_SOLUTION * solutions } else { VALUE.times(unknowns) * solutions };
        Ok(Some(Self { changes, by_blocks, work }))
    }

    pub fn least(&self, equations: &Equations, start: &[u8], control: &Control) -> Result<u64, Limit> {
        match self.by_blocks {
            true => self.least_by_blocks(equations, start, control),
            false => self.least_one_by_one(equations, start, control),
        }
    }

    /// Counts through the solutions like an odometer.
    pub(super) fn least_one_by_one(
        &self,
        equations: &Equations,
        start: &[u8],
        control: &Control,
    ) -> Result<u64, Limit> {
        let (modulus, mut pace) = (equations.modulus, control.pace());
        let (mut values, mut digits, mut least) = (start.to_vec(), vec![0; self.changes.len()], u64::MAX);
        'solutions: loop {
            pace.spend(VALUE.times(values.len()))?;
            let prices = equations
                .unknowns
                .iter()
                .zip(&values)
                .map(|(unknown, &value)| equations.price(unknown, value));
            least = least.min(prices.sum());
            for (digit, (change, count)) in digits.iter_mut().zip(&self.changes) {
                if *digit + 1 < *count {
                    *digit += 1;
                    add_multiple(&mut values, change, 1, modulus);
                    continue 'solutions;
                }
                add_multiple(&mut values, change, modulus - *digit, modulus);
                *digit = 0;
            }
            return Ok(least);
        }
    }

    /// With two states, let an unknown score its cost if it is 0, and minus its cost if it is 1. The sum of the
    /// scores is then all the costs less twice the solution's. A choice of changes flips the sign of each unknown
    /// that an odd number of them touch, so one Walsh-Hadamard transform gives the sums of a whole block of choices.
    fn least_by_blocks(&self, equations: &Equations, start: &[u8], control: &Control) -> Result<u64, Limit> {
        let touches = |index: usize| {
            self.changes.iter().rev().fold(0, |bits, (change, _)| bits << 1 | u64::from(change[index]))
        };
        let score =
            |index: usize| equations.unknowns[index].cost as i32 * if start[index] == 0 { 1 } else { -1 };
        let unknowns: Vec<(u64, i32)> =
            (0..start.len()).map(|index| (touches(index), score(index))).collect();
        // Filling a block takes a step for each unknown, which should not outweigh the transform.
        let bits = self.changes.len().min(BLOCK_BITS.max(unknowns.len().max(1).ilog2() as usize + 2));
        let best_in_block = |sums: &mut Vec<i32>, block: u64| {
            sums.fill(0);
            for &(touches, score) in &unknowns {
                let is_flipped = (touches >> bits & block).count_ones() % 2 == 1;
                sums[(touches % (1 << bits)) as usize] += if is_flipped { -score } else { score };
            }
            transform(sums);
            sums.iter().copied().max().unwrap_or(0)
        };
        let (blocks, at_once) = (1u64 << (self.changes.len() - bits), 256);
        let bests = parallel::try_map(
            (0..blocks).step_by(at_once),
            || vec![0; 1 << bits],
            |sums, first| {
                control.check()?;
                Ok((first..blocks).take(at_once).map(|block| best_in_block(sums, block)).max())
            },
        )?;
        let all_costs: i64 = unknowns.iter().map(|&(_, score)| i64::from(score.abs())).sum();
        let best = bests.into_iter().flatten().max().unwrap_or(0);
        Ok(((all_costs - i64::from(best)) / 2) as u64)
    }
}

/// The Walsh-Hadamard transform, in a form whose passes are all alike and so compile to vector code.
fn transform(sums: &mut Vec<i32>) {
    let mut next = vec![0; sums.len()];
    for _ in 0..sums.len().ilog2() {
        let (low, high) = sums.split_at(sums.len() / 2);
        for ((pair, low), high) in next.as_chunks_mut().0.iter_mut().zip(low).zip(high) {
            *pair = [low + high, low - high];
        }
        std::mem::swap(sums, &mut next);
    }
}
