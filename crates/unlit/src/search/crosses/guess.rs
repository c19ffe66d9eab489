//! From the rows' totals to whole guesses, and from those to solutions.

use super::super::lines::{Findings, Leaf};
use super::mend::Mending;
use super::tuning;
use crate::Limit;
use crate::control::Pace;

/// The search counts costs in halves, so that rows and columns can share the charge for a hold.
pub(super) const HALVES: u64 = 2;

/// Mends every choice of the columns' totals that may stay below the ceiling, cheap changes first.
pub(super) fn try_columns(
    mending: &Mending,
    all: u8,
    leaf: &Leaf,
    findings: &mut Findings,
    pace: &mut Pace,
) -> Result<(), Limit> {
    let [rows, columns] = mending.sides;
    let mut totals = leaf.rows[..rows].to_vec();
    // Every way to move a column off its best total: what that adds, the column's line, and the new total.
    let mut changes = Vec::new();
    for column in 0..columns {
        let mut ranked: Vec<_> = leaf.regrets(column).zip(0u8..).collect();
        ranked.sort_unstable();
        totals.push(ranked[0].1);
        changes.extend(ranked[1..].iter().map(|&(regret, total)| (regret, rows + column, total)));
    }
    changes.sort_unstable();

    let most = if findings.is_exhaustive { tuning::MOST_GUESSES } else { tuning::HASTY_GUESSES };
    let best_totals = totals.clone();
    let mut pending = vec![(leaf.cost, 0, totals)];
    for _ in 0..most {
        let Some((cost, from, totals)) = pending.pop() else { return Ok(()) };
        pace.spend(tuning::GUESS)?;
        if cost < findings.ceiling && mending.sum(&totals[rows..]) == all {
            try_totals(mending, &totals, findings, pace)?;
        }
        let affordable = changes.partition_point(|&(regret, ..)| cost + regret < findings.ceiling);
        for index in (from..affordable).rev() {
            let (regret, line, total) = changes[index];
            if totals[line] == best_totals[line] {
                let mut changed = totals.clone();
                changed[line] = total;
                pending.push((cost + regret, index + 1, changed));
            }
        }
    }
    findings.doubt = pending.iter().map(|&(cost, ..)| cost).fold(findings.doubt, u64::min);
    Ok(())
}

fn try_totals(
    mending: &Mending,
    totals: &[u8],
    findings: &mut Findings,
    pace: &mut Pace,
) -> Result<(), Limit> {
    let bound = HALVES * mending.bound(totals, pace)?;
    let tries = if findings.is_exhaustive { tuning::MENDING_TRIES } else { 1 };
    for seed in 0..tries {
        if bound >= findings.ceiling {
            return Ok(());
        }
        let (cost, word) = mending.mend(totals, seed, pace)?;
        findings.offer(HALVES * cost, || word);
    }
    findings.doubt = findings.doubt.min(bound);
    Ok(())
}
