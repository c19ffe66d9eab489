//! Tabu search for good rows.
//!
//! From random counts, each step makes the change of one row that leaves the least cost, even if that is more than
//! before. The row is then left alone for a few steps, so that the search walks on instead of falling straight back.

use fastrand::Rng;
use fearless_simd::{Simd, dispatch};

use super::costs::{Lanes, LineCosts};
use super::findings::{Findings, Settle};
use super::tuning;
use unlit_core::Limit;
use unlit_core::control::{Control, Work};

struct Change {
    cost: u64,
    row: usize,
    count: u8,
}

/// How many runs fit in `effort`, and of how many steps each.
pub(super) fn runs_within(costs: &LineCosts, effort: Work) -> (u64, usize) {
    let steps = (effort / step_work(costs)) as u64;
    let runs = steps.div_ceil((tuning::STEPS_PER_ROW * costs.rows()) as u64);
    (runs, steps.checked_div(runs).unwrap_or(0) as usize)
}

fn step_work(costs: &LineCosts) -> Work {
    costs.add_work().times((0..costs.rows()).map(|row| usize::from(costs.radix(row))).sum())
}

/// Settles each local minimum on the way that is below the ceiling.
pub(super) fn run(
    costs: &LineCosts,
    steps: usize,
    seed: u64,
    settle: &Settle,
    findings: &mut Findings,
    control: &Control,
) -> Result<(), Limit> {
    control.check()?;
    dispatch!(control.simd(), simd => walk(simd, costs, steps, Rng::with_seed(seed), settle, findings, control))
}

#[inline(always)]
fn walk<S: Simd>(
    simd: S,
    costs: &LineCosts,
    steps: usize,
    mut rng: Rng,
    settle: &Settle,
    findings: &mut Findings,
    control: &Control,
) -> Result<(), Limit> {
    let mut counts: Vec<_> = (0..costs.rows()).map(|row| rng.u8(..costs.radix(row))).collect();
    let mut sums = vec![Lanes::default(); costs.slab_len()];
    let (mut others, mut scratch) = (sums.clone(), sums.clone());
    let mut cost = 0;
    for (row, &count) in counts.iter().enumerate() {
        std::mem::swap(&mut sums, &mut others);
        cost = costs.add(simd, &others, costs.slab(row, count), &mut sums);
    }

    let mut free_from = vec![0; costs.rows()];
    let (mut pace, step_work) = (control.pace(), step_work(costs));
    for step in 0..steps {
        pace.spend(step_work)?;
        let mut best: Option<Change> = None;
        for row in (0..costs.rows()).filter(|&row| free_from[row] <= step) {
            subtract(&sums, costs.slab(row, counts[row]), &mut others);
            for count in (0..costs.radix(row)).filter(|&count| count != counts[row]) {
                let cost = costs.add(simd, &others, costs.slab(row, count), &mut scratch);
                if best.as_ref().is_none_or(|best| cost < best.cost) {
                    best = Some(Change { cost, row, count });
                }
            }
        }
        let is_minimum = best.as_ref().is_none_or(|best| best.cost >= cost);
        let leaf = costs.leaf(&counts, &sums, cost);
        if (is_minimum || step + 1 == steps) && leaf.cost < findings.ceiling {
            settle(&leaf, findings, &mut pace)?;
        }
        if let Some(Change { row, count, .. }) = best {
            subtract(&sums, costs.slab(row, counts[row]), &mut others);
            cost = costs.add(simd, &others, costs.slab(row, count), &mut sums);
            counts[row] = count;
            free_from[row] = step + 2 + rng.usize(..=costs.rows() / tuning::ROWS_PER_TENURE);
        }
    }
    Ok(())
}

#[inline(always)]
fn subtract(sums: &[Lanes], slab: &[Lanes], result: &mut [Lanes]) {
    for ((sum, cost), result) in
        sums.as_flattened().iter().zip(slab.as_flattened()).zip(result.as_flattened_mut())
    {
        *result = sum - cost;
    }
}
