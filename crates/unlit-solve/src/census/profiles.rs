//! Groups of buttons that tell the same quiet patterns apart, and the ways in which a group can be pressed.
//!
//! With two states and one quiet pattern, the buttons that it presses are one group. If it has three buttons, its
//! eight sets of presses have only four profiles: they cost 0 or 3, 1 or 2, 2 or 1, and 3 or 0.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::quiet::QuietList;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

/// Extending a profile by one count of one button. An estimate.
const PROFILE_STEP: Work = Work::nanos(300.0);

pub(super) struct Group {
    pub buttons: Vec<usize>,
    /// For each quiet pattern, its class among those that the group cannot tell apart. Classes add up as
    /// their patterns do, modulo their number.
    pub class_of: Vec<u8>,
    classes: usize,
    pub profiles: Vec<Profile>,
}

pub(super) struct Profile {
    /// The cost after adding a pattern of each class.
    pub costs: Vec<u16>,
    pub ways: BigUint,
    /// One of those ways: a count for each of the group's buttons.
    pub presses: Vec<u8>,
}

pub(super) fn gather(quiet: &QuietList, buttons: &[usize]) -> Vec<Group> {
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
    pub fn list_profiles(
        &mut self,
        quiet: &QuietList,
        budget: Work,
        control: &Control,
    ) -> Result<bool, Limit> {
        let mut profiles = BTreeMap::from([(vec![0u16; self.classes], (BigUint::from(1u8), Vec::new()))]);
        for (done, &button) in self.buttons.iter().enumerate() {
            let steps = profiles.len() as u64 * u64::from(quiet.states);
            if PROFILE_STEP.times(self.buttons.len() - done) * steps as f64 > budget {
                return Ok(false);
            }
            control.secure(Bytes(2 * steps * (128 + 2 * (self.classes + done) as u64)))?;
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
pub(super) fn fold(groups: &mut [Group], patterns: usize) {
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
