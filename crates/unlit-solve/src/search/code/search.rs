//! The search of one coset: each component on its own, with their costs and bounds added up.

use super::component::{Component, Form};
use super::job::Job;
use super::planner::Planner;
use super::space::Space;
use crate::search::Best;
use unlit_core::Limit;
use unlit_core::control::{Control, Work};
use unlit_core::packed::Digits;

/// A search that can be put down after any round and taken up again.
pub(crate) struct CosetSearch<'a> {
    space: &'a Space,
    shares: Vec<Share<'a>>,
    /// The digits at the coordinates that are in no component.
    outside: Digits,
    /// The cost and bound of all shares and the outside together, in units.
    cost: u64,
    bound: u64,
    unit: u64,
    /// What the caller had proven by other means. It is not in units.
    given_bound: u64,
}

/// One component's share of the word.
struct Share<'a> {
    best: Best,
    component: &'a Component,
    planner: Planner<'a>,
}

impl<'a> CosetSearch<'a> {
    pub(super) fn new(
        space: &'a Space,
        components: &'a [Component],
        form: Form,
        unit: u64,
        start: Best,
    ) -> Self {
        let word = space.word(start.word);
        let share = |component: &'a Component| {
            let word = component.share_of(&word);
            let best = Best { cost: component.space.weigh(&word), bound: 0, word };
            Share { best, component, planner: Planner::new(component) }
        };
        let shares: Vec<_> = components.iter().map(share).collect();
        let inside: u64 = shares.iter().map(|share| share.best.cost).sum();
        // A coordinate that no basis word has can never change. One that no check has may simply be cleared.
        let (fixed, outside) = match form {
            Form::Basis => (space.weigh(&word) - inside, word),
            Form::Checks => (0, space.zero()),
        };
        Self { space, shares, outside, cost: inside + fixed, bound: fixed, unit, given_bound: start.bound }
    }

    pub fn cost(&self) -> u64 {
        self.cost * self.unit
    }

    pub fn bound(&self) -> u64 {
        self.given_bound.max(self.bound * self.unit)
    }

    pub fn is_proven(&self) -> bool {
        self.bound() >= self.cost()
    }

    /// Gives each unproven component about `effort`. An exact method may take far more than that, but is not
    /// started if its estimate passes `longest`. `report` hears each new cost and bound.
    pub fn round(
        &mut self,
        effort: Work,
        longest: Work,
        control: &Control,
        report: &dyn Fn(u64, u64),
    ) -> Result<(), Limit> {
        let Self { unit, given_bound, .. } = *self;
        for index in 0..self.shares.len() {
            if self.is_proven() || self.shares[index].best.is_proven() {
                continue;
            }
            let Share { best, planner, .. } = &mut self.shares[index];
            let (other_cost, other_bound) = (self.cost - best.cost, self.bound - best.bound);
            // A bound on the whole is one on this share, less the most that the others cost.
            best.bound = best.bound.max(given_bound.div_ceil(unit).saturating_sub(other_cost));
            let report = |cost: u64, bound: u64| {
                report((other_cost + cost) * unit, given_bound.max((other_bound + bound) * unit));
            };
            let mut job = Job { best, period: planner.period, control, report: &report };
            let finished = planner.round(effort, longest, &mut job);
            self.cost = other_cost + best.cost;
            self.bound = other_bound + best.bound;
            finished?;
            if !self.is_proven() {
                control.check()?;
            }
        }
        Ok(())
    }

    /// Takes the parts of a word of the same coset that are lighter than those in hand.
    pub fn offer(&mut self, word: Digits) {
        let word = self.space.word(word);
        for Share { best, component, .. } in &mut self.shares {
            let (part, old_cost) = (component.share_of(&word), best.cost);
            best.offer(component.space.weigh(&part), || part);
            self.cost -= old_cost - best.cost;
        }
    }

    /// Takes a bound that was proven by other means.
    pub fn raise_bound(&mut self, bound: u64) {
        self.given_bound = self.given_bound.max(bound);
    }

    /// The lightest word so far.
    pub fn word(&self) -> Digits {
        let mut word = self.outside.clone();
        for share in &self.shares {
            share.component.put_back(&share.best.word, &mut word);
        }
        self.space.digits(word)
    }
}
