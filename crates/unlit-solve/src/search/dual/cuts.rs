//! Further checks, which every solution meets and the relaxation does not.
//!
//! Take three cells that need 1, 1 and 1, where each of three buttons changes two of them. Half of each press suits
//! each cell alone. But in the sum of the three cells the buttons cancel, and it says that something must be held.
//!
//! Tuned shares give each number of each move a chance. A move's *doubt* is the chance that it is not made its
//! favourite number of times. The favourites of all but one move of a check say what the last must be, so that number
//! needs at least the chance that the others' doubts leave. A *cut* is a sum of cells in which it has less. To find
//! one, a walk starts from a check and keeps adding the check that cancels most doubt.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::checks::{Check, Checks};
use super::shares::Shares;
use super::tuning::{
    CUT_LINKS, CUT_TEMPERATURE, LEAST_DOUBT, LEAST_SHORTFALL, LONGEST_CUT, MOST_SURPLUS, TERM_WORK,
    WALK_NOISE, WALK_STEPS,
};
use crate::search::links::Link;
use unlit_core::Limit;
use unlit_core::control::{Control, Work};

/// Drops the cuts that no longer bind, and looks for more with about `work`. Returns which checks were kept.
pub(super) fn renew(
    cuts: &mut Vec<Check>,
    shares: &Shares,
    mut work: Work,
    rng: &mut Rng,
    control: &Control,
) -> Result<Vec<bool>, Limit> {
    let (checks, chances) = (&shares.checks, Chances::new(shares));
    let cells = checks.network.cells();
    let binds = |check: usize| {
        let terms = &checks.moves_of[check];
        terms.iter().any(|term| chances.doubt(term) > LEAST_DOUBT)
            && chances.shortfall(terms, checks.gaps[check]) > -MOST_SURPLUS
    };
    let is_kept: Vec<_> = (0..checks.gaps.len()).map(|check| check < cells || binds(check)).collect();
    *cuts =
        cuts.drain(..).zip(&is_kept[cells..]).filter_map(|(cut, is_kept)| is_kept.then_some(cut)).collect();

    let mut known: FxHashSet<_> = cuts.iter().cloned().collect();
    let mut room = (CUT_LINKS * checks.network.links()).saturating_sub(cuts.iter().map(Vec::len).sum());
    let mut starts: Vec<_> = (0..checks.gaps.len()).collect();
    rng.shuffle(&mut starts);
    let mut walk = Walk { checks, chances: &chances, amounts: vec![0; checks.moves()], terms_seen: 0 };
    let mut pace = control.pace();
    for start in starts {
        if let Some(cut) =
            walk.cut_from(start, rng).filter(|cut| cut.len() <= room && known.insert(cut.clone()))
        {
            room -= cut.len();
            cuts.push(cut);
        }
        let spent = TERM_WORK.times(std::mem::take(&mut walk.terms_seen));
        pace.spend(spent)?;
        work -= spent;
        if work < Work::ZERO {
            break;
        }
    }
    Ok(is_kept)
}

struct Chances {
    states: usize,
    /// For each move, the chance of each number of it.
    of_times: Vec<f32>,
    favourites: Vec<u8>,
    doubts: Vec<f32>,
}

impl Chances {
    fn new(shares: &Shares) -> Self {
        let favourites: Vec<_> = (0..shares.checks.moves()).map(|number| shares.favourite(number)).collect();
        let (mut of_times, mut doubts) = (Vec::new(), Vec::new());
        for (number, &favourite) in favourites.iter().enumerate() {
            let beliefs = shares.beliefs(number);
            let odds = beliefs
                .iter()
                .map(|belief| ((beliefs[usize::from(favourite)] - belief) / CUT_TEMPERATURE).exp());
            let total: f32 = odds.clone().sum();
            of_times.extend(odds.map(|odds| odds / total));
            doubts.push(1.0 - total.recip());
        }
        Self { states: shares.checks.network.states.into(), of_times, favourites, doubts }
    }

    fn doubt(&self, term: &Link) -> f32 {
        self.doubts[term.to as usize]
    }

    /// How much chance the most doubtful move lacks for what the others ask of it.
    fn shortfall(&self, terms: &[Link], gap: u8) -> f32 {
        let Some(last) = terms.iter().max_by(|a, b| self.doubt(a).total_cmp(&self.doubt(b))) else {
            return 0.0;
        };
        let others = terms.iter().filter(|&term| term != last);
        let added = |term: &Link| usize::from(term.amount) * usize::from(self.favourites[term.to as usize]);
        let sum: usize = others.clone().map(added).sum();
        let fits = |times: &usize| (sum + times * usize::from(last.amount)) % self.states == usize::from(gap);
        let chances =
            (0..self.states).filter(fits).map(|times| self.of_times[last.to as usize * self.states + times]);
        1.0 - others.map(|term| self.doubt(term)).sum::<f32>() - chances.sum::<f32>()
    }
}

struct Walk<'a> {
    checks: &'a Checks<'a>,
    chances: &'a Chances,
    /// What each move adds to the sum in hand. It is all zeros between walks.
    amounts: Vec<u8>,
    terms_seen: usize,
}

impl Walk<'_> {
    /// The first cut on a walk from one check.
    fn cut_from(&mut self, start: usize, rng: &mut Rng) -> Option<Check> {
        let (mut terms, mut taken) = (Vec::new(), Vec::new());
        let (mut next, mut gap, mut is_cut) = (Some((start, 1)), 0, false);
        while let Some((check, times)) = next {
            taken.push(check);
            gap = self.plus(gap, times, self.checks.gaps[check]);
            self.add(&mut terms, check, times);
            let is_short = terms.len() <= LONGEST_CUT;
            is_cut = is_short && taken.len() > 1 && self.chances.shortfall(&terms, gap) > LEAST_SHORTFALL;
            let goes_on = is_short && !is_cut && taken.len() <= WALK_STEPS;
            next = goes_on.then(|| self.best_step(&terms, &taken, rng)).flatten();
        }
        terms.iter().for_each(|term| self.amounts[term.to as usize] = 0);
        terms.sort_unstable_by_key(|term| term.to);
        is_cut.then_some(terms)
    }

    fn plus(&self, sum: u8, times: u8, amount: u8) -> u8 {
        match self.chances.states as u16 {
            2 => sum ^ (times & amount),
            states => ((u16::from(sum) + u16::from(times) * u16::from(amount)) % states) as u8,
        }
    }

    fn add(&mut self, terms: &mut Check, check: usize, times: u8) {
        for &term in &self.checks.moves_of[check] {
            let old = self.amounts[term.to as usize];
            self.amounts[term.to as usize] = self.plus(old, times, term.amount);
            terms.extend((old == 0).then_some(term));
        }
        terms.retain_mut(|term| {
            term.amount = self.amounts[term.to as usize];
            term.amount != 0
        });
    }

    /// The multiple of a check that cancels a doubtful move and leaves the least doubt, give or take some noise.
    fn best_step(&mut self, terms: &[Link], taken: &[usize], rng: &mut Rng) -> Option<(usize, u8)> {
        let (mut best, mut least) = (None, f32::INFINITY);
        for term in terms.iter().filter(|term| self.chances.doubt(term) > LEAST_DOUBT) {
            for &Link { to, amount } in &self.checks.checks_of[term.to as usize] {
                let cancels = |&times: &u8| self.plus(term.amount, times, amount) == 0;
                let (check, times) = (to as usize, (1..self.checks.network.states).find(cancels));
                let Some(times) = times.filter(|_| !taken.contains(&check)) else { continue };
                let change = |other: &Link| {
                    let old = self.amounts[other.to as usize];
                    let gained = i8::from(self.plus(old, times, other.amount) != 0) - i8::from(old != 0);
                    // Even a sure move makes the cut slower to sweep.
                    f32::from(gained) * (self.chances.doubt(other) + LEAST_DOUBT)
                };
                let change =
                    self.checks.moves_of[check].iter().map(change).sum::<f32>() + WALK_NOISE * rng.f32();
                self.terms_seen += self.checks.moves_of[check].len();
                if change < least {
                    (best, least) = (Some((check, times)), change);
                }
            }
        }
        best
    }
}
