//! The search of crosses against a plain search over boards.

use fastrand::Rng;

use super::programme::RowProgramme;
use super::*;
use crate::testing::{control, plain_par, random_board};
use crate::{Goal, Pattern, Rules};

#[test]
fn answers_replay_and_are_proven() {
    for seed in 0..40 {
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
        assert_eq!((best.cost, best.bound), (par, par), "seed {seed}");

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
}

#[test]
fn other_patterns_are_not_taken_for_crosses() {
    let crosses = Rules::grid(3, 3).with_pattern(Pattern::RowColumn);
    for rules in [Rules::grid(3, 3), crosses.clone().with_no_self(true), crosses.with_locked([9])] {
        assert!(!applies(&Puzzle::new(&rules, rules.shape().unwrap()).unwrap()));
    }
}

#[test]
fn mending_brackets_the_programme_and_with_two_states_meets_it() {
    let control = control();
    let pace = &mut control.pace();
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let (states, rows, columns) = rng.choice([(2, 4, 5), (2, 5, 4), (2, 3, 6), (3, 3, 3)]).unwrap();
        let rules = Rules::grid(rows, columns).with_pattern(Pattern::RowColumn).with_states(states);
        let board = random_board(rng, &rules);
        let puzzle = Puzzle::for_board(&rules, &board).unwrap();
        let mending = Mending::new(&puzzle, rng.u64(1..5), &puzzle.gap(board), 0);
        let row_totals: Vec<_> = (0..mending.sides[0]).map(|_| rng.u8(..states)).collect();
        let (par, _) = RowProgramme::new(&mending, &row_totals).cheapest(u64::MAX, pace).unwrap().unwrap();

        let (mut bound, mut found, mut exact) = (u64::MAX, u64::MAX, u64::MAX);
        let places = || (0..mending.sides[1] as u32).map(|column| u32::from(states).pow(column));
        for number in 0..u32::from(states).pow(mending.sides[1] as u32) {
            let column_totals: Vec<_> =
                places().map(|place| (number / place % u32::from(states)) as u8).collect();
            if mending.sum(&column_totals) == mending.sum(&row_totals) {
                let totals = [&row_totals[..], &column_totals].concat();
                bound = bound.min(mending.bound(&totals, pace).unwrap());
                found = found.min(mending.mend(&totals, seed, pace).unwrap().0);
                exact = exact.min(mending.mend_exactly(&totals, pace).unwrap().map_or(par, |(cost, _)| cost));
            }
        }
        assert!(bound <= par && par <= found && exact == par, "seed {seed}");
    }
}
