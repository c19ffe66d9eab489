use fastrand::Rng;

use super::*;
use crate::Solver;
use unlit_core::testing::{control, plain_par, random_rules_of_any_kind, scrambled_board};
use unlit_core::{Board, Limits, Order, Pattern, Rules, Shape};

/// The second opinion on the rules, and the values of some solution of the board.
fn opinion(rules: &Rules, board: &Board) -> Option<(SecondOpinion, Vec<u8>)> {
    let answer =
        Solver::new(rules).unwrap().solve_within(board.clone(), &Limits::default().with_any_solution());
    let solution = answer.unwrap().solution()?.clone();
    let opinion = SecondOpinion::new(&Puzzle::for_board(rules, board).unwrap(), &control()).unwrap();
    let start = opinion.values(&Vec::from_iter(solution.runs()), &Vec::from_iter(solution.left()));
    Some((opinion, start))
}

#[test]
fn every_method_finds_the_par_that_a_search_over_boards_does() {
    let (mut rng, control, mut runs) = (Rng::with_seed(1), control(), [0; 2]);
    for _ in 0..600 {
        let rules = random_rules_of_any_kind(&mut rng, 1 << 10).with_order(Order::Any);
        let board = scrambled_board(&mut rng, &rules);
        let Some((SecondOpinion { equations, enumeration, table }, start)) = opinion(&rules, &board) else {
            continue;
        };
        let par = plain_par(&rules, &board).unwrap();
        if let Some(enumeration) = enumeration.filter(|enumeration| enumeration.work < Work::millis(0.1)) {
            assert_eq!(enumeration.least(&equations, &start, &control), Ok(par), "{rules:?} {board}");
            assert_eq!(
                enumeration.least_one_by_one(&equations, &start, &control),
                Ok(par),
                "{rules:?} {board}"
            );
            runs[0] += 1;
        }
        if let Some(table) = table.filter(|table| table.work < Work::millis(1.0)) {
            assert_eq!(table.least(&equations, &start, &control), Ok(par), "{rules:?} {board}");
            runs[1] += 1;
        }
    }
    assert!(runs.iter().all(|&runs| runs > 300), "{runs:?}");
}

#[test]
fn it_agrees_with_the_solver_where_there_are_many_blocks_or_a_long_sweep() {
    let mut rng = Rng::with_seed(2);
    for rules in [
        Rules::grid(19, 19),
        Rules::grid(4, 4).with_hold_cost(2),
        Rules::grid(2, 59).with_pattern(Pattern::King),
    ] {
        let board = scrambled_board(&mut rng, &rules);
        let answer = Solver::new(&rules).unwrap().solve(&board).unwrap();
        let moves: Vec<_> = answer.solution().unwrap().runs().collect();
        let (opinion, _) = opinion(&rules, &board).unwrap();
        assert_eq!(opinion.least_cost(&moves, &[], &control()), Some(answer.solution().unwrap().cost()));
    }
}

#[test]
fn it_declines_what_is_out_of_reach() {
    let puzzle = Puzzle::new(&Rules::default().with_hold_cost(2), &Shape::rectangle(20, 20)).unwrap();
    assert_eq!(SecondOpinion::new(&puzzle, &control()).unwrap().least_cost(&[], &[], &control()), None);
}
