//! From the rows' totals to whole guesses, and from those to solutions.

use super::super::lines::{Findings, Leaf};
use super::mend::Mending;
use super::programme::RowProgramme;
use super::totals::Guess;
use super::tuning;
use crate::Limit;
use crate::control::Pace;

/// The search counts costs in halves, so that rows and columns can share the charge for a hold.
pub(super) const HALVES: u64 = 2;

/// Finds the cheapest solution with the leaf's rows: by guesses, and by the programme once that is the quicker way.
pub(super) fn settle(
    mending: &Mending,
    leaf: &Leaf,
    findings: &mut Findings,
    pace: &mut Pace,
) -> Result<(), Limit> {
    if !findings.is_exhaustive {
        return try_columns(mending, leaf, tuning::HASTY_GUESSES, findings, pace).map(drop);
    }
    let programme = RowProgramme::work(mending);
    if programme > tuning::LONGEST_PROGRAMME {
        let doubt = try_columns(mending, leaf, tuning::MOST_GUESSES, findings, pace)?;
        findings.doubt = findings.doubt.min(doubt);
        return Ok(());
    }
    let guesses = (programme / mending.bound_work()) as usize;
    if try_columns(mending, leaf, guesses, findings, pace)? < findings.ceiling {
        let programme = RowProgramme::new(mending, &leaf.rows[..mending.sides[0]]);
        if let Some((cost, word)) = programme.cheapest(findings.ceiling.div_ceil(HALVES), pace)? {
            findings.offer(HALVES * cost, || word);
        }
    }
    Ok(())
}

/// Mends up to `most` choices of the columns' totals that may stay below the ceiling, cheap changes first. Returns
/// the least that a solution which it may have missed can cost.
fn try_columns(
    mending: &Mending,
    leaf: &Leaf,
    most: usize,
    findings: &mut Findings,
    pace: &mut Pace,
) -> Result<u64, Limit> {
    let all = mending.sum(leaf.rows);
    let mut guess = Guess::best(mending, leaf);
    let mut doubt = u64::MAX;
    for _ in 0..most {
        pace.spend(tuning::GUESS)?;
        if guess.cost < findings.ceiling && mending.sum(&guess.totals[mending.sides[0]..]) == all {
            doubt = doubt.min(try_totals(mending, &guess.totals, findings, pace)?);
        }
        if !guess.advance(findings.ceiling) {
            return Ok(doubt);
        }
    }
    Ok(doubt.min(leaf.cost + guess.least_regret_ahead()))
}

/// Offers a solution with these totals if it may beat the ceiling, and returns a cost that none is below.
fn try_totals(
    mending: &Mending,
    totals: &[u8],
    findings: &mut Findings,
    pace: &mut Pace,
) -> Result<u64, Limit> {
    let bound = HALVES * mending.bound(totals, pace)?;
    let tries = if findings.is_exhaustive { tuning::MENDING_TRIES } else { 1 };
    for seed in 0..tries {
        if bound < findings.ceiling {
            let (cost, word) = mending.mend(totals, seed, pace)?;
            findings.offer(HALVES * cost, || word);
        }
    }
    if bound < findings.ceiling
        && findings.is_exhaustive
        && let Some((cost, word)) = mending.mend_exactly(totals, pace)?
    {
        findings.offer(HALVES * cost, || word);
        return Ok(HALVES * cost);
    }
    Ok(bound)
}
