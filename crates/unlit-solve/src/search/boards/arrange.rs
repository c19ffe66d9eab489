//! Puts moves in an order that the ends allow and that seldom changes button, since a person has to play it.

use super::mechanism::Mechanism;
use super::tuning::{BEAM_WIDTH, CELL_WORK, MOST_JOINED, MOST_RUNS};
use unlit_core::control::Control;
use unlit_core::{Limit, Run};

/// An order that has begun: its board, and how often each step is still to be made.
#[derive(Default)]
struct Beam {
    boards: Vec<u32>,
    left: Vec<u64>,
    /// For each order, its latest run in the list of all runs, and a hash of what is left.
    tips: Vec<(usize, u64)>,
}

/// An order of the beam with one more run. Those that have fewer kinds of step left, and then fewer steps, are first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Extension {
    kinds_left: usize,
    steps_left: u64,
    hash: u64,
    order: usize,
    kind: usize,
    times: u64,
}

/// Looks for an order of so many of each step, where cells stop and no other rule restricts the order. It gives
/// each step and how often it is made in a row, and may miss an order that exists.
///
/// This is a beam search in which every run is as long as it can be, so the first order to finish has few runs.
pub(crate) fn arrange(
    mechanism: &Mechanism,
    start: &[u32],
    counts: &[u64],
    control: &Control,
) -> Result<Option<Vec<(usize, u64)>>, Limit> {
    let steps = Vec::from_iter((0..counts.len()).filter(|&step| counts[step] > 0));
    let (cells, kinds) = (start.len(), steps.len());
    let salt = |kind: usize| (2 * kind as u64 + 0x9E37_79B9).wrapping_pow(5);
    let left = steps.iter().map(|&step| counts[step]).collect();
    let (mut beam, mut next) =
        (Beam { boards: start.to_vec(), left, tips: vec![(usize::MAX, 0)] }, Beam::default());
    // Each run of each order: the one before it, its step and its length.
    let (mut runs, mut extensions, mut pace) =
        (Vec::<(usize, usize, u64)>::new(), Vec::new(), control.pace());
    for _ in 0..MOST_RUNS {
        if beam.left[..kinds].iter().all(|&times| times == 0) {
            let last_first = std::iter::successors(runs.get(beam.tips[0].0), |run| runs.get(run.0));
            return Ok(Some(
                last_first
                    .map(|&(_, step, times)| (step, times))
                    .collect::<Vec<_>>()
                    .into_iter()
                    .rev()
                    .collect(),
            ));
        }
        pace.spend(CELL_WORK.times(BEAM_WIDTH * kinds * cells))?;
        extensions.clear();
        for (order, (board, left)) in beam.boards.chunks(cells).zip(beam.left.chunks(kinds)).enumerate() {
            let kinds_left = left.iter().filter(|&&times| times > 0).count();
            let steps_left: u64 = left.iter().sum();
            for kind in (0..kinds).filter(|&kind| left[kind] > 0) {
                let times = left[kind].min(mechanism.room(board, steps[kind]));
                extensions.extend((times > 0).then(|| Extension {
                    kinds_left: kinds_left - usize::from(times == left[kind]),
                    steps_left: steps_left - times,
                    hash: beam.tips[order].1.wrapping_add(salt(kind).wrapping_mul(times)),
                    order,
                    kind,
                    times,
                }));
            }
        }
        if extensions.is_empty() {
            break;
        }
        extensions.sort_unstable();
        extensions.dedup_by_key(|extension| extension.hash);
        next.boards.clear();
        next.left.clear();
        next.tips.clear();
        for (index, &Extension { order, kind, times, hash, .. }) in
            extensions.iter().take(BEAM_WIDTH).enumerate()
        {
            next.boards.extend_from_slice(&beam.boards[order * cells..][..cells]);
            next.left.extend_from_slice(&beam.left[order * kinds..][..kinds]);
            mechanism.play(&mut next.boards[index * cells..], steps[kind], times);
            next.left[index * kinds + kind] -= times;
            next.tips.push((runs.len(), hash));
            runs.push((beam.tips[order].0, steps[kind], times));
        }
        std::mem::swap(&mut beam, &mut next);
    }
    Ok(None)
}

/// The same moves of a solution, in an order with no more runs. No walk or order rule restricts them.
pub(crate) fn with_fewer_changes(
    mechanism: &Mechanism,
    start: &[u32],
    solution: &[Run],
    control: &Control,
) -> Result<Vec<Run>, Limit> {
    let index =
        |run: &Run| mechanism.steps.iter().position(|step| step.name == run.step).expect("it is a step");
    let mut runs = joined(solution.iter().map(|run| (index(run), run.times)));
    let solves = |runs: &[(usize, u64)]| {
        let mut board = start.to_vec();
        let mut play = |&(step, times): &(usize, u64)| {
            (times <= mechanism.room(&board, step)).then(|| mechanism.play(&mut board, step, times))
        };
        runs.iter().all(|run| play(run).is_some()) && mechanism.is_solved(&board)
    };
    let mut counts = vec![0; mechanism.steps.len()];
    runs.iter().for_each(|&(step, times)| counts[step] += times);
    if let Some(order) =
        arrange(mechanism, start, &counts, control)?.filter(|it| it.len() < runs.len() && solves(it))
    {
        runs = order;
    }
    // Moves a run to the next or the previous one of its kind, for as long as that leaves a solution.
    while runs.len() <= MOST_JOINED {
        control.check()?;
        let twins = (0..runs.len())
            .filter_map(|at| Some((at, (at + 1..runs.len()).find(|&to| runs[to].0 == runs[at].0)?)));
        let moved = |(from, to): (usize, usize)| {
            let mut order = runs.clone();
            order[to].1 += order[from].1;
            order.remove(from);
            joined(order.into_iter())
        };
        match twins.flat_map(|(a, b)| [(a, b), (b, a)]).map(moved).find(|order| solves(order)) {
            Some(order) => runs = order,
            None => break,
        }
    }
    Ok(mechanism.runs(runs).1)
}

fn joined(runs: impl Iterator<Item = (usize, u64)>) -> Vec<(usize, u64)> {
    let mut joined = Vec::<(usize, u64)>::new();
    for (step, times) in runs {
        match joined.last_mut() {
            Some(last) if last.0 == step => last.1 += times,
            _ => joined.push((step, times)),
        }
    }
    joined
}
