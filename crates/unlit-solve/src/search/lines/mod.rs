//! The cheapest counts for two families of lines that cross, as in the Gale-Berlekamp game.
//!
//! Each row and each column gets a count, and what a crossing costs depends on those two counts alone. Once the
//! rows are chosen, the columns no longer affect each other, and each takes its best count. To leave the fewest
//! lights on by flipping whole lines, for example:
//!
//! ```text
//! 1 1 0 1   flip the    1 1 0 1   then each column    0 0 0 0
//! 0 0 1 1   second      1 1 0 0   that is mostly      0 0 0 1
//! 1 0 0 1   row         1 0 0 1   lit                 0 1 0 0
//! ```
//!
//! So only the rows are searched: by [`tabu`] search for a good answer, and by [`cycle`] for the proof. The table
//! of [`costs`] may understate the true ones, as a [`LineProblem`] has the last word on each choice of rows.

mod costs;
mod cycle;
mod findings;
mod tabu;
#[cfg(test)]
mod tests;
mod tuning;

pub(super) use costs::{Leaf, LineCosts};
use cycle::Rotation;
pub(super) use findings::Findings;

use unlit_core::Limit;
use unlit_core::control::{Control, Pace, Work};

/// A search for a cheapest word that comes down to one or more tables of [`LineCosts`].
pub(super) trait LineProblem: Sync {
    /// How many tables it takes to cover every word.
    fn cases(&self) -> u64;

    fn costs(&self, case: u64, control: &Control) -> Result<LineCosts, Limit>;

    /// Offers the cheapest word with the leaf's rows to `findings`, or records its doubt.
    fn settle(&self, case: u64, leaf: &Leaf, findings: &mut Findings, pace: &mut Pace) -> Result<(), Limit>;
}

/// Looks for words below `ceiling` for about `effort`, and proves nothing.
pub(super) fn explore(
    problem: &dyn LineProblem,
    ceiling: u64,
    effort: Work,
    seed: u64,
    control: &Control,
) -> Findings {
    let effort = effort / problem.cases() as f64;
    each_case(problem, Findings::sample(ceiling), control, &|case, costs, findings| {
        let (runs, steps) = tabu::runs_within(costs, effort);
        findings.gather(0..runs, &|run, findings| {
            let settle = |leaf: &Leaf, findings: &mut Findings, pace: &mut Pace| {
                problem.settle(case, leaf, findings, pace)
            };
            tabu::run(costs, steps, seed << 32 | run, &settle, findings, control)
        })
    })
}

/// Considers every word below `ceiling`.
pub(super) fn search_below(problem: &dyn LineProblem, ceiling: u64, control: &Control) -> Findings {
    each_case(problem, Findings::exhaustive(ceiling), control, &|case, costs, findings| {
        findings.gather(0..costs.rows() as u64, &|first, findings| {
            let settle = |leaf: &Leaf, findings: &mut Findings, pace: &mut Pace| {
                problem.settle(case, leaf, findings, pace)
            };
            Rotation::new(costs, first as usize).search(&settle, findings, control)
        })
    })
}

/// The estimate for [`search_below`], from a few of the cases.
pub(super) fn work_below(problem: &dyn LineProblem, ceiling: u64, control: &Control) -> Result<Work, Limit> {
    let sampled = problem.cases().min(tuning::CASES_SAMPLED);
    let mut work = Work::ZERO;
    for case in 0..sampled {
        let costs = problem.costs(case, control)?;
        work += costs.making_work() + cycle::work(&costs, ceiling, control)?;
    }
    Ok(work * (problem.cases() as f64 / sampled as f64))
}

/// The highest ceiling above `bound` and up to `cost` whose search should take at most `effort`.
pub(super) fn highest_ceiling(
    problem: &dyn LineProblem,
    bound: u64,
    cost: u64,
    effort: Work,
    control: &Control,
) -> Result<Option<u64>, Limit> {
    if effort < cycle::sampling_work(&problem.costs(0, control)?) * tuning::EFFORT_PER_SAMPLE {
        return Ok(None);
    }
    let (mut within, mut beyond) = (bound, cost + 1);
    for _ in 0..tuning::BISECTIONS {
        let middle = within.midpoint(beyond);
        if middle == within {
            break;
        } else if work_below(problem, middle, control)? <= effort {
            within = middle;
        } else {
            beyond = middle;
        }
    }
    Ok((within > bound).then_some(within))
}

type CaseSearch<'a> = dyn Fn(u64, &LineCosts, &mut Findings) -> Result<(), Limit> + Sync + 'a;

fn each_case(
    problem: &dyn LineProblem,
    mut findings: Findings,
    control: &Control,
    search: &CaseSearch,
) -> Findings {
    let cases = problem.cases();
    let per_task = (cases / tuning::TASKS_AT_ONCE).clamp(1, tuning::MOST_CASES_PER_TASK);
    let finished = findings.gather(0..cases.div_ceil(per_task), &|task, findings| {
        for case in (task * per_task..cases).take(per_task as usize) {
            search(case, &problem.costs(case, control)?, findings)?;
        }
        control.check()
    });
    findings.stopped = finished.err();
    findings
}
