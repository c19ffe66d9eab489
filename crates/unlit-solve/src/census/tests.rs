use std::collections::BTreeMap;

use fastrand::Rng;
use num_bigint::BigUint;

use super::*;
use crate::Solver;
use unlit_core::testing::{all_boards, control, controls, plain_par, random_rules_of_any_kind};
use unlit_core::{Limits, Pattern, Rules, Wrap};

fn plan(rules: &Rules) -> std::sync::Arc<Plan> {
    Solver::new(rules).unwrap().plan(rules.shape().unwrap()).unwrap()
}

fn by_groups(plan: &Plan, control: &Control) -> Option<Census> {
    groups::count(&plan.puzzle, &QuietList::new(plan, control).unwrap()?, Work::millis(100.0), control)
        .unwrap()
}

fn by_boards(plan: &Plan) -> Census {
    boards::count(&plan.puzzle, Work::UNLIMITED, &control()).unwrap().unwrap()
}

#[test]
fn visiting_every_board_agrees_with_solving_each() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..150 {
        let rules = random_rules_of_any_kind(&mut rng, 81);
        let mut counts = BTreeMap::<_, BigUint>::new();
        for par in all_boards(&rules).filter_map(|board| plain_par(&rules, &board)) {
            *counts.entry(par).or_default() += 1u8;
        }
        let census = by_boards(&plan(&rules));
        assert_eq!(census.counts, Vec::from_iter(counts), "{rules:?}");
        assert_eq!(plain_par(&rules, &census.hardest), Some(census.worst_case()), "{rules:?}");
    }
}

#[test]
fn groups_and_the_ceiling_agree_with_visiting_every_board() {
    let (mut rng, mut compared) = (Rng::with_seed(2), 0);
    for _ in 0..500 {
        let rules = random_rules_of_any_kind(&mut rng, 1024);
        let (plan, control) = (plan(&rules), control());
        let expected = by_boards(&plan);
        let ceiling = ceiling(&plan, &control).unwrap();
        assert!(ceiling.is_none_or(|ceiling| ceiling >= expected.worst_case()), "{rules:?}");
        if let Some(census) = by_groups(&plan, &control) {
            assert_eq!(census.counts, expected.counts, "{rules:?}");
            assert_eq!(plain_par(&rules, &census.hardest), Some(census.worst_case()), "{rules:?}");
            compared += 1;
        }
    }
    assert!(compared > 150, "only {compared} puzzles were counted by groups");
}

#[test]
fn sweeps_agree_on_every_simd_level() {
    let king = Rules::grid(5, 5).with_pattern(Pattern::King);
    for rules in [Rules::grid(4, 4), king, Rules::grid(3, 4).with_states(3).with_wrap(Wrap::Both)] {
        let plan = plan(&rules);
        let counts: Vec<_> = controls().map(|control| by_groups(&plan, &control).unwrap().counts).collect();
        assert!(counts.iter().all(|other| *other == counts[0]));
        if plan.puzzle.cells() < 25 {
            assert_eq!(counts[0], by_boards(&plan).counts);
        }
    }
}

#[test]
fn counts_beyond_a_word_add_up() {
    let plan = plan(&Rules::grid(17, 17));
    let census = by_groups(&plan, &control()).unwrap();
    assert_eq!(census.counts.iter().map(|(_, boards)| boards).sum::<BigUint>(), BigUint::from(1u8) << 287);
    assert_eq!(census.counts[2], (2, BigUint::from(289u32 * 288 / 2)));
    assert_eq!(census.worst_case(), 199);
}

#[test]
fn classes_of_boards_agree_with_visiting_every_board() {
    let (mut rng, mut compared) = (Rng::with_seed(3), 0);
    for _ in 0..200 {
        let rules = random_rules_of_any_kind(&mut rng, 512);
        let free = rules.clone().with_press_cost(0).with_hold_cost(rng.u32(..3));
        let plan = plan(if Solver::new(&free).is_ok() { &free } else { &rules });
        if let Some(census) = repairs::count(&plan, Work::UNLIMITED, &control()).unwrap() {
            assert_eq!(census.counts, by_boards(&plan).counts, "{rules:?}");
            assert_eq!(
                plain_par(&plan.puzzle.rules, &census.hardest),
                Some(census.worst_case()),
                "{rules:?}"
            );
            compared += 1;
        }
    }
    assert!(compared > 50, "{compared} were compared");
}

#[test]
fn every_pass_over_the_buttons_of_a_large_board_heeds_the_time_limit() {
    let plan = plan(&Rules::grid(60, 1000));
    let quiet = QuietList::new(&plan, &control()).unwrap().unwrap();
    let late = &Control::new(&Limits::default().with_time(Duration::ZERO));
    assert_eq!(ceiling(&plan, late).err(), Some(Limit::Time));
    assert_eq!(QuietList::new(&plan, late).err(), Some(Limit::Time));
    assert_eq!(groups::count(&plan.puzzle, &quiet, Work::ZERO, late).err(), Some(Limit::Time));
}
