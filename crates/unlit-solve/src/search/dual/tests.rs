//! The dual bound and its cuts, against plain searches.

use fastrand::Rng;

use super::checks::Checks;
use super::improve;
use crate::search::samples::{posed, rectangles, small_puzzles, with_one_goal};
use unlit_core::testing::{control, random_board};
use unlit_core::verify::Replay;
use unlit_core::{Board, Button, Move, Rules, Shape};

#[test]
fn the_dual_bound_never_passes_the_par_and_often_meets_it() {
    let (mut rng, mut tight) = (Rng::with_seed(1), 0);
    for (rules, board, par) in with_one_goal(small_puzzles(12, 300)).chain(rectangles(12)) {
        let (network, mut instance) = posed(&rules, &board);
        let bound =
            improve(&network, &mut instance, &mut Vec::new(), u64::MAX, 1 << rng.u8(2..10), &control())
                .unwrap();
        assert!(bound <= par && instance.best.bound <= par, "{bound} {par}: {board} under {rules:?}");
        tight += usize::from(instance.best.bound == par && par > 0);
    }
    assert!(tight > 60, "{tight} are tight");
}

#[test]
fn the_dual_bound_proves_a_light_scramble_of_tangled_wiring() {
    let rng = &mut Rng::with_seed(2);
    for states in [2u8, 3, 5] {
        let mut cell = || rng.usize(1..=300);
        let buttons: Vec<_> = (1..=300).map(|own| Button::new([own, cell(), cell(), cell()])).collect();
        let rules = Rules::grid(1, 300).with_wiring(buttons).with_states(states).with_hold_cost(2);
        let mut replay =
            Replay::new(&rules, Board::new(Shape::rectangle(1, 300), [0; 300]).unwrap()).unwrap();
        // One more press of each of these buttons solves the board.
        replay
            .play_all((1..=12).flat_map(|button| vec![Move::Press(25 * button); usize::from(states) - 1]))
            .unwrap();
        let (network, mut instance) = posed(&rules, replay.board());
        improve(&network, &mut instance, &mut Vec::new(), u64::MAX, 128, &control()).unwrap();
        assert_eq!((instance.best.cost, instance.best.bound), (12, 12), "{states} states");
    }
}

#[test]
fn cuts_rule_out_halves_of_presses() {
    let rules = Rules::grid(1, 3).with_wiring([[1, 2], [2, 3], [1, 3]].map(Button::new)).with_hold_cost(9);
    let (network, mut instance) = posed(&rules, &Board::new(Shape::rectangle(1, 3), [1; 3]).unwrap());
    let mut bound = |sweeps| improve(&network, &mut instance, &mut Vec::new(), u64::MAX, sweeps, &control());
    assert_eq!((bound(128), bound(1024)), (Ok(2), Ok(10)));
}

#[test]
fn any_moves_that_solve_the_board_meet_every_cut() {
    let rng = &mut Rng::with_seed(3);
    for states in [2u8, 3, 4, 6] {
        let rules = Rules::grid(5, 6).with_states(states).with_hold_cost(2);
        let ((network, mut instance), mut cuts) = (posed(&rules, &random_board(rng, &rules)), Vec::new());
        improve(&network, &mut instance, &mut cuts, u64::MAX, 512, &control()).unwrap();
        assert!(!cuts.is_empty(), "{states} states");
        let checks = Checks::new(&network, &cuts, &instance.gap, &control()).unwrap();
        for _ in 0..20 {
            instance.best.word.fill_with(|| rng.u8(..states));
            let moves: Vec<_> = instance.best.word.iter().copied().chain(instance.holds(&network)).collect();
            for (check, &gap) in checks.gaps.iter().enumerate() {
                let added =
                    checks.moves_of[check].iter().map(|it| u32::from(it.amount * moves[it.to as usize]));
                assert_eq!(added.sum::<u32>() % u32::from(states), gap.into());
            }
        }
    }
}
