//! Meets in the middle among [syndromes](super::syndromes): for many coordinates, few checks and a light answer.
//!
//! Store every syndrome that costs at most `near`. Then try every word that costs at most `far`, with one move
//! more, and look up what it lacks. Any word of cost up to `near + far + 1` splits that way: take its moves in
//! order until they pass `far`, and the rest cost at most `near`.
//!
//! With 100 buttons, storing the 170,000 sets of up to 3 and trying as many settles all 1.3 billion sets of up to 6.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::job::Job;
use super::space::Space;
use super::syndromes::{Syndrome, Syndromes};
use super::tuning;
use super::walk::{Choice, count_within};
use unlit_core::Limit;
use unlit_core::control::{Control, Work};

pub(super) struct Meeting {
    /// Those of the generators. It is empty until the first round.
    choices: Vec<Choice>,
    /// It falls whenever the system refuses a store.
    most_stored: f64,
    /// Work that was granted and is not yet used.
    credit: Work,
}

/// How one meeting splits the words that it covers.
#[derive(Clone, Copy)]
struct Halves {
    near: u64,
    far: u64,
    stored: f64,
    work: Work,
}

impl Default for Meeting {
    fn default() -> Self {
        Self { choices: Vec::new(), most_stored: tuning::MOST_STORED, credit: Work::ZERO }
    }
}

impl Meeting {
    /// Works for about `effort` towards the syndrome `target`, in meetings that cover ever higher costs.
    pub fn advance(
        &mut self,
        space: &Space,
        syndromes: &Syndromes,
        target: Syndrome,
        effort: Work,
        job: &mut Job,
    ) -> Result<(), Limit> {
        self.choices = syndromes.generators.iter().map(|generator| generator.choice).collect();
        self.credit += effort;
        while !job.best.is_proven() {
            let bound = job.best.bound;
            let rise = (self.least_price() - 1).max(bound / tuning::REACH_GROWTH_DIVISOR);
            let reach = (bound + rise).min(job.best.cost.saturating_sub(job.period)).max(1);
            let Some(halves) = self.split(reach, job.control).filter(|halves| halves.work <= self.credit)
            else {
                break;
            };
            let mut store = FxHashMap::default();
            let request = || store.try_reserve(halves.stored as usize);
            if job.control.ask_system(tuning::MAP_ENTRY * halves.stored, request).is_err() {
                self.most_stored = halves.stored / 2.0;
                continue;
            }
            self.credit -= halves.work;
            meet(space, syndromes, target, halves, store, job)?;
            job.searched_below(reach + 1);
        }
        Ok(())
    }

    /// The work of the meetings that would cover the costs up to `reach`, once the first has been planned.
    pub fn work_left(&self, reach: u64, control: &Control) -> Option<Work> {
        if self.choices.is_empty() {
            return None;
        }
        Some(self.split(reach.max(1), control)?.work * tuning::ALL_MEETINGS_PER_LAST)
    }

    fn least_price(&self) -> u64 {
        self.choices.iter().map(|choice| choice.price).find(|&price| price > 0).unwrap_or(1)
    }

    /// The most even split of the costs up to `reach` whose stored half fits the memory.
    fn split(&self, reach: u64, control: &Control) -> Option<Halves> {
        let mut near = reach / 2;
        while control.check().is_ok() {
            let stored = count_within(&self.choices, near);
            if stored <= self.most_stored && control.afford(tuning::MAP_ENTRY * stored).is_ok() {
                let far = reach - 1 - near;
                let tried = count_within(&self.choices, far + self.least_price());
                return Some(Halves {
                    near,
                    far,
                    stored,
                    work: tuning::STORE * stored + tuning::LOOK_UP * tried,
                });
            }
            near = near.checked_sub(near.div_ceil(tuning::BUDGET_GROWTH_DIVISOR).max(1))?;
        }
        None
    }
}

/// Offers the lightest word that splits into these halves. `store` is empty, and takes each syndrome's least cost.
fn meet(
    space: &Space,
    syndromes: &Syndromes,
    target: Syndrome,
    halves: Halves,
    mut store: FxHashMap<Syndrome, u64>,
    job: &mut Job,
) -> Result<(), Limit> {
    let mut pace = job.control.pace();
    let mut spend = |work: Work| match pace.spend(work) {
        Ok(()) => ControlFlow::Continue(()),
        Err(limit) => ControlFlow::Break(Err(limit)),
    };
    let near = Ball { syndromes, extend_up_to: halves.near, visit_up_to: halves.near };
    near.each(&mut |syndrome, cost, _| {
        let known = store.entry(syndrome).or_insert(cost);
        *known = cost.min(*known);
        spend(tuning::STORE)
    })?;

    let (mut least, mut found) = (job.best.cost, None);
    let far = Ball { syndromes, extend_up_to: halves.far, visit_up_to: least };
    let finished = far.each(&mut |syndrome, cost, path| {
        let lacking = syndromes.add(target, syndromes.negate(syndrome));
        if let Some(&rest) = store.get(&lacking)
            && cost + rest < least
        {
            least = cost + rest;
            found = Some((path.to_vec(), lacking, rest));
        }
        if least <= job.best.bound { ControlFlow::Break(Ok(())) } else { spend(tuning::LOOK_UP) }
    });

    // Only costs were stored, so the stored half is found again.
    if let Some((mut generators, lacking, rest)) = found {
        near.each(&mut |syndrome, cost, path| {
            if (syndrome, cost) != (lacking, rest) {
                return ControlFlow::Continue(());
            }
            generators.extend(path);
            ControlFlow::Break(Ok(()))
        })?;
        let mut word = space.zero();
        for index in generators {
            syndromes.generators[index].add_to(&mut word, 1, space.modulus);
        }
        job.offer(space.weigh(&word), word);
    }
    finished
}

/// The multisets of generators that cost at most `visit_up_to`, and at most `extend_up_to` without their last.
struct Ball<'a> {
    syndromes: &'a Syndromes,
    extend_up_to: u64,
    visit_up_to: u64,
}

/// Whether to go on, or else to stop content or at a limit.
type Flow = ControlFlow<Result<(), Limit>>;

impl Ball<'_> {
    /// Visits each multiset with its syndrome, its cost and the indices of its generators.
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
        for (index, generator) in self.syndromes.generators.iter().enumerate().skip(from) {
            // The generators come cheapest first.
            if cost + generator.choice.price > self.visit_up_to {
                break;
            }
            let (mut syndrome, mut cost) = (syndrome, cost);
            for _ in 1..generator.choice.radix {
                syndrome = self.syndromes.add(syndrome, generator.effect);
                cost += generator.choice.price;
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
