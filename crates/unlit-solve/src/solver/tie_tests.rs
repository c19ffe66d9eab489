//! Counts and lists of ties, against trying every way to press and hold.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;

use super::{codes, ties};
use crate::search::{Tally, narrow_ties};
use crate::*;
use unlit_core::control::Work;
use unlit_core::packed::Digits;
use unlit_core::testing::{self, definition};
use unlit_core::*;

/// Every list of so many counts below `states`, in order.
fn all_counts(len: usize, states: u8) -> impl Iterator<Item = Vec<u8>> {
    let next = move |counts: &Vec<u8>| {
        let last = counts.iter().rposition(|&count| count + 1 < states)?;
        Some([&counts[..last], &[counts[last] + 1], &vec![0; len - last - 1]].concat())
    };
    std::iter::successors(Some(vec![0; len]), next)
}

/// Every solution with its cost, as a count for each button and then, if `hold_cost` allows, for each cell.
fn all_solutions(rules: &Rules, board: &Board, hold_cost: Option<u32>) -> Vec<(u64, Vec<u8>)> {
    let (presses, cells) = (definition::presses(rules, board.shape()), board.shape().cells());
    let (states, held) = (rules.states(), hold_cost.map_or(0, |_| cells));
    let mut solutions = Vec::new();
    for counts in all_counts(presses.len() + held, states as u8) {
        let (pressed, holds) = counts.split_at(presses.len());
        if presses.iter().zip(pressed).any(|(press, &times)| press.is_none() && times > 0) {
            continue;
        }
        let played =
            || presses.iter().zip(pressed).filter_map(|(press, &times)| Some((press.as_ref()?, times)));
        let end = |(cell, state): (usize, u32)| {
            let added: i64 = played().map(|(press, times)| press.amounts[cell] * i64::from(times)).sum();
            (i64::from(state) + added + i64::from(*holds.get(cell).unwrap_or(&0))).rem_euclid(states.into())
                as u32
        };
        let ends: Vec<u32> = board.states().enumerate().map(end).collect();
        let is_solved = match rules.goal() {
            Goal::Drawn(goal) => goal.states().zip(&ends).all(|(wanted, &end)| wanted.unwrap_or(end) == end),
            Goal::Same => ends.iter().all(|&end| end == ends[0]),
            Goal::All(state) => ends.iter().all(|end| end == state),
            goal => ends.iter().all(|&end| end == u32::from(*goal == Goal::On)),
        };
        if is_solved {
            let pressing: u64 = played().map(|(press, times)| u64::from(press.cost) * u64::from(times)).sum();
            let holding: u64 = holds.iter().map(|&times| u64::from(times)).sum();
            solutions.push((pressing + holding * u64::from(hold_cost.unwrap_or(0)), counts));
        }
    }
    solutions
}

/// The cheapest of some costed lists, in order and without repeats.
fn cheapest(mut all: Vec<(u64, Vec<u8>)>) -> Vec<Vec<u8>> {
    all.sort();
    all.dedup();
    all.iter().take_while(|(cost, _)| *cost == all[0].0).map(|(_, counts)| counts.clone()).collect()
}

fn numbers(counts: &[u8]) -> Vec<usize> {
    Digits::from(counts.to_vec()).numbers().collect()
}

/// Random rules that have ties, and for which presses and holds together can be tried in every way.
fn small_rules(rng: &mut Rng, needs_holds: bool) -> Rules {
    loop {
        let rules = testing::random_rules_of_any_kind(rng, 1 << 9);
        let mut rules = unlit_core::testing::with_random_amounts(rng, rules);
        if rng.u8(..8) == 0 {
            rules = rules.with_press_cost(0);
        }
        let shape = rules.shape().unwrap();
        let held = if needs_holds || rules.hold_cost().is_some() { shape.cells() } else { 0 };
        let ways = f64::from(rules.states()).powi((rules.buttons(shape) + held) as i32);
        if ways <= 5000.0 && model::Puzzle::new(&rules, shape).is_ok_and(|it| ties::admit(&it).is_ok()) {
            return rules;
        }
    }
}

fn listing(tally: &Tally, len: usize) -> (String, Vec<Vec<u8>>) {
    assert_eq!(tally.limit, None);
    (tally.count.to_string(), tally.first.iter().map(|word| word.digits(0..len).into_bytes()).collect())
}

#[test]
fn every_method_counts_and_lists_what_plain_enumeration_does() {
    let (rng, control) = (&mut Rng::with_seed(1), &testing::control());
    let mut tied = 0;
    for _ in 0..1500 {
        let rules = small_rules(rng, false);
        let board = match rules.hold_cost() {
            Some(_) => testing::random_board(rng, &rules),
            None => testing::scrambled_board(rng, &rules),
        };
        let all = cheapest(all_solutions(&rules, &board, rules.hold_cost()));
        let (listed, buttons) = ([0, 1, 3, 7, 5000][rng.usize(..5)], rules.buttons(board.shape()));
        let expected = |listed: usize| (all.len().to_string(), all[..listed.min(all.len())].to_vec());
        let context = format!("{rules:?} on {board}");
        tied += usize::from(all.len() > 1);

        let solver = Solver::new(&rules).unwrap();
        let answer = solver.solve_within(board.clone(), &Limits::default().with_ties(listed)).unwrap();
        let ties = answer.solution().unwrap().ties().unwrap();
        let found: Vec<(Vec<_>, Vec<_>)> =
            ties.listed().iter().map(|tie| (tie.presses().collect(), tie.holds().collect())).collect();
        let wanted = all.iter().take(listed).map(|all| (numbers(&all[..buttons]), numbers(&all[buttons..])));
        assert_eq!((ties.count().to_string(), found), (all.len().to_string(), wanted.collect()), "{context}");

        let (plan, listed) = (solver.plan(board.shape()).unwrap(), listed.max(1));
        let (puzzle, par) = (&plan.puzzle, answer.solution().unwrap().cost());
        let swept = narrow_ties(puzzle, &puzzle.gap(board.clone()), par, listed, Work::UNLIMITED, control);
        assert_eq!(listing(&swept.unwrap().unwrap(), all[0].len()), expected(listed), "{context}");

        let code = match rules.hold_cost() {
            Some(_) => codes::of_moves(puzzle, control),
            None => codes::of_presses(puzzle, plan.reduction(control).unwrap(), control),
        };
        let last = all[all.len() - 1].iter().copied().collect();
        for by_method in code.unwrap().ties_by_every_method(last, listed, control) {
            let listings: Vec<_> = by_method.iter().map(|tally| listing(tally, all[0].len())).collect();
            assert!(listings.iter().all(|listing| *listing == listings[0]), "{context}: {listings:?}");
        }
    }
    assert!(tied > 200, "{tied}");
}

#[test]
fn the_smallest_repairs_are_those_of_plain_enumeration() {
    let rng = &mut Rng::with_seed(2);
    let mut unsolvable = 0;
    while unsolvable < 200 {
        let rules = small_rules(rng, true).without_holds();
        let (solver, board) = (Solver::new(&rules).unwrap(), testing::random_board(rng, &rules));
        let Answer::Unsolvable(plain) = solver.solve(&board).unwrap() else { continue };
        let holds = all_solutions(&rules, &board, Some(1)).into_iter().map(|(_, counts)| {
            let holds = counts[rules.buttons(board.shape())..].to_vec();
            (numbers(&holds).len() as u64, holds)
        });
        let repairs: Vec<_> = cheapest(holds.collect()).iter().map(|holds| numbers(holds)).collect();
        let suspects: BTreeSet<_> = repairs.concat().into_iter().collect();
        let is_slip = |&cell: &usize| {
            (1..rules.states()).any(|amount| {
                let mut mended = board.clone();
                mended.values_mut().set(cell - 1, (board.values().get(cell - 1) + amount) % rules.states());
                solver.solve(&mended).unwrap().solution().is_some()
            })
        };
        let slips = BTreeSet::from_iter((1..=board.shape().cells()).filter(is_slip));
        let suspects = if slips.is_empty() { suspects } else { slips };
        assert_eq!(plain.suspects(), Vec::from_iter(suspects), "{rules:?} on {board}");

        let listed = solver.solve_within(board, &Limits::default().with_ties(5000)).unwrap();
        let Answer::Unsolvable(listed) = listed else { panic!("listing solves nothing") };
        assert_eq!(listed.ties().unwrap().listed(), repairs);
        assert_eq!(listed.ties().unwrap().count().to_u64(), Some(repairs.len() as u64));
        unsolvable += 1;
    }
}

/// On boards too large to enumerate, the sweep needs several strips and the code has many rows.
#[test]
fn the_sweep_and_the_code_agree_on_larger_boards() {
    let (rng, control) = (&mut Rng::with_seed(3), &testing::control());
    for round in 0..12 {
        let rules = match round % 3 {
            0 => Rules::grid(4, 5).with_hold_cost(rng.u32(1..=2)),
            1 => Rules::grid(8, 8).with_pattern(Pattern::King),
            _ => Rules::grid(9, 9),
        };
        let (solver, board) = (Solver::new(&rules).unwrap(), testing::scrambled_board(rng, &rules));
        let answer = solver.solve_within(board.clone(), &Limits::default().with_ties(9)).unwrap();
        let (best, plan) = (answer.solution().unwrap(), solver.plan(board.shape()).unwrap());
        let swept =
            narrow_ties(&plan.puzzle, &plan.puzzle.gap(board), best.cost(), 9, Work::UNLIMITED, control);
        let swept = swept.unwrap().unwrap();
        let presses =
            swept.first.iter().map(|word| word.digits(0..plan.puzzle.buttons()).numbers().collect());
        let ties = best.ties().unwrap();
        assert_eq!(ties.count().to_string(), swept.count.to_string());
        assert!(
            ties.listed()
                .iter()
                .map(|tie| tie.presses().collect::<Vec<_>>())
                .eq(presses.collect::<Vec<Vec<_>>>())
        );
    }
}

/// The ties of a lit square are mirror images of each other, and there are 2^40 solutions to find them among.
#[test]
fn the_ties_of_a_square_with_countless_solutions_are_counted() {
    let board = Board::all_on(Shape::rectangle(61, 61)).unwrap();
    let answer =
        Solver::new(&Rules::default()).unwrap().solve_within(board, &Limits::default().with_ties(99));
    let ties = answer.unwrap().solution().unwrap().ties().unwrap().clone();
    let all: BTreeSet<BTreeSet<_>> =
        ties.listed().iter().map(|tie| tie.presses().map(|at| at - 1).collect()).collect();
    assert_eq!((ties.limit(), ties.count().to_u64()), (None, Some(all.len() as u64)));
    let mirrors: [fn(&usize) -> usize; 2] = [|at| at % 61 * 61 + at / 61, |at| at / 61 * 61 + 60 - at % 61];
    for mirror in mirrors {
        assert!(all.iter().all(|tie| all.contains(&tie.iter().map(mirror).collect())));
    }
}

#[test]
fn free_holds_on_free_cells_are_ties_however_few_the_buttons() {
    let board: Board = "1100".parse().unwrap();
    let goal = Goal::Drawn(GoalDrawing::new(board.shape().clone(), [Some(0), Some(0), None, None]));
    for buttons in 1..=3 {
        let rules = Rules::default().with_wiring(vec![Button::new([1, 2]); buttons]);
        let solver = Solver::new(&rules.with_goal(goal.clone()).with_hold_cost(0)).unwrap();
        let answer = solver.solve_within(board.clone(), &Limits::default().with_ties(0)).unwrap();
        assert_eq!(answer.solution().unwrap().ties().unwrap().count().to_u64(), Some(4));
    }
}

#[test]
fn independent_parts_multiply() {
    let rules = Rules::default().with_wiring((2..202).map(|button| Button::new([button / 2])));
    let board = Board::all_on(Shape::rectangle(1, 100)).unwrap();
    for rules in [rules.clone(), rules.with_hold_cost(2)] {
        let answer =
            Solver::new(&rules).unwrap().solve_within(board.clone(), &Limits::default().with_ties(3));
        let ties = answer.unwrap().solution().unwrap().ties().unwrap().clone();
        assert_eq!(ties.count().to_string(), (1u128 << 100).to_string());
        let ends: Vec<Vec<_>> = ties.listed().iter().map(|tie| tie.presses().skip(98).collect()).collect();
        assert_eq!(ends, [[198, 200], [198, 199], [197, 200]]);
    }
}

#[test]
fn a_limit_leaves_a_lower_bound_and_some_rules_are_refused() {
    let solve = |rules: &Rules, limits: Limits| {
        Solver::new(rules)
            .unwrap()
            .solve_within(Board::all_on(rules.shape().unwrap().clone()).unwrap(), &limits.with_ties(5))
    };
    let answer = solve(&Rules::grid(5, 5), Limits::default().with_time(Duration::ZERO)).unwrap();
    let ties = answer.solution().unwrap().ties().unwrap();
    assert_eq!((ties.count().to_u64(), ties.limit()), (Some(1), Some(Limit::Time)));

    let plain = || Rules::grid(3, 3);
    for rules in
        [plain().with_order(Order::LitOnly), plain().with_both_ways(true), plain().with_goal(Goal::Fewest)]
    {
        assert!(matches!(solve(&rules, Limits::default()), Err(Error::TiesWith { .. })));
    }
}
