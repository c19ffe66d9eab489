//! End stops, walks, tiles and cells with their own states, against a plain search over boards.

use fastrand::Rng;

use crate::Solver;
use crate::second_opinion::par_by_play;
use unlit_core::testing::{control, definition, plain_par, random_board, random_mechanism, replayed_cost};
use unlit_core::verify::Replay;
use unlit_core::{Answer, Board, Button, Ends, Goal, Limit, Limits, Move, Pattern, Rules, Shape, Status};

/// Random rules, each with a random board and one that is a few moves from the goal where those can be undone.
fn cases(seeds: std::ops::Range<u64>, max_boards: u64) -> impl Iterator<Item = (Rules, [Board; 2])> {
    seeds.map(move |seed| {
        let rng = &mut Rng::with_seed(seed);
        let rules = random_mechanism(rng, max_boards);
        let (shape, far) = (rules.shape().unwrap(), random_board(rng, &rules));
        let sizes = definition::states(&rules, shape);
        let mut near =
            Vec::from_iter((0..sizes.len()).map(|cell| i64::from(rules.goal().state_of(cell).unwrap_or(1))));
        let presses = Vec::from_iter(definition::presses(&rules, shape).into_iter().flatten());
        for press in (0..rng.u8(..8)).filter_map(|_| rng.choice(&presses)) {
            near.iter_mut().zip(&press.amounts).for_each(|(state, amount)| *state -= amount);
        }
        let near = near.iter().zip(sizes).map(|(state, size)| state.rem_euclid(size.into()));
        let boards = [far, Board::new(shape.clone(), near).unwrap()];
        (rules, boards)
    })
}

fn agrees_with_plain_search(seeds: std::ops::Range<u64>, max_boards: u64) {
    let (mut ordered, mut counted, count) = (0, 0, seeds.clone().count());
    for (rules, boards) in cases(seeds, max_boards) {
        let solver = Solver::new(&rules).unwrap();
        for board in boards {
            let (answer, par) = (solver.solve(&board).unwrap(), plain_par(&rules, &board));
            assert_eq!(replayed_cost(&rules, &board, &answer), par, "{board} under {rules:?}");
            assert!(matches!(answer, Answer::Optimal(_) | Answer::Unsolvable(_)), "{board} under {rules:?}");

            let quick = solver.solve_within(board.clone(), &Limits::default().with_any_solution()).unwrap();
            assert_eq!(
                replayed_cost(&rules, &board, &quick).is_some(),
                par.is_some(),
                "{board} under {rules:?}"
            );
            assert!(quick.solution().map(|it| it.lower_bound()) <= par, "{board} under {rules:?}");

            ordered += usize::from(par > Some(0) && (rules.has_walk() || rules.ends() != Ends::Wrap));
            counted += usize::from(par > Some(0) && !rules.is_ordered() && !rules.are_cells_alike());
        }
    }
    assert!(
        ordered > count / 6 && counted > count / 30,
        "{ordered} ordered and {counted} counted of {count}"
    );
}

#[test]
fn status_and_cost_agree_with_plain_search() {
    agrees_with_plain_search(0..2500, 1 << 9);
}

#[test]
#[ignore = "takes a minute"]
fn status_and_cost_agree_with_plain_search_on_larger_boards() {
    agrees_with_plain_search(10_000..14_000, 1 << 14);
}

#[test]
fn the_second_opinion_finds_par() {
    for (rules, [_, board]) in cases(3000..3400, 1 << 7).filter(|(rules, _)| *rules.goal() != Goal::Fewest) {
        let (Some(par), plan) = (plain_par(&rules, &board), Solver::new(&rules).unwrap().own_plan().unwrap())
        else {
            continue;
        };
        for stated in [par, par + 3] {
            assert_eq!(
                par_by_play(&plan.puzzle, &board, stated, &control()),
                Some(par),
                "{board} under {rules:?}"
            );
        }
    }
}

#[test]
fn repairs_work_and_are_smallest() {
    let mut repaired = 0;
    for (rules, [board, _]) in cases(4000..4600, 1 << 6) {
        let Answer::Unsolvable(obstacle) = Solver::new(&rules).unwrap().solve(&board).unwrap() else {
            continue;
        };
        let held = |board: &Board, cell: usize| {
            let mut board = board.clone();
            let state = (board.values().get(cell) + 1) % rules.states_of(cell);
            board.values_mut().set(cell, state);
            board
        };
        let mended = obstacle.repair().fold(board.clone(), |board, cell| held(&board, cell - 1));
        assert!(
            plain_par(&rules, &mended).is_some() && obstacle.is_repair_optimal(),
            "{board} under {rules:?}"
        );
        let mut nearer = std::collections::HashSet::from([board.clone()]);
        for _ in 1..obstacle.repair().count() {
            let next =
                nearer.iter().flat_map(|board| (0..board.shape().cells()).map(|cell| held(board, cell)));
            nearer.extend(next.collect::<Vec<_>>());
        }
        assert!(nearer.iter().all(|board| plain_par(&rules, board).is_none()), "{board} under {rules:?}");
        repaired += 1;
    }
    assert!(repaired > 150, "only {repaired} boards were unsolvable");
}

/// Par is the least, over the legal first moves, of that move and the best way to finish.
#[test]
fn the_rest_of_a_walk_goes_on_from_where_it_stands() {
    let mut finished = 0;
    for (rules, [_, board]) in cases(5000..5600, 1 << 7).filter(|(rules, _)| rules.has_walk()) {
        let (solver, start) = (Solver::new(&rules).unwrap(), Replay::new(&rules, board.clone()).unwrap());
        let starting_with = |step: Move| {
            let mut game = start.clone();
            game.play(step).ok()?;
            let rest = solver.solve_rest(&game, &Limits::default()).unwrap();
            game.play_all(rest.solution()?.runs()).unwrap();
            Some(game.finish().unwrap())
        };
        let moves =
            (1..=board.shape().cells()).flat_map(|at| [Move::Press(at), Move::Reverse(at), Move::Hold(at)]);
        let best = start.finish().ok().or(moves.filter_map(starting_with).min());
        assert_eq!(best, plain_par(&rules, &board), "{board} under {rules:?}");
        finished += usize::from(best > Some(0));
    }
    assert!(finished > 40, "only {finished} walks were played");
}

/// Two or three dials, whose common multiple is far beyond a byte.
#[test]
fn large_dials_agree_with_plain_search() {
    let rng = &mut Rng::with_seed(1);
    let mut solvable = 0;
    for round in 0..150 {
        let sizes = match round % 3 {
            0 => vec![rng.u32(256..600), rng.u32(2..9)],
            _ => Vec::from_iter((0..3).map(|_| rng.u32(5..18))),
        };
        let shape = Shape::rectangle(1, sizes.len());
        let button = |_| {
            Button::with_amounts((1..=sizes.len()).map(|cell| (cell, rng.i32(-4..=4))))
                .with_cost(rng.u32(..4))
        };
        let mut rules = Rules::default()
            .with_wiring((0..1 + round % 7).map(button))
            .with_cell_states(Board::new(shape.clone(), sizes).unwrap())
            .with_shape(shape)
            .with_both_ways(rng.bool())
            .with_ends([Ends::Wrap, Ends::Wrap, Ends::Stop, Ends::Clamp][rng.usize(..4)])
            .with_goal([Goal::Off, Goal::On, Goal::Same][rng.usize(..3)].clone());
        if rng.u8(..5) == 0 {
            rules = rules.with_hold_cost(2);
        }
        let board = random_board(rng, &rules);
        let (answer, par) = (Solver::new(&rules).unwrap().solve(&board).unwrap(), plain_par(&rules, &board));
        assert_eq!(replayed_cost(&rules, &board, &answer), par, "{board} under {rules:?}");
        assert_ne!(answer.status(), Status::Feasible);
        solvable += usize::from(par.is_some());
    }
    assert!(solvable > 70, "{solvable}");
}

#[test]
fn dials_of_a_billion_states_are_counted_and_never_listed() {
    let solve =
        |rules: Rules, board: &str| Solver::new(&rules).unwrap().solve(&board.parse().unwrap()).unwrap();
    let crank = |states: &str, cells| {
        Rules::default().with_wiring([Button::new(1..=cells)]).with_cell_states(states.parse().unwrap())
    };
    // One less than a multiple of both.
    let two = crank("1000000000,999999937", 2);
    assert_eq!(solve(two.clone(), "1,1").to_string(), "999999936999999999 1*999999936999999999");
    assert_eq!(solve(two.with_both_ways(true), "40,40").to_string(), "40 r1*40");
    let three = || crank("1000000000,999999937,999999929", 3);
    assert_eq!(solve(three(), "999999000,999998937,999998929").to_string(), "1000 1*1000");
    assert_eq!(solve(three(), "1,1,1"), Answer::Unknown(Limit::BEYOND_ANY_MEMORY));
    assert_eq!(solve(crank("1000000000,999999998,999999929", 3), "0,1,0").status(), Status::Unsolvable);

    let sliders = Rules::default().with_states(1_000_000_000).with_ends(Ends::Stop).with_both_ways(true);
    let sliders = sliders.with_wiring([Button::new([1, 2]), Button::new([2])]);
    assert_eq!(solve(sliders, "900000000,0").to_string(), "1800000000 2*900000000 r1*900000000");
}

#[test]
fn a_floor_beyond_reach_gets_an_honest_answer() {
    let rules = Rules::grid(9, 9).with_pattern(Pattern::Drawn("1".parse().unwrap())).with_walk(Pattern::Plus);
    let board = random_board(&mut Rng::with_seed(1), &rules);
    let limits = Limits::default().with_memory(8 << 20);
    let answer = Solver::new(&rules).unwrap().solve_within(board.clone(), &limits).unwrap();
    let Answer::Feasible(solution) = &answer else { panic!("{answer}") };
    assert!(matches!(solution.limit(), Some(Limit::Memory { .. })));
    assert!(
        solution.lower_bound() >= board.digits().sum() && replayed_cost(&rules, &board, &answer).is_some()
    );
}
