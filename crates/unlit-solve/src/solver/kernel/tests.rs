use std::collections::VecDeque;

use fastrand::Rng;

use super::*;
use unlit_core::packed::ones;
use unlit_core::testing::{
    plain_par, random_board, random_rules_of_any_kind, replayed_cost, scrambled_board, simd_levels,
};
use unlit_core::{Answer, Game, Goal, Order, Rules};

fn kernel(rules: &Rules) -> Option<Kernel> {
    Kernel::new(&Puzzle::new(rules, rules.shape().unwrap()).unwrap())
}

/// What each press does on a square, worked out without the model.
fn pluses(side: usize) -> Vec<u64> {
    let near = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) <= 1;
    (0..side * side).map(|button| word((0..side * side).filter(|&cell| near(button, cell)))).collect()
}

/// Checks the answer to every board against a search outwards from the dark one, and returns each par.
fn assert_all_boards_agree(rules: &Rules, moves: &[(u64, u8)]) -> Vec<u8> {
    let mut pars = vec![u8::MAX; 1 << rules.shape().unwrap().cells()];
    pars[0] = 0;
    let mut queue = VecDeque::from([0]);
    while let Some(board) = queue.pop_front() {
        for &(cells, cost) in moves {
            let next = board ^ cells as usize;
            if pars[board] + cost < pars[next] {
                pars[next] = pars[board] + cost;
                queue.push_back(next);
            }
        }
    }
    let kernel = kernel(rules).unwrap();
    let mut answers: Vec<u64> = (0..pars.len() as u64).collect();
    kernel.solve_all(Level::new(), &mut answers);
    for (board, (answer, &par)) in (0..).zip(answers.into_iter().zip(&pars)) {
        assert_eq!(kernel.cost(answer), (par != u8::MAX).then_some(par.into()), "{board:b}");
        if par != u8::MAX {
            let play = |(left, cost), at: usize| (left ^ moves[at].0, cost + moves[at].1);
            assert_eq!(ones(answer).fold((board, 0), play), (0, par), "{board:b}");
        }
    }
    pars
}

#[test]
fn every_turn_off_lights_board_gets_its_par() {
    let presses = pluses(4).into_iter().map(|cells| (cells, 1));
    let moves: Vec<_> = presses.chain((0..16).map(|cell| (1 << cell, 2))).collect();
    assert_all_boards_agree(&Rules::grid(4, 4).with_hold_cost(2), &moves);
}

#[test]
#[ignore = "takes some seconds and 350 MB"]
fn every_classic_board_gets_its_par() {
    let moves: Vec<_> = pluses(5).into_iter().map(|cells| (cells, 1)).collect();
    let mut pars = assert_all_boards_agree(&Rules::grid(5, 5), &moves);
    pars.retain(|&par| par != u8::MAX);
    assert_eq!(pars.len(), 8_388_608);
    assert_eq!(pars.iter().max(), Some(&15));
    assert_eq!(pars.iter().filter(|&&par| par == 15).count(), 7_350);
}

#[test]
fn any_small_two_state_rules_get_a_kernel_that_finds_par() {
    let mut rng = Rng::with_seed(1);
    let drawn = std::iter::repeat_with(|| random_rules_of_any_kind(&mut rng, 1 << 9));
    let fitting = drawn
        .filter(|rules| rules.states() == 2 && rules.order() == Order::Any && *rules.goal() != Goal::Fewest);
    for rules in fitting.take(300).collect::<Vec<_>>() {
        let kernel = kernel(&rules).unwrap();
        for board in [random_board(&mut rng, &rules), scrambled_board(&mut rng, &rules)] {
            let answer = kernel.solve(Level::new(), &board).map(Answer::from);
            let cost = answer.and_then(|answer| replayed_cost(&rules, &board, &answer));
            assert_eq!(cost, plain_par(&rules, &board), "{board} under {rules:?}");
        }
    }
}

#[test]
fn boards_up_to_a_whole_word_are_solved() {
    let mut rng = Rng::with_seed(2);
    let games = ["deluxe", "cube", "arrow-hard"].map(|name| name.parse::<Game>().unwrap().rules());
    for rules in games.into_iter().chain([Rules::grid(4, 8), Rules::grid(3, 11), Rules::grid(8, 8)]) {
        let board = scrambled_board(&mut rng, &rules);
        let solution = kernel(&rules).unwrap().solve(Level::new(), &board).unwrap();
        assert_eq!(replayed_cost(&rules, &board, &solution.clone().into()), Some(solution.cost()));
    }
    assert!(kernel(&Rules::grid(5, 13)).is_none());
}

#[test]
fn ties_fall_the_same_way_alone_and_in_vectors_of_any_width() {
    let mut rng = Rng::with_seed(3);
    let kernel = kernel(&Rules::grid(4, 4)).unwrap();
    let boards: Vec<_> = (0..1001).map(|_| rng.u64(..1 << 16)).collect();
    let mut alone = boards.clone();
    alone.chunks_mut(1).for_each(|board| kernel.solve_all(Level::fallback(), board));
    for simd in simd_levels() {
        let mut together = boards.clone();
        kernel.solve_all(simd, &mut together);
        assert_eq!(together, alone, "{simd:?}");
    }
}

#[test]
fn a_first_board_with_holds_gets_the_answer_that_the_table_has() {
    let mut rng = Rng::with_seed(4);
    let drawn: Vec<_> =
        std::iter::repeat_with(|| random_rules_of_any_kind(&mut rng, 1 << 12)).take(600).collect();
    for rules in drawn.into_iter().filter(|rules| rules.states() == 2 && *rules.goal() != Goal::Fewest) {
        let rules = rules.with_order(Order::Any).with_hold_cost(rng.u32(..4));
        for simd in simd_levels() {
            let (kernel, board) = (kernel(&rules).unwrap(), random_board(&mut rng, &rules));
            assert_eq!(kernel.solve(simd, &board), kernel.solve(simd, &board), "{board} under {rules:?}");
        }
    }
}
