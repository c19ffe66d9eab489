//! Counts boards by par without visiting them.
//!
//! Buttons that tell the same quiet patterns apart form a group. All that matters about the presses in a
//! group is their profile: what they cost once each pattern is added. A large group has few profiles, so we
//! run through the combinations of profiles, each weighted by the number of ways to press it. That counts
//! every board once for each of its solutions.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::group::{Group, Profile};
use super::{Census, QuietList, tally};
use crate::control::{Control, Work};
use crate::model::Puzzle;
use crate::{Goal, Limit};

/// About how many nanoseconds it takes to extend a profile by one count of one button.
const PROFILE_STEP: f64 = 300.0;

/// Finding whether any quiet pattern presses a button.
const SORTING_WORK: Work = Work::nanos(20.0);

/// The census, if it fits in `budget` nanoseconds.
pub(super) fn count(
    puzzle: &Puzzle,
    quiet: &QuietList,
    budget: f64,
    control: &Control,
) -> Result<Option<Census>, Limit> {
    let (mut fixed, mut shared, mut pace) = (Vec::new(), Vec::new(), control.pace());
    for button in (0..puzzle.buttons()).filter(|&button| !puzzle.is_locked(button)) {
        pace.spend(SORTING_WORK)?;
        let is_fixed = quiet.column(button).iter().all(|&times| times == 0);
        if is_fixed { fixed.push(button) } else { shared.push(button) }
    }
    let most = quiet.states - 1;
    let dearest = |buttons: &[usize]| buttons.iter().map(|&i| quiet.costs[i] * u32::from(most)).sum::<u32>();
    let pars = f64::from(dearest(&fixed) + dearest(&shared) + 1);
    let words = 1.0 + puzzle.buttons() as f64 * f64::from(quiet.states).log2() / 64.0;
    let spreading = fixed.len() as f64 * f64::from(most) * pars * (4.0 + words / 4.0);
    let grouping = 10.0 * (shared.len() * quiet.len) as f64;
    if dearest(&shared) > u16::MAX.into() || spreading + grouping > budget {
        return Ok(None);
    }
    control.afford((pars * (24.0 + 8.0 * words)) as u64)?;
    control.begin("counting boards by groups of buttons");

    let mut groups = gather(quiet, &shared);
    for group in &mut groups {
        if !group.list_profiles(quiet, budget, control)? {
            return Ok(None);
        }
    }
    fold(&mut groups, quiet.len);
    let Some(tally) = tally::run(&mut groups, quiet.len, budget, control)? else { return Ok(None) };

    let mut counts = tally.ways;
    let mut presses = vec![puzzle.dearest_count(); puzzle.buttons()];
    for (group, profile) in groups.iter().zip(tally.hardest) {
        group.buttons.iter().zip(&group.profiles[profile].presses).for_each(|(&i, &n)| presses[i] = n);
    }
    let moves: Vec<_> = (1..quiet.states).map(|times| usize::from(quiet.moves(times, 0))).collect();
    for button in fixed {
        control.check()?;
        spread(&mut counts, quiet.costs[button] as usize, &moves);
    }
    let free = (0..puzzle.cells()).filter(|&cell| puzzle.wanted(cell).is_none()).count();
    let goals = BigUint::from(quiet.states).pow(free as u32 + u32::from(puzzle.rules.goal == Goal::Same));
    let counts = (0..).zip(counts).filter(|(_, ways)| !ways.is_zero());
    Ok(Some(Census {
        counts: counts.map(|(par, ways)| (par * u64::from(quiet.unit), ways / quiet.len * &goals)).collect(),
        hardest: puzzle.board_solved_by(&presses.into_iter().collect()),
    }))
}

fn gather(quiet: &QuietList, buttons: &[usize]) -> Vec<Group> {
    let mut groups = Vec::new();
    let mut by_zeros = FxHashMap::default();
    for &button in buttons {
        // Two patterns look alike to a button when their difference leaves it alone.
        let column = quiet.column(button);
        let zeros: Vec<_> = column.iter().map(|&times| times == 0).collect();
        let index = *by_zeros.entry(zeros).or_insert_with(|| {
            let step = column.iter().copied().filter(|&times| times != 0).min().unwrap_or(quiet.states);
            let class_of = column.iter().map(|times| times / step).collect();
            let classes = usize::from(quiet.states / step);
            groups.push(Group { buttons: Vec::new(), class_of, classes, profiles: Vec::new() });
            groups.len() - 1
        });
        groups[index].buttons.push(button);
    }
    groups
}

impl Group {
    /// Finds the profiles a button at a time, or returns `false` if there are too many.
    fn list_profiles(&mut self, quiet: &QuietList, budget: f64, control: &Control) -> Result<bool, Limit> {
        let mut profiles = BTreeMap::from([(vec![0u16; self.classes], (BigUint::from(1u8), Vec::new()))]);
        for (done, &button) in self.buttons.iter().enumerate() {
            let steps = profiles.len() as u64 * u64::from(quiet.states);
            if steps as f64 * (self.buttons.len() - done) as f64 * PROFILE_STEP > budget {
                return Ok(false);
            }
            control.afford(2 * steps * (128 + 2 * (self.classes + done) as u64))?;
            let mut shifts = vec![0; self.classes];
            self.class_of.iter().zip(quiet.column(button)).for_each(|(&c, &n)| shifts[usize::from(c)] = n);
            let price = quiet.costs[button] as u16;
            for (costs, (ways, presses)) in std::mem::take(&mut profiles) {
                control.check()?;
                for times in 0..quiet.states {
                    let cost = |shift| price * u16::from(quiet.moves(times, shift));
                    let costs = costs.iter().zip(&shifts).map(|(sum, &shift)| sum + cost(shift)).collect();
                    let first_way = || (BigUint::ZERO, [&presses[..], &[times]].concat());
                    profiles.entry(costs).or_insert_with(first_way).0 += &ways;
                }
            }
        }
        let profile = |(costs, (ways, presses))| Profile { costs, ways, presses };
        self.profiles = profiles.into_iter().map(profile).collect();
        Ok(true)
    }
}

/// Adding a quiet pattern rotates each group's profile and keeps par, so one profile can stand for all its
/// rotations. Later groups may then use only the patterns that leave this one alone.
fn fold(groups: &mut [Group], patterns: usize) {
    // A group whose presses can be spread evenly has a profile that is its own rotation, and gains less.
    groups.sort_by_key(|group| (group.buttons.len().is_multiple_of(group.classes), group.buttons.len()));
    let mut unused: Vec<_> = (0..patterns).collect();
    for group in groups {
        let turns = unused.iter().map(|&pattern| usize::from(group.class_of[pattern]));
        let step = turns.fold(group.classes, num_integer::gcd);
        group.profiles.retain_mut(|Profile { costs, ways, .. }| {
            let turned = |by| [&costs[by..], &costs[..by]].concat();
            let others = (step..costs.len()).step_by(step).map(turned).take_while(|other| other != costs);
            *ways *= others.clone().count() + 1;
            others.min().is_none_or(|least| *costs < least)
        });
        unused.retain(|&pattern| group.class_of[pattern] == 0);
    }
}

/// Allows for a button that no quiet pattern presses: each of its counts simply adds to par. `moves` has the
/// moves that each count but 0 takes.
fn spread(ways: &mut Vec<BigUint>, cost: usize, moves: &[usize]) {
    if cost == 0 {
        return ways.iter_mut().for_each(|ways| *ways *= moves.len() + 1);
    }
    ways.resize(ways.len() + cost * moves.iter().max().unwrap_or(&0), BigUint::ZERO);
    for par in (cost..ways.len()).rev() {
        let (below, above) = ways.split_at_mut(par);
        moves
            .iter()
            .filter_map(|moves| par.checked_sub(cost * moves))
            .for_each(|from| above[0] += &below[from]);
    }
}
