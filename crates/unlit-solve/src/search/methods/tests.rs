//! The dual bound and annealing, against plain searches.

use fastrand::Rng;

use super::annealing::anneal;
use super::dual::improve;
use crate::search::samples::{posed, rectangles, small_puzzles, with_one_goal};
use unlit_core::control::Work;
use unlit_core::testing::control;
use unlit_core::verify::Replay;
use unlit_core::{Board, Button, Move, Rules, Shape};

#[test]
fn the_dual_bound_never_passes_the_par_and_often_meets_it() {
    let (mut rng, mut tight) = (Rng::with_seed(1), 0);
    for (rules, board, par) in with_one_goal(small_puzzles(12, 300)).chain(rectangles(12)) {
        let (network, mut instance) = posed(&rules, &board);
        let bound = improve(&network, &mut instance, u64::MAX, rng.usize(1..60), &control()).unwrap();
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
        improve(&network, &mut instance, u64::MAX, 128, &control()).unwrap();
        assert_eq!((instance.best.cost, instance.best.bound), (12, 12), "{states} states");
    }
}

#[test]
fn annealing_counts_its_costs_right_and_mostly_finds_the_par() {
    let (mut runs, mut found) = (0, 0);
    for (rules, board, par) in with_one_goal(small_puzzles(13, 200)) {
        let (network, mut instance) = posed(&rules, &board);
        let cost = anneal(&network, &mut instance, Work::micros(200.0), runs, &control()).unwrap();
        assert_eq!(cost, instance.best.cost, "{board} under {rules:?}");
        assert!(
            instance
                .best
                .word
                .iter()
                .enumerate()
                .all(|(at, &times)| times == 0 || !network.cells_of[at].is_empty())
        );
        runs += 1;
        found += u64::from(cost == par);
    }
    assert!(found > runs * 3 / 4, "{found} of {runs}");
}
