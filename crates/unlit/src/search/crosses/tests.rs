//! The search of crosses against a plain search over boards.

use fastrand::Rng;

use super::*;
use crate::testing::{control, plain_par, random_board};
use crate::{Goal, Pattern, Rules};

#[test]
fn answers_replay_and_bounds_are_true() {
    let (mut proven, seeds) = (0, 60);
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let (states, rows, columns) = rng
            .choice([(2, 3, 3), (2, 4, 3), (2, 2, 5), (2, 1, 6), (3, 2, 3), (4, 2, 2), (3, 3, 2)])
            .unwrap();
        let hold_cost = rng.u32(1..7);
        let rules = Rules::grid(rows, columns)
            .with_pattern(Pattern::RowColumn)
            .with_states(states)
            .with_hold_cost(hold_cost);
        let rules = rules.with_press_cost(rng.u32(..3)).with_both_ways(rng.bool());
        let rules = if seed % 3 == 0 { rules.with_goal(Goal::Same) } else { rules };
        let board = random_board(rng, &rules);
        let (par, puzzle) = (plain_par(&rules, &board).unwrap(), Puzzle::for_board(&rules, &board).unwrap());
        assert!(applies(&puzzle));

        let start = board.clone().into_digits();
        let (gap, cells) = (puzzle.gap(board), puzzle.cells());
        let word = std::iter::repeat_n(0, cells).chain(gap.iter()).collect();
        let mut best = Best { word, cost: gap.sum() * u64::from(hold_cost), bound: 0 };
        improve(&puzzle, hold_cost, &gap, &mut best, &control()).unwrap();
        assert!(best.bound <= par && par <= best.cost, "seed {seed}");
        proven += u64::from(best.is_proven());

        let (presses, holds): (Digits, Digits) =
            (best.word.iter().take(cells).collect(), best.word.iter().skip(cells).collect());
        assert_eq!(puzzle.cost_of(&presses) + holds.sum() * u64::from(hold_cost), best.cost, "seed {seed}");
        let end = |cell: usize| {
            let in_line =
                |&button: &usize| button / columns == cell / columns || button % columns == cell % columns;
            let added: u8 = (0..cells).filter(in_line).map(|button| presses.get(button)).sum();
            (start.get(cell) + added + holds.get(cell)) % states
        };
        assert!(puzzle.is_solved(&(0..cells).map(end).collect::<Vec<_>>()), "seed {seed}");
    }
    assert!(proven > seeds * 2 / 3, "{proven} were proven");
}

#[test]
fn other_patterns_are_not_taken_for_crosses() {
    let crosses = Rules::grid(3, 3).with_pattern(Pattern::RowColumn);
    for rules in [Rules::grid(3, 3), crosses.clone().with_no_self(true), crosses.with_locked([9])] {
        assert!(!applies(&Puzzle::new(&rules, rules.shape().unwrap()).unwrap()));
    }
}
