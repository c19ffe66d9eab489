//! Finds every choice of rows below a ceiling, while holding each row to its share of that ceiling.
//!
//! Set the rows in a circle, and share the cost that is allowed among them. If a word keeps within the total, then
//! there is a row from which it keeps within the shares all the way round: start just after the point where it is
//! furthest over. (This is the cycle lemma.) Say that four rows cost 5, 1, 4 and 2, against shares of 3 each. From
//! the second row on, the running totals are 1, 5, 7 and 12, within 3, 6, 9 and 12.
//!
//! So the rows are searched once from each starting row, and a branch ends as soon as its rows so far are over
//! their shares even with every column at its best. That is far stricter than allowing for the best that the
//! remaining rows could do, and more than makes up for searching once for each row.

use fastrand::Rng;
use fearless_simd::{Simd, dispatch};

use super::costs::{Lanes, LineCosts};
use super::findings::{Findings, Settle};
use super::tuning;
use unlit_core::Limit;
use unlit_core::control::{Control, Work};

/// The rows, taken round the circle from one of them.
pub(super) struct Rotation<'a> {
    costs: &'a LineCosts,
    rows: Vec<usize>,
    /// How many counts to try at each depth.
    radices: Vec<u8>,
    /// The mean costs of the rows up to each depth, to which their shares are proportional.
    means: Vec<u64>,
}

impl<'a> Rotation<'a> {
    pub fn new(costs: &'a LineCosts, first: usize) -> Self {
        let rows: Vec<_> = (first..costs.rows()).chain(0..first).collect();
        let mut radices: Vec<_> = rows.iter().map(|&row| costs.radix(row)).collect();
        if let Some(depth) = rows.iter().position(|&row| costs.is_redundant[row]) {
            radices[depth] = 1;
        }
        let mut means: Vec<_> = rows.iter().map(|&row| costs.mean(row)).collect();
        for depth in 1..means.len() {
            means[depth] += means[depth - 1];
        }
        Self { costs, rows, radices, means }
    }

    /// The most that the rows up to each depth may cost. It is absent if the fixed cost alone reaches the ceiling.
    ///
    /// Each allowance falls with the ceiling, so a rotation that ran before the ceiling fell has missed nothing.
    fn allowances(&self, ceiling: u64) -> Option<Vec<u64>> {
        let total = u128::from(ceiling.checked_sub(self.costs.fixed + 1)?);
        let all = u128::from(self.means[self.means.len() - 1]);
        let share = |&mean: &u64| (total * u128::from(mean)).checked_div(all).unwrap_or(total) as u64;
        Some(self.means.iter().map(share).collect())
    }

    /// Settles every leaf that keeps within the allowances.
    pub fn search(&self, settle: &Settle, findings: &mut Findings, control: &Control) -> Result<(), Limit> {
        control.check()?;
        dispatch!(control.simd(), simd => self.descend(simd, settle, findings, control))
    }

    /// A depth-first search as one loop, so that all of it is compiled for the processor's vectors.
    #[inline(always)]
    fn descend<S: Simd>(
        &self,
        simd: S,
        settle: &Settle,
        findings: &mut Findings,
        control: &Control,
    ) -> Result<(), Limit> {
        let Some(mut allowances) = self.allowances(findings.ceiling) else { return Ok(()) };
        let (costs, len) = (self.costs, self.costs.slab_len());
        let (mut pace, add_work) = (control.pace(), costs.add_work());
        // The sum of the slabs before each depth, and the next count to try there.
        let mut sums = vec![Lanes::default(); (self.rows.len() + 1) * len];
        let mut next = vec![0; self.rows.len()];
        let mut counts = vec![0; self.rows.len()];
        let mut depth = 0;
        loop {
            if next[depth] == self.radices[depth] {
                if depth == 0 {
                    return Ok(());
                }
                next[depth] = 0;
                depth -= 1;
                continue;
            }
            let (row, count) = (self.rows[depth], next[depth]);
            next[depth] += 1;
            pace.spend(add_work)?;
            let (before, after) = sums[depth * len..][..2 * len].split_at_mut(len);
            let cost = costs.add(simd, before, costs.slab(row, count), after);
            if cost > allowances[depth] {
                continue;
            }
            counts[row] = count;
            if depth + 1 < self.rows.len() {
                depth += 1;
                continue;
            }
            let ceiling = findings.ceiling;
            settle(&costs.leaf(&counts, after, cost), findings, &mut pace)?;
            if findings.ceiling < ceiling {
                let Some(lower) = self.allowances(findings.ceiling) else { return Ok(()) };
                allowances = lower;
            }
        }
    }

    /// Estimates the work of a search by following a random few of the branches at each depth.
    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, ceiling: u64, control: &Control) -> Result<Work, Limit> {
        let Some(allowances) = self.allowances(ceiling) else { return Ok(Work::ZERO) };
        let (costs, len) = (self.costs, self.costs.slab_len());
        let mut rng = Rng::with_seed(self.rows[0] as u64);
        let (mut sample, mut children) = (vec![Lanes::default(); len], Vec::new());
        // Each member of the sample stands for `weight` branches.
        let (mut weight, mut additions) = (1.0, 0.0);
        for (depth, &row) in self.rows.iter().enumerate() {
            control.check()?;
            let radix = self.radices[depth];
            let mut parents: Vec<_> = sample.chunks_exact(len).collect();
            let kept = (tuning::SAMPLED_BRANCHES / usize::from(radix)).max(1);
            if parents.len() > kept {
                weight *= parents.len() as f64 / kept as f64;
                rng.shuffle(&mut parents);
                parents.truncate(kept);
            }
            additions += weight * (parents.len() * usize::from(radix)) as f64;
            children.resize(parents.len() * usize::from(radix) * len, Lanes::default());
            let mut filled = 0;
            for parent in parents {
                for count in 0..radix {
                    if costs.add(simd, parent, costs.slab(row, count), &mut children[filled..])
                        <= allowances[depth]
                    {
                        filled += len;
                    }
                }
            }
            children.truncate(filled);
            std::mem::swap(&mut sample, &mut children);
        }
        let leaves = weight * (sample.len() / len) as f64;
        Ok(costs.add_work() * (additions + leaves * tuning::ADDITIONS_PER_LEAF))
    }
}

/// The estimate for searching every rotation.
pub(super) fn work(costs: &LineCosts, ceiling: u64, control: &Control) -> Result<Work, Limit> {
    let sampled = costs.rows().min(tuning::ROTATIONS_SAMPLED);
    let mut work = Work::ZERO;
    for index in 0..sampled {
        let rotation = Rotation::new(costs, index * costs.rows() / sampled);
        work += dispatch!(control.simd(), simd => rotation.sample(simd, ceiling, control))?;
    }
    Ok(work * (costs.rows() as f64 / sampled as f64))
}

/// The most that [`work`] itself takes.
pub(super) fn sampling_work(costs: &LineCosts) -> Work {
    costs.add_work().times(tuning::ROTATIONS_SAMPLED * tuning::SAMPLED_BRANCHES * costs.rows())
}
