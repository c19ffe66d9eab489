use std::collections::HashMap;
use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;

use super::judge::{claims, ruling};
use super::{Answer, Machine, Reader, search};
use crate::judge::Judge;
use unlit_core::control::Control;
use unlit_core::{Button, Error, Limit, Limits, Order, Pattern, Progress, Rules, Status};
use unlit_text::format::{Options, ReadError};

/// Par, from the cheapest way to every list of values on the way to the goal.
fn plain_par(machine: &Machine, values: Vec<u32>, known: &mut HashMap<Vec<u32>, Option<u64>>) -> Option<u64> {
    let goals = || values.iter().zip(machine.goal()).filter_map(|(&value, &goal)| Some((value, goal?)));
    if goals().all(|(value, goal)| value == goal) {
        return Some(0);
    }
    if goals().any(|(value, goal)| value > goal) {
        return None;
    }
    if let Some(&par) = known.get(&values) {
        return par;
    }
    let mut par = None;
    for button in machine.buttons.iter().filter(|button| !button.is_locked) {
        let mut next = values.clone();
        for &(cell, amount) in button.changes.iter().filter(|(cell, _)| machine.goal()[cell - 1].is_some()) {
            next[cell - 1] += amount;
        }
        if next != values {
            let cost = plain_par(machine, next, known).map(|rest| rest + u64::from(button.cost));
            par = par.into_iter().chain(cost).min();
        }
    }
    known.insert(values, par);
    par
}

fn random_wiring(rng: &mut Rng, cells: usize, buttons: usize, most: u8, dearest: u32) -> Rules {
    let mut button = || {
        let cost = rng.u32(dearest.min(1) - u32::from(dearest == 3)..=dearest);
        Button::with_amounts((1..=cells).map(|cell| (cell, rng.u8(0..=most)))).with_cost(cost)
    };
    Rules::default().with_wiring((0..buttons).map(|_| button()))
}

/// A machine whose goal is where these presses lead from zero.
fn pressed(rules: &Rules, cells: usize, counts: &[u32]) -> Machine {
    let values = Machine::new(rules, vec![0; cells], vec![None; cells]).unwrap().after(counts);
    Machine::new(rules, vec![0; cells], values.iter().map(|&value| Some(value as u32))).unwrap()
}

fn par(answer: &Answer) -> Option<u64> {
    assert!(matches!(answer.status(), Status::Optimal | Status::Unsolvable), "{answer}");
    answer.solution().map(|solution| solution.cost())
}

#[test]
fn every_width_agrees_with_a_plain_search() {
    let rng = &mut Rng::with_seed(1);
    let mut solvable = 0;
    for round in 0..2000 {
        let (cells, most) = [(1, 60), (2, 9), (3, 3), (4, 1)][round % 4];
        let (buttons, dearest) = (rng.usize(0..=[5, 9, 30][round % 3]), [1, 3, 1_000_000][rng.usize(..3)]);
        let rules = random_wiring(rng, cells, buttons, most, dearest);
        let rules = rules.with_locked((1..=buttons).filter(|_| rng.u8(..9) == 0));
        let top = [300, 30, 10, 6][round % 4];
        let start: Vec<u32> = (0..cells).map(|_| rng.u32(0..=1)).collect();
        let goal: Vec<_> = (0..cells).map(|_| Some(rng.u32(0..=top)).filter(|_| rng.u8(..12) > 0)).collect();
        let machine = Machine::new(&rules, start.clone(), goal).unwrap();
        let expected = plain_par(&machine, start, &mut HashMap::new());
        assert_eq!(par(&machine.solve().unwrap()), expected, "{machine:?}");
        for answer in search::solve_in_every_width(&machine, &Control::new(&Limits::default())) {
            assert_eq!(par(&answer), expected, "{machine:?}");
        }
        solvable += usize::from(expected.is_some());
    }
    assert!((500..1500).contains(&solvable), "{solvable}");
}

/// Par is at most what the scramble cost, and is the same whichever way round the buttons are listed.
#[test]
fn values_near_a_billion_get_one_par_in_any_order_of_buttons() {
    let rng = &mut Rng::with_seed(2);
    for round in 0..60 {
        let (cells, buttons, most) = [(8, 24, 1), (10, 13, 1), (3, 7, 255), (5, 9, 9)][round % 4];
        let rules = random_wiring(rng, cells, buttons, most, [1, 1_000_000][round / 4 % 2]);
        let top = 1_000_000_000 / buttons as u32 / u32::from(most);
        let counts: Vec<u32> =
            (0..buttons).map(|_| if rng.bool() { rng.u32(..top) } else { rng.u32(..3) }).collect();
        let machine = pressed(&rules, cells, &counts);
        let found = par(&machine.solve().unwrap()).unwrap();
        assert!(found <= machine.cost_of(&counts));
        let mut reversed = machine.clone();
        reversed.buttons.reverse();
        assert_eq!(par(&reversed.solve().unwrap()), Some(found));
    }
}

#[test]
fn a_long_thin_region_with_no_whole_point_is_not_walked() {
    // Cell 2 leaves no room for a press of buttons 4 and 5 that would mend the parity of cell 1.
    let amounts = [[2, 0], [4, 0], [6, 0], [1, 3], [1, 5], [0, 2], [0, 4]];
    let rules = Rules::default().with_wiring(amounts.map(|[a, b]| Button::with_amounts([(1, a), (2, b)])));
    let solve = |second| Machine::new(&rules, [0, 0], [Some(999_999_999), Some(second)]).unwrap().solve();
    assert_eq!(solve(1), Ok(Answer::Unsolvable));
    assert_eq!(par(&solve(3).unwrap()), Some(166_666_668));
}

#[test]
fn patterns_and_graphs_have_their_usual_buttons() {
    let solve = |rules: &Rules, goal: &[u32]| {
        let machine = Machine::new(rules, vec![0; goal.len()], goal.iter().copied().map(Some));
        machine.unwrap().solve().unwrap().to_string()
    };
    assert_eq!(solve(&Rules::grid(2, 2), &[700, 700, 700, 0]), "700 1*700");
    assert_eq!(solve(&Rules::grid(2, 2).with_no_self(true).with_locked([1]), &[0, 9, 9, 0]), "9 4*9");
    assert_eq!(solve(&Rules::grid(2, 3).with_pattern(Pattern::Lines), &[5, 5, 8, 0, 0, 3]), "8 1*5 5*3");
    assert_eq!(solve(&Rules::default().with_graph([(1, 3)]), &[4, 1, 4]).split(' ').next(), Some("5"));

    // The determinants of this board are far beyond 128 bits.
    let rng = &mut Rng::with_seed(3);
    let (rules, counts) =
        (Rules::grid(12, 13).with_pattern(Pattern::Knight), [(); 156].map(|()| rng.u32(..1000)));
    let machine = pressed(&rules, 156, &counts);
    assert!(par(&machine.solve().unwrap()).unwrap() <= machine.cost_of(&counts));
}

#[test]
fn a_limit_leaves_an_honest_answer() {
    let rng = &mut Rng::with_seed(4);
    let rules = random_wiring(rng, 40, 120, 200, 1000);
    let machine = pressed(&rules, 40, &[(); 120].map(|()| rng.u32(..9)));
    let solve = |limits: Limits| machine.solve_within(&limits).unwrap();
    assert_eq!(solve(Limits::default().with_time(Duration::ZERO)), Answer::Unknown(Limit::Time));
    assert!(matches!(solve(Limits::default().with_memory(1000)), Answer::Unknown(Limit::Memory { .. })));
    let stop = |_: &Progress| ControlFlow::Break(());
    assert_eq!(solve(Limits::default().with_progress(&stop)), Answer::Unknown(Limit::Cancelled));

    let mut unproven = 0;
    for _ in 0..50 {
        let machine = pressed(&random_wiring(rng, 3, 14, 9, 1000), 3, &[20; 14]);
        let any = machine.solve_within(&Limits::default().with_any_solution()).unwrap();
        let (solution, par) = (any.solution().unwrap(), par(&machine.solve().unwrap()).unwrap());
        assert!(solution.lower_bound() <= par && par <= solution.cost());
        unproven += usize::from(any.status() == Status::Feasible);
    }
    assert!(unproven > 0);
}

#[test]
fn what_counters_cannot_mean_is_refused() {
    let error = |rules: Rules, goal| Machine::new(&rules, [0], [Some(goal)]).unwrap_err();
    let plain = Rules::default;
    for rules in [
        plain().with_hold_cost(1),
        plain().with_order(Order::LitOnly),
        plain().with_states(3),
        plain().with_both_ways(true),
    ] {
        assert!(matches!(error(rules, 1), Error::CountersWith { .. }));
    }
    assert!(matches!(error(plain(), 1_000_000_001), Error::CounterTooHigh { .. }));
    assert!(matches!(error(Rules::grid(2, 2), 1), Error::CellCount { .. }));
    let dear =
        Machine::new(&plain().with_press_cost(1_000_000), vec![0; 20_000], vec![Some(1_000_000_000); 20_000]);
    assert_eq!(dear, Err(Error::MachineTooLarge));
}

fn read(text: &str, settings: &[(&str, &str)]) -> Result<Vec<Machine>, ReadError> {
    let mut options = Options::default();
    settings.iter().try_for_each(|(name, value)| options.set(name, value))?;
    Reader::new(text.as_bytes(), &options)?.collect()
}

#[test]
fn boards_and_goals_are_read_in_any_usual_notation() {
    let expected = Machine::new(&Rules::grid(2, 2), [0, 1, 2, 3], [Some(4), None, Some(6), Some(7)]).unwrap();
    for board in [
        "0,1/2,3",
        "01/23",
        "0 1\r\n2 3\r\n",
        "[[0, 1], [2, 3]]",
        "\u{FEFF}[0 1; 2 3]",
        "0,1,2,3",
        "array([[0., 1.],\n       [2., 3.]])",
        "| 0 | 1 |\n| 2 | 3 |",
        "0\n1\n2\n3",
    ] {
        for goal in ["4,?/6,7", "4?/67", "[[4, ?], [6, 7]]"] {
            assert_eq!(read(board, &[("goal", goal)]).unwrap(), std::slice::from_ref(&expected), "{board}");
        }
    }
    assert_eq!(read("0,0\n1,1\n\n2,2\n", &[("goal", "5,5")]).unwrap().len(), 3);
}

#[test]
fn a_rules_file_gives_costs_and_amounts_of_any_size() {
    let coins = r#"{"version": 1, "goal": "1000000,", "wiring": [
        {"cells": [1], "amounts": [255]}, {"cells": [1], "amounts": [999], "cost": 3}, {"cells": [1], "cost": 50}]}"#;
    let machine = &read("10", &[("rules", coins)]).unwrap()[0];
    assert_eq!(machine.after(&[1, 1, 1]), [10 + 255 + 999 + 1]);
    let by_hand = (0..=1000u64).flat_map(|large| (0..3922).map(move |small| (large, small)));
    let cost =
        |(large, small)| Some(3 * large + small + 50 * 999_990u64.checked_sub(999 * large + 255 * small)?);
    assert_eq!(par(&machine.solve().unwrap()), by_hand.filter_map(cost).min());
    assert!(Rules::from_json(r#"{"version": 1, "counters": true}"#).is_err());
    assert!(Rules::from_json(coins).is_err());
}

#[test]
fn mistakes_in_the_input_are_named() {
    let goal = [("goal", "5,3")];
    let cases: [(&str, &[_], &str); 11] = [
        ("[..] (0) (1)", &[], "in braces"),
        ("[..] (0) (1) {1,2,3}", &[], "expected 2 numbers"),
        ("[.] (0) {1000000001}", &[], "from 0 to 1000000000"),
        ("[.] (0) {1}", &goal, "cannot have another"),
        ("0,0", &[], "need a goal"),
        ("0,0", &[("goal", "on")], "need a goal"),
        ("0,-1", &goal, "column 3"),
        ("5,,3", &goal, "found nothing"),
        ("0,0,0", &goal, "the board is 1x3, but the goal is 1x2"),
        ("0,0", &[goal[0], ("wiring", "1*-1 2")], "only count up"),
        ("0,0", &[goal[0], ("states", "2")], "never wrap"),
    ];
    for (text, settings, words) in cases {
        let message = read(text, settings).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn answers_are_judged_by_replay() {
    let machine = &read("[..] (0) (0,1) (1) {260,12}", &[]).unwrap()[0];
    let verdicts = [
        ("260 1*248 2*12", "right"),
        ("272 1*259 3*12 1", "right"),
        (
            r#"{"status": "optimal", "counts": [260, 0, 12]}"#,
            "wrong: the moves cost 272, but there is a solution that costs 260",
        ),
        (
            r#"{"lower_bound": 261, "counts": [260, 0, 12]}"#,
            "wrong: the lower bound is 261, but there is a solution that costs 260",
        ),
        ("259 1*247 2*12", "wrong: counter 1 ends at 259, not 260"),
        ("9 1*248 2*12", "wrong: the stated cost is 9, but the moves cost 260"),
        ("260", "wrong: there is a cost of 260, but no moves to replay"),
        ("1 4", "wrong: there is no button 4"),
        ("unsolvable", "wrong: the board has a solution"),
    ];
    for (text, expected) in verdicts {
        let claim = claims(text.as_bytes()).next().unwrap().unwrap();
        let ruling = ruling(Judge::default(), machine, &claim, &Limits::default()).unwrap();
        assert_eq!(ruling.verdict.to_string(), expected);
    }
}

#[test]
fn a_file_of_counters_keeps_its_meaning() {
    let mut options = Options::default();
    options.set("rules", include_str!("../../../unlit-text/tests/fixtures/rules-v1-counters.json")).unwrap();
    assert!(options.has_counters());
    let machine = super::Reader::new(&b"1,0"[..], &options).unwrap().next().unwrap().unwrap();
    assert_eq!(machine.goal(), [Some(904), Some(3)]);
    assert_eq!(machine.solve().unwrap().solution().unwrap().counts(), [3, 3]);
}
