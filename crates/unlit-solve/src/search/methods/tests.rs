//! Annealing, against a plain search.

use super::annealing::anneal;
use crate::search::samples::{posed, small_puzzles, with_one_goal};
use unlit_core::control::Work;
use unlit_core::testing::control;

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
