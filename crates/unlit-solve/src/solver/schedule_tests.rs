//! The schedule as a whole, against plain searches and against its own methods.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use fastrand::Rng;

use super::holds::HoldRoute;
use super::presses::PressRoute;
use crate::Solver;
use crate::search::samples::{par_by_programme, rectangles, small_puzzles};
use unlit_core::control::Control;
use unlit_core::model::Puzzle;
use unlit_core::testing::{
    control, controls, par_by_every_press, random_board, replayed_cost, scrambled_board,
};
use unlit_core::verify::Replay;
use unlit_core::{
    Answer, Board, Button, Goal, GoalDrawing, Limits, Move, Pattern, Progress, Rules, Shape, Solution, Wrap,
};

/// Solves with holds, without the tables that small boards would get, and checks the moves by replay.
fn solved(rules: &Rules, board: &Board, control: &Control) -> Solution {
    let puzzle = Puzzle::for_board(rules, board).unwrap();
    let gap = puzzle.gap(board.clone());
    let route = HoldRoute::new(PressRoute::new(Arc::new(puzzle)), rules.hold_cost().unwrap());
    let solution = route.search(&gap, false, control);
    assert!(solution.lower_bound <= solution.cost);
    // It is the solver that turns presses into reverses.
    if !rules.both_ways() {
        replayed_cost(rules, board, &solution.clone().into());
    }
    solution
}

#[test]
fn proves_the_par_under_any_rules() {
    for (rules, board, par) in small_puzzles(1, 400).chain(rectangles(1)) {
        let solution = solved(&rules, &board, &control());
        assert_eq!((solution.cost, solution.lower_bound), (par, par), "{board} under {rules:?}");
    }
}

#[test]
fn the_search_and_the_programme_agree_past_the_reach_of_enumeration() {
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
        let par = par_by_programme(&rules, &board);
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

/// Information sets that mix presses and holds would never get there.
#[test]
fn the_code_proves_dear_holds_by_trying_every_smaller_set_of_them() {
    let (rules, control) = (Rules::grid(14, 14), &control());
    let (solver, board) = (Solver::new(&rules).unwrap(), random_board(&mut Rng::with_seed(12), &rules));
    assert!(solver.solve(&board).unwrap().solution().is_none());
    let after_hold = |held| {
        let states = board.states().enumerate().map(|(cell, state)| state ^ u32::from(cell == held));
        let answer = solver.solve(&Board::new(board.shape().clone(), states).unwrap()).unwrap();
        Some(1000 + answer.solution()?.cost())
    };
    let par = (0..14 * 14).filter_map(after_hold).min().unwrap();

    let solution = solved(&rules.with_hold_cost(1000), &board, control);
    assert_eq!((solution.cost, solution.lower_bound), (par, par));
}

#[test]
fn few_buttons_on_many_cells_are_proven_without_a_beam() {
    let mut rng = Rng::with_seed(9);
    let buttons: Vec<_> = (0..10).map(|_| Button::new((1..=300).filter(|_| rng.bool()))).collect();
    let rules = Rules::grid(1, 300).with_wiring(buttons).with_hold_cost(2);
    let board = random_board(&mut rng, &rules);
    let (par, solution) = (par_by_every_press(&rules, &board), solved(&rules, &board, &control()));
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

fn proven_cost(rules: &Rules, board: &Board) -> u64 {
    let answer = Solver::new(rules).unwrap().solve(board).unwrap();
    assert!(matches!(answer, Answer::Optimal(_)), "{board} under {rules:?}");
    replayed_cost(rules, board, &answer).unwrap()
}

/// The same rules with holds pose another question, with another code and other costs.
#[test]
fn long_boards_with_countless_solutions_cost_what_they_do_with_dear_holds() {
    let rng = &mut Rng::with_seed(1);
    let mut with_free_cells = |rows, columns| {
        let states = (0..rows * columns).map(|_| (rng.u8(..4) > 0).then_some(0));
        let goal = GoalDrawing::new(Shape::rectangle(rows, columns), states);
        Rules::grid(rows, columns).with_goal(Goal::Drawn(goal))
    };
    let cases = [
        with_free_cells(80, 4),
        with_free_cells(3, 60).with_states(3).with_both_ways(true),
        Rules::grid(2, 80).with_pattern(Pattern::King).with_states(3).with_goal(Goal::Same),
    ];
    for rules in cases {
        let board = scrambled_board(rng, &rules);
        let dear = rules.clone().with_hold_cost(100);
        assert_eq!(proven_cost(&rules, &board), proven_cost(&dear, &board));
    }
}

#[test]
fn the_fewest_lights_on_a_long_board_are_the_holds_that_free_presses_leave() {
    let rules = Rules::grid(4, 60).with_locked((1..=240).step_by(3));
    let board = random_board(&mut Rng::with_seed(2), &rules);
    let by_holds = proven_cost(&rules.clone().with_press_cost(0).with_hold_cost(1), &board);
    assert_eq!(proven_cost(&rules.with_goal(Goal::Fewest), &board), by_holds);
}

#[test]
fn the_answers_along_the_way_only_improve_and_stay_above_the_last() {
    let walk = Rules::grid(4, 4).with_pattern(unlit_core::Pattern::Drawn("1".parse().unwrap()));
    let all_rules = [
        Rules::grid(9, 9).with_hold_cost(2),
        Rules::grid(6, 6).with_states(3).with_both_ways(true).with_hold_cost(1),
        Rules::grid(9, 9).with_pattern(unlit_core::Pattern::Lines).with_goal(unlit_core::Goal::Fewest),
        walk.with_walk(unlit_core::Pattern::Plus),
    ];
    for rules in all_rules {
        let (shape, rng) = (rules.shape().unwrap().clone(), &mut fastrand::Rng::with_seed(3));
        let board = Board::new(shape.clone(), (0..shape.cells()).map(|_| rng.u8(..2))).unwrap();
        let heard = std::sync::Mutex::new(Vec::new());
        let listener = |answer: Answer| {
            heard.lock().unwrap().extend(answer.solution().map(|it| (it.cost, it.lower_bound)))
        };
        let plan = Solver::new(&rules).unwrap().plan(&shape).unwrap();
        let last = plan.solve_aloud(board, &Limits::default(), &listener).unwrap();
        let (par, heard) = (last.solution().unwrap().cost, heard.into_inner().unwrap());
        assert!(!heard.is_empty() && heard.is_sorted_by(|a, b| a.0 >= b.0), "{rules:?}: {heard:?}");
        assert!(heard.iter().all(|&(cost, bound)| bound <= par && par <= cost), "{rules:?}: {heard:?}");
    }
}
