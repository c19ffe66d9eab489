//! Meets in the middle among syndromes: for many coordinates, few checks and a light answer.
//!
//! Store every syndrome that costs at most `near`. Then try every word that costs at most `far`, with one move
//! more, and look up what it lacks. Any word of cost up to `near + far + 1` splits that way: take its moves in
//! order until they pass `far`, and the rest cost at most `near`.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::best::Job;
use super::space::Space;
use super::syndromes::{Syndrome, Syndromes};
use super::walk::{Choice, count_within};
use crate::Limit;
use crate::packed::Digits;

/// Roughly the nanoseconds and bytes for each stored syndrome, and the nanoseconds for each look-up.
const STORE_WORK: f64 = 60.0;
const STORE_BYTES: f64 = 100.0;
const PROBE_WORK: f64 = 20.0;

/// A larger store would be slow to grow and to free, which a time limit cannot interrupt.
const MAX_STORED: f64 = 4e6;

#[derive(Default)]
pub(super) struct Meet {
    /// Nanoseconds granted and not yet used.
    credit: f64,
}

impl Meet {
    /// Works for about `effort` nanoseconds towards the syndrome `target`.
    pub fn advance(
        &mut self,
        space: &Space,
        group: &Syndromes,
        target: Syndrome,
        effort: f64,
        job: &mut Job,
    ) -> Result<(), Limit> {
        let choices: Vec<Choice> = group.moves.iter().map(|step| step.choice).collect();
        let least = choices.iter().map(|choice| choice.price).find(|&price| price > 0).unwrap_or(1);
        self.credit += effort;
        while !job.best.is_proven() {
            let bound = job.best.bound;
            let reach = (bound + (least - 1).max(bound / 16)).clamp(1, job.best.cost.max(2) - 1);
            let fits = |&near: &u64| {
                let stored = count_within(&choices, near);
                stored <= MAX_STORED && job.control.afford((stored * STORE_BYTES) as u64).is_ok()
            };
            let smaller = |&near: &u64| (near > 0).then(|| near - near.div_ceil(8));
            let sizes = std::iter::successors(Some(reach / 2), smaller);
            let Some(near) = sizes.take_while(|_| job.control.check().is_ok()).find(fits) else { break };
            let far = reach - 1 - near.min(reach - 1);
            let (stored, tried) = (count_within(&choices, near), count_within(&choices, far + least));
            let work = stored * STORE_WORK + tried * PROBE_WORK;
            if work > self.credit {
                break;
            }
            self.credit -= work;
            meet(space, group, target, (near, far), stored as usize, job)?;
            job.prove(reach + 1);
        }
        Ok(())
    }
}

fn meet(
    space: &Space,
    group: &Syndromes,
    target: Syndrome,
    (near, far): (u64, u64),
    stored: usize,
    job: &mut Job,
) -> Result<(), Limit> {
    let mut pace = job.control.pace();
    let mut spend =
        |work| pace.spend(work).map_or_else(|limit| ControlFlow::Break(Err(limit)), ControlFlow::Continue);
    let mut costs = FxHashMap::with_capacity_and_hasher(stored, Default::default());
    let within = Reach { group, extend_up_to: near, visit_up_to: near };
    within.each(&mut |syndrome, cost, _| {
        costs.entry(syndrome).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
        spend(STORE_WORK)
    })?;

    let (mut least, mut halves) = (job.best.cost, None);
    let finished =
        Reach { group, extend_up_to: far, visit_up_to: least }.each(&mut |syndrome, cost, path| {
            let lacking = group.add(target, group.negate(syndrome));
            if let Some(&rest) = costs.get(&lacking).filter(|&rest| cost + rest < least) {
                (least, halves) = (cost + rest, Some((path.to_vec(), lacking, rest)));
            }
            if least == job.best.bound { ControlFlow::Break(Ok(())) } else { spend(PROBE_WORK) }
        });

    // Only costs were stored, so the stored half is found again.
    if let Some((mut moves, lacking, rest)) = halves {
        within.each(&mut |syndrome, cost, path| {
            if (syndrome, cost) != (lacking, rest) {
                return ControlFlow::Continue(());
            }
            moves.extend(path);
            ControlFlow::Break(Ok(()))
        })?;
        let mut word = space.word(Digits::zeros(space.len));
        moves.into_iter().for_each(|step| word.add(group.moves[step].coordinate, 1, space.modulus));
        job.offer(space.weigh(&word), word);
    }
    finished
}

/// The multisets of moves that cost at most `visit_up_to`, and at most `extend_up_to` without their last.
struct Reach<'a> {
    group: &'a Syndromes,
    extend_up_to: u64,
    visit_up_to: u64,
}

type Flow = ControlFlow<Result<(), Limit>>;

impl Reach<'_> {
    fn each(&self, visit: &mut impl FnMut(Syndrome, u64, &[usize]) -> Flow) -> Result<(), Limit> {
        let flow = match visit(0, 0, &[]) {
            ControlFlow::Continue(()) => self.extend(0, 0, 0, &mut Vec::new(), visit),
            stop => stop,
        };
        flow.break_value().unwrap_or(Ok(()))
    }

    fn extend(
        &self,
        syndrome: Syndrome,
        cost: u64,
        from: usize,
        path: &mut Vec<usize>,
        visit: &mut impl FnMut(Syndrome, u64, &[usize]) -> Flow,
    ) -> Flow {
        let depth = path.len();
        let affordable =
            |&(_, step): &(usize, &super::syndromes::Step)| cost + step.choice.price <= self.visit_up_to;
        for (index, step) in self.group.moves.iter().enumerate().skip(from).take_while(affordable) {
            let (mut syndrome, mut cost) = (syndrome, cost);
            for _ in 1..step.choice.radix {
                (syndrome, cost) = (self.group.add(syndrome, step.effect), cost + step.choice.price);
                if cost > self.visit_up_to {
                    break;
                }
                path.push(index);
                visit(syndrome, cost, path)?;
                if cost > self.extend_up_to {
                    break;
                }
                self.extend(syndrome, cost, index + 1, path, visit)?;
            }
            path.truncate(depth);
        }
        ControlFlow::Continue(())
    }
}
