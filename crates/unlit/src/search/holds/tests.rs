use std::ops::ControlFlow;
use std::sync::Mutex;

use fastrand::Rng;

use super::order::Order;
use super::problem::{Attempt, Problem};
use super::regions::Regions;
use super::round::{Budget, Round, Strips};
use super::*;
use crate::testing::{
    control, controls, plain_par, random_board, random_rules, replayed_cost, scrambled_board,
};
use crate::verify::Replay;
use crate::{Board, Button, Goal, Limits, Move, Pattern, Progress, Rules, Shape, Solver, Wrap};

const COSTS: [(u32, u32); 9] =
    [(1, 2), (1, 1), (3, 2), (2, 5), (0, 1), (1, 9), (1, 1_000_000), (999_983, 1_000_000), (7, 300)];

/// Solves, and checks the moves by replay.
fn solved(rules: &Rules, board: &Board, control: &Control) -> Solution {
    let puzzle = Puzzle::for_board(rules, board).unwrap();
    let solution = cheapest(&puzzle, &puzzle.gap(board.clone()), control);
    assert!(solution.lower_bound <= solution.cost);
    replayed_cost(rules, board, &solution.clone().into());
    solution
}

/// The problem and a fresh attempt, for any goal but `same`.
fn posed(rules: &Rules, board: &Board) -> (Problem, Attempt) {
    let puzzle = Puzzle::for_board(rules, board).unwrap();
    let problem = Problem::new(&puzzle, start::hold_cost(&puzzle), &control()).unwrap();
    let attempt = Attempt::new(&problem, puzzle.gap(board.clone()).into_bytes(), vec![0; problem.buttons()]);
    (problem, attempt)
}

fn after_round(rules: &Rules, board: &Board, round: Round, control: &Control) -> Attempt {
    let (problem, mut attempt) = posed(rules, board);
    let (order, cutoff) = (Order::new(&problem, control).unwrap().unwrap(), attempt.cost);
    round.run((&problem, &order), &mut attempt, cutoff, &|_| Ok(()), control).unwrap();
    attempt
}

/// The par of plus on a two-state rectangle, from the cheapest way to every pair of rows of presses.
fn par_by_rows(rules: &Rules, board: &Board) -> u64 {
    let (press, hold) = (u64::from(rules.press_cost()), u64::from(rules.hold_cost().unwrap()));
    let (size, ones) = (1usize << board.shape().columns(), |row: usize| u64::from(row.count_ones()));
    let mut costs = vec![vec![u64::MAX / 2; size]; size];
    (0..size).for_each(|row| costs[row][0] = press * ones(row));
    for lights in board.rows().map(|row| row.fold(0, |bits, state| 2 * bits + usize::from(state.unwrap()))) {
        let cheapest = |below: usize, row: usize| {
            let left = (lights ^ row ^ row << 1 ^ row >> 1 ^ below) % size;
            (0..size).map(|above| costs[row][above] + hold * ones(left ^ above) + press * ones(below)).min()
        };
        costs = (0..size).map(|below| (0..size).map(|row| cheapest(below, row).unwrap()).collect()).collect();
    }
    *costs[0].iter().min().unwrap()
}

/// Long and narrow rectangles, one for each pair of costs, with their pars.
fn rectangles(seed: u64) -> impl Iterator<Item = (Rules, Board, u64)> {
    let mut rng = Rng::with_seed(seed);
    COSTS.into_iter().map(move |(press, hold)| {
        let rules =
            Rules::grid(rng.usize(6..24), rng.usize(4..=5)).with_press_cost(press).with_hold_cost(hold);
        let board = random_board(&mut rng, &rules);
        let par = par_by_rows(&rules, &board);
        (rules, board, par)
    })
}

/// Small puzzles of every kind, with their pars.
fn small_puzzles(seed: u64, count: usize) -> impl Iterator<Item = (Rules, Board, u64)> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |_| {
        let hold = rng.choice([1, 2, 2, 3, 4, 11, 1_000_000]).unwrap();
        let rules = random_rules(&mut rng, 1 << 10).with_order(crate::Order::Any).with_hold_cost(hold);
        let board = random_board(&mut rng, &rules);
        let par = plain_par(&rules, &board).unwrap();
        (rules, board, par)
    })
}

fn with_one_goal(
    cases: impl Iterator<Item = (Rules, Board, u64)>,
) -> impl Iterator<Item = (Rules, Board, u64)> {
    cases.filter(|(rules, ..)| *rules.goal() != Goal::Same)
}

#[test]
fn proves_the_par_under_any_rules() {
    for (rules, board, par) in small_puzzles(1, 400).chain(rectangles(1)) {
        let solution = solved(&rules, &board, &control());
        assert_eq!((solution.cost, solution.lower_bound), (par, par), "{board} under {rules:?}");
    }
}

#[test]
fn the_programme_is_exact_with_few_tables_on_every_level() {
    for (rules, board, par) in with_one_goal(small_puzzles(2, 100)).chain(rectangles(2)) {
        let first = after_round(&rules, &board, Round::Programme { tables: 1000 }, &control());
        assert_eq!(first.cost, par, "{board} under {rules:?}");
        for (control, tables) in controls().zip([5, 4, 3, 6, 9]) {
            assert_eq!(
                after_round(&rules, &board, Round::Programme { tables }, &control).presses,
                first.presses
            );
        }
    }
}

#[test]
fn a_sweep_brackets_the_par_and_meets_it_when_wide() {
    let (mut rng, mut unproven) = (Rng::with_seed(3), 0);
    for (rules, board, par) in with_one_goal(small_puzzles(3, 200)).chain(rectangles(3)) {
        let (count, tunings) = (rng.usize(1..=4), rng.usize(..8));
        for width in [0, 1, 3, 40, 1 << 20] {
            let Attempt { cost, bound, .. } =
                after_round(&rules, &board, Round::Strips(Strips { count, tunings, width }), &control());
            assert!(bound <= par && par <= cost, "{bound} {par} {cost}: {board} under {rules:?}");
            assert!(bound == cost || width < 1 << 20);
            unproven += usize::from(bound < cost && width > 0);
        }
    }
    assert!(unproven > 40, "too few sweeps were cut short: {unproven}");
}

#[test]
fn sweep_and_programme_agree_past_the_reach_of_enumeration() {
    let mut rng = Rng::with_seed(4);
    let hexagon = Shape::from_rows([4, 5, 6, 7, 6, 5, 4].map(|len| vec![true; len]));
    for rules in [
        Rules::grid(10, 10),
        Rules::grid(5, 6).with_wrap(Wrap::Both),
        Rules::grid(7, 7).with_pattern(Pattern::King),
        Rules::grid(9, 9).with_pattern(Pattern::Cross),
        Rules::grid(5, 5).with_states(3),
        Rules::default().with_shape(hexagon).with_pattern(Pattern::Hex),
    ] {
        let rules = rules.with_hold_cost(2);
        let board = random_board(&mut rng, &rules);
        let par = after_round(&rules, &board, Round::Programme { tables: 8 }, &control()).cost;
        let swept = after_round(
            &rules,
            &board,
            Round::Strips(Strips { count: 2, tunings: 9, width: 30 }),
            &control(),
        );
        assert!((swept.bound..=swept.cost).contains(&par));
        let solution = solved(&rules, &board, &control());
        assert_eq!((solution.cost, solution.lower_bound), (par, par), "{board} under {rules:?}");
        controls().for_each(|control| assert_eq!(solved(&rules, &board, &control), solution));
    }
}

#[test]
#[cfg(feature = "threads")]
fn threads_do_not_change_a_proven_answer() {
    let rules = Rules::grid(12, 12).with_hold_cost(2);
    let board = random_board(&mut Rng::with_seed(10), &rules);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solved(&rules, &board, &control()))
    });
    assert_eq!(one, three);
}

#[test]
fn a_hold_dearer_than_any_solution_is_never_used() {
    let (rules, dear) = (Rules::grid(30, 30), Rules::grid(30, 30).with_hold_cost(1000));
    let board = scrambled_board(&mut Rng::with_seed(11), &rules);
    let [without, with] = [rules, dear].map(|rules| Solver::new(&rules).unwrap().solve(&board).unwrap());
    assert_eq!((with.status().name(), with), ("optimal", without));
}

#[test]
fn regions_bracket_the_par() {
    let (mut rng, control) = (Rng::with_seed(5), control());
    let (budget, mut improved, mut tight) = (Budget { effort: 1e7, memory: 1e8 }, 0, 0);
    for (rules, board, par) in with_one_goal(small_puzzles(5, 200)).chain(rectangles(5)) {
        let (problem, mut attempt) = posed(&rules, &board);
        let before = attempt.cost;
        let regions =
            Regions::new(&problem, &attempt.gap, (rng.usize(1..5), rng.usize(..3)), &control).unwrap();
        regions.improve(&mut attempt, budget, &control).unwrap();
        regions.bound(&mut attempt, budget, &control).unwrap();
        assert_eq!(attempt.cost, problem.cost(&attempt.gap, &attempt.presses));
        assert!(attempt.bound <= par && attempt.cost <= before, "{board} under {rules:?}");
        improved += usize::from(attempt.cost < before);
        tight += usize::from(attempt.bound == par && par > 0);
    }
    assert!(improved > 80 && tight > 40, "{improved} improved and {tight} tight");
}

#[test]
fn few_buttons_on_many_cells_are_proven_without_a_sweep() {
    let mut rng = Rng::with_seed(9);
    let buttons: Vec<_> = (0..10).map(|_| Button::new((1..=300).filter(|_| rng.bool()))).collect();
    let rules = Rules::grid(1, 300).with_wiring(buttons).with_hold_cost(2);
    let board = random_board(&mut rng, &rules);
    let (problem, attempt) = posed(&rules, &board);
    assert!(Order::new(&problem, &control()).unwrap().is_none());
    let cost =
        |set: u32| problem.cost(&attempt.gap, &(0..10).map(|at| (set >> at & 1) as u8).collect::<Vec<_>>());
    let (par, solution) = ((0..1 << 10).map(cost).min().unwrap(), solved(&rules, &board, &control()));
    assert_eq!((solution.cost, solution.lower_bound), (par, par));
}

#[test]
fn little_memory_ends_the_search_with_a_true_bound() {
    let rules = Rules::grid(12, 12).with_hold_cost(3);
    let board = random_board(&mut Rng::with_seed(6), &rules);
    let par = solved(&rules, &board, &control()).cost;
    for memory in [0, 50_000, 150_000, 400_000] {
        let solution = solved(&rules, &board, &Control::new(&Limits::default().with_memory(memory)));
        assert!((solution.lower_bound..=solution.cost).contains(&par));
        assert!(solution.lower_bound < par || memory > 50_000);
    }
}

#[test]
fn a_few_moves_on_a_large_board_are_found_and_proven() {
    let (mut rng, rules) = (Rng::with_seed(7), Rules::grid(150, 150).with_hold_cost(2));
    let mut replay =
        Replay::new(&rules, Board::new(Shape::rectangle(150, 150), [0; 150 * 150]).unwrap()).unwrap();
    for count in 0..30 {
        let at = rng.usize(1..=150 * 150);
        replay.play(if count % 3 == 0 { Move::Hold(at) } else { Move::Press(at) }).unwrap();
    }
    let hasty = solved(&rules, replay.board(), &Control::new(&Limits::default().with_any_solution()));
    let proven = solved(&rules, replay.board(), &control());
    assert_eq!((hasty.cost, proven.cost, proven.lower_bound), (40, 40, 40));
}

#[test]
fn progress_only_improves_and_can_cancel() {
    let rules = Rules::grid(30, 30).with_hold_cost(2);
    let board = random_board(&mut Rng::with_seed(8), &rules);
    let seen = Mutex::new(Vec::new());
    let hook = |progress: &Progress| {
        seen.lock().unwrap().push((progress.cost.unwrap(), progress.lower_bound));
        if progress.lower_bound > 220 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let solution = solved(&rules, &board, &Control::new(&Limits::default().with_progress(&hook)));
    assert!(solution.lower_bound > 220 && solution.lower_bound < solution.cost);
    let seen = seen.lock().unwrap();
    assert!(seen.windows(2).all(|pair| pair[1].0 <= pair[0].0 && pair[1].1 >= pair[0].1));
}
