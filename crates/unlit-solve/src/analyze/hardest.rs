//! Tabu search for the hardest board of a two-state puzzle.
//!
//! A board's par is the least cost among its solutions, and changing one press seldom raises that. So the search lowers
//! a smooth stand-in: the sum of `exp(-sharpness * cost)` over all solutions, in which the cheap ones count most.
//!
//! Changing one press makes the solutions that had it cheaper and the others dearer. What that does to the sum follows
//! from the difference between those two groups, which is one entry of the Walsh transform of the terms. So a single
//! transform prices every button. And since a change multiplies each term by one of two factors, the next transform is a
//! blend of this one and a shifted copy of it.

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use crate::census::QuietList;
use unlit_core::control::Work;
use unlit_core::packed::Digits;

/// The sharpness, as a multiple of that at which the cheapest of random solutions would begin to outweigh the rest.
const SHARPNESS: f32 = 2.5;
/// A button that was changed rests for a random number of steps, up to this. Both were chosen on 19x19.
const LONGEST_REST: u32 = 10;
/// The transform leaves runs of so many terms alone, since vectors are slow within them. Each button sums its own run.
const RUN: usize = 16;
/// Blending magnifies rounding errors, so the transform is made afresh after so many steps.
const BLENDS: u64 = 16;
/// The costs above the least that have a term of their own. The rest count as the last of them.
const TERMS: usize = 1024;
/// A step takes this for each solution, and for each button. Both are estimates.
const SOLUTION_WORK: Work = Work::nanos(0.5);
const BUTTON_WORK: Work = Work::nanos(20.0);

pub(super) struct HardestSearch<'a> {
    quiet: &'a QuietList,
    level: Level,
    presses: Vec<u8>,
    /// The cost of the presses plus each quiet pattern, in units, and the least of those.
    costs: Vec<i32>,
    least: i32,
    /// The buttons that cost something and that some quiet pattern presses. The others are simply pressed.
    choices: Vec<Choice>,
    /// The term for each cost above the least, once that is shifted right by `coarseness`.
    term_of: Box<[f32; TERMS]>,
    coarseness: u32,
    terms: Vec<f32>,
    steps: u64,
    rng: Rng,
}

struct Choice {
    button: usize,
    /// A bit for each pattern of the basis that presses it.
    column: usize,
    /// What its change multiplies the term of a solution by, if that has it pressed.
    factor: f32,
    /// The step from which it may change again.
    rests_until: u64,
}

impl<'a> HardestSearch<'a> {
    /// Starts from random presses, unless the puzzle has more than two states.
    pub fn new(quiet: &'a QuietList, level: Level) -> Option<Self> {
        (quiet.states == 2).then_some(())?;
        let column = |button| {
            (0..quiet.len.ilog2()).map(|bit| usize::from(quiet.column(button)[1 << bit]) << bit).sum()
        };
        let cost = |button: usize| quiet.costs[button] as f32;
        let free: Vec<_> =
            (0..quiet.costs.len()).filter(|&button| cost(button) > 0.0 && column(button) != 0).collect();
        let spread = free.iter().map(|&button| cost(button).powi(2)).sum::<f32>().sqrt().max(1.0) / 2.0;
        let sharpness = SHARPNESS * (2.0 * (quiet.len as f32).ln()).sqrt() / spread;
        let choice = |button| Choice {
            button,
            column: column(button),
            factor: (sharpness * cost(button)).exp(),
            rests_until: 0,
        };
        let coarseness = (8 * spread as usize / TERMS + 1).next_power_of_two().ilog2();
        // The floor keeps the terms from being subnormal.
        let term = |above: usize| (-sharpness * (above << coarseness) as f32).exp().max(1e-20);
        let mut search = Self {
            quiet,
            level,
            presses: vec![0; quiet.costs.len()],
            costs: vec![0; quiet.len],
            least: 0,
            choices: free.iter().copied().map(choice).collect(),
            term_of: Box::new(std::array::from_fn(term)),
            coarseness,
            terms: vec![0.0; quiet.len],
            steps: 0,
            rng: Rng::with_seed(0),
        };
        for button in (0..quiet.costs.len()).filter(|&button| quiet.costs[button] > 0) {
            search.presses[button] = u8::from(column(button) == 0 || search.rng.bool());
            dispatch!(level, _ => search.add_button(button, 1, 0));
        }
        Some(search)
    }

    pub fn par(&self) -> u64 {
        self.least as u64 * u64::from(self.quiet.unit)
    }

    pub fn presses(&self) -> Digits {
        self.presses.iter().copied().collect()
    }

    /// Changes the press that lowers the sum most or raises it least, and returns the work that took.
    pub fn step(&mut self) -> Work {
        dispatch!(self.level, _ => {
            if self.steps.is_multiple_of(BLENDS) {
                self.transform();
            }
            self.steps += 1;
            if let Some(chosen) = self.best_choice() {
                self.change(chosen);
            }
        });
        SOLUTION_WORK.times(self.costs.len()) + BUTTON_WORK.times(self.choices.len() + 1)
    }

    #[inline(always)]
    fn transform(&mut self) {
        for (term, cost) in self.terms.iter_mut().zip(&self.costs) {
            *term = self.term_of[((cost - self.least) as usize >> self.coarseness).min(TERMS - 1)];
        }
        let mut half = RUN;
        while half < self.terms.len() {
            for pair in self.terms.chunks_exact_mut(2 * half) {
                let (low, high) = pair.split_at_mut(half);
                for (low, high) in low.iter_mut().zip(high) {
                    (*low, *high) = (*low + *high, *low - *high);
                }
            }
            half *= 2;
        }
    }

    #[inline(always)]
    fn best_choice(&self) -> Option<usize> {
        let run = RUN.min(self.terms.len());
        let total: f32 = self.terms[..run].iter().sum();
        let mut best = (f32::INFINITY, None);
        for (at, choice) in
            self.choices.iter().enumerate().filter(|(_, choice)| choice.rests_until <= self.steps)
        {
            let terms =
                self.terms[choice.column / RUN * RUN..][..run].iter().zip(self.quiet.column(choice.button));
            let pressed = self.presses[choice.button];
            // The terms of the solutions that have the button pressed, less those of the others.
            let excess: f32 = terms.map(|(&term, &flip)| if flip == pressed { -term } else { term }).sum();
            let sum = (total + excess) * choice.factor + (total - excess) / choice.factor;
            if sum < best.0 {
                best = (sum, Some(at));
            }
        }
        best.1
    }

    #[inline(always)]
    fn change(&mut self, chosen: usize) {
        let Choice { button, column, .. } = self.choices[chosen];
        self.blend(chosen);
        self.presses[button] ^= 1;
        self.add_button(button, 1, -1);
        // A button that every quiet pattern treats alike could undo the change at once.
        for twin in &mut self.choices {
            if twin.column == column && self.presses[twin.button] == self.presses[button] {
                twin.rests_until = twin.rests_until.max(self.steps + 2);
            }
        }
        self.choices[chosen].rests_until = self.steps + 2 + u64::from(self.rng.u32(..LONGEST_REST));
    }

    /// Brings the transform to what it will be after a change, up to a common factor.
    #[inline(always)]
    fn blend(&mut self, chosen: usize) {
        let Choice { button, column, factor, .. } = self.choices[chosen];
        let (run, lean) = (RUN.min(self.terms.len()), (factor - factor.recip()) / (factor + factor.recip()));
        let mut leans = [0.0; RUN];
        for (own, &flip) in leans.iter_mut().zip(self.quiet.column(button)) {
            *own = if flip == self.presses[button] { -lean } else { lean };
        }
        let (runs, shift) = (self.terms.as_chunks_mut::<RUN>(), column / RUN);
        for (term, lean) in runs.1.iter_mut().zip(&leans[..run]) {
            *term += lean * *term;
        }
        for at in (0..runs.0.len()).filter(|at| (at ^ shift) >= *at) {
            let (own, other) = (runs.0[at], runs.0[at ^ shift]);
            for lane in 0..RUN {
                runs.0[at][lane] = own[lane] + leans[lane] * other[lane];
            }
            for lane in 0..RUN {
                runs.0[at ^ shift][lane] = other[lane] + leans[lane] * own[lane];
            }
        }
    }

    /// Adds a multiple of the button's cost to the solutions that press it, and another to those that do not.
    #[inline(always)]
    fn add_button(&mut self, button: usize, if_pressed: i32, if_not: i32) {
        let (price, pressed) = (self.quiet.costs[button] as i32, self.presses[button]);
        let mut least = i32::MAX;
        for (cost, &flip) in self.costs.iter_mut().zip(self.quiet.column(button)) {
            *cost += if flip == pressed { if_not * price } else { if_pressed * price };
            least = least.min(*cost);
        }
        self.least = least;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;
    use unlit_core::testing::{control, plain_par, simd_levels};
    use unlit_core::{Button, Rules};

    #[test]
    fn the_par_of_every_step_is_true_and_reaches_the_worst_case() {
        let rng = &mut Rng::with_seed(1);
        let mut button = || Button::new((1..=6).filter(|_| rng.bool())).with_cost(rng.u32(..5));
        let wired = Rules::grid(2, 3).with_wiring((0..14).map(|_| button()).collect::<Vec<_>>());
        for rules in [Rules::grid(3, 2), Rules::grid(3, 3).with_locked([2]), Rules::grid(5, 2), wired] {
            let plan = Solver::new(&rules).unwrap().own_plan().unwrap();
            let quiet = QuietList::new(&plan, &control()).unwrap().unwrap();
            let worst =
                unlit_core::testing::all_boards(&rules).filter_map(|board| plain_par(&rules, &board)).max();
            for level in simd_levels() {
                let mut search = HardestSearch::new(&quiet, level).unwrap();
                let pars = (0..60).map(|_| {
                    search.step();
                    let board = plan.puzzle.board_solved_by(&search.presses());
                    assert_eq!(plain_par(&rules, &board), Some(search.par()), "{rules:?}");
                    search.par()
                });
                assert_eq!(pars.max(), worst, "{rules:?}");
            }
        }
    }
}
