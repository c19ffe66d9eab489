//! The search of crosses against a plain search over boards.

use fastrand::Rng;

use super::programme::RowProgramme;
use super::*;
use unlit_core::testing::{control, plain_par, random_board};
use unlit_core::{Goal, Pattern, Rules};

#[test]
fn answers_replay_and_are_proven() {
    for seed in 0..60 {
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
        let rules = rules.with_locked((1..=rows * columns).filter(|_| seed >= 40 && rng.u8(..3) == 0));
        let board = random_board(rng, &rules);
        let (par, puzzle) = (plain_par(&rules, &board).unwrap(), Puzzle::for_board(&rules, &board).unwrap());
        assert!(applies(&puzzle));

        let start = board.clone().into_digits();
        let (gap, cells) = (puzzle.gap(board), puzzle.cells());
        let word = std::iter::repeat_n(0, cells).chain(gap.iter()).collect();
        let mut best = Best { word, cost: gap.sum() * u64::from(hold_cost), bound: 0 };
        improve(&puzzle, hold_cost.into(), &gap, &mut best, &control()).unwrap();
        assert_eq!((best.cost, best.bound), (par, par), "seed {seed}");

        let (presses, holds): (Digits, Digits) =
            (best.word.iter().take(cells).collect(), best.word.iter().skip(cells).collect());
        assert_eq!(puzzle.cost_of(&presses) + holds.sum() * u64::from(hold_cost), best.cost, "seed {seed}");
        assert!(presses.nonzero().all(|(button, _)| !puzzle.is_locked(button)), "seed {seed}");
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
fn guesses_are_every_choice_of_columns_below_the_ceiling() {
    for seed in 0..20 {
        let (rng, control) = (&mut Rng::with_seed(seed), control());
        let rules = Rules::grid(2, 5).with_pattern(Pattern::RowColumn).with_states(3);
        let board = random_board(rng, &rules);
        let puzzle = Puzzle::for_board(&rules, &board).unwrap();
        let crosses = Crosses::new(&puzzle, rng.u64(1..5), &puzzle.gap(board)).unwrap();
        let checked = CheckedGuesses { crosses, slack: rng.u64(1..12) };
        assert!(lines::search_below(&checked, u64::MAX, &control).doubt < u64::MAX);
    }
}

struct CheckedGuesses<'a> {
    crosses: Crosses<'a>,
    slack: u64,
}

impl LineProblem for CheckedGuesses<'_> {
    fn cases(&self) -> u64 {
        1
    }

    fn costs(&self, case: u64, control: &Control) -> Result<LineCosts, Limit> {
        self.crosses.costs(case, control)
    }

    fn settle(&self, _: u64, leaf: &Leaf, findings: &mut Findings, _: &mut Pace) -> Result<(), Limit> {
        let mut expected = vec![(leaf.rows[..2].to_vec(), leaf.cost)];
        for column in 0..5 {
            let extended = |(totals, cost): (Vec<u8>, u64)| {
                (0..)
                    .zip(leaf.regrets(column))
                    .map(move |(total, regret)| ([&totals[..], &[total]].concat(), cost + regret))
            };
            expected = expected.into_iter().flat_map(extended).collect();
        }
        let ceiling = leaf.cost + self.slack;
        expected.retain(|&(_, cost)| cost < ceiling);

        let mut guess = totals::Guess::best(&self.crosses.guessers[0].mending, leaf);
        let (mut guesses, mut floor) = (vec![(guess.totals.clone(), guess.cost)], leaf.cost);
        while guess.advance(ceiling) {
            floor = floor.max(leaf.cost + guess.least_regret_ahead());
            assert!(guess.cost >= floor);
            guesses.push((guess.totals.clone(), guess.cost));
        }
        guesses.sort();
        assert_eq!(guesses, expected);
        findings.doubt = leaf.cost;
        Ok(())
    }
}

#[test]
fn other_patterns_are_not_taken_for_crosses() {
    let crosses = Rules::grid(3, 3).with_pattern(Pattern::RowColumn);
    for rules in [Rules::grid(3, 3), crosses.with_no_self(true)] {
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
        let par = RowProgramme::run(&mending, &row_totals, pace).unwrap().least_cost();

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
